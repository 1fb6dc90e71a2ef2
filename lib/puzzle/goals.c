#include "lib/puzzle/goals.h"

#include "lib/base/random.h"
#include "lib/puzzle/rules.h"

bool ignores_twists(const Puzzle *puzzle)
{
    bool ignores = false;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        ignores |= set->cares != NULL;
    return ignores;
}

void state_drop_twists(const Puzzle *puzzle, uint8_t *state)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; set->cares && cell < set->first + set->pieces; cell++)
            state[cell + set->pieces] &= set->cares[state[cell]];
}

INLINE void pack_drop_twists_body(const Puzzle *puzzle, Pack *states)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++)
        for (uint32_t cell = set->first; set->cares && cell < set->first + set->pieces; cell++) {
            Lanes cares;
            lanes_look_up(set->cares, set->largest, states[cell].lane, cares);
            Pack *twists = &states[cell + set->pieces];
            EACH_LANE (l)
                twists->lane[l] &= cares[l];
        }
}
VECTORIZED(extern, pack_drop_twists, (const Puzzle *puzzle, Pack *states), (puzzle, states))

bool orbit_is_settled(const Puzzle *puzzle, uint32_t slot)
{
    if (puzzle->exact_goal)
        return true;
    uint16_t slots[MAX_PIECES];
    const uint32_t size = orbit_slots(puzzle, slot, slots);
    if (size == puzzle_set_of(puzzle, slot)->pieces)
        return true;
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++) {
        uint8_t surplus[256] = {0};
        for (uint32_t i = 0; i < size; i++)
            surplus[puzzle->solved[slots[i]]]++;
        for (uint32_t i = 0; i < size; i++)
            if (!goal->mask[slots[i]] || surplus[goal->cells[slots[i]]]-- == 0)
                return false;
    }
    return true;
}

static void exchange(uint8_t *state, uint32_t one, uint32_t other)
{
    const uint8_t piece = state[one];
    state[one] = state[other];
    state[other] = piece;
}

/* Puts the pieces in the set's open slots in their next order, as a dictionary would. After the
 * last order it returns false, and leaves the first. */
static bool next_order(const Goal *goal, const Set *set, uint8_t *state)
{
    uint16_t open[MAX_PIECES];
    uint32_t count = 0;
    for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++)
        if (!goal->mask[cell])
            open[count++] = (uint16_t)cell;
    if (count == 0)
        return false;
    uint32_t tail = count - 1; /* from here on, the pieces descend */
    while (tail > 0 && state[open[tail - 1]] >= state[open[tail]])
        tail--;
    for (uint32_t low = tail, high = count - 1; low < high; low++, high--)
        exchange(state, open[low], open[high]);
    if (tail == 0)
        return false;
    uint32_t larger = tail;
    while (larger + 1 < count && state[open[larger]] <= state[open[tail - 1]])
        larger++;
    exchange(state, open[tail - 1], open[larger]);
    return true;
}

/* Counts through the open twists of the pieces that are cared for, likewise. */
static bool next_twists(const Goal *goal, const Set *set, uint8_t *state)
{
    for (uint32_t cell = set->first; set->orientations > 1 && cell < set->first + set->pieces;
         cell++) {
        uint8_t *twist = &state[cell + set->pieces];
        if (!goal->mask[cell + set->pieces] && twist_counts(set, state[cell]) &&
            (*twist = wrap(*twist + 1, set->orientations)) != 0)
            return true;
    }
    return false;
}

void goal_first_state(const Puzzle *puzzle, const Goal *goal, uint8_t *state)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        state[cell] = goal->cells[cell] & goal->mask[cell];
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t unnamed[256];
        goal_unnamed(puzzle, goal, set, unnamed);
        for (uint32_t cell = set->first, piece = 0; cell < set->first + set->pieces; cell++) {
            if (goal->mask[cell])
                continue;
            while (piece < UINT8_MAX && unnamed[piece] == 0)
                piece++;
            unnamed[piece]--;
            state[cell] = (uint8_t)piece;
        }
    }
}

bool goal_is_closed(const Puzzle *puzzle, const Goal *goal)
{
    enum { OPEN = 256, BOTH = 3 };
    bool closed = true;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t unnamed[256];
        uint8_t twists[OPEN + 1] = {0}; /* by piece: bit 0 for an open twist, bit 1 for another */
        goal_unnamed(puzzle, goal, set, unnamed);
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
            uint8_t *met = &twists[goal->mask[cell] ? goal->cells[cell] : OPEN];
            *met |= set->orientations > 1 && goal->mask[cell + set->pieces] ? 2 : 1;
            closed &= *met != BOTH && !(goal->mask[cell] && unnamed[goal->cells[cell]]);
        }
    }
    return closed;
}

long double goal_count_states(const Puzzle *puzzle, const Goal *goal)
{
    State state;
    long double count = 1;
    goal_first_state(puzzle, goal, state);
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t alike[256] = {0};
        for (uint32_t cell = set->first, open = 0; cell < set->first + set->pieces; cell++) {
            if (!goal->mask[cell])
                count = count * ++open / ++alike[state[cell]];
            if (twist_counts(set, state[cell]) && !goal->mask[cell + set->pieces])
                count *= set->orientations;
        }
    }
    return count;
}

void state_shuffle(const Puzzle *puzzle, const uint8_t *mask, uint64_t *seed, uint8_t *state)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint16_t open[MAX_PIECES];
        for (uint32_t cell = set->first, count = 0; cell < set->first + set->pieces; cell++) {
            if (!mask || !mask[cell]) {
                open[count++] = (uint16_t)cell;
                exchange(state, cell, open[random_below(seed, count)]);
            }
            if (set->orientations > 1 && (!mask || !mask[cell + set->pieces]))
                state[cell + set->pieces] = (uint8_t)random_below(seed, set->orientations);
        }
    }
}

void pack_draw_goals(const Puzzle *puzzle, uint64_t *seed, Pack *states)
{
    enum { TRIES = 4 * LANES };
    pack_fill(puzzle, states, puzzle->solved);
    for (uint32_t lane = 0, tries = 0; !puzzle->exact_goal && lane < LANES && tries < TRIES;
         tries++) {
        const Goal *goal = &puzzle->goals[random_below(seed, puzzle->goal_count)];
        State state;
        goal_first_state(puzzle, goal, state);
        state_shuffle(puzzle, goal->mask, seed, state);
        if (state_is_legal(puzzle, state))
            pack_set(puzzle, states, lane++, state);
    }
}

static bool meets_earlier(const Puzzle *puzzle, const Goal *goal, const uint8_t *state)
{
    while (goal-- > puzzle->goals)
        if (state_meets(puzzle, goal, state))
            return true;
    return false;
}

bool visit_goal_states(const Puzzle *puzzle, StateVisitor *visit, void *context)
{
    bool going = true;
    for (const Goal *goal = puzzle->goals; going && goal < puzzle->goals + puzzle->goal_count;
         goal++) {
        State state = {0};
        goal_first_state(puzzle, goal, state);
        for (uint32_t set = 0; going && set < puzzle->set_count;) {
            going = !state_is_legal(puzzle, state) || meets_earlier(puzzle, goal, state) ||
                    visit(context, state);
            for (set = 0; set < puzzle->set_count; set++)
                if (next_twists(goal, &puzzle->sets[set], state) ||
                    next_order(goal, &puzzle->sets[set], state))
                    break;
        }
    }
    return going;
}

static bool count_down(void *left, const uint8_t *state)
{
    (void)state;
    return --*(int *)left > 0;
}

bool has_one_goal_state(const Puzzle *puzzle)
{
    return visit_goal_states(puzzle, count_down, &(int){2});
}
