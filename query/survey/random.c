/* --random. States are drawn by their number in the table, and rejected if at another depth; rare
 * depths are listed first. Unsolvable states, and boards with no full table, come from shuffling.
 */
#include "lib/cli/report.h"
#include "query/survey/survey.h"

enum { STATES_PER_TASK = 4096, MAX_REJECTIONS = 64, MAX_FRUITLESS_PACKS = 1 << 20 };

typedef struct {
    Session *session;
    uint32_t min_depth, max_depth;
    uint64_t choices; /* states at those depths */
    Buffer listed;    /* their numbers, if they are rare */
    Turnstile order;
} Drawing;

/* Steele, Lea and Flood's SplitMix64. */
static uint64_t next_random(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    for (;;) {
        const uint64_t bits = next_random(seed);
        const uint64_t value = bits % limit;
        if (bits - value <= -limit)
            return value;
    }
}

static void shuffle(const Puzzle *puzzle, uint64_t *seed, uint8_t *state)
{
    for (const Set *set = puzzle->sets; set < puzzle->sets + puzzle->set_count; set++) {
        uint8_t *pieces = state + set->first;
        for (uint32_t i = 0; i < set->pieces; i++) {
            const uint64_t other = random_below(seed, i + 1);
            pieces[i] = pieces[other];
            pieces[other] = puzzle->solved[set->first + i];
            if (set->orientations > 1)
                pieces[set->pieces + i] = (uint8_t)random_below(seed, set->orientations);
        }
    }
}

/* Each of the two ways prints up to `wanted` states, and returns how many. */
static uint32_t draw_by_shuffling(Drawing *drawing, uint64_t *seed, uint32_t wanted, Output *output)
{
    Session *session = drawing->session;
    const Table *table = &session->file.table;
    State states[LANES] = {{0}};
    for (size_t l = 0; l < LANES; l++)
        shuffle(table->puzzle, seed, states[l]);
    Posed posed;
    Places places;
    int32_t distances[LANES] = {0};
    frame_pose(&session->frame, states[0], sizeof(State), &posed);
    index_rank(table->index, &posed.states, &places);
    if (!table->puzzle->sliding)
        solver_distances(&session->solver, &posed.states, distances);
    session_check_table(session, output);
    uint32_t count = 0;
    for (size_t l = 0; l < LANES && count < wanted; l++)
        if ((!places.placed[l] || distances[l] == UNSOLVABLE) ==
            (session->options->min_depth == UNSOLVABLE)) {
            print_state(table->puzzle, states[l], output);
            count++;
        }
    return count;
}

static uint32_t draw_by_number(Drawing *drawing, uint64_t *seed, uint32_t wanted, Output *output)
{
    Session *session = drawing->session;
    const uint64_t *listed = (const uint64_t *)drawing->listed.bytes;
    const uint64_t size = survey_size(session);
    uint64_t numbers[LANES];
    for (size_t l = 0; l < LANES; l++)
        numbers[l] =
            listed ? listed[random_below(seed, drawing->choices)] : random_below(seed, size);
    uint32_t count = LANES;
    if (!listed && drawing->choices < size) {
        uint16_t depths[LANES];
        survey_depths(session, numbers, depths);
        session_check_table(session, output);
        count = 0;
        for (size_t l = 0; l < LANES; l++) {
            numbers[count] = numbers[l];
            count += depths[l] >= drawing->min_depth && depths[l] <= drawing->max_depth;
        }
    }
    survey_print(session, numbers, MIN(count, wanted), output);
    return MIN(count, wanted);
}

/* Each task has its own seed, so the states do not depend on the threads. */
static void draw_run(void *context, uint64_t task)
{
    Drawing *drawing = context;
    const Options *options = drawing->session->options;
    Output output = {.order = &drawing->order, .ticket = task};
    uint64_t seed = options->seed;
    seed = next_random(&seed) ^ task;
    seed = next_random(&seed);
    uint32_t left = (uint32_t)MIN(options->random_count - task * STATES_PER_TASK, STATES_PER_TASK);
    for (uint32_t packs = 0; left > 0; packs++) {
        left -=
            (drawing->choices ? draw_by_number : draw_by_shuffling)(drawing, &seed, left, &output);
        if (packs == MAX_FRUITLESS_PACKS)
            drawing->session->file.table.planes[PLANE_DISTANCE].damaged = true;
        session_check_table(drawing->session, &output);
    }
    output_finish(&output);
    buffer_free(&output.text);
}

static void count_choices(Drawing *drawing)
{
    Session *session = drawing->session;
    const Options *options = session->options;
    uint32_t depths;
    const uint64_t *counts =
        table_depth_counts(&session->file.table, frame_home(&session->frame), &depths);
    drawing->min_depth = (uint32_t)options->min_depth;
    drawing->max_depth = MIN((uint32_t)options->max_depth, depths - 1);
    for (uint32_t depth = drawing->min_depth; depth <= drawing->max_depth; depth++)
        drawing->choices += counts[depth];
    if (drawing->choices == 0)
        die("no state is that far: the deepest is %u moves", depths - 1);
    if (drawing->choices < survey_size(session) / MAX_REJECTIONS)
        drawing->listed =
            survey_find(session, drawing->min_depth, drawing->max_depth, drawing->choices);
    session_check_table(session, &(Output){.order = &drawing->order});
}

void print_random_states(Session *session)
{
    const Options *options = session->options;
    const Table *table = &session->file.table;
    Drawing drawing = {.session = session, .order = TURNSTILE_INITIALIZER};
    if (options->min_depth == UNSOLVABLE &&
        table_states(table) + 0.5L > puzzle_arrangements(table->puzzle))
        die("%s has no unsolvable state", options->puzzle);
    if (options->min_depth != UNSOLVABLE && table_is_full(table))
        count_choices(&drawing);
    run_tasks(options->jobs, divide_up(options->random_count, STATES_PER_TASK), draw_run, &drawing);
    buffer_free(&drawing.listed);
}
