#include "gen/search/level.h"

enum { MAX_WORDS = (MAX_COLUMNS + 63) / 64, MAX_MOVE_BITS = 8, ROWS_AHEAD = 2 };

/* A row while it is worked on, in whole words. */
typedef struct {
    uint32_t columns, bytes, words;
    uint64_t last_word_mask;
    _Alignas(64) uint64_t open[MAX_WORDS]; /* not reached yet */
    uint64_t fresh[MAX_WORDS];             /* reached on this level */
    uint64_t found[MAX_WORDS];             /* reached by the move in hand */
    uint64_t moves[MAX_MOVE_BITS][MAX_WORDS + 8];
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
    for (uint32_t bit = 0; bit < level->plan->move_bits; bit++)
        merge(search->move.bit[bit] + offset, row->moves[bit], row->bytes);
    return count;
}

/* Returns how many of the row's states lie at this level's depth. */
INLINE uint32_t expand_row(const Level *level, Row *row, uint32_t number)
{
    const Graph *graph = level->plan->graph;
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
            open_row(row, level->search->seen + offset, level->plan->move_bits);
        opened = true;
        const uint8_t *frontier = level->previous.bits + (size_t)edge->row * row->bytes;
        const uint16_t *map = graph->maps[edge->map];
        if (!map) {
            claim(row, frontier, edge->move);
            continue;
        }
        if (ahead * 3 > open)
            open = count_all(row->open, row->words);
        if (ahead < open)
            push(row, frontier, map + row->columns);
        else
            pull(row, frontier, map);
        claim(row, (const uint8_t *)row->found, edge->move);
    }
    return opened ? close_row(level, row, offset) : 0;
}

INLINE void prefetch_neighbours(const Level *level, uint32_t number, size_t bytes)
{
    const Graph *graph = level->plan->graph;
    const Edge *edge = graph->edges + (size_t)number * graph->degree;
    for (const Edge *end = edge + graph->degree; edge < end && edge->row != NO_ROW; edge++)
        if (level->previous.counts[edge->row]) {
            __builtin_prefetch(level->previous.bits + edge->row * bytes);
            __builtin_prefetch(level->previous.bits + edge->row * bytes + 64);
        }
}

INLINE void level_expand_body(const Level *level, uint32_t first_row, uint32_t end_row)
{
    Row row;
    row.columns = level->plan->graph->columns;
    row.bytes = level->plan->graph->stride / 8;
    row.words = (uint32_t)divide_up(row.columns, 64);
    row.last_word_mask = ~0ULL >> (-row.columns % 64);
    row.open[row.words - 1] = 0;
    for (uint32_t number = first_row; number < end_row; number++) {
        if (number + ROWS_AHEAD < end_row && level->seen_counts[number + ROWS_AHEAD] < row.columns)
            prefetch_neighbours(level, number + ROWS_AHEAD, row.bytes);
        const uint16_t count = (uint16_t)expand_row(level, &row, number);
        level->current.counts[number] = count;
        level->seen_counts[number] += count;
    }
}
VECTORIZED(extern, level_expand, (const Level *level, uint32_t first_row, uint32_t end_row),
           (level, first_row, end_row))
