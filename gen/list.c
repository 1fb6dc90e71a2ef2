#include "gen/list.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/cli/locate.h"
#include "lib/cli/report.h"
#include "lib/cli/variant.h"

#define LINE "%-14s %19s %14s  %s\n"

static void list_built(const char *name, const char *path)
{
    Table table;
    Error error;
    if (table_open(&table, path, &error)) {
        error_set(&error, "%s", path);
        error_append_variant(&error, &table.definition);
        printf(LINE, name, census_text((Census){table.states, table.certainty}).text,
               size_text(table.size).text, error.text);
    } else {
        error_append(&error, " (%s)", path);
        printf(LINE, name, "", "", error.text);
    }
    table_close(&table);
}

static void list_unbuilt(const char *name)
{
    Path path;
    Census census;
    Cost cost;
    Error error;
    if (!find_definition(NULL, name, path))
        printf(LINE, name, "", "", "its file can't be found");
    else if (!cost_of_definition(path, &census, &cost, &error))
        printf(LINE, name, "", "", error.text);
    else
        printf(LINE, name, census_text(census).text, rough_size_text(cost.disk).text, "not built");
}

static void list_puzzle(void *folders, const char *name)
{
    Path path;
    if (find_table(folders, name, path))
        list_built(name, path);
    else
        list_unbuilt(name);
}

void list_puzzles(const char *folder)
{
    Folders folders;
    folders_list(&folders, folder);
    printf(LINE, "PUZZLE", "STATES", "SIZE", "TABLE");
    visit_puzzles(&folders, list_puzzle, &folders);
}
