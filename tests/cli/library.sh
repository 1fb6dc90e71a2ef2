# shellcheck shell=bash
# The C library, by way of tests/unit/library.c. tests/install.sh runs the manual's examples.

test_library_keeps_its_contracts() {
    echo 'Slide 5 5' >hopeless.def
    seq 24 | xargs -n 3 echo Pattern >>hopeless.def
    gen -q -d . 8puzzle hopeless.def "$ROOT"/tests/formats/{patterns,listed}.def
    exits 0 "$BUILD/library-test"
    same "$(cat out err)" ''
}

test_library_serves_every_kind_of_table_to_several_threads() {
    local table
    gen -q -d . "$ROOT"/tests/formats/{board,cosets,listed,patterns,twisty}.def
    gen -q -d . --size 200k -o bounds pocket-cube
    for table in ./*.table "$SOLVETAB_DIR"/{magic,pocket-cube}.table "$ROOT/tests/formats/1/twisty.table"; do
        "$BUILD/library-test" "$table" >answers
        [ -s answers ]
        cut -f 1 answers | query "$table" -n | cmp - <(cut -f 2 answers)
    done
}
