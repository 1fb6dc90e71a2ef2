#include "query/output/grade.h"

#include "query/output/fields.h"
#include "query/solve/answers.h"

typedef enum { OPTIMAL, LONGER, WRONG } Verdict;

typedef struct {
    Verdict verdict;
    char *end;
    char detail[160];
} Mark;

static void add_text(Mark *mark, const char *text)
{
    mark->end = stpcpy(mark->end, text);
}

static void add_moves(Mark *mark, uint64_t count)
{
    mark->end = put_number(mark->end, count);
    add_text(mark, count == 1 ? " move" : " moves");
}

static void add_quote(Mark *mark, Text text)
{
    const Excerpt excerpt = text_excerpt(text);
    mark->end = put_plain_text(mark->end, text_of(excerpt.text));
}

static void begin(Mark *mark, Verdict verdict, const char *text)
{
    mark->verdict = verdict;
    mark->end = stpcpy(mark->detail, text);
}

static void mark_claim(Text claim, int32_t distance, Mark *mark)
{
    const bool right = text_is_number(claim)
                           ? distance != UNSOLVABLE && text_number(claim) == (uint64_t)distance
                           : distance == UNSOLVABLE;
    begin(mark, right ? OPTIMAL : WRONG, right ? "" : "claims ");
    if (!right) {
        add_quote(mark, claim);
        add_text(mark, distance == UNSOLVABLE ? ", but it is " : ", but the shortest is ");
    }
    if (distance == UNSOLVABLE)
        add_text(mark, "unsolvable");
    else
        add_moves(mark, (uint64_t)distance);
}

/* `stated` is the length that the answer claims to have; empty if it claims none. */
static void mark_moves(const MoveReader *reader, const Paper *paper, Text moves, Text stated,
                       Mark *mark)
{
    State state;
    memcpy(state, paper->start, reader->puzzle->cells);
    const Replay replay = replay_moves(reader, moves, state);
    if (replay.end != REPLAY_DONE) {
        begin(mark, WRONG, "move ");
        mark->end = put_number(mark->end, replay.length + 1);
        add_text(mark, ", ");
        add_quote(mark, replay.culprit);
        add_text(mark, replay.end == REPLAY_UNKNOWN ? ", is no move" : ", is not possible there");
    } else if (memcmp(state, paper->goal, reader->puzzle->cells) != 0) {
        begin(mark, WRONG, replay.length ? "the moves do not reach the goal" : "no answer");
        add_text(mark, paper->distance == UNSOLVABLE ? "; it is unsolvable" : "");
    } else if (text_size(stated) > 0 && text_number(stated) != replay.length) {
        begin(mark, WRONG, "claims ");
        add_quote(mark, stated);
        add_text(mark, ", but gives ");
        add_moves(mark, replay.length);
    } else {
        begin(mark, replay.length == (uint32_t)paper->distance ? OPTIMAL : LONGER, "");
        add_moves(mark, replay.length);
    }
    if (mark->verdict == LONGER) {
        add_text(mark, ", but the shortest is ");
        mark->end = put_number(mark->end, (uint64_t)paper->distance);
    }
}

static void mark_answer(const MoveReader *reader, const Paper *paper, Mark *mark)
{
    Text rest = paper->answer;
    const Text first = next_word(&rest);
    Text after = rest;
    const bool alone = text_size(next_word(&after)) == 0;
    const Text none = {first.start, first.start};
    if (!text_is_number(first)) {
        if (alone && (text_is(first, "-1") || text_is(first, "unsolvable")))
            mark_claim(first, paper->distance, mark);
        else
            mark_moves(reader, paper, paper->answer, none, mark);
        return;
    }
    if (alone)
        mark_claim(first, paper->distance, mark);
    else
        mark_moves(reader, paper, rest, first, mark);
    /* Where moves are numbers, the first may be a move and not a length. */
    const bool numbered = reader->notation == NOTATION_NUMBER ||
                          reader->first_named[(uint8_t)*first.start] != NO_MOVE;
    if (mark->verdict != WRONG || !numbered)
        return;
    mark_moves(reader, paper, paper->answer, none, mark);
    if (mark->verdict == WRONG && alone)
        mark_claim(first, paper->distance, mark);
}

bool grade(const MoveReader *reader, const Paper *paper, Output *output)
{
    static const char *const verdicts[] = {"optimal\t", "longer\t", "wrong\t"};
    Mark mark;
    mark_answer(reader, paper, &mark);
    if (output) {
        char *out = stpcpy(output_room(output, 2 * sizeof mark.detail), verdicts[mark.verdict]);
        const size_t size = (size_t)(mark.end - mark.detail);
        output_advance(output, stpcpy((char *)memcpy(out, mark.detail, size) + size, "\n"));
    }
    return mark.verdict == OPTIMAL;
}
