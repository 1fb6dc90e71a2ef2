#include "query/input/operands.h"

#include <stdlib.h>
#include <unistd.h>

#include "lib/cli/report.h"
#include "lib/notation/facelets.h"

/* A piece's number counts as one cell even where digits may run together. */
static bool is_single_cell(const Schema *schema, const char *operand)
{
    const Puzzle *puzzle = schema->syntax.puzzle;
    bool is_piece = false;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        is_piece |= text_is_number(text_of(operand)) && *operand != '0' &&
                    strtoul(operand, NULL, 10) <= set->largest;
    Cells cells;
    cells_read(&schema->syntax, text_of(operand), &cells, NULL);
    return !schema->scramble && (cells.count == 1 || is_piece);
}

/* How many stickers the operand gives; 0 if it is something else. */
static uint32_t count_facelets(const Schema *schema, const char *operand)
{
    Cells cells;
    return !schema->scramble && facelets_read(&schema->syntax, text_of(operand), &cells)
               ? cells.count
               : 0;
}

static bool is_part_of_cube(const Schema *schema, const char *operand)
{
    const uint32_t count = count_facelets(schema, operand);
    return count > 0 && 2 * count < schema->syntax.sticker_count;
}

/* Single cells make one line, as do a cube's faces, and under --check a state and its answer. */
static bool joins_next(const Schema *schema, char *const *operand)
{
    if (!operand[1])
        return false;
    Cells next;
    cells_read(&schema->syntax, text_of(operand[1]), &next, NULL);
    const bool is_answer = schema->check && !schema->labelled &&
                           (is_digit(*operand[1]) ? next.count + 1 < schema->syntax.short_count
                                                  : !is_state_size(&schema->syntax, next.count) ||
                                                        next.values[0] == NO_CELL);
    return is_answer ||
           (is_single_cell(schema, operand[0]) && is_single_cell(schema, operand[1])) ||
           (is_part_of_cube(schema, operand[0]) && is_part_of_cube(schema, operand[1]));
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
