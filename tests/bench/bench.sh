#!/usr/bin/env bash
# Prints the tables of docs/benchmarks.md. Inputs are drawn afresh for each run.
# Usage: bench.sh BUILD_FOLDER [batch] [features] [tables] [questions] [boards] [cube] [library]
#        [scaling] [corners]
# TWSEARCH=PATH times that program too, and TWSEARCH_CUBE=FILE is its 3x3x3 with rotations. Other
# peers' times are those recorded in the manual.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$(cd "$1" && pwd):$PATH
shift
twsearch=${TWSEARCH:+$(realpath "$TWSEARCH")}
twsearch_cube=${TWSEARCH_CUBE:+$(realpath "$TWSEARCH_CUBE")}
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
    start_up 8puzzle 1.4x
    start_up magic 1.4x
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
        feature --id 3x input --id
        sed 's/^[0-9]*/"pupil &"/' input >quoted
        feature '--id, quoted' 3x quoted --id
        sed 's/,/,notes,/' input >wider
        feature --columns 3x wider --columns id=1,state=3
        sed 's/ /.0,/g; s/$/.0/' spaced >input
        feature 'cells as 1.0' 2x input
        query "$puzzle" -f '%s\t%m\n' <plain | tr -d ' ' >input
        feature --check 8x input --check
        gzip -c plain >input
        timed 3 query "$puzzle" '<' input ';' gzip -dc '<' input
        row "$puzzle gzip, against gzip -dc" "$(ms "${seconds[0]}")" "$(ms "${seconds[1]}")" \
            "$(ratio "${seconds[0]}" "${seconds[1]}")" 1.2x "$(mib "${peak[0]}")"
    done
}

# two_times JOB TARGET: a row for the first command timed against the second.
two_times() {
    row "$1" "$(ms "${seconds[0]}")" "$(ms "${seconds[1]}")" "$(ratio "${seconds[0]}" "${seconds[1]}")" "at most $2"
}

# against JOB OURS PEER PEER_SECONDS TARGET NOTE
against() {
    row "$1" "$(calc '%.3f s' "$2")" "$3" "${4:+$(calc '%.2f s' "$4")}" "${4:+$(ratio "$4" "$2")}" "$5" "$6"
}

# twsearch_seconds RUNS PUZZLE OPTION...: prints nothing unless there is a twsearch to time.
twsearch_seconds() {
    [ -n "$twsearch" ] || return 0
    grep -vE '^(Name|#|Faces|Stickers|Fixed|Rotation|Shorthand)' "$2.def" >"$2.tws"
    measure "$1" "$twsearch" "${@:4}" "$2.tws" '<' "$3" | cut -d ' ' -f 1
}

states() { query "$1" --stats | awk '{ sum += $2 } END { print sum }'; }

# loopover ROWS COLUMNS PIECE...: the definition of a board whose rows and columns all rotate.
loopover() {
    printf 'Set TILES %s 1\nSolved\nTILES\n%s\nEnd\n' $(($1 * $2)) "${*:3}"
    awk -v rows="$1" -v columns="$2" 'BEGIN {
        for (line = 0; line < rows + columns; line++) {
            printf "Move %c\nTILES\n", 65 + line
            for (r = 0; r < rows; r++)
                for (c = 0; c < columns; c++)
                    printf "%d ", (r + (line == rows + c)) % rows * columns + (c + (line == r)) % columns + 1
            print "\nEnd"
        }
    }'
}

tables() {
    local puzzle runs target
    loopover 2 5 {1..10} >loopover-2x5.def
    loopover 4 4 1{,,,} 2{,,,} 3{,,,} 4{,,,} >loopover-4x4-rows.def
    loopover 5 5 1{,,}{,,,} 2{,,}{,,,} 2 >loopover-5x5-two-colours.def
    heading Job solvetab peer "peer's time" 'speed-up' target note
    for puzzle in pocket-cube:15:3x pancake11:1:5x pancake12:1:5x loopover-{2x5:5,4x4-rows:1,5x5-two-colours:1}:3x; do
        IFS=: read -r puzzle runs target <<<"$puzzle"
        timed "$runs" gen "$puzzle"
        against "gen $puzzle" "${seconds[0]}" twsearch "$(twsearch_seconds "$runs" "$puzzle" /dev/null -g -t "$(nproc)")" "$target" \
            "$(calc %.2f "${peak[0]} * 1024 / $(states "$puzzle")") bytes of memory a state"
    done
    timed 3 gen 11puzzle
    against 'gen 11puzzle' "${seconds[0]}" 'slidy, recorded' 94.5 20x \
        "$(calc %.2f "8 * $(bytes 11puzzle.table) / $(states 11puzzle)") bits a state"
    target=${seconds[0]}
    timed 3 gen --verify 11puzzle
    against 'gen --verify 11puzzle' "${seconds[0]}" building "$target" 0.4x ''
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
    heading 'A million solutions' query pocket-cube ratio target
    query pocket-cube --random 1000000 >cubes
    for puzzle in 3puzzle cube-cross lights-out pyraminx skewb; do
        gen -q "$puzzle"
        query "$puzzle" --random 1000000 >input
        timed 5 query "$puzzle" '<' input ';' query pocket-cube '<' cubes
        two_times "$puzzle" 10x
    done
    heading 'One state' query 'empty program' ratio target
    for puzzle in pocket-cube pancake12 11puzzle cube-cross lights-out pyraminx skewb; do
        start_up "$puzzle" 4x
    done
}

questions() {
    local puzzle moves
    heading Job time against ratio target
    for puzzle in pocket-cube:9 pancake11:10 11puzzle:4; do
        IFS=: read -r puzzle moves <<<"$puzzle"
        gen -q "$puzzle"
        if [ "$puzzle" != 11puzzle ]; then
            query "$puzzle" --every >input
            timed 3 query "$puzzle" --every ';' query "$puzzle" '<' input
            two_times "$puzzle --every, against answering them" 2x
            timed 3 query "$puzzle" --every -n ';' query "$puzzle" -n '<' input
            two_times "$puzzle --every -n, likewise" 2x
        fi
        query "$puzzle" --random 3000000 >input
        timed 3 query "$puzzle" -f '%a\n' '<' input ';' query "$puzzle" -n '<' input
        two_times "$puzzle %a, against -n" "${moves}x"
    done
    query pocket-cube --random 1 --depth 8 >input
    timed 3 query pocket-cube --all --slack 9 --limit 1000000 '<' input ';' \
        query pocket-cube --all --slack 9 --limit 100000 '<' input
    two_times '--slack: a million solutions, against 100,000' 10x
    heading Job solvetab peer "peer's time" 'speed-up' target note
    timed 3 query 11puzzle --random 1 --depth 53
    against '11puzzle --random 1 --depth 53' "${seconds[0]}" '' '' '' "$(mib "${peak[0]}") of memory; at most 64"
    gen -q -o two-faces --moves R,U cube
    echo "R U R' U R U2 R' U" >input
    timed 9 query two-faces --scramble --all --slack 20 --limit 10 '<' input
    against 'ten <R,U> algorithms for a Sune' "${seconds[0]}" twsearch \
        "${twsearch_cube:+$(measure 3 "$twsearch" --nowrite --moves R,U -c 10 -s "$twsearch_cube" '<' input | cut -d ' ' -f 1)}" 10x ''
}

boards() {
    local board building commands=()
    heading Job solvetab peer "peer's time" 'speed-up' target note
    timed 1 gen 15puzzle
    against 'gen 15puzzle' "${seconds[0]}" 'Kociemba, recorded' 3600 100x \
        "$(mib "${peak[0]}") of memory, $(calc '%.0f MB' "$(bytes 15puzzle.table) / 1e6") file"
    building=${seconds[0]}
    timed 1 gen --verify 15puzzle
    against 'gen --verify 15puzzle' "${seconds[0]}" building "$building" 0.125x ''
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
    timed 1 gen 24puzzle
    against 'gen 24puzzle' "${seconds[0]}" 'Clausecker, recorded' 121 10x "$(mib "${peak[0]}") of memory"
    grep -v '^#' "$root/tests/figures/korf24.tsv" | cut -f 1 >korf
    timed 1 query 24puzzle --to blank-first '<' korf
    against "four of Korf and Felner's boards" "${seconds[0]}" 'Clausecker, recorded' 22.9 3x ''
}

# scrambles COUNT LENGTH: face turns, no two in a row on one axis, so that few cancel.
scrambles() {
    awk -v count="$1" -v moves="$2" -v prime="'" 'BEGIN {
        for (srand(); count > 0; count--)
            for (move = moves; move > 0; move--) {
                axis = (axis + 1 + int(2 * rand())) % 3
                face = substr("UDRLFB", 2 * axis + 1 + int(2 * rand()), 1)
                printf "%s%s%s", face, substr(" 2" prime, 1 + int(3 * rand()), 1), (move > 1 ? " " : "\n")
            }
    }'
}

# Only its solving counts, with its deepest table already filled.
twsearch_solving() {
    [ -z "$twsearch_cube" ] ||
        "$twsearch" -t "$(nproc)" -M 1200 --nowrite --startprunedepth 9 -s "$twsearch_cube" <input |
        awk '/^Found/ { sum += $(NF - 2); print sum }'
}

cube() {
    local sums
    heading Job solvetab peer "peer's time" 'speed-up' target note
    timed 1 gen cube
    against 'gen cube' "${seconds[0]}" '' '' 'a minute' "$(mib "${peak[0]}") of memory"
    scrambles 40 15 >shorter
    scrambles 10 16 >longer
    cat shorter longer >input
    mapfile -t sums < <(twsearch_solving)
    timed 3 query cube --scramble '<' shorter ';' query cube --scramble '<' longer
    against '40 scrambles of 15 moves' "${seconds[0]}" twsearch "${sums[39]-}" 5x ''
    against '10 scrambles of 16 moves' "${seconds[1]}" twsearch "${sums[49]:+${sums[49]} - ${sums[39]}}" 5x ''
    heading 'One scramble' query 'empty program' ratio target
    scrambles 1 10 >input
    timed 50 query cube --scramble '<' input ';' empty
    two_times '10 moves' 20x
}

library() {
    local in_array alone by_query
    heading 'An 8puzzle distance' library against 'its time' ratio target
    query 8puzzle --random "$records" | tr -d ' ' >input
    timed 15 query -j 1 8puzzle -n '<' input
    by_query=$(calc %.2f "1e9 * ${seconds[0]} / $records")
    time-library 8puzzle "$records" <input >figures
    read -r in_array alone _ <figures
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

# corner JOB COMMAND [STATUS]: notes the seconds that a shell takes to run the command, in which $p is the table.
corner() {
    p=$table timed 3 sh -c "$2 2>/dev/null || [ \$? -le ${3:-0} ]"
    printf '%s\t%s\t%s\n' "$table" "$1" "${seconds[0]}" >>costs
}

# shellcheck disable=SC2016 # the commands are for the shell that is timed
corners_of_table() {
    local option in_array alone longest
    query "$table" --random "$count" >states
    gzip -c states >zipped
    nl -w 1 -s , states >labelled
    sed '0~10s/.$//' labelled >spoiled
    query "$table" -f '%m\n' <states >solutions
    paste states solutions >right
    query "$table" --random "$count" --scramble >scrambles 2>/dev/null || cp solutions scrambles
    sed 1d solutions | paste states - >wrong
    head -n 20 states >few
    corner file 'query $p <states'
    corner pipe 'cat states | query $p'
    corner gzip 'query $p <zipped'
    corner operands 'xargs -L 1 query $p <few'
    for option in -n --json '-f %a' '-f %s' '--all --limit 1' '--max-depth 9'; do
        corner "$option" "query \$p $option <states" 1
    done
    corner -q 'query $p -q <states'
    corner --id 'query $p --id <labelled'
    corner '--id, a tenth bad' 'query $p --id <spoiled' 2
    corner --scramble 'query $p --scramble <scrambles' 2
    corner --check 'query $p --check <right'
    corner '--check, wrong' 'query $p --check <wrong' 1
    corner --random "query \$p --random $count"
    corner '--random --scramble' "query \$p --random $count --scramble" 2
    if query "$table" --to "$(head -n 1 states)" <few >/dev/null 2>&1; then
        sed '1{h;d};$G' states | paste states - >pairs
        corner --to "query \$p --to '$(head -n 1 states)' <states"
        corner --pairs 'query $p --pairs <pairs'
    fi
    time-library "$table" "$count" <states >figures
    read -r in_array alone longest <figures
    printf '%s\t%s\t%s\n' "$table" 'library, array' "$(calc %.6f "$in_array * $count / 1e9")" \
        "$table" 'library, single' "$(calc %.6f "$alone * $count / 1e9")" >>costs
    row "$table" "$count" "$(ms "$(awk -F '\t' -v table="$table" '$1 == table { print $3; exit }' costs)")" \
        "$(ms "$longest / 1e9")"
}

# Times every job on every kind of table. A job may add time to that of a plain file, multiply it, or
# take a time of its own. It is expected to do as on the median table, in the way that allows most.
corners() {
    local table count
    gen -q 11puzzle pocket-cube lights-out cube-cross
    gen -q -o listed "$root/tests/formats/listed.def"
    gen -q -o additive --size 2M 11puzzle
    gen -q -o patterns --size 500k pocket-cube
    : >costs
    heading Table records 'plain file' 'longest library call'
    for table in {8puzzle,magic,11puzzle,pocket-cube,lights-out,cube-cross,listed}:200000 {additive,patterns}:2000; do
        IFS=: read -r table count <<<"$table"
        corners_of_table
    done
    heading 'Most out of line' job time expected ratio
    awk -F '\t' -f "$root/tests/bench/corners.awk" costs | sort -t '|' -k 6,6gr | sed -n 1,10p
}

[ $# -gt 0 ] || set -- batch features tables questions boards cube library scaling corners
for part in "$@"; do
    case $part in
    batch | features | tables | questions | boards | cube | library | scaling | corners) "$part" ;;
    *) echo "bench.sh: no part is named $part" >&2 && exit 2 ;;
    esac
done
