#include "query/survey/survey.h"

#include "query/output/fields.h"

uint64_t survey_size(const Session *session)
{
    const Index *index = session->file.table.index;
    return (uint64_t)index->rows_per_goal * index->columns;
}

static uint32_t first_row(const Session *session)
{
    const Index *index = session->file.table.index;
    return index->goals > 1 ? frame_home(&session->frame) * index->rows_per_goal : 0;
}

Buffer survey_find(Session *session, uint32_t min_depth, uint32_t max_depth, uint64_t most)
{
    const Index *index = session->file.table.index;
    Plane *plane = &session->file.table.planes[PLANE_DISTANCE];
    if (index->goals == 1)
        plane_load_all(plane, session->options->jobs);
    Buffer found = {0};
    for (uint64_t row = 0; row < index->rows_per_goal && found.size / sizeof(uint64_t) < most;
         row++) {
        const uint64_t start = (first_row(session) + row) * index->stride;
        for (uint32_t column = 0; column < index->columns; column++)
            if (plane_get(plane, start + column) - min_depth <= max_depth - min_depth)
                buffer_append(&found, &(uint64_t){row * index->columns + column}, sizeof(uint64_t));
    }
    found.size = MIN(found.size / sizeof(uint64_t), most) * sizeof(uint64_t);
    if (found.size / sizeof(uint64_t) != most)
        plane->damaged = true;
    return found;
}

void survey_depths(Session *session, const uint64_t *numbers, uint16_t *depths)
{
    const Index *index = session->file.table.index;
    const uint32_t base = first_row(session);
    Places places;
    for (size_t l = 0; l < LANES; l++) {
        places.at[ROW][l] = base + (uint32_t)(numbers[l] / index->columns);
        places.at[COLUMN][l] = (uint32_t)(numbers[l] % index->columns);
    }
    plane_gather(&session->file.table.planes[PLANE_DISTANCE], index, &places, depths);
}

void print_state(const Puzzle *puzzle, const uint8_t *state, Output *output)
{
    char *out =
        put_state(output_room(output, (size_t)puzzle->cells * MAX_CELL_SIZE), puzzle, state, ' ');
    *out++ = '\n';
    output_advance(output, out);
}

void survey_print(const Session *session, const uint64_t *numbers, uint32_t count, Output *output)
{
    const Index *index = session->file.table.index;
    const uint32_t base = first_row(session);
    Pack states;
    Pack given;
    pack_fill(index->puzzle, &states, index->puzzle->solved);
    for (size_t l = 0; l < count; l++)
        index_unrank(index, base + (uint32_t)(numbers[l] / index->columns),
                     (uint32_t)(numbers[l] % index->columns), &states, l);
    frame_unpose(&session->frame, &states, &given);
    for (size_t l = 0; l < count; l++) {
        State state;
        pack_get(index->puzzle, &given, l, state);
        print_state(index->puzzle, state, output);
    }
}
