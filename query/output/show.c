#include "query/output/show.h"

#include <stdlib.h>
#include <unistd.h>

#include "lib/base/system.h"
#include "lib/cli/report.h"
#include "query/output/fields.h"
#include "query/output/storyboard.h"

#define MOVED "\033[1;33m"
#define AT_HOME "\033[32m"
#define BLACK_ON(colour) "\033[38;5;16;48;5;" #colour "m"
#define PLAIN "\033[0m"

enum { GUTTER = 3, MAX_ACROSS = 32, DEFAULT_WIDTH = 80 };

typedef struct {
    Grid grid;
    bool colour;
    uint32_t caption_width;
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

/* Drops the spaces at the end of a line. Every picture starts with a caption, where this stops. */
static char *end_line(char *out)
{
    while (out[-1] == ' ')
        out--;
    return stpcpy(out, "\n");
}

/* The escape that colours a spot, or NULL. */
static const char *colour_of(Spot spot)
{
    /* In the order of COLOUR_LETTERS. */
    static const char *const stickers[] = {BLACK_ON(231), BLACK_ON(196), BLACK_ON(40),
                                           BLACK_ON(226), BLACK_ON(208), BLACK_ON(33),
                                           NULL};
    return spot.look == LOOK_STICKER ? stickers[spot.value]
           : spot.look == LOOK_MOVED ? MOVED
           : spot.look == LOOK_HOME  ? AT_HOME
                                     : NULL;
}

/* A space follows each spot, and another each of a net's faces. */
static uint32_t row_width(Grid grid)
{
    return grid.columns * (grid.text_width + 1) + (grid.side ? grid.columns / grid.side - 1 : 0);
}

static char *put_row(const Easel *easel, const Picture *picture, uint32_t row, char *out)
{
    const Grid grid = easel->grid;
    for (uint32_t column = 0; column < grid.columns; column++) {
        const Spot spot = picture->spots[row * grid.columns + column];
        const char *colour = easel->colour ? colour_of(spot) : NULL;
        const bool starts_face = grid.side && column > 0 && column % grid.side == 0;
        out = put_spaces(out, grid.text_width - strlen(spot.text) + starts_face);
        out = stpcpy(colour ? stpcpy(out, colour) : out, spot.text);
        /* A sticker's colour fills its space too, which makes it about square. */
        out = stpcpy(out, !colour ? " " : spot.look == LOOK_STICKER ? " " PLAIN : PLAIN " ");
    }
    return out;
}

static size_t line_room(const Easel *easel, uint32_t pictures)
{
    const size_t spot = MAX_CELL_SIZE + sizeof BLACK_ON(255) PLAIN;
    return pictures * (easel->grid.columns * spot + MAX_CAPTION + GUTTER);
}

static uint32_t pitch_of(const Easel *easel)
{
    return MAX(row_width(easel->grid) - 1, easel->caption_width) + GUTTER;
}

/* A puzzle with no drawing gets a line for each picture. */
static void draw_lines(const Easel *easel, Storyboard *story)
{
    for (Picture picture; storyboard_next(story, &picture);) {
        char *out = put_padded(output_room(easel->output, line_room(easel, 1)), picture.caption,
                               easel->caption_width + GUTTER);
        output_advance(easel->output, end_line(put_row(easel, &picture, 0, out)));
    }
    output_print(easel->output, "\n");
}

static void draw_side_by_side(const Easel *easel, const Picture *pictures, uint32_t count)
{
    const uint32_t pitch = pitch_of(easel);
    char *out = output_room(easel->output, (easel->grid.rows + 2) * line_room(easel, count));
    for (uint32_t i = 0; i < count; i++)
        out = put_padded(out, pictures[i].caption, pitch);
    for (uint32_t row = 0; row < easel->grid.rows; row++) {
        out = end_line(out);
        for (uint32_t i = 0; i < count; i++)
            out =
                put_spaces(put_row(easel, &pictures[i], row, out), pitch - row_width(easel->grid));
    }
    output_advance(easel->output, stpcpy(end_line(out), "\n"));
}

void show_solution(const Printer *printer, const Screen *screen, const uint8_t *states,
                   const Answers *answer, Output *output)
{
    Storyboard story;
    storyboard_start(&story, printer, states, answer);
    const Easel easel = {story.grid, screen->colour, storyboard_caption_width(&story), output};
    if (!printer->puzzle->rows && !story.grid.side) {
        draw_lines(&easel, &story);
        return;
    }
    const uint32_t across = MIN(MAX((screen->width + GUTTER) / pitch_of(&easel), 1), MAX_ACROSS);
    Picture *pictures = allocated(malloc(across * sizeof *pictures));
    while (story.step <= story.length) {
        uint32_t count = 0;
        while (count < across && storyboard_next(&story, &pictures[count]))
            count++;
        draw_side_by_side(&easel, pictures, count);
    }
    free(pictures);
}
