# shellcheck shell=bash
# Cubes as stickers, and the moves that only scrambles have.

SOLVED=UUUURRRRFFFFDDDDLLLLBBBB
POCKET_MOVES='U R F D L B x y z Uw Rw Fw Dw Lw Bw'
CUBE_MOVES="$POCKET_MOVES M E S u r f d l b"

# model SIDE LETTERS: turns lines of moves into stickers.
model() { awk -v side="$1" -v letters="$2" -f "$ROOT/tests/cli/cube_model.awk"; }

# scrambles COUNT LENGTH MOVES
scrambles() {
    awk -v count="$1" -v size="$2" -v all="$3" -v prime="'" 'BEGIN {
        kinds = split(all, names); suffix[1] = 2; suffix[2] = prime
        for (i = 1; i <= count * size; i++)
            printf "%s%s%s", names[1 + int(rand() * kinds)], suffix[int(rand() * 3)], i % size ? " " : "\n" }'
}

# states ARGUMENT...: prints each record's state, and searches for no solution.
states() { query "$@" --max-depth 0 -f '%s\n' || [ $? -eq 1 ]; }

small_cube() { gen -q -d . --size 5M "$ROOT/data/cube.def"; }

# solved_in_model SIDE COUNT: that many lines of moves all leave one colour on each face.
solved_in_model() {
    same "$(model "$1" URFDLB | fold -w $(($1 * $1)) | grep -c '^\(.\)\1*$')" $((6 * $2))
}

# agrees_with_model SIDE MOVES TABLE
agrees_with_model() {
    scrambles 200 25 "$2" >moves
    states "$3" --scramble <moves >expected
    [ "$(sort -u expected | wc -l)" -gt 190 ]
    model "$1" URFDLB <moves | states "$3" | cmp - expected
    model "$1" WRGYOB <moves | states "$3" | cmp - expected
}

test_stickers_of_the_pocket_cube_follow_the_model() {
    agrees_with_model 2 "$POCKET_MOVES" pocket-cube
    query pocket-cube --scramble -f '%m\n' <moves >solutions
    paste -d ' ' moves solutions | solved_in_model 2 200
}

test_stickers_of_the_cube_follow_the_model() {
    small_cube
    agrees_with_model 3 "$CUBE_MOVES" ./cube.table
    scrambles 40 4 "$CUBE_MOVES" >moves
    query ./cube.table --scramble -f '%m\n' <moves >solutions
    paste -d ' ' moves solutions | solved_in_model 3 40
}

test_stickers_of_the_cross_follow_the_model() {
    gen -q -d . "$ROOT/data/cube-cross.def"
    agrees_with_model 3 "$CUBE_MOVES" ./cube-cross.table
    answers "U\nU x2\n" "0\t\n1\tD'\n" ./cube-cross.table --scramble
}

test_stickers_obey_known_identities() {
    local superflip=UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB
    small_cube
    answers "R M' L' x'\nR M' L'\nr Rw'\nx y x' z'\n(x y)3\nx4\nM2 M' M'\n" '0\n0\n0\n0\n0\n0\n0\n' ./cube.table --scramble -n
    same "$(states ./cube.table --scramble "F R M' L'")" "$(states ./cube.table --scramble 'F x')"
    same "$(states ./cube.table $superflip)" "$(echo {1..8} 0 0 0 0 0 0 0 0 {1..12} 1 1 1 1 1 1 1 1 1 1 1 1)"
    same "$(states ./cube.table --scramble "((M' U)4 x y')3")" "$(states ./cube.table $superflip)"
    answers "R D\nR U y'\n" "2\tU' F'\n2\tU' F'\n" pocket-cube --scramble
}

test_stickers_serve_variants_and_other_goals() {
    gen -q -d . --moves R,U -o ru "$ROOT/data/pocket-cube.def"
    answers "F y'\nF\ny F U y'\n" "1\tR'\n-1\t\n2\tU' R'\n" ./ru.table --scramble
    gen -q -d . --size 5M --moves R,U -o ru3 "$ROOT/data/cube.def"
    answers "L D z2\n" "2\tU' R'\n" ./ru3.table --scramble
    scrambles 50 12 "$POCKET_MOVES" >moves
    query pocket-cube --scramble <moves >expected
    query pocket-cube --scramble --to "$(echo "R U F' x" | model 2 WRGYOB)" <moves | cmp - expected
    answers 'ScrambleAlg a\nR\nD\nEnd\n' "2\tU' F'\n" pocket-cube --scramble --to '2 1 3 4 5 6 7 1 2 0 0 0 0 0'
}

test_stickers_in_every_layout() {
    local turned faces
    turned=$(echo R | model 2 WRGYOB)
    read -ra faces <<<"$(echo "$turned" | fold -w 4 | xargs)"
    answers '' "1\tR'\n0\t\n" pocket-cube "${faces[@]}" $SOLVED
    answers "${faces[*]}\n1234567 0000000\n$turned\n" '1\n0\n1\n' pocket-cube -n
    answers "a ${faces[*]}\nB $turned\n" 'a\t1\nB\t1\n' pocket-cube -n --id
    ends 0 "name,colours\nBOB,$turned\n" 'BOB\t1\n' pocket-cube -n --id
    answers "$SOLVED $turned\n" '1\tR\n' pocket-cube --pairs
    ends 1 '' "optimal\t1 move\nwrong\tmove 1, L', is not one of this table's moves\n" \
        pocket-cube --check "$turned" "R'" "$turned" "L'"
}

# impossible STICKERS CAUSE [TABLE]
impossible() {
    ends 2 "$1\n" 'error\n' "${3:-pocket-cube}"
    said "$2"
}

test_stickers_of_an_impossible_cube() {
    impossible UUUUURRRFFFFDDDDLLLLBBBB 'U appears 5 times, but each colour has 4 stickers'
    impossible WWWYRRRRGGGGWYYYOOOOBBBB 'the corner at URF shows YRG: that is a mirrored corner'
    impossible UUUULRRRFFFFDDDDLRLLBBBB 'the corner at URF shows ULF: that is a mirrored corner'
    impossible UUUUDRRRFFFFRDDDLLLLBBBB 'the corner at URF shows UDF: there is no such corner'
    impossible UUUURRRRFFFFDDDDLLBLBBBL 'the corner at DBL shows DLB: that is a mirrored corner'
    impossible UUUULLLLFFFFRRRRBBBBDDDD 'check that the faces come in the order URFDLB'
    impossible UUUURRRRFFFFDDDDLLLLBBB 'expected 24 stickers, found 23'
    impossible UUUURRRRFFQFDDDDLLLLBBBB 'sticker 11 is none of URFDLB'
    impossible WWWWRRRRGGGGYYYYOOOOBBBU 'sticker 24 is none of WRGYOB'
    impossible '1 2 3' 'expected 14 cells or the letters of 24 stickers, found 3'
    answers 'UUUFURRRFRFFDDDDLLLLBBBB\nUUUURRRRFFFFDDLDLLBLBBBD\n' '-1\n-1\n' pocket-cube -n
    small_cube
    impossible UUUUUUUUURRRRFRRRRFFFFRFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB 'such as centres' ./cube.table
    impossible UUUUUUUUURFRRRRRRRFFFFFFFRFDDDDDDDDDLLLLLLLLLBBBBBBBBB 'so does another edge' ./cube.table
    answers 'UUUUURUUURURRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB\n' '-1\n' ./cube.table -n
}

test_stickers_leave_a_scramble_its_limits() {
    ends 2 'D99999 D99999\nD Q\n' 'error\nerror\n' pocket-cube --scramble
    said 'more than 100,000 moves'
    said 'and also x y z D L B'
}

# misdefined SED_SCRIPT MESSAGE: gen refuses the pocket cube after this edit.
misdefined() {
    sed "$1" "$ROOT/data/pocket-cube.def" >edited.def
    refuses "$2" gen -q -d . edited.def
}

test_stickers_wrongly_defined() {
    misdefined '/^Faces/d' 'after Faces'
    misdefined '/^Stickers/d' 'Fixed comes after Faces, and Stickers'
    misdefined "/^Stickers/,\$d" 'set CORNERS has no Stickers'
    misdefined 's/WRGYOB/WRGYOP/' 'a colour of its own'
    misdefined 's/WRGYOB/RWGYOB/' "R is one face's name and another's colour"
    misdefined 's/LFRB/LFR/' 'the net must place each face once'
    misdefined 's/ U1L1B2//' 'expected 7 slots, found 6'
    misdefined 's/U1L1B2/U1L1/' 'a sticker for each'
    misdefined 's/U1L1B2/U5L1B2/' 'a number from 1 to 4'
    misdefined 's/U1L1B2/U2L1B2/' 'repeats a sticker'
    misdefined 's/U1L1B2/U1B2L1/' 'clockwise order'
    misdefined 's/x FUBD/x FUBQ/' 'no cycle of faces'
    misdefined 's/^1 2 3 4 5 6 7$/1 1 3 4 5 6 7/' 'Faces needs distinct pieces'
    misdefined 's/Shorthand Uw y/Shorthand R2 y/' 'R2 already names a move'
    misdefined 's/Shorthand Uw y/Shorthand Uw D/' 'not of other shorthands'
    misdefined 's/Shorthand Uw y/Shorthand Uw Q/' "'Q' is no move"
    misdefined 's/Shorthand Uw y/Shorthand Uw (R U)5/' '1 to 8 moves'
    misdefined 's/Shorthand Uw y/Illegal CORNERS 1 2/' 'without Block and Illegal'
    sed '/^Fixed/d' "$ROOT/data/cube-cross.def" >edited.def
    refuses 'must tell all the ways to hold' gen -q -d . edited.def
}
