/* Prints a table's method and numbering, and how its patterns are looked up, so that a test can
 * tell which parts of the engine it has reached.
 * Usage: table-kind TABLE */
#include <stdio.h>

#include "lib/solve/full/full.h"
#include "lib/solve/patterns.h"

static void print_full(const Numbering *numbering)
{
    static const char *const names[] = {[NUMBERING_ORBITS] = "orbits",
                                        [NUMBERING_COSETS] = "cosets",
                                        [NUMBERING_LISTED] = "listed"};
    printf("full %s%s\n", names[numbering->kind->code], numbering->runs > 1 ? " homes" : "");
}

static void print_patterns(const PatternSet *set)
{
    uint32_t direct = 0;
    bool mirrored = false;
    for (const LookUp *look_up = set->look_ups; look_up < set->look_ups + set->look_up_count;
         look_up++) {
        direct += !look_up->inverse;
        for (uint32_t number = 0; number < look_up->view.quotient->set_count; number++)
            mirrored |= look_up->view.sets[number].mirrored;
    }
    printf("patterns %s%s%s%s%s\n", set->count > 0 ? "some" : "none",
           set->takes_least ? " least" : "", direct > set->count ? " symmetric" : "",
           mirrored ? " mirrored" : "", direct < set->look_up_count ? " inverse" : "");
}

int main(int argc, char **argv)
{
    Table table = {0};
    Error error;
    Solver *solver =
        argc == 2 && table_open(&table, argv[1], &error) ? solver_open(&table, &error) : NULL;
    const bool opened = solver != NULL;
    if (opened && table.method == METHOD_FULL)
        print_full(((const Full *)solver)->numbering);
    else if (opened && table.method == METHOD_PATTERNS)
        print_patterns(&((const Patterns *)solver)->set);
    else if (opened)
        puts("additive");
    solver_close(solver);
    table_close(&table);
    return !opened;
}
