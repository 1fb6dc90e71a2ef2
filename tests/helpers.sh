# shellcheck shell=bash
# What the tests are written in. Inputs and expected outputs take printf's escapes.

trap '[ "$BASHPID" != $$ ] || echo "line $LINENO: $BASH_COMMAND" >&2' ERR

gen() { "$GEN" "$@"; }
query() { "$QUERY" "$@"; }

# The wc of the BSDs pads its numbers.
wc() { command wc "$@" | sed 's/^ *//'; }

fail() {
    echo "$*"
    caller 1
    exit 1
}

same() {
    [ "$1" = "$2" ] || fail "expected '$2', got '$1'"
}

# exits STATUS COMMAND...: leaves the command's output in `out` and its messages in `err`.
exits() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [ "$status" -eq "$1" ] || fail "${*:2}: exit status $status, not $1: $(cat err)"
}

printed() {
    printf '%b' "$1" | cmp -s - out || fail "expected '$1', got '$(cat out)' $(cat err)"
}

said() {
    grep -qF -e "$1" err || fail "expected a message with '$1', got '$(cat err)'"
}

# ends STATUS INPUT OUTPUT ARGUMENT...: query prints OUTPUT for INPUT, and exits so.
ends() {
    printf '%b' "$2" >in
    exits "$1" query "${@:4}" <in
    printed "$3"
}

# answers INPUT OUTPUT ARGUMENT...: as `ends 0`, with no message.
answers() {
    ends 0 "$@"
    [ ! -s err ] || fail "unexpected message: $(cat err)"
}

# refuses MESSAGE COMMAND...: the command prints nothing but this error.
refuses() {
    exits 2 "${@:2}"
    printed ''
    said "$1"
}

# repeat COUNT TEXT
repeat() {
    TEXT=$(printf '%b.' "$2") awk -v count="$1" 'BEGIN {
        text = ENVIRON["TEXT"]; text = substr(text, 1, length(text) - 1)
        while (count-- > 0) printf "%s", text }'
}

# Every ordering of some characters, ascending.
orderings() {
    awk -v all="$1" 'function go(done, left,  i) {
        if (left == "") print done
        for (i = 1; i <= length(left); i++)
            go(done substr(left, i, 1), substr(left, 1, i - 1) substr(left, i + 1))
    } BEGIN { go("", all) }'
}

# The rows of a file of published figures. It fails if there are none, which a loop over
# `< <(figures ...)` would not notice, so write them to a file first.
figures() {
    grep -v '^#' "$ROOT/tests/figures/$1.tsv"
}

# matches_depths NAME_IN_FIGURES ARGUMENT...
matches_depths() {
    same "$(query --stats "${@:2}" | cut -f2 | xargs)" "$(figures depths | grep "^$1	" | cut -f3)"
}

# Runs the judges' examples whose commands match a pattern.
matches_judges() {
    local count=0 command input output words=()
    while IFS=$'\t' read -r _ command input output; do
        [[ $command =~ $1 ]] || continue
        eval "words=($command)"
        answers "$input" "$output" "${words[@]}"
        count=$((count + 1))
    done < <(figures judges)
    [ "$count" -gt 0 ]
}

# flip FILE OFFSET: changes one byte.
flip() {
    local byte
    byte=$(od -An -tu1 -j "$2" -N1 "$1")
    printf '%b' "\\0$(printf %o $((byte ^ 16)))" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

# matches_examples TAG PAGE...: runs the `$ ` commands in the pages' code blocks that have this tag,
# and compares what they print, messages included, with the lines under them.
matches_examples() {
    local command
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "${@:2}" >expected
    awk -v fence="\`\`\`definition" '/^```/ { file = $1 == fence ? $2 : ""; next } file { print >file }' "${@:2}"
    [ -s expected ]
    mkdir build
    ln -s "$GEN" build/gen
    ln -s "$QUERY" build/query
    while IFS= read -r command; do
        printf '$ %s\n' "$command"
        PATH=$PWD/build:$PATH bash -c "$command" </dev/null 2>&1 || true
    done < <(sed -n 's/^\$ //p' expected) | sed 's/[[:space:]]*$//' | diff expected -
}
