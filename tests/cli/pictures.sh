# shellcheck shell=bash
# --show and --svg.

# The words in the picture in `out`, one text a line.
texts() { grep -o '<text[^>]*>[^<]*' out | sed 's/.*>//'; }

count() { grep -o -e "$1" out | wc -l; }

# Builds own.table from the definition given.
own() {
    printf '%b' "$1" >own.def
    gen -q -d . own.def
}

test_pictures_in_the_manual_are_current() {
    query 8puzzle --svg 413726058 | cmp - "$ROOT/docs/8puzzle.svg"
    query pocket-cube --svg --scramble "R U' F2" | cmp - "$ROOT/docs/pocket-cube.svg"
}

test_pictures_of_several_records_are_one_document() {
    printf 'a,103425786\nb,1\nc,213456780\nd,123456708\ne,867254301\n' >in
    exits 2 query 8puzzle --svg --id --max-depth 9 <in
    same "$(count '<svg') $(count '<g') $(count '</g>') $(tail -n 1 out)" '1 9 9 </svg>'
    same "$(texts | grep :)" "$(printf '%s\n' 'a: 3 moves' 'b: error' 'c: unsolvable' 'd: 1 move' \
        'e: no solution has 9 moves or fewer')"
    exits 0 query 8puzzle --svg
    same "$(count '<svg') $(count '<text') $(tail -n 1 out)" '1 0 </svg>'
}

test_pictures_go_with_other_options() {
    exits 0 query 8puzzle --svg --notation number --to 103425786 123456780
    same "$(texts | grep -e '[a-z.]' | xargs)" '3 moves start 1. 6 2. 5 3. 2'
    exits 0 query pocket-cube --svg --all --slack 6 --limit 3 --scramble 'R2 U2'
    same "$(count '>start<')" 3
    query 5puzzle --svg --random 2500 --depth 1 --seed 1 -j 3 >out
    query 5puzzle --svg --random 2500 --depth 1 --seed 1 -j 1 | cmp - out
    same "$(count '>1 move<')" 2500
    refuses 'draw fewer solutions' query 8puzzle --svg --every
    for option in -n -q --json --show --check --stats --lines --format=%d --unsolvable=no; do
        refuses 'does not go with' query 8puzzle --svg "$option"
    done
}

test_pictures_keep_names_as_text() {
    printf '<b>&\033\377\357\277\277\302\233\303\251\t123456780\n' >in
    exits 0 query 8puzzle --svg --id <in
    same "$(texts | grep :)" "$(printf '&#60;b&#62;&#38; &#255;  \303\251: 0 moves')"
    own 'Move <a&> (1 2)\n'
    exits 0 query ./own.table --svg 2 1
    same "$(texts | xargs)" '1 move start 2 1 1. &#60;a&#38;&#62; 1 2'
}

test_pictures_of_a_graph() {
    own 'Slide 4\nLinks\n1 2 2 3 3 4 4 1 1 3\nEnd\n'
    exits 0 query ./own.table --svg 1 2 3 0
    same "$(count 'M[0-9]* [0-9]*Q') $(count 'rx="16"')" '5 4'
}

test_pictures_of_letters_and_lights() {
    own 'Slide 2 2\nSolved\nA A B 0\nEnd\n'
    answers 'A A 0 B' '1\tR\nstart   1. R\nA A     A A\n_ B     B _\n\n' ./own.table --show
    own 'Set L 4 2\nDraw\n5 6\n7 8\nEnd\nMove a\nL\n1 2 3 4\n1 1 1 0\nEnd\n'
    answers '1110' '1\ta\nstart   1. a\n1 1     0 0\n1 0     0 0\n\n' ./own.table --show
    exits 0 query ./own.table --svg 1110
    same "$(count '#ffd500') $(texts | xargs)" '3 1 move start 1. a'
    own 'Move T (1 2 3)\n'
    answers '3 1 2' "1\tT'\nstart   3 1 2\n1. T'   1 2 3\n\n" ./own.table --show
}
