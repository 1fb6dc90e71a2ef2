/* The rules of permutation puzzles that forbid some moves in some states. Each function makes the
 * moves as plain permutations, and takes back those that break a rule: a move may not split a
 * block, nor leave a piece where it is illegal. */
#include "lib/puzzle/permutation.h"
#include "lib/puzzle/rules.h"

/* A move only reorders the pieces that it disturbs, so this holds alike before it and after it. */
static bool splits_block(const Puzzle *puzzle, const Move *move, const uint8_t *state)
{
    for (uint32_t number = 0; number < puzzle->block_count; number++) {
        const Block *block = &puzzle->blocks[number];
        uint32_t disturbed = 0;
        for (const Piece *piece = block->pieces; piece < block->pieces + block->count; piece++) {
            const Set *set = &puzzle->sets[piece->set];
            bool found = false;
            for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
                found |= move->touched[cell] & (state[cell] == piece->piece);
            disturbed += found;
        }
        if (disturbed > 0 && disturbed < block->count)
            return true;
    }
    return false;
}

/* The next two functions test the same for a pack. They add to the flags in `broken`. */
INLINE void flag_illegal(const Puzzle *puzzle, const Pack *states, Lanes broken)
{
    for (uint32_t i = 0; i < puzzle->illegal_count; i++) {
        const Illegal illegal = puzzle->illegals[i];
        EACH_LANE (l)
            broken[l] |= flag(states[illegal.cell].lane[l] == illegal.piece);
    }
}

INLINE void flag_split(const Puzzle *puzzle, const Move *move, const Pack *states, Lanes broken)
{
    for (uint32_t number = 0; number < puzzle->block_count; number++) {
        const Block *block = &puzzle->blocks[number];
        Lanes some = {0};
        Lanes not_all = {0};
        for (uint32_t i = 0; i < block->count; i++) {
            const Piece piece = block->pieces[i];
            const Set *set = &puzzle->sets[piece.set];
            Lanes found = {0};
            for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
                if (move->touched[cell])
                    EACH_LANE (l)
                        found[l] |= flag(states[cell].lane[l] == piece.piece);
            EACH_LANE (l) {
                some[l] |= found[l];
                not_all[l] |= (uint8_t)~found[l];
            }
        }
        EACH_LANE (l)
            broken[l] |= some[l] & not_all[l];
    }
}

static bool finish(Puzzle *puzzle)
{
    if (!permutation_rules.finish(puzzle))
        return false;
    puzzle->is_group = false;
    /* An inverse that disturbs other pieces than its move does may be blocked. */
    for (Move *move = puzzle->moves;
         puzzle->block_count > 0 && move < puzzle->moves + puzzle->move_count; move++)
        if (move->inverse != NO_MOVE &&
            memcmp(move->touched, puzzle->moves[move->inverse].touched, puzzle->cells) != 0) {
            move->inverse = NO_MOVE;
            puzzle->reversible = false;
        }
    return true;
}

bool move_is_allowed(const Puzzle *puzzle, const Move *move, const uint8_t *before,
                     const uint8_t *after)
{
    return state_is_legal(puzzle, before) && state_is_legal(puzzle, after) &&
           !splits_block(puzzle, move, after);
}

static size_t play(const Puzzle *puzzle, const uint8_t *moves, size_t count, uint8_t *state)
{
    for (size_t i = 0; i < count; i++) {
        State after;
        permutation_rules.expand(puzzle, state, 0, &(Step){.move = moves[i]}, 1, after);
        if (!move_is_allowed(puzzle, &puzzle->moves[moves[i]], state, after))
            return i;
        memcpy(state, after, puzzle->cells);
    }
    return count;
}

static uint32_t expand(const Puzzle *puzzle, const uint8_t *parents, size_t pitch, Step *steps,
                       uint32_t count, uint8_t *children)
{
    uint32_t kept = 0;
    permutation_rules.expand(puzzle, parents, pitch, steps, count, children);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *child = children + i * pitch;
        if (!move_is_allowed(puzzle, &puzzle->moves[steps[i].move],
                             parents + steps[i].parent * pitch, child))
            continue;
        memmove(children + kept * pitch, child, row_size(puzzle));
        steps[kept++] = steps[i];
    }
    return kept;
}

/* Flags the lanes in which a move between the two packs, in either direction, breaks a rule. */
INLINE void find_broken_body(const Puzzle *puzzle, const Pack *one, const Pack *other,
                             const Lanes moves, Lanes broken)
{
    memset(broken, 0, LANES);
    flag_illegal(puzzle, one, broken);
    flag_illegal(puzzle, other, broken);
    for (uint32_t move = 0; puzzle->block_count > 0 && move < puzzle->move_count; move++) {
        Lanes split = {0};
        if (memchr(moves, (int)move, LANES))
            flag_split(puzzle, &puzzle->moves[move], one, split);
        EACH_LANE (l)
            broken[l] |= split[l] & flag(moves[l] == (uint8_t)move);
    }
}
VECTORIZED(static, find_broken,
           (const Puzzle *puzzle, const Pack *one, const Pack *other, const Lanes moves,
            Lanes broken),
           (puzzle, one, other, moves, broken))

static void move_each(const Puzzle *puzzle, const Pack *before, const Lanes moves, Pack *after)
{
    Lanes broken;
    permutation_rules.move(puzzle, before, moves, after);
    find_broken(puzzle, before, after, moves, broken);
    pack_blend(puzzle, after, before, broken);
}

static void move_all(const Puzzle *puzzle, const Pack *before, uint32_t move, Pack *after)
{
    Lanes moves;
    Lanes broken;
    permutation_rules.move_all(puzzle, before, move, after);
    find_broken(puzzle, before, after, memset(moves, (int)move, LANES), broken);
    pack_blend(puzzle, after, before, broken);
}

static void undo(const Puzzle *puzzle, const Pack *after, uint32_t way, Pack *before, Lanes moves)
{
    Lanes broken;
    permutation_rules.undo(puzzle, after, way, before, moves);
    find_broken(puzzle, before, after, moves, broken);
    EACH_LANE (l)
        moves[l] |= broken[l];
}

/* Moves that change no cell in common can be made in either order, by way of legal states. */
static bool are_independent(const Puzzle *puzzle, const Move *one, const Move *other)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if ((one->permutation[cell].source != cell || one->permutation[cell].twist) &&
            (other->permutation[cell].source != cell || other->permutation[cell].twist))
            return false;
    return true;
}

/* The move that two others equal is legal whenever they are, if it disturbs what either does. */
static bool merge_despite_blocks(const Puzzle *puzzle, const Move *one, const Move *other)
{
    Permutation product;
    permutation_multiply(puzzle, one->permutation, other->permutation, product);
    for (const Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
        if (permutation_equal(puzzle, move->permutation, product) &&
            (memcmp(move->touched, one->touched, puzzle->cells) == 0 ||
             memcmp(move->touched, other->touched, puzzle->cells) == 0))
            return true;
    return permutation_is_identity(puzzle, product);
}

/* Another way to the same state may pass through one that is illegal, or split a block. */
static bool find_pairs(const Puzzle *puzzle, uint8_t *pairs)
{
    const uint32_t count = puzzle->move_count;
    if (!permutation_rules.find_pairs(puzzle, pairs))
        return false;
    for (uint32_t first = 0; first < count; first++)
        for (uint32_t second = 0; second < count; second++, pairs++) {
            const Move *one = &puzzle->moves[first];
            const Move *other = &puzzle->moves[second];
            if (*pairs == PAIR_REORDERS && !(second < first && are_independent(puzzle, one, other)))
                *pairs = PAIR_NEEDED;
            if (puzzle->block_count > 0 &&
                !(*pairs == PAIR_MERGES && merge_despite_blocks(puzzle, one, other)))
                *pairs = PAIR_NEEDED;
        }
    return true;
}

const Rules bandaged_rules = {&permutation_rules, finish,   play, expand,
                              move_each,          move_all, undo, find_pairs};
