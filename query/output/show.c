#include "query/output/show.h"

#include <stdlib.h>
#include <unistd.h>

#include "lib/base/system.h"
#include "lib/cli/report.h"
#include "lib/puzzle/rules.h"
#include "query/output/fields.h"

#define MOVED "\033[1;33m"
#define AT_HOME "\033[32m"
#define PLAIN "\033[0m"

enum { GUTTER = 3, MAX_ACROSS = 32, MAX_CAPTION = 64, DEFAULT_WIDTH = 80 };

/* One picture: a state and the move that led to it. */
typedef struct {
    State state;
    char caption[MAX_CAPTION];
} Picture;

typedef struct {
    const Puzzle *puzzle;
    const Screen *screen;
    const uint8_t *goal;
    uint32_t cell_width, caption_width;
    Output *output;
} Easel;

Screen screen_of_output(void)
{
    const uint32_t width = system_terminal_width(STDOUT_FILENO);
    const char *no_colour = getenv("NO_COLOR");
    return (Screen){.terminal = isatty(STDOUT_FILENO),
                    .colour = takes_escapes(STDOUT_FILENO) && !(no_colour && *no_colour),
                    .width = width ? width : DEFAULT_WIDTH};
}

static char *put_spaces(char *out, size_t count)
{
    return (char *)memset(out, ' ', count) + count;
}

static char *put_padded(char *out, const char *text, size_t width)
{
    return put_spaces(stpcpy(out, text), width - MIN(strlen(text), width));
}

/* The picture before `picture` says which cells have just changed. */
static char *put_row(const Easel *easel, const Picture *picture, uint32_t row, char *out)
{
    const Puzzle *puzzle = easel->puzzle;
    const uint32_t columns = puzzle->rows ? puzzle->columns : puzzle->cells;
    for (uint32_t place = row * columns; place < (row + 1) * columns; place++) {
        const uint32_t cell = puzzle->rows ? puzzle->drawn[place] : place;
        const uint8_t value = picture->state[cell];
        const bool blank = puzzle->has_blank && value == 0;
        const char *colour = value != picture[-1].state[cell] ? MOVED
                             : value == easel->goal[cell]     ? AT_HOME
                                                              : NULL;
        const bool coloured = colour && easel->screen->colour && !blank;
        out = put_spaces(out, easel->cell_width - 1 - (value > 9) - (value > 99) +
                                  (place % columns > 0));
        out = put_cell(coloured ? stpcpy(out, colour) : out, value, ' ') - 1;
        if (blank)
            out[-1] = '_';
        out = coloured ? stpcpy(out, PLAIN) : out;
    }
    return out;
}

static size_t line_room(const Easel *easel, uint32_t pictures)
{
    return (size_t)pictures *
           (easel->puzzle->cells * (MAX_CELL_SIZE + sizeof MOVED PLAIN) + MAX_CAPTION + GUTTER);
}

static uint32_t board_width(const Easel *easel)
{
    return easel->puzzle->columns * (easel->cell_width + 1) - 1;
}

/* A puzzle with no drawing gets a line for each picture. */
static void draw_line(const Easel *easel, const Picture *picture)
{
    char *out = put_padded(output_room(easel->output, line_room(easel, 1)), picture->caption,
                           easel->caption_width + GUTTER);
    output_advance(easel->output, stpcpy(put_row(easel, picture, 0, out), "\n"));
}

static void draw_boards(const Easel *easel, const Picture *pictures, uint32_t count)
{
    const uint32_t pitch = MAX(board_width(easel), easel->caption_width) + GUTTER;
    char *out = output_room(easel->output, (easel->puzzle->rows + 2) * line_room(easel, count));
    for (uint32_t i = 0; i < count; i++)
        out = put_padded(out, pictures[i].caption, i + 1 < count ? pitch : 0);
    for (uint32_t row = 0; row < easel->puzzle->rows; row++) {
        *out++ = '\n';
        for (uint32_t i = 0; i < count; i++)
            out = put_row(easel, &pictures[i], row,
                          put_spaces(out, i ? pitch - board_width(easel) : 0));
    }
    output_advance(easel->output, stpcpy(out, "\n\n"));
}

static void make_picture(const Printer *printer, const Answers *answer, uint32_t step,
                         Picture *picture)
{
    const uint32_t move = solution_move(answer->packing, answer->solutions, step - 1);
    char *out = stpcpy(put_number(picture->caption, step), ". ");
    *spell_move(&printer->moves, out, picture[-1].state, move) = '\0';
    memcpy(picture->state, picture[-1].state, sizeof(State));
    state_move(printer->puzzle, move, picture->state);
}

void show_solution(const Printer *printer, const Screen *screen, const uint8_t *states,
                   const Answers *answer, Output *output)
{
    const Puzzle *puzzle = printer->puzzle;
    const uint32_t length = (uint32_t)MAX(*answer->distances, 0);
    char digits[MAX_NUMBER_SIZE + 8];
    Easel easel = {puzzle, screen, printer_goal_of(printer, states), 1, sizeof "start" - 1, output};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const uint32_t largest = MAX(puzzle->solved[cell] + 1U, puzzle->modulus[cell]) - 1;
        easel.cell_width = MAX(easel.cell_width, (uint32_t)(put_number(digits, largest) - digits));
    }
    const uint32_t name = printer->moves.manner.notation == NOTATION_NUMBER
                              ? easel.cell_width
                              : printer->moves.longest - printer->moves.separator_size;
    easel.caption_width =
        MAX(easel.caption_width, (uint32_t)(put_number(digits, length) - digits) + 2 + name);
    const uint32_t pitch = MAX(board_width(&easel), easel.caption_width) + GUTTER;
    const uint32_t across =
        puzzle->rows ? MIN(MAX((screen->width + GUTTER) / pitch, 1), MAX_ACROSS) : 1;

    /* The first picture is the one before those to draw. */
    Picture *pictures = allocated(malloc((1 + across) * sizeof *pictures));
    pictures[1] = (Picture){.caption = "start"};
    memcpy(pictures[1].state, printer_start_of(printer, states), puzzle->cells);
    pictures[0] = pictures[1];
    for (uint32_t step = 0, count = 0; step <= length; step++) {
        if (++count, step > 0)
            make_picture(printer, answer, step, &pictures[count]);
        if (count < across && step < length)
            continue;
        if (puzzle->rows)
            draw_boards(&easel, pictures + 1, count);
        else
            draw_line(&easel, pictures + 1);
        pictures[0] = pictures[count];
        count = 0;
    }
    free(pictures);
    if (!puzzle->rows)
        output_advance(output, stpcpy(output_room(output, 2), "\n"));
}
