/* The numbers that the writer and the reader of a stored puzzle share. */
#pragma once

#include "lib/puzzle/rules.h"

/* The sections, in the order in which they are stored. A reader skips those that it does not know
 * from FIRST_OPTIONAL_TAG on. */
enum {
    TAG_RULES = 1,
    TAG_SETS,
    TAG_GOALS,
    TAG_BLOCKS,
    TAG_ILLEGALS,
    TAG_LISTED,
    TAG_MOVES,
    FIRST_OPTIONAL_TAG = 128,
    TAG_DRAWING = FIRST_OPTIONAL_TAG,
    TAG_PATTERNS,
    TAG_STICKERS,
};

enum { FLAG_REACH = 1, FLAG_ONE_WAY = 2 };

/* How a kept move is stored. */
enum { FORM_POWER, FORM_PERMUTATION, FORM_SLIDE };

/* The rules, by their stored number. */
enum { KINDS_OF_RULES = 3 };
static const Rules *const stored_rules[KINDS_OF_RULES] = {&permutation_rules, &bandaged_rules,
                                                          &slide_rules};
