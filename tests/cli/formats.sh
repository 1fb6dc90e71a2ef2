# shellcheck shell=bash
# tests/formats holds tables as each released format version wrote them, each with states and the
# answers that the release gave. They are never rebuilt. Release 2.0.0 wrote one-open.table but could
# not open it, so its answers are the 5puzzle's.

test_tables_of_every_released_format_give_the_same_answers() {
    local table count=0
    for table in "$ROOT"/tests/formats/*/*.table; do
        exits 0 gen --verify "$table"
        cut -f 1 "${table%.table}.tsv" | query "$table" >answers
        # Of a board's shortest solutions, release 1 gave any with patterns, and now it is the first.
        if [[ $table == */1/patterns.table ]]; then
            same "$(cut -f 1 answers)" "$(cut -f 2 "${table%.table}.tsv")"
            cut -f 1 "${table%.table}.tsv" | query 8puzzle | cmp - answers
        else
            cut -f 2- "${table%.table}.tsv" | cmp - answers
        fi
        count=$((count + 1))
    done
    [ "$count" -ge 15 ]
}

test_released_tables_agree_with_new_ones() {
    local name
    for name in board patterns twisty; do
        gen -q -d . "$ROOT/tests/formats/$name.def"
        query "./$name.table" --random 2000 >states
        query "$ROOT/tests/formats/1/$name.table" -i states | cmp - <(query "./$name.table" -i states)
    done
}

# These are the digests that release 2.0.0 gave, one for each way in which a full table draws.
test_a_seed_gives_the_states_that_it_always_has() {
    { printf 'Slide 11\nLinks\n11 1\n' && paste <(seq 10) <(seq 2 11) && echo End; } >ring.def
    gen -q -d . ring.def "$ROOT/data/cube-cross.def"
    same "$(query 8puzzle --random 200 --seed 1 | cksum)" '836745232 3600'
    same "$(query pocket-cube --random 200 --seed 1 --depth -1 | cksum)" '3267061104 5600'
    same "$(query ./cube-cross.table --random 200 --seed 1 | cksum)" '3345701234 10200'
    same "$(query ./ring.table --random 200 --seed 1 --to blank-first | cksum)" '1796920409 4600'
}
