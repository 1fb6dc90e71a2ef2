#include "query/session.h"

#include <signal.h>
#include <unistd.h>

#include "lib/cli/report.h"

/* gen replaces a table by renaming, which is safe; cp and its like cut the mapped file short. */
static void table_vanished(int number)
{
    static const char message[] = "query: the table was overwritten while in use; run it again\n";
    (void)number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_ERROR);
}

static void check_abilities(const Options *options, const Table *table)
{
    const bool by_depth = options->max_depth != ANY_DEPTH && options->min_depth != UNSOLVABLE;
    if (!table_is_full(table) && (options->all || options->stats || by_depth))
        die("--%s needs a full table, and %s has too many states for one: its table holds patterns",
            options->all     ? "all"
            : options->stats ? "stats"
                             : "depth",
            options->puzzle);
    if (!table->puzzle->sliding && options->notation != NOTATION_BLANK)
        die("--notation is for sliding boards, and %s is none", options->puzzle);
}

static void choose_frame(Session *session)
{
    const Options *options = session->options;
    const Puzzle *puzzle = session->file.table.puzzle;
    State fixed;
    memcpy(fixed, puzzle->solved, sizeof fixed);
    Error error;
    const char *given = options->to ? options->to : options->from;
    if (given && !state_parse_or_name(puzzle, given, fixed, &error))
        die("%s %s: %s", options->to ? "--to" : "--from", given, error.text);
    const bool targets = options->from || (puzzle->reach && !options->to && !options->scramble);
    if (!frame_start(&session->frame, &session->file.table,
                     options->pairs ? GIVEN_PAIRS
                     : targets      ? GIVEN_GOALS
                                    : GIVEN_STARTS,
                     fixed, &error))
        die("%s", error.text);
    if (session->frame.may_refuse && (options->random || options->stats)) {
        frame_explain_reach(&session->frame, &error);
        die("%s", error.text);
    }
}

void session_start(Session *session, const Options *options)
{
    Table *table = &session->file.table;
    Error error;
    session->options = options;
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = table_vanished}, NULL);
    if (!open_named_table(&session->file, options->puzzle, options->folder, &error))
        die("%s", error.text);
    check_abilities(options, table);
    choose_frame(session);
    solver_start(&session->solver, table, &session->frame, options->jobs);
    /* To a cuber, r is another move than R; only a graded answer is forgiven that. */
    if (options->check || options->scramble)
        move_reader_start(&session->move_reader, table->puzzle, options->notation,
                          options->check || names_are_letters(table->puzzle));
    session->schema = (Schema){.labelled = options->labelled,
                               .pairs = options->pairs,
                               .check = options->check,
                               .scramble = options->scramble,
                               .header = options->header,
                               .lines = options->lines,
                               .keeps_causes = options->json,
                               .columns = options->columns,
                               .moves = &session->move_reader,
                               .scramble_start = session->frame.fixed};
    state_syntax_start(&session->schema.syntax, table->puzzle);
    printer_start(&session->printer, options, &session->frame, session->solver.packing);
    if (options->show || options->stats)
        session->screen = screen_of_output();
}

void session_check_table(const Session *session, Output *output)
{
    if (!table_is_damaged(&session->file.table))
        return;
    Error error;
    output_flush(output);
    explain_bad_table(&session->file, TABLE_DAMAGED, &error);
    die("%s", error.text);
}
