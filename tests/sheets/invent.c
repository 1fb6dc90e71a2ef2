#include <stdio.h>

#include "lib/puzzle/assembly.h"
#include "tests/sheets/sheet.h"

static uint64_t seed;

void seed_with(uint64_t number)
{
    seed = number * 0x9E3779B97F4A7C15U;
}

uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33) % limit;
}

char *column_name(const Sheet *sheet, uint32_t column)
{
    static char names[][PARTS + 1][16] = {
        {"Name", "Start", "Goal", "Answer", "Note"},
        {"student_id", "startState", "goalState", "solution", "when"},
        {"LABEL", "initial", "final", "MOVES", "ticket"},
    };
    return names[sheet->name_style][column];
}

uint32_t column_width(const Sheet *sheet, uint32_t column)
{
    const bool is_state = column == PART_STATE || column == PART_GOAL;
    const bool is_split = sheet->spelling == CELL_A_FIELD || sheet->spelling == DECIMALS;
    return is_state && is_split ? sheet->schema.syntax.puzzle->cells : 1;
}

static void invent_state(const Puzzle *puzzle, uint8_t *state)
{
    memcpy(state, puzzle->solved, puzzle->cells);
    /* No line may be 0,1,2,... either way round, which could be a header. */
    for (uint32_t i = 1;
         i < puzzle->sets->pieces || state[0] == 0 || state[puzzle->sets->pieces - 1] == 0; i++) {
        const uint32_t other = below(puzzle->sets->pieces);
        const uint8_t piece = state[other];
        state[other] = state[0];
        state[0] = piece;
    }
}

/* The moves are made one by one, with none of the reader's code. */
static void invent_scramble(const Puzzle *puzzle, Row *row)
{
    char *out = row->scramble;
    memcpy(row->states[0], puzzle->solved, puzzle->cells);
    for (uint32_t left = 1 + below(6); left > 0;) {
        const uint32_t move = below(puzzle->move_count);
        if (state_move(puzzle, move, row->states[0]))
            out += sprintf(out, --left ? "%s " : "%s", puzzle->moves[move].name);
    }
}

static void invent_row(Sheet *sheet, uint32_t number, Row *row)
{
    static const char *const labels[] = {"ann", "Bo Li", "Lee, Cy", "a \"b\"",   "#",
                                         "",    "é",     "goal ",   "two\nlines"};
    static const char *const answers[] = {"DRD", "D R D", "['D', 'R']", "D,R", "unsolvable"};
    static const char *const notes[] = {"late", "see, above", "x y", "-", "#7", "# redo"};
    static const char *const remarks[] = {"# a remark", "", "```"};
    const Schema *schema = &sheet->schema;
    invent_state(schema->syntax.puzzle, row->states[0]);
    invent_state(schema->syntax.puzzle, row->states[1]);
    if (schema->scramble)
        invent_scramble(schema->syntax.puzzle, row);
    if (schema->answered)
        memcpy(row->states[0], schema->answered, schema->syntax.puzzle->cells);
    const bool is_plain = below(3) > 0;
    snprintf(row->label, sizeof row->label, "%s%u",
             is_plain ? "k" : labels[below(LENGTH(labels) - schema->lines)], number);
    row->answer = is_plain ? answers[0] : ANY(answers);
    row->note = notes[below(LENGTH(notes) - (sheet->delimiter == ' ' ? 2 : 0))];
    /* Under --lines, a line may be all that there is to choose its delimiter by. */
    if (schema->lines && is_moves_alone(schema)) {
        snprintf(row->label, sizeof row->label, "k%u", number);
        row->answer = answers[number % 2];
        row->note = notes[0];
    }
    row->line_below = !schema->lines && below(20) == 0 ? ANY(remarks) : NULL;
}

/* Some mistakes are none in some dialects. */
static bool can_make(const Sheet *sheet, Mistake mistake)
{
    const Schema *schema = &sheet->schema;
    const bool is_spaced = sheet->delimiter == ' ';
    const bool has_bare_fields =
        has_fields(schema) && !sheet->quotes_all && sheet->spelling <= DECIMALS;
    switch (mistake) {
    case SURPLUS:
        return !(is_spaced && schema->check) &&
               (schema->columns.given ? sheet->has_header : !sheet->goal_below);
    case OPEN_QUOTE:
        return has_bare_fields && !sheet->goal_below && !sheet->has_outer_bars;
    case OTHER_DELIMITER:
        return has_bare_fields && schema->labelled && !(is_spaced && sheet->is_padded) &&
               !schema->lines && !sheet->goal_below && !is_moves_alone(schema);
    case LOST_GOAL:
        return sheet->goal_below;
    case TWIN:
    case SHORT:
        return !is_moves_alone(schema);
    default:
        return mistake != NO_MISTAKE && !schema->answered;
    }
}

void sheet_spoil(Sheet *sheet, uint32_t row_number)
{
    Row *row = &sheet->rows[row_number];
    for (uint32_t tries = 0; tries < 100 && !can_make(sheet, row->mistake); tries++)
        row->mistake = (Mistake)below(MISTAKES);
    row->mistake = can_make(sheet, row->mistake) ? row->mistake : NO_MISTAKE;
    row->victim = 1 + below(3);
    row->spoils_goal = sheet->schema.pairs && below(2);
    /* A label of digits could be a short state's missing cell, and a quote could close one left
     * open. */
    if (row->mistake == SHORT || row->mistake >= OPEN_QUOTE) {
        snprintf(row->label, sizeof row->label, "k%u", row_number);
        row->answer = "DRD";
    }
    row->note = "late";
}

static void tell_columns(Sheet *sheet)
{
    Columns *columns = &sheet->schema.columns;
    *columns = (Columns){.given = true};
    for (uint32_t i = 0, first = 1; i < sheet->column_count; i++) {
        const uint32_t column = sheet->columns[i];
        const uint32_t width = column_width(sheet, column);
        if (column != NOTE && width == 1 && sheet->has_header && below(4)) {
            columns->names[column] = column_name(sheet, column);
            columns->by_name = true;
        } else if (column != NOTE) {
            columns->ranges[column] = (ColumnRange){first, first + width - 1};
        }
        first += width;
    }
}

static void swap_columns(Sheet *sheet, uint32_t one, uint32_t other)
{
    const uint32_t column = sheet->columns[one];
    sheet->columns[one] = sheet->columns[other];
    sheet->columns[other] = column;
}

void sheet_reorder_columns(Sheet *sheet)
{
    const Schema *schema = &sheet->schema;
    sheet->cells_backwards = sheet->has_header && column_width(sheet, PART_STATE) > 1 &&
                             !is_moves_alone(schema) && below(2);
    if (schema->columns.given) {
        /* Between spaces, moves are the rest of the line, and so stay last. */
        const bool last_stays = sheet->delimiter == ' ' && moves_part(schema) != PARTS;
        for (uint32_t i = 1; i + last_stays < sheet->column_count; i++)
            swap_columns(sheet, i, below(i + 1));
        tell_columns(sheet);
    } else if (schema->pairs && sheet->has_header && !sheet->goal_below) {
        swap_columns(sheet, schema->labelled, schema->labelled + 1U);
    }
}

static void choose_options(Sheet *sheet, const Puzzle *puzzle)
{
    Schema *schema = &sheet->schema;
    state_syntax_start(&schema->syntax, puzzle);
    move_reader_start(&sheet->moves, puzzle, NOTATION_BLANK, true);
    schema->moves = &sheet->moves;
    schema->scramble_start = puzzle->solved;
    schema->scramble = below(5) == 0;
    schema->check = !schema->scramble && puzzle->has_blank && below(2) == 0;
    schema->answered = schema->check && below(4) == 0 ? puzzle->solved : NULL;
    schema->pairs = !is_moves_alone(schema) && below(3) == 0;
    schema->columns.given = below(3) == 0;
    schema->labelled = below(2) || is_bare_moves(schema);
    schema->lines = below(8) == 0;
    schema->keeps_causes = true;
}

static void choose_dialect(Sheet *sheet)
{
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r", "\r\r\n"};
    Schema *schema = &sheet->schema;
    sheet->delimiter = "\t,;| "[below(5)];
    sheet->line_end = ANY(line_ends);
    sheet->spelling = is_moves_alone(schema) ? TOGETHER : (Spelling)below(SPELLINGS);
    if (sheet->spelling == TOGETHER && !schema->syntax.single_digits && !is_moves_alone(schema))
        sheet->spelling = CELL_A_FIELD;
    sheet->quotes_all = below(5) == 0;
    sheet->is_padded = !sheet->quotes_all && below(5) == 0;
    sheet->has_outer_bars = sheet->delimiter == '|' && below(2);
    sheet->ends_in_delimiter = sheet->delimiter != '|' && below(6) == 0;
    sheet->goal_below = schema->pairs && !schema->check && !schema->columns.given &&
                        !schema->lines && below(3) == 0;
    sheet->ends_in_delimiter &= !sheet->goal_below;
    sheet->has_mark = below(4) == 0;
    sheet->has_header = !schema->lines && !sheet->goal_below && below(3);
    schema->header = sheet->has_header && below(4) == 0;
    sheet->has_title = sheet->has_header && !schema->header && below(3) == 0;
    sheet->has_ruler = sheet->has_header && below(4) == 0;
    sheet->has_footer = !schema->lines && below(8) == 0;
    sheet->name_style = below(3);
}

void sheet_invent(Sheet *sheet, const Puzzle *puzzle)
{
    memset(sheet, 0, sizeof *sheet);
    const Schema *schema = &sheet->schema;
    choose_options(sheet, puzzle);
    choose_dialect(sheet);
    const uint32_t order[] = {NOTE, PART_ID, PART_STATE, PART_GOAL, PART_ANSWER};
    const bool has[] = {schema->columns.given, schema->labelled, !schema->answered, schema->pairs,
                        schema->check};
    for (uint32_t i = 0; i < LENGTH(order); i++)
        if (has[i])
            sheet->columns[sheet->column_count++] = order[i];
    if (schema->columns.given)
        tell_columns(sheet);
    sheet->has_hash =
        sheet->has_header && sheet->column_count > 1 && !sheet->has_outer_bars && below(5) == 0;
    /* Under --header, it takes a good line below to tell such a header from a comment. */
    sheet->has_hash &= !schema->header;
    sheet->row_count = 4 + below(MOST_ROWS - 3);
    for (uint32_t number = 0; number < sheet->row_count; number++)
        invent_row(sheet, number, &sheet->rows[number]);
}
