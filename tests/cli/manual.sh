# shellcheck shell=bash
# The manual says what the programs do.

test_the_readmes_examples() { matches_examples console "$ROOT/README.md"; }
test_the_usage_pages_examples() { matches_examples console "$ROOT/docs/usage.md"; }
test_the_recipes() { matches_examples console "$ROOT/docs/recipes.md"; }
test_the_search_pages_examples() { matches_examples console "$ROOT/docs/search.md"; }
test_the_input_pages_examples() { matches_examples console "$ROOT/docs/input.md"; }
test_the_definition_pages_examples() { matches_examples console "$ROOT/docs/definitions.md"; }

test_every_option_is_in_the_manual() {
    local program option
    for program in gen query; do
        "$program" --help | grep -oE -e '--[a-z][a-z-]*' >options
        grep -qx -e --version options
        sed 's/\\-/-/g' "$ROOT/docs/man/solvetab-$program.1" >page
        while read -r option; do
            grep -qE -e "$option([^a-z-]|\$)" "$ROOT/docs/usage.md" || fail "usage.md lacks $option"
            grep -qE -e "$option([^a-z-]|\$)" page || fail "the man page lacks $option"
        done <options
    done
}

test_every_judges_command_is_a_recipe() {
    local command
    figures judges >rows
    while IFS=$'\t' read -r _ command _; do
        grep -qF -e "\`query $command\`" "$ROOT/docs/recipes.md" || fail "recipes.md lacks $command"
    done <rows
}
