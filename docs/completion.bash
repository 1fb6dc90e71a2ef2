# shellcheck shell=bash
# Completion for solvetab-gen and solvetab-query. Options and puzzles come from the programs.

_solvetab_offer() {
    local word
    while IFS= read -r word; do
        [[ $word != "$1"* ]] || COMPREPLY+=("$word")
    done
}

# Prints each option in a program's help on a line, followed by its value's name if it needs one.
_solvetab_options() {
    "$1" --help 2>/dev/null | sed -nE 's/^ +((-.), )?(--[a-z-]+)( [^ ]+)?.*/\3\4 \2\4/p'
}

_solvetab() {
    local program=$1 current=$2 option=$3 joined=
    COMPREPLY=()
    # The shell passes the command as it was typed, and splits --option=value into three words.
    [[ $program != \~/* ]] || program=$HOME/${program#\~/}
    [[ $option != = && ${COMP_WORDS[COMP_CWORD]} != = ]] || joined=yes
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current != = ]] || current=
    case $option in
    -i | --input) compopt -o default ;;
    -d | --tables) compopt -o dirnames ;;
    --notation) _solvetab_offer "$current" < <(printf '%s\n' blank tile number) ;;
    --to | --from) _solvetab_offer "$current" < <(printf '%s\n' blank-first snail) ;;
    *)
        if [[ $joined ]]; then
            # Only after = does --check take a value.
            [[ $option != --check ]] || _solvetab_offer "$current" < <(printf '%s\n' moves valid)
        elif [[ $option == -* ]] && _solvetab_options "$program" | grep -qE -e "(^| )$option [^ -]"; then
            return
        elif [[ $current == -* ]]; then
            _solvetab_offer "$current" < <(_solvetab_options "$program" | cut -d ' ' -f 1)
        else
            [[ $program != *query ]] || program=${program%query}gen
            _solvetab_offer "$current" < <("$program" --list 2>/dev/null | awk 'NR > 1 { print $1 }')
            [ ${#COMPREPLY[@]} -gt 0 ] || compopt -o default
        fi
        ;;
    esac
}

complete -o filenames -F _solvetab solvetab-gen solvetab-query
