# shellcheck shell=bash
# What needs Linux on x86-64, with qemu, strace and util-linux.

test_a_processor_that_lacks_one_feature() {
    local feature
    query 8puzzle --random 10000 --seed 1 >states
    query 8puzzle -i states >expected
    gen -q -d here magic 5puzzle
    # The C library itself fails without the older extensions, or with BMI2 but no BMI1.
    for feature in abm popcnt bmi2 avx2 avx xsave fma movbe; do
        qemu-x86_64 -cpu "Haswell,-$feature" "$QUERY" 8puzzle -i states 2>/dev/null | cmp - expected
        qemu-x86_64 -cpu "Haswell,-$feature" "$GEN" -q -d "$feature" magic 5puzzle 2>/dev/null
        diff -r here "$feature"
    done
}

test_the_vectors_chosen_for_each_processor() {
    local feature
    same "$(qemu-x86_64 -cpu Haswell "$BUILD/system" vectors 2>/dev/null)" 1
    for feature in abm popcnt bmi2 avx2 avx xsave sse4.2 sse4.1 ssse3 pni; do
        same "$feature $(qemu-x86_64 -cpu "Haswell,-$feature" "$BUILD/system" vectors 2>/dev/null)" "$feature 0"
    done
}

test_a_limit_on_memory_gives_patterns() {
    local limit
    for limit in -v -d; do
        (ulimit "$limit" 200000 && exits 0 gen -j 2 -d . 11puzzle)
        grep -q ' patterns' out
        answers '1 2 3 4 5 6 7 8 9 10 0 11' '1\tR\n' -d . 11puzzle
    done
}

test_a_failed_write_is_an_error() {
    local command
    for command in 'query 8puzzle 103425786' 'query magic --stats' 'query --help' 'gen --list' 'query magic --random 9'; do
        exits 2 eval "$command >/dev/full"
        said 'No space left'
    done
}

test_the_file_is_synced_then_renamed_then_its_folder_synced() {
    strace -y -o calls -e trace=fsync,rename "$GEN" -q -d tables magic
    same "$(sed -E 's/-partial-.*//; s/\([0-9]+<.*\/tables/ tables/; s/[(>].*//' calls | sed -n 1,3p | xargs)" \
        'fsync tables/magic.table.gen rename fsync tables'
}

# on_terminal TERM COMMAND: leaves in `screen` what the command prints on such a terminal.
on_terminal() {
    TERM=$1 NO_COLOR='' script -qec "$2" /dev/null >screen
}

test_a_dumb_terminal_gets_no_escapes() {
    local command
    # Progress shows only after a while, so the input is slow to end.
    query 8puzzle --random 200000 >states
    for command in "'$QUERY' 8puzzle --show 103425786" "(cat states; sleep 1; cat states) | '$QUERY' 8puzzle >answers"; do
        on_terminal xterm "$command"
        grep -q $'\033' screen
        on_terminal dumb "$command"
        same "$(tr -cd '\033' <screen)" ''
    done
}

test_a_net_has_colour_on_a_terminal() {
    on_terminal xterm "'$QUERY' pocket-cube --show --scramble R"
    same "$(grep -o '48;5;231mU ' screen | wc -l) $(grep -o '48;5;40mF ' screen | wc -l)" '8 8'
    on_terminal xterm "NO_COLOR=1 '$QUERY' pocket-cube --show --scramble R"
    same "$(grep -c start screen) $(tr -cd '\033' <screen)" '1 '
}

test_grades_are_tallied_on_a_terminal() {
    printf 'a,DRD\nb,3\nc,DUDRD\nd,Q\ne\n' >in
    on_terminal dumb "'$QUERY' 8puzzle --id --check -i in 103425786" || [ $? -eq 2 ]
    same "$(tail -n 1 screen | tr -d '\r')" 'query: 2 optimal, 1 longer, 0 wrong, 1 unreadable, 1 not graded'
    exits 2 query 8puzzle --id --check -i in 103425786
    same "$(grep -c optimal err)" 0
}

# Moves to a folder where "${user[@]}" bin/gen runs as somebody whom permissions bind.
among_users() {
    user=()
    [ "$(id -u)" -ne 0 ] || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    place=$(mktemp -d)
    trap 'chmod -R u+w "$place"; rm -rf "$place"' EXIT
    cd "$place" || exit
    chmod 777 .
    mkdir bin
    cp "$GEN" bin
}

test_a_source_that_cannot_be_read_keeps_its_name() {
    among_users
    mkdir -m 777 tables private
    echo 'Slide 2 2' >private/p.def
    echo 'Slide 2 3' >p.def
    export SOLVETAB_DIR=tables
    gen -q private/p.def
    chmod 0 private/p.def
    refuses 'replace or hide' "${user[@]}" bin/gen p.def
    chmod 0 private
    refuses 'replace or hide' "${user[@]}" bin/gen p.def
    chmod 700 private
    "${user[@]}" bin/gen -q -o p p.def
}

test_gen_fails_where_query_would_not_find_the_table() {
    among_users
    echo 'Slide 2 2' | tee old.def >new.def
    gen -q -d locked old.def
    chmod a-w locked
    export SOLVETAB_DIR=locked XDG_DATA_HOME=$place/home
    refuses 'query would find locked/old.table' "${user[@]}" bin/gen old.def
    "${user[@]}" bin/gen -q new.def
    same "$(echo home/solvetab/*.table)" home/solvetab/new.table
}
