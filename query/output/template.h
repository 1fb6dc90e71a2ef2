/* A --format text, compiled. The default output, -n and --json are templates too. */
#pragma once

#include "lib/base/error.h"
#include "query/buffer.h"

typedef enum {
    FIELD_NONE,
    FIELD_DISTANCE,
    FIELD_MOVES,
    FIELD_LOWER_MOVES,
    FIELD_FIRST_MOVE,
    FIELD_STATE,
    FIELD_GOAL,
    FIELD_LABEL,
    FIELD_NUMBER,
    FIELD_BEST_MOVES,
    FIELD_NODES,
    FIELD_SECONDS,
    FIELD_VERDICT,
    FIELD_CAUSE,      /* of a bad record; only in our own templates */
    FIELD_SAFE_LABEL, /* that no spreadsheet would run; likewise */
    FIELD_DETAIL,     /* of a verdict; likewise */
    FIELD_MORE_THAN,  /* the depth that a stopped search has ruled out; likewise */
    FIELDS
} Field;

enum { SHORT_TEXT = 16 };

/* A field and the text after it. Longer text goes on in further segments. */
typedef struct {
    char text[SHORT_TEXT];
    uint32_t size;
    Field field;
} Segment;

typedef struct {
    Buffer segments;
    uint32_t fields; /* a bit for each kind that is used */
} Template;

void template_add_field(Template *template, Field field);
void template_add_text(Template *template, const char *text);

/* Adds a format with its % and \ escapes. */
bool template_add_format(Template *template, const char *format, Error *error);

INLINE bool template_uses(const Template *template, Field field)
{
    return template->fields >> field & 1;
}

INLINE size_t template_length(const Template *template)
{
    return template->segments.size / sizeof(Segment);
}

INLINE const Segment *template_segments(const Template *template)
{
    return (const Segment *)template->segments.bytes;
}
