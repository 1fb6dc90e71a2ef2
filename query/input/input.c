/* A chunk can only be read after the one before it, which may leave a record unfinished, so the
 * chunks pass a turnstile in order. But most chunks leave nothing. So a thread first reads its
 * chunk alone, on that guess, and at the turnstile only corrects the line numbers. If the guess was
 * wrong, it reads the chunk again there. */
#include "query/input/input.h"

#include "lib/base/threads.h"
#include "query/input/operands.h"
#include "query/input/reader.h"

typedef struct {
    Turnstile order;
    const Schema *schema;
    char *const *operands;
    uint64_t records; /* guarded by `order`, as `carry` is */
    Carry carry;
    Source source;
} Input;

typedef struct {
    Chunk chunk;
    Reader reader;
    uint64_t known_file; /* whose layout `guess` has */
    bool may_guess;      /* the slot's last chunk neither found nor left a record unfinished */
    Carry guess;
} Slot;

static bool claim(void *context, void *memory, uint64_t ticket)
{
    Input *input = context;
    Slot *slot = memory;
    if (!*input->operands)
        return source_next(&input->source, &slot->chunk);
    if (ticket == 0)
        operands_to_chunk(input->schema, input->operands, &slot->chunk);
    return ticket == 0;
}

/* Reads the chunk as if it followed a finished record. False unless it ends with one too. */
static bool read_on_guess(Slot *slot, Batch *batch)
{
    Carry *guess = &slot->guess;
    if (!slot->may_guess || slot->chunk.file != slot->known_file || slot->chunk.last)
        return false;
    guess->held.size = guess->progress.lines = guess->progress.records = 0;
    drop_pending(&guess->progress.pending);
    reader_read(&slot->reader, guess, &slot->chunk, batch);
    return carries_nothing(guess);
}

static void adopt_guess(Progress *progress, const Progress *guess, Batch *batch)
{
    for (size_t i = 0; i < batch_fault_count(batch); i++)
        batch_faults(batch)[i].line += progress->lines;
    progress->lines += guess->lines;
    progress->records += guess->records;
}

static void fill(void *context, void *memory, uint64_t ticket, Batch *batch)
{
    Input *input = context;
    Slot *slot = memory;
    Carry *carry = &input->carry;
    slot->reader.schema = input->schema;
    const bool guessed = read_on_guess(slot, batch);

    turnstile_enter(&input->order, ticket);
    const bool starts_afresh = carries_nothing(carry);
    if (guessed && starts_afresh)
        adopt_guess(&carry->progress, &slot->guess.progress, batch);
    else
        reader_read(&slot->reader, carry, &slot->chunk, batch);
    batch->records_before = input->records;
    input->records += batch->count;
    /* Where records have several lines, most chunks start inside one, and a wrong guess is slow. */
    slot->may_guess = starts_afresh && carries_nothing(carry) && !slot->chunk.last &&
                      slot->reader.stencil.lines <= 1;
    if (slot->may_guess && slot->known_file != slot->chunk.file) {
        slot->guess.progress.layout = carry->progress.layout;
        slot->known_file = slot->chunk.file;
    }
    turnstile_leave(&input->order);
}

static void release(void *memory)
{
    Slot *slot = memory;
    buffer_free(&slot->chunk.memory);
    buffer_free(&slot->guess.held);
    reader_free(&slot->reader);
}

Feed input_feed(const Schema *schema, char *const *operands, const char *const *paths)
{
    static Input input; /* zeros, so that the pages that it leaves untouched cost nothing */
    input.order = (Turnstile)TURNSTILE_INITIALIZER;
    input.schema = schema;
    input.operands = operands;
    input.source.paths = paths;
    input.source.tells_pauses = !schema->lines;
    return (Feed){&input, sizeof(Slot), claim, fill, release};
}
