# shellcheck shell=bash
# Table files: damage, safe writing, and the format's future.

test_every_changed_byte_and_every_cut_is_found() {
    echo 'Slide 2 3' >full.def
    printf 'Slide 2 3\nPattern 1 2 4\nPattern 3 5\n' >patterns.def
    gen -q -d . full.def patterns.def "$ROOT/tests/formats/twisty.def"
    "$BUILD/damage" full.table
    "$BUILD/damage" patterns.table
    "$BUILD/damage" twisty.table
}

# damaged NAME KIND GEN_OPTION...: builds a sample, which must be of this kind, and damages it.
damaged() {
    gen -q -d . "$ROOT/tests/formats/$1.def" "${@:3}"
    same "$("$BUILD/table-kind" "$1.table")" "$2"
    "$BUILD/damage" "$1.table"
}

test_damage_to_cosets_is_found() { damaged cosets 'full cosets'; }
test_damage_to_listed_states_is_found() { damaged listed 'full listed'; }
test_damage_to_bounds_is_found() { damaged bounds 'patterns some symmetric mirrored inverse' --size 2500; }

test_a_damaged_table_gives_an_error_and_the_remedy() {
    local offset size
    query magic --random 3000 >states
    size=$(wc -c <"$SOLVETAB_DIR/magic.table")
    for offset in 0 8 13 17 60 130 500 2000 $((size / 2)) $((size - 400)) $((size - 1)); do
        cp "$SOLVETAB_DIR/magic.table" .
        flip magic.table "$offset"
        refuses 'rebuild it with' query -d . magic -i states
        said 'gen -d . magic'
        refuses 'rebuild it with' gen -d . --verify magic
    done
    cp "$SOLVETAB_DIR/magic.table" .
    flip magic.table 8
    refuses 'format version 18' query ./magic.table 12345678
    head -c 5000 "$SOLVETAB_DIR/magic.table" >magic.table
    refuses 'cut short' query ./magic.table 12345678
    : >empty.table
    mkfifo fifo.table
    mkdir folder.table
    for name in empty fifo folder; do refuses 'not a table' query "$name.table" 12345678; done
    refuses 'not a table' query ./states 12345678
}

test_only_damage_calls_for_a_rebuild() {
    refuses 'absent.table: No such file' query ./absent 12345678
    same "$(grep -c rebuild err)" 0
    echo junk >memory.table
    refuses 'rebuild it with' query ./memory.table 12345678
}

test_one_state_is_never_answered_from_a_damaged_block() {
    local offset errors=0
    query 7puzzle 07654321 >expected
    for offset in $(seq 3000 997 "$(($(wc -c <"$SOLVETAB_DIR/7puzzle.table") - 1))"); do
        cp "$SOLVETAB_DIR/7puzzle.table" .
        flip 7puzzle.table "$offset"
        if query ./7puzzle.table 07654321 >out 2>err; then
            cmp out expected
        else
            printed ''
            errors=$((errors + 1))
        fi
    done
    [ "$errors" -gt 0 ]
}

test_the_file_is_the_same_on_any_threads_and_vectors() {
    gen -q -d one -j 1 magic 8puzzle pocket-cube
    SOLVETAB_VECTORS=portable gen -q -d many -j 5 magic 8puzzle pocket-cube
    diff -r one many
    exits 0 gen -d many --verify magic 8puzzle
}

test_a_failed_build_keeps_the_old_table() {
    mkdir tables
    echo old >tables/8puzzle.table
    exits 2 eval '(ulimit -f 100 && gen -d tables 8puzzle)'
    said 'File too large'
    same "$(ls -A tables) $(cat tables/8puzzle.table)" '8puzzle.table old'
    touch plain
    refuses "can't write tables to plain/x" gen -d plain/x magic
}

# Starts a long build in the background, and waits until it has begun to write.
start_slow_build() {
    printf 'Slide 4 4\nPattern 1 2 3 4 5 6 7\nPattern 8 9 10 11 12 13 14\nPattern 15\n' >slow.def
    "$GEN" -j 1 -d tables slow.def &
    until compgen -G 'tables/slow.table.*-*' >/dev/null; do sleep 0.01; done
}

test_the_next_build_clears_up_after_kill_9_but_spares_a_running_one() {
    mkdir tables
    touch tables/slow.table.backup
    start_slow_build
    kill -s STOP $!
    gen -q -d tables magic
    local running=(tables/slow.table.*)
    kill -s KILL $!
    wait $! || true
    same "${#running[@]}" 2
    gen -q -d tables magic
    same "$(echo tables/*)" 'tables/magic.table tables/magic.table.source tables/slow.table.backup'
}

test_an_interrupted_build_leaves_no_litter() {
    local signal
    mkdir tables
    echo old >tables/slow.table
    set -m # or the shell would have a background job ignore SIGINT
    for signal in INT TERM HUP; do
        start_slow_build
        kill -s "$signal" $!
        wait $! || true
        same "$(ls -A tables) $(cat tables/slow.table)" 'slow.table old'
    done
}

test_replacing_a_table_does_not_disturb_a_reader() {
    local answer
    gen -q -d . 8puzzle
    coproc SOLVER { "$QUERY" -d . 8puzzle; }
    echo 123456780 >&"${SOLVER[1]}"
    read -r answer <&"${SOLVER[0]}"
    gen -q -d . -o 8puzzle magic
    echo 103425786 >&"${SOLVER[1]}"
    read -r answer <&"${SOLVER[0]}"
    same "$answer" $'3\tDRD'
}
