#include "gen/list.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/cli/cost.h"
#include "lib/cli/locate.h"
#include "lib/cli/report.h"

#define LINE "%-14s %19s %14s  %s\n"

static void list_built(const char *name, const char *path)
{
    Table table;
    Error error;
    if (table_open(&table, path, &error)) {
        printf(LINE, name, count_text(table_states(&table)).text, size_text(table.size).text, path);
    } else {
        error_append(&error, " (%s)", path);
        printf(LINE, name, "", "", error.text);
    }
    table_close(&table);
}

static void list_unbuilt(const char *name)
{
    Cost cost;
    Error note;
    if (!cost_of_named(name, &cost, &note)) {
        printf(LINE, name, "", "", note.text);
        return;
    }
    error_set(&note, "about %s", size_text(cost.disk).text);
    printf(LINE, name, count_text(cost.states).text, note.text, "not built");
}

static void list_puzzle(void *folders, const char *name)
{
    Path path;
    if (folders_find(folders, name, TABLE_SUFFIX, path))
        list_built(name, path);
    else
        list_unbuilt(name);
}

void list_puzzles(const char *folder)
{
    Folders folders = folders_list(folder);
    printf(LINE, "PUZZLE", "STATES", "SIZE", "TABLE");
    visit_puzzles(&folders, list_puzzle, &folders);
    folders_free(&folders);
}
