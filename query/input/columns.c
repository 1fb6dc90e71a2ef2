#include "query/input/columns.h"

enum { MAX_COLUMN = 1 << 16 };

const char *const role_names[PARTS] = {"id", "state", "goal", "answer"};

static bool add_role(Columns *columns, char *text, Error *error)
{
    char *value = strchr(text, '=');
    Part role = 0;
    while (value && role < PARTS && !text_is(text_trim((Text){text, value}), role_names[role]))
        role++;
    if (!value || role == PARTS || !*++value)
        return FAIL(error, "'%s' is not ROLE=COLUMN, where ROLE is id, state, goal or answer",
                    text);
    if (columns_have(columns, role))
        return FAIL(error, "%s is given twice", role_names[role]);
    const char *dash = strchr(value, '-');
    const Text first = dash ? (Text){value, dash} : text_of(value);
    const Text last = dash ? text_of(dash + 1) : first;
    if (!text_is_number(first) || !text_is_number(last)) {
        columns->names[role] = value;
        columns->by_name = true;
        return true;
    }
    if (text_number(first) == 0 || text_number(last) < text_number(first) ||
        text_number(last) > MAX_COLUMN)
        return FAIL(error, "%s: columns run upwards from 1 to %d", text, MAX_COLUMN);
    columns->ranges[role] =
        (ColumnRange){(uint32_t)text_number(first), (uint32_t)text_number(last)};
    return true;
}

bool columns_add(Columns *columns, char *text, Error *error)
{
    columns->given = true;
    for (char *next; text; text = next) {
        next = strchr(text, ',');
        if (next)
            *next++ = '\0';
        if (!add_role(columns, text, error))
            return false;
    }
    return true;
}

bool columns_are_apart(const ColumnRange *ranges, Error *error)
{
    for (Part role = 0; role < PARTS; role++)
        for (Part other = 0; other < role; other++) {
            const uint32_t shared = MAX(ranges[role].first, ranges[other].first);
            if (shared > 0 && shared <= MIN(ranges[role].last, ranges[other].last))
                return FAIL(error, "%s and %s share column %u", role_names[other], role_names[role],
                            shared);
        }
    return true;
}
