/* query: answers states from a table. */
#include <stdlib.h>

#include "query/pipeline.h"
#include "query/survey/survey.h"

int main(int argc, char **argv)
{
    const Options options = options_parse(argc, argv);
    static Session session; /* left to the exit, which frees it faster */
    session_start(&session, &options);
    int status = EXIT_SUCCESS;
    if (options.random)
        print_random_states(&session);
    else if (options.stats)
        print_statistics(&session);
    else
        status = answer_input(&session);
    free(options.inputs);
    return status;
}
