#include "query/input/blocks.h"

#include <stdlib.h>

/* Scramble counts its pieces from 1, and ScrambleState from 0. */
enum { BLOCK_FROM_1, BLOCK_FROM_0, BLOCK_MOVES, BLOCK_REFUSED, BLOCK_IGNORED, BLOCK_METRIC };

enum { NO_SET = MAX_SETS };

typedef struct {
    const char *name;
    uint32_t block;
    bool has_end;
} Command;

static const Command commands[] = {
    {"Scramble", BLOCK_FROM_1, true},
    {"ScrambleState", BLOCK_FROM_0, true},
    {"StartState", BLOCK_FROM_0, true},
    {"ScrambleAlg", BLOCK_MOVES, true},
    {"RandomScramble", BLOCK_REFUSED, true},
    {"MoveLimits", BLOCK_REFUSED, true},
    {"QTM", BLOCK_METRIC, false},
    {"HTM", BLOCK_METRIC, false},
    {"CPOS", BLOCK_REFUSED, false},
    {"Slack", BLOCK_IGNORED, false},
    {"MaxDepth", BLOCK_IGNORED, false},
};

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

static uint32_t find_set(const Puzzle *puzzle, Text word)
{
    uint32_t number = 0;
    while (number < puzzle->set_count &&
           !(puzzle->sets[number].name && is_word(word, puzzle->sets[number].name)))
        number++;
    return number;
}

bool starts_with_command(Text line)
{
    return find_command(text_cut_word(&line));
}

bool starts_blocks(const Puzzle *puzzle, const Window *window)
{
    const Tried *line = skip_comments(window->lines);
    Text rest = line->text;
    Text word = text_cut_word(&rest);
    if (!is_word(word, "Scramble"))
        return find_command(word) && (text_is_empty(rest) || !strchr(",;|", *rest.start));
    /* "Scramble" may also be a header, and "Scramble 1" a label. */
    while ((++line)->number) {
        word = text_cut_word(&(Text){line->text.start, line->text.end});
        if (is_word(word, "End") ||
            (!line->has_state && find_set(puzzle, word) < puzzle->set_count))
            return true;
    }
    return false;
}

/* Under QTM only a move and its inverse are steps, and under HTM all its powers. */
static bool has_metric(const MoveReader *reader, bool is_quarter)
{
    const Puzzle *puzzle = reader->puzzle;
    int32_t powers[MAX_MOVES] = {0};
    bool has_it = true;
    for (const Move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
        powers[move->listed]++;
    for (const Move *move = puzzle->moves;
         puzzle->listed_count > 0 && move < puzzle->moves + puzzle->move_count; move++)
        has_it &= is_quarter ? abs(move->turns) == 1
                             : (powers[move->listed] + 1) * abs(move->turns) >=
                                   reader->names.order[move->listed];
    return has_it;
}

static void take_command(const Reading *reading, Text word, Line line)
{
    const Schema *schema = reading->schema;
    Pending *pending = reading->pending;
    const Command *command = find_command(word);
    const bool is_quarter = *word.start == 'Q';
    if (!command)
        add_remark(reading, FAULT_FILE, line.number, "expected Scramble or ScrambleAlg, found '%s'",
                   text_excerpt(word).text);
    else if (command->block == BLOCK_IGNORED)
        add_remark(reading, FAULT_NOTE, line.number,
                   "note: skipped %s; query gives one shortest solution", command->name);
    else if (command->block == BLOCK_REFUSED)
        add_remark(reading, FAULT_FILE, line.number, "%s is not supported", command->name);
    else if (command->block == BLOCK_METRIC && !has_metric(schema->moves, is_quarter))
        add_remark(reading, FAULT_FILE, line.number,
                   "%s is not this table's metric; build one %s --quarter", command->name,
                   is_quarter ? "with" : "without");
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
    /* As in twsearch, twists that a position leaves out are 0, whatever the goal has. */
    for (uint32_t cell = 0; command->block != BLOCK_MOVES && cell < schema->syntax.puzzle->cells;
         cell++)
        pending->start[cell] = schema->syntax.puzzle->modulus[cell] ? 0 : pending->start[cell];
}

/* twsearch has a ? for each piece that the goal does not name, and for each twist that it ignores.
 * Returns a value that serves as well as any, or -1 if the goal has no such ?. */
static int32_t value_of_any(const Set *set, const uint8_t *twisted_piece, uint8_t *unnamed)
{
    if (twisted_piece)
        return twist_counts(set, *twisted_piece) ? -1 : 0;
    for (int32_t piece = 0; piece <= set->largest; piece++)
        if (unnamed[piece] > 0 && unnamed[piece]--)
            return piece;
    return -1;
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
    uint8_t unnamed[256] = {0};
    if (puzzle->goal_count == 1)
        goal_unnamed(puzzle, puzzle->goals, set, unnamed);
    uint32_t count = 0;
    for (Text word; word = text_cut_word(&line), !text_is_empty(word); count++) {
        const bool is_any = is_word(word, "?");
        const int32_t any =
            is_any
                ? value_of_any(set,
                               is_twists ? &pending->start[set->first + count % set->pieces] : NULL,
                               unnamed)
                : 0;
        if (any < 0)
            return FAIL(error, "? may stand only for what the definition's goal leaves open");
        const uint64_t number = is_any                 ? 0
                                : text_is_number(word) ? text_number(word) - written_from
                                                       : UINT64_MAX;
        if (number >= (is_twists ? set->orientations : UINT8_MAX))
            return FAIL(error, "there is no %s '%s'", is_twists ? "twist" : "piece",
                        text_excerpt(word).text);
        if (count < set->pieces && (!is_twists || set->orientations > 1))
            values[count] = (uint8_t)(is_any ? (uint64_t)any : number + kept_from);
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
    const uint32_t number = find_set(puzzle, word);
    if (number == puzzle->set_count)
        return is_digit(*word.start) || *word.start == '?'
                   ? take_list(puzzle, pending, line, error)
                   : FAIL(error, "the puzzle has no set '%s'", text_excerpt(word).text);
    if (!check_set_is_listed(puzzle, pending, error))
        return false;
    pending->set = number;
    pending->lists = 0;
    return true;
}

static void close_block(const Reading *reading)
{
    const Puzzle *puzzle = reading->schema->syntax.puzzle;
    Pending *pending = reading->pending;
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
    Pending *pending = reading->pending;
    if (!pending->in_block)
        return;
    error_set(flaw_at(&pending->start_flaw, pending->start_line), "this block has no End");
    close_block(reading);
}

void blocks_take_line(const Reading *reading, Line line)
{
    const Schema *schema = reading->schema;
    Pending *pending = reading->pending;
    Flaw *flaw = &pending->start_flaw;
    const char *comment = memchr(line.text.start, '#', text_size(line.text));
    const Text word = text_cut_word(&(Text){line.text.start, line.text.end});
    /* A block's name is any text. */
    line.text.end = comment && !find_command(word) ? comment : line.text.end;
    if (text_is_empty(word))
        return;
    if (!pending->in_block || find_command(word)) {
        blocks_finish(reading);
        take_command(reading, word, line);
    } else if (is_word(word, "End")) {
        close_block(reading);
    } else if (!flaw->line && pending->block != BLOCK_REFUSED &&
               !(pending->block == BLOCK_MOVES
                     ? scramble_play(schema->moves, line.text, pending->start, &flaw->cause)
                     : take_position_line(schema->syntax.puzzle, pending, word, line.text,
                                          &flaw->cause))) {
        flaw_at(flaw, line.number);
    }
}
