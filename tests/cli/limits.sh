# shellcheck shell=bash
# Sizes and limits, and the options that list states and solutions. tests/cli/property.sh checks
# their answers on many puzzles; these tests are about what the user sees.

# A scramble of the cube that patterns of a few kilobytes would take years to solve.
HARD="R U2 F' L D2 B R' U F2 D' L2 B' U R2 D F L' B2 U' R D2 F' L U2 B"

weak_cube() {
    gen -q -d . -o weak --size 20k "$ROOT/data/cube.def"
}

test_size_chooses_the_kind_of_table() {
    exits 0 gen -d . -o roomy --size 1M magic
    grep -q 'roomy: 40,320 states, deepest 22' out
    exits 0 gen -d . -o tight --size 5k magic
    grep -q 'tight: 40,320 states, .* pattern' out
    [ "$(wc -c <tight.table)" -le 5000 ]
    answers '2 6 8 4 5 7 3 1' '7\tBCABCCB\n' ./tight.table
    refuses '--size is too small' gen -d . -o tiny --size 50 magic
    [ ! -e tiny.table ]
    local size
    for size in '' 0 -1 1X M 1e3; do refuses '--size needs a size' gen --size "$size" magic; done
}

test_a_dry_run_builds_nothing() {
    mkdir tables
    exits 0 gen -d tables --dry-run "$ROOT"/data/{pyraminx,cube}.def
    grep -q '^pyraminx: 75,582,720 states; a full table will take .* of memory, .* of disk and ' out
    grep -q '^cube: .* pattern' out
    exits 0 gen -d tables --dry-run --size 1M "$ROOT/data/pyraminx.def"
    grep -q '^pyraminx: 75,582,720 states; .* pattern' out
    same "$(ls -A tables)" ''
    refuses 'are for building' gen --dry-run --verify magic
}

test_max_depth() {
    local table states='103425786\n123456780\n213456780'
    gen -q -d . -o patterns --size 3k 8puzzle
    for table in 8puzzle ./patterns.table; do
        answers "$states" '3\tDRD\n0\t\n-1\t\n' "$table" --max-depth 3
        ends 1 "$states" '>2\t\n0\t\n-1\t\n' "$table" --max-depth 2
        ends 1 103425786 '>0\n' "$table" --max-depth 0 -n
        ends 1 103425786 '>2\t\n' "$table" --max-depth 2 --all
        exits 1 query "$table" --max-depth 2 --json 103425786
        grep -qF '"distance":null,"more_than":2' out
        exits 2 query "$table" --max-depth 2 -q 103425786
        exits 2 query "$table" --max-depth 2 --check <<<'103425786 DRD'
    done
    refuses 'max-depth' query 8puzzle --max-depth -1 103425786
}

test_time_limit() {
    weak_cube
    exits 1 query ./weak.table --scramble --time-limit 0.05 <<<"$HARD"$'\nR U'
    grep -q '^>[0-9]*	$' out
    same "$(tail -n 1 out)" "2	U' R'"
    exits 1 query ./weak.table --scramble --time-limit 0.05 --json <<<"$HARD"
    grep -q '"distance":null,"more_than":[0-9]' out
    exits 1 query ./weak.table --scramble --time-limit 0.05 --all <<<"$HARD"
    grep -q '^>[0-9]*	$' out
    answers 'R U' '2\n' ./weak.table --scramble --time-limit 0 -n
    refuses '--time-limit needs' query ./weak.table --time-limit soon
}

test_answers_do_not_wait_for_a_later_search() {
    local jobs first second
    weak_cube
    printf '%s\n' R 'R U' "$HARD" F >scrambles
    for jobs in 1 3; do
        mkfifo "answers$jobs"
        "$QUERY" ./weak.table --scramble -n -j "$jobs" --time-limit 100 -i scrambles >"answers$jobs" &
        { read -r first && read -r second; } <"answers$jobs"
        # This fails if the search has ended.
        kill $!
        same "$first $second" '1 2'
    done
}

test_nodes_and_seconds_of_a_search_on_any_threads() {
    weak_cube
    echo "R U2 F' L D2 B R' U" >scramble
    query ./weak.table --scramble -i scramble -j 1 -f '%d %m %n\n' >one
    grep -q '^8 .* [1-9][0-9]*$' one
    query ./weak.table --scramble -i scramble -j 4 -f '%d %m %n\n' | cmp - one
    query ./weak.table --scramble -i scramble -f '%t\n' | grep -qx '[0-9]*\.[0-9]*'
    answers 103425786 '0\n' 8puzzle -f '%n\n'
}

test_every() {
    same "$(query 5puzzle --every | sort -u | wc -l)" 360
    same "$(query 5puzzle --every | query 5puzzle -n)" "$(query 5puzzle --every -n)"
    same "$(query 8puzzle --every --depth 31 | tr -d ' ' | sort | xargs)" '647850321 867254301'
    same "$(query 8puzzle --every --depth 1 --scramble | sort | xargs)" 'L U'
    same "$(query 8puzzle --every --depth 0-1 -f '%d%a\n' | sort | xargs)" '0 1D 1R'
    refuses 'no state is that far' query 8puzzle --every --depth 32
    refuses 'not listed' query 8puzzle --every --depth -1
    weak_cube
    refuses 'needs a full table' query ./weak.table --every
}

test_unique() {
    same "$(query 5puzzle --random 360 --unique | sort)" "$(query 5puzzle --every | sort)"
    refuses 'only 360' query 5puzzle --random 361 --unique
    refuses 'only 2' query 8puzzle --random 3 --depth 31 --unique
    refuses '--unique needs --random' query 5puzzle --unique
}

test_slack_and_limit() {
    gen -q -d . "$ROOT/data/3puzzle.def"
    answers 1032 '1\tD\n' ./3puzzle.table --all --slack 9
    # The only other way goes round the ring of twelve states.
    answers 1032 '1\tD\n11\tLDRULDRULDR\n' ./3puzzle.table --all --slack 100
    answers '1032\n0132' '1\tD\n2\tRD\n' ./3puzzle.table --all --slack 100 --limit 1
    answers 1032 '1\tD\n' ./3puzzle.table --all --slack 100 --max-depth 10
    answers R2 '1\tR2\n' pocket-cube --scramble --all --slack 2
    refuses '--slack needs --all' query 8puzzle --slack 1
    refuses '--limit needs --all' query 8puzzle --limit 1
}

test_a_time_limit_ends_a_long_list() {
    gen -q -d . --size 20k 8puzzle
    exits 1 query -d . 8puzzle --all --slack 60 --time-limit 0.05 103425786
}

test_a_dry_run_refuses_what_the_build_would() {
    refuses 'too small' gen --dry-run --size 1 15puzzle
}
