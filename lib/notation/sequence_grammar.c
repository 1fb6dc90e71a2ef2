/* Reads from left to right with a stack of open brackets. A bracket that closes rewrites the turns
 * since it opened, and never makes them fewer, so the limits on turns and nesting bound the time.
 */
#include "lib/notation/sequence_grammar.h"

#include <stdlib.h>

#include "lib/puzzle/power.h"

/* What stands between two items of a list. Where there are several, the last named here counts, so
 * that spaces may pad any other. */
typedef enum { BY_SPACE, BY_TAB, BY_COMMA, BY_DASH, BY_ARROW } Separator;

/* What a pair of brackets holds, or the whole text. */
typedef struct {
    const char *opening;
    uint32_t start, split; /* in the turns; the split is at the last comma or colon */
    uint32_t commas, colons;
    uint32_t separators; /* a bit for each kind between its items */
    bool has_item;
    bool quoted; /* it holds a quoted item, so it is a program's list */
} Group;

typedef struct {
    const MoveNames *names;
    Sequence *sequence;
    Text text;
    bool is_answer;
    const char *at;
    const char *word;      /* where the current run of names began, or NULL between runs */
    const char *last_name; /* in that run */
    Text single_quote, double_quote, dash; /* each is empty unless it waits for more */
    bool after_item;                       /* the last thing read was a move or a group */
    bool has_arrows, has_names;
    Separator separator; /* since the last item */
    ReplayEnd end;
    uint32_t depth;
    Group *groups; /* the whole text, and then the open brackets */
} Reading;

static bool fail(Reading *reading, ReplayEnd end, const char *start, const char *stop)
{
    reading->end = end;
    reading->sequence->culprit = (Text){start, stop};
    return false;
}

/* The length of whichever of the marks starts here, or 0. The list ends with NULL. */
static size_t mark_size(const Reading *reading, const char *at, const char *const *marks)
{
    for (; at < reading->text.end && *marks; marks++)
        if (**marks == *at && (size_t)(reading->text.end - at) >= strlen(*marks) &&
            memcmp(at, *marks, strlen(*marks)) == 0)
            return strlen(*marks);
    return 0;
}

static const char *const primes[] = {"'",        "`",        u8"\u00B4", u8"\u02B9", u8"\u02BC",
                                     u8"\u2018", u8"\u2019", u8"\u2032", u8"\uFF07", NULL};
static const char *const double_quotes[] = {"\"", u8"\u201C", u8"\u201D", NULL};
static const char *const commas[] = {",", u8"\uFF0C", NULL};
static const char *const dashes[] = {"->", "-", NULL};

static bool starts_comment(const Reading *reading, const char *at)
{
    return text_starts_comment((Text){at, reading->text.end}) ||
           mark_size(reading, at, (const char *const[]){"//", NULL});
}

static size_t space_size(const Reading *reading, const char *at)
{
    if (at == reading->text.end)
        return 0;
    if ((uint8_t)*at < 0x80)
        return *at == ' ' || (*at >= '\t' && *at <= '\r') || *at == 0x1A;
    if (mark_size(reading, at, primes) || mark_size(reading, at, double_quotes) ||
        mark_size(reading, at, commas))
        return 0;
    return wide_separator(at, reading->text.end);
}

/* Blames the whole word, since its start may have passed for a move, as the R of Rw does. */
static bool fail_word(Reading *reading, ReplayEnd end)
{
    enum { LONGEST_LEAD = 16 };
    const char *start = !reading->word                               ? reading->at
                        : reading->at - reading->word > LONGEST_LEAD ? reading->last_name
                                                                     : reading->word;
    const char *stop = reading->at + (reading->at < reading->text.end);
    while (stop < reading->text.end && !space_size(reading, stop) && !strchr(",:()[]\"", *stop))
        stop++;
    return fail(reading, end, start, stop);
}

static bool digit_at(const Reading *reading, const char *at)
{
    return at < reading->text.end && is_digit(*at);
}

/* Whether a prime that ends here is the quote that closes an item such as 'R'. */
static bool closes_quote(const Reading *reading, const char *after)
{
    return reading->single_quote.start && !mark_size(reading, after, primes);
}

/* The name of a power is no part of a longer count, as in U23, and can't take a closing quote. */
static bool may_end(const Reading *reading, const MoveName *name, const char *after)
{
    return name->turns < 0 ? !closes_quote(reading, after)
                           : name->turns == 1 || !digit_at(reading, after);
}

/* The longest name that starts here; one in the right case comes first. */
static const MoveName *match_name(const Reading *reading, const char *at)
{
    const MoveNames *names = reading->names;
    const MoveName *best = NULL;
    uint32_t best_score = 0;
    for (uint32_t i = names->first[fold_case(*at)]; i > 0; i = names->names[i].next) {
        const MoveName *name = &names->names[i];
        if (name->size > reading->text.end - at || !may_end(reading, name, at + name->size))
            continue;
        bool exact = true;
        bool alike = names->either_case;
        for (uint32_t j = 0; j < name->size && (exact || alike); j++) {
            exact &= name->text[j] == at[j];
            alike &= fold_case(name->text[j]) == fold_case(at[j]);
        }
        /* A board's names never differ by case, and Down is not D and then a mistake. */
        const uint32_t bonus = names->puzzle->has_blank ? 0 : 256;
        const uint32_t score = exact ? bonus + name->size : alike ? name->size : 0;
        best = score > best_score ? name : best;
        best_score = MAX(score, best_score);
    }
    return best;
}

static bool grow(Reading *reading, uint64_t count)
{
    Sequence *sequence = reading->sequence;
    if (count > MAX_SEQUENCE_MOVES)
        return fail(reading, REPLAY_TOO_LONG, reading->text.start, reading->at);
    const uint32_t room = (uint32_t)MIN(2 * count, MAX_SEQUENCE_MOVES);
    Turn *turns = malloc(room * sizeof *turns);
    if (!turns)
        return fail(reading, REPLAY_NO_MEMORY, reading->text.start, reading->at);
    memcpy(turns, sequence->turns, sequence->count * sizeof *turns);
    sequence_free(sequence);
    sequence->turns = turns;
    sequence->room = room;
    return true;
}

INLINE bool make_room(Reading *reading, uint64_t more)
{
    const uint64_t count = reading->sequence->count + more;
    return count <= reading->sequence->room || grow(reading, count);
}

/* Reads the digits here, if any, as a count. It is 0 if they are not one. */
static int32_t read_count(Reading *reading)
{
    Text digits = {reading->at, reading->at};
    while (digit_at(reading, digits.end))
        digits.end++;
    if (text_size(digits) == 0)
        return 1;
    if (text_number(digits) == 0)
        return 0;
    reading->at = digits.end;
    return (int32_t)MIN(text_number(digits), MAX_TURNS + 1);
}

static bool read_prime(Reading *reading)
{
    const size_t size = mark_size(reading, reading->at, primes);
    if (closes_quote(reading, reading->at + size))
        return false;
    reading->at += size;
    return size > 0;
}

/* Notes what separates a new move or group from the one before it. */
static void begin_item(Reading *reading)
{
    Group *group = &reading->groups[reading->depth];
    group->separators |= (uint32_t)group->has_item << reading->separator;
    group->has_item = true;
    reading->separator = BY_SPACE;
}

/* In B,R U the B is more likely a label than a move, and in R-UF-U each dash a prime. */
static bool check_separators(Reading *reading, const Group *group)
{
    return (group->separators & (group->separators - 1)) == 0 ||
           fail(reading, REPLAY_SEPARATORS, group->opening, reading->at);
}

static bool read_turn(Reading *reading, const MoveName *name)
{
    const MoveNames *names = reading->names;
    const char *start = reading->last_name = reading->at;
    reading->word = reading->word ? reading->word : start;
    begin_item(reading);
    reading->at += name->size;
    int32_t turns = name->turns;
    const bool backwards = turns < 0;
    if (!backwards && digit_at(reading, reading->at) &&
        !(names->letters && match_name(reading, reading->at))) {
        turns = read_count(reading);
        /* After a name such as F1, digits are more likely a mistake than a needless count. */
        const int32_t order = names->puzzle->listed_count > 0 ? names->order[name->base] : 0;
        if (turns == 0 || (is_digit(start[name->size - 1]) && (turns == 1 || turns >= order)))
            return fail(reading, REPLAY_UNKNOWN, reading->word, reading->at + (turns == 0));
        if (turns > MAX_TURNS)
            return fail(reading, REPLAY_TOO_LONG, start, reading->at);
    }
    if (!backwards && read_prime(reading))
        turns = -turns;
    *(names->puzzle->has_blank && (uint8_t)*start >= 0x80 ? &reading->has_arrows
                                                          : &reading->has_names) = true;
    if (reading->has_arrows && reading->has_names)
        return fail(reading, REPLAY_MIXED, reading->text.start, reading->at);
    if (!make_room(reading, 1))
        return false;
    Sequence *sequence = reading->sequence;
    sequence->turns[sequence->count++] = (Turn){{start, reading->at}, turns, name->base};
    reading->after_item = true;
    reading->dash = (Text){0};
    return true;
}

static void invert(Turn *turns, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        const Turn early = turns[i];
        turns[i] = turns[count - 1 - i];
        turns[count - 1 - i] = early;
    }
    for (uint32_t i = 0; i < count; i++)
        turns[i].turns = -turns[i].turns;
}

/* Appends some of the turns again, `times` times, or once backwards if that is -1. */
static bool append_again(Reading *reading, uint32_t start, uint32_t end, int32_t times)
{
    Sequence *sequence = reading->sequence;
    const uint32_t count = end - start;
    if (!make_room(reading, (uint64_t)count * (uint64_t)abs(times)))
        return false;
    for (int32_t left = count > 0 ? abs(times) : 0; left > 0; left--, sequence->count += count)
        memcpy(sequence->turns + sequence->count, sequence->turns + start, count * sizeof(Turn));
    if (times < 0)
        invert(sequence->turns + sequence->count - count, count);
    return true;
}

static const char *skip_comment(const Reading *reading, const char *at)
{
    while (at < reading->text.end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

/* Whether only spaces, comments and closing quotes are left. */
static bool is_at_end(const Reading *reading)
{
    for (const char *at = reading->at; at < reading->text.end;) {
        const size_t size = space_size(reading, at) + mark_size(reading, at, double_quotes);
        if (size == 0 && !starts_comment(reading, at))
            return false;
        at = size > 0 ? at + size : skip_comment(reading, at);
    }
    return true;
}

/* Whether the group that has just closed is all that the text has. */
static bool is_whole_text(const Reading *reading, const Group *group)
{
    return reading->depth == 0 && group->start == 0 && is_at_end(reading);
}

/* Square brackets are a cuber's notation, unless they are a program's list. */
static bool is_cubers_group(const Reading *reading, const Group *group)
{
    /* A program that prints a list of two moves writes just what a cuber would. */
    return *group->opening == '[' && !group->quoted && !reading->names->lists &&
           !(reading->is_answer && reading->sequence->count <= 2 && is_whole_text(reading, group));
}

/* Cubers once wrote the rotation x as [r]. A lone [R] can only be a list. */
static bool is_old_rotation(const Reading *reading, const Group *group)
{
    const Sequence *sequence = reading->sequence;
    return sequence->count == group->start + 1 && is_cubers_group(reading, group) &&
           (*sequence->turns[group->start].word.start >= 'a' || !is_whole_text(reading, group));
}

static bool close_group(Reading *reading)
{
    Sequence *sequence = reading->sequence;
    const char *closing = reading->at++;
    Group *group = &reading->groups[reading->depth];
    if (reading->depth == 0 || *group->opening != (*closing == ')' ? '(' : '['))
        return fail(reading, REPLAY_MISPLACED, closing, reading->at);
    reading->depth--;
    const uint32_t end = sequence->count;
    const bool commutator = group->commas == 1 && is_cubers_group(reading, group);
    if (commutator || group->colons > 0) {
        if (group->commas + group->colons > 1 || group->split == group->start ||
            group->split == end)
            return fail(reading, REPLAY_MISPLACED, group->opening, reading->at);
        if (!append_again(reading, group->start, group->split, -1) ||
            (commutator && !append_again(reading, group->split, end, -1)))
            return false;
        group->separators &= ~(1U << BY_COMMA);
    } else if (is_old_rotation(reading, group)) {
        return fail(reading, REPLAY_OLD_ROTATION, group->opening, reading->at);
    }
    if (!check_separators(reading, group))
        return false;
    reading->separator = BY_SPACE;
    const int32_t count = read_count(reading);
    if (count == 0)
        return fail(reading, REPLAY_MISPLACED, closing, reading->at + 1);
    if (read_prime(reading))
        invert(sequence->turns + group->start, sequence->count - group->start);
    reading->after_item = true;
    return append_again(reading, group->start, sequence->count, count - 1);
}

/* A quote opens before a word, and closes anywhere. */
static bool read_quote(Reading *reading, Text *quote, Text mark, bool touches_item)
{
    if (!quote->start && touches_item)
        return fail(reading, REPLAY_MISPLACED, mark.start, mark.end);
    *quote = quote->start ? (Text){0} : mark;
    reading->groups[reading->depth].quoted = true;
    return true;
}

/* A dash joins two moves. It is spaced alike on both sides, since R- U might mean R' U. */
static bool read_dash(Reading *reading, Text mark, bool touches_item)
{
    if (!reading->after_item ||
        (text_size(mark) == 1 && touches_item == (space_size(reading, mark.end) > 0)))
        return fail(reading, REPLAY_DASH, mark.start, mark.end);
    reading->after_item = false;
    reading->separator = text_size(mark) == 1 ? BY_DASH : BY_ARROW;
    reading->dash = mark;
    return true;
}

static bool read_divider(Reading *reading, Text mark)
{
    Group *group = &reading->groups[reading->depth];
    const bool is_colon = *mark.start == ':';
    if (is_colon && (reading->depth == 0 || *group->opening != '['))
        return fail(reading, REPLAY_MISPLACED, mark.start, mark.end);
    ++*(is_colon ? &group->colons : &group->commas);
    group->split = reading->sequence->count;
    reading->separator = BY_COMMA;
    reading->after_item = false;
    return true;
}

/* Takes the mark that starts here, if it is one of these. */
static bool take(Reading *reading, const char *const *marks, Text *mark)
{
    *mark = (Text){reading->at, reading->at + mark_size(reading, reading->at, marks)};
    reading->at = mark->end;
    return mark->end > mark->start;
}

static bool read_punctuation(Reading *reading, bool after_space)
{
    const bool touches_item = reading->after_item && !after_space;
    const char byte = *reading->at;
    Text mark;
    if (take(reading, primes, &mark))
        return read_quote(reading, &reading->single_quote, mark, touches_item);
    if (take(reading, double_quotes, &mark))
        return read_quote(reading, &reading->double_quote, mark, touches_item);
    if (take(reading, dashes, &mark))
        return read_dash(reading, mark, touches_item);
    if (byte == '(' || byte == '[') {
        if (reading->depth == MAX_NESTING)
            return fail(reading, REPLAY_TOO_DEEP, reading->text.start, reading->at + 1);
        begin_item(reading);
        reading->groups[++reading->depth] =
            (Group){.opening = reading->at++, .start = reading->sequence->count};
        reading->after_item = false;
        return true;
    }
    if (reading->dash.start && (byte == ')' || byte == ']' || byte == ',' || byte == ':'))
        return fail(reading, REPLAY_DASH, reading->dash.start, reading->dash.end);
    if (byte == ')' || byte == ']')
        return close_group(reading);
    if (take(reading, commas, &mark) || take(reading, (const char *const[]){":", NULL}, &mark))
        return read_divider(reading, mark);
    if (!starts_comment(reading, reading->at) || (byte == '#' && touches_item))
        return fail_word(reading, REPLAY_UNKNOWN);
    reading->at = skip_comment(reading, reading->at);
    return true;
}

/* The WCA may count a wide move's layers, so 2Rw is Rw. Passes the 2, and returns that name. */
static const MoveName *match_wide_name(Reading *reading)
{
    const MoveName *name =
        *reading->at == '2' && !reading->word && reading->at + 1 < reading->text.end
            ? match_name(reading, reading->at + 1)
            : NULL;
    if (!name || name->size < 2 || name->text[1] != 'w')
        return NULL;
    reading->at++;
    return name;
}

static bool read_all(Reading *reading)
{
    for (bool after_space = true; reading->at < reading->text.end;) {
        const size_t space = space_size(reading, reading->at);
        /* In 'R' U' either prime might close the quote, so single quotes hold one word. */
        if (space > 0 && reading->single_quote.start)
            break;
        const MoveName *name = space > 0 ? NULL : match_name(reading, reading->at);
        name = name ? name : match_wide_name(reading);
        if (*reading->at == '\t')
            reading->separator = MAX(reading->separator, BY_TAB);
        /* Unless all names are letters, a digit after a move might be its count. */
        if (name && reading->word && is_digit(*reading->at) && !reading->names->letters)
            return fail_word(reading, REPLAY_UNKNOWN);
        reading->at += space;
        if (space == 0 &&
            !(name ? read_turn(reading, name) : read_punctuation(reading, after_space)))
            return false;
        reading->word = name ? reading->word : NULL;
        after_space = space > 0;
    }
    const Text quote = reading->single_quote.start ? reading->single_quote : reading->double_quote;
    if (quote.start)
        return fail(reading, REPLAY_UNCLOSED, quote.start, reading->at);
    if (reading->depth > 0)
        return fail(reading, REPLAY_UNCLOSED, reading->groups[reading->depth].opening, reading->at);
    if (reading->dash.start)
        return fail(reading, REPLAY_DASH, reading->dash.start, reading->dash.end);
    return check_separators(reading, reading->groups);
}

ReplayEnd sequence_parse(Sequence *sequence, const MoveNames *names, Text text, bool is_answer)
{
    Group groups[MAX_NESTING + 1];
    *groups = (Group){.opening = text.start};
    sequence->turns = sequence->few;
    sequence->count = 0;
    sequence->room = LENGTH(sequence->few);
    sequence->culprit = text;
    Reading reading = {.names = names,
                       .sequence = sequence,
                       .text = text,
                       .is_answer = is_answer,
                       .at = text.start,
                       .groups = groups};
    return read_all(&reading) ? REPLAY_DONE : reading.end;
}

void sequence_free(Sequence *sequence)
{
    if (sequence->turns != sequence->few)
        free(sequence->turns);
}
