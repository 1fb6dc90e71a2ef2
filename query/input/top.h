/* The top of a file: its header, and the titles above that. */
#pragma once

#include "query/input/window.h"

/* Each is a line of the window, or the empty one after its last. */
typedef struct {
    const Tried *header;
    const Tried *first_good; /* or the first with a mistyped state, if that is earlier */
    const Tried *below;      /* the first line that is not skipped */
    bool is_doubtful;        /* the first good line may as well number the columns */
} Top;

Top top_find(const Reading *reading, const Window *window);

/* Notes each line that is skipped, and follows the header's names or refuses the file. */
void top_read(const Reading *reading, const Window *window, const Top *top);
