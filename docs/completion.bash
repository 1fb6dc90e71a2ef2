# shellcheck shell=bash
# Completion for solvetab-gen and solvetab-query. Options and puzzles come from the programs.

_solvetab_offer() {
    local word
    while IFS= read -r word; do
        [[ $word != "$1"* ]] || COMPREPLY+=("$word")
    done
}

_solvetab() {
    local program=$1 current=$2
    COMPREPLY=()
    case $3 in
    -i | --input) compopt -o default ;;
    -d | --tables) compopt -o dirnames ;;
    --notation) _solvetab_offer "$current" < <(printf '%s\n' blank tile number) ;;
    --to | --from) _solvetab_offer "$current" <<<blank-first ;;
    -[jfo] | --jobs | --format | --output | --unsolvable | --random | --depth | --seed | --moves) ;;
    *)
        if [[ $current == -* ]]; then
            _solvetab_offer "$current" < <("$program" --help | grep -oE '^ +(-., )?--[a-z]+' | grep -o -e '--.*')
        else
            _solvetab_offer "$current" < <("${program%-*}-gen" --list 2>/dev/null | awk 'NR > 1 { print $1 }')
            [ ${#COMPREPLY[@]} -gt 0 ] || compopt -o default
        fi
        ;;
    esac
}

complete -o filenames -F _solvetab solvetab-gen solvetab-query
