# shellcheck shell=bash
# The notation of sequences, in scrambles and in graded answers.

# means PUZZLE SEQUENCE PLAIN [ARGUMENT...]: both scramble to the same state.
means() {
    local expected
    expected=$(echo "$3" | query "$1" --scramble -f '%s' "${@:4}")
    answers "$2" "$expected" "$1" --scramble -f '%s' "${@:4}"
}

# spoils PUZZLE SEQUENCE MESSAGE [ARGUMENT...]
spoils() {
    ends 2 "$2" 'error\n' "$1" --scramble "${@:4}"
    said "$3"
}

# grades PUZZLE STATE ANSWER LINE [ARGUMENT...]
grades() {
    local status=1
    [[ $4 != optimal* ]] || status=0
    ends "$status" "$2\t$3" "$4\n" "$1" --check "${@:5}"
}

# cube [OPTION...]: builds a pocket cube of two faces.
cube() {
    gen -q -d . "$ROOT/data/pocket-cube.def" -o cube --moves U,R "$@"
}

test_groups_commutators_and_conjugates() {
    cube
    means ./cube.table '(R U)3' 'R U R U R U'
    means ./cube.table "(R U2)'" "U2 R'"
    means ./cube.table "(R U)2'" "U' R' U' R'"
    means ./cube.table '[R, U]' "R U R' U'"
    means ./cube.table '[R U: F]' "R U F U' R'"
    means ./cube.table "[F: [R, U2]2]' R" "F U2 R U2 R' U2 R U2 R' F' R"
    means ./cube.table "RU'F2(R)(U)" "R U' F2 R U"
    means ./cube.table "R3 U5 F2' R4" "R' U F2"
    means ./cube.table 'R U // F' 'R U'
    means ./cube.table 'R U # F' 'R U'
}

test_any_prime() {
    local prime
    cube
    for prime in '\xE2\x80\x98' '\xE2\x80\x99' '\xE2\x80\xB2' '\xC2\xB4' '\xCA\xBC' '\x60'; do
        means ./cube.table "R$prime (U R)$prime" "R' R' U'"
    done
}

test_lists_are_plain_sequences() {
    local list
    for list in "['U','L']" '["U", "L"]' '[U, L]' '(U, L)' 'U, L' 'U-L' 'U - L' 'Up -> Left' \
        'UP-LEFT' '\xE2\x86\x91\xE2\x86\x90' 'ul' "(R D)'"; do
        means 8puzzle "$list" UL
    done
    means magic '[A, B]' AB
    cube
    means ./cube.table "['R', \"U'\"]" "R U'"
    means ./cube.table '[R, U, F]' 'R U F'
}

test_punctuation_with_no_meaning_is_an_error() {
    cube
    spoils ./cube.table 'R | U' "'|' is no move; the moves are U U2 U' R R2 R'"
    spoils ./cube.table 'R / U' "'/' is no move"
    spoils ./cube.table 'R Rq U' "'Rq' is no move"
    spoils ./cube.table 'R r' "'r' is no move"
    spoils ./cube.table 'R0' "'R0' is no move"
    spoils ./cube.table 'R (U F' "'(U F' is never closed"
    spoils ./cube.table "R 'U F'" "''U' is never closed"
    spoils ./cube.table 'R (U]' "']' means nothing there"
    spoils ./cube.table 'R- U' "'-' must join two moves, with a space on both sides or on neither; a move backwards takes a prime"
    spoils ./cube.table 'R ->' "'->' must join two moves"
    spoils ./cube.table "R'' U" 'means nothing there'
    spoils ./cube.table 'R: U' "':' means nothing there"
    spoils ./cube.table '[R: U, F]' "'[R: U, F]' means nothing there"
    spoils ./cube.table '[R, ]' "'[R, ]' means nothing there"
    spoils 8puzzle 'U \xE2\x86\x92 L' 'mixes arrows with names'
    spoils magic "B'" "move 1, B', can't be made backwards"
}

test_a_list_has_one_kind_of_separator() {
    local list
    cube
    for list in 'U,R U' 'R-UR-U' 'R\tU R' 'R -> U - R' '[R U, R, U]' 'R, U (R U)'; do
        spoils ./cube.table "$list" 'has several kinds of separator'
    done
    for list in 'R,\tU, R' 'RU R' '(R U), (R)' 'R\tU \tR' 'R, U, R,' '[R U: R] R U'; do
        means ./cube.table "$list" 'R U R'
    done
    spoils ./cube.table '[R] U' "'[R]' may be a move or a rotation"
    means ./cube.table '[R]' R
    means ./cube.table "2Rw U 2Fw2'" 'Rw U Fw2'
    spoils ./cube.table '3Rw' "'3Rw' is no move"
}

test_no_text_takes_long() {
    cube
    means ./cube.table '(R U)49995' ''
    means ./cube.table '()99999999999999999999 R9999997' R
    spoils ./cube.table '(R U)99999999999999999999' 'more than 100,000 moves'
    spoils ./cube.table "$(repeat 30 '[')R$(repeat 30 ', U]')" 'more than 100,000 moves'
    spoils ./cube.table "$(repeat 2000 '(')" 'more than 32 brackets'
    spoils magic B9999999 'more than 100,000 moves'
}

test_a_scramble_may_use_what_is_not_kept() {
    printf '%s\n' 'Move A (1 2)' 'Move B (3 4)' 'Move x (1 3)(2 4)' 'MoveAlias W A B' >p.def
    gen -q -d . p.def
    answers "x A x'\nW\nx" '1\tB\n2\tAB\n-1\t\n' ./p.table --scramble
    grades ./p.table 1243 "x A x'" "wrong\tmove 1, x, is not one of this table's moves"
}

test_a_move_not_kept_obeys_the_rules() {
    printf '%s\n' 'Move A (1 2)' 'Move W (2 3)' 'Illegal PIECES 3 1' >p.def
    gen -q -d . p.def --moves A -o q
    spoils ./q.table 'A W' 'move 2, W, is not possible there'
    answers W '-1\n' ./q.table --scramble -n
}

test_names_that_end_in_digits() {
    printf '%s\n' 'Move F1 (1 2)' 'Move F11 (1 2 3)' >p.def
    gen -q -d . p.def
    answers "F11\nF112\nF1F1" "1\tF11'\n1\tF11\n0\t\n" ./p.table --scramble
    spoils ./p.table F13 "'F13' is no move"
}

test_case_is_forgiven_only_where_no_names_differ_by_it() {
    printf '%s\n' 'Move U (1 2)' 'Move u (2 3)' 'Move R (3 4)' >p.def
    gen -q -d . p.def
    grades ./p.table 1324 u 'optimal\t1 move'
    grades ./p.table 1324 U 'wrong\tthe moves do not reach the goal'
    grades ./p.table 1243 r "unreadable\t'r' is no move"
    refuses 'differ only by case' query ./p.table -f '%l' 1324
}

test_directions_taken_the_other_way_get_a_hint() {
    spoils 8puzzle DR "move 1, D, is not possible there; it works as the tiles' directions"
    spoils 8puzzle UL "it works as the blank's directions" --notation tile
    spoils 8puzzle DDD 'move 1, D, is not possible there'
    same "$(grep -c 'it works' err)" 0
    grades 8puzzle 103425786 ULU \
        "wrong\tmove 1, U, is not possible there; it works as the tiles' directions, with --notation tile"
}

test_answers_as_people_write_them() {
    local answer
    for answer in DOWN-RIGHT-DOWN 3.0 '\xE2\x86\x93\xE2\x86\x92\xE2\x86\x93' '[D, R, D]'; do
        grades 8puzzle 103425786 "$answer" 'optimal\t3 moves'
    done
    for answer in None 'no solution' IMPOSSIBLE -1.0; do
        grades 8puzzle 360812745 "$answer" 'optimal\tunsolvable'
    done
    grades 8puzzle 103425786 none 'wrong\tclaims none, but the shortest is 3 moves'
    grades 8puzzle 360812745 -2 'wrong\tclaims -2, but it is unsolvable'
    grades 8puzzle 103425786 3.5 "unreadable\t'3.5' is no move"
    grades 8puzzle 103425786 'see attached' "unreadable\t'see' is no move"
}

test_how_an_answers_moves_count() {
    local state
    cube
    state=$(query ./cube.table --scramble "U' R'" -f '%s')
    grades ./cube.table "$state" '[R, U]' 'optimal\t2 moves'
    grades ./cube.table "$state" 'R5 u' 'optimal\t2 moves'
    grades ./cube.table "$state" '[R, U] U R' 'longer\t6 moves, but the shortest is 2'
    grades ./cube.table "$state" "R F F' U" "wrong\tmove 2, F, is not one of this table's moves"
    cube --quarter
    grades ./cube.table "$state" "R2 R' U" 'longer\t4 moves, but the shortest is 2'
}

test_modes_of_checking() {
    ends 1 '103425786\t3\n103425786\tDRD\n213456780\t-1' \
        'wrong\tgives only the distance, 3 moves\noptimal\t3 moves\noptimal\tunsolvable\n' \
        8puzzle --check=moves
    answers '103425786\tDRDLR' 'longer\t5 moves, but the shortest is 3\n' 8puzzle --check=valid
    ends 1 '103425786\tDR' 'wrong\tthe moves do not reach the goal\n' 8puzzle --check=valid
}
