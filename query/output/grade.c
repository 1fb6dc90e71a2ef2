#include "query/output/grade.h"

#include "lib/notation/claim.h"
#include "lib/puzzle/assembly.h"
#include "lib/solve/solver.h"
#include "query/output/fields.h"

INLINE void add_text(Grade *grade, const char *text)
{
    memcpy(grade->detail + grade->detail_size, text, strlen(text));
    grade->detail_size += (uint32_t)strlen(text);
}

static void add_number(Grade *grade, uint64_t number)
{
    const char *end = put_number(grade->detail + grade->detail_size, number);
    grade->detail_size = (uint32_t)(end - grade->detail);
}

static void add_moves(Grade *grade, uint64_t count)
{
    add_number(grade, count);
    add_text(grade, " moves");
    grade->detail_size -= count == 1;
}

/* Adds as much of somebody's text as `room` allows. */
static void add_quote(Grade *grade, Text text, size_t room)
{
    const Text part = {text.start, text.start + MIN(text_size(text), room)};
    const char *end = put_plain_text(grade->detail + grade->detail_size, part);
    grade->detail_size = (uint32_t)(end - grade->detail);
    add_text(grade, part.end < text.end ? "..." : "");
}

INLINE void begin(Grade *grade, Verdict verdict, const char *text)
{
    grade->verdict = verdict;
    grade->detail_size = 0;
    add_text(grade, text);
}

static void begin_false_claim(Grade *grade, const Claim *claim)
{
    begin(grade, VERDICT_WRONG, "claims ");
    add_quote(grade, claim->text, MAX_NUMBER_SIZE);
}

static void grade_distance(const Claim *claim, int32_t distance, CheckMode mode, Grade *grade)
{
    const bool lacks_moves = mode == CHECK_MOVES && claim->distance > 0;
    grade->needs_solvability = claim->distance == UNSOLVABLE;
    grade->needs_depth = lacks_moves ? 0 : (int32_t)MIN(MAX(claim->distance, 0), NO_DEPTH_LIMIT);
    if (distance == BEYOND_SEARCH) {
        begin_false_claim(grade, claim);
        add_text(grade, grade->needs_solvability ? ", but it is solvable"
                        : lacks_moves            ? ", but gives no moves"
                                                 : ", but no solution is that short");
        return;
    }
    if (claim->distance != distance) {
        begin_false_claim(grade, claim);
        add_text(grade, distance == UNSOLVABLE ? ", but it is " : ", but the shortest is ");
    } else if (lacks_moves) {
        begin(grade, VERDICT_WRONG, "gives only the distance, ");
    } else {
        begin(grade, VERDICT_OPTIMAL, "");
    }
    if (distance == UNSOLVABLE)
        add_text(grade, "unsolvable");
    else
        add_moves(grade, (uint64_t)distance);
}

static void grade_failure(const MoveReader *reader, const Submission *submission, Text moves,
                          const Replay *replay, Grade *grade)
{
    begin(grade, was_read(replay->end) ? VERDICT_WRONG : VERDICT_UNREADABLE, "");
    if (replay->end == REPLAY_DONE) {
        add_text(grade, replay->length > 0 ? "the moves do not reach the goal" : "no answer");
        add_text(grade, submission->distance == UNSOLVABLE ? "; it is unsolvable" : "");
    } else {
        /* This is what sequence_describe says, but printf would take longer than the grading. */
        const bool is_move = was_read(replay->end);
        add_text(grade, is_move ? "move " : "'");
        if (is_move) {
            add_number(grade, replay->length + 1);
            add_text(grade, ", ");
        }
        add_quote(grade, text_of(text_excerpt(replay->culprit).text), sizeof(Excerpt));
        add_text(grade, is_move ? ", " : "' ");
        add_text(grade, sequence_fault(replay->end));
    }
    if (was_read(replay->end) &&
        answer_works_reversed(reader, moves, submission->start, submission->goal))
        add_text(grade, reversal_hint(reader));
}

/* `claim` is NULL unless the answer states its length too. */
static void grade_moves(const MoveReader *reader, const Submission *submission, Text moves,
                        const Claim *claim, CheckMode mode, Grade *grade)
{
    State state;
    row_copy(reader->puzzle, state, submission->start);
    const Replay replay = replay_answer(reader, moves, state);
    if (replay.end != REPLAY_DONE || !state_reaches(reader->puzzle, state, submission->goal)) {
        grade_failure(reader, submission, moves, &replay, grade);
        return;
    }
    const bool is_false = claim && claim->distance != replay.length;
    if (!is_false && mode != CHECK_VALID)
        grade->needs_depth = MAX(grade->needs_depth, (int32_t)replay.length - 1);
    if (is_false) {
        begin_false_claim(grade, claim);
        add_text(grade, ", but gives ");
    } else if (submission->distance == BEYOND_SEARCH) {
        const bool is_proved = mode != CHECK_VALID || replay.length <= 1;
        begin(grade, is_proved ? VERDICT_OPTIMAL : VERDICT_VALID, "");
    } else {
        const bool shortest = replay.length == (uint32_t)submission->distance;
        begin(grade, shortest ? VERDICT_OPTIMAL : VERDICT_LONGER, "");
    }
    add_moves(grade, replay.length);
    if (grade->verdict == VERDICT_LONGER) {
        add_text(grade, ", but the shortest is ");
        add_number(grade, (uint64_t)submission->distance);
    }
}

static void grade_claim(const MoveReader *reader, const Submission *submission, const Claim *claim,
                        CheckMode mode, Grade *grade)
{
    const bool alone = text_size(claim->rest) == 0;
    if (alone)
        grade_distance(claim, submission->distance, mode, grade);
    else
        grade_moves(reader, submission, claim->rest, claim, mode, grade);
    /* Where moves are numbers, what looked like a distance may be the first of them. Only on a
     * graph is a lone number always a distance, unless moves are demanded. */
    const bool on_graph = reader->puzzle->has_blank && !is_rectangle(reader->puzzle);
    if (grade->verdict < VERDICT_WRONG || (alone && on_graph && mode != CHECK_MOVES) ||
        reader->names.first[fold_case(*claim->text.start)] == 0)
        return;
    Grade as_moves = *grade;
    grade_moves(reader, submission, submission->answer, NULL, mode, &as_moves);
    if (as_moves.verdict < VERDICT_WRONG || (!alone && as_moves.verdict <= grade->verdict))
        *grade = as_moves;
}

void grade_answer(const MoveReader *reader, const Submission *submission, CheckMode mode,
                  Grade *grade)
{
    const Claim claim = claim_read(submission->answer);
    grade->needs_solvability = false;
    grade->needs_depth = 0;
    if (claim.text.start)
        grade_claim(reader, submission, &claim, mode, grade);
    else
        grade_moves(reader, submission, submission->answer, NULL, mode, grade);
    grade->passes = grade->verdict <= (mode == CHECK_VALID ? VERDICT_LONGER : VERDICT_OPTIMAL);
}

const VerdictName verdict_names[VERDICTS] = {
    {"optimal", 7}, {"valid", 5}, {"longer", 6}, {"wrong", 5}, {"unreadable", 10}};
