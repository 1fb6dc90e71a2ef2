# shellcheck shell=bash
# The quick ways for large inputs give what the plain ways do, and the slow corners stay closed.

# A list of every solution is searched for, with no memo.
test_a_memo_gives_the_solutions_of_a_search() {
    local options
    query magic --random 130000 --seed 1 >targets
    for options in '' '--to 12345678' '--to 26845731' '--from 26845731'; do
        # shellcheck disable=SC2086 # they are words
        {
            query magic $options --all --limit 1 <targets >searched
            query magic $options <targets | cmp - searched
            query magic $options -n <targets | cmp - <(cut -f 1 searched)
        }
    done
    sed 1d targets | paste - targets | sed '$d' >pairs
    query magic --pairs <pairs | cmp - <(query magic --pairs --all --limit 1 <pairs)
}

test_bad_records_leave_the_answers_of_the_others_alone() {
    query 8puzzle --random 60000 --seed 2 | tr -d ' ' >good
    query 8puzzle <good | awk 'NR % 7 < 2 && NR > 40 { $0 = "error" } 1' >expected
    awk 'NR % 7 < 2 && NR > 40 { $0 = substr($0, 1, 1) substr($0, 1, 8) } 1' good >spoiled
    exits 2 query 8puzzle -i spoiled
    cmp out expected
}

# Brackets take a scramble to the general reader, which repaints the stickers at each rotation.
test_plain_scrambles_with_any_move_are_read_as_bracketed_ones() {
    local puzzle
    gen -q -d . "$ROOT/data/cube-cross.def"
    gen -q -d . -o quarter --quarter "$ROOT/data/cube-cross.def"
    for puzzle in 'pocket-cube U R F D L B x y z Rw Dw' './cube-cross.table U R F D L B x y z Fw u M E S' \
        './quarter.table U R F l'; do
        awk -v names="${puzzle#* }" -v suffixes=",',2,2'" 'BEGIN {
            count = split(names, name, " ")
            split(suffixes, suffix, ",")
            srand(3)
            for (i = 1; i <= 12 * 300; i++)
                printf "%s%s%s", name[1 + int(rand() * count)], suffix[1 + int(rand() * 4)], i % 12 ? " " : "\n"
        }' >plain
        query "${puzzle%% *}" --scramble -f '%s\n' <plain >states
        sed 's/.*/(&)/' plain | query "${puzzle%% *}" --scramble -f '%s\n' | cmp - states
        [ "$(sort -u states | wc -l)" -gt 200 ]
    done
}

test_a_rotation_that_upsets_the_fixed_pieces_is_refused_in_a_file_too() {
    printf '%s\n' 'Set TOP 4 3' 'Move U (1 2 3 4)' 'Faces 2 URFDLB WRGYOB .U/LFRB/.D' \
        'Stickers TOP U1L1B2 U2B1R2 U4R1F2 U3F1L2' 'Fixed D4R4B3 D2F4R3 D1L4F3 D3B4L3' 'Rotation x FUBD' >top.def
    gen -q -d . top.def
    ends 2 "U x x'\n" 'error\n' ./top.table --scramble
    said 'move 2, x, is not possible there'
}

test_an_illegal_move_is_blamed_alike_however_the_answer_is_written() {
    local expected='wrong\tmove 3, R, is not possible there\n'
    ends 1 '103425786,DRR\n103425786,D R R\n103425786,(DRR)\n' "$expected$expected$expected" 8puzzle --check
}

test_a_slide_of_several_tiles_is_read_by_the_number_that_query_prints() {
    gen -q -d . -o long --multi-tile "$ROOT/data/5puzzle.def"
    query ./long.table --every --notation number -f '%s,%m\n' | grep -v ',$' >graded
    exits 0 query ./long.table --notation number --check=moves -i graded
}

# A walk to the goal from every step of the way would take some minutes.
test_solutions_round_a_long_ring_are_listed_at_once() {
    { printf 'Slide 120\nLinks\n120 1\n' && paste <(seq 119) <(seq 2 120) && echo End; } >ring.def
    gen -q -d . ring.def
    query ./ring.table --random 1 --depth 7140 >state
    same "$(ulimit -t 30 && query ./ring.table --all -f '%d\n' <state)" $'7140\n7140'
}

# The counts are those of the same goal when its states are listed, which a rule that never applies forces.
test_twists_by_piece_and_products_count_as_listed_states_do() {
    local name
    printf '%s\n' 'Set A 7 3' Solved A '1 ? 3 ? 5 6 ?' '0 ? ? ? 1 0 ?' End 'Move P' A '2 3 4 1 5 6 7' '1 0 0 0 0 0 0' End \
        'Move Q' A '1 2 3 5 6 7 4' End >by-piece.def
    printf '%s\n' 'Set A 7 1' 'Set B 7 1' 'Set C 4 1' Solved C '1 1 2 2' End \
        'Move P' A '2 3 4 1 5 6 7' B '2 3 4 1 5 6 7' C '2 3 1 4' End \
        'Move Q' A '1 2 3 5 6 7 4' B '1 2 3 5 6 7 4' C '1 3 4 2' End >product.def
    for name in by-piece product; do
        { sed 's/^Solved$/Set FIXED 2 1\n&/' "$name.def" && echo 'Illegal FIXED 1 2'; } >"listed-$name.def"
        gen -q -d . "$name.def" "listed-$name.def"
        same "$(od -A n -t u1 -j 8 -N 1 "$name.table" | tr -d ' ')" 3
        same "$(od -A n -t u1 -j 8 -N 1 "listed-$name.table" | tr -d ' ')" 2
        exits 0 gen --verify "./$name.table"
        query "./$name.table" --stats | cmp - <(query "./listed-$name.table" --stats)
    done
}
