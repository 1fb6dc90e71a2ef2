#include "query/input/boards.h"

static void add_board(const Reading *reading, Fault fault)
{
    Unfinished *unfinished = &reading->framer->unfinished;
    Part *board = &unfinished->board;
    fault.line = board->line;
    if (board->fault.kind != FAULT_NONE)
        fault = board->fault;
    board->rows = 0;
    unfinished->spoiled |= fault.kind != FAULT_NONE && unfinished->board_has_row;
    if (!unfinished->reported)
        record_add_state(reading, board->cells, &fault, (Text){"", ""});
}

void board_close(const Reading *reading)
{
    const Part *board = &reading->framer->unfinished.board;
    const Puzzle *puzzle = reading->grammar->puzzle;
    if (board->rows > 0)
        add_board(reading, puzzle->in_rows ? (Fault){.kind = FAULT_LEFT_OVER, .found = board->rows}
                                           : fault_in_count(puzzle, board->cells,
                                                            board->rows * puzzle->columns));
}

/* Under --pairs, one stray row is a row too many, and must not take the place of a whole board. */
static void drop_stray_row(const Reading *reading)
{
    Part *board = &reading->framer->unfinished.board;
    Part *half = &reading->framer->unfinished.half;
    const Fault stray = {.kind = FAULT_LEFT_OVER, .found = 1, .line = board->line};
    if (half->rows && half->line + 1 != board->line)
        return; /* it stands apart, where the goal belongs */
    board->rows = 0;
    if (!half->rows)
        record_add_fault(reading, &stray);
    else if (half->fault.kind == FAULT_NONE)
        half->fault = stray;
}

void board_end_run(const Reading *reading)
{
    Unfinished *unfinished = &reading->framer->unfinished;
    if (reading->grammar->pairs && reading->grammar->puzzle->rows > 2 &&
        unfinished->board.rows == 1 && unfinished->board_has_row)
        drop_stray_row(reading);
    board_close(reading);
    unfinished->spoiled = false;
}

static Fault fault_in_board(const Reading *reading)
{
    const Unfinished *unfinished = &reading->framer->unfinished;
    if (!reading->grammar->puzzle->in_rows)
        return (Fault){.kind = FAULT_ROWS_AMBIGUOUS};
    if (unfinished->spoiled)
        return (Fault){.kind = FAULT_SPOILED};
    return fault_in_state(reading->grammar->puzzle, unfinished->board.cells);
}

void board_add_row(const Reading *reading, Label label, const Line *line, const Fault *fault)
{
    const Puzzle *puzzle = reading->grammar->puzzle;
    Unfinished *unfinished = &reading->framer->unfinished;
    Part *board = &unfinished->board;
    /* Bad lines with no good row among them are more likely a state each than one board. */
    if (fault && board->rows > 0 && !unfinished->board_has_row)
        board->rows = 0;
    if (board->rows == 0) {
        record_begin(reading, label);
        board->line = reading->framer->lines;
        board->fault.kind = FAULT_NONE;
        unfinished->board_has_row = false;
        /* No row may follow, and a coprocess is waiting. */
        unfinished->reported = fault != NULL;
        if (fault)
            record_add_state(reading, line->cells, fault, line->answer);
    }
    if (fault && board->fault.kind == FAULT_NONE)
        board->fault = fault->kind == FAULT_COUNT && puzzle->in_rows
                           ? (Fault){.kind = FAULT_ROW, .line = fault->line, .found = fault->found}
                           : *fault;
    if (!fault) {
        memcpy(board->cells + (size_t)board->rows * puzzle->columns, line->cells, puzzle->columns);
        unfinished->board_has_row = unfinished->several_lines = true;
    }
    if (++board->rows == puzzle->rows)
        add_board(reading, fault_in_board(reading));
}
