#include "lib/index/decode.h"

#include "lib/index/cosets.h"
#include "lib/index/listed.h"
#include "lib/index/orbits.h"
#include "lib/index/product.h"

void numbering_encode(const Numbering *numbering, Encoder *encoder)
{
    encode_number(encoder, numbering->kind->code, 1);
    numbering->kind->encode(numbering, encoder);
}

Numbering *numbering_decode(const Puzzle *puzzle, Decoder *decoder, Plane *pilots)
{
    switch (decode_number(decoder, 1, UINT8_MAX)) {
    case NUMBERING_ORBITS:
        return orbits_decode(puzzle, decoder);
    case NUMBERING_COSETS:
        return cosets_decode(puzzle, decoder);
    case NUMBERING_LISTED:
        return listed_decode(puzzle, decoder, pilots);
    case NUMBERING_PRODUCT:
        return product_decode(puzzle, decoder);
    default:
        decoder->failed = true;
        return NULL;
    }
}
