#include "lib/definition/parser.h"

void *parser_allocate(Parser *parser, size_t count, size_t size)
{
    void *items = arena_allocate(&parser->puzzle->arena, count, size);
    if (!items)
        (void)OUT_OF_MEMORY(parser->scanner.error);
    return items;
}

/* The room doubles each time that the count reaches a power of two. */
void *parser_grow(Parser *parser, void *items, size_t count, size_t size)
{
    enum { FIRST_ROOM = 4 };
    if (count > 0 && (count < FIRST_ROOM || (count & (count - 1)) != 0))
        return items;
    void *grown = parser_allocate(parser, MAX(2 * count, FIRST_ROOM), size);
    return grown && count > 0 ? memcpy(grown, items, count * size) : grown;
}

bool parser_next_in_block(Parser *parser, uint32_t start)
{
    return scanner_next(&parser->scanner) ||
           REJECT(&parser->scanner, "the block that starts on line %u has no End", start);
}
