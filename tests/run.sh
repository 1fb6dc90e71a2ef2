#!/usr/bin/env bash
# Runs every function named test_* in the files given, each in a fresh shell and an empty folder.
# Usage: run.sh BUILD_FOLDER FILE...    ONLY=WORD runs the tests whose names hold WORD.
set -uo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
BUILD=$(cd "$1" && pwd) || exit
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export ROOT BUILD GEN=$BUILD/gen QUERY=$BUILD/query LC_ALL=C
export SOLVETAB_DIR=$scratch/tables XDG_DATA_HOME=$scratch/home
mkdir "$SOLVETAB_DIR"
cp "$ROOT"/data/*.def "$SOLVETAB_DIR"
"$GEN" -q magic 8puzzle 5puzzle 7puzzle swap-game pocket-cube || exit 1

passed=0 failed=0
for file in "$@"; do
    grep -q '^test_' "$file" || { echo "no tests in $file" && exit 1; }
    while read -r name; do
        mkdir "$scratch/$name"
        # shellcheck disable=SC2016 # the inner shell expands them
        if timeout "${TIME_LIMIT:-300}" bash -Eeu -o pipefail -c '. "$ROOT/tests/helpers.sh"; . "$1"; cd "$2"; "$3"' \
            test "$file" "$scratch/$name" "$name" </dev/null >"$scratch/log" 2>&1; then
            passed=$((passed + 1))
        else
            failed=$((failed + 1))
            echo "FAILED: $name in $file"
            sed 's/^/    /' "$scratch/log" | tail -n 40
        fi
        rm -rf "${scratch:?}/$name"
    done < <(grep -o "^test_[a-z0-9_]*" "$file" | grep -e "${ONLY:-}")
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
