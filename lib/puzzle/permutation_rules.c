/* The rules of puzzles whose moves are permutations that can always be made. */
#include <stdlib.h>

#include "lib/base/random.h"
#include "lib/puzzle/permutation.h"
#include "lib/puzzle/rules.h"
#include "lib/puzzle/shuffle.h"

static bool undoes(const Puzzle *puzzle, const Image *forward, const Image *back)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const Image earlier = forward[back[cell].source];
        if (earlier.source != cell ||
            wrap((uint8_t)(earlier.twist + back[cell].twist), puzzle->modulus[cell]) != 0)
            return false;
    }
    return true;
}

static bool finish(Puzzle *puzzle)
{
    puzzle->is_group = puzzle->reversible = true;
    for (Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++) {
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            orbits_join(puzzle->orbit, puzzle->cells, cell, move->permutation[cell].source);
        move->inverse = NO_MOVE;
        for (uint32_t other = 0; other < puzzle->move_count && move->inverse == NO_MOVE; other++)
            if (undoes(puzzle, move->permutation, puzzle->moves[other].permutation))
                move->inverse = (uint8_t)other;
        puzzle->reversible &= move->inverse != NO_MOVE;
    }
    for (Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        set->fixed = true;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            set->fixed &= puzzle->orbit[cell] == cell;
    }
    return shuffles_plan(puzzle);
}

INLINE void play_all_body(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state)
{
    const size_t size = row_size(puzzle);
    if (size == VECTOR_SIZE) {
        /* The state stays in one register. */
        const Vector moduli = vector_load(puzzle->modulus);
        const bool has_twists = vector_any(moduli);
        Vector cells = vector_load(state);
        for (size_t i = 0; i < count; i++) {
            const ShufflePart *part = puzzle->moves[moves[i]].shuffle->parts;
            cells = vector_look_up(cells, part->places);
            if (has_twists)
                cells = vector_wrap(cells + part->twists, moduli);
        }
        vector_store(state, cells);
        return;
    }
    State spare;
    for (size_t i = 0; i < count; i++)
        shuffle_row(puzzle, puzzle->moves[moves[i]].shuffle, size, i % 2 ? spare : state,
                    i % 2 ? state : spare);
    if (count % 2)
        memcpy(state, spare, size);
}
VECTORIZED(static, play_all,
           (const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state),
           (puzzle, moves, count, state))

static size_t play(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state)
{
    play_all(puzzle, moves, count, state);
    return count;
}

INLINE void expand_all_body(const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps,
                            uint32_t count, uint8_t *children)
{
    const size_t size = row_size(puzzle);
    const Move *moves = puzzle->moves;
    for (Step *step = steps; step < steps + count; step++, children += pitch) {
        const Move *move = &moves[step->move];
        shuffle_row(puzzle, move->shuffle, size, parents + step->parent * pitch, children);
        step->back = move->inverse;
    }
}
VECTORIZED(static, expand_all,
           (const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps, uint32_t count,
            uint8_t *children),
           (puzzle, parents, pitch, steps, count, children))

static uint32_t expand(const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps,
                       uint32_t count, uint8_t *children)
{
    expand_all(puzzle, parents, pitch, steps, count, children);
    return count;
}

INLINE void move_each_body(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    pack_copy(puzzle, after, before);
    for (uint32_t number = 0; number < puzzle->move_count; number++) {
        const Image *permutation = puzzle->moves[number].permutation;
        Lanes chosen;
        EACH_LANE (l)
            chosen[l] = flag(moves[l] == (uint8_t)number);
        if (!any_lane(chosen))
            continue;
        for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++) {
            const Image image = permutation[cell];
            const uint8_t modulus = puzzle->modulus[cell];
            if (image.source != cell || image.twist != 0)
                EACH_LANE (l) {
                    const uint8_t value =
                        wrap((uint8_t)(before[image.source].lane[l] + image.twist), modulus);
                    after[cell].lane[l] ^= chosen[l] & (after[cell].lane[l] ^ value);
                }
        }
    }
}
VECTORIZED(static, move_each,
           (const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after),
           (puzzle, before, moves, after))

INLINE void move_all_body(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after)
{
    const Image *permutation = puzzle->moves[move].permutation;
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++) {
        const Image image = permutation[cell];
        const uint8_t modulus = puzzle->modulus[cell];
        EACH_LANE (l)
            after[cell].lane[l] =
                wrap((uint8_t)(before[image.source].lane[l] + image.twist), modulus);
    }
}
VECTORIZED(static, move_all, (const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after),
           (puzzle, before, move, after))

INLINE void undo_body(const Puzzle *puzzle, const Pack *after, uint32_t way, Pack *before,
                      Lanes moves)
{
    const Image *permutation = puzzle->moves[way].permutation;
    for (size_t cell = 0, cells = puzzle->cells; cell < cells; cell++) {
        const Image image = permutation[cell];
        const uint8_t modulus = puzzle->modulus[cell];
        EACH_LANE (l)
            before[image.source].lane[l] =
                wrap((uint8_t)(after[cell].lane[l] + modulus - image.twist), modulus);
    }
    memset(moves, (int)way, LANES);
}
VECTORIZED(static, undo,
           (const Puzzle *puzzle, const Pack *after, uint32_t way, Pack *before, Lanes moves),
           (puzzle, after, way, before, moves))

/* Up to two moves; NO_MOVE stands for one that is left out. */
typedef struct {
    uint32_t hash; /* of their product; 0 in a free slot */
    uint8_t first, second;
} Product;

static void multiply(const Puzzle *puzzle, Product moves, Image *product)
{
    if (moves.second == NO_MOVE)
        permutation_identity(puzzle, product);
    else
        memcpy(product, puzzle->moves[moves.second].permutation, puzzle->cells * sizeof *product);
    if (moves.first != NO_MOVE)
        permutation_multiply(puzzle, puzzle->moves[moves.first].permutation, product, product);
}

/* Adds the moves to a hash table, unless it has some with the same product. Returns those kept. */
static Product first_alike(const Puzzle *puzzle, Product *table, size_t size, Product moves)
{
    Permutation product;
    Permutation other;
    multiply(puzzle, moves, product);
    uint64_t hash = 0;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        hash = hash * 0x10001 + (product[cell].source | (uint64_t)product[cell].twist << 10);
    moves.hash = (uint32_t)mix_word(hash) | 1;
    for (size_t slot = moves.hash % size;; slot = (slot + 1) % size) {
        if (table[slot].hash == 0)
            return table[slot] = moves;
        if (table[slot].hash != moves.hash)
            continue;
        multiply(puzzle, table[slot], other);
        if (permutation_equal(puzzle, product, other))
            return table[slot];
    }
}

static bool find_pairs(const Puzzle *puzzle, uint8_t *pairs)
{
    const uint8_t count = (uint8_t)puzzle->move_count;
    const size_t size = 2 * (size_t)(count + 1) * (count + 1) + 1;
    Product *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    first_alike(puzzle, table, size, (Product){0, NO_MOVE, NO_MOVE});
    for (uint8_t move = 0; move < count; move++)
        first_alike(puzzle, table, size, (Product){0, NO_MOVE, move});
    for (uint8_t first = 0; first < count; first++)
        for (uint8_t second = 0; second < count; second++, pairs++) {
            const Product alike = first_alike(puzzle, table, size, (Product){0, first, second});
            if (alike.first != first || alike.second != second)
                *pairs = alike.first == NO_MOVE ? PAIR_MERGES : PAIR_REORDERS;
        }
    free(table);
    return true;
}

const Rules permutation_rules = {&permutation_rules, finish,   play, expand,
                                 move_each,          move_all, undo, find_pairs};
