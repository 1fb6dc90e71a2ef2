/* Shortest solutions of puzzles, from the tables that solvetab-gen builds.
 *
 * A state is an array of `cells` bytes, in the order in which solvetab-query prints them. An array
 * of states has nothing between them, and no buffer needs padding or alignment. Every state given
 * is checked. Any number of threads may use one table at once, until it is closed. */
#ifndef SOLVETAB_H
#define SOLVETAB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SOLVETAB_OK,
    SOLVETAB_INVALID,     /* a state or an argument is wrong */
    SOLVETAB_NO_MEMORY,   /* there is too little memory */
    SOLVETAB_NO_FILE,     /* the table could not be found or read */
    SOLVETAB_DAMAGED,     /* the file is no table, or not as it was written */
    SOLVETAB_UNSUPPORTED, /* this table serves only its own goal */
    SOLVETAB_ILLEGAL      /* the move can't be made in this state */
} solvetab_status;

/* A distance d below SOLVETAB_UNSOLVABLE says that a limit was reached: no solution has -2 - d
 * moves or fewer. */
enum { SOLVETAB_UNSOLVABLE = -1, SOLVETAB_NO_MOVE = 255 };

typedef struct solvetab_table solvetab_table;

typedef struct {
    const uint8_t *goal;           /* the solved state; a puzzle may have further goals */
    const char *const *move_names; /* by the move's number */
    uint32_t cells;
    uint32_t move_count;
    uint32_t max_length; /* no solution that the table gives is longer */
    bool targets;        /* by default, solutions lead from `goal` to the states given */
    bool searches;       /* the table holds bounds, so every answer takes a search */
} solvetab_puzzle;

/* Zeros ask for the defaults. At most one of `to` and `from` may be set. */
typedef struct {
    const uint8_t *to;   /* solutions lead from the states given to this one */
    const uint8_t *from; /* solutions lead from this state to those given */
    double seconds;      /* the most to search for each state */
    uint32_t max_depth;  /* the most moves to look for */
    uint32_t threads;    /* that a call may use; by default only the caller's */
} solvetab_options;

/* Opens a table by its name, as in "8puzzle", or by a path that has a slash or ends in ".table".
 * The file is mapped, so it must not be overwritten in place. `*table` is NULL after a failure. */
solvetab_status solvetab_open(const char *name, solvetab_table **table);

/* Opens a table from a file's bytes. They remain the caller's, and must stay as they are until the
 * table is closed. Unless their address is a multiple of 8, they are copied. */
solvetab_status solvetab_open_memory(const void *bytes, size_t size, solvetab_table **table);

/* Inflates and checks the whole table now, on this thread, so that no later call waits for that.
 * Without it, a call for one state of a full table loads only the few blocks that it reads. */
solvetab_status solvetab_load(solvetab_table *table);

/* Frees the table, which may be NULL. */
void solvetab_close(solvetab_table *table);

/* The result, and all that it points to, lasts until the table is closed. */
const solvetab_puzzle *solvetab_describe(const solvetab_table *table);

/* Reads a state as solvetab-query's --to does. A failure leaves `state` as it was. */
solvetab_status solvetab_parse(const solvetab_table *table, const char *text, uint8_t *state);

/* Makes the move of this number. A failure leaves `state` as it was. */
solvetab_status solvetab_move(const solvetab_table *table, uint32_t move, uint8_t *state);

/* Gives each of `count` states its distance. `options` may be NULL.
 *
 * Unless `moves` is NULL, it has `room` bytes for each state. They get as many moves as fit of the
 * first shortest solution in move order, and then SOLVETAB_NO_MOVE. So a room of 1 gives a hint.
 * After a failure, no distance or move is to be used. */
solvetab_status solvetab_solve(solvetab_table *table, const solvetab_options *options,
                               const uint8_t *states, size_t count, int32_t *distances,
                               uint8_t *moves, size_t room);

/* Says why this thread's last call failed. The text lasts until the thread's next call. */
const char *solvetab_error(void);

#ifdef __cplusplus
}
#endif

#endif
