# shellcheck shell=bash
# The forms of --check.

CLASS='a,103425786,DRD\nb,103425786,DUDRD\nc,103425786,3\n'

test_grading_modes() {
    ends 1 "$CLASS" 'optimal longer optimal ' 8puzzle --id --check -f '%v '
    ends 1 "$CLASS" 'optimal longer wrong ' 8puzzle --id --check=moves -f '%v '
    answers "$CLASS" 'a optimal 3,b longer 3,c optimal 3,' 8puzzle --id --check=valid -f '%k %v %d,'
    ends 1 '103425786 RD' 'wrong' 8puzzle --check=valid -f %v
    answers '213456780 -1\n123456780 0\n' 'optimal optimal ' 8puzzle --check=moves -f '%v '
    refuses 'takes moves or valid' query 8puzzle --check=all
    refuses '%v needs --check' query 8puzzle -f %v
}

test_grading_as_json() {
    ends 2 'a,103425786,"D""Q"\nb,213456780,none\nc,113425786,D\n' \
        '{"id":"a","state":[1,0,3,4,2,5,7,8,6],"distance":3,"verdict":"unreadable","detail":"'"'\\\\\"'"' means nothing there"}
{"id":"b","state":[2,1,3,4,5,6,7,8,0],"distance":null,"verdict":"optimal","detail":"unsolvable"}
{"id":"c","error":"tile 1 appears twice and 0 is missing"}\n' 8puzzle --id --check --json
}

test_grading_answers_to_one_state() {
    ends 1 'DRD\n3\n\nD,U,D,R,D\n3\tDRD\n"D R D"\n# a comment\nwhat\n' \
        'optimal optimal wrong longer optimal optimal unreadable ' 8puzzle --check -i - -f '%v ' 103425786
    answers 'DRD\n' 'optimal\t3 moves\n' 8puzzle --check -i - 1 0 3 4 2 5 7 8 6
    answers 'bcabccb\n7\n' 'optimal BCABCCB\noptimal BCABCCB\n' magic --check -i - -f '%v %m\n' 26845731
    answers 'ULDR\n' '' 8puzzle --check -q -i - --to 123804765 283104765
    same "$(repeat 200000 'DRD\nRD\n' | query 8puzzle --check -i - -j 3 -f '%v' 103425786 | cksum)" \
        "$(repeat 200000 optimalwrong | cksum)"
    gen -q -d . "$ROOT/tests/formats/patterns.def"
    ends 1 '2\n3\n2\n' 'optimal 2,wrong 2,optimal 2,' ./patterns.table --check -i - -f '%v %d,' \
        "$(query ./patterns.table --scramble -f %s 'U L')"
    refuses 'must be one state' query 8puzzle --check -i - 103425786 123456780
    refuses 'not --pairs' query 8puzzle --check --pairs -i - 103425786
    refuses 'does not go with states' query 8puzzle -i - 103425786
}

test_grading_labelled_answers_to_one_state() {
    local one=(8puzzle --check -i - -f '%k %v,' 103425786)
    ends 1 'name,answer\r\nAnn Lee,DRD\r\n7,3\r\nCy,\r\n' 'Ann Lee optimal,7 optimal,Cy wrong,' "${one[@]}" --id
    said "skipped the header"
    answers 'ann D R D\nbo 3\n' 'ann optimal,bo optimal,' "${one[@]}" --id
    answers 'who\twhat\nann\t3\tDRD\n' 'ann optimal,' "${one[@]}" --id --header
    answers 'when,path,who\n9:00,DRD,ann\n' 'ann optimal,' "${one[@]}" --columns id=who,answer=path
    ends 2 'ann,DRD\nbo;DRD\ncy,DRD,late\n' 'ann optimal,bo;DRD\terror\ncy\terror\n' "${one[@]}" --id
    said 'has semicolons between its fields'
    said '--columns id=1,answer=2'
    refuses "can't name it too" query "${one[@]}" --columns state=1,answer=2
}

test_grading_a_lone_move_on_a_graph() {
    printf 'Slide 3\nLinks\n1 2 2 3\nEnd\n' >line.def
    gen -q -d . line.def
    ends 1 '102,3\n102,1\n120,0\n' 'optimal wrong optimal ' ./line.table --check=moves -f '%v '
    ends 1 '102,3\n102,1\n' 'wrong optimal ' ./line.table --check -f '%v '
}

test_grading_searches_only_as_deep_as_each_answer_needs() {
    local mode start=103425786
    gen -q -d . --size 3k 8puzzle
    printf '%s\n' DRD DUDRD RD 3 2 4 -1 '3 DRD' '2 DRD' what >given
    sed "s/^/$start,/" given >records
    for mode in '' =moves =valid; do
        exits 1 query ./8puzzle.table "--check$mode" -i records
        mv out each
        exits 1 query ./8puzzle.table "--check$mode" -i given "$start"
        cmp out each
        cut -f 1 each | xargs >>verdicts
    done
    same "$(cat verdicts)" 'optimal longer wrong optimal wrong wrong wrong optimal wrong unreadable
optimal longer wrong wrong wrong wrong wrong optimal wrong unreadable
valid valid wrong optimal wrong wrong wrong valid wrong unreadable'
    answers "$start,DRD\n$start,DUDRD\n" 'optimal 3,longer 3,' ./8puzzle.table --check=valid -f '%v %d,'
    answers '213456780,-1' 'optimal\tunsolvable\n' ./8puzzle.table --check
}
