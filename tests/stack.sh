# shellcheck shell=bash
# Not among tests/cli, because a sanitizer makes every frame larger.

# musl gives a thread no more than this, and the library may run on any thread.
test_a_stack_of_128_kb_is_enough() {
    local options
    printf 'Slide 3 3\nPattern 1 2 3 4\nPattern 5 6 7 8\n' >patterns.def
    ulimit -s 128
    gen -q -j 1 -d . magic 8puzzle pocket-cube patterns.def
    gen -q -j 1 -d . --verify magic 8puzzle pocket-cube patterns
    gen -d . --list >/dev/null
    query -j 1 -d . 8puzzle --random 50000 --seed 1 >states
    query -j 1 -d . 8puzzle -n -i states >expected
    gzip <states | query -j 1 -d . patterns -n | cmp - expected
    for options in --json --show --all '--to 123804765' '--notation number'; do
        # shellcheck disable=SC2086 # some are two words
        query -j 1 -d . 8puzzle $options 103425786 >/dev/null
    done
    query -j 1 -d . 8puzzle --stats >/dev/null
    exits 0 query -j 1 -d . 8puzzle --id --check <<<a,103425786,DRD
    answers '12345678 82754631\n' '2\tAC\n' -j 1 -d . magic --pairs
    answers "R U R' F2\n" '4\n' -j 1 -d . pocket-cube --scramble -n
    ends 2 '103425776\n' 'error\n' -j 1 -d . 8puzzle
    refuses 'build it with' query -d . 15puzzle
    "$BUILD/library-test" patterns.table >/dev/null
    "$BUILD/library-test" pocket-cube.table >/dev/null
}

test_so_it_is_for_every_kind_of_table() {
    local table
    ulimit -s 128
    gen -q -j 1 -d . "$ROOT"/tests/formats/{cosets,listed}.def
    gen -q -j 1 -d . --size 200k pocket-cube
    for table in cosets listed pocket-cube; do
        gen -q -j 1 -d . --verify "$table"
        query -j 1 -d . "$table" --random 9 --unique --seed 1 >states
        query -j 1 -d . "$table" -f '%m %a\n' <states >/dev/null
        query -j 1 -d . "$table" --all --slack 1 --limit 3 --svg <states >/dev/null
    done
    query -j 1 -d . cosets --every -n >/dev/null
    query -j 1 -d . listed --every -n >/dev/null
}
