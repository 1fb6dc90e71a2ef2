# shellcheck shell=bash
# The programs as citizens of the shell.

test_help_and_version() {
    local program
    for program in gen query; do
        exits 0 "$program" --help
        grep -q "^Usage: $program " out
        exits 0 "$program" --version
        grep -q "^$program (solvetab) [0-9]" out
    done
}

test_usage_errors() {
    refuses 'name a puzzle' query
    refuses 'did you mean --json?' query 8puzzle --jsno
    refuses "unknown option '-z'" query 8puzzle --json -zn
    refuses '--json takes no value' query 8puzzle --json=yes
    refuses '--to needs a value' query 8puzzle --to
    refuses 'did you mean 8puzzle?' query 8-puzzle
    refuses 'did you mean pocket-cube?' gen pocket
    refuses '--to does not go with --from' query 8puzzle --to 1 --from 2
    refuses '--distance does not go with --json' query 8puzzle -n --json
    refuses '--input does not go with states' query 8puzzle -i x 123456780
    refuses 'need --random' query 8puzzle --seed 1
    refuses '--jobs needs a whole number' query 8puzzle -j 0
    refuses 'the range is backwards' query 8puzzle --random 1 --depth 5-3
    refuses '-o just one' gen -o both magic 8puzzle
    refuses 'is a definition' query my.def
}

test_a_coprocess_gets_each_answer_before_it_asks_again() {
    local question answer
    coproc SOLVER { "$QUERY" 8puzzle -n 2>/dev/null; }
    for question in '103425786\n=3' '12\n=error' '123456780\r=0' '\n1 0 3\n4 2 5\n7 8 6\n=3' 'oops\n=error'; do
        printf '%b' "${question%=*}" >&"${SOLVER[1]}"
        read -r -t 20 answer <&"${SOLVER[0]}"
        same "$answer" "${question#*=}"
    done
    echo 103425786 | gzip >member
    mkfifo questions replies
    "$QUERY" 8puzzle -n <questions >replies &
    exec 7>questions 8<replies
    for _ in 1 2; do
        cat member >&7
        read -r -t 20 answer <&8
        same "$answer" 3
    done
}

test_a_closed_pipe_ends_it_quietly() {
    query 8puzzle --random 300000 >states
    query 8puzzle <states 2>err | head -n 1 >out
    (trap '' PIPE && query 8puzzle <states 2>>err | head -n 1 >>out)
    query 8puzzle --random 999999999999 2>>err | head -n 1 >>out
    same "$(wc -l <out) $(cat err)" '3 '
}

test_a_failed_write_is_an_error() {
    local command
    for command in 'query 8puzzle 103425786' 'query magic --stats' 'query --help' 'gen --list' 'query magic --random 9'; do
        exits 2 eval "$command >/dev/full"
        said 'No space left'
    done
}

test_where_tables_live() {
    mkdir -p prefix/bin prefix/share/solvetab links elsewhere
    cp "$GEN" prefix/bin/solvetab-gen
    cp "$QUERY" prefix/bin/solvetab-query
    ln -s "$PWD/prefix/bin/solvetab-query" links/solve
    echo 'Slide 2 2' >prefix/share/solvetab/tiny.def
    export SOLVETAB_DIR='' XDG_DATA_HOME=$PWD/home
    refuses "$PWD/prefix/share/solvetab, $PWD/home/solvetab; build it with: prefix/bin/solvetab-gen tiny" \
        prefix/bin/solvetab-query tiny
    prefix/bin/solvetab-gen -q tiny
    same "$(cd elsewhere && ../links/solve tiny 1203 -n)" 1
    mkdir -p home/solvetab
    mv prefix/share/solvetab/tiny.table home/solvetab
    same "$(links/solve tiny 1203 -n)" 1
    refuses "no table named 'tiny' in elsewhere" links/solve -d elsewhere tiny
    echo junk >elsewhere/tiny.table
    SOLVETAB_DIR=elsewhere refuses 'not a table' links/solve tiny
    SOLVETAB_DIR=new/deep prefix/bin/solvetab-gen -q tiny
    [ -f new/deep/tiny.table ]
}

test_a_missing_table_says_what_to_run() {
    refuses "gen -d 'my tables' 15puzzle" query -d 'my tables' 15puzzle
    said '196 MB of disk'
}

test_list() {
    exits 0 gen --list
    grep -Eq '^8puzzle +181,440 .*/8puzzle.table$' out
    grep -Eq '^pancake12 +479,001,600 .*not built$' out
}
