#include "lib/base/bytes.h"

#include <stdlib.h>

#include "lib/base/bits.h"

void encode_bytes(Encoder *encoder, const void *bytes, size_t size)
{
    if (!encoder->failed && encoder->size + size > encoder->capacity) {
        encoder->capacity = 2 * (encoder->size + size);
        uint8_t *grown = realloc(encoder->bytes, encoder->capacity);
        encoder->failed = !grown;
        encoder->bytes = grown ? grown : encoder->bytes;
    }
    if (encoder->failed || size == 0)
        return;
    memcpy(encoder->bytes + encoder->size, bytes, size);
    encoder->size += size;
}

void encode_number(Encoder *encoder, uint64_t number, size_t size)
{
    encode_bytes(encoder, &number, size);
}

void encode_section(Encoder *encoder, const void *bytes, size_t size)
{
    encode_number(encoder, size, sizeof(uint32_t));
    encode_bytes(encoder, bytes, size);
}

const uint8_t *decode_bytes(Decoder *decoder, size_t size)
{
    decoder->failed |= size > (size_t)(decoder->end - decoder->at);
    if (decoder->failed)
        return NULL;
    decoder->at += size;
    return decoder->at - size;
}

uint64_t decode_number(Decoder *decoder, size_t size, uint64_t most)
{
    uint64_t number = 0;
    const uint8_t *bytes = decode_bytes(decoder, size);
    if (bytes)
        memcpy(&number, bytes, size);
    decoder->failed |= number > most;
    return decoder->failed ? 0 : number;
}

Decoder decode_section(Decoder *decoder)
{
    const size_t size = decode_number(decoder, sizeof(uint32_t), UINT32_MAX);
    const uint8_t *start = decode_bytes(decoder, size);
    return start ? (Decoder){start, start + size, false} : *decoder;
}

bool decoder_finished(const Decoder *decoder)
{
    return !decoder->failed && decoder->at == decoder->end;
}
