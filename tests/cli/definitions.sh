# shellcheck shell=bash
# The language of definitions, and gen's options that change a puzzle.

TOP='Set A 4 1\nSolved\nEnd\n'

# define TEXT [OPTION...]: builds p.table.
define() {
    printf '%b' "$1" >p.def
    gen -q -d . p.def "${@:2}"
}

# rejects TEXT MESSAGE
rejects() {
    printf '%b' "$1" >p.def
    refuses "gen: p.def:$2" gen -d . p.def
    [ ! -e p.table ]
}

move_names() {
    query ./p.table --scramble '?' 2>&1 >/dev/null | sed 's/.*the moves are //'
}

test_powers_are_named_and_ordered() {
    define 'Name A b c\nSet A 5 1\nSolved\nEnd\nMove U\nA\n2 3 4 5 1\nEnd\nMove R2\nA\n2 1 3 4 5\nEnd
Move F\nA\n2 3 4 1 5\nEnd\nMoveAlias W U F\n'
    same "$(move_names)" "U U2 U2' U' R2 F F2 F'"
    gen -q -d . p.def --quarter -o p
    same "$(move_names)" "U U' R2 F F'"
    answers 'F2' '2\tF F\n' ./p.table --scramble
    gen -q -d . p.def --moves F2,R2 -o p
    same "$(move_names)" 'R2 F2'
    answers '1 2 3 5 4' '-1\t\n' ./p.table
    refuses "no move is named 'Q'" gen -d . p.def --moves U,Q -o p
}

test_files_as_editors_save_them() {
    define '\xEF\xBB\xBF# \xFF\x00\r\nSet\tA 3 1 # three\r\n\r\nSolved\rEnd\r\n  Move M\r\nA\r\n2 3 1\r\nEnd'
    answers 231 "1\tM'\n" ./p.table
    rm p.table
    rejects '\xFF\xFES\x00' '1: the file is in UTF-16'
}

test_twsearch_newer_forms() {
    define 'Set A 3 2\nStartState\nA\n0 1 2\nEnd\nMoveTransformation M\nA\n1 0 2\n1 0 0\nEnd
Move z (1 2)\nMoveAlias W z\nMoveSequence N W M z\x27\n'
    same "$(move_names)" "M M2 M' N N2 N'"
    answers '1 0 2 1 0 0' "1\tM'\n" ./p.table
}

test_a_sequence_may_name_later_moves() {
    define "${TOP}MoveSequence P Q M\nMoveAlias Q M M\nMove M\nA\n2 3 4 1\nEnd"
    answers 2341 'P\n' ./p.table -f '%m\n'
    rm p.table
    rejects "${TOP}MoveSequence P Q" "4: 'Q' is no move"
    rejects "${TOP}MoveSequence P Q\nMoveSequence Q P2" '4: the sequences in P go round in a circle'
}

test_identical_pieces() {
    define 'Set A 4 1\nSolved\nA\n1 1 2 2\nEnd\nOneWay\nMove M\nA\n2 3 4 1\nEnd'
    ends 2 '2112\n1212\n1112' '1\tM\n-1\t\nerror\n' ./p.table
    said 'piece 1 appears 3 times and 2 is missing'
    refuses 'put that goal under Solved' query ./p.table --to 2112
    refuses 'identical pieces' query ./p.table --pairs
}

test_a_deep_puzzle_gets_wide_entries() {
    local cycles='Set A 19 1\nSolved\nEnd\nMove M\nA\n2 3 1 5 6 7 4 9 10 11 12 8 14 15 16 17 18 19 13\nEnd\n'
    rejects "$cycles" '4: with their powers there are more than 255 moves'
    define "OneWay\n$cycles"
    answers M "419\t$(repeat 419 M)\n" ./p.table --scramble
    answers M '419\n' ./p.table --scramble -n
}

test_bad_definitions_get_file_line_and_cause() {
    rejects '' '1: a definition needs'
    rejects 'Slid 3 3' "1: 'Slid' is no keyword; did you mean Slide?"
    rejects 'Slide 1 3' '1: 1 is out of range'
    rejects 'Slide 3' "1: expected 'Slide ROWS COLUMNS', or else Links"
    rejects 'Slide 2 3\nSolved\n1 2\n3 4\n5 0\nEnd' '3: expected 2 rows of 3 cells, but this row has 2'
    rejects 'Slide 2 2\nSolved\n1 0\n2 0\nEnd' '5: a board has exactly one blank'
    rejects 'Slide 2 2\nSolved\nA x\nB 0\nEnd' '3: states use x for the blank'
    rejects 'Slide 2 2\nPattern 1 2' '2: tile 3 is in no pattern'
    rejects 'Set A 4 1\nSet A 4 1' '2: set A is declared twice'
    rejects 'Set A 255 2\nSet B 255 2\nSet C 2 2' '3: too large'
    rejects "$TOP" '3: the puzzle has no moves'
    rejects "${TOP}Move M\nA\n1 2 3\nEnd" '6: expected 4 numbers, found 3'
    rejects "${TOP}Move M\nA\n1 2 2 4\nEnd" '6: 2 appears twice'
    rejects "${TOP}Move M\nA\n1 2 3 5\nEnd" '6: 5 is out of range'
    rejects "${TOP}Move M\nA\n1 2 3 4\n0 0 0 1\nEnd" '7: a twist in a set of one orientation'
    rejects "${TOP}Move M\nB\n1 2 3 4\nEnd" "5: expected a set's name or End, found 'B'"
    rejects "${TOP}Move M\nA\n2 1 3 4\n" '6: the block that starts on line 4 has no End'
    rejects "${TOP}Move M\nEnd\nMove M\nEnd" '6: move M is already defined on line 4'
    rejects "${TOP}Move M\nA\n2 3 4 1\nEnd\nMove M2\nA\n2 1 3 4\nEnd" '8: M2 would name two moves'
    rejects "${TOP}MoveLimits" '4: MoveLimits is not supported'
    rejects "${TOP}MoveSequence P (A" "4: 'A' is no move"
    rejects 'Set A 2 1\nReach\nSolved\nA\n1 1\nEnd\nMove M (1 2)' '2: Reach needs distinct pieces'
    rejects 'Set A 2 1\nReach\nSolved\nA\n1 ?\nEnd\nMove M (1 2)' '2: Reach needs one goal'
    rejects 'Reach\nMove M (1 2 3)\nIllegal PIECES 1 2' '1: Reach needs a puzzle without'
}

test_bad_cycles_goals_rules_and_links() {
    rejects 'Move M (1 2)(2 3)' '1: slot 2 appears twice'
    rejects 'Move M (1 2' "1: expected a slot's number or ')'"
    rejects 'Move M (1 2) 3' '1: expected a cycle'
    rejects 'Move M (0 1)' '1: 0 is out of range'
    rejects 'Move M (1 256)' '1: 256 is out of range'
    rejects 'Set A 2 1\nSet B 2 1\nMove M (2 3)' "3: a cycle can't lead from set A into set B"
    rejects 'Move M (1 2)\nMove N\nEnd' '2: Set or Slide must come before Move'
    rejects 'Set S 3 1\nSolved\nS\nA 2 B\nEnd' '4: the pieces of S are letters'
    rejects 'Set S 3 1\nSolved\nS\nA ? B\nEnd' '4: with letters, the first goal must name every piece'
    rejects "${TOP}Solved\nA\n1 1 ? ?\nEnd" '6: every goal needs the same pieces'
    rejects "${TOP}Illegal A 1 1" '4: this makes the solved state illegal'
    rejects "${TOP}Illegal A 5 1" '4: 5 is out of range'
    rejects 'Set A 2 1\nSolved\nA\n1 3\nEnd\nIllegal A 1 3' '6: set A has no piece 2, so twsearch'
    rejects "${TOP}Block\nA\n1 5\nEnd" "6: set A has no piece '5'"
    rejects 'Set A 2 1\nIllegal A 1 2\nSolved\nEnd' '3: Solved must come before'
    rejects "${TOP}Pattern 1 2" "4: expected a set's name, found '1'"
    rejects "${TOP}Pattern A" "4: expected 'Pattern SET PIECES...'"
    rejects "${TOP}Pattern A 1 A 1" '4: piece 1 of A is named twice'
    rejects "${TOP}Move M (1 2)\nDraw\n1 2\nEnd" '5: Draw needs all 4 cells'
    rejects 'Slide 3\nLinks\n1 2 3\nEnd' '3: expected pairs of cells'
    rejects 'Slide 3\nLinks\n2 2\nEnd' '3: cell 2 is linked to itself'
    rejects 'Slide 2 2\nLinks' "2: Links comes once, after 'Slide CELLS'"
}

test_limits_are_stated() {
    rejects 'Slide 16 16' '1: too large: a board may have 255 cells'
    refuses 'may have 1048576 bytes' gen -d . /dev/zero
}

# Its rows are wide only because gen counts the maps that the moves really need.
test_three_colours_in_one_set() {
    define "Set A 15 1\nSolved\nA\n$(repeat 5 '1 2 3 ')\nEnd\nMove T\nA\n$(seq -s ' ' 2 15) 1\nEnd
Move S\nA\n3 2 1 $(seq -s ' ' 4 15)\nEnd"
    exits 0 gen --verify ./p.table
    same "$(query ./p.table --stats | awk '{ states += $2 } END { print states }')" 756756
    [ "$(wc -c <p.table)" -lt 756756 ]
}

depths() {
    query "${1:-./p.table}" --stats | cut -f2 | xargs
}

test_cycles() {
    define 'Move M (1 2 3)( 5,4 )\nOneWay\nMove N (1,7)'
    answers M '3 1 2 5 4 6 7' ./p.table --scramble -f '%s'
    define 'Set A 2 1\nSet B 3 2\nSolved\nB\n1 2 3\n1 0 0\nEnd\nMove M (3 4 5)'
    answers M '1 2 3 1 2 0 1 0' ./p.table --scramble -f '%s'
}

test_a_sequence_has_the_grammar_of_scrambles() {
    define "Move A (1 2 3)\nMove B (3 4)\nMoveSequence P [A: (B A')2] // a remark"
    answers "P A (A B)2 A'" '0\n' ./p.table --scramble -n
}

test_a_moves_order_has_no_cap() {
    define 'Set A 1 8\nSet B 1 105\nMove M\nA\n1\n1\nB\n1\n1\nEnd' --moves M4 -o p
    same "$(depths)" '1 209'
    answers 'M4\nM836' "1\tM4'\n1\tM4\n" ./p.table --scramble
}

test_a_rotation_must_map_the_moves_onto_each_other() {
    printf '%s\n' 'Move A (1 2 3)' 'Move B (6 5 4)' 'Move x (1 4)(2 5)(3 6)' >p.def
    exits 0 gen -d . p.def
    grep -q 'x is a rotation' out err
    same "$(move_names)" "A A' B B'"
    printf '%s\n' 'Move w (1 2)' 'Move x (2 3)' 'Move y (3 4)' >q.def
    exits 0 gen -d . q.def
    grep -q 'x y are moves' out err
    same "$(depths ./q.table)" '1 3 5 6 5 3 1'
}

test_question_marks_leave_pieces_and_twists_open() {
    define 'Set A 4 1\nSolved\nA\n? 2 ? ?\nEnd\nMove M (1 2 3 4)'
    answers '4 2 1 3\n2 1 3 4' '0\t\n1\tM\n' ./p.table
    answers '\n' '1 2 3 4' ./p.table --scramble -f '%s'
    answers '2 1 3 4\tM' 'optimal\t1 move\n' ./p.table --check
    define 'Set A 2 3\nSolved\nA\n1 2\n? 0\nEnd\nMove M\nA\n1 2\n1 1\nEnd'
    answers '1 2 2 0\n1 2 0 1' "0\t\n1\tM'\n" ./p.table
    define 'Slide 2 2\nSolved\n? ?\n? 1\nEnd'
    answers '\n' '2 3 0 1' ./p.table --scramble -f '%s'
}

test_the_nearest_of_several_goals_counts() {
    define "${TOP}Solved\nA\n3 4 1 2\nEnd\nOneWay\nMove M (1 2 3 4)"
    answers '4123\n2341\n3412' '1\tM\n1\tM\n0\t\n' ./p.table
}

test_letters_name_pieces() {
    define 'Set S 4 1\nSolved\nS\nB B A A\nEnd\nOneWay\nMove M (1 2 3 4)'
    answers 'A B B A' '3\tMMM\n' ./p.table
}

test_a_block_holds_a_centre_through_every_power() {
    local top='Set A 3 1\nSet C 1 1\nMove U\nA\n2 3 1\nC\n1\n1\nEnd\nMove S (1 2)\n'
    define "${top}Block\nA\n3\nC\n1\nEnd\nIgnore\nC\n1\nEnd"
    same "$(depths)" '1 3 2'
    ends 2 'U S' 'error\n' ./p.table --scramble
    said 'move 2, S, is not possible there'
}

test_illegal_counts_pieces_from_one() {
    define 'Set A 3 1\nStartState\nEnd\nMove L (1 2)\nMove R (2 3)\nIllegal A 3 1'
    answers '1 0 2\n1 2 0' '1\tL\n-1\t\n' ./p.table
}

test_tiles_on_a_graph() {
    define 'Slide 4\nLinks\n1 2  2 3\n3 4\nEnd\nSolved\n1 1 2 0\nEnd'
    answers '0 1 1 2\n0 1 2 1' '3\t2 3 4\n-1\t\n' ./p.table
    ends 1 '1 1 0 2\t4\n1 1 0 2\t1\n0 1 1 2\t2 3 4\n0 1 1 2\t3\t2 3 4' \
        'wrong\tclaims 4, but the shortest is 1 move\noptimal\t1 move\noptimal\t3 moves\noptimal\t3 moves\n' \
        ./p.table --check
    ends 2 '32' 'error\n' ./p.table --scramble
}

test_several_tiles_in_one_move() {
    define 'Slide 2 3' --multi-tile -o p
    same "$(move_names)" 'D L R U L2 R2'
    answers 'L2\nL L' '1\tR2\n1\tR2\n' ./p.table --scramble
    printf 'Move M (1 2)\n' >q.def
    refuses 'needs a rectangular sliding board' gen -d . q.def --multi-tile
}

test_bundled_puzzles_have_their_published_sizes() {
    local name states deepest
    while read -r name states deepest; do
        gen -q -d . "$ROOT/data/$name.def"
        same "$(query "./$name.table" --stats | awk '{ all += $2 } END { print all, $1 }')" "$states $deepest"
    done <<'END'
3puzzle 12 6
skewb 3149280 11
cube-cross 190080 8
lights-out 8388608 15
END
}

test_the_blocks_that_ksolve_skips() {
    local block moves='Move T (1 2 3 4)\nMove S (1 2)\n'
    define "$TOP$moves"
    mv p.table plain.table
    for block in 'ParallelMoves\nT S\nEnd' 'Multiplicators\nT*T=T2\nT * T2 = S\nEnd' 'ParallelMoves T S End'; do
        define "$TOP$block\n$moves"
        cmp p.table plain.table
    done
    rm p.table
    rejects "${TOP}Multiplicators\n$moves" '6: the block that starts on line 4 has no End'
}

test_a_goal_that_rules_out_a_statement_is_named() {
    local needs="a board's Pattern needs" goal='Solved\n1 2 3 0\nEnd\n'
    rejects 'Slide 2 2\nPattern 1 2 3\nSolved\n1 1 2 0\nEnd' "2: $needs distinct pieces, but the goal on line 3 repeats"
    said 'remove the Pattern lines'
    rejects 'Slide 2 2\nSolved\n1 1 2 0\nEnd\nPattern 1 1 2' "5: $needs distinct pieces, but the goal on line 2 repeats"
    rejects 'Slide 2 2\nSolved\nA A B 0\nEnd\nPattern A B' "5: $needs distinct pieces"
    rejects 'Slide 2 2\nSolved\n1 ? ? 0\nEnd\nPattern 1' "5: $needs one goal with no ?, but the goal on line 2 has a ?"
    rejects "Slide 2 2\n${goal}Pattern 1 2 3\nSolved\n2 1 3 0\nEnd" "5: $needs one goal with no ?, but the goal on line 2 is one of"
    rejects 'Set A 3 1\nSolved\nA\n1 1 2\nEnd\nPattern A 3' "6: set A has no piece '3'; name pieces as the goal does"
    rejects 'Set A 2 1\nSolved\nA\n1 1\nEnd\nMove M (1 2)\nFaces 1 UD WY UD\nStickers A U1 D1' \
        '7: Faces needs distinct pieces, but the goal on line 2 repeats a piece of A; write ? for'
}

test_a_boards_patterns_take_its_letters() {
    define 'Slide 2 2\nSolved\nA C B 0\nEnd\nPattern 1 3\nPattern 2'
    mv p.table numbers.table
    define 'Slide 2 2\nSolved\nA C B 0\nEnd\nPattern A C\nPattern B'
    cmp p.table numbers.table
}

test_the_twist_of_an_unnamed_piece_is_free_unless_it_is_given() {
    local moves='End\nMove P\nA\n1 2\n0 1\nEnd'
    define "Set A 2 3\nSolved\nA\n1 ?\n$moves"
    answers P '0\n' ./p.table --scramble -n
    define "Set A 2 3\nSolved\nA\n1 ?\n0 0\n$moves"
    answers P '1\n' ./p.table --scramble -n
}
