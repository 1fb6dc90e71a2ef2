/* Prints what the programs would make of a value that no test can bring about for them.
 * Usage: system groups ROOT | system amounts NUMBER | system vectors */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/lanes.h"
#include "lib/base/system.h"
#include "lib/cli/amount.h"

int main(int argc, char **argv)
{
    if (argc < 3) {
        printf("%d\n", (int)vectors_available());
    } else if (strcmp(argv[1], "groups") == 0) {
        printf("%" PRIu64 "\n", system_group_memory_limit(argv[2]));
    } else {
        const long double number = strtold(argv[2], NULL);
        printf("%s; %s; %s\n", count_text(number).text, rough_size_text(number).text,
               rough_time_text(number).text);
    }
    return EXIT_SUCCESS;
}
