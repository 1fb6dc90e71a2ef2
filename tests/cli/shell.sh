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
    refuses 'needs --random' query 8puzzle --seed 1
    refuses '--jobs needs a whole number' query 8puzzle -j 0
    refuses 'the range is backwards' query 8puzzle --random 1 --depth 5-3
    refuses '-o just one' gen -o both magic 8puzzle
    refuses 'need a puzzle' gen --multi-tile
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
    set +o pipefail
    query 8puzzle <states 2>err | head -n 1 >out
    (trap '' PIPE && query 8puzzle <states 2>>err | head -n 1 >>out)
    query 8puzzle --random 999999999999 2>>err | head -n 1 >>out
    same "$(wc -l <out) $(cat err)" '3 '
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

test_amounts_of_any_size() {
    same "$("$BUILD/system" amounts 0.3)" '0; about 0 bytes; under a second'
    same "$("$BUILD/system" amounts 25.9)" '26; about 26 bytes; about 26 s'
    same "$("$BUILD/system" amounts 90)" '90; about 90 bytes; about 90 s'
    same "$("$BUILD/system" amounts 999999)" '999,999; about 1 MB; about 12 days'
    same "$("$BUILD/system" amounts 3.75e182)" '3.8e+182; over 999 PB; over a year'
    same "$("$BUILD/system" amounts inf)" 'over 1e+308; over 999 PB; over a year'
    same "$("$BUILD/system" amounts nan)" 'over 1e+308; over 999 PB; over a year'
}

# limit FILE BYTES: sets a limit in a mock of /sys/fs/cgroup.
limit() {
    mkdir -p "sys/fs/cgroup/$(dirname "$1")"
    echo "$2" >"sys/fs/cgroup/$1"
}

test_the_memory_limits_of_nested_control_groups() {
    same "$("$BUILD/system" groups .)" 18446744073709551615
    mkdir -p proc/self
    echo 0::/outer/inner >proc/self/cgroup
    limit outer/inner/memory.max max
    limit outer/memory.max 5000
    limit other/memory.max 10
    same "$("$BUILD/system" groups .)" 5000
    limit outer/inner/memory.max 4000
    same "$("$BUILD/system" groups .)" 4000
    printf '5:cpu:/other\n4:blkio,memory:/docker/one\n0::/\n' >proc/self/cgroup
    limit memory/memory.limit_in_bytes 3000
    same "$("$BUILD/system" groups .)" 3000
    limit memory/docker/one/memory.limit_in_bytes 2000
    same "$("$BUILD/system" groups .)" 2000
}

# completes EXPECTED WORD...: the words are as bash splits them, and the last is being typed.
completes() {
    COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2)) COMPREPLY=()
    local current=${COMP_WORDS[COMP_CWORD]}
    _solvetab "$2" "${current#=}" "${COMP_WORDS[COMP_CWORD - 1]}" || true
    same "${COMPREPLY[*]}" "$1"
}

test_completion() {
    # shellcheck source=/dev/null
    . "$ROOT/docs/completion.bash"
    mkdir my-bin
    ln -s "$GEN" my-bin/solvetab-gen
    ln -s "$QUERY" my-bin/solvetab-query
    HOME=$PWD
    local typed=\~/my-bin/solvetab-query
    completes 'pancake11 pancake12' "$typed" pan
    completes 'pancake11 pancake12' "$typed" --json pan
    completes --notation "$typed" 8puzzle --no
    completes tile "$typed" --notation t
    completes 'blank tile number' "$typed" --notation =
    completes number "$typed" --notation = n
    completes moves "$typed" --check = m
    completes 'moves valid' "$typed" --check =
    completes magic "$typed" --check mag
    completes '' "$typed" --json = m
    completes '' "$typed" --jobs ''
    completes '' "$typed" -j ''
    completes '--moves --multi-tile' my-bin/solvetab-gen --m
}

test_utf16_of_every_length_and_either_order() {
    local order label='a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80'
    for order in LE BE; do
        { printf '\xEF\xBB\xBF' && repeat 20000 "$label,103425786\r\n"; } | iconv -f UTF-8 -t "UTF-16$order" >wide
        query 8puzzle --id -n -i wide | cmp - <(repeat 20000 "$label\t3\n")
        dd bs=3 <wide 2>/dev/null | query 8puzzle --id -n | cmp - <(repeat 20000 "$label\t3\n")
    done
    ends 2 '\xFF\xFE\x00\xDC\n\x00' '' 8puzzle
    said 'UTF-16 text is damaged'
    ends 2 '\xFF\xFE\x00\xD8\n\x00' '' 8puzzle
    said 'UTF-16 text is damaged'
    ends 2 '\xFF\xFE\x00\xD8' '' 8puzzle
    said 'UTF-16 text is cut short'
}
