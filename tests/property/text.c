#include "tests/property/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void write_cell(int value, bool letter, const char *before, FILE *file)
{
    fputs(before, file);
    if (value == ANY || (letter && value > 0))
        fputc(value == ANY ? '?' : 'A' + value - 1, file);
    else
        fprintf(file, "%d", value);
}

static void write_rows(const Model *model, const Position *rows, bool is_move, FILE *file)
{
    for (int number = 0; number < model->set_count; number++) {
        const Set *set = &model->sets[number];
        fprintf(file, "\nS%d\n", number);
        for (int slot = set->first; slot < set->first + set->size; slot++)
            write_cell(rows->piece[slot] + (is_move ? 1 - set->first : 0),
                       model->letters && !is_move, " ", file);
        fputs("\n", file);
        for (int slot = set->first; slot < set->first + set->size; slot++)
            write_cell(rows->twist[slot], false, " ", file);
    }
    fputs("\nEnd\n", file);
}

static void write_cycles(const Model *model, const Position *effect, FILE *file)
{
    int target[MOST_SLOTS] = {0};
    bool written[MOST_SLOTS] = {false};
    for (int slot = 0; slot < model->slots; slot++)
        target[effect->piece[slot]] = slot;
    for (int first = 0; first < model->slots; first++)
        for (int slot = first; !written[slot]; slot = target[slot]) {
            written[slot] = true;
            fprintf(file, "%s%d%s", slot == first ? "(" : "", slot + 1,
                    target[slot] == first ? ")" : " ");
        }
    fputs("\n", file);
}

static void write_board(const Model *model, FILE *file)
{
    if (model->kind == RECTANGLE) {
        fprintf(file, "Slide %d %d\n", model->rows, model->columns);
    } else {
        fprintf(file, "Slide %d\nLinks\n", model->slots);
        for (int one = 0; one < model->slots; one++)
            for (int other = 0; other < one; other++)
                if (model->linked[one][other])
                    fprintf(file, "%d %d\n", one + 1, other + 1);
        fputs("End\n", file);
    }
    for (int cell = 1; model->drawn && cell <= model->slots; cell++)
        fprintf(file, "%s%d %s", cell == 1 ? "Draw\n" : "", cell,
                cell == model->slots ? "\nEnd\n" : "");
    for (int goal = 0; goal < model->goal_count; goal++) {
        fputs("Solved\n", file);
        position_write(model, &model->goals[goal], " ", file);
        fputs("\nEnd\n", file);
    }
}

/* Cycles need no Set or Solved where they imply them. */
static void write_permutations(const Model *model, FILE *file)
{
    static const uint8_t untwisted[MOST_SLOTS];
    bool implied = model->cycles && model->set_count == 1 && model->sets[0].orientations == 1 &&
                   model_has_exact_goal(model) && !model->letters;
    for (int slot = 0; slot < model->slots; slot++)
        implied &= model->solved.piece[slot] == slot + 1 && model->pattern_of[slot] == 0;
    implied &= !model_has_rules(model);
    for (int set = 0; !implied && set < model->set_count; set++)
        fprintf(file, "Set S%d %d %d\n", set, model->sets[set].size, model->sets[set].orientations);
    fprintf(file, "%s%s", model->one_way ? "OneWay\n" : "", model->reach ? "Reach\n" : "");
    for (int goal = 0; !implied && goal < model->goal_count; goal++) {
        fputs("Solved", file);
        write_rows(model, &model->goals[goal], false, file);
    }
    for (const Turn *move = model->listed; move < model->listed + model->listed_count; move++) {
        fprintf(file, "Move %s ", move->name);
        if (model->cycles && memcmp(move->effect.twist, untwisted, MOST_SLOTS) == 0)
            write_cycles(model, &move->effect, file);
        else
            write_rows(model, &move->effect, true, file);
    }
}

static void write_rules(const Model *model, FILE *file)
{
    for (int i = 0; i < model->illegal_count; i++) {
        const Piece piece = model->illegals[i].piece;
        fprintf(file, "Illegal S%d %d", piece.set,
                model->illegals[i].slot - model->sets[piece.set].first + 1);
        write_cell(piece.piece, model->letters, " ", file);
        fputs("\n", file);
    }
    for (int i = 0; i < model->block_count; i++) {
        fputs("Block", file);
        for (const Piece *piece = model->blocks[i]; piece < model->blocks[i] + 2; piece++) {
            fprintf(file, "\nS%d", piece->set);
            write_cell(piece->piece, model->letters, "\n", file);
        }
        fputs("\nEnd\n", file);
    }
}

static void write_patterns(const Model *model, FILE *file)
{
    for (int line = 1; line < MOST_SLOTS; line++)
        for (int slot = 0, set = -1; slot < model->slots; slot++) {
            if (model->pattern_of[slot] != line)
                continue;
            fputs(set < 0 ? "\nPattern" : "", file);
            if (set != model_set_of(model, slot) && model->kind != RECTANGLE)
                fprintf(file, model->kind == GRAPH ? " TILES" : " S%d", model_set_of(model, slot));
            set = model_set_of(model, slot);
            write_cell(model->solved.piece[slot], model->letters, " ", file);
        }
}

void model_write(const Model *model, FILE *file)
{
    (model->kind == PERMUTATIONS ? write_permutations : write_board)(model, file);
    write_rules(model, file);
    write_patterns(model, file);
}

void position_write(const Model *model, const Position *position, const char *between, FILE *file)
{
    for (const Set *set = model->sets; set < model->sets + model->set_count; set++) {
        for (int slot = set->first; slot < set->first + set->size; slot++)
            write_cell(position->piece[slot], model->letters, slot ? between : "", file);
        for (int slot = set->first; set->orientations > 1 && slot < set->first + set->size; slot++)
            write_cell(position->twist[slot], false, between, file);
    }
}

static int read_cells(FILE *file, uint8_t *cells)
{
    char line[256];
    int count = 0;
    char *at = fgets(line, sizeof line, file);
    while (at && count < 2 * MOST_SLOTS && isalnum((uint8_t)*at)) {
        cells[count++] = (uint8_t)(isupper((uint8_t)*at) ? *at++ - 'A' + 1 : strtol(at, &at, 10));
        at += *at == ' ';
    }
    return count;
}

bool position_read(const Model *model, Position *position, FILE *file)
{
    uint8_t cells[4 * MOST_SLOTS] = {0};
    const int count = read_cells(file, cells);
    for (int in_full = 1; in_full >= 0; in_full--) {
        int used = 0;
        *position = model->solved;
        for (int number = 0; number < model->set_count; number++) {
            const Set *set = &model->sets[number];
            const bool has_pieces =
                in_full || set->orientations == 1 || model_permutes(model, number);
            for (int i = 0; has_pieces && i < set->size; i++)
                position->piece[set->first + i] = cells[used++];
            for (int i = 0; set->orientations > 1 && i < set->size; i++)
                position->twist[set->first + i] = cells[used++];
        }
        if (used == count)
            return true;
    }
    return false;
}

void moves_write(const Model *model, const int *moves, int length, FILE *file)
{
    bool spaced = model->kind == GRAPH;
    for (int move = 0; move < model->move_count; move++)
        spaced |= model->moves[move].name[1] != '\0';
    for (int step = 0; step < length; step++) {
        if (spaced && step > 0)
            fputc(' ', file);
        fputs(model->moves[moves[step]].name, file);
    }
}
