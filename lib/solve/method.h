/* A method is a way to answer from a table: by following a full table, or by searching with
 * patterns as bounds. Each has its half in gen/methods too, which plans, builds and verifies it. */
#pragma once

#include "lib/group/solvability.h"
#include "lib/puzzle/view.h"
#include "lib/solve/population.h"
#include "lib/solve/search/heuristic.h"

typedef struct {
    size_t size; /* of the method's own structure, which starts with a Solver */
    bool searches;

    /* Reads the method's bytes, and fills in the rest of the solver. */
    bool (*open)(Solver *solver, Decoder *bytes, Error *error);

    /* NULL, or works out what else later calls would, once every plane has been loaded. */
    void (*load)(Solver *solver, uint32_t jobs);

    /* Is called even if `open` failed. */
    void (*close)(Solver *solver);

    bool (*solve)(Solver *solver, const Question *question, Records records, const Answers *answers,
                  const Listener *listener, Error *error);

    /* The next two are NULL if the method does not know how deep the states lie. */
    const uint64_t *(*depth_counts)(const Solver *solver, const Question *question,
                                    uint32_t *depths, Error *error);
    Population *(*population)(Solver *solver, const Question *question, const Selection *selection,
                              Error *error);
} Method;

struct Solver {
    const Method *method;
    Table *table;
    const Puzzle *puzzle;
    uint32_t max_length;  /* of a shortest solution to the table's own goal */
    bool every_home;      /* the table has a goal for each cell that the blank may end in */
    bool needs_version_3; /* of the format, for what the table holds */
    bool is_slow_to_draw; /* the puzzle's group draws states much sooner than the table does */
    Puzzle *quotient;     /* by the goals; NULL if the goal is exact */
    View goal_view;       /* to that */
    Heuristic heuristic;
    LookUps look_ups;                 /* if the heuristic is made of those */
    uint8_t *_Atomic pairs;           /* from the rules, once a search has needed them */
    Solvability *_Atomic solvability; /* likewise, once it has been needed */
};

extern const Method full_method, additive_method, patterns_method;

/* For a solver that searches: whether a posed start can be solved, if that is known at once. */
Reach solver_reach(Solver *solver, const uint8_t *start);

/* For `return BAD_BYTES(...)` in `open`, where a decoding function has returned NULL. */
#define BAD_BYTES(decoder, error)                                                                  \
    ((decoder)->failed ? FAIL_WITH(error, ERROR_DAMAGED, TABLE_BAD_HEADER) : OUT_OF_MEMORY(error))

/* Returns the table's plane, if it has this many entries and, unless that is 0, this width.
 * Otherwise it fails the decoder. */
Plane *expect_plane(Table *table, Role role, uint32_t part, uint64_t entries, uint32_t width,
                    Decoder *bytes);
