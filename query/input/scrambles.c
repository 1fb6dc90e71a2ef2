#include "query/input/scrambles.h"

#include "query/input/fields.h"

/* Scramble counts its pieces from 1, and ScrambleState from 0. */
enum { BLOCK_FROM_1, BLOCK_FROM_0, BLOCK_MOVES, BLOCK_REFUSED, BLOCK_IGNORED };

enum { NO_SET = MAX_SETS };

typedef struct {
    const char *name;
    uint32_t block;
    bool has_end;
} Command;

static const Command commands[] = {
    {"Scramble", BLOCK_FROM_1, true},        {"ScrambleState", BLOCK_FROM_0, true},
    {"StartState", BLOCK_FROM_0, true},      {"ScrambleAlg", BLOCK_MOVES, true},
    {"RandomScramble", BLOCK_REFUSED, true}, {"MoveLimits", BLOCK_REFUSED, true},
    {"QTM", BLOCK_REFUSED, false},           {"HTM", BLOCK_REFUSED, false},
    {"CPOS", BLOCK_REFUSED, false},          {"Slack", BLOCK_IGNORED, false},
    {"MaxDepth", BLOCK_IGNORED, false},
};

static bool play(const Schema *schema, Text moves, uint8_t *state, Error *error)
{
    const Replay replay = replay_moves(schema->moves, moves, state);
    if (replay.end != REPLAY_DONE)
        replay_describe(schema->moves, &replay, error);
    return replay.end == REPLAY_DONE;
}

bool scramble_read(const Reading *reading, Text part, uint8_t *state, Error *error)
{
    const Schema *schema = reading->schema;
    const Text moves = part_value(&reading->progress->layout, part);
    /* Only an empty line, in a file with no fields, is a scramble of no moves. */
    if (text_is_empty(moves) && (has_fields(schema) || !text_is_empty(part)))
        return FAIL(error, "the scramble is missing");
    memcpy(state, schema->scramble_start, schema->syntax.puzzle->cells);
    return play(schema, moves, state, error);
}

static bool is_word(Text text, const char *word)
{
    return text_size(text) == strlen(word) && memcmp(text.start, word, text_size(text)) == 0;
}

static const Command *find_command(Text word)
{
    for (size_t i = 0; i < LENGTH(commands); i++)
        if (is_word(word, commands[i].name))
            return &commands[i];
    return NULL;
}

bool starts_blocks(Text line)
{
    /* "Scramble 1,R U" is a label and its scramble. */
    return !text_has(line, ',') && !text_has(line, ';') && find_command(text_cut_word(&line));
}

static void take_command(const Reading *reading, Text word, Line line)
{
    const Schema *schema = reading->schema;
    Pending *pending = &reading->progress->pending;
    const Command *command = find_command(word);
    Error cause;
    if (command && command->block == BLOCK_IGNORED) {
        error_set(&cause, "note: skipped %s; query gives one shortest solution", command->name);
        batch_add_fault(reading->batch, FAULT_NOTE, line.number, cause.text, true);
        return;
    }
    if (!command || command->block == BLOCK_REFUSED) {
        error_set(&cause,
                  command ? "%s is not supported" : "expected Scramble or ScrambleAlg, found '%s'",
                  text_excerpt(word).text);
        batch_add_fault(reading->batch, FAULT_FILE, line.number, cause.text, true);
    }
    if (!command || !command->has_end)
        return;
    const Text name = text_trim((Text){word.end, line.text.end});
    pending->label_size = (uint32_t)MIN(text_size(name), MAX_LABEL);
    memcpy(pending->label, name.start, pending->label_size);
    pending->in_block = true;
    pending->block = command->block;
    pending->set = NO_SET;
    pending->start_line = line.number;
    pending->start_flaw.line = 0;
    memcpy(pending->start,
           command->block == BLOCK_MOVES ? schema->scramble_start : schema->syntax.puzzle->solved,
           schema->syntax.puzzle->cells);
}

/* Reads a set's pieces, or else its twists. */
static bool take_list(const Puzzle *puzzle, Pending *pending, Text line, Error *error)
{
    if (pending->set == NO_SET || pending->lists == 2)
        return FAIL(error, "expected a set's name or End, found '%s'", text_excerpt(line).text);
    const Set *set = &puzzle->sets[pending->set];
    const bool is_twists = pending->lists++ > 0;
    uint8_t *values = pending->start + set->first + (is_twists ? set->pieces : 0);
    /* The definition may count its pieces otherwise than the block does. */
    const uint64_t written_from = !is_twists && pending->block == BLOCK_FROM_1;
    const uint64_t kept_from = !is_twists && !memchr(puzzle->solved + set->first, 0, set->pieces);
    uint32_t count = 0;
    for (Text word; word = text_cut_word(&line), !text_is_empty(word); count++) {
        if (*word.start == '?')
            return FAIL(error, "? is not supported in a scramble; it belongs in the definition");
        const uint64_t number =
            text_is_number(word) ? text_number(word) - written_from : UINT64_MAX;
        if (number >= (is_twists ? set->orientations : UINT8_MAX))
            return FAIL(error, "there is no %s '%s'", is_twists ? "twist" : "piece",
                        text_excerpt(word).text);
        if (count < set->pieces && (!is_twists || set->orientations > 1))
            values[count] = (uint8_t)(number + kept_from);
    }
    return count == set->pieces || FAIL(error, "expected %u numbers, found %u", set->pieces, count);
}

static bool check_set_is_listed(const Puzzle *puzzle, const Pending *pending, Error *error)
{
    return pending->set == NO_SET || pending->lists > 0 ||
           FAIL(error, "set %s has no pieces", puzzle->sets[pending->set].name);
}

static bool take_position_line(const Puzzle *puzzle, Pending *pending, Text word, Text line,
                               Error *error)
{
    uint32_t number = 0;
    while (number < puzzle->set_count &&
           !(puzzle->sets[number].name && is_word(word, puzzle->sets[number].name)))
        number++;
    if (number == puzzle->set_count)
        return is_digit(*word.start) || *word.start == '?'
                   ? take_list(puzzle, pending, line, error)
                   : FAIL(error, "the puzzle has no set '%s'", text_excerpt(word).text);
    if (!check_set_is_listed(puzzle, pending, error))
        return false;
    const Set *set = &puzzle->sets[number];
    if (set->orientations > 1)
        memset(pending->start + set->first + set->pieces, 0, set->pieces);
    pending->set = number;
    pending->lists = 0;
    return true;
}

static void close_block(const Reading *reading)
{
    const Puzzle *puzzle = reading->schema->syntax.puzzle;
    Pending *pending = &reading->progress->pending;
    Flaw *flaw = &pending->start_flaw;
    pending->in_block = false;
    if (pending->block == BLOCK_REFUSED)
        return;
    if (!flaw->line && !(check_set_is_listed(puzzle, pending, &flaw->cause) &&
                         state_check(puzzle, pending->start, &flaw->cause)))
        flaw_at(flaw, pending->start_line);
    if (flaw->line)
        record_reject(reading, flaw);
    else
        record_add(reading, pending->start, NULL, (Text){NULL, NULL});
}

void blocks_finish(const Reading *reading)
{
    Pending *pending = &reading->progress->pending;
    if (!pending->in_block)
        return;
    error_set(flaw_at(&pending->start_flaw, pending->start_line), "this block has no End");
    close_block(reading);
}

void blocks_take_line(const Reading *reading, Line line)
{
    const Schema *schema = reading->schema;
    Pending *pending = &reading->progress->pending;
    Flaw *flaw = &pending->start_flaw;
    const char *comment = memchr(line.text.start, '#', text_size(line.text));
    line.text.end = comment ? comment : line.text.end;
    const Text word = text_cut_word(&(Text){line.text.start, line.text.end});
    if (text_is_empty(word))
        return;
    if (!pending->in_block || find_command(word)) {
        blocks_finish(reading);
        take_command(reading, word, line);
    } else if (is_word(word, "End")) {
        close_block(reading);
    } else if (!flaw->line && pending->block != BLOCK_REFUSED &&
               !(pending->block == BLOCK_MOVES
                     ? play(schema, line.text, pending->start, &flaw->cause)
                     : take_position_line(schema->syntax.puzzle, pending, word, line.text,
                                          &flaw->cause))) {
        flaw_at(flaw, line.number);
    }
}
