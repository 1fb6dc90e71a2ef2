#include "query/input/operands.h"

#include <unistd.h>

#include "lib/cli/report.h"
#include "query/input/line.h"

static bool is_single_cell(const Grammar *grammar, const char *operand)
{
    Line line;
    if (grammar->scramble || strlen(operand) > MAX_LINE)
        return false;
    line_parse(grammar, (Text){operand, operand + strlen(operand)}, &line);
    return line.count == 1;
}

/* Single cells make one line, and under --check so do a state and the moves after it. */
static bool joins_next(const Grammar *grammar, char *const *operand)
{
    if (!operand[1])
        return false;
    const bool is_answer = grammar->check && !grammar->labelled && is_word_letter(*operand[1]);
    return is_answer ||
           (is_single_cell(grammar, operand[0]) && is_single_cell(grammar, operand[1]));
}

void operands_to_chunk(const Grammar *grammar, char *const *operands, Chunk *chunk)
{
    *chunk = (Chunk){.name = "operand", .first = true, .last = true, .operands = true};
    for (char *const *operand = operands; *operand; operand++) {
        if (strchr(*operand, '.') && access(*operand, R_OK) == 0)
            report("to read the file %s, put -i before it", *operand);
        for (const char *at = *operand; *at; at++)
            buffer_append(&chunk->text, !ends_line(*at) ? at : grammar->scramble ? " " : "/", 1);
        buffer_append(&chunk->text, joins_next(grammar, operand) ? " " : "\n", 1);
    }
    memset(buffer_room(&chunk->text, 1), 0, 1);
}

void option_to_state(const Puzzle *puzzle, const char *option, const char *text, uint8_t *state)
{
    if (strcmp(text, "blank-first") == 0) {
        if (!puzzle->sliding)
            die("%s blank-first: this puzzle has no blank", option);
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            state[cell] = (uint8_t)cell;
        return;
    }
    const Grammar grammar = grammar_for(puzzle);
    Line line;
    line_parse(&grammar, (Text){text, text + strlen(text)}, &line);
    const Fault fault = line_fault(&grammar, &line);
    if (fault.kind != FAULT_NONE) {
        Error cause;
        fault_describe(&grammar, &fault, &cause);
        die("%s %s: %s", option, text, cause.text);
    }
    memcpy(state, line.cells, puzzle->cells);
}
