/* gen's half of a method. lib/solve/method.h has the half that answers. */
#pragma once

#include "gen/store/writer.h"
#include "lib/plan/plan.h"
#include "lib/solve/patterns.h"

/* A table in the making. */
typedef struct {
    const char *title;
    uint32_t jobs;
    Plan plan;
    PatternSet patterns; /* for the method that has them */
    Writer writer;
    Encoder bytes;  /* for the method's `open` to read */
    Census census;  /* the plan's, unless the build has learnt better */
    uint32_t depth; /* of the deepest state, if the build has learnt it */
} Build;

typedef enum { BUILD_DONE, BUILD_TOO_LARGE, BUILD_FAILED } BuildEnd;

typedef struct {
    /* Makes the choices that the plan has left open, and corrects its cost. Returns how many planes
     * the table will have, or 0 with an error. */
    uint32_t (*prepare)(Build *build, Error *error);

    /* Says what kind of table it is, as in "2 patterns". */
    void (*name)(const Build *build, Error *text);

    /* Writes the planes and the bytes. The error is set only on BUILD_FAILED. */
    BuildEnd (*build)(Build *build, Error *error);

    /* Proves every entry right. The planes are loaded and whole. */
    bool (*verify)(Solver *solver, const char *title, uint32_t jobs, Error *error);
} Builder;

const Builder *builder_for(MethodCode method);

extern const Builder full_builder, additive_builder, patterns_builder;

/* A block of a plane is a page, unless there is a reason for another size. */
enum { BLOCK_SHIFT = 12 };
