# shellcheck shell=bash
# The engine against the plain solver, on seeded puzzles of every kind. More seeds are a better test:
# FIRST_SEED=1000 SEED_FACTOR=20 ONLY=plain_solver make test

# property full|patterns COUNT FAMILY...
property() {
    local family
    for family in "${@:3}"; do
        TABLE_KIND=$BUILD/table-kind "$BUILD/property" "$1" "$family" "${FIRST_SEED:-1}" $(($2 * ${SEED_FACTOR:-1}))
    done
}

# reached KIND...: some table was of each of these kinds, as tests/unit/table_kind.c names them.
reached() {
    local kind
    for kind in "$@"; do
        grep -q "$kind" kinds || fail "no table was '$kind', but: $(sort -u kinds)"
    done
}

test_bundled_puzzles_against_the_plain_solver() {
    SEED_FACTOR=1 property full 1 magic 8puzzle
    reached orbits homes
}

test_dense_puzzles_against_the_plain_solver() {
    property full 6 dense colours symmetric
    reached orbits
}

test_sparse_puzzles_against_the_plain_solver() {
    property full 15 sparse
    reached cosets listed
}

test_goals_and_rules_against_the_plain_solver() {
    property full 12 goals rules
    reached orbits listed
}

test_boards_against_the_plain_solver() {
    property full 10 boards graphs
    reached homes 'orbits$' listed
}

test_boards_with_open_goals_against_the_plain_solver() {
    property full 8 board-goals graph-goals
    reached 'orbits$' listed
}

test_boards_with_one_goal_against_the_plain_solver() {
    ONE_GOAL=1 GEN=$BUILD/gen-one-goal property full 4 boards graphs
    reached 'orbits$'
}

test_narrower_vectors_against_the_plain_solver() {
    FIRST_SEED=101 SOLVETAB_VECTORS=portable property full 2 dense sparse goals rules graphs
    FIRST_SEED=201 SOLVETAB_VECTORS=avx2 property full 2 dense sparse goals rules graphs
    reached orbits cosets listed
}

test_patterns_against_the_plain_solver() {
    property patterns 2 dense colours sparse goals rules
    reached 'patterns some'
}

test_patterns_for_several_goals_against_the_plain_solver() {
    FIRST_SEED=$((${FIRST_SEED:-1} + 2)) property patterns 3 goals board-goals graph-goals
    reached 'patterns some$' 'patterns some least'
}

test_symmetric_patterns_against_the_plain_solver() {
    property patterns 10 symmetric
    reached symmetric inverse
}

test_patterns_of_boards_against_the_plain_solver() {
    property patterns 3 boards graphs
    SEED_FACTOR=1 property patterns 1 8puzzle
    reached additive 'patterns some'
}

# Few random puzzles get a mirrored look-up, so this one is compared state by state.
test_mirrored_and_inverse_look_ups_agree_with_a_full_table() {
    gen -q -d . -o full "$ROOT/tests/formats/bounds.def"
    gen -q -d . --size 2500 "$ROOT/tests/formats/bounds.def"
    "$BUILD/table-kind" bounds.table >kinds
    reached 'mirrored inverse'
    query ./full.table --every >states
    query ./bounds.table -i states | cmp - <(query ./full.table -i states)
}

test_permutations_groups_and_numberings() {
    "$BUILD/algebra" "$ROOT/data/cube.def"
}
