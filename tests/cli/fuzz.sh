# shellcheck shell=bash
# The fuzz targets on their first inputs, on past finds, and on seeded changes to those.

replay() {
    "$ROOT/tests/fuzz/seed.sh" "$GEN" .
    "$BUILD/fuzz-$1" "$1"/*
}

test_fuzzed_definitions() { replay definition; }
test_fuzzed_tables() { replay table; }

test_fuzzed_states() {
    replay states
    SOLVETAB_VECTORS=portable replay states
}
