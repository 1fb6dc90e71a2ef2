# shellcheck shell=bash
# The manual says what the programs do.

test_the_readmes_examples() { matches_examples console "$ROOT/README.md"; }
test_the_usage_pages_examples() { matches_examples console "$ROOT/docs/usage.md"; }
test_the_definition_pages_examples() { matches_examples console "$ROOT/docs/definitions.md"; }

test_every_option_is_in_the_manual() {
    local program option
    for program in gen query; do
        for option in $("$program" --help | grep -o -e '--[a-z]*'); do
            grep -qF -e "$option" "$ROOT/docs/usage.md" || fail "usage.md lacks $option"
            grep -qF -e "${option//-/\\-}" "$ROOT/docs/man/solvetab-$program.1" || fail "the man page lacks $option"
        done
    done
}

test_every_judges_command_is_a_recipe() {
    local command
    while IFS=$'\t' read -r _ command _; do
        grep -qF -e "\`query $command\`" "$ROOT/docs/usage.md" || fail "usage.md lacks $command"
    done < <(figures judges)
}
