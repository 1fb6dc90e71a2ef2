#include "query/output/printer.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/cli/arguments.h"
#include "lib/cli/report.h"
#include "query/output/fields.h"

enum { MAX_BRIEF_TEXT = 2 }; /* what fits a word beside a distance and their size */

static void add_format(Template *template, const char *format)
{
    Error error;
    if (!template_add_format(template, format, &error))
        usage_error("%s", error.text);
}

/* Under --check, a verdict takes the place of the moves. With no moves, the object stays open. */
static void add_json(Template *template, const Options *options, const char *distance,
                     const char *moves)
{
    add_format(template, options->labelled ? "{\"id\":\"%k\"," : "{");
    add_format(template, options->pairs ? "\"state\":[%s],\"goal\":[%g]," : "\"state\":[%s],");
    add_format(template, distance);
    if (!moves)
        return;
    add_format(template, options->check ? ",\"verdict\":\"%v\",\"detail\":\"" : moves);
    if (options->check)
        template_add_field(template, FIELD_DETAIL);
    add_format(template, options->check ? "\"}\n" : "}\n");
}

static void build_json(Printer *printer, const Options *options)
{
    add_json(&printer->solved, options, "\"distance\":%d", ",\"moves\":[%m]");
    add_json(&printer->unsolvable, options, "\"distance\":null", ",\"moves\":null");
    add_json(&printer->stopped, options, "\"distance\":null,\"more_than\":", NULL);
    template_add_field(&printer->stopped, FIELD_MORE_THAN);
    add_format(&printer->stopped, ",\"moves\":null}\n");
    add_format(&printer->bad, options->labelled ? "{\"id\":\"%k\",\"error\":\"" : "{\"error\":\"");
    template_add_field(&printer->bad, FIELD_CAUSE);
    add_format(&printer->bad, "\"}\n");
}

static void add_label(Template *template, const Options *options)
{
    if (!options->labelled)
        return;
    template_add_field(template, FIELD_SAFE_LABEL);
    template_add_text(template, "\t");
}

static void build_text(Printer *printer, const Options *options)
{
    if (options->format) {
        add_format(&printer->solved, options->format);
    } else if (options->from_table && !options->answers) {
        add_format(&printer->solved, options->scramble ? "%m\n" : "%s\n");
        if (options->scramble)
            add_format(&printer->unsolvable, "%d\n");
    } else if (options->check) {
        add_label(&printer->solved, options);
        add_format(&printer->solved, "%v\t");
        template_add_field(&printer->solved, FIELD_DETAIL);
        template_add_text(&printer->solved, "\n");
    } else {
        add_label(&printer->solved, options);
        add_format(&printer->solved, options->distance_only ? "%d\n" : "%d\t%m\n");
    }
    if (options->unsolvable) {
        add_label(&printer->unsolvable, options);
        template_add_text(&printer->unsolvable, options->unsolvable);
        template_add_text(&printer->unsolvable, "\n");
    }
    add_label(&printer->bad, options);
    add_format(&printer->bad, "error\n");
    if (template_uses(&printer->solved, FIELD_LABEL) && !options->labelled)
        usage_error("--format: %%k needs --id");
    if (template_uses(&printer->solved, FIELD_VERDICT) && !options->check)
        usage_error("--format: %%v needs --check");
    if (template_uses(&printer->solved, FIELD_BEST_MOVES) && options->all)
        usage_error("--format: %%a does not go with --all, where %%1 gives each first move");
    if (template_uses(&printer->solved, FIELD_LOWER_MOVES) && names_differ_by_case(printer->puzzle))
        usage_error("--format: %%l would confuse this puzzle's moves, as some differ only by case");
}

static size_t room_for(const Printer *printer, const Template *template)
{
    const size_t state = (size_t)printer->puzzle->cells * MAX_CELL_SIZE;
    const size_t moves = printer->moves.texts ? spelling_room(&printer->moves) : 0;
    const size_t sizes[FIELDS] = {
        [FIELD_BEST_MOVES] = (size_t)printer->puzzle->move_count * (printer->moves.longest + 1),
        [FIELD_NODES] = MAX_NUMBER_SIZE,
        [FIELD_SECONDS] = (size_t)2 * MAX_NUMBER_SIZE,
        [FIELD_VERDICT] = MAX_NUMBER_SIZE,
        [FIELD_DETAIL] = sizeof(Grade) * MAX_ESCAPE_SIZE,
        [FIELD_MORE_THAN] = MAX_NUMBER_SIZE,
        [FIELD_DISTANCE] = MAX_NUMBER_SIZE,
        [FIELD_NUMBER] = MAX_NUMBER_SIZE,
        [FIELD_MOVES] = moves,
        [FIELD_LOWER_MOVES] = moves,
        [FIELD_FIRST_MOVE] = moves,
        [FIELD_STATE] = state,
        [FIELD_GOAL] = state,
        [FIELD_LABEL] = (size_t)MAX_LABEL * MAX_ESCAPE_SIZE,
        [FIELD_SAFE_LABEL] = MAX_LABEL + 1,
        [FIELD_CAUSE] = sizeof(Error) * MAX_ESCAPE_SIZE,
    };
    size_t room = 1;
    for (size_t i = 0; i < template_length(template); i++)
        room += SHORT_TEXT + sizes[template_segments(template)[i].field];
    return room;
}

bool printer_needs_moves(const Printer *printer)
{
    return template_uses(&printer->solved, FIELD_MOVES) ||
           template_uses(&printer->solved, FIELD_LOWER_MOVES) ||
           template_uses(&printer->solved, FIELD_FIRST_MOVE);
}

INLINE char *put_segment_text(const Segment *segment, char *out)
{
    memcpy(out, segment->text, SHORT_TEXT);
    return out + segment->size;
}

/* The usual templates are a distance, which may follow a label and may be followed by letters. */
static bool is_brief(const Printer *printer)
{
    const Template *solved = &printer->solved;
    const Segment *segments = template_segments(solved);
    const size_t first = template_uses(solved, FIELD_SAFE_LABEL);
    const size_t length = template_length(solved) - first;
    const bool with_letters = length == 2 && segments[first + 1].field == FIELD_MOVES &&
                              printer->moves.is_in_letters &&
                              segments[first + 1].size <= sizeof(uint32_t);
    return (length == 1 || with_letters) && segments[first].field == FIELD_DISTANCE &&
           segments[first].size <= MAX_BRIEF_TEXT && template_length(&printer->unsolvable) == 0 &&
           template_length(&printer->stopped) == 0;
}

/* From -1 up: the distance and the segment's text, with their size in the top byte. */
static uint64_t *tabulate_distances(uint32_t most, const Segment *segment)
{
    uint64_t *texts = allocated(calloc(most + 2, sizeof *texts));
    for (uint32_t slot = 0; slot < most + 2; slot++) {
        char text[MAX_NUMBER_SIZE + SHORT_TEXT] = "-1";
        const char *end = put_segment_text(segment, slot ? put_number(text, slot - 1) : text + 2);
        texts[slot] = load_word(text) << 8 >> 8 | (uint64_t)(end - text) << 56;
    }
    return texts;
}

void printer_start(Printer *printer, const Options *options, const Puzzle *puzzle,
                   const Question *question, Packing packing)
{
    *printer = (Printer){
        .puzzle = puzzle, .question = question, .packing = packing, .json = options->json};
    if (!options->quiet)
        (options->json ? build_json : build_text)(printer, options);
    Manner manner = {.notation = options->notation, .json = options->json};
    if (printer_needs_moves(printer) || options->show || options->svg ||
        template_uses(&printer->solved, FIELD_BEST_MOVES))
        spelling_start(&printer->moves, puzzle, packing, manner);
    manner.lower_case = true;
    if (template_uses(&printer->solved, FIELD_LOWER_MOVES))
        spelling_start(&printer->lower_moves, puzzle, packing, manner);
    printer->distances = tabulate_distances(packing.max_length, &(Segment){.size = 0});
    if (is_brief(printer))
        printer->brief = tabulate_distances(packing.max_length,
                                            template_segments(&printer->solved) +
                                                template_uses(&printer->solved, FIELD_SAFE_LABEL));
    for (uint32_t set = 0; set < puzzle->set_count; set++)
        printer->has_letters |= puzzle->sets[set].letters != NULL;
    printer->bad_room = room_for(printer, &printer->bad);
    printer->room =
        MAX(room_for(printer, &printer->solved), room_for(printer, &printer->unsolvable)) +
        room_for(printer, &printer->stopped);
}

static const Grade no_grade;

/* One record, as the fields see it. */
typedef struct {
    const Batch *batch;
    uint32_t record;
    const uint8_t *states;
    int32_t distance;
    const uint64_t *solution;
    const Answers *answers; /* that have the rest, for record `number` */
    size_t number;
    const Grade *grade;
    const char *cause;
} Subject;

INLINE char *put_distance(const uint64_t *texts, int32_t distance, char *out)
{
    const uint64_t text = texts[distance + 1];
    store_word(out, text);
    return out + (text >> 56);
}

static char *put_best_moves(const Printer *printer, const Subject *subject, char *out)
{
    const MoveSet *moves = &subject->answers->best_moves[subject->number];
    const char *start = out;
    for (uint32_t word = 0; 64 * word < printer->puzzle->move_count; word++)
        for (uint64_t left = moves->words[word]; left; left &= left - 1) {
            out =
                spell_move(&printer->moves, out, question_start(printer->question, subject->states),
                           64 * word + lowest_bit(left));
            *out++ = ' ';
        }
    return out - (out > start);
}

/* These are too rare to be worth inlining. */
static char *put_rare_field(Field field, const Subject *subject, char *out)
{
    const Effort *efforts = subject->answers ? subject->answers->efforts : NULL;
    const Effort effort = efforts ? efforts[subject->number] : (Effort){0};
    switch (field) {
    case FIELD_DISTANCE:
        return put_number(stpcpy(out, ">"), (uint64_t)more_than(subject->distance));
    case FIELD_MORE_THAN:
        return put_number(out, (uint64_t)more_than(subject->distance));
    case FIELD_NODES:
        return put_number(out, effort.nodes);
    case FIELD_SECONDS:
        return out + snprintf(out, (size_t)2 * MAX_NUMBER_SIZE, "%.6f", effort.seconds);
    default:
        return put_json_text(out, (Text){subject->cause, subject->cause + strlen(subject->cause)});
    }
}

INLINE char *put_label(const Printer *printer, Field field, const Batch *batch, uint32_t record,
                       char *out)
{
    const Text label = batch_text(batch, &batch->labels, record);
    char *end = put_simple_label(out, label);
    if (end)
        return end;
    return (field == FIELD_SAFE_LABEL ? put_guarded_label
            : printer->json           ? put_json_text
                                      : put_plain_text)(out, label);
}

INLINE char *put_detail(const Printer *printer, const Grade *grade, char *out)
{
    if (printer->json)
        return put_json_text(out, (Text){grade->detail, grade->detail + grade->detail_size});
    for (size_t done = 0; done < grade->detail_size; done += SHORT_TEXT)
        memcpy(out + done, grade->detail + done, SHORT_TEXT);
    return out + grade->detail_size;
}

INLINE char *put_cells(const Printer *printer, const uint8_t *state, char *out)
{
    const char separator = printer->json ? ',' : ' ';
    return printer->has_letters ? put_state(out, printer->puzzle, state, separator)
                                : put_numbers(out, state, printer->puzzle->cells, separator) - 1;
}

INLINE char *put_field(const Printer *printer, Field field, const Subject *subject, char *out)
{
    const Batch *batch = subject->batch;
    const uint8_t *states = subject->states;
    const uint32_t length = (uint32_t)MAX(subject->distance, 0);
    switch (field) {
    case FIELD_NONE:
        return out;
    case FIELD_DISTANCE:
        return subject->distance < UNSOLVABLE
                   ? put_rare_field(field, subject, out)
                   : put_distance(printer->distances, subject->distance, out);
    case FIELD_BEST_MOVES:
        return put_best_moves(printer, subject, out);
    case FIELD_MOVES:
    case FIELD_LOWER_MOVES:
        return spell(field == FIELD_MOVES ? &printer->moves : &printer->lower_moves, out,
                     printer_start_of(printer, states), subject->solution, length);
    case FIELD_FIRST_MOVE:
        return length ? spell_move(&printer->moves, out, printer_start_of(printer, states),
                                   solution_move(printer->moves.packing, subject->solution, 0))
                      : out;
    case FIELD_STATE:
    case FIELD_GOAL:
        return put_cells(printer, field == FIELD_STATE ? states : printer_goal_of(printer, states),
                         out);
    case FIELD_LABEL:
    case FIELD_SAFE_LABEL:
        return put_label(printer, field, batch, subject->record, out);
    case FIELD_VERDICT:
        memcpy(out, verdict_names[subject->grade->verdict].text, sizeof verdict_names->text);
        return out + verdict_names[subject->grade->verdict].size;
    case FIELD_DETAIL:
        return put_detail(printer, subject->grade, out);
    case FIELD_NUMBER:
        return put_number(out, batch->records_before + subject->record + 1);
    default:
        return put_rare_field(field, subject, out);
    }
}

INLINE char *put_record(const Printer *printer, const Template *template, const Subject *subject,
                        char *out)
{
    const Segment *segment = template_segments(template);
    for (size_t left = template_length(template); left > 0; left--, segment++)
        out = put_segment_text(segment, put_field(printer, segment->field, subject, out));
    return out;
}

/* Too little work a record to pay for interpreting the template. */
INLINE char *put_brief_pack(const Printer *printer, bool with_label, bool with_moves,
                            const Subject *subject, Answers answers, char *out)
{
    const Segment last = template_segments(&printer->solved)[with_label + with_moves];
    const Letters letters = printer->moves.letters;
    const uint64_t *distances = printer->brief;
#pragma GCC unroll 4
    for (uint32_t l = 0; l < LANES; l++) {
        const int32_t distance = answers.distances[l];
        if (with_label) {
            out = put_label(printer, FIELD_SAFE_LABEL, subject->batch, subject->record + l, out);
            *out++ = '\t';
        }
        out = put_distance(distances, distance, out);
        if (with_moves) {
            out = spell_letters(letters, out, answers.solutions[l], (uint32_t)MAX(distance, 0));
            out = (char *)memcpy(out, last.text, sizeof(uint32_t)) + last.size;
        }
    }
    return out;
}

INLINE const Template *template_for(const Printer *printer, int32_t distance)
{
    const Template *special = distance == UNSOLVABLE ? &printer->unsolvable : &printer->stopped;
    return distance < 0 && template_length(special) > 0 ? special : &printer->solved;
}

INLINE bool any_stopped(const int32_t *distances)
{
    int32_t signs = 0;
    EACH_LANE (l)
        signs |= distances[l] - UNSOLVABLE;
    return signs < 0;
}

INLINE void put_records_body(const Printer *printer, Subject subject, uint32_t count,
                             Answers answers, char **end)
{
    const bool with_label = template_uses(&printer->solved, FIELD_SAFE_LABEL);
    const bool with_moves = answers.solutions && template_uses(&printer->solved, FIELD_MOVES);
    char *out = *end;
    size_t i = 0;
    for (; printer->brief && i + LANES <= count && !any_stopped(answers.distances + i);
         i += LANES, subject.record += LANES) {
        const Answers pack = answers_from(&answers, i);
        out = with_label   ? put_brief_pack(printer, true, with_moves, &subject, pack, out)
              : with_moves ? put_brief_pack(printer, false, true, &subject, pack, out)
                           : put_brief_pack(printer, false, false, &subject, pack, out);
    }
    subject.answers = &answers;
    subject.states = batch_states(subject.batch, subject.record);
    for (const size_t step = subject.batch->step; i < count;
         i++, subject.record++, subject.states += step) {
        subject.distance = answers.distances[i];
        subject.solution = answers.solutions ? answers.solutions + i * answers.packing.words : NULL;
        subject.number = i;
        out = put_record(printer, template_for(printer, subject.distance), &subject, out);
    }
    *end = out;
}
VECTORIZED(static, put_records,
           (const Printer *printer, Subject subject, uint32_t count, Answers answers, char **end),
           (printer, subject, count, answers, end))

void print_answers(const Printer *printer, const Batch *batch, uint32_t first, uint32_t count,
                   const Answers *answers, Output *output)
{
    const uint32_t fitting = (uint32_t)MAX(OUTPUT_SIZE / 3 / printer->room, 1);
    const uint32_t at_once = fitting < LANES ? fitting : MIN(fitting / LANES, 16) * LANES;
    for (uint32_t done = 0; done < count; done += at_once) {
        const uint32_t now = MIN(count - done, at_once);
        char *out = output_room(output, now * printer->room);
        put_records(printer, (Subject){.batch = batch, .record = first + done, .grade = &no_grade},
                    now, answers_from(answers, done), &out);
        output_advance(output, out);
    }
}

void print_bad_record(const Printer *printer, const Batch *batch, uint32_t record,
                      const char *cause, Output *output)
{
    const Subject subject = {.batch = batch,
                             .record = record,
                             .grade = &no_grade,
                             .states = batch_states(batch, record),
                             .solution = &(uint64_t){0},
                             .cause = cause};
    output_advance(output, put_record(printer, &printer->bad, &subject,
                                      output_room(output, printer->bad_room)));
}

void print_graded(const Printer *printer, const Batch *batch, uint32_t record,
                  const Answers *answer, const Grade *grade, Output *output)
{
    const Subject subject = {batch,
                             record,
                             batch_states(batch, record),
                             *answer->distances,
                             answer->solutions,
                             answer,
                             0,
                             grade,
                             ""};
    output_advance(output, put_record(printer, template_for(printer, subject.distance), &subject,
                                      output_room(output, printer->room)));
}
