/* A symmetry renames the moves, so the search first chooses a new name for each generator. Products
 * of two moves must keep their cycle structure, which leaves few choices. For each full choice it
 * then tries to match the cells: once one cell of an orbit has its source, the generators lead to
 * all the others. */
#include "lib/group/symmetry.h"

#include "lib/base/random.h"

enum { UNMATCHED = UINT16_MAX, BUDGET = 1 << 25 /* in cells, each a few nanoseconds' work */ };

typedef struct {
    const Puzzle *puzzle;
    uint32_t count;                /* of generators */
    uint8_t generators[MAX_MOVES]; /* the moves that are no power of an earlier one */
    uint8_t seen_as[MAX_MOVES];    /* by generator */
    uint64_t *shapes;              /* by two moves, of their product; 0 until needed */
    int64_t budget;
} Finder;

/* A hash of the cycles' lengths and of how far each twists its pieces, in either direction. */
static uint64_t cycle_structure(const Puzzle *puzzle, const Image *permutation)
{
    bool done[MAX_CELLS] = {false};
    uint64_t hash = 0;
    for (uint32_t start = 0; start < puzzle->cells; start++) {
        const uint8_t modulus = puzzle->modulus[start];
        uint64_t length = 0;
        uint8_t twist = 0;
        for (uint32_t cell = start; !done[cell]; cell = permutation[cell].source, length++) {
            done[cell] = true;
            twist = wrap(twist + permutation[cell].twist, modulus);
        }
        hash += length ? mix_word(length << 16 | (uint64_t)modulus << 8 |
                                  MIN(twist, (uint8_t)(modulus - twist)))
                       : 0;
    }
    return hash;
}

/* The structure of the product of two moves, or of the move itself if they are the same. */
static uint64_t shape(Finder *finder, uint32_t one, uint32_t other)
{
    const Puzzle *puzzle = finder->puzzle;
    uint64_t *known = &finder->shapes[one * puzzle->move_count + other];
    finder->budget--;
    if (*known == 0) {
        Permutation product;
        const Image *first = puzzle->moves[one].permutation;
        permutation_multiply(puzzle, first, puzzle->moves[other].permutation, product);
        *known = cycle_structure(puzzle, one == other ? first : product) | 1;
        finder->budget -= puzzle->cells;
    }
    return *known;
}

static void find_generators(Finder *finder)
{
    const Puzzle *puzzle = finder->puzzle;
    bool is_power[MAX_MOVES] = {false};
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        if (is_power[move])
            continue;
        finder->generators[finder->count++] = (uint8_t)move;
        Permutation power;
        permutation_identity(puzzle, power);
        for (uint32_t turns = 0; turns < MAX_MOVES; turns++) {
            permutation_multiply(puzzle, puzzle->moves[move].permutation, power, power);
            if (permutation_is_identity(puzzle, power))
                break;
            for (uint32_t later = move + 1; later < puzzle->move_count; later++)
                is_power[later] |=
                    permutation_equal(puzzle, power, puzzle->moves[later].permutation);
        }
    }
}

static bool keeps_shapes(Finder *finder, uint32_t last)
{
    for (uint32_t i = last + 1; i-- > 0;)
        if ((i < last && finder->seen_as[i] == finder->seen_as[last]) ||
            shape(finder, finder->generators[i], finder->generators[last]) !=
                shape(finder, finder->seen_as[i], finder->seen_as[last]))
            return false;
    return true;
}

/* Where `seen_as` takes a cell of the image from, given that `move` is seen as that. */
static Image image_before(const Puzzle *puzzle, const Symmetry *symmetry, uint32_t cell,
                          const Image *move, const Image *seen_as)
{
    const uint8_t modulus = puzzle->modulus[cell];
    const Image image = symmetry->cells[cell];
    const Image step = move[image.source];
    const uint8_t twist =
        symmetry->mirrored[cell] ? wrap(modulus - step.twist, modulus) : step.twist;
    return (Image){step.source, wrap((uint8_t)(wrap(image.twist + twist, modulus) + modulus -
                                               seen_as[cell].twist),
                                     modulus)};
}

/* Matches the orbit of `start`, from the source that it has been given. */
static bool spread(Finder *finder, const Symmetry *symmetry, uint32_t start, bool *taken)
{
    const Puzzle *puzzle = finder->puzzle;
    uint16_t queue[MAX_PIECES] = {(uint16_t)start};
    uint32_t tail = 1;
    bool fits = true;
    taken[symmetry->cells[start].source] = true;
    for (uint32_t head = 0; fits && head < tail; head++)
        for (uint32_t i = 0; fits && i < finder->count; i++, finder->budget--) {
            const Image *seen_as = puzzle->moves[finder->seen_as[i]].permutation;
            const uint32_t next = seen_as[queue[head]].source;
            const Image due =
                image_before(puzzle, symmetry, queue[head],
                             puzzle->moves[finder->generators[i]].permutation, seen_as);
            Image *image = &symmetry->cells[next];
            if (image->source == UNMATCHED && !taken[due.source]) {
                *image = due;
                taken[due.source] = true;
                symmetry->mirrored[queue[tail++] = (uint16_t)next] = symmetry->mirrored[start];
            }
            fits = image->source == due.source && image->twist == due.twist;
        }
    while (!fits && tail-- > 0) {
        taken[symmetry->cells[queue[tail]].source] = false;
        symmetry->cells[queue[tail]].source = UNMATCHED;
    }
    return fits;
}

/* Twists move with their pieces, so an orbit of twists, where there is one, settles both. */
static bool match_orbit(Finder *finder, const Symmetry *symmetry, uint32_t start, bool *taken)
{
    const Puzzle *puzzle = finder->puzzle;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint32_t first = set->first + (set->orientations > 1 ? set->pieces : 0U);
        for (uint32_t cell = first; cell < first + set->pieces; cell++)
            for (uint32_t mirrored = 0; mirrored <= (set->orientations > 2); mirrored++) {
                if (taken[cell] || puzzle->modulus[cell] != puzzle->modulus[start])
                    continue;
                symmetry->cells[start] = (Image){(uint16_t)cell, 0};
                symmetry->mirrored[start] = mirrored;
                if (spread(finder, symmetry, start, taken))
                    return true;
            }
    }
    return false;
}

static bool match_cells(Finder *finder, const Symmetry *symmetry)
{
    const Puzzle *puzzle = finder->puzzle;
    bool taken[MAX_CELLS] = {false};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        symmetry->cells[cell].source = UNMATCHED;
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        const uint32_t offset = set->orientations > 1 ? set->pieces : 0;
        for (uint32_t cell = set->first; cell < set->first + set->pieces; cell++) {
            if (symmetry->cells[cell + offset].source == UNMATCHED &&
                !match_orbit(finder, symmetry, cell + offset, taken))
                return false;
            const uint16_t source = symmetry->cells[cell + offset].source;
            if (offset > 0)
                symmetry->cells[cell] = (Image){source - puzzle_set_of(puzzle, source)->pieces, 0};
        }
    }
    return true;
}

/* The generators look like moves by construction, but their powers may not be among the moves. */
static bool keeps_all_moves(Finder *finder, const Symmetry *symmetry)
{
    const Puzzle *puzzle = finder->puzzle;
    const Move *end = puzzle->moves + puzzle->move_count;
    for (const Move *move = puzzle->moves; move < end; move++) {
        uint32_t cell = 0;
        for (const Move *other = puzzle->moves; other < end && cell < puzzle->cells; other++)
            for (cell = 0; cell < puzzle->cells; cell++, finder->budget--) {
                const Image due =
                    image_before(puzzle, symmetry, cell, move->permutation, other->permutation);
                const Image image = symmetry->cells[other->permutation[cell].source];
                if (image.source != due.source || image.twist != due.twist)
                    break;
            }
        if (cell < puzzle->cells)
            return false;
    }
    return true;
}

static bool allocate(const Puzzle *puzzle, Arena *arena, Symmetry *symmetry)
{
    *symmetry = (Symmetry){arena_allocate(arena, puzzle->cells, sizeof(Image)),
                           arena_allocate(arena, puzzle->cells, sizeof(bool))};
    return symmetry->cells && symmetry->mirrored;
}

uint32_t find_symmetries(const Puzzle *puzzle, Arena *arena, Symmetry *found, uint32_t most)
{
    const size_t moves = puzzle->move_count;
    Finder finder = {.puzzle = puzzle,
                     .shapes = arena_allocate(arena, moves * moves, sizeof(uint64_t)),
                     .budget = BUDGET};
    Symmetry trial;
    if (!finder.shapes || !allocate(puzzle, arena, found) || !allocate(puzzle, arena, &trial))
        return 0;
    permutation_identity(puzzle, found->cells);
    if (!puzzle->moves->permutation)
        return 1;
    find_generators(&finder);
    uint32_t count = 1;
    finder.seen_as[0] = NO_MOVE; /* which the first increment takes to 0 */
    for (uint32_t depth = 0; count < most && finder.budget > 0;) {
        if (++finder.seen_as[depth] == moves) {
            if (depth-- == 0)
                break;
        } else if (!keeps_shapes(&finder, depth)) {
            continue;
        } else if (depth + 1 < finder.count) {
            finder.seen_as[++depth] = NO_MOVE;
        } else if (memcmp(finder.seen_as, finder.generators, finder.count) != 0 &&
                   match_cells(&finder, &trial) && keeps_all_moves(&finder, &trial)) {
            found[count++] = trial;
            if (!allocate(puzzle, arena, &trial))
                return 0;
        }
    }
    return count;
}
