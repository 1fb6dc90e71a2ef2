/* --svg: one document that draws every record's solution, each under the one before. Its size comes
 * first and is known last, so the drawing is held until the input ends. */
#pragma once

#include "query/output/printer.h"

/* It starts as all zeros, and one thread fills it. */
typedef struct {
    Buffer drawing;
    uint32_t width, height; /* in pixels, without the margins */
} Svg;

/* These end the process if the document grows too large. `answer` holds the record's distance and
 * solution first. */
void svg_add_solution(Svg *svg, const Printer *printer, const Batch *batch, uint32_t record,
                      const Answers *answer);
void svg_add_bad_record(Svg *svg, const Batch *batch, uint32_t record);

/* Prints the document, and frees it. */
void svg_finish(Svg *svg);
