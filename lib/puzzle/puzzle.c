#include "lib/puzzle/puzzle.h"

#include "lib/puzzle/rules.h"

Puzzle *puzzle_create(void)
{
    Arena arena = {0};
    Puzzle *puzzle = arena_allocate(&arena, 1, sizeof *puzzle);
    if (puzzle)
        puzzle->arena = arena;
    return puzzle;
}

void puzzle_free(Puzzle *puzzle)
{
    if (!puzzle)
        return;
    Arena arena = puzzle->arena;
    arena_free(&arena);
}

static bool make_solved_the_goal(Puzzle *puzzle)
{
    Goal *goal = arena_allocate(&puzzle->arena, 1, sizeof *goal);
    uint8_t *mask = arena_allocate(&puzzle->arena, puzzle->cells, 1);
    if (!goal || !mask)
        return false;
    *goal = (Goal){puzzle->solved, memset(mask, 0xFF, puzzle->cells)};
    puzzle->goals = goal;
    puzzle->goal_count = 1;
    return true;
}

void goal_unnamed(const Puzzle *puzzle, const Goal *goal, const Set *set, uint8_t counts[256])
{
    memset(counts, 0, 256);
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
        counts[puzzle->solved[cell]]++;
        counts[goal->cells[cell]] -= goal->mask[cell] & 1;
    }
}

/* Sets cares[piece] to 0xFF if some goal fixes the twist of a slot that the piece may fill, and
 * otherwise to 0. Returns whether all the set's pieces are cared for. */
static bool twists_cared_for(const Puzzle *puzzle, const Set *set, uint8_t cares[256])
{
    memset(cares, 0, 256);
    for (const Goal *goal = puzzle->goals;
         set->orientations > 1 && goal < puzzle->goals + puzzle->goal_count; goal++) {
        uint8_t open_slot_cares = 0;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
            *(goal->mask[cell] ? &cares[goal->cells[cell]] : &open_slot_cares) |=
                goal->mask[cell + set->pieces];
        uint8_t unnamed[256];
        goal_unnamed(puzzle, goal, set, unnamed);
        for (size_t piece = 0; piece < 256; piece++)
            cares[piece] |= unnamed[piece] ? open_slot_cares : 0;
    }
    bool all = true;
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
        all &= cares[puzzle->solved[cell]] != 0;
    return all;
}

static bool finish_set(Puzzle *puzzle, Set *set)
{
    const uint8_t *pieces = puzzle->solved + set->first;
    for (uint32_t i = 0; i < set->pieces; i++) {
        puzzle->distinct &= !memchr(pieces, pieces[i], i);
        set->largest = MAX(set->largest, pieces[i]);
    }
    if (set->orientations == 1)
        return true;
    memset(puzzle->modulus + set->first + set->pieces, set->orientations, set->pieces);
    if (puzzle->exact_goal)
        return true;
    uint8_t *cares = arena_allocate(&puzzle->arena, 256, 1);
    if (cares && !twists_cared_for(puzzle, set, cares))
        set->cares = cares;
    return cares != NULL;
}

bool puzzle_finish(Puzzle *puzzle)
{
    if (puzzle->goal_count == 0 && !make_solved_the_goal(puzzle))
        return false;
    puzzle->exact_goal = puzzle->goal_count == 1 && !memchr(puzzle->goals->mask, 0, puzzle->cells);
    puzzle->distinct = true;
    for (Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        if (!finish_set(puzzle, set))
            return false;
    puzzle->orbit = arena_allocate(&puzzle->arena, puzzle->cells, sizeof *puzzle->orbit);
    if (!puzzle->orbit)
        return false;
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        puzzle->orbit[cell] = (uint16_t)cell;
    return puzzle->rules->finish(puzzle);
}

const Set *puzzle_set_of(const Puzzle *puzzle, uint32_t cell)
{
    const Set *set = puzzle->sets + puzzle->set_count - 1;
    while (set->first > cell)
        set--;
    return set;
}

uint32_t orbit_slots(const Puzzle *puzzle, uint32_t cell, uint16_t *slots)
{
    uint32_t count = 0;
    for (uint32_t other = puzzle->orbit[cell]; other < puzzle->cells; other++)
        if (puzzle->orbit[other] == puzzle->orbit[cell])
            slots[count++] = (uint16_t)other;
    return count;
}

bool orbit_repeats(const Puzzle *puzzle, uint32_t cell)
{
    bool seen[UINT8_MAX + 1] = {false};
    bool repeats = false;
    for (uint32_t other = puzzle->orbit[cell];
         !puzzle->distinct && !puzzle->modulus[cell] && other < puzzle->cells; other++)
        if (puzzle->orbit[other] == puzzle->orbit[cell]) {
            repeats |= seen[puzzle->solved[other]];
            seen[puzzle->solved[other]] = true;
        }
    return repeats;
}

long double puzzle_arrangements(const Puzzle *puzzle)
{
    long double count = 1;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t alike[256] = {0};
        for (uint32_t i = 0; i < set->pieces; i++) {
            const uint8_t piece = puzzle->solved[set->first + i];
            count = count * (i + 1) / ++alike[piece] *
                    (twist_counts(set, piece) ? set->orientations : 1);
        }
    }
    return count;
}

/* Distinct pieces below 64 are a set of bits; with none missing, none is there twice. */
static bool has_small_pieces(const uint8_t *pieces, const uint8_t *solved, size_t count)
{
    uint64_t given = 0;
    uint64_t due = 0;
    uint32_t large = 0;
    for (size_t i = 0; i < count; i++) {
        given |= (uint64_t)1 << pieces[i] % 64;
        due |= (uint64_t)1 << solved[i] % 64;
        large |= pieces[i] | solved[i];
    }
    return given == due && large < 64;
}

static bool has_pieces(const uint8_t *pieces, const uint8_t *solved, size_t count)
{
    uint8_t surplus[256] = {0};
    bool missing = false;
    for (size_t i = 0; i < count; i++)
        surplus[pieces[i]]++;
    for (size_t i = 0; i < count; i++)
        missing |= surplus[solved[i]]-- == 0;
    return !missing;
}

bool state_is_valid(const Puzzle *puzzle, const uint8_t *state)
{
    bool valid = true;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint8_t *pieces = state + set->first;
        const uint8_t *solved = puzzle->solved + set->first;
        valid &= (puzzle->distinct && has_small_pieces(pieces, solved, set->pieces)) ||
                 has_pieces(pieces, solved, set->pieces);
        for (size_t i = 0; set->orientations > 1 && i < set->pieces; i++)
            valid &= pieces[set->pieces + i] < set->orientations;
    }
    return valid;
}

bool state_is_legal(const Puzzle *puzzle, const uint8_t *state)
{
    bool legal = true;
    for (uint32_t i = 0; i < puzzle->illegal_count; i++)
        legal &= state[puzzle->illegals[i].cell] != puzzle->illegals[i].piece;
    return legal;
}

bool state_meets(const Puzzle *puzzle, const Goal *goal, const uint8_t *state)
{
    uint8_t differs = 0;
    for (size_t cell = 0; cell < puzzle->cells; cell++)
        differs |= (state[cell] ^ goal->cells[cell]) & goal->mask[cell];
    return !differs;
}

bool state_is_goal(const Puzzle *puzzle, const uint8_t *state)
{
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        if (state_meets(puzzle, goal, state))
            return state_is_legal(puzzle, state);
    return false;
}

uint32_t state_blank(const uint8_t *state)
{
    return (uint32_t)strlen((const char *)state);
}
