# shellcheck shell=bash
# Installing, as a stranger would. Each test builds the programs anew.

unset MAKEFLAGS BUILD

as_stranger() {
    local user=()
    [ "$(id -u)" -ne 0 ] || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${user[@]}" env -i PATH="$prefix/bin:$PATH" HOME="$place/home" "$@"
}

# installs_from FOLDER: and deletes the folder.
installs_from() {
    place=$(mktemp -d)
    prefix="$place/my tools"
    trap 'chmod -R u+w "$place"; rm -rf "$place"' EXIT
    make -s -j "$(nproc)" -C "$1" install PREFIX="$prefix" CFLAGS=-O1 >/dev/null
    rm -rf "$1"
    mkdir -m 777 "$place/home"
    chmod 755 "$place"
    chmod -R a-w "$prefix"
    cd "$place/home" || exit
    answers_as_stranger 3 8puzzle 103425786
    answers_as_stranger 7 magic 26845731
    refuses 'build it with: solvetab-gen 5puzzle' as_stranger solvetab-query 5puzzle 412503
    as_stranger solvetab-gen -q 5puzzle
    [ -f .local/share/solvetab/5puzzle.table ]
    answers_as_stranger 5 5puzzle 412503
    as_stranger solvetab-gen -q --verify magic 8puzzle 5puzzle
}

answers_as_stranger() {
    same "$(as_stranger solvetab-query -n "${@:2}")" "$1"
}

unpack() {
    make -s -C "$ROOT" dist VERSION=test
    mv "$ROOT/solvetab-test.tar.gz" .
    tar -xzf solvetab-test.tar.gz
}

# completes PROGRAM WORD_BEFORE WORD
completes() {
    # shellcheck disable=SC2016 # the inner shell expands them
    as_stranger bash -c '. "$0" && _solvetab "$1" "$3" "$2" && echo "${COMPREPLY[*]}"' \
        "$prefix/share/bash-completion/completions/$1" "$@"
}

test_install_from_the_archive() {
    unpack
    same "$(find solvetab-test/data -name '*.table')" ''
    installs_from solvetab-test
    same "$(completes solvetab-query solvetab-query pan)" 'pancake11 pancake12'
    same "$(completes solvetab-query 8puzzle --s)" '--scramble --show --seed --stats'
    same "$(completes solvetab-gen solvetab-gen --v)" '--verify --version'
}

test_install_from_git() {
    git clone -q "file://$ROOT" clone
    installs_from clone
}

test_uninstall_removes_what_install_staged() {
    unpack
    local settings=(-s -C solvetab-test DESTDIR="$PWD/stage one" PREFIX=/usr CC="${CC:-cc}" CFLAGS=-O0)
    make -j "$(nproc)" "${settings[@]}" install >/dev/null
    ls 'stage one'/usr/{bin/solvetab-gen,share/{man/man1/solvetab-query.1,solvetab/15puzzle.def}}
    make "${settings[@]}" uninstall
    same "$(find 'stage one' -type f)" ''
}
