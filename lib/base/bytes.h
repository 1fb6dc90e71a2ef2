/* Little-endian numbers in a run of bytes. A failure sticks, so it needs testing only at the end.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It starts as all zeros; free() its bytes. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; /* memory ran out */
} Encoder;

void encode_bytes(Encoder *encoder, const void *bytes, size_t size);

/* Writes the lowest `size` bytes of a number. */
void encode_number(Encoder *encoder, uint64_t number, size_t size);

/* Writes the size in four bytes, and then the bytes. */
void encode_section(Encoder *encoder, const void *bytes, size_t size);

typedef struct {
    const uint8_t *at, *end;
    bool failed; /* the bytes ran out, or a number was out of range */
} Decoder;

/* Returns the next bytes, or NULL after a failure. */
const uint8_t *decode_bytes(Decoder *decoder, size_t size);

/* Returns a number of `size` bytes, which may be at most `most`; 0 after a failure. */
uint64_t decode_number(Decoder *decoder, size_t size, uint64_t most);

Decoder decode_section(Decoder *decoder);

/* Whether all went well and no byte is left. */
bool decoder_finished(const Decoder *decoder);
