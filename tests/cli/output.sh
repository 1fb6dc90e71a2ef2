# shellcheck shell=bash
# The forms of an answer, and the work around one.

test_format() {
    answers '103425786\n213456780\n123456780' '1|3|DRD|drd|D|%\\\t\n2|-1||||%\\\t\n3|0||||%\\\t\n' \
        8puzzle -f '%i|%d|%m|%l|%1|%%\\\t\n'
    answers 'a 103425786' 'a: 1 0 3 4 2 5 7 8 6 to 1 2 3 4 5 6 7 8 0, and a good deal more text' \
        8puzzle --id -f '%k: %s to %g, and a good deal more text'
    answers "R U'" "U|u r'" pocket-cube --scramble -f '%1|%l'
    answers 'a 213456780' 'a\t100%d no\n' 8puzzle --id --unsolvable '100%d no'
    refuses "'%z' means nothing" query 8puzzle -f '%z'
    refuses "'%' means nothing" query 8puzzle -f '50%'
    refuses '%k needs --id' query 8puzzle -f '%k'
}

test_json() {
    ends 2 '103425786\n213456780\n123456780\n12345678\x5c' \
        '{"state":[1,0,3,4,2,5,7,8,6],"distance":3,"moves":["D","R","D"]}
{"state":[2,1,3,4,5,6,7,8,0],"distance":null,"moves":null}
{"state":[1,2,3,4,5,6,7,8,0],"distance":0,"moves":[]}
{"error":"\x27\\\\\x27 is no digit, in \x2712345678\\\\\x27"}\n' 8puzzle --json
    answers '"a""\x5c\x01\xE9\xC3\xA9",87654321' \
        '{"id":"a\\"\\\\\\u0001\\u00e9\xC3\xA9","state":[8,7,6,5,4,3,2,1],"distance":1,"moves":["A"]}\n' magic --json --id
    answers '123450 123405' '{"state":[1,2,3,4,5,0],"goal":[1,2,3,4,0,5],"distance":1,"moves":["L"]}\n' 5puzzle --json --pairs
}

test_a_label_stays_text() {
    answers '"a\tb\x1b[2J %d",103425786' 'a b [2J %d\t3\n' 8puzzle -n --id
}

test_notation() {
    answers 103425786 '3\tULU\n' 8puzzle --notation tile
    answers '103425786\n123456780' '3\t2 5 6\n0\t\n' 8puzzle --notation number
    answers 123456780 '3\t2 5 6\n' 8puzzle --notation number --from 103425786
    answers 103425786 '{"state":[1,0,3,4,2,5,7,8,6],"distance":3,"moves":["2","5","6"]}\n' 8puzzle --notation number --json
    refuses 'for sliding boards' query magic --notation tile
}

test_quiet() {
    answers 103425786 '' 8puzzle -q
    ends 1 '103425786\n213456780' '' 8puzzle -q
    ends 2 '213456780\n12' '' 8puzzle -q
}

test_goals() {
    answers 102345678 '1\tL\n' 8puzzle --to blank-first
    answers 102345678 '1\tR\n' 8puzzle --from blank-first
    answers 41236785 '3\tBBB\n' magic --to 12345678
    refuses '--to 123456788: tile 8 appears twice' query 8puzzle --to 123456788
    refuses 'no blank' query magic --to blank-first
}

test_all() {
    ends 2 '82754631\n1\n58763214\n12345678' '1 AC\nerror\n3 AB\n3 BA\n4 \n' magic --all -f '%i %m\n'
}

test_show() {
    answers 103425786 '3\tDRD
start   1. D    2. R    3. D
1 _ 3   1 2 3   1 2 3   1 2 3
4 2 5   4 _ 5   4 5 _   4 5 6
7 8 6   7 8 6   7 8 6   7 8 _\n\n' 8puzzle --show
    answers 41236785 '1\tB\nstart     1. B\n1 2 3 4   4 1 2 3\n8 7 6 5   5 8 7 6\n\n' magic --show
}

# graded STATE ANSWER VERDICT [ARGUMENT...]
graded() {
    printf '%b' "$1 $2" >in
    exits "$([ "$3" = optimal ] && echo 0 || echo 1)" query 8puzzle --check "${@:4}" <in
    same "$(cut -f1 out)" "$3"
}

test_check() {
    local answer
    for answer in DRD drd 'D R D' 3 '3\tDRD' "['D', 'R', 'D']" 'Down, Right, Down' '"DRD"'; do
        graded 103425786 "$answer" optimal
    done
    for answer in DR '' -1 unsolvable 5 '4\tDRD' UDDRD 99999999999999999999999; do
        graded '1 0 3 4 2 5 7 8 6' "$answer" wrong
    done
    for answer in 'no idea' 'DRD?'; do graded 103425786 "$answer" unreadable; done
    graded 103425786 DRDLR longer
    printed 'longer\t5 moves, but the shortest is 3\n'
    for answer in -1 Unsolvable '-1\t'; do graded 213456780 "$answer" optimal; done
    graded 213456780 0 wrong
    graded 123456780 '' optimal
    graded 103425786 '2 5 6' optimal --notation number
    graded 103425786 '3\t2 5 6' optimal --notation number
    graded 123456708 8 optimal --notation number
    graded 103425786 ULU optimal --notation tile
    graded 123456780 DRD optimal --from 103425786
    graded '103425786 123456780' DRD optimal --pairs
    answers '26845731 bcabccb' 'optimal\t7 moves\n' magic --check
}

test_check_a_class() {
    ends 2 'name,board,moves\r\n"Lee, Ann","1,0,3,4,2,5,7,8,6",DRD\r\nBo Li,103425786,DRU\r\nCy,10342578,DRD\r\n' \
        'Lee, Ann\toptimal\t3 moves\nBo Li\twrong\tthe moves do not reach the goal\nCy\terror\n' 8puzzle --check --id
}

test_random() {
    same "$(query 8puzzle --random 9000 --seed 7 -j 1 | sha256sum)" "$(query 8puzzle --random 9000 --seed 7 -j 3 | sha256sum)"
    answers '' '1 0 6 4 5 7 8 2 3\n1 0 8 3 2 5 4 6 7\n' 8puzzle --random 2 --seed 1
    [ "$(query 8puzzle --random 5)" != "$(query 8puzzle --random 5)" ]
    same "$(query 8puzzle --random 200 --depth 31 | sort -u | xargs)" '6 4 7 8 5 0 3 2 1 8 6 7 2 5 4 3 0 1'
    same "$(query magic --random 999 --depth 3-5 | query magic -n | sort -u | xargs)" '3 4 5'
    same "$(query pocket-cube --random 99 --depth -1 | query pocket-cube -n | uniq -c | xargs)" '99 -1'
    same "$(query 8puzzle --random 19 --depth -1 --to 213456780 | query 8puzzle -n --to 213456780 | uniq)" -1
    refuses 'the deepest is 31' query 8puzzle --random 1 --depth 32
    refuses 'no unsolvable state' query magic --random 1 --depth -1
}

# 360 states drawn 1,000 times each: five standard deviations are 158.
test_random_is_uniform() {
    query 5puzzle --random 360000 --seed 1 | sort | uniq -c >counts
    same "$(awk '$1 > 842 && $1 < 1158' counts | wc -l)" 360
}

test_scrambles_name_their_tiles_from_the_goal() {
    query 8puzzle --every --depth 2 >states
    query 8puzzle --every --depth 2 --scramble --notation number >scrambles
    same "$(sort scrambles)" $'6 3\n6 5\n8 5\n8 7'
    query 8puzzle --scramble --notation number -f '%s\n' <scrambles | cmp - states
}

test_the_tiles_directions_on_every_board() {
    echo 'Slide 2 3' >wide.def
    printf 'Slide 3\nLinks\n1 2 2 3\nEnd\n' >line.def
    gen -q -d . --multi-tile wide.def
    gen -q -d . line.def
    answers 123045 '1\tL2\n' ./wide.table --notation tile
    refuses 'tile is for rectangles' query ./line.table --notation tile 102
    answers 102 '1\t2\n' ./line.table --notation number
}

test_a_reader_that_leaves_early_gets_no_success() {
    repeat 300000 '103425786 RD\n' >wrong
    # shellcheck disable=SC2016 # the inner shell expands it
    (trap '' PIPE && exits 2 bash -o pipefail -c '"$QUERY" 8puzzle --check -i wrong | head -n 1')
    printed 'wrong\tthe moves do not reach the goal\n'
    [ ! -s err ]
}

test_longer_solutions_have_no_two_moves_that_equal_one() {
    gen -q -d . "$ROOT/tests/definitions/block.def"
    answers '3 4 1 2 5 6 7 8' "3\tMC MB' MC2\n3\tMC2' MB MC'\n" ./block.table --all --slack 1
}

test_the_goal_has_no_longer_solution() {
    answers 12345678 '0\t\n' magic --all --slack 60 --time-limit 20
}
