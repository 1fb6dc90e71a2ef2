/* gen --list */
#pragma once

/* `folder` is the one chosen with -d, or NULL. */
void list_puzzles(const char *folder);
