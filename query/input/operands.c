#include "query/input/operands.h"

#include <unistd.h>

#include "lib/cli/report.h"

static bool is_single_cell(const Schema *schema, const char *operand)
{
    Cells cells;
    cells_read(&schema->syntax, text_of(operand), &cells, NULL);
    return !schema->scramble && cells.count == 1;
}

/* Single cells make one line, and under --check so do a state and the moves after it. */
static bool joins_next(const Schema *schema, char *const *operand)
{
    if (!operand[1])
        return false;
    const bool is_answer = schema->check && !schema->labelled && is_letter(*operand[1]) &&
                           schema->syntax.symbols[(uint8_t)*operand[1]] == NO_CELL;
    return is_answer || (is_single_cell(schema, operand[0]) && is_single_cell(schema, operand[1]));
}

void operands_to_chunk(const Schema *schema, char *const *operands, Chunk *chunk)
{
    *chunk = (Chunk){.name = "operand", .file = 1, .first = true, .last = true, .operands = true};
    for (char *const *operand = operands; *operand; operand++) {
        if (strchr(*operand, '.') && strcmp(*operand, ".") != 0 && access(*operand, R_OK) == 0)
            report("to read the file %s, put -i before it", *operand);
        for (const char *at = *operand; *at; at++)
            buffer_append(&chunk->memory, !ends_line(*at) ? at : schema->scramble ? " " : "/", 1);
        buffer_append(&chunk->memory, joins_next(schema, operand) ? " " : "\n", 1);
    }
    const char *end = memset(buffer_room(&chunk->memory, 1), 0, 1);
    chunk->text = (Text){chunk->memory.bytes, end};
}
