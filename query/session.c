#include "query/session.h"

#include <signal.h>
#include <unistd.h>

#include "lib/cli/report.h"
#include "lib/puzzle/rules.h"

/* gen replaces a table by renaming, which is safe; cp and its like cut the mapped file short. */
static void table_vanished(int number)
{
    static const char message[] = "query: the table was overwritten while in use; run it again\n";
    (void)number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_ERROR);
}

void session_fail(const Session *session, const Error *error)
{
    Error advice;
    if (error->code != ERROR_DAMAGED)
        die("%s: %s", session->options->puzzle, error->text);
    explain_bad_table(&session->file, error->text, &advice);
    die("%s", advice.text);
}

/* A scramble for a state is its solution backwards. Where moves have no inverse, it is the solution
 * from the goal to the state. */
static Given choose_given(Session *session)
{
    const Options *options = session->options;
    const Puzzle *puzzle = session->puzzle;
    if (options->from_table && options->scramble) {
        session->inverts = puzzle->reversible && solver_has_one_goal(session->solver);
        return session->inverts ? GIVEN_STARTS : GIVEN_GOALS;
    }
    if (options->pairs)
        return GIVEN_PAIRS;
    return options->from || (puzzle->reach && !options->to && !options->scramble) ? GIVEN_GOALS
                                                                                  : GIVEN_STARTS;
}

static void ask(Session *session)
{
    const Options *options = session->options;
    const char *fixed = options->to ? options->to : options->from;
    Error error;
    memcpy(session->fixed, session->puzzle->solved, session->puzzle->cells);
    if (fixed && !state_parse_or_name(session->puzzle, fixed, session->fixed, &error))
        die("%s %s: %s", options->to ? "--to" : "--from", fixed, error.text);
    session->question = (Question){.given = choose_given(session),
                                   .fixed = fixed ? session->fixed : NULL,
                                   .jobs = options->jobs,
                                   .max_depth = options->max_depth,
                                   .time_limit = options->time_limit,
                                   .slack = options->slack};
    if (solver_accept(session->solver, &session->question, &error))
        return;
    if (options->from_table && options->scramble && !fixed)
        die("%s: a scramble needs one goal, which names any blank, and either moves that can be "
            "undone or distinct pieces",
            options->puzzle);
    die("%s", error.text);
}

/* The state's cells may be one operand or several. */
static const uint8_t *read_answered(Session *session)
{
    Buffer text = {0};
    Error error;
    for (char *const *operand = session->options->states; *operand; operand++) {
        buffer_append(&text, *operand, strlen(*operand));
        buffer_append(&text, operand[1] ? " " : "", 1);
    }
    if (!state_parse(session->puzzle, text.bytes, session->answered, &error))
        die("with --check and -i, the operands must be one state: %s", error.text);
    buffer_free(&text);
    return session->answered;
}

/* --max-depth asks whether the distance is within it, even if nothing prints the distance. */
static Need find_need(const Options *options, const Printer *printer)
{
    const Template *template = &printer->solved;
    if (printer_needs_moves(printer) || options->all || options->show || options->svg)
        return NEED_MOVES;
    if (template_uses(template, FIELD_DISTANCE) || template_uses(template, FIELD_BEST_MOVES) ||
        template_uses(template, FIELD_NODES) || template_uses(template, FIELD_SECONDS) ||
        options->max_depth != NO_DEPTH_LIMIT)
        return NEED_DISTANCE;
    if (options->check)
        return NEED_VERDICT;
    return options->quiet || options->unsolvable ? NEED_SOLVABILITY : NEED_NOTHING;
}

void session_start(Session *session, const Options *options)
{
    Table *table = &session->file.table;
    Error error;
    session->options = options;
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = table_vanished}, NULL);
    if (!open_named_table(&session->file, options->puzzle, options->folder, &error))
        die("%s", error.text);
    session->puzzle = table->puzzle;
    session->solver = solver_open(table, &error);
    if (!session->solver)
        session_fail(session, &error);
    if (options->notation != NOTATION_BLANK && !table->puzzle->has_blank)
        die("--notation is for sliding boards, and %s is none", options->puzzle);
    if (options->notation == NOTATION_TILE && !is_rectangle(table->puzzle))
        die("--notation tile is for rectangles, and %s has Links, where a move has no direction; "
            "--notation number names the tile",
            options->puzzle);
    ask(session);
    /* To a cuber, r is another move than R; only a graded answer is forgiven that. */
    if (options->check || (options->scramble && !options->from_table))
        move_reader_start(&session->move_reader, table->puzzle, options->notation,
                          options->check || names_are_letters(table->puzzle));
    session->move_reader.origin = session->fixed;
    if (options->scramble && !options->from_table && !*options->states)
        session->move_reader.scrambler = scrambler_create(&session->move_reader.names);
    session->schema = (Schema){.labelled = options->labelled,
                               .pairs = options->pairs,
                               .check = options->check,
                               .scramble = options->scramble,
                               .header = options->header,
                               .lines = options->lines,
                               .keeps_causes = options->json,
                               .columns = options->columns,
                               .moves = &session->move_reader,
                               .scramble_start = session->fixed,
                               .answered = options->one_state ? read_answered(session) : NULL};
    state_syntax_start(&session->schema.syntax, table->puzzle);
    printer_start(&session->printer, options, table->puzzle, &session->question,
                  solver_packing(session->solver, &session->question));
    session->need = find_need(options, &session->printer);
    session->question.ignores_distance = session->need == NEED_SOLVABILITY;
    session->printer.inverts = session->inverts;
    if (options->show || options->stats)
        session->screen = screen_of_output();
}
