/* Works out the moves that are written as sequences, which may name moves that come later. */
#include "lib/definition/parser.h"

/* Release 1.0.0 knew no punctuation: each word was a power of a move. */
static bool split_words(Parser *parser, Text text, Parts *parts)
{
    for (Text word = {.start = text.start}; word.start < text.end; parts->count++) {
        word.end = word.start + strcspn(word.start, " ");
        parts->turns = parser_grow(parser, parts->turns, parts->count, sizeof(Turn));
        if (!parts->turns)
            return false;
        Turn *turn = &parts->turns[parts->count];
        turn->base = (uint8_t)find_power(parser->puzzle, word, &turn->turns);
        if (turn->base == NO_MOVE)
            return REJECT(&parser->scanner, "'%.*s' is no move", (int)MIN(text_size(word), 40),
                          word.start);
        word.start = word.end + strspn(word.end, " ");
    }
    return true;
}

bool parse_parts(Parser *parser, const MoveNames *names, Text text, Parts *parts)
{
    Sequence sequence;
    const ReplayEnd end = sequence_parse(&sequence, names, text, false);
    if (end == REPLAY_DONE) {
        *parts = (Parts){parser_allocate(parser, sequence.count, sizeof(Turn)), sequence.count};
        if (parts->turns)
            memcpy(parts->turns, sequence.turns, sequence.count * sizeof(Turn));
    } else {
        scanner_error(&parser->scanner, "%s", "");
        sequence_describe(end, sequence.culprit, 0, parser->scanner.error);
    }
    sequence_free(&sequence);
    return parts->turns != NULL;
}

static bool read_all_parts(Parser *parser, Parts *parts)
{
    const Puzzle *puzzle = parser->puzzle;
    MoveNames *names = parser_allocate(parser, 1, sizeof *names);
    if (!names)
        return false;
    move_names_start(names, puzzle, false);
    uint32_t total = 0;
    for (uint32_t i = 0; i < puzzle->listed_count; i++) {
        const Text text = parser->sources[i].sequence;
        parser->scanner.line = parser->sources[i].line;
        if (text.start &&
            !(parser->definition->version_1 ? split_words(parser, text, &parts[i])
                                            : parse_parts(parser, names, text, &parts[i])))
            return false;
        total += parts[i].count;
        if (total > MAX_SEQUENCE_MOVES)
            return REJECT(&parser->scanner, "the sequences have more than %d moves in all",
                          MAX_SEQUENCE_MOVES);
    }
    return true;
}

/* Leaves the sequence pending while one of its parts is. */
static void work_out(const Parser *parser, MoveSource *whole, Parts parts)
{
    const Puzzle *puzzle = parser->puzzle;
    for (uint32_t i = 0; i < parts.count; i++)
        if (parser->sources[parts.turns[i].base].sequence.start)
            return;
    bool spun[MAX_CELLS] = {false};
    for (uint32_t i = 0; i < parts.count; i++) {
        const ListedMove *base = &puzzle->listed[parts.turns[i].base];
        for (uint32_t cell = 0; parser->spin_line > 0 && cell < puzzle->cells; cell++)
            spun[whole->permutation[cell].source] |= base->spun[cell];
        Permutation part;
        permutation_power(puzzle, base->permutation, parts.turns[i].turns, part);
        permutation_multiply(puzzle, whole->permutation, part, part);
        memcpy(whole->permutation, part, puzzle->cells * sizeof *part);
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        if (spun[cell])
            mark_spun(whole, cell);
    whole->sequence.start = NULL;
}

/* Returns how many sequences are pending, and the first of them. */
static uint32_t count_pending(const Parser *parser, uint32_t *first)
{
    uint32_t pending = 0;
    for (uint32_t i = 0; i < parser->puzzle->listed_count; i++)
        if (parser->sources[i].sequence.start && pending++ == 0)
            *first = i;
    return pending;
}

bool finish_sequences(Parser *parser)
{
    const uint32_t count = parser->puzzle->listed_count;
    uint32_t stuck = 0;
    uint32_t pending = count_pending(parser, &stuck);
    if (pending == 0)
        return true;
    Parts *parts = parser_allocate(parser, count, sizeof *parts);
    if (!parts || !read_all_parts(parser, parts))
        return false;
    for (uint32_t before = 0; pending > 0; pending = count_pending(parser, &stuck)) {
        if (pending == before)
            return REJECT_AT(parser, parser->sources[stuck].line,
                             "the sequences in %s go round in a circle",
                             parser->listed[stuck].name);
        before = pending;
        for (uint32_t i = 0; i < count; i++)
            if (parser->sources[i].sequence.start)
                work_out(parser, &parser->sources[i], parts[i]);
    }
    return true;
}
