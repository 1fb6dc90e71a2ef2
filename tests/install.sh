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
    make -s -j "$(getconf _NPROCESSORS_ONLN)" -C "$1" install PREFIX="$prefix" CFLAGS=-O0 >/dev/null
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
    has_the_library
}

# exports NM_ARGUMENT...: the names exported, with all that start with solvetab_ as one.
exports() {
    nm -gP "$@" | awk '$2 ~ /^[A-TV-Z]$/ { sub(/^_?solvetab_.*/, "solvetab_", $1); print $1 }' | sort -u
}

has_the_library() {
    same "$(exports "$prefix/lib/libsolvetab.a")" solvetab_
    same "$(exports -D "$prefix/lib/libsolvetab.so")" solvetab_
    awk '/^```/ { file = $2; next } file { print >file }' "$ROOT/docs/library.md"
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    local strict='-Wall -Wextra -Wpedantic -Werror -o solve'
    eval "cc -std=c99 $strict solve.c -static $(pkg-config --static --cflags --libs solvetab)"
    matches_output solve.txt
    eval "cc $strict solve.c $(pkg-config --cflags --libs solvetab)"
    matches_output solve.txt LD_LIBRARY_PATH="$prefix/lib"
    eval "c++ $strict -x c++ solve.c $(pkg-config --cflags --libs solvetab)"
    matches_output solve.txt LD_LIBRARY_PATH="$prefix/lib"
    matches_output depths.txt LD_LIBRARY_PATH="$prefix/lib"
}

# matches_output FILE SETTING...: the file's `$ ` commands print the lines under them.
matches_output() {
    local command
    [ -s "$1" ]
    sed -n 's/^\$ //p' "$1" | while IFS= read -r command; do
        printf '$ %s\n' "$command"
        as_stranger "${@:2}" sh -c "$command" </dev/null 2>&1 || true
    done | diff "$1" -
}

answers_as_stranger() {
    same "$(as_stranger solvetab-query -n "${@:2}")" "$1"
}

unpack() {
    make -s -C "$ROOT" dist VERSION=test
    mv "$ROOT/solvetab-test.tar.gz" .
    tar -xzf solvetab-test.tar.gz
}

test_install_from_the_archive() {
    unpack
    same "$(find solvetab-test/data -name '*.table')" ''
    installs_from solvetab-test
    cmp "$prefix/share/bash-completion/completions/solvetab-query" "$ROOT/docs/completion.bash"
}

test_install_from_git() {
    git clone -q "file://$ROOT" clone
    installs_from clone
}

test_the_archive_hides_its_names_under_lto() {
    local compiler
    for compiler in gcc clang; do
        make -s -j "$(getconf _NPROCESSORS_ONLN)" -C "$ROOT" BUILD="$PWD/$compiler" CC=$compiler CFLAGS=-flto \
            "$PWD/$compiler/libsolvetab.a"
        same "$(exports "$compiler/libsolvetab.a")" solvetab_
    done
}

in_source() { make --no-print-directory -C solvetab-test "$@"; }

listing() { find solvetab-test -printf '%p %s %T@\n' | sort; }

# One build serves all of these, as each would take as long again.
test_building_and_then_installing() {
    unpack
    # shellcheck disable=SC2016 # make and its shell expand it
    local built_with=(CFLAGS='-O0 -DUNUSED="a  #b"' LDFLAGS='-Wl,-rpath,\$$ORIGIN')
    in_source -j "$(getconf _NPROCESSORS_ONLN)" "${built_with[@]}" >said
    grep -qx 'compile build/objects/gen/main.o' said
    same "$(awk 'length > 80' said)" ''
    listing >before
    rebuilds_only_for_other_settings "${built_with[@]}"
    uninstall_removes_what_install_staged
    installs_in_the_folders_given
    listing | diff before -
    grep -qF "$(pwd -P)/solvetab-test" solvetab-test/build/libsolvetab.so
    rm solvetab-test/build/gen
    in_source V=1 "${built_with[@]}" build/gen >commands
    grep -q -e '-O0 .* -o build/gen ' commands
}

rebuilds_only_for_other_settings() {
    local setting
    in_source -q "$@" prefix=/elsewhere
    for setting in CC=other CPPFLAGS=-DOTHER CFLAGS=-O1 LDFLAGS=-s; do
        in_source -n "$@" "$setting" >commands
        same "$(grep -c -e ' -c -o build/objects/gen/main.o \| -o build/query ' commands)" 2
    done
}

uninstall_removes_what_install_staged() {
    local settings=(-s DESTDIR="$PWD/stage one" prefix=/usr)
    same "$(in_source "${settings[@]}" install)" ''
    ls 'stage one'/usr/{bin/solvetab-gen,share/{man/man1/solvetab-query.1,solvetab/15puzzle.def}}
    SOLVETAB_DIR='' 'stage one/usr/bin/solvetab-gen' -q -d 'stage one/usr/share/solvetab' magic
    in_source "${settings[@]}" uninstall
    same "$(find 'stage one' ! -type d)" ''
}

installs_in_the_folders_given() {
    local to=$PWD/to
    local settings=(-s prefix="$to/unused" exec_prefix="$to/e" bindir="$to/b/in" includedir="$to/i"
        datarootdir="$to/r" datadir="$to/d \"1\"" mandir="$to/m")
    in_source "${settings[@]}" install
    ls to/{e/lib/libsolvetab.a,i/solvetab.h,m/man1/solvetab-gen.1,r/bash-completion/completions/solvetab-gen}
    [ ! -e to/unused ]
    same "$(PKG_CONFIG_PATH=to/e/lib/pkgconfig pkg-config --cflags solvetab | xargs)" "-I$to/i"
    SOLVETAB_DIR='' to/b/in/solvetab-gen -q --verify magic
    same "$(SOLVETAB_DIR='' to/b/in/solvetab-query -n magic 26845731)" 7
    in_source "${settings[@]}" uninstall
    same "$(find to ! -type d)" ''
}

test_clean_spares_a_folder_from_the_environment() {
    unpack
    mkdir precious solvetab-test/build
    touch solvetab-test/data/{mine,magic}.table{,.source}
    BUILD=$PWD/precious make -s -C solvetab-test clean
    [ -d precious ]
    [ ! -d solvetab-test/build ]
    same "$(cd solvetab-test/data && echo ./*.table*)" './mine.table ./mine.table.source'
    make -s -C solvetab-test distclean
    same "$(find solvetab-test/data -name '*.table*')" ''
    make -n -C solvetab-test check >commands
    grep -q tests/run.sh commands
}
