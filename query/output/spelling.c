#include "query/output/spelling.h"

#include <ctype.h>
#include <stdlib.h>

#include "lib/cli/report.h"
#include "query/output/fields.h"

enum { MAX_MOVE_TEXT = MAX_ESCAPE_SIZE * sizeof((Move){0}.name) + 3 };

static char *put_move(const Spelling *spelling, char *out, uint32_t move)
{
    const Manner manner = spelling->manner;
    const Move *moves = spelling->puzzle->moves;
    const bool by_tile = manner.notation == NOTATION_TILE && moves[move].inverse != NO_MOVE;
    const char *name = moves[by_tile ? moves[move].inverse : move].name;
    if (manner.json) {
        *out++ = '"';
        return stpcpy(put_json_text(out, (Text){name, name + strlen(name)}), "\",");
    }
    for (; *name; name++)
        *out++ = (char)(manner.lower_case ? tolower((uint8_t)*name) : *name);
    *out = ' ';
    return out + spelling->separator_size;
}

void spelling_start(Spelling *spelling, const Puzzle *puzzle, Packing packing, Manner manner)
{
    const bool letters =
        names_are_letters(puzzle) && !manner.json && manner.notation != NOTATION_NUMBER;
    *spelling = (Spelling){
        .puzzle = puzzle, .manner = manner, .packing = packing, .separator_size = !letters};
    spelling->is_in_letters = letters && packing.bits == 2 && packing.words == 1;
    char text[MAX_MOVE_TEXT];
    spelling->longest = manner.notation == NOTATION_NUMBER ? MAX_CELL_SIZE + 2 : 1;
    for (uint32_t move = puzzle->move_count; move-- > 0;) {
        spelling->zero_size = (uint32_t)(put_move(spelling, text, move) - text);
        spelling->longest = MAX(spelling->longest, spelling->zero_size);
    }
    const uint32_t per_byte = 8 / packing.bits;
    spelling->slot_size = (uint32_t)round_up((uint64_t)per_byte * spelling->longest, COPY_UNIT);
    spelling->texts = allocated(calloc(257, spelling->slot_size));
    for (uint64_t byte = 0; byte < 256; byte++) {
        char *slot = spelling->texts + byte * spelling->slot_size;
        char *out = slot;
        for (uint32_t step = 0; step < per_byte; step++) {
            const uint32_t move = solution_move(packing, &byte, step);
            out = put_move(spelling, out, move < puzzle->move_count ? move : 0);
        }
        spelling->sizes[byte] = (uint16_t)(out - slot);
        if (byte < VECTOR_SIZE) {
            spelling->letters.first[byte] = (uint8_t)slot[0];
            spelling->letters.second[byte] = (uint8_t)slot[1];
        }
    }
}

size_t spelling_room(const Spelling *spelling)
{
    const Packing packing = spelling->packing;
    return (size_t)packing.words * 64 / packing.bits * spelling->longest + spelling->slot_size;
}

/* A tile's number depends on the moves before it, so these are replayed. */
char *spell_tiles(const Spelling *spelling, char *out, const uint8_t *start,
                  const uint64_t *solution, uint32_t length)
{
    const Puzzle *puzzle = spelling->puzzle;
    const bool json = spelling->manner.json;
    const Packing packing = spelling->packing;
    uint8_t board[MAX_PIECES + 1] = {0};
    memcpy(board, start, puzzle->cells);
    uint8_t blank = (uint8_t)state_blank(board);
    for (uint32_t step = 0; step < length; step++) {
        const Move *move = &puzzle->moves[solution_move(packing, solution, step)];
        uint8_t tile = 0; /* of several, the one that the hand pushes */
        for (uint32_t left = move->steps; left > 0; left--) {
            tile = board[blank] = board[move->neighbour[blank]];
            blank = move->neighbour[blank];
        }
        if (json) {
            *out++ = '"';
            out = put_cell(out, tile, '"');
            *out++ = ',';
        } else {
            out = put_cell(out, tile, ' ');
        }
    }
    return out - (length > 0);
}

char *spell_move(const Spelling *spelling, char *out, const uint8_t *start, uint32_t move)
{
    if (spelling->manner.notation == NOTATION_NUMBER)
        return spell_tiles(spelling, out, start, &(uint64_t){move}, 1);
    return put_move(spelling, out, move) - spelling->separator_size;
}
