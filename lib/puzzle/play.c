#include "lib/puzzle/play.h"

#include "lib/base/lanes.h"

static bool play_slides(const Puzzle *puzzle, const uint8_t *moves, size_t count, State state)
{
    State board;
    memcpy(board, state, puzzle->cells);
    uint8_t blank = (uint8_t)state_blank(state);
    for (size_t i = 0; i < count; i++) {
        const uint8_t tile = puzzle->neighbour[blank][moves[i]];
        if (tile == blank)
            return false;
        board[blank] = board[tile];
        blank = tile;
    }
    board[blank] = 0;
    memcpy(state, board, puzzle->cells);
    return true;
}

#ifdef __x86_64__
#include <immintrin.h>

AVX2 static void play_in_one_vector(const Puzzle *puzzle, const uint8_t *moves, size_t count,
                                    State state)
{
    const __m128i modulus = _mm_loadu_si128((const void *)puzzle->modulus);
    __m128i cells = _mm_loadu_si128((const void *)state);
    for (size_t i = 0; i < count; i++) {
        const Move *move = &puzzle->moves[moves[i]];
        cells = _mm_add_epi8(_mm_shuffle_epi8(cells, _mm_loadu_si128((const void *)move->source)),
                             _mm_loadu_si128((const void *)move->twist));
        cells = _mm_min_epu8(cells, _mm_sub_epi8(cells, modulus));
    }
    _mm_storeu_si128((void *)state, cells);
}
#endif

bool state_play(const Puzzle *puzzle, const uint8_t *moves, size_t count, State state)
{
    if (puzzle->sliding)
        return play_slides(puzzle, moves, count, state);
#ifdef __x86_64__
    if (puzzle->cells <= sizeof(__m128i) && vectors_available() >= VECTORS_AVX2) {
        play_in_one_vector(puzzle, moves, count, state);
        return true;
    }
#endif
    for (size_t i = 0; i < count; i++)
        state_permute(puzzle, &puzzle->moves[moves[i]], state);
    return true;
}
