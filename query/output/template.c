#include "query/output/template.h"

void template_add_field(Template *template, Field field)
{
    buffer_append(&template->segments, &(Segment){.field = field}, sizeof(Segment));
    template->fields |= 1U << field;
}

static Segment *last_segment(const Template *template)
{
    return (Segment *)(template->segments.bytes + template->segments.size) - 1;
}

static void add_byte(Template *template, char byte)
{
    if (template->segments.size == 0 || last_segment(template)->size == SHORT_TEXT)
        template_add_field(template, FIELD_NONE);
    Segment *segment = last_segment(template);
    segment->text[segment->size++] = byte;
}

void template_add_text(Template *template, const char *text)
{
    for (; *text; text++)
        add_byte(template, *text);
}

bool template_add_format(Template *template, const char *format, Error *error)
{
    static const char directives[] = "dml1sgkiantv"; /* in the order of Field */
    static const char escapes[] = "nt\\";
    for (const char *at = format; *at; at++) {
        if (*at != '%' && *at != '\\') {
            add_byte(template, *at);
            continue;
        }
        const char *known = *at == '%' ? directives : escapes;
        const char *found = at[1] ? strchr(known, at[1]) : NULL;
        if (*at == '%' && at[1] == '%')
            add_byte(template, '%');
        else if (!found)
            return FAIL(error, "--format: '%.2s' means nothing; write %c%c for a plain %c", at, *at,
                        *at, *at);
        else if (*at == '%')
            template_add_field(template, (Field)(FIELD_DISTANCE + (found - known)));
        else
            add_byte(template, "\n\t\\"[found - known]);
        at++;
    }
    return true;
}
