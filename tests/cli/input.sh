# shellcheck shell=bash
# How states are written, and what happens to mistakes.

GRID='1 0 3\n4 2 5\n7 8 6\n'

test_every_way_to_write_a_state() {
    local form
    for form in 103425786 '1 0 3 4 2 5 7 8 6' 1,x,3,4,2,5,7,8,6 '"1";"0";"3";"4";"2";"5";"7";"8";"6"' \
        103/425/786 '1 0 3/4 2 5/7 8 6' '[[1,0,3],[4,2,5],[7,8,6]]' '(1, 0, 3, 4, 2, 5, 7, 8, 6)' \
        '1\t_\t3\t4\t2\t5\t7\t8\t6' 1X3425786 '103 425 786' '[1 0 3; 4 2 5; 7 8 6]' '|1|0|3|4|2|5|7|8|6|' \
        '01 00 03 04 02 05 07 08 06' '1.0,0.0,3.0,4.0,2.0,5.0,7.0,8.0,6.000e+00' '103425786 # easy' \
        103425786.0 '\x60\x60\x60csv\n1*3425786\n\x60\x60\x60' '1 -1 3 4 2 5 7 8 6' '1 __ 3 4 2 5 7 8 6' \
        '1\xC2\xA00 3 4 2 5 7 8 6' "'103425786'" '103\n425\n786' '1 0 3\n# middle\n4 2 5\n7 8 6' \
        '[[1 0 3]\n [4 2 5]\n [7 8 6]]' 'array([1, 0, 3, 4, 2, 5, 7, 8, 6], dtype=uint8)' \
        '+-----+\n|1 0 3|\n+-----+\n|4 2 5|\n|7 8 6|' '1,,,0,3\n4,2,5,,\n7,8,6'; do
        answers "$form" '3\tDRD\n' 8puzzle
        # From the second record on, the fast parser reads it.
        answers "$(repeat 5 "$form\n")" '3\n3\n3\n3\n3\n' 8puzzle -n
    done
}

test_line_ends_and_marks() {
    answers '\xEF\xBB\xBF103425786\r\n\r\n# note\r,,,\r123456780\n\n103425786' '3\n0\n3\n' 8puzzle -n
    answers '' '' 8puzzle
    answers '\n# nothing\n' '' 8puzzle
    ends 2 '123456780\r123456780\r123456780\r\n\r\n12\r' '0\n0\n0\nerror\n' 8puzzle -n
    said 'stdin:5:'
}

test_utf16() {
    local little big
    little=$(echo 103425786 | sed 's/./&\\x00/g')
    big=$(echo 103425786 | sed 's/./\\x00&/g')
    answers "\xFF\xFE$little\r\x00\n\x00$little" '3\n3\n' 8puzzle -n
    answers "\xFE\xFF$big" '3\n' 8puzzle -n
}

test_operands() {
    answers '' '7\tBCABCCB\n' magic 2 6 8 4 5 7 3 1
    answers '' '3\n0\n3\n3\n' 8puzzle 103425786 -n 123456780 103 425 786 1 x 3 4 2 5 7 8 6
    answers '' '3\n' 8puzzle -n $'1 0 3\n4 2 5\n7 8 6'
    ends 2 '' 'error\n0\nerror\nerror\n' 8puzzle -n '' 123456780 '# no' title
    said 'operand:1:'
    ends 2 '' 'error\n' 8puzzle 1 o 3 4 2 5 7 8 6
    touch boards.txt
    ends 2 '' 'error\n' 8puzzle boards.txt
    said 'put -i before it'
}

# mistake LINE MESSAGE [ARGUMENT...]
mistake() {
    ends 2 "123456780\n123456780\n123456780\n$1\n103425786\n" '0\n0\n0\nerror\n3\n' 8puzzle -n "${@:3}"
    said "query: stdin:4: $2"
}

test_messages_name_the_cause() {
    mistake 123456770 'tile 7 appears twice and 8 is missing'
    mistake 123456789 'there is no tile 9, and 0 is missing; if 9 is the blank, write 0'
    mistake 12345678 'expected 9 cells, found 8: tile 0, the blank, is missing'
    mistake 1o3425786 "'o' is no digit"
    mistake '1 2 3 4 5 6 7 8 -2' "'-' is no digit, in '-2'"
    mistake '1 2 3 4 5 6 7 8 256' 'there is no tile 256'
    mistake '1 2 3 4 5 6 7 8 0.5' "'.' is no digit"
    mistake '12,1,0,3,4,2,5,7,8,6' "there are more columns than a record has: 1 '12', 2 '1',"
    said '--columns id=1,state=2-10; an extra column in front needs --id'
    mistake 'Ann,103425786' "there are more columns than a record has: 1 'Ann', 2 '103425786';"
    mistake '1034 25 786' 'the cells are not grouped as 3 rows of 3'
    mistake '10 3 4 2 5 7 8 6' 'expected 9 cells, found 8'
    mistake '13 14 15 12' 'expected 9 cells, found 4'
    mistake N/A "the state is missing: 'N/A'"
    mistake '103425786 123456780' 'expected 9 cells, found 18; a start and a goal need --pairs'
    mistake '12345\x1b780' "'\\x1B' is no digit"
    mistake "$(repeat 65537 1)" 'the line is longer than 65536 bytes'
    answers "103425786$(repeat 65527 ' ')\r\n" '3\n' 8puzzle -n
    ends 2 '1 2 3 4 5 6 7 3 0 0 0 0 0 0' 'error\n' pocket-cube
    said 'there is no twist 3'
    ends 2 '[[1,2],[3,4],[5,0]]' 'error\n' 5puzzle
    said '2 rows of 3'
    mistake '{"state": [1,0,3,4,2,5,7,8,6]}' 'the line is JSON'
    ends 2 '' 'error\n' 5puzzle 1 2 3 4 5 0 1 2 3 4 0 5 1 2 3 0 4 5
    said 'found 18; each state needs a line or a quoted operand of its own'
    printf 'Move A (1 2)\nMove B (1 2 3 4)\n' >p.def
    gen -q -d . p.def
    ends 2 '1 0 2 3\n1 2\n3 4' 'error\nerror\nerror\n' ./p.table
    said 'stdin:1: there is no piece 0, and 4 is missing; the pieces count from 1'
    said 'stdin:2: expected 4 cells, found 2; write a state on one line, since a grid needs Draw'
}

test_magic_in_two_rows_is_refused() {
    local form
    for form in '1 2 3 4\n8 7 6 5' '1234\n8765' '1234/8765' '[[1,2,3,4],[8,7,6,5]]'; do
        ends 2 "$form\n87654321" 'error\n1\n' magic -n
        said clockwise
    done
}

# Prints the resident memory, in kB, of a query that has read a line of so many bytes.
memory_after_a_line() {
    local answer line
    rm -f questions replies
    mkfifo questions replies
    "$QUERY" 8puzzle -n --lines <questions >replies 2>err &
    exec 7>questions 8<replies
    { head -c "$1" /dev/zero | tr '\0' 1 && printf '\r\n103425786\n12\n'; } >&7
    for answer in error 3 error; do
        same "$(read -r -t 60 line <&8 && echo "$line")" "$answer"
    done
    said 'stdin:3:'
    # Linux also knows the peak.
    awk '$1 == "VmHWM:" { print $2 }' "/proc/$!/status" 2>/dev/null || ps -o rss= -p $!
}

test_a_long_line_is_not_buffered() {
    local short long
    short=$(memory_after_a_line 1000000)
    long=$(memory_after_a_line 60000000)
    [ "$short" -gt 0 ]
    [ "$long" -lt $((short + 4000)) ]
}

test_mistakes_in_grids() {
    ends 2 "1 0 3\n4 2\n7 8 6\n\n$GRID" 'error\n3\n' 8puzzle -n
    said 'stdin:2: expected a row of 3 cells, found 2'
    ends 2 "${GRID}1 0\n4 2 5\n7 8 6\n\n$GRID" '3\nerror\n3\n' 8puzzle -n
    ends 2 "${GRID}1 o 3\n4 2 5\n7 8 6\n${GRID}123456780\n$GRID" '3\nerror\nerror\n0\n3\n' 8puzzle -n
    ends 2 "1 0 3\n7 8 6\n$GRID$GRID\n$GRID" 'error\nerror\nerror\n3\n' 8puzzle -n
    ends 2 "${GRID}1 0 3\n4 2 5\n123456780\n1 0 3" '3\nerror\n0\nerror\n' 8puzzle -n
    said 'stdin:4: the board ends after 2 of its 3 rows'
    ends 2 "${GRID}next board\n$GRID" '3\nerror\n3\n' 8puzzle -n
    ends 2 '123456780\n12\n34\nabc\n123456780' '0\nerror\nerror\nerror\n0\n' 8puzzle -n
    answers '1 2 3\n4 5 6\n7 9 8' '1\tS89\n' swap-game
}

test_headers() {
    local header
    for header in 'c1,c2,c3,c4,c5,c6,c7,c8,c9' 'Boards for week 3' 'a,b,c,d,e,f,g,h,i' 'sep=;\nstate' '8-puzzle boards' \
        'Exported 2024-01-15 10:30\n\nboard' 'tile_0;tile_1;tile_2'; do
        ends 0 "$header\n103425786" '3\n' 8puzzle -n
        same "$(grep -c 'note: skipped the' err)" "$(printf '%b' "$header" | grep -c .)"
    done
    for header in 1o3425786 'Ann 103425786' '1 0 3 a b 5 7 8 6' 'board: 10342578' 'l03425786' '103-425-786'; do
        ends 2 "$header\n103425786" 'error\n3\n' 8puzzle -n
    done
    ends 2 '103425786\nboard' '3\nerror\n' 8puzzle -n
    ends 2 'only words\nand more' 'error\n' 8puzzle
    ends 2 'only words' '' 8puzzle
    said 'no state'
}

test_a_lone_number_on_the_first_line() {
    answers "2\n$GRID$GRID" '3\n3\n' 8puzzle -n
    answers "3\n$GRID" '3\n' 8puzzle -n
    answers '0\n' '' 8puzzle
    answers "123\n$(repeat 123 '123456780\n')" "$(repeat 123 '0\n')\n" 8puzzle -n
    answers "100\n$(repeat 100 '103\n425\n786\n')" "$(repeat 100 '3\n')\n" 8puzzle -n
    ends 2 '12345678\n123456780' 'error\n0\n' 8puzzle -n
    ends 2 "3\n$GRID$GRID" '3\n3\n' 8puzzle -n
    said 'stdin:1: the lone number 3 was read as the count of records, but the file has 2'
}

test_files_are_separate() {
    printf 'a title\n1\n103425786\n' >a
    printf '1 0 3\n4 2 5' >b
    printf '\xEF\xBB\xBF7 8 6\n' >c
    ends 2 123456780 '1 3\nerror\nerror\n4 0\n5 3\n' 8puzzle -f '%i %d\n' -i a -i b -i c -i - -i missing -i . -i a
    said 'b:1:'
    said 'c:1:'
    said 'missing: No such file'
    said '.: Is a directory'
}

test_gzip() {
    query 8puzzle --random 30000 --seed 1 >states
    query 8puzzle <states >expected
    gzip <states >whole.gz
    query 8puzzle -i whole.gz | cmp - expected
    { head -c 100001 states | gzip && tail -c +100002 states | gzip; } | query 8puzzle | cmp - expected
    head -c 50000 whole.gz >cut.gz
    exits 2 query 8puzzle -i cut.gz
    said 'cut.gz: the gzip data is cut short'
    [ -s out ]
    head -n "$(wc -l <out)" expected | cmp - out
    flip whole.gz $(($(wc -c <whole.gz) - 6))
    exits 2 query 8puzzle -i whole.gz
    said 'damaged'
}

test_labels() {
    answers '7,1,0,3,4,2,5,7,8,6\nAnn Lee,103425786\n"Lee, ""A""",103425786\nBo,[[1,0,3],[4,2,5],[7,8,6]]' \
        '7\t3\nAnn Lee\t3\nLee, "A"\t3\nBo\t3\n' 8puzzle -n --id
    answers 'Lee, Ann\t1,0,3,4,2,5,7,8,6\n\t103425786\ng\t1 0 3\n4 2 5\n7 8 6' 'Lee, Ann\t3\n\t3\ng\t3\n' 8puzzle -n --id
    answers '1 103425786\n22 123456780\n333 103425786\n4444 103425786' '1\t3\n22\t0\n333\t3\n4444\t3\n' 8puzzle -n --id
    ends 2 'a,103425786\nb,10342578\n103425786' 'a\t3\nb\terror\n103425786\terror\n' 8puzzle -n --id
    said 'no label'
}

test_pairs() {
    answers "103425786\n123456780\n103425786 123456780\n$GRID\n$GRID" '3\n3\n0\n' 8puzzle -n --pairs
    answers '103425786123456780\n103425786|123456780' '3\n3\n' 8puzzle -n --pairs
    # Where pairs share a line, two lone states are no pair.
    ends 2 '103425786 123456780\n103425786\n123456708' '3\nerror\nerror\n' 8puzzle -n --pairs
    ends 2 'start,goal\n103425786\n123456708' 'error\nerror\n' 8puzzle -n --pairs
    ends 2 '103425786\n12345678\n1034x5786\n123456780\n103425786\n123456780' 'error\nerror\n3\n' 8puzzle -n --pairs
    ends 2 '103425786 12345678\n103425786\n103425786 123456780\n103425786' 'error\nerror\n3\nerror\n' 8puzzle -n --pairs
    said 'stdin:4: this start has no goal'
    ends 2 '103425786\n123456780\n103425786' '3\nerror\n' 8puzzle -n --pairs
    said 'stdin:3: this start has no goal'
    answers 'a 103425786\n123456780\nb 103425786 103425786' 'a\t3\nb\t0\n' 8puzzle -n --pairs --id
}

test_scrambles() {
    answers 'ULU\n\nu l u\nU2\nup,left' '3\tDRD\n0\t\n3\tDRD\n2\tDD\n2\tRD\n' 8puzzle --scramble
    answers '6 5 2\n' '3\t2 5 6\n' 8puzzle --scramble --notation number
    answers 'B' '3\tBBB\n' magic --scramble
    answers 'me,R\xE2\x80\x99 U2\x27' 'me\t2\tU2 R\n' pocket-cube --scramble --id
    ends 2 'UUU\nQ\nU' 'error\nerror\n1\n' 8puzzle --scramble -n
    said 'stdin:1: move 3, U, is not possible there'
    said "stdin:2: 'Q' is no move; the moves are D L R U"
    ends 2 "r\nM" 'error\nerror\n' pocket-cube --scramble
    ends 2 "B'" 'error\n' magic --scramble
}

test_only_twenty_messages() {
    ends 2 "$(repeat 25 '123456788\n')" "$(repeat 25 'error\n')\n" 8puzzle
    same "$(wc -l <err)" 21
    said '5 more bad records'
}

test_a_note_when_all_boards_are_unsolvable() {
    ends 0 "$(repeat 20 '213456780\n')" "$(repeat 20 '-1\n')\n" 8puzzle -n
    said 'another goal'
    answers "$(repeat 20 '213456780\n')\n123456780" "$(repeat 20 '-1\n')\n0\n" 8puzzle -n
}

# The block's length is odd, so over many copies the chunks cut it everywhere.
test_mistakes_hold_wherever_the_input_is_cut() {
    local block="103425786\r\n${GRID}1 0 3\n4 2\n7 8 6\n$GRID\n123456788\n# c\n${GRID}1 0 3\n123456780\n" jobs
    { repeat 40000 '123456780\n' && repeat 30000 "$block"; } >in
    { repeat 40000 '0\n' && repeat 30000 '3\n3\nerror\nerror\nerror\n3\nerror\n0\n'; } >expected
    for jobs in 1 2 5; do
        exits 2 query 8puzzle -n -j "$jobs" <in
        cmp out expected
        said 'stdin:40006: expected a row'
    done
    tail -n 3600 in | dd bs=7 2>/dev/null | exits 2 query 8puzzle -n
    tail -n 1600 expected | cmp - out
    { repeat 100001 '103425786\n123456780\n' && echo 1; } >in
    exits 2 query 8puzzle --pairs -f '%i %d\n' -j 3 <in
    same "$(tail -n 2 out | xargs)" '100001 3 error'
    said 'stdin:200003:'
}

test_what_spreadsheets_leave_in_cells() {
    ends 2 '#DIV/0!,0,3,4,2,5,7,8,6\n1,0,3,#N/A,2,5,7,8,6\n#1,0,3\n1E+00,0,3,4,2,5,7,8,6' 'error\nerror\n3\n' 8puzzle -n
    said "stdin:1: '#DIV/0!' is no digit"
    said "stdin:2: '#N/A' is no digit"
    answers '#REF!,103425786' '#REF!\t3\n' 8puzzle -n --id
    ends 2 '1,0,3,4,2,5,7,8,6,checked\n1.03E+08' 'error\nerror\n' 8puzzle
    said "10 'checked'; choose among them, as in --columns state=1-9"
}

test_a_bad_first_record_with_a_label_is_no_header() {
    ends 2 'Results\nname,board\nann,\nbob,103425786' 'ann\terror\nbob\t3\n' 8puzzle -n --id
    ends 2 'ann,10342,DRD\nbob,103425786,DRD' 'ann\terror\nbob\toptimal\t3 moves\n' 8puzzle --id --check
    said 'expected 9 cells, found 5'
    ends 2 'ann,1.03E+08\nbob,103425786' 'ann\terror\nbob\t3\n' 8puzzle -n --id
}

test_a_new_label_starts_a_new_record() {
    ends 2 'b,103425786,\nc,123456708,\nd,103425786,123456780' 'b\terror\nc\terror\nd\t3\n' 8puzzle -n --id --pairs
    ends 2 'b 103425786\nc 103425786\nc 123456780\nd 123456708\n123456780' 'b\terror\nc\t3\nd\t1\n' 8puzzle -n --id --pairs
    ends 2 'e,123\nf,456\ng,780\nh,123\nh,456\n780' 'e\terror\nf\terror\ng\terror\nh\t0\n' 8puzzle -n --id
    ends 2 'a,103425786\nb,123\nc,1034\nbob\n123456708' 'a\t3\nb\terror\nc\terror\nbob\terror\n123456708\terror\n' 8puzzle -n --id
    ends 2 'a 1 0 3\n4 2\n7 8 6\nb 103425786' 'a\terror\nb\t3\n' 8puzzle -n --id
    ends 2 "$(repeat 3 'c 123456708\nc 123456780\n')\nd 123456708\nc 123456780" 'c\t1\nc\t1\nc\t1\nd\terror\nc\terror\n' 8puzzle -n --id --pairs
    ends 2 "bob,$(repeat 5000 0)" 'bob\terror\n' 8puzzle --id
}

test_a_surplus_in_one_half_spoils_no_other_pair() {
    local pair='103\n425\n786\n\n123\n456\n780\n\n'
    ends 2 '1034257861034257\n123456780\n123456708\n123456780' 'error\n1\n' 8puzzle -n --pairs
    ends 2 '103425786\n123456780123456\n123456708\n123456780' 'error\n1\n' 8puzzle -n --pairs
    ends 2 "${pair/786/786\\n786}$pair" 'error\n3\n' 8puzzle -n --pairs
    ends 2 "${pair/780/780\\n780}$pair" '3\nerror\n3\n' 8puzzle -n --pairs
}

test_a_short_state_before_an_answer_lacks_a_tile() {
    local answer
    for answer in DRD D 3; do
        ends 2 "10342578,$answer" 'error\n' 8puzzle --check
        said 'tile 6 is missing'
    done
    answers '' 'optimal\t3 moves\n' 8puzzle --check 103425786 DRD
    answers '' 'optimal optimal optimal ' 8puzzle --check -f '%v ' -- 103425786 3 DRD 867254301 31 213456780 -1
}

# Python's csv module writes these on Windows.
test_cr_cr_lf_is_one_line_end_wherever_a_read_ends() {
    local shift
    for shift in 1 2 3 4 5 6 7 8; do
        { repeat "$shift" ' ' && repeat 12000 '1,0,3\r\r\n4,2,5\r\r\n7,8,6\r\r\n' && echo oops; } >states
        exits 2 query 8puzzle -n -i states
        same "$(uniq -c out | xargs)" '12000 3 1 error'
        said 'states:36001:'
    done
    same "$(for shift in '1,0,3\r' '\r' '\n4,2,5\r\r' '\n7,8,6'; do
        printf '%b' "$shift" && sleep 0.05
    done | query 8puzzle -n)" 3
    # The first lines are held back, and the empty one must survive that.
    for shift in 'a,103425786\r' '\n\r\nb,12\r\n'; do
        printf '%b' "$shift" && sleep 0.03
    done | exits 2 query 8puzzle --id
    said 'stdin:3:'
}

test_a_full_state_of_lights_may_be_operands() {
    local cells
    gen -q lights-out
    read -ra cells < <(query lights-out --random 1 --depth 3 --seed 1)
    same "$(query lights-out -n "${cells[@]}")" 3
    answers "${cells[*]} ${cells[*]}" '0\n' lights-out -n --pairs
    answers "${cells[*]} 3" 'optimal\t3 moves\n' lights-out --check
}
