/* --show: draws the board after each move of a solution. */
#pragma once

#include "query/output/printer.h"

typedef struct {
    bool terminal, colour;
    uint32_t width; /* in characters */
} Screen;

Screen screen_of_output(void);

/* `answer` holds the record's distance and solution first. */
void show_solution(const Printer *printer, const Screen *screen, const uint8_t *states,
                   const Answers *answer, Output *output);
