/* query: answers states from a table. */
#include <stdlib.h>

#include "query/input/input.h"
#include "query/pipeline.h"
#include "query/states.h"
#include "query/stats.h"

int main(int argc, char **argv)
{
    /* These are left to the exit, which frees them faster. */
    static Options options;
    static Session session;
    options = options_parse(argc, argv);
    session_start(&session, &options);
    if (options.stats) {
        print_statistics(&session);
        return EXIT_SUCCESS;
    }
    char *const *records = options.one_state ? &(char *){NULL} : options.states;
    const Feed feed = options.from_table ? states_feed(&session)
                                         : input_feed(&session.schema, records, options.inputs);
    return answer_feed(&session, &feed);
}
