# shellcheck shell=bash
# Several goals and partial goals, where they meet patterns, boards, estimates and draws.

DEFINITIONS=$ROOT/tests/definitions

test_a_goal_that_leaves_no_choice_is_like_an_exact_one() {
    printf 'Slide 3 3\nSolved\n1 2 3 4 5 6 7 8 0\nEnd\nSolved\n1 2 3 4 5 6 7 8 0\nEnd\n' >twice.def
    gen -q -d . twice.def "$DEFINITIONS/one-open.def"
    local table
    for table in ./twice.table ./one-open.table; do
        gen -q --verify "$table"
        answers '1 2 3 4 5 6 7 0 8' '1\tR\n' "$table"
        matches_depths 8puzzle "$table"
    done
}

# estimates TEXT ARGUMENT...: a dry run gives this count and kind of table.
estimates() {
    exits 0 gen --dry-run "${@:2}"
    grep -qF ": $1" out || fail "expected '$1', got '$(cat out)'"
}

# ring PIECES: the moves turn the ring and flip it over.
ring() {
    echo "Move T ($(seq -s ' ' "$1"))"
    echo "Move F $(for ((i = 1; i <= $1 / 2; i++)); do printf '(%d %d)' $i $(($1 + 1 - i)); done)"
}

test_counts_are_right_for_any_goals() {
    estimates 'about 2,600,000 states' "$DEFINITIONS/two-arcs.def"
    estimates 'about 3,500,000,000 states' "$DEFINITIONS/any-twist.def"
    estimates '362,880 states' "$DEFINITIONS/odd-goal.def"
    estimates '181,440 states' "$DEFINITIONS/two-goals.def"
    { printf 'Slide 60\nLinks\n60 1\n' && paste <(seq 59) <(seq 2 60) && echo End; } >cycle.def
    estimates '3,540 states' cycle.def
    { printf 'Set S 150 3\nSolved\nEnd\nIllegal S 1 5\n' && ring 150; } >ring.def
    estimates '298 states; a full table' --quarter ring.def
}

# Both have too many states for the short search. In the second, piece 1 creeps round a long ring.
test_counts_under_rules_are_near_or_only_bounds() {
    local pancakes='Set S 9 1\nSet R 200 1\nSolved\nEnd\nIllegal S 9 1\nMove A (1 2 3 4 5 6 7 8)\nMove B (1 2)\nMove C (8 9)\n'
    printf '%b' "$pancakes" | grep -v 'Set R' >quick.def
    exits 0 gen --dry-run quick.def
    grep -Eq ': about (2[5-9]|3[0-9])0,000 states; a full table' out
    exits 0 gen -d . quick.def
    grep -q ': 322,560 states' out
    { printf '%b' "$pancakes" && echo "Move T ($(seq -s ' ' 10 209))"; } >slow.def
    exits 0 gen --dry-run --quarter slow.def
    grep -Eq ': (at most|about (3[3-9]|[4-9][0-9]|1[0-2][0-9]),000,000 states)' out
}

test_draws_come_from_every_goal() {
    gen -q -d . --size 10k "$DEFINITIONS/odd-goal.def"
    # Where the only goal is the first, the odd states are unsolvable.
    grep Move "$DEFINITIONS/odd-goal.def" >even.def
    gen -q -d . even.def
    local odd
    odd=$(query ./odd-goal.table --random 1000 --seed 1 | query ./even.table -n | grep -c -e -1)
    ((odd > 430 && odd < 570))
}

test_unsolvable_states_take_no_search() {
    local sorted odd
    sorted=$(seq -s ' ' 15)
    odd="2 1 $(seq -s ' ' 3 15) 0"
    printf 'Slide 4 4\nSolved\n%s ?\nEnd\n' "$sorted" >open-blank.def
    printf 'Slide 4 4\nSolved\n%s 0\nEnd\nSolved\n2 3 1 %s 0\nEnd\n' "$sorted" "${sorted:6}" >two-boards.def
    gen -q -d . --size 10k open-blank.def two-boards.def "$DEFINITIONS/two-goals.def"
    answers "$odd" '-1 0' ./open-blank.table -f '%d %n' --time-limit 5
    answers "$odd" '-1 0' ./two-boards.table -f '%d %n' --time-limit 5
    answers '2 1 3 4 5 6 7 8 9' '-1 0' ./two-goals.table -f '%d %n' --time-limit 5
    answers '' '-1\n' ./two-goals.table --random 1 --depth -1 -n
}

test_a_twisted_corner_among_identical_pieces_takes_no_search() {
    local edges='1 1 1 1 2 2 2 2 3 3 3 3' flips='0 0 0 0 0 0 0 0 0 0 0 0'
    { printf 'Set EDGES 12 2\nSet CORNERS 8 3\nSolved\nEDGES\n%s\nCORNERS\n1 1 1 1 1 1 1 1\nEnd\n' "$edges" &&
        sed -n '/^Move [URFDLB]$/,/^End/p' "$ROOT/data/cube.def" && echo 'Pattern EDGES 1'; } >alike.def
    gen -q -d . alike.def
    answers "$edges $flips 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0" '-1 0' ./alike.table -f '%d %n' --time-limit 5
}

# Each half has a pattern of its own, which is exact, so the search hardly strays from the solution.
test_goals_that_name_different_pieces_get_a_pattern_each() {
    gen -q -d . --size 20M "$DEFINITIONS/two-halves.def"
    "$BUILD/table-kind" two-halves.table | grep -q 'some least'
    sed 2,5d "$DEFINITIONS/two-halves.def" >last.def
    sed 6,9d "$DEFINITIONS/two-halves.def" >first.def
    gen -q -d . first.def last.def
    query ./two-halves.table --random 5 --seed 1 >states
    same "$(query ./two-halves.table -n -i states --time-limit 60)" \
        "$(paste <(query ./first.table -n -i states) <(query ./last.table -n -i states) | awk '{ print $1 < $2 ? $1 : $2 }')"
}

test_a_cross_on_any_side_has_bounds() {
    gen -q -d . --size 1M "$DEFINITIONS/any-cross.def"
    gen -q --verify ./any-cross.table
    # With no bound, a state of five moves takes over 40,000 nodes.
    query ./any-cross.table --random 50 --seed 1 -f '%n\n' | awk '{ nodes += $1 } END { exit nodes / NR > 4000 }'
}

test_no_table_is_without_bounds() {
    refuses 'any pattern that gives a bound' gen -d . --size 1M "$DEFINITIONS/any-twist.def"
    { sed 2,5d "$DEFINITIONS/two-halves.def" && echo 'Pattern S 1 2 3'; } >unnamed.def
    refuses 'Pattern 1 gives no bound' gen -d . unnamed.def
    { cat "$DEFINITIONS/two-halves.def" && echo 'Pattern S 1 2 8 9'; } >both.def
    gen -q -d . both.def
    answers '2 1 3 4 5 6 7 14 13 12 11 10 9 8' '1\tF\n' ./both.table
}

test_patterns_that_do_not_fit_are_refused_with_their_size() {
    local name size
    printf 'Slide 3 4\nPattern 1 2 5 6 9 10\nPattern 3 4 7 8 11\n' >board.def
    { cat "$DEFINITIONS/two-goals.def" && printf 'Pattern S 1 2 3 4 5 6\nPattern S 4 5 6 7 8 9\n'; } >group.def
    for name in board group; do
        refuses 'which need --size' gen -d . --size 30k "$name.def"
        size=$(grep -o 'need --size [0-9]*k' err)
        refuses "$size" gen --dry-run --size 30k "$name.def"
        exits 0 gen -d . --size "${size##* }" "$name.def"
        grep -Eq 'patterns of 6\+5 tiles|2 patterns' out
    done
}

test_bundled_patterns_follow_any_size() {
    mkdir -p prefix/bin prefix/share/solvetab
    cp "$GEN" prefix/bin/solvetab-gen
    cp "$ROOT/data/15puzzle.def" prefix/share/solvetab
    prefix/bin/solvetab-gen --dry-run --size 1M 15puzzle | grep -q 'patterns of'
    { cat "$ROOT/data/15puzzle.def" && echo '# Mine.'; } >15puzzle.def
    refuses 'need --size 198M' prefix/bin/solvetab-gen --dry-run --size 1M ./15puzzle.def
}

# The chain of so many cells is made only once a search has proved hard.
test_unsolvable_states_of_a_large_puzzle_with_identical_pieces() {
    local alike
    alike=$(repeat 70 '1 ')
    { printf 'Set BIG 70 1\nSet S 20 1\nSolved\nBIG\n%s\nEnd\nPattern S 3 4\n' "$alike" &&
        echo "Move A (71 72 73)" && echo "Move B ($(seq -s ' ' 72 90))"; } >large.def
    gen -q -d . large.def
    answers "$alike 2 1 $(seq -s ' ' 3 20)" '-1' ./large.table -f %d --time-limit 20
    answers "$alike 2 1 $(seq -s ' ' 3 20)" '-1' ./large.table -f %d --max-depth 1
    answers "$alike $(seq -s ' ' 20 -1 1)" '' ./large.table -q --time-limit 20
}
