#include "query/write/printer.h"

#include <stdlib.h>

#include "lib/cli/arguments.h"
#include "lib/cli/report.h"
#include "query/read/source.h"
#include "query/write/fields.h"

static void add_format(Template *template, const char *format)
{
    Error error;
    if (!template_add_format(template, format, &error))
        usage_error("%s", error.text);
}

static void build_json(Printer *printer, const Options *options)
{
    const char *opening = options->labelled ? "{\"id\":\"%k\"," : "{";
    const char *states = options->pairs ? "\"state\":[%s],\"goal\":[%g]," : "\"state\":[%s],";
    add_format(&printer->solved, opening);
    add_format(&printer->solved, states);
    add_format(&printer->solved, "\"distance\":%d,\"moves\":[%m]}\n");
    add_format(&printer->unsolvable, opening);
    add_format(&printer->unsolvable, states);
    add_format(&printer->unsolvable, "\"distance\":null,\"moves\":null}\n");
    add_format(&printer->bad, opening);
    add_format(&printer->bad, "\"error\":\"");
    template_add_field(&printer->bad, FIELD_CAUSE);
    add_format(&printer->bad, "\"}\n");
}

static void build_text(Printer *printer, const Options *options)
{
    const char *label = options->labelled ? "%k\t" : "";
    if (options->format) {
        add_format(&printer->solved, options->format);
    } else {
        add_format(&printer->solved, label);
        add_format(&printer->solved, options->check           ? ""
                                     : options->distance_only ? "%d\n"
                                                              : "%d\t%m\n");
    }
    if (options->unsolvable) {
        add_format(&printer->unsolvable, label);
        template_add_text(&printer->unsolvable, options->unsolvable);
        template_add_text(&printer->unsolvable, "\n");
    }
    add_format(&printer->bad, label);
    add_format(&printer->bad, "error\n");
    if (template_uses(&printer->solved, FIELD_LABEL) && !options->labelled)
        usage_error("--format: %%k needs --id");
}

static size_t room_for(const Printer *printer, const Template *template)
{
    const size_t state = (size_t)printer->frame->puzzle->cells * MAX_CELL_SIZE;
    const size_t moves = printer->moves.texts ? spelling_room(&printer->moves) : 0;
    const size_t sizes[] = {
        [FIELD_DISTANCE] = MAX_NUMBER_SIZE,
        [FIELD_NUMBER] = MAX_NUMBER_SIZE,
        [FIELD_MOVES] = moves,
        [FIELD_LOWER_MOVES] = moves,
        [FIELD_FIRST_MOVE] = moves,
        [FIELD_STATE] = state,
        [FIELD_GOAL] = state,
        [FIELD_LABEL] = (size_t)MAX_LINE * MAX_ESCAPE_SIZE,
        [FIELD_CAUSE] = sizeof(Error) * MAX_ESCAPE_SIZE,
    };
    size_t room = 1;
    for (size_t at = 0; at < template->segments.size; at += sizeof(Segment))
        room += SHORT_TEXT + sizes[((const Segment *)(template->segments.bytes + at))->field];
    return room;
}

bool printer_needs_moves(const Printer *printer)
{
    return template_uses(&printer->solved, FIELD_MOVES) ||
           template_uses(&printer->solved, FIELD_LOWER_MOVES) ||
           template_uses(&printer->solved, FIELD_FIRST_MOVE);
}

void printer_start(Printer *printer, const Options *options, const Frame *frame, Packing packing)
{
    *printer = (Printer){.frame = frame, .json = options->json};
    if (!options->quiet)
        (options->json ? build_json : build_text)(printer, options);
    Manner manner = {.notation = options->notation, .json = options->json};
    if (printer_needs_moves(printer) || options->show)
        spelling_start(&printer->moves, frame->puzzle, packing, manner);
    manner.lower_case = true;
    if (template_uses(&printer->solved, FIELD_LOWER_MOVES))
        spelling_start(&printer->lower_moves, frame->puzzle, packing, manner);
    printer->distances = allocated(calloc(packing.max_length + 2, sizeof(uint64_t)));
    for (uint32_t slot = 0; slot < packing.max_length + 2; slot++) {
        char text[MAX_NUMBER_SIZE + 8] = "-1";
        const uint64_t size = slot ? (uint64_t)(put_number(text, slot - 1) - text) : 2;
        printer->distances[slot] = load_word(text) << 8 >> 8 | size << 56;
    }
    printer->room =
        MAX(room_for(printer, &printer->solved), room_for(printer, &printer->unsolvable));
}

void printer_free(Printer *printer)
{
    buffer_free(&printer->solved.segments);
    buffer_free(&printer->unsolvable.segments);
    buffer_free(&printer->bad.segments);
    spelling_free(&printer->moves);
    spelling_free(&printer->lower_moves);
    free(printer->distances);
}

/* One record, as the fields see it. */
typedef struct {
    const Batch *batch;
    uint32_t record;
    int32_t distance;
    const uint64_t *solution;
    const char *cause;
} Subject;

static char *put_rare_field(const Printer *printer, Field field, Subject subject, char *out)
{
    const Frame *frame = printer->frame;
    const Batch *batch = subject.batch;
    const uint8_t *states = batch_states(batch, subject.record);
    const uint8_t *start = frame_start_of(frame, states);
    const uint32_t length = (uint32_t)MAX(subject.distance, 0);
    switch (field) {
    case FIELD_MOVES:
        return spell(&printer->moves, out, start, subject.solution, length);
    case FIELD_LOWER_MOVES:
        return spell(&printer->lower_moves, out, start, subject.solution, length);
    case FIELD_FIRST_MOVE:
        return length ? spell_move(&printer->moves, out, start,
                                   solution_move(printer->moves.packing, subject.solution, 0))
                      : out;
    case FIELD_STATE:
    case FIELD_GOAL:
        return put_state(out, frame->puzzle,
                         field == FIELD_STATE ? states : frame_goal_of(frame, states),
                         printer->json ? ',' : ' ');
    case FIELD_LABEL:
        return (printer->json ? put_json_text : put_plain_text)(
            out, batch_text(batch, &batch->labels, subject.record));
    case FIELD_NUMBER:
        return put_number(out, batch->records_before + subject.record + 1);
    case FIELD_CAUSE:
        return put_json_text(out, (Text){subject.cause, subject.cause + strlen(subject.cause)});
    default:
        return out;
    }
}

INLINE char *put_segment(const Printer *printer, const Segment *segment, Field field,
                         Subject subject, char *out)
{
    if (field == FIELD_DISTANCE) {
        const uint64_t text = printer->distances[subject.distance + 1];
        store_word(out, text);
        out += text >> 56;
    } else if (field == FIELD_MOVES && printer->moves.slot_size == 4) {
        out =
            spell(&printer->moves, out, NULL, subject.solution, (uint32_t)MAX(subject.distance, 0));
    } else if (field != FIELD_NONE) {
        out = put_rare_field(printer, field, subject, out);
    }
    memcpy(out, segment->text, SHORT_TEXT);
    return out + segment->size;
}

INLINE char *put_record(const Printer *printer, const Template *template, Subject subject,
                        char *out)
{
    const Segment *segments = (const Segment *)template->segments.bytes;
    for (size_t i = 0, count = template->segments.size / sizeof(Segment); i < count; i++)
        out = put_segment(printer, &segments[i], segments[i].field, subject, out);
    return out;
}

static char *put_records(const Printer *printer, Subject subject, uint32_t count, Answers answers,
                         char *restrict out)
{
    const Template *unsolvable = printer->unsolvable.segments.size ? &printer->unsolvable : NULL;
    for (size_t i = 0; i < count; i++, subject.record++) {
        subject.distance = answers.distances[i];
        subject.solution = answers_from(&answers, i).solutions;
        out = put_record(
            printer, unsolvable && subject.distance == UNSOLVABLE ? unsolvable : &printer->solved,
            subject, out);
    }
    return out;
}

void print_answers(const Printer *printer, const Batch *batch, uint32_t first, uint32_t count,
                   const Answers *answers, Output *output)
{
    const uint32_t at_once = (uint32_t)MAX(OUTPUT_SIZE / 8 / printer->room, 1);
    for (uint32_t done = 0; done < count; done += at_once) {
        const uint32_t now = MIN(count - done, at_once);
        char *out = output_room(output, now * printer->room);
        output_advance(output,
                       put_records(printer, (Subject){.batch = batch, .record = first + done}, now,
                                   answers_from(answers, done), out));
    }
}

void print_bad_record(const Printer *printer, const Batch *batch, uint32_t record,
                      const char *cause, Output *output)
{
    char *out = output_room(output, room_for(printer, &printer->bad));
    output_advance(output,
                   put_record(printer, &printer->bad,
                              (Subject){batch, record, UNSOLVABLE, &(uint64_t){0}, cause}, out));
}
