# shellcheck shell=bash
# A table is what its name says, and gen puts it where query looks.

# Copies the programs to FOLDER/bin as if installed, with one bundled puzzle, and forgets the rest.
install_copy() {
    mkdir -p "$1/bin" "$1/share/solvetab"
    cp "$GEN" "$1/bin/solvetab-gen"
    cp "$QUERY" "$1/bin/solvetab-query"
    ring 5 >"$1/share/solvetab/bundled.def"
    HERE=$(pwd -P)
    export SOLVETAB_DIR='' XDG_DATA_HOME=$HERE/home PATH=$HERE/$1/bin:$PATH
}

# ring COUNT: a definition with one move, which turns so many pieces.
ring() {
    printf 'Set A %s 1\nSolved\nA\n%s\nEnd\nMove T\nA\n%s 1\nEnd\n' "$1" "$(seq "$1" | xargs)" "$(seq 2 "$1" | xargs)"
}

test_the_order_of_the_folders() {
    install_copy prefix
    mkdir links elsewhere
    ln -s "$HERE/prefix/bin/solvetab-query" links/solve
    refuses "$HERE/home/solvetab, $HERE/prefix/share/solvetab; build it with: solvetab-gen bundled" \
        solvetab-query bundled
    solvetab-gen -q -d prefix/share/solvetab bundled
    same "$(cd elsewhere && ../links/solve bundled 34512 -n)" 1
    solvetab-gen -q --quarter -o bundled bundled
    [ -f home/solvetab/bundled.table ]
    same "$(links/solve bundled 34512 -n)" 2
    refuses "no table named 'bundled' in elsewhere" links/solve -d elsewhere bundled
    echo junk >elsewhere/bundled.table
    SOLVETAB_DIR=elsewhere refuses 'not a table' links/solve bundled
    SOLVETAB_DIR=new/deep solvetab-gen -q bundled
    [ -f new/deep/bundled.table ]
}

test_a_relative_data_home_is_ignored() {
    install_copy prefix
    HOME=$HERE/me XDG_DATA_HOME=relative solvetab-gen -q bundled
    same "$(find . -name '*.table')" ./me/.local/share/solvetab/bundled.table
}

test_a_stray_program_makes_no_data_folder() {
    install_copy prefix
    mv prefix/share/solvetab/bundled.def mine.def
    rm -r prefix/share
    solvetab-gen -q mine.def
    same "$(find . -name '*.table') $(ls prefix)" './home/solvetab/mine.table bin'
    refuses 'there is no folder for tables' env -u HOME -u XDG_DATA_HOME solvetab-gen mine.def
    mkdir prefix/data
    solvetab-gen -q mine.def
    [ -f prefix/data/mine.table ]
}

test_a_variant_takes_no_bundled_name_unasked() {
    install_copy prefix
    ring 6 >bundled.def
    refuses 'bundled is the name of a bundled puzzle' solvetab-gen --quarter bundled
    refuses 'with -o' solvetab-gen --moves T -d . bundled.def
    echo 'Slide 2 3' >bundled.def
    refuses 'with -o' solvetab-gen --multi-tile bundled.def
    same "$(find . -name '*.table')" ''
}

test_a_variant_neither_replaces_nor_hides_a_table() {
    install_copy prefix
    ring 5 >mine.def
    solvetab-gen -q -d prefix/share/solvetab mine.def
    refuses "replace or hide $HERE/prefix/share/solvetab/mine.table" solvetab-gen --quarter mine.def
    solvetab-gen -q -d . mine.def
    refuses 'replace or hide ./mine.table' solvetab-gen -d . --quarter mine.def
    answers '34512\n' '1\n' -d . mine -n
    solvetab-gen -q -d . --quarter -o mine mine.def
    solvetab-gen -q -d . --quarter mine.def
    refuses 'replace or hide' solvetab-gen -d . --moves T2 mine.def
    answers '34512\n' '2\n' -d . mine -n
}

test_the_variant_is_shown() {
    ring 5 >mine.def
    exits 0 gen -d . --quarter --moves T mine.def
    grep -q '^mine --moves T --quarter: 5 states' out
    exits 0 gen -d . --list
    grep -q '^mine .* ./mine.table --moves T --quarter$' out
}

test_two_operands_may_not_share_a_name() {
    mkdir other
    ring 5 >mine.def
    ring 6 >other/mine.tws
    ring 7 >magic.def
    refuses 'mine.def and other/mine.tws would both be named mine' gen -d . mine.def 5puzzle other/mine.tws
    refuses 'both be named magic' gen -d . magic magic.def
    same "$(find . -name '*.table')" ''
}

test_a_name_that_query_would_misread_is_refused() {
    ring 5 >mine.tws.def
    refuses 'give another with -o' gen -d . mine.tws.def
    refuses '-o needs a plain name' gen -d . -o mine.table.table mine.tws.def
}

test_a_definition_stands_for_its_table() {
    mkdir puzzles
    ring 5 >puzzles/mine.tws
    refuses 'absent.def: No such file' query absent.def
    refuses 'gen -d . puzzles/mine.tws' query -d . puzzles/mine.tws
    gen -q -d . --quarter puzzles/mine.tws
    answers '34512\n' '2\n' -d . puzzles/mine.tws -n
    echo '# A comment changes no puzzle.' >>puzzles/mine.tws
    gen -q -d . --verify puzzles/mine.tws
    ring 6 >puzzles/mine.tws
    refuses 'another puzzle than puzzles/mine.tws' query -d . puzzles/mine.tws 34512
    said 'gen -d . --quarter -o mine puzzles/mine.tws'
    echo 'Slide 2 2' >puzzles/mine.tws
    refuses 'build that with' query -d . puzzles/mine.tws 34512
    said 'gen -d . puzzles/mine.tws'
    answers '34512\n' '2\n' -d . mine -n
}

test_a_definition_in_the_current_folder_must_match() {
    local file
    for file in magic.def magic.tws; do
        cp "$ROOT/data/magic.def" "$file"
        answers '26845731\n' '7\n' magic -n
        ring 8 >"$file"
        refuses "another puzzle than ./$file" query magic 26845731
        said "gen won't replace it"
        answers '26845731\n' '7\n' "$SOLVETAB_DIR/magic.table" -n
        rm "$file"
    done
    ring 5 >mine.def
    refuses 'gen -d . ./mine.def' query -d . mine
    gen -q -d . mine
    answers '34512\n' '1\n' -d . mine -n
}

test_a_new_xdg_folder_is_private() {
    install_copy prefix
    umask 022
    solvetab-gen -q bundled
    solvetab-gen -q -d chosen bundled
    SOLVETAB_DIR=named solvetab-gen -q bundled
    same "$(find home chosen named -type d -perm 700)" $'home\nhome/solvetab'
}

test_another_puzzle_takes_no_bundled_name_unasked() {
    install_copy prefix
    ring 6 >bundled.def
    refuses 'bundled is the name of a bundled puzzle' solvetab-gen bundled.def
    said 'with -o, or in a folder of its own with -d'
    SOLVETAB_DIR=own refuses 'name of a bundled puzzle' solvetab-gen bundled.def
    refuses "gen won't build one from ./bundled.def: bundled is the name" solvetab-query bundled
    same "$(find . -name '*.table*')" ''
    solvetab-gen -q -d . bundled.def
    solvetab-gen -q -o bundled bundled.def
    has_states 6 bundled
    refuses 'replace or hide' solvetab-gen bundled
    { echo '# The same puzzle.' && ring 5; } >bundled.def
    solvetab-gen -q bundled.def
    has_states 5 bundled
}

test_no_advice_gives_a_bundled_name_to_another_puzzle() {
    install_copy prefix
    ring 6 >bundled.def
    mkdir -p home/solvetab
    echo junk | tee bundled.table >home/solvetab/bundled.table
    refuses 'home/solvetab bundled' solvetab-query bundled
    refuses 'gen -d . ./bundled.def' solvetab-query -d . bundled
}

# has_states COUNT NAME: what a script in any other folder gets by this name.
has_states() {
    same "$(cd / && solvetab-query "$2" --every | wc -l)" "$1"
}

# Two folders with different puzzles of one name, of which the first is built.
two_folders() {
    install_copy prefix
    mkdir one two
    ring 5 >one/p.def
    ring 6 >two/p.def
    (cd one && solvetab-gen -q p)
}

test_another_files_table_keeps_its_name() {
    two_folders
    refuses "$HERE/home/solvetab/p.table, which was built from $HERE/one/p.def" solvetab-gen two/p.def
    said 'with -o, or in a folder of its own with -d'
    SOLVETAB_DIR=earlier refuses 'replace or hide' solvetab-gen two/p.def
    refuses "gen won't replace it" solvetab-query two/p.def
    solvetab-gen -q -d two two/p.def
    solvetab-gen -q -o other two/p.def
    has_states 5 p
    cmp two/p.table home/solvetab/other.table
    same "$(find . -name 'p.table*' | sort | xargs -n 1 dirname | uniq | xargs)" './home/solvetab ./two'
}

test_o_and_d_hand_a_name_over() {
    two_folders
    solvetab-gen -q -o p two/p.def
    refuses "built from $HERE/two/p.def" solvetab-gen one/p.def
    solvetab-gen -q -d home/solvetab one/p.def
    refuses "built from $HERE/one/p.def" solvetab-gen two/p.def
}

test_a_table_for_every_user_is_not_hidden() {
    two_folders
    rm -r home
    solvetab-gen -q -d prefix/share/solvetab one/p.def
    refuses "hide $HERE/prefix/share/solvetab/p.table" solvetab-gen two/p.def
    solvetab-gen -q one/p.def
}

test_a_table_that_nobody_relies_on_is_replaced() {
    local change table=home/solvetab/p.table
    two_folders
    ring 7 >seven.def
    solvetab-gen -q -d . seven.def
    for change in "rm $table.source" "rm $table" "cp seven.table $table" "echo junk >$table" \
        "echo junk >$table.source" 'ring 8 >one/p.def' 'echo junk >one/p.def' 'mv one moved' \
        'rm one/p.def && mkfifo one/p.def'; do
        mkdir -p one
        ring 5 >one/p.def
        solvetab-gen -q -o p one/p.def
        eval "$change"
        solvetab-gen -q two/p.def
        has_states 6 p
    done
}

test_a_file_is_the_same_by_any_path() {
    local path
    two_folders
    ln -s one link
    ln -s one/p.def p.def
    for path in p link/p.def two/../one/p.def "$HERE/one/p.def"; do
        solvetab-gen -q --quarter -o p one/p.def
        solvetab-gen -q "$path"
    done
    ring 7 >one/p.def
    solvetab-gen -q link/p.def
    rm link p.def
    refuses "built from $HERE/one/p.def" solvetab-gen two/p.def
    mv one $'new\nline'
    solvetab-gen -q new*/p.def
    refuses 'new\x0Aline/p.def' solvetab-gen two/p.def
    solvetab-gen -q -o p <(ring 8)
    solvetab-gen -q two/p.def
}

test_a_copy_shares_a_name_until_it_is_edited() {
    two_folders
    cp one/p.def two
    solvetab-gen -q two/p.def
    ring 6 >two/p.def
    refuses "built from $HERE/one/p.def" solvetab-gen two/p.def
    ring 7 >one/p.def
    solvetab-gen -q one/p.def
    has_states 7 p
}

test_another_files_variant_keeps_its_name() {
    two_folders
    cp one/p.def two
    solvetab-gen -q --quarter -o p one/p.def
    refuses "built from $HERE/one/p.def" solvetab-gen two/p.def
    solvetab-gen -q one/p.def
}

test_of_several_gens_at_once_one_gets_the_name() {
    local slot
    install_copy prefix
    for slot in 2 3 5 6; do
        mkdir "$slot"
        printf 'Move T (1 2 3 4 5 6 7 8 9)\nMove S (1 %s)\n' "$slot" >"$slot/p.def"
        { solvetab-gen -q "$slot/p.def" 2>>refusals && echo "$slot" >>built; } &
    done
    wait
    same "$(wc -l <built) $(grep -c "built from $HERE/$(cat built)/p.def" refusals)" '1 3'
    solvetab-gen -q --verify "$(cat built)/p.def"
    same "$(cd home/solvetab && echo *)" 'p.table p.table.source'
}
