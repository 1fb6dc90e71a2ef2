#include "query/output/storyboard.h"

#include <assert.h>

#include "lib/puzzle/rules.h"
#include "lib/puzzle/stickers.h"
#include "query/output/fields.h"

#define FIRST_CAPTION "start"

static_assert(MAX_FACES * MAX_STICKERS <= MAX_CELLS, "a picture has room for any net");

static uint32_t count_digits(uint32_t number)
{
    char digits[MAX_NUMBER_SIZE + sizeof(uint64_t)];
    return (uint32_t)(put_number(digits, number) - digits);
}

/* The letters of the pieces that this cell holds, or NULL. */
static const char *letters_in(const Puzzle *puzzle, uint32_t cell)
{
    return puzzle->modulus[cell] ? NULL : puzzle_set_of(puzzle, cell)->letters;
}

Grid grid_of(const Puzzle *puzzle)
{
    const Stickers *stickers = puzzle->stickers;
    Grid grid = {.text_width = 1};
    if (stickers) {
        grid.side = stickers->side;
        for (uint32_t face = 0; face < stickers->face_count; face++) {
            grid.rows = MAX(grid.rows, (stickers->row[face] + 1U) * grid.side);
            grid.columns = MAX(grid.columns, (stickers->column[face] + 1U) * grid.side);
        }
        return grid;
    }
    grid.rows = MAX(puzzle->rows, 1);
    grid.columns = puzzle->rows ? puzzle->columns : puzzle->cells;
    for (uint32_t place = 0; place < grid.rows * grid.columns; place++) {
        const uint32_t cell = cell_at(puzzle, place);
        const uint32_t largest = MAX(puzzle->solved[cell] + 1U, puzzle->modulus[cell]) - 1;
        if (!letters_in(puzzle, cell))
            grid.text_width = MAX(grid.text_width, count_digits(largest));
    }
    return grid;
}

void storyboard_start(Storyboard *story, const Printer *printer, const uint8_t *states,
                      const Answers *answer)
{
    *story = (Storyboard){.printer = printer,
                          .answer = answer,
                          .goal = printer_goal_of(printer, states),
                          .grid = grid_of(printer->puzzle),
                          .length = (uint32_t)MAX(*answer->distances, 0)};
    memcpy(story->state, printer_start_of(printer, states), printer->puzzle->cells);
}

uint32_t storyboard_caption_width(const Storyboard *story)
{
    const Spelling *moves = &story->printer->moves;
    const uint32_t name = moves->manner.notation == NOTATION_NUMBER
                              ? count_digits(story->printer->puzzle->sets->largest)
                              : moves->longest - moves->separator_size;
    return MAX((uint32_t)strlen(FIRST_CAPTION), count_digits(story->length) + 2 + name);
}

/* Where the goals are partial or several, a cell is home if any of them names its value. */
static bool is_home(const Storyboard *story, uint32_t cell)
{
    const Puzzle *puzzle = story->printer->puzzle;
    if (puzzle->exact_goal)
        return story->state[cell] == story->goal[cell];
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        if (goal->mask[cell] && goal->cells[cell] == story->state[cell])
            return true;
    return false;
}

static Spot spot_of_cell(const Storyboard *story, uint32_t cell)
{
    const Puzzle *puzzle = story->printer->puzzle;
    const uint8_t value = story->state[cell];
    if (puzzle->has_blank && value == 0)
        return (Spot){"_", LOOK_BLANK, 0};
    Spot spot = {.look = value != story->before[cell] ? LOOK_MOVED
                         : is_home(story, cell)       ? LOOK_HOME
                                                      : LOOK_AWAY,
                 .value = value};
    const char *letters = letters_in(puzzle, cell);
    char digits[sizeof(uint64_t)];
    if (letters)
        *spot.text = letters[value - 1];
    else
        memcpy(spot.text, digits, (size_t)(put_cell(digits, value, '\0') - digits));
    return spot;
}

static void paint_net(const Storyboard *story, Spot *spots)
{
    const Puzzle *puzzle = story->printer->puzzle;
    const Stickers *stickers = puzzle->stickers;
    const uint32_t side = stickers->side;
    uint8_t colours[MAX_STICKERS];
    state_paint(puzzle, puzzle->solved, story->state, colours);
    memset(spots, 0, sizeof *spots * story->grid.rows * story->grid.columns);
    for (uint32_t sticker = 0; sticker < sticker_count(puzzle); sticker++) {
        const uint32_t face = sticker / side / side;
        const uint32_t row = stickers->row[face] * side + sticker / side % side;
        const uint32_t column = stickers->column[face] * side + sticker % side;
        Spot *spot = &spots[row * story->grid.columns + column];
        *spot = (Spot){".", LOOK_STICKER, NO_COLOUR};
        if (colours[sticker] == NO_COLOUR)
            continue;
        *spot->text = stickers->names[colours[sticker]];
        for (spot->value = 0; COLOUR_LETTERS[spot->value] != stickers->colours[colours[sticker]];)
            spot->value++;
    }
}

bool storyboard_next(Storyboard *story, Picture *picture)
{
    const Printer *printer = story->printer;
    const Answers *answer = story->answer;
    if (story->step > story->length)
        return false;
    memcpy(story->before, story->state, printer->puzzle->cells);
    if (story->step == 0) {
        memcpy(picture->caption, FIRST_CAPTION, sizeof FIRST_CAPTION);
    } else {
        const uint32_t move = solution_move(answer->packing, answer->solutions, story->step - 1);
        char *out = stpcpy(put_number(picture->caption, story->step), ". ");
        *spell_move(&printer->moves, out, story->before, move) = '\0';
        state_move(printer->puzzle, move, story->state);
    }
    story->step++;
    if (story->grid.side)
        paint_net(story, picture->spots);
    else
        for (uint32_t place = 0; place < story->grid.rows * story->grid.columns; place++)
            picture->spots[place] = spot_of_cell(story, cell_at(printer->puzzle, place));
    return true;
}
