# shellcheck shell=bash
# The answers themselves, against published figures.

test_every_state_matches_its_digest() {
    local puzzle digits options digest jobs vectors
    figures digests | tr '\t' '|' >rows
    while IFS='|' read -r puzzle digits options digest; do
        orderings "$digits" >states
        for jobs in 1 2 7; do
            same "$(query "$puzzle" -j "$jobs" ${options:+"$options"} -i states | sha256sum)" "$digest  -"
        done
        for vectors in portable avx2; do
            same "$(SOLVETAB_VECTORS=$vectors query "$puzzle" ${options:+"$options"} <states | sha256sum)" "$digest  -"
        done
    done <rows
}

test_depth_counts_match_published_figures() {
    local puzzle
    for puzzle in magic 8puzzle 5puzzle 7puzzle pocket-cube; do
        matches_depths "$puzzle" "$puzzle"
    done
    matches_depths '8puzzle, blank in the centre' 8puzzle --to 123804765
    same "$(query swap-game --stats | tail -n 1 | cut -f1)" 16
}

test_judges_examples() {
    matches_judges '^(magic|[578]puzzle) '
}

test_states_that_other_solvers_got_wrong() {
    answers '763508241' '24\n' 8puzzle -n --to 123804765
    answers '187432650\n1,7,4,0,2,8,5,3,6\n123456780' '-1\t\n-1\t\n0\t\n' 8puzzle
    ends 2 '(1,0,6,8,7,5,4,2)' 'error\n' 8puzzle
    said 'tile 3 is missing'
}

test_the_cube_is_a_cube() {
    answers "R U R' F2\n\n" "4\tF2 R U' R'\n0\t\n" pocket-cube --scramble
    # These orders hold only if all three faces turn clockwise.
    answers "$(repeat 15 'R U ')\n$(repeat 15 'U F ')\n$(repeat 15 'F R ')" '0\n0\n0\n' pocket-cube --scramble -n
    answers "$(repeat 9 "R U' ")\n$(repeat 9 "U F' ")\n$(repeat 9 "F R' ")" '0\n0\n0\n' pocket-cube --scramble -n
    answers '1 2 3 4 5 6 7 1 0 0 0 0 0 0\n1234567 0000000' '-1\n0\n' pocket-cube -n
}

test_patterns_give_the_same_solutions_on_any_machine() {
    printf 'Slide 3 4\nPattern 1 2 5 6\nPattern 3 4 7 8\nPattern 9 10 11\n' >p.def
    gen -q -d . p.def
    query ./p.table --random 40 --seed 3 >states
    query ./p.table -j 1 <states >one
    SOLVETAB_VECTORS=portable query ./p.table -j 3 <states | cmp - one
    same "$(paste states one | query ./p.table --check | cut -f1 | uniq -c | xargs)" '40 optimal'
    query ./p.table --all --limit 1 <states | cmp - one
    refuses 'needs a full table' query ./p.table --stats
    refuses 'needs a full table' query ./p.table --random 1 --depth 4
    answers '1 2 3 4 5 0 6 7 8 9 10 11' '1\tR\n' ./p.table --to '1 2 3 4 5 6 0 7 8 9 10 11'
}

test_a_hard_board_is_shared_among_threads_with_the_same_result() {
    printf 'Slide 3 4\nPattern 1 2 5 6\nPattern 3 4 7 8\nPattern 9 10 11\n' >p.def
    gen -q -d . p.def
    local board='0 3 2 1 8 7 6 5 4 11 10 9'
    query ./p.table -j 1 "$board" >one
    query ./p.table -j 3 "$board" | cmp - one
    answers "$board $(cat one)" 'optimal\t53 moves\n' ./p.table --check
}

# These patterns would take years over this cube, so any search would meet the limit.
test_a_question_costs_only_what_it_asks() {
    local scramble="R U2 F' L D2 B R' U F2 D' L2 B' U R2 D F L' B2 U' R D2 F' L U2 B D" cube
    local solution="($scramble)'" weak=(./weak.table --time-limit 20)
    gen -q -d . -o weak --size 20k "$ROOT/data/cube.def"
    cube=$(query "${weak[@]}" --scramble -f %s "$scramble")
    answers "$cube" '' "${weak[@]}" -q
    answers "$cube" 'yes\n' "${weak[@]}" -f 'yes\n' --unsolvable no
    ends 1 "$cube\n${cube% *} $((1 - ${cube##* }))" '' "${weak[@]}" -q
    answers "$cube,$solution" 'valid\t26 moves\n' "${weak[@]}" --check=valid
    ends 1 "$cube,R U\n$cube,what\n$cube,3\n$cube,none\n$cube,25 $solution" \
        'wrong unreadable wrong wrong wrong ' "${weak[@]}" --check -f '%v '
    ends 1 "$cube,18" 'wrong\tclaims 18, but gives no moves\n' "${weak[@]}" --check=moves
    ends 2 "$cube,$solution" 'error\n' ./weak.table --check --time-limit 0.05
}

test_a_limit_is_no_scramble() {
    gen -q -d . -o weak --size 20k "$ROOT/data/cube.def"
    refuses 'stopped at its limit' query ./weak.table --random 1 --seed 1 --scramble --time-limit 0.05
    refuses 'stopped at its limit' query 8puzzle --every --depth 5 --scramble --max-depth 4
}
