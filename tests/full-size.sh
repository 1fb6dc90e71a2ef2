# shellcheck shell=bash
# The large tables, against published figures. They need 3 GB of memory and 2 GB of disk.

built() {
    [ -f "$SOLVETAB_DIR/$1.table" ] || gen -q "$1"
}

# replays PUZZLE OPTION...: a thousand solutions reach their goals, and are as long as the distances.
replays() {
    query "$@" --random 1000 --seed 1 >states
    query "$@" -i states | paste states - | query "$@" --check -q
}

test_depth_counts_match_published_figures() {
    local puzzle
    for puzzle in 11puzzle pancake11 pancake12; do
        built "$puzzle"
        matches_depths "$puzzle" "$puzzle"
    done
}

test_every_entry_verifies() {
    local puzzle
    for puzzle in 11puzzle pancake11 pancake12 15puzzle; do
        built "$puzzle"
        gen -q --verify "$puzzle"
        replays "$puzzle"
    done
}

test_the_blank_may_end_in_any_corner() {
    built 11puzzle
    built 15puzzle
    replays 11puzzle --to blank-first
    replays 11puzzle --from '1 2 3 0 4 5 6 7 8 9 10 11'
    replays 15puzzle --to '1 2 3 0 4 5 6 7 8 9 10 11 12 13 14 15'
    replays 15puzzle --from '1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15'
}

test_the_blank_may_end_anywhere() {
    built 11puzzle
    built 15puzzle
    replays 11puzzle --to snail
    replays 11puzzle --from snail
    answers '1 2 3 4 12 13 14 5 11 15 0 6 10 9 8 7' '1\tL\n' 15puzzle --to snail
}

test_korfs_hundred() {
    built 15puzzle
    figures korf100 | nl -w 1 -s ' ' >numbered
    cut -f 1 numbered | query 15puzzle --to blank-first --id >solved
    same "$(cut -f 2 solved)" "$(cut -f 2 numbered)"
    same "$(cut -f 1 solved)" "$(seq 100)"
    figures korf100 | cut -f 1 >boards
    query 15puzzle --to blank-first -j 1 <boards | cmp - <(cut -f 2- solved)
    cut -f 3 solved | paste boards - | query 15puzzle --to blank-first --check -q
}

test_the_15_puzzles_edge_cases() {
    built 15puzzle
    matches_judges '^15puzzle '
    answers "$(seq -s ' ' 15) 0\n$(seq -s ' ' 13) 15 14 0" '0\t\n-1\t\n' 15puzzle
    answers '15 11 8 12 14 10 9 13 2 6 1 4 3 7 5 0\n15 14 3 7 11 10 6 2 12 9 5 4 13 8 1 0' '80\n70\n' \
        15puzzle -n --to blank-first
}

test_the_24_puzzle() {
    built 24puzzle
    gen -q --verify 24puzzle
    figures korf24 >rows
    cut -f 1 rows | query 24puzzle --to blank-first >solved
    same "$(cut -f 1 solved)" "$(cut -f 2 rows)"
    cut -f 1 rows | paste - <(cut -f 2 solved) | query 24puzzle --to blank-first --check=valid -q
}

# The distances are the published ones of the checkerboard, the six spots and a T permutation.
test_the_cube() {
    built cube
    gen -q --verify cube
    answers "U2 D2 R2 L2 F2 B2\nU D' R L' F B' U D'\nR U R' U' R' F R2 U' R' U' R U R' F'" '6\n8\n11\n' cube --scramble -n
}

test_the_manuals_large_examples() {
    built 15puzzle
    matches_examples 'console large' "$ROOT"/README.md "$ROOT"/docs/*.md
}
