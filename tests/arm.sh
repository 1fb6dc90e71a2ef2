# shellcheck shell=bash
# A build for 64-bit Arm, under qemu, against this machine's. ARM_BUILD is its folder.

on_arm() { qemu-aarch64 "$ARM_BUILD/$1" "${@:2}"; }

test_arm_gives_the_same_answers_from_the_same_tables() {
    local table
    for table in "$SOLVETAB_DIR"/*.table "$ROOT"/tests/formats/*/*.table; do
        query "$table" --random 5000 --seed 1 >states
        on_arm query "$table" --random 5000 --seed 1 | cmp - states
        on_arm query "$table" --json -i states | cmp - <(query "$table" --json -i states)
        on_arm query "$table" -i states | cmp - <(query "$table" -i states)
    done
}

test_arm_builds_tables_that_verify_here() {
    on_arm gen -q -d . magic 8puzzle pocket-cube "$ROOT/tests/formats/patterns.def"
    gen -q --verify ./*.table
    matches_depths pocket-cube ./pocket-cube.table
}
