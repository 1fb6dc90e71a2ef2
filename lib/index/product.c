#include "lib/index/product.h"

#include <stdlib.h>

#include "lib/index/cosets.h"
#include "lib/index/orbits.h"
#include "lib/puzzle/view.h"

enum { DISTINCT, REPEATED, FACTORS };

typedef struct {
    Puzzle *puzzle;
    View view;
    Numbering *numbering;
} Factor;

typedef struct {
    Numbering numbering;
    Factor factors[FACTORS];
} Product;

bool product_applies(const Puzzle *puzzle)
{
    bool has[FACTORS] = {false};
    for (uint32_t cell = 0; cell < puzzle->cells; cell++)
        has[orbit_repeats(puzzle, cell)] |= !puzzle->modulus[cell];
    return puzzle->is_group && puzzle->exact_goal && has[DISTINCT] && has[REPEATED];
}

static bool make_factor(const Puzzle *puzzle, bool repeats, Factor *factor)
{
    uint16_t slots[MAX_CELLS];
    KeptSet *parts = calloc(puzzle->set_count, sizeof *parts);
    KeptSet *part = parts;
    for (const Set *set = puzzle->sets; parts && set < puzzle->sets + puzzle->set_count; set++) {
        *part = (KeptSet){.set = set, .slots = slots + set->first, .twists = true};
        for (uint32_t piece = 0; piece < LENGTH(part->label); piece++)
            part->label[piece] = (uint8_t)piece;
        for (uint16_t cell = set->first; cell < set->first + set->pieces; cell++)
            if (orbit_repeats(puzzle, cell) == repeats)
                slots[set->first + part->size++] = cell;
        part += part->size > 0;
    }
    if (parts)
        factor->puzzle =
            quotient_create(puzzle, parts, (uint32_t)(part - parts), false, &factor->view);
    free(parts);
    return factor->puzzle;
}

static void rank(const Numbering *numbering, const Pack *states, const uint8_t *homes,
                 Places *places, Pack *scratch)
{
    const Factor *factors = ((const Product *)numbering)->factors;
    Places repeated;
    for (const Factor *factor = factors; factor < factors + FACTORS; factor++) {
        for (uint32_t cell = 0; cell < factor->puzzle->cells; cell++)
            scratch[cell] = states[factor->view.cells[cell].source];
        factor->numbering->kind->rank(factor->numbering, scratch, homes,
                                      factor == factors ? places : &repeated,
                                      pack_at(factor->puzzle, scratch, 1));
    }
    const uint32_t weight = factors[DISTINCT].numbering->rows_per_run;
    EACH_LANE (l) {
        places->at[ROW][l] += repeated.at[ROW][l] * weight;
        places->placed[l] &= repeated.placed[l];
    }
    places_clear_unplaced(places);
}

static void unrank(const Numbering *numbering, const Places *places, Pack *states, Lanes homes,
                   Pack *scratch)
{
    const Factor *factors = ((const Product *)numbering)->factors;
    Places parts[FACTORS] = {*places};
    lanes_divide(parts[DISTINCT].at[ROW], factors[DISTINCT].numbering->rows_per_run,
                 parts[REPEATED].at[ROW]);
    for (const Factor *factor = factors; factor < factors + FACTORS; factor++) {
        factor->numbering->kind->unrank(factor->numbering, &parts[factor - factors], scratch, homes,
                                        pack_at(factor->puzzle, scratch, 1));
        for (uint32_t cell = 0; cell < factor->puzzle->cells; cell++)
            states[factor->view.cells[cell].source] = scratch[cell];
    }
}

static void encode(const Numbering *numbering, Encoder *encoder)
{
    const Numbering *cosets = ((const Product *)numbering)->factors[DISTINCT].numbering;
    cosets->kind->encode(cosets, encoder);
}

static void release(Numbering *numbering)
{
    for (size_t number = 0; number < FACTORS; number++) {
        numbering_free(((Product *)numbering)->factors[number].numbering);
        puzzle_free(((Product *)numbering)->factors[number].puzzle);
    }
}

/* With no decoder, it works the cosets out. */
static bool number_factors(Product *product, Decoder *decoder)
{
    Factor *distinct = &product->factors[DISTINCT];
    Orbits *orbits = orbits_analyse(product->factors[REPEATED].puzzle);
    product->factors[REPEATED].numbering = (Numbering *)orbits;
    distinct->numbering =
        decoder ? cosets_decode(distinct->puzzle, decoder) : cosets_create(distinct->puzzle);
    if (!orbits || !distinct->numbering)
        return false;
    const bool fits = orbits->size * distinct->numbering->rows_per_run < UINT32_MAX &&
                      orbits_arrange(orbits, 1, false);
    if (decoder)
        decoder->failed |= !fits;
    Numbering *numbering = &product->numbering;
    numbering->rows_per_run = orbits->numbering.rows_per_run * distinct->numbering->rows_per_run;
    numbering->columns = distinct->numbering->columns;
    numbering->stride = distinct->numbering->stride;
    numbering->map_count = distinct->numbering->map_count;
    numbering->was_listed = true;
    return fits;
}

Numbering *product_decode(const Puzzle *puzzle, Decoder *decoder)
{
    static const NumberingKind kind = {NUMBERING_PRODUCT, rank,   unrank,
                                       cosets_map_keys,   encode, release};
    if (decoder && (decoder->failed |= !product_applies(puzzle)))
        return NULL;
    Product *product = numbering_create(&kind, puzzle, sizeof *product);
    if (product && make_factor(puzzle, false, &product->factors[DISTINCT]) &&
        make_factor(puzzle, true, &product->factors[REPEATED]) && number_factors(product, decoder))
        return &product->numbering;
    numbering_free((Numbering *)product);
    return NULL;
}

Numbering *product_create(const Puzzle *puzzle)
{
    return product_decode(puzzle, NULL);
}
