/* A level over a graph of rows. A row takes its new states from each successor row in turn, as
 * bitmap operations; only where a map shuffles the columns are single bits handled, and then from
 * whichever side has fewer.
 *
 * Often a move shuffles every row by the same map. A crowded level is then worked a band of 64 rows
 * at a time. The band is transposed, so that a word holds one column, and the map moves whole
 * words. */
#include <stdlib.h>

#include "gen/search/level.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { MAX_MOVE_BITS = 8, ROWS_AHEAD = 2, ENTRIES_PER_TASK = 1 << 17, BAND = 64, CROWDED = 48 };

/* A row while it is worked on, in whole words. */
typedef struct {
    uint32_t columns, bytes, words;
    uint64_t last_word_mask;
    uint64_t *restrict open;  /* not reached yet */
    uint64_t *restrict fresh; /* reached on this level */
    uint64_t *restrict found; /* reached by the move in hand */
    uint64_t *spare;
    uint64_t *moves[MAX_MOVE_BITS];
} Row;

INLINE void open_row(Row *row, const uint8_t *seen, uint32_t move_bits)
{
    memcpy(row->open, seen, row->bytes);
    for (size_t w = 0, words = row->words; w < words; w++)
        row->fresh[w] = row->open[w] = ~row->open[w];
    row->fresh[row->words - 1] = row->open[row->words - 1] &= row->last_word_mask;
    for (uint32_t bit = 0; bit < move_bits; bit++)
        memset(row->moves[bit], 0, row->words * sizeof(uint64_t));
}

/* From each state of the neighbour's frontier back to the column that leads there. */
INLINE void push(Row *row, const uint8_t *frontier, const uint16_t *sources)
{
    const size_t words = row->words;
    memset(row->found, 0, words * sizeof(uint64_t));
    for (size_t w = 0; w < words; w++, sources += 64) {
        uint64_t bits = load_word(frontier + 8 * w) & (w + 1 < words ? ~0ULL : row->last_word_mask);
        for (; bits; bits &= bits - 1) {
            const uint32_t column = sources[lowest_bit(bits)];
            row->found[column / 64] |= (uint64_t)1 << column % 64;
        }
    }
}

/* From each open column on to where it leads. */
INLINE void pull(Row *row, const uint8_t *frontier, const uint16_t *targets)
{
    for (size_t w = 0, words = row->words; w < words; w++, targets += 64) {
        uint64_t found = 0;
        for (uint64_t bits = row->open[w]; bits; bits &= bits - 1) {
            const uint32_t column = targets[lowest_bit(bits)];
            found |= (load_word(frontier + (size_t)column / 64 * 8) >> column % 64 & 1)
                     << lowest_bit(bits);
        }
        row->found[w] = found;
    }
}

/* Credits `move` with the open states among `reached`. */
INLINE void claim(Row *row, const uint8_t *reached, uint32_t move)
{
    const size_t words = row->words;
    for (; move; move &= move - 1) {
        uint64_t *slice = row->moves[lowest_bit(move)];
        for (size_t w = 0; w < words; w++)
            slice[w] |= load_word(reached + 8 * w) & row->open[w];
    }
    for (size_t w = 0; w < words; w++)
        row->open[w] &= ~load_word(reached + 8 * w);
}

INLINE uint32_t count_all(const uint64_t *words, size_t count)
{
    uint32_t total = 0;
    for (size_t w = 0; w < count; w++)
        total += count_bits(words[w]);
    return total;
}

/* Byte by byte, since the next row may be another thread's. */
INLINE void merge(uint8_t *restrict bitmap, const uint64_t *restrict words, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        bitmap[i] |= ((const uint8_t *)words)[i];
}

INLINE uint32_t close_row(const Level *level, Row *row, size_t offset)
{
    const Search *search = level->search;
    for (size_t w = 0, words = row->words; w < words; w++)
        row->fresh[w] ^= row->open[w];
    const uint32_t count = count_all(row->fresh, row->words);
    if (count == 0)
        return 0;
    memcpy(level->current.bits + offset, row->fresh, row->bytes);
    merge(search->seen + offset, row->fresh, row->bytes);
    for (uint32_t bits = level->depth & level->plan->distance_mask; bits; bits &= bits - 1)
        merge(search->distance.bit[lowest_bit(bits)] + offset, row->fresh, row->bytes);
    for (uint32_t bit = 0; bit < level->search->move_bits; bit++)
        merge(search->move.bit[bit] + offset, row->moves[bit], row->bytes);
    return count;
}

/* Returns how many of the row's states lie at this level's depth. */
INLINE uint32_t expand_row(const Level *level, Row *row, uint32_t number)
{
    const Graph *graph = level->graph;
    const Edge *edge = graph->edges + (size_t)number * graph->degree;
    const size_t offset = (size_t)number * row->bytes;
    uint32_t open = row->columns - level->seen_counts[number];
    bool opened = false;
    for (const Edge *end = edge + graph->degree; open > 0 && edge < end && edge->row != NO_ROW;
         edge++) {
        const uint32_t ahead = level->previous.counts[edge->row];
        if (ahead == 0)
            continue;
        if (!opened)
            open_row(row, level->search->seen + offset, level->search->move_bits);
        opened = true;
        const uint8_t *frontier = level->previous.bits + (size_t)edge->row * row->bytes;
        const uint16_t *map = graph->maps[edge->map];
        const uint32_t move = level->search->move_bits ? edge->move : 0;
        if (!map) {
            claim(row, frontier, move);
            continue;
        }
        if (ahead * 3 > open)
            open = count_all(row->open, row->words);
        if (ahead < open)
            push(row, frontier, map + row->columns);
        else
            pull(row, frontier, map);
        claim(row, (const uint8_t *)row->found, move);
    }
    return opened ? close_row(level, row, offset) : 0;
}

INLINE void prefetch_neighbours(const Level *level, uint32_t number, size_t bytes)
{
    const Graph *graph = level->graph;
    const Edge *edge = graph->edges + (size_t)number * graph->degree;
    for (const Edge *end = edge + graph->degree; edge < end && edge->row != NO_ROW; edge++)
        if (level->previous.counts[edge->row]) {
            __builtin_prefetch(level->previous.bits + edge->row * bytes);
            __builtin_prefetch(level->previous.bits + edge->row * bytes + 64);
        }
}

INLINE void note_count(const Level *level, size_t row, uint32_t count)
{
    level->current.counts[row] = (uint16_t)count;
    level->seen_counts[row] += (uint16_t)count;
}

static uint32_t rows_per_task(const Graph *graph)
{
    return (uint32_t)divide_up(ENTRIES_PER_TASK, graph->stride + 64);
}

/* Room for `height` rows, as if they were one. Free its `open`. */
static Row allocate_row(const Graph *graph, uint32_t height)
{
    const uint32_t words = height * (uint32_t)divide_up(graph->columns, 64);
    uint64_t *bitmaps = allocated(calloc(4 + MAX_MOVE_BITS, words * sizeof *bitmaps));
    Row row = {.columns = graph->columns,
               .bytes = graph->stride / 8,
               .words = words,
               .last_word_mask = ~0ULL >> (-graph->columns % 64),
               .open = bitmaps,
               .fresh = bitmaps + words,
               .found = bitmaps + (size_t)2 * words,
               .spare = bitmaps + (size_t)3 * words};
    for (size_t bit = 0; bit < MAX_MOVE_BITS; bit++)
        row.moves[bit] = bitmaps + (4 + bit) * words;
    return row;
}

INLINE void expand_run_body(void *context, uint64_t task)
{
    const Level *level = context;
    const Graph *graph = level->graph;
    Row row = allocate_row(graph, 1);
    const uint64_t first = task * rows_per_task(graph);
    const uint32_t end = (uint32_t)MIN(first + rows_per_task(graph), graph->rows);
    for (uint32_t number = (uint32_t)first; number < end; number++) {
        if (number + ROWS_AHEAD < end && level->seen_counts[number + ROWS_AHEAD] < row.columns)
            prefetch_neighbours(level, number + ROWS_AHEAD, row.bytes);
        note_count(level, number, expand_row(level, &row, number));
    }
    free(row.open);
}
VECTORIZED(static, expand_run, (void *context, uint64_t task), (context, task))

/* Flips each square of 64 by 64 bits in a band whose rows have `width` words. Column c is then the
 * word at `band_place`. Each round exchanges the two off-diagonal quarters of ever smaller squares.
 */
INLINE void transpose_band(uint64_t *band, size_t width)
{
    uint64_t mask = UINT32_MAX;
    for (size_t half = BAND / 2; half > 0; half /= 2, mask ^= mask << half)
        for (size_t top = 0; top < BAND; top += 2 * half) {
            uint64_t *restrict upper = band + top * width;
            uint64_t *restrict lower = upper + half * width;
            for (size_t w = 0; w < half * width; w++) {
                const uint64_t differing = (upper[w] >> half ^ lower[w]) & mask;
                upper[w] ^= differing << half;
                lower[w] ^= differing;
            }
        }
}

INLINE size_t band_place(uint32_t column, size_t width)
{
    return column % BAND * width + column / BAND;
}

INLINE Row row_of_band(const Row *band, size_t number)
{
    Row row = *band;
    row.words /= BAND;
    row.open += number * row.words;
    row.fresh += number * row.words;
    for (size_t bit = 0; bit < MAX_MOVE_BITS; bit++)
        row.moves[bit] += number * row.words;
    return row;
}

/* Leaves in `found` the band's states that this edge of theirs takes into the last level. */
INLINE void follow_edge(const Level *level, Row *band, const Edge *edge, uint32_t height)
{
    const Graph *graph = level->graph;
    const size_t width = band->words / BAND;
    const uint16_t *targets = graph->maps[edge->map];
    uint64_t *frontiers = targets ? band->spare : band->found;
    for (size_t i = 0; i < height; i++, edge += graph->degree)
        if (level->previous.counts[edge->row] > 0)
            memcpy(frontiers + i * width, level->previous.bits + (size_t)edge->row * band->bytes,
                   band->bytes);
        else
            memset(frontiers + i * width, 0, band->bytes);
    transpose_band(frontiers, width);
    for (uint32_t column = 0; targets && column < band->columns; column++)
        band->found[band_place(column, width)] = frontiers[band_place(targets[column], width)];
}

INLINE void expand_band_body(void *context, uint64_t task)
{
    const Level *level = context;
    const Graph *graph = level->graph;
    const uint32_t first = (uint32_t)task * BAND;
    const uint32_t height = MIN(graph->rows - first, BAND);
    const uint32_t move_bits = level->search->move_bits;
    Row band = allocate_row(graph, BAND);
    const uint32_t width = band.words / BAND;
    for (size_t i = 0; i < height; i++) {
        Row row = row_of_band(&band, i);
        open_row(&row, level->search->seen + (first + i) * band.bytes, 0);
    }
    transpose_band(band.open, width);
    const Edge *edges = graph->edges + (size_t)first * graph->degree;
    for (const Edge *edge = edges; edge < edges + graph->degree; edge++) {
        follow_edge(level, &band, edge, height);
        claim(&band, (const uint8_t *)band.found, move_bits ? edge->move : 0);
    }
    transpose_band(band.open, width);
    for (uint32_t bit = 0; bit < move_bits; bit++)
        transpose_band(band.moves[bit], width);
    for (size_t i = 0; i < height; i++) {
        Row row = row_of_band(&band, i);
        note_count(level, first + i, close_row(level, &row, (first + i) * band.bytes));
    }
    free(band.open);
}
VECTORIZED(static, expand_band, (void *context, uint64_t task), (context, task))

void expand_by_rows(Level *level)
{
    const Graph *graph = level->graph;
    const uint64_t few = (uint64_t)graph->rows * graph->columns / CROWDED;
    if (graph->is_uniform && level->last_count > few && level->open_count > few)
        run_tasks(level->plan->jobs, divide_up(graph->rows, BAND), expand_band, level);
    else
        run_tasks(level->plan->jobs, divide_up(graph->rows, rows_per_task(graph)), expand_run,
                  level);
}
