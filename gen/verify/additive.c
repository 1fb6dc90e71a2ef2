/* Verifies a board's additive patterns, a row at a time. */
#include "lib/solve/additive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gen/verify/witness.h"
#include "lib/base/threads.h"
#include "lib/cli/report.h"

enum { ROWS_PER_TASK = 64 };

typedef struct {
    const TileNumbering *numbering;
    const char *title;
    const uint8_t *stored;    /* the table's bits */
    const uint8_t *distances; /* the witness's, a byte each, row by row */
    size_t stride;            /* of those */
    uint64_t goal;
    Placement *rows;
    uint16_t *shifted; /* by the positions that a tile leaves and takes, where each column goes */
    _Atomic uint64_t wrong;
} Audit;

static uint16_t *shifted_columns(const Audit *audit, size_t from, size_t to)
{
    return audit->shifted + (from * MAX_PATTERN_TILES + to) * audit->numbering->columns;
}

/* Finds each column's least successor; UINT8_MAX if none can reach the goal. */
INLINE void find_least(const Audit *audit, Placement before, uint8_t *restrict least)
{
    const size_t columns = audit->numbering->columns;
    Slide slides[MAX_SLIDES];
    memset(least, UINT8_MAX, columns);
    for (uint32_t left = tiles_slides(audit->numbering, before, slides); left-- > 0;) {
        const Placement after = placement_after(before, slides[left]);
        const uint8_t *row = audit->distances + tiles_row(audit->numbering, after) * audit->stride;
        const uint32_t from = tiles_before(before.taken, slides[left].from);
        const uint32_t to = tiles_before(after.taken, slides[left].to);
        const uint16_t *shifted = shifted_columns(audit, from, to);
        if (from == to)
            for (size_t column = 0; column < columns; column++)
                least[column] = MIN(least[column], row[column]);
        else
            for (size_t column = 0; column < columns; column++)
                least[column] = MIN(least[column], row[shifted[column]]);
    }
}

/* Each column collects a bit from each of the task's rows, as the table has them in one word. */
INLINE void check_rows_body(void *context, uint64_t task)
{
    Audit *audit = context;
    const TileNumbering *numbering = audit->numbering;
    const size_t columns = numbering->columns;
    const size_t first = task * ROWS_PER_TASK;
    const size_t count = MIN(numbering->rows - first, ROWS_PER_TASK);
    uint8_t *least = allocated(malloc(columns));
    uint64_t *bits = allocated(calloc(2 * columns, sizeof *bits));
    uint64_t *reached = bits + columns;
    uint8_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *row = audit->distances + (first + i) * audit->stride;
        find_least(audit, audit->rows[first + i], least);
        for (size_t column = 0; column < columns; column++)
            least[column] = (uint8_t)(least[column] + (least[column] != UINT8_MAX));
        if (audit->goal / audit->stride == first + i)
            least[audit->goal % audit->stride] = 0;
        for (size_t column = 0; column < columns; column++) {
            wrong |= row[column] ^ least[column];
            bits[column] |= (uint64_t)(row[column] >> 1 & 1) << i;
            reached[column] |= (uint64_t)(row[column] != UINT8_MAX) << i;
        }
    }
    for (size_t column = 0; column < columns; column++) {
        const uint64_t stored = load_word(audit->stored + (column * numbering->stride + first) / 8);
        wrong |= ((stored ^ bits[column]) & reached[column]) != 0;
    }
    audit->wrong += wrong != 0;
    free(least);
    free(bits);
    progress_show("%s: verifying, %zu%%", audit->title, 100 * first / numbering->rows);
}
VECTORIZED(static, check_rows, (void *context, uint64_t task), (context, task))

static void tabulate_shifts(Audit *audit)
{
    const TileNumbering *numbering = audit->numbering;
    audit->shifted = allocated(calloc((size_t)MAX_PATTERN_TILES * MAX_PATTERN_TILES,
                                      numbering->columns * sizeof(uint16_t)));
    for (uint32_t column = 0; column < numbering->columns; column++) {
        const uint32_t order = tiles_order(numbering, column);
        for (uint32_t from = 0; from < numbering->tiles; from++)
            for (uint32_t to = 0; to < numbering->tiles; to++)
                shifted_columns(audit, from, to)[column] =
                    (uint16_t)tiles_column(numbering, order_shift(order, from, to));
    }
}

static bool verify_pattern(const TilePattern *pattern, const Plane *stored, const char *title,
                           uint32_t jobs, Error *error)
{
    const TileNumbering *numbering = pattern->numbering;
    const Placement solved = pattern_placement(pattern, numbering->puzzle->solved);
    Search search;
    Plane witness;
    const bool searched =
        search_tiles(&search, pattern, &(SearchPlan){title, UINT8_MAX, false, jobs}, error);
    plane_of_search(&witness, &search, 8, jobs);
    search_free(&search);
    Audit audit = {.numbering = numbering,
                   .title = title,
                   .stored = stored->values,
                   .distances = witness.values,
                   .stride = round_up(numbering->columns, 8),
                   .rows = allocated(calloc(numbering->rows, sizeof(Placement)))};
    audit.goal =
        tiles_row(numbering, solved) * audit.stride + tiles_column(numbering, solved.order);
    tiles_list_rows(numbering, audit.rows);
    tabulate_shifts(&audit);
    run_tasks(jobs, divide_up(numbering->rows, ROWS_PER_TASK), check_rows, &audit);
    free(audit.rows);
    free(audit.shifted);
    plane_close(&witness);
    return searched && (audit.wrong == 0 ||
                        WRONG(error, "pattern %u has wrong entries", stored->entry.part + 1U));
}

bool verify_additive(Solver *solver, const char *title, uint32_t jobs, Error *error)
{
    const Additive *additive = (const Additive *)solver;
    for (uint32_t number = 0; number < additive->partition.count; number++)
        if (!verify_pattern(&additive->partition.patterns[number], additive->planes[number], title,
                            jobs, error))
            return false;
    return true;
}
