/* Every shape carries its own colours, since a page that embeds the picture may strip a style sheet
 * or take it as its own. */
#include "query/output/svg.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "lib/base/text.h"
#include "lib/cli/report.h"
#include "lib/puzzle/assembly.h"
#include "query/output/fields.h"
#include "query/output/storyboard.h"

#define INK "#1f2933"
#define RIM "#9aa5b1"
#define PAPER "#ffffff"
#define BOARD "#e4e7eb"

enum { MAX_DRAWING_MIB = 32 };

/* In pixels. No letter is measured, so the widths of text are generous guesses. */
enum {
    PAGE_WIDTH = 800,
    MARGIN = 16,
    GUTTER = 20,
    TITLE_HEIGHT = 28,
    CAPTION_HEIGHT = 22,
    LETTER_WIDTH = 10,
    TILE_PITCH = 36,
    NODE_PITCH = 56,
    FACE_SIZE = 42,
    FACE_GAP = 3,
    PADDING = 3,
};

typedef enum { SHAPE_BOARD, SHAPE_LIGHTS, SHAPE_GRAPH, SHAPE_NET } Shape;

typedef struct {
    uint32_t x, y;
} Point;

/* How one puzzle's pictures are laid out. */
typedef struct {
    Svg *svg;
    const Puzzle *puzzle;
    Grid grid;
    Shape shape;
    uint32_t pitch;  /* from one place to the next */
    uint32_t radius; /* of the ring that a graph with no drawing stands in; else 0 */
    uint32_t width, height;
} Canvas;

PRINTF_LIKE(2, 3) static void draw(Svg *svg, const char *format, ...)
{
    enum { MOST = 512 };
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(buffer_room(&svg->drawing, MOST), MOST, format, arguments);
    va_end(arguments);
    svg->drawing.size += (size_t)MIN(MAX(size, 0), MOST - 1);
    if (svg->drawing.size > (size_t)MAX_DRAWING_MIB << 20)
        die("--svg: the picture would take more than %d MiB; draw fewer solutions at once",
            MAX_DRAWING_MIB);
}

/* Writes somebody's text as XML, with a byte that is not UTF-8 taken as Latin-1. Returns its width.
 */
static uint32_t draw_text(Svg *svg, Text text)
{
    char plain[MAX_LABEL];
    uint32_t width = 0;
    text.end = text.start + MIN(text_size(text), sizeof plain);
    const char *end = put_plain_text(plain, text);
    for (const char *at = plain; at < end;) {
        const uint32_t length = (uint8_t)*at < 0x80 ? 1 : utf8_length(at, end);
        /* XML forbids U+FFFE and U+FFFF. */
        if (length == 3 && memcmp(at, "\xEF\xBF", 2) == 0 && (uint8_t)at[2] >= 0xBE)
            draw(svg, " ");
        else if (length == 0 || strchr("<>&", *at))
            draw(svg, "&#%u;", (uint8_t)*at);
        else
            buffer_append(&svg->drawing, at, length);
        width += length > 2 ? 2 * LETTER_WIDTH : LETTER_WIDTH;
        at += MAX(length, 1);
    }
    return width;
}

static void draw_title(Svg *svg, const Batch *batch, uint32_t record, const char *outcome)
{
    const Text label =
        batch->labels.size > 0 ? batch_text(batch, &batch->labels, record) : text_of("");
    svg->height += svg->height > 0 ? GUTTER : 0;
    draw(svg, "<text y=\"%u\" font-size=\"16\" font-weight=\"bold\" text-anchor=\"start\">",
         svg->height + 16);
    uint32_t width = draw_text(svg, label);
    width += draw_text(svg, text_of(text_is_empty(label) ? "" : ": "));
    width += draw_text(svg, text_of(outcome));
    draw(svg, "</text>\n");
    svg->width = MAX(svg->width, width);
    svg->height += TITLE_HEIGHT;
}

static Shape shape_of(const Puzzle *puzzle)
{
    if (puzzle->stickers)
        return SHAPE_NET;
    if (puzzle->has_blank)
        return is_rectangle(puzzle) ? SHAPE_BOARD : SHAPE_GRAPH;
    const bool twists_alone = puzzle->rows > 0 && puzzle->rows * puzzle->columns < puzzle->cells;
    return twists_alone && puzzle->modulus[*puzzle->drawn] == 2 ? SHAPE_LIGHTS : SHAPE_BOARD;
}

/* Where a row or a column starts; and so, after the last, about where the picture ends. */
static uint32_t offset_of(const Canvas *canvas, uint32_t line)
{
    const uint32_t side = canvas->grid.side;
    return line * canvas->pitch + (side ? line / side * FACE_GAP : PADDING);
}

static Canvas canvas_for(Svg *svg, const Puzzle *puzzle, Grid grid)
{
    Canvas canvas = {.svg = svg, .puzzle = puzzle, .grid = grid, .shape = shape_of(puzzle)};
    canvas.pitch = grid.side                     ? FACE_SIZE / grid.side
                   : canvas.shape == SHAPE_GRAPH ? NODE_PITCH
                                                 : TILE_PITCH;
    canvas.width = offset_of(&canvas, grid.columns) + PADDING;
    canvas.height = offset_of(&canvas, grid.rows) + PADDING;
    if (canvas.shape == SHAPE_GRAPH && !puzzle->rows) {
        canvas.radius = (uint32_t)lround(NODE_PITCH / 2.0 / sin(M_PI / puzzle->cells));
        canvas.width = canvas.height = 2 * (canvas.radius + PADDING) + NODE_PITCH;
    }
    return canvas;
}

static Point on_ring(const Canvas *canvas, uint32_t place, uint32_t radius)
{
    const double angle = 2 * M_PI * place / canvas->grid.columns;
    return (Point){(uint32_t)lround(canvas->width / 2.0 + radius * sin(angle)),
                   (uint32_t)lround(canvas->height / 2.0 - radius * cos(angle))};
}

static Point centre_of(const Canvas *canvas, uint32_t place)
{
    const uint32_t columns = canvas->grid.columns;
    return canvas->radius ? on_ring(canvas, place, canvas->radius)
                          : (Point){offset_of(canvas, place % columns) + canvas->pitch / 2,
                                    offset_of(canvas, place / columns) + canvas->pitch / 2};
}

/* On a graph, move k takes the blank to cell k from each of its neighbours. */
static void draw_links(const Canvas *canvas)
{
    const Puzzle *puzzle = canvas->puzzle;
    const uint32_t places = canvas->grid.rows * canvas->grid.columns;
    draw(canvas->svg, "<path fill=\"none\" stroke=\"" RIM "\" stroke-width=\"2\" d=\"");
    for (uint32_t one = 0; one < places; one++)
        for (uint32_t other = 0; other < one; other++) {
            const uint32_t cell = cell_at(puzzle, one);
            if (cell >= puzzle->move_count ||
                puzzle->moves[cell].neighbour[cell_at(puzzle, other)] != cell)
                continue;
            const Point from = centre_of(canvas, one);
            const Point to = centre_of(canvas, other);
            /* A long link in a grid bends, or it could hide behind the cells on its way. */
            const double across = (double)to.x - from.x;
            const double down = (double)to.y - from.y;
            const double length = hypot(across, down);
            const double bend = !canvas->radius && length > 1.5 * NODE_PITCH ? 50 / length : 0;
            draw(canvas->svg, "M%u %uQ%ld %ld %u %u", from.x, from.y,
                 lround(from.x + across / 2 + bend * down),
                 lround(from.y + down / 2 - bend * across), to.x, to.y);
        }
    draw(canvas->svg, "\"/>\n");
}

static const char *fill_of(const Canvas *canvas, Spot spot)
{
    /* In the order of COLOUR_LETTERS, and then a sticker that does not count. */
    static const char *const stickers[] = {PAPER,     "#d7263d", "#1fa055", "#ffd500",
                                           "#ff8c1a", "#1f63d6", RIM};
    static const char *const tiles[] = {[LOOK_BLANK] = BOARD,
                                        [LOOK_AWAY] = PAPER,
                                        [LOOK_HOME] = "#c6ebc9",
                                        [LOOK_MOVED] = "#ffd97a"};
    if (canvas->shape == SHAPE_LIGHTS)
        return spot.value ? "#ffd500" : "#3e4c59";
    return spot.look == LOOK_STICKER ? stickers[spot.value] : tiles[spot.look];
}

/* A graph's moves are named after its cells, so each has its number beside it, clear of the links.
 */
static void draw_cell_number(const Canvas *canvas, uint32_t place)
{
    const Point centre = centre_of(canvas, place);
    const Point at = canvas->radius ? on_ring(canvas, place, canvas->radius + 24)
                                    : (Point){centre.x - 18, centre.y - 18};
    draw(canvas->svg, "<text x=\"%u\" y=\"%u\" font-size=\"10\" fill=\"#616e7c\">%u</text>", at.x,
         at.y + 4, cell_at(canvas->puzzle, place) + 1);
}

static void draw_spot(const Canvas *canvas, uint32_t place, Spot spot)
{
    Svg *svg = canvas->svg;
    const Point centre = centre_of(canvas, place);
    const bool is_node = canvas->shape == SHAPE_GRAPH;
    const bool is_sticker = spot.look == LOOK_STICKER;
    const uint32_t size = is_sticker ? canvas->pitch : TILE_PITCH - 4;
    if (spot.look == LOOK_NOTHING || (spot.look == LOOK_BLANK && !is_node))
        return;
    draw(svg,
         "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" rx=\"%u\" fill=\"%s\" stroke=\"%s\"/>",
         centre.x - size / 2, centre.y - size / 2, size, size, is_node ? size / 2 : size / 8,
         fill_of(canvas, spot), is_sticker ? INK : RIM);
    if (!is_sticker && spot.look != LOOK_BLANK && canvas->shape != SHAPE_LIGHTS)
        draw(svg, "<text x=\"%u\" y=\"%u\">%s</text>", centre.x, centre.y + 5, spot.text);
    if (is_node)
        draw_cell_number(canvas, place);
    draw(svg, "\n");
}

static void draw_picture(const Canvas *canvas, const Picture *picture, Point corner)
{
    Svg *svg = canvas->svg;
    draw(svg, "<g transform=\"translate(%u %u)\">\n<text y=\"-7\" text-anchor=\"start\">", corner.x,
         corner.y + CAPTION_HEIGHT);
    draw_text(svg, text_of(picture->caption));
    draw(svg, "</text>\n");
    if (canvas->shape == SHAPE_GRAPH)
        draw_links(canvas);
    else if (canvas->shape != SHAPE_NET)
        draw(svg, "<rect width=\"%u\" height=\"%u\" rx=\"6\" fill=\"" BOARD "\"/>\n", canvas->width,
             canvas->height);
    for (uint32_t place = 0; place < canvas->grid.rows * canvas->grid.columns; place++)
        draw_spot(canvas, place, picture->spots[place]);
    draw(svg, "</g>\n");
}

void svg_add_solution(Svg *svg, const Printer *printer, const Batch *batch, uint32_t record,
                      const Answers *answer)
{
    const int32_t distance = *answer->distances;
    char outcome[MAX_CAPTION] = "unsolvable";
    if (distance >= 0)
        snprintf(outcome, sizeof outcome, "%d move%s", distance, distance == 1 ? "" : "s");
    else if (distance != UNSOLVABLE)
        snprintf(outcome, sizeof outcome, "no solution has %d moves or fewer", more_than(distance));
    draw_title(svg, batch, record, outcome);

    Storyboard story;
    storyboard_start(&story, printer, batch_states(batch, record), answer);
    const Canvas canvas = canvas_for(svg, printer->puzzle, story.grid);
    const uint32_t width = MAX(canvas.width, storyboard_caption_width(&story) * LETTER_WIDTH);
    const uint32_t height = CAPTION_HEIGHT + canvas.height;
    Point corner = {0, svg->height};
    for (Picture picture; storyboard_next(&story, &picture); corner.x += width + GUTTER) {
        if (corner.x > 0 && corner.x + width > PAGE_WIDTH)
            corner = (Point){0, corner.y + height + GUTTER / 2};
        draw_picture(&canvas, &picture, corner);
        svg->width = MAX(svg->width, corner.x + width);
    }
    svg->height = corner.y + height;
}

void svg_add_bad_record(Svg *svg, const Batch *batch, uint32_t record)
{
    draw_title(svg, batch, record, "error");
}

void svg_finish(Svg *svg)
{
    const uint32_t width = svg->width + 2 * MARGIN;
    const uint32_t height = svg->height + 2 * MARGIN;
    Turnstile alone = TURNSTILE_INITIALIZER;
    Output output = {.order = &alone};
    output_print(&output,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                 "viewBox=\"0 0 %u %u\">\n"
                 "<rect width=\"100%%\" height=\"100%%\" fill=\"" PAPER "\"/>\n"
                 "<g transform=\"translate(%d %d)\" font-family=\"sans-serif\" font-size=\"15\" "
                 "text-anchor=\"middle\" fill=\"" INK "\">\n",
                 width, height, width, height, MARGIN, MARGIN);
    if (svg->drawing.size > 0)
        buffer_append(&output.text, svg->drawing.bytes, svg->drawing.size);
    output_print(&output, "</g>\n</svg>\n");
    output_finish(&output);
    buffer_free(&output.text);
    buffer_free(&svg->drawing);
}
