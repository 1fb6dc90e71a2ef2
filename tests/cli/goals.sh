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
