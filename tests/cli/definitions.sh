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
Move F\nA\n2 3 4 1 5\nEnd\nMove x\nA\n5 4 3 2 1\nEnd\nMove Uv\nA\n5 4 3 2 1\nEnd\n'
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
Move z\nA\n2 3 1\nEnd\nMoveAlias W z\nMoveSequence N W M z\x27\n'
    same "$(move_names)" "M M2 M' N N2 N'"
    answers '1 0 2 1 0 0' "1\tM'\n" ./p.table
}

test_a_sequence_may_name_later_moves() {
    define "${TOP}MoveSequence P Q M\nMoveAlias Q M M\nMove M\nA\n2 3 4 1\nEnd"
    answers 2341 'P\n' ./p.table -f '%m\n'
    rm p.table
    rejects "${TOP}MoveSequence P Q" "4: no move is named 'Q'"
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
    rejects 'Slide 3' "1: expected 'Slide ROWS COLUMNS'"
    rejects 'Slide 2 2\nSolved\n1 1\n2 0\nEnd' '3: 1 appears twice'
    rejects 'Slide 2 2\nPattern 1 2' '2: tile 3 is in no pattern'
    rejects 'Set A 4 1\nSet A 4 1' '2: set A is declared twice'
    rejects 'Set A 200 2' '1: too large'
    rejects "$TOP" '3: the puzzle has no moves'
    rejects "${TOP}Move M\nA\n1 2 3\nEnd" '6: expected 4 numbers, found 3'
    rejects "${TOP}Move M\nA\n1 2 2 4\nEnd" '6: 2 appears twice'
    rejects "${TOP}Move M\nA\n1 2 3 5\nEnd" '6: 5 is out of range'
    rejects "${TOP}Move M\nA\n1 2 3 4\n0 0 0 1\nEnd" '7: 1 is out of range'
    rejects "${TOP}Move M\nB\n1 2 3 4\nEnd" "5: expected a set's name or End, found 'B'"
    rejects "${TOP}Move M\nA\n2 1 3 4\n" '6: the block that starts on line 4 has no End'
    rejects "${TOP}Move M\nEnd\nMove M\nEnd" '6: move M is already defined on line 4'
    rejects "${TOP}Move M\nA\n2 3 4 1\nEnd\nMove M2\nA\n2 1 3 4\nEnd" '8: M2 would name two moves'
    rejects "${TOP}Illegal A 1 2" '4: Illegal is not supported'
    rejects "${TOP}Block" '4: Block is not supported'
    rejects 'Set A 2 2\nSolved\nA\n1 2\n? 0\nEnd' "5: '?' for an unknown twist"
    rejects 'Set A 2 1\nReach\nSolved\nA\n1 1\nEnd' '2: Reach needs distinct pieces'
}

test_a_puzzle_too_large_is_refused_with_its_size() {
    echo 'Slide 4 4' >p.def
    refuses '10,461,394,944,000 entries needs 14.5 TB of memory' gen -d . p.def
    said 'add Pattern lines'
    echo 'Slide 15 17' >p.def
    refuses 'too large' gen -d . p.def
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
