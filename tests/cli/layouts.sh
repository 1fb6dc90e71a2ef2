# shellcheck shell=bash
# Files of records: delimiters, quotes, headers and columns.

test_small_inputs_that_invite_a_misreading() {
    local count=0 row fields=() words=()
    gen -q cube-cross
    while IFS= read -r row; do
        # An empty output would be lost between two tabs.
        IFS=$'\x1F' read -r -a fields <<<"${row//$'\t'/$'\x1F'}"
        eval "words=(${fields[1]})"
        printf '%b' "${fields[2]}" >in
        exits "${fields[4]}" query "${words[@]}" <in
        # shellcheck disable=SC2053 # the expected output is a pattern
        [[ $(cat out && echo .) == $(printf '%b.' "${fields[3]}") ]] || fail "${fields[0]}: got $(cat out err)"
        count=$((count + 1))
    done < <(figures inputs)
    [ "$count" -gt 20 ]
}

test_the_rules_hold_for_random_sheets_on_threads() {
    "$BUILD/sheets" 0 1000 >out || fail "$(cat out)"
    printed '1000 sheets, 0 misread; the fast parser ran\n'
}

test_the_delimiter_is_settled_once() {
    answers 'Lee, Ann;103425786\nLi, Bo;123456780' 'Lee, Ann\t3\nLi, Bo\t0\n' 8puzzle -n --id
    answers 'a 1,0,3,4,2,5,7,8,6\nb 1,2,3,4,5,6,7,8,0' 'a\t3\nb\t0\n' 8puzzle -n --id
    ends 2 'a,103425786\nb;103425786\nc,103425786' 'a\t3\nb;103425786\terror\nc\t3\n' 8puzzle -n --id
    # The first line alone would pass for a label and a state between spaces.
    ends 2 'Board 0,1,3,4,2,5,7,8,6\nBoard 1,1,0,3,4,2,5,7,8,6' 'Board 0\terror\nBoard 1\t3\n' 8puzzle -n --id
    ends 2 'ann, 103425786, DR, D' 'ann\terror\n' 8puzzle --id --check
    ends 2 '5,ann,R U F' '5\terror\n' pocket-cube --id --scramble
    ends 2 "$(repeat 96 'a,\n')\nb,103425786" "$(repeat 96 'a\terror\n')\nb\t3\n" 8puzzle -n --id
    # The first record has one vote, like any other.
    ends 2 'b\t103425786\na,103425786\nc,103425786\nd,123456780' 'b 103425786\terror\na\t3\nc\t3\nd\t0\n' 8puzzle -n --id
    said "stdin:1: the line has tabs between its fields, but the file's first lines have commas"
    answers 'b\t103425786\na,103425786\nc,103425786' 'b\t3\na\t3\nc\t3\n' 8puzzle -n --id --lines
    ends 2 'name,board\nann;103425786' 'ann;103425786\terror\n' 8puzzle -n --columns id=name,state=board
    said 'has semicolons between its fields'
    answers 'board\n1 0 3 4 2 5 7 8 6' '3\n' 8puzzle -n --columns state=board
}

test_a_column_of_moves_is_read_whole() {
    answers 'ann "R U" 8.5\nbo R U F' '2\n3\n' pocket-cube -n --scramble --columns state=2
    ends 2 'R U ann' '\terror\n' pocket-cube -n --scramble --columns state=1,id=2
    answers 'DRD 103425786' 'optimal\t3 moves\n' 8puzzle --check --columns answer=1,state=2
    ends 2 'ann,#REF!\nbo,# none\ncy,R' 'ann\terror\nbo\terror\ncy\t1\n' pocket-cube -n --scramble --id
    ends 2 '#N/A\nR' 'error\n1\n' pocket-cube -n --scramble
}

test_both_parsers_refuse_a_column_beyond_the_header() {
    ends 2 "a b\n$(repeat 40 '103425786 x ""\n')\n103425786 x y" "$(repeat 40 '3\n')\nerror\n" \
        8puzzle -n --header --columns state=1
}

test_empty_lines_keep_pairs_in_step() {
    local start='1 0 3\n4 2 5\n7 8 6\n' goal='1 2 3\n4 5 6\n7 8 0\n'
    ends 2 "$start\n$start$goal\n$goal\n$start$goal" 'error\n3\nerror\n3\n' 8puzzle -n --pairs
    ends 2 '103425786\n123456780\n10342 5786\n123456780\n103425786\n123456780' '3\nerror\n3\n' 8puzzle -n --pairs
    answers "$start\n$goal\n$start\n$goal" '3\n3\n' 8puzzle -n --pairs
    answers '103425786\n\n123456780\n\n103425786\n\n123456780' '3\n3\n' 8puzzle -n --pairs
}

test_a_pause_in_the_input_gets_the_answers_so_far() {
    local question answer
    coproc SOLVER { "$QUERY" 8puzzle -n --id 2>/dev/null; }
    for question in 'name board\nann 1,0,3,4,2,5,7,8,6=ann 3' 'bo 12=bo error' 'cy 123456780=cy 0'; do
        printf '%b\n' "${question%=*}" >&"${SOLVER[1]}"
        IFS= read -r -t 20 answer <&"${SOLVER[0]}"
        same "${answer/$'\t'/ }" "${question#*=}"
    done
}

test_very_many_comments_around_a_header() {
    local comments
    comments=$(repeat 400000 '# c\n')
    printf '%s\n' "$comments" '# goal,start' 123456780,103425786 >above
    printf '%s\n' goal,start "$comments" 123456780,103425786 >below
    exits 0 query 8puzzle --pairs -i above -i below
    printed '3\tDRD\n3\tDRD\n'
    { seq -f 'setting %g,on' 100 && printf 'name,board\nann,103425786\n'; } >in
    exits 0 query 8puzzle -n --id <in
    printed 'ann\t3\n'
}

test_an_open_quote_or_bracket_spoils_one_line() {
    local line
    for line in '"b,103425786' 'b,"103425786' 'b,[1,0,3,4,2,5,7,8,6' '(b,103425786'; do
        printf '%s\n' a,103425786 "$line" c,123456780 '"d",123456708' 'e",123456780' >in
        exits 2 query 8puzzle -n --id <in
        same "$(cut -f2 out | xargs)" '3 error 0 1 0'
        said 'is never closed'
    done
    ends 2 'a,103425786\n"b,103425786\nc",123456780' 'a\t3\n"b,103425786\terror\nc"\t0\n' 8puzzle -n --id
    ends 2 '"A\r\nB","1 0 3\r\n4 2 5\r\n7 8 6"\r\nc,1\r\n' 'A B\t3\nc\terror\n' 8puzzle -n --id
    said 'stdin:5:'
}

test_titles_and_headers() {
    ends 0 'Results,week 3\nClass,5\nTeacher,\nName,Board\nann,103425786' 'ann\t3\n' 8puzzle -n --id
    same "$(grep -c note: err)" 4
    ends 2 'who,what\nann,absent\nbob,103425786' 'who\terror\nann\terror\nbob\t3\n' 8puzzle -n --id
    same "$(grep -c -e --header err) $(grep -c -e ':1: .*--header' err)" '1 1'
    ends 2 'board\nno board\nBoard 0\n103425786' 'error\nerror\n3\n' 8puzzle -n
    ends 2 'start,10342578\ngoal,123456780' 'start\terror\ngoal\t0\n' 8puzzle -n --id
    ends 2 'x12345677,x12345678\n123456780,123456780' 'error\n0\n' 8puzzle -n --pairs
    ends 1 'ann,103425786,solution\nbo,103425786,DRD' 'unreadable optimal ' 8puzzle --id --check -f '%v '
    ends 0 'scramble\nR U' '2\n' pocket-cube -n --scramble
    ends 0 'Scramble\nR U' '2\n' pocket-cube -n --scramble
    ends 2 'Week 3\nR U' 'error\n2\n' pocket-cube -n --scramble
    answers '# a note\nwho,what\nann,103425786' 'ann\t3\n' 8puzzle -n --id --header
    ends 2 '# c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,1,3,4,2,5,7,8,6\n103425786' 'error\n3\n' 8puzzle -n --header
    ends 2 'ticket,board\n7,103425786\n#8,\n# a remark,\n# redo,1034' '3\nerror\nerror\n' 8puzzle -n --columns state=board
    local value
    for value in NA N/A NaN NULL None error '#REF!' '""' 1o3425786; do
        ends 2 "ann,$value\nbob,103425786" 'ann\terror\nbob\t3\n' 8puzzle -n --id
        ends 2 "$value\n103425786" 'error\n3\n' 8puzzle -n
    done
    answers '123456780\n103425786' '3\n' 8puzzle -n --header
    ends 0 '0,1,2,3,4,5,6,7\n8,7,6,5,4,3,2,1' '1\n' magic -n
    ends 2 '0;1;2;3;4;5;6;7;8\n' 'error\n' 8puzzle -n
    said '--header skips it, and --lines answers it'
    answers '0,1,2,3,4,5,6,7,8\n' '22\n' 8puzzle -n --lines
    answers '0,1,2\n3,4,5\n6,7,8' '22\n' 8puzzle -n
    ends 0 'name,scramble\nann,R U' 'ann\t2\n' pocket-cube -n --id --scramble
}

test_names_give_the_order() {
    local rows
    rows=$(repeat 5 'a,1,0,6,3,4,2,5,7,8\n')
    ends 0 "id,t0,t1,t10,t2,t3,t4,t5,t6,t7\n$rows" "$(repeat 5 'a\t3\n')\n" 8puzzle -n --id
    ends 0 "Target,From\n$(repeat 5 '123456780,103425786\n')" "$(repeat 5 '3\tDRD\n')\n" 8puzzle --pairs
    ends 0 'goal1,goal2,goal3,start1,start2,start3\n123,456,780,103,425,786' '3\tDRD\n' 8puzzle --pairs
    ends 0 'final board;board\n123456780;103425786' '3\tDRD\n' 8puzzle --pairs
    ends 0 'goal start\n"1" 123456780 103425786' '1\t3\tDRD\n' 8puzzle --pairs --id
    ends 0 '# c9 c8 c7 c6 c5 c4 c3 c2 c1\n6 8 7 5 2 4 3 0 1' '3\n' 8puzzle -n
    ends 0 'c,b,a\n1,0,3\n4,2,5\n7,8,6' '3\n' 8puzzle -n
}

test_names_that_suggest_an_unknown_order_refuse_the_file() {
    local header
    for header in board,start end,goal start1,goal1,start2,goal2,start3,goal3; do
        ends 2 "$header\n123456780,103425786" '' 8puzzle --pairs
        said 'which columns are the start'
    done
    ends 2 'r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2\n1,4,7,0,2,8,3,5,6' '' 8puzzle
    said "order that query can't work out"
    ends 0 'r0c0,r0c1,r0c2,r1c0,r1c1,r1c2,r2c0,r2c1,r2c2\n1,0,3,4,2,5,7,8,6' '3\n' 8puzzle -n
    ends 2 'row3,row2,row1\n786,425,103' 'error\n' 8puzzle -n
    ends 2 "scramble,solution\nR U,U' R'" '' pocket-cube --scramble --id
}

test_a_bad_record_does_not_displace_the_header() {
    ends 2 'name,goal,start\nstudent,absent,\nbo,123456780,103425786' 'student\terror\nbo\t3\tDRD\n' 8puzzle --id --pairs
    ends 2 'name board\nann no board\nbo 103425786' 'ann\terror\nbo\t3\n' 8puzzle -n --id
    ends 2 'ann,103425776\nstudent,absent\nbo,103425786' 'ann\terror\nstudent\terror\nbo\t3\n' 8puzzle -n --id
    ends 2 'board\nshe did not hand in any work this week\n103425786' 'error\n3\n' 8puzzle -n
    ends 2 'id,scramble\nfinal,R U X\nsemi,R U' 'final\terror\nsemi\t2\n' pocket-cube -n --id --scramble
    ends 2 'l o 3\n4 2 5\n7 8 6\n\n103425786' 'error\n3\n' 8puzzle -n
}

test_only_names_swap_start_and_goal() {
    local top
    for top in 'Final puzzles\n103425786,' '# final exam\n103425786 ' 'start goal\n# final version\n103425786 ' \
        '# start of\n103425786 ' 'board goal\n103425786 '; do
        ends 0 "${top}123456780" '3\tDRD\n' 8puzzle --pairs
    done
    for top in '**goal**,**start**' 'goal(3x3),board' 'goal board'; do
        ends 0 "$top\n123456780${top//[^, ]/}103425786" '3\tDRD\n' 8puzzle --pairs
        said 'which puts the goal first'
    done
    ends 0 '"target" "board"\n"1" "123456780" "103425786"' '1\t3\tDRD\n' 8puzzle --id --pairs
    ends 2 'Final exam\n103425786 123456780' '' 8puzzle --pairs
}

test_an_empty_first_column_between_bars() {
    answers ' g | board | goal\n---+---+---\n   | 103425786 | 123456780\n x | 103425786 | 123456780' '3\n3\n' \
        8puzzle -n --columns state=board
}

test_sizes() {
    answers "2\n3 3\n$(repeat 2 '1 0 3\n4 2 5\n7 8 6\n')" '3\n3\n' 8puzzle -n
    answers '3 3\n1 0 3\n4 2 5\n7 8 6' '3\n' 8puzzle -n
    local size
    for size in 4 '4 4'; do
        ends 2 "$size\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0" 'error\n' 8puzzle
        same "$(cat err)" 'query: stdin:1: the board is 4x4, but this puzzle is 3x3'
    done
    printf 'Slide 3 2\n' >tall.def
    gen -q -d . tall.def
    answers '3 2\n1 4\n5 0' '-1\n' ./tall.table -n
}

test_columns() {
    local table='Week 3\nGroup;Goal;Name;Start\nA;123456780;ann;103425786\nB;123456780;bo;123456708\n'
    ends 0 "$table" 'ann\t3\nbo\t1\n' 8puzzle -n --columns state=START,goal=goal --columns id=3
    ends 2 "${table}C;123456780;x;123456708;y\nD;;di;123456708" '3\n1\nerror\nerror\n' 8puzzle -n --columns state=start,goal=2
    ends 2 "$table" '' 8puzzle --columns state=board
    said "no column is named 'board'; the columns are 1 'Group', 2 'Goal', 3 'Name', 4 'Start'"
    ends 2 "$table" 'A\terror\nB\terror\n' 8puzzle --id
    same "$(grep -c -e --columns err)" 1
    ends 2 'moves,board,name\nDRD,103425786,ann' '' 8puzzle --id --check
    said 'its name says that it has moves, so use --columns'
    answers 'x,"R U",y' '2\n' pocket-cube -n --scramble --columns state=2
    refuses 'ROLE=COLUMN' query 8puzzle --columns board=1
    refuses 'share column 3' query 8puzzle --columns id=3,state=2-10
    refuses 'where the state is' query 8puzzle --columns id=1
    refuses 'need each other' query 8puzzle --columns state=1,answer=2
    refuses 'needs numbers' query 8puzzle --lines --columns state=board
    refuses 'upwards' query 8puzzle --columns state=3-2
}

test_lines_answers_each_line_at_once() {
    local question answer
    coproc SOLVER { "$QUERY" 8puzzle -n --lines --id 2>/dev/null; }
    for question in 'name,board=name error' 'a,1034=a error' '= error' '# b,103425786=# b 3' '"c,1="c,1 error' 'd,1 0 3=d error'; do
        echo "${question%=*}" >&"${SOLVER[1]}"
        IFS= read -r -t 20 answer <&"${SOLVER[0]}"
        same "${answer/$'\t'/ }" "${question#*=}"
    done
}

test_labels_are_harmless_in_output() {
    local labels='@a,103425786\n+1.5,103425786\n-x,103425786\na\xC2\x9Bb\x9B\xC4\x9B,103425786'
    answers "$labels" "'@a\t3\n+1.5\t3\n'-x\t3\na b \xC4\x9B\t3\n" 8puzzle -n --id
    answers "$labels" '@a +1.5 -x a b \xC4\x9B ' 8puzzle -f '%k ' --id
    printf '=\xC2\x85,103425786' | query 8puzzle --id --json | grep -qF '{"id":"=\u0085",'
    ends 2 "$(repeat 4097 a),103425786" "$(repeat 4096 a)\terror\n" 8puzzle --id
}

test_scramble_files() {
    local file='# two\nSlack 2\nScramble one turn\nCORNERS # pieces\n4 1 2 3 5 6 7\n0 0 0 0 0 0 0\nEnd\n\nScrambleAlg two\nF U2\nR\nEnd\nScrambleState three\nCORNERS\n3 0 1 2 4 5 6\nEnd\n'
    ends 0 "$file" 'one turn\t1\ntwo\t3\nthree\t1\n' pocket-cube -n --scramble --id
    said 'stdin:2: note: skipped Slack'
    ends 2 'QTM\nScramble a\nCORNERS\n? 2 3 4 5 6 7\nEnd\nScramble b\nEDGES\nEnd\nScramble c\nCORNERS\n1 1 3 4 5 6 7\nEnd\nScrambleAlg d\nScrambleAlg e\nR\nEnd\nMoveLimits\nF 1\nEnd' \
        'error\nerror\nerror\nerror\n1\n' pocket-cube -n --scramble
    local cause
    for cause in '1: QTM is not' '4: ? may stand only' "7: the puzzle has no set 'EDGES'" '9: piece 1 appears twice' '13: this block has no End' '17: MoveLimits is not'; do
        said "stdin:$cause"
    done
}

test_scramble_files_as_twsearch_reads_them() {
    printf 'Set A 2 1\nSet B 2 2\nSolved\nB\n1 2\n1 0\nEnd\nMove M (1 2)\nMove P\nB\n1 2\n1 0\nEnd\n' >twisted.def
    printf 'Set A 3 2\nSolved\nA\n1 ? ?\n0 ? ?\nEnd\nMove M (1 2 3)\n' >open.def
    gen -q -d . twisted.def open.def
    answers 'Scramble a\nA\n1 2\nEnd' '1\tP\n' ./twisted.table --scramble
    ends 2 'Scramble a\nA\n? 1 ?\n? 0 ?\nEnd\nScramble b\nA\n2 1 3\n? ? 0\nEnd\nScramble c\nA\n? ? ?\nEnd' \
        "1\tM'\nerror\nerror\n" ./open.table --scramble
    gen -q -d . --quarter -o quarter "$ROOT/data/pocket-cube.def"
    answers 'QTM\nScrambleAlg a\nR2\nEnd' '2\n' ./quarter.table -n --scramble
    ends 2 'HTM\nScrambleAlg a\nR2\nEnd' '2\n' ./quarter.table -n --scramble
    said "HTM is not this table's metric"
    answers 'Scramble 1,R U\nScramble 2,R' 'Scramble 1\t2\nScramble 2\t1\n' pocket-cube -n --scramble --id
}

test_named_goals() {
    answers 123804765 '0\n' 8puzzle -n --to snail
    answers 12340765 '0\n' 7puzzle -n --to snail
    refuses 'has no blank' query magic --to snail
    refuses 'given twice' query 8puzzle --from snail --from snail
}

test_cycles_are_no_state() {
    ends 2 '(1 2 3)(4 5 6)(7 8 9)\n((1,2,3),(4,5,6),(7,8,9))' 'error\n0\n' swap-game -n
    said cycles
}

test_pieces_with_letters() {
    printf 'Set S 4 1\nSolved\nS\nA A B C\nEnd\nMove M (1 2 3 4)\n' >p.def
    gen -q -d . p.def
    ends 2 'Some words\nCAAB\nC A A B\nC,A,A,B\nCAAA\nCAB\nCAXB' '1\n1\n1\nerror\nerror\nerror\n' ./p.table -n
    said 'piece A appears 3 times and B is missing'
    said 'found 3: piece A is missing'
    said "'X' is no piece, in 'CAXB'"
    answers 'ann,CAAB,MMM' 'ann C A A B' ./p.table --columns id=1,state=2 -f '%k %s'
    answers '' '{"state":["A","A","B","C"],"distance":0,"moves":[]}\n' ./p.table --json AABC
}

test_a_state_in_full_may_start_like_twists_alone() {
    printf 'Set A 2 1\nSet B 1 2\nMove M (1 2)\n' >p.def
    gen -q -d . p.def
    answers '2 1 1 0\n1 2 1 0' '1\n' ./p.table -n --pairs
    answers '2 1 1 0 1 2 1 0\n2 1 0 1 2 0' '1\n1\n' ./p.table -n --pairs
    answers 'a 2 1 1 0\nb 2 1 1' 'a\t1\nb\t-1\n' ./p.table -n --id
}

test_twists_alone() {
    local light
    {
        printf 'Set L 12 2\nSolved\nEnd\nDraw\n13 14 15 16\n17 18 19 20\n21 22 23 24\nEnd\n'
        for light in 0 1 2; do
            printf 'Move P%s\nL\n%s\n%s1 1%s\nEnd\n' "$light" "$(seq 12 | xargs)" \
                "$(repeat "$light" '0 ')" "$(repeat $((10 - light)) ' 0')"
        done
    } >p.def
    gen -q -d . p.def
    answers "110000000000\n1 0 1 0\n0 0 0 0\n0 0 0 0\n1001/0000/0000\n$(seq 12 | xargs) 0 1 1$(repeat 9 ' 0')" \
        '1\n2\n3\n1\n' ./p.table -n
    answers 'a,1,1,0,0,0,0,0,0,0,0,0,0,P0' 'a\toptimal\t1 move\n' ./p.table --id --check
}

test_the_largest_state_on_a_small_stack() {
    local set
    for set in A B C D; do echo "Set $set 255 1"; done >p.def
    echo 'Move M (1 2)' >>p.def
    gen -q -d . p.def
    { seq -f c%g 0 1020 | paste -s -d , - && repeat 3 "a,2.0,1.0,$({ seq 3 255 && seq 255 && seq 255 && seq 255; } | paste -s -d , -)\n"; } >in
    (ulimit -s 128 && exits 0 query ./p.table -n --id <in)
    printed 'a\t1\na\t1\na\t1\n'
}
