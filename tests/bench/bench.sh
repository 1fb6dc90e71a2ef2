#!/usr/bin/env bash
# Prints the tables of docs/benchmarks.md. Inputs are drawn afresh for each run.
# Usage: bench.sh BUILD_FOLDER [batch] [features] [tables] [patterns] [library] [scaling]
# TWSEARCH=PATH times that program too; other peers' times are those recorded in the manual.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$(cd "$1" && pwd):$PATH
shift
twsearch=${TWSEARCH:+$(realpath "$TWSEARCH")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SOLVETAB_DIR=$work LC_ALL=C
cp "$root"/data/*.def .
gen -q
records=10000000

# Runs `measure`, and leaves its figures in the arrays `seconds` and `peak`.
timed() {
    local time memory
    seconds=() peak=()
    sync # or writing the inputs back would disturb the run
    measure "$@" >figures
    while read -r time memory; do
        seconds+=("$time") peak+=("$memory")
    done <figures
}

# calc FORMAT EXPRESSION
calc() { awk "BEGIN { printf \"$1\", $2 }"; }
ms() { calc '%.1f ms' "1000 * $1"; }
ratio() { calc '%.2fx' "($1) / ($2)"; }
mib() { calc '%.1f MiB' "$1 / 1024"; }
bytes() { wc -c <"$1"; }

row() {
    printf '| %s ' "$@"
    echo '|'
}

heading() {
    echo
    row "$@"
    printf '|---%.0s' "$@"
    echo '|'
}

# start_up PUZZLE TARGET
start_up() {
    local state=() commands=()
    while read -r -a state; do
        commands+=(';' query "$1" "${state[@]}")
    done < <(query "$1" --random 9)
    timed 150 empty "${commands[@]}"
    local mean
    mean=$(calc %.6f "($(printf '%s + ' "${seconds[@]:1}") 0) / 9")
    row "$1" "$(calc '%.2f ms' "1000 * $mean")" "$(calc '%.2f ms' "1000 * ${seconds[0]}")" \
        "$(ratio "$mean" "${seconds[0]}")" "at most $2"
}

batch() {
    local puzzle form job options target
    heading '10 million states' query 'one thread' baseline 'wc -l' 'speed-up' target 'peak memory'
    for puzzle in 8puzzle magic; do
        query "$puzzle" --random "$records" >spaced
        tr -d ' ' <spaced >together
        cmp <(query "$puzzle" <together) <(contest "$puzzle" <together)
        for form in together spaced; do
            for job in distances solutions; do
                case $job/$puzzle in
                distances/*) options=(-n) target=4x ;;
                */8puzzle) options=() target=10x ;;
                *) options=() target=8x ;;
                esac
                timed 15 query "$puzzle" "${options[@]}" '<' "$form" ';' query -j 1 "$puzzle" "${options[@]}" '<' "$form" \
                    ';' contest "$puzzle" "${options[@]}" '<' "$form" ';' wc -l "$form"
                row "$puzzle $job, $form" "$(ms "${seconds[0]}")" "$(ms "${seconds[1]}")" "$(ms "${seconds[2]}")" \
                    "$(ms "${seconds[3]}")" "$(ratio "${seconds[2]}" "${seconds[0]}")" "$target" "$(mib "${peak[0]}")"
            done
        done
    done
    heading 'One state' query 'empty program' ratio target
    start_up 8puzzle 1.75x
    start_up magic 1.75x
}

# feature NAME TARGET INPUT OPTION...: against plain input and output, per byte read and written.
feature() {
    local volume command=(query "$puzzle" "${@:4}" '<' "$3")
    volume=$(($(bytes "$3") + $(query "$puzzle" "${@:4}" <"$3" | wc -c)))
    [ "$1" != pipe ] || command=(sh -c "cat $3 | query $puzzle")
    timed 9 query "$puzzle" '<' plain ';' "${command[@]}"
    row "$puzzle $1" "$(ms "${seconds[1]}")" "$(ms "${seconds[0]}")" \
        "$(ratio "${seconds[1]} / $volume" "${seconds[0]} / $plain_volume")" "$2" "$(mib "${peak[1]}")"
}

features() {
    local puzzle goal plain_volume
    heading '10 million records' time plain 'cost per byte' target 'peak memory'
    for puzzle in 8puzzle magic; do
        query "$puzzle" --random "$records" >spaced
        tr -d ' ' <spaced >plain
        plain_volume=$(($(bytes plain) + $(query "$puzzle" <plain | wc -c)))
        sed 's/$/\r/' plain >input
        feature CRLF 2x input
        tr ' ' , <spaced >input
        feature CSV 2x input
        if [ "$puzzle" = 8puzzle ]; then
            fold -w 6 spaced | sed 's/ $//' >input
            feature grids 2x input
        fi
        goal=$(query "$puzzle" --random 1)
        query "$puzzle" --random "$records" --to "$goal" | tr -d ' ' >input
        feature --to 2x input --to "$goal"
        feature --format 2x plain -f 'Case %i: %d\n%l\n'
        feature --json 2x plain --json
        feature pipe 2x plain
        query "$puzzle" --random "$records" | tr -d ' ' | paste -d ' ' plain - >input
        feature --pairs 3x input --pairs
        nl -w 1 -s , plain >input
        feature --id none input --id
        gzip -c plain >input
        timed 3 query "$puzzle" '<' input ';' gzip -dc '<' input
        row "$puzzle gzip, against gzip -dc" "$(ms "${seconds[0]}")" "$(ms "${seconds[1]}")" \
            "$(ratio "${seconds[0]}" "${seconds[1]}")" 1.2x "$(mib "${peak[0]}")"
    done
}

# against JOB OURS PEER PEER_SECONDS TARGET NOTE
against() {
    row "$1" "$(calc '%.3f s' "$2")" "$3" "${4:+$(calc '%.2f s' "$4")}" "${4:+$(ratio "$4" "$2")}" "$5" "$6"
}

# twsearch_seconds RUNS PUZZLE OPTION...: prints nothing unless there is a twsearch to time.
twsearch_seconds() {
    [ -n "$twsearch" ] || return 0
    grep -v -e '^Name' -e '^#' "$2.def" >"$2.tws"
    measure "$1" "$twsearch" "${@:4}" "$2.tws" '<' "$3" | cut -d ' ' -f 1
}

states() { query "$1" --stats | awk '{ sum += $2 } END { print sum }'; }

tables() {
    local puzzle runs target
    heading Job solvetab peer "peer's time" 'speed-up' target note
    for puzzle in pocket-cube:15:2x pancake11:3:5x pancake12:1:5x; do
        IFS=: read -r puzzle runs target <<<"$puzzle"
        timed "$runs" gen "$puzzle"
        against "gen $puzzle" "${seconds[0]}" twsearch "$(twsearch_seconds "$runs" "$puzzle" /dev/null -g -t "$(nproc)")" "$target" \
            "$(calc %.2f "${peak[0]} * 1024 / $(states "$puzzle")") bytes of memory an entry"
    done
    timed 3 gen 11puzzle
    against 'gen 11puzzle' "${seconds[0]}" 'slidy, recorded' 94.5 20x \
        "$(calc %.2f "8 * $(bytes 11puzzle.table) / $(states 11puzzle)") bits a state"
    query pocket-cube --random 1000000 >input
    query pocket-cube -f '%m\n' <input >scrambles
    timed 5 query pocket-cube '<' input ';' query pocket-cube --scramble '<' scrambles
    # It solves short scrambles fastest on one thread.
    target=$(twsearch_seconds 1 pocket-cube scrambles -s -t 1 --quiet --nowrite)
    against 'a million pocket-cube states' "${seconds[0]}" twsearch "$target" 50x ''
    against 'a million pocket-cube scrambles' "${seconds[1]}" twsearch "$target" 50x ''
    query 11puzzle --random 1000000 >input
    timed 5 query 11puzzle '<' input
    against 'a million 11puzzle solutions' "${seconds[0]}" 'slidy, recorded' 6.28 10x ''
    heading 'One state' query 'empty program' ratio target
    for puzzle in pocket-cube pancake11 pancake12 11puzzle; do
        start_up "$puzzle" 4x
    done
}

patterns() {
    local board commands=()
    heading Job solvetab peer "peer's time" 'speed-up' target note
    timed 1 gen 15puzzle
    against 'gen 15puzzle' "${seconds[0]}" 'Kociemba, recorded' 3600 100x \
        "$(mib "${peak[0]}") of memory, $(calc '%.0f MB' "$(bytes 15puzzle.table) / 1e6") file"
    grep -v '^#' "$root/tests/figures/korf100.tsv" | cut -f 1 >korf
    query 15puzzle --random 1000 >input
    timed 5 query 15puzzle --to blank-first '<' korf ';' query 15puzzle '<' input
    against "Korf's 100" "${seconds[0]}" 'Kociemba, recorded' 0.81 3x ''
    against '1,000 random boards' "${seconds[1]}" 'Kociemba, recorded' 3.1 4x ''
    while read -r board; do
        commands+=(';' query 15puzzle "$board")
    done < <(head -n 15 input)
    timed 5 "${commands[@]:1}"
    against 'one random board' "($(printf '%s + ' "${seconds[@]}") 0) / 15" 'Kociemba, recorded' 0.5 10x 'mean of 15'
}

library() {
    local in_array alone by_query
    heading 'An 8puzzle distance' library against 'its time' ratio target
    query 8puzzle --random "$records" | tr -d ' ' >input
    timed 15 query -j 1 8puzzle -n '<' input
    by_query=$(calc %.2f "1e9 * ${seconds[0]} / $records")
    time-library 8puzzle "$records" <input >figures
    read -r in_array alone <figures
    row 'in an array' "$in_array ns" 'query -j 1 -n' "$by_query ns" "$(ratio "$in_array" "$by_query")" 'at most 1x'
    row 'in a call of its own' "$alone ns" 'in an array' "$in_array ns" "$(ratio "$alone" "$in_array")" 'at most 50x'
}

scaling() {
    local millions
    heading '8puzzle solutions' time 'per record' 'peak memory'
    for millions in 10 30 100; do
        query 8puzzle --random "${millions}000000" | tr -d ' ' >input
        timed 5 query 8puzzle '<' input
        row "$millions million" "$(ms "${seconds[0]}")" "$(calc '%.2f ns' "1000 * ${seconds[0]} / $millions")" "$(mib "${peak[0]}")"
    done
}

[ $# -gt 0 ] || set -- batch features tables patterns library scaling
for part in "$@"; do
    case $part in
    batch | features | tables | patterns | library | scaling) "$part" ;;
    *) echo "bench.sh: no part is named $part" >&2 && exit 2 ;;
    esac
done
