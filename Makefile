# `make` builds both programs, the library and the two default tables. See README.md for the other targets.

VERSION := 2.0.0
# In the shared library's name; raise it when a program built on the old solvetab.h would break.
ABI := 2

PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
datadir = $(datarootdir)
mandir = $(datarootdir)/man
man1dir = $(mandir)/man1
INSTALL = install
INSTALL_PROGRAM = $(INSTALL)
INSTALL_DATA = $(INSTALL) -m 644
# Only the command line may change this, as `make clean` removes the folder.
BUILD = build
CFLAGS ?= -O3
OBJCOPY ?= objcopy
# Loading shared libraries takes a fifth of one query's time, so query is linked statically if an
# empty program can be, and then runs. `make STATIC=` turns that off.
STATIC = -static-pie
SYSTEM := $(shell uname -s)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wcast-qual \
	-Wstrict-prototypes -Wmissing-prototypes -Werror=implicit-function-declaration
# clang's -Wconversion also flags integers in floating-point estimates, where rounding is harmless.
WARNINGS += -Wno-implicit-int-float-conversion -Wno-enum-float-conversion
LANGUAGE := -std=c11 -I. -D_XOPEN_SOURCE=700 -DZLIB_CONST -DSOLVETAB_VERSION='"$(VERSION)"'
# The hot loops are plain C that the compiler must vectorize, whatever CFLAGS says. One set of objects
# serves the programs and the library: with hidden names, position-independent code costs nothing.
CODE := -pthread -ftree-vectorize -fPIC -fvisibility=hidden
COMPILE = $(CC) $(LANGUAGE) $(CODE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
SYSTEM_LIBS := -lz -lm
# $(call link,OUTPUT,OBJECTS)
link = $(COMPILE) $(LDFLAGS) -o $1 $2 $(LDLIBS) $(SYSTEM_LIBS)
LINK = $(call say,link)$(call link,$@,$(filter %.o,$^))

# $(call say,VERB[,OBJECT]): a short line stands for each command, unless V=1 shows them all or -s none.
ifneq ($(V),1)
QUIET := @
say = @$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo "$1 $(or $2,$@)" && )
endif

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $1/*.c $1/*/*.c $1/*/*/*.c))
LIB := $(call objects,lib)
GEN := $(call objects,gen)
QUERY := $(call objects,query)
UNIT := $(BUILD)/objects/tests/unit
TABLES := data/magic.table data/8puzzle.table

.PHONY: all programs library FORCE demo install uninstall dist test check test-full fuzz fuzzers bench clean \
	distclean
.DELETE_ON_ERROR:

all: programs library $(TABLES)

programs: $(BUILD)/gen $(BUILD)/query

# Each setting has a file in $(BUILD)/settings, which is written only when the value changes.
SETTINGS := CC CPPFLAGS CFLAGS LDFLAGS LDLIBS STATIC AR OBJCOPY
settings = $(addprefix $(BUILD)/settings/,$1)
saved = $(shell cat $(call settings,$1) 2>/dev/null)

# `sudo make install` installs what was built, without being told the settings again.
ifeq ($(MAKECMDGOALS),install)
$(foreach name,$(notdir $(wildcard $(call settings,$(SETTINGS)))),$(eval $(name) := $$(call saved,$(name))))
endif

define watch_setting
ifneq ($$(call saved,$1),$$($1))
$(call settings,$1): FORCE
endif
$(call settings,$1): export VALUE = $$($1)
$(call settings,$1): | $(BUILD)/has-zlib
	@mkdir -p $$(@D) && printf '%s\n' "$$$$VALUE" >$$@
endef
$(foreach name,$(SETTINGS) CURDIR,$(eval $(call watch_setting,$(name))))

$(BUILD)/gen: $(GEN) $(LIB)
	$(LINK)

$(BUILD)/query: $(QUERY) $(LIB) $(BUILD)/static
	$(LINK) $$(cat $(BUILD)/static)

$(BUILD)/static: tests/bench/empty.c Makefile $(call settings,$(SETTINGS))
	@{ $(COMPILE) -Werror $(LDFLAGS) $(STATIC) -o $@-trial $< $(SYSTEM_LIBS) && $@-trial && \
		echo $(STATIC); } 2>/dev/null >$@; rm -f $@-trial

# The programs find the bundled tables beside their own folder. A program that uses the library may
# be anywhere, so the library has its own folders.o, which is told the folder FIXED_ROOT.
FOLDERS := $(BUILD)/objects/lib/table/folders.o
COMPILE_FOLDERS = $(COMPILE) -c lib/table/folders.c \
	-DFIXED_ROOT="\"$$(printf %s "$$FIXED_ROOT" | sed 's/["\?]/\\&/g')\""

$(BUILD)/objects/folders.o: export FIXED_ROOT = $(CURDIR)
$(BUILD)/objects/folders.o: $(FOLDERS) $(call settings,CURDIR)
	$(call say,compile)$(COMPILE_FOLDERS) -o $@

# The library is all of lib but lib/cli. Its names are hidden, but for those of lib/*.c, which all
# start with solvetab_.
LIBRARY := $(filter-out $(call objects,lib/cli) $(FOLDERS),$(LIB))
$(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard lib/*.c)): CODE += -fvisibility=default

ifeq ($(SYSTEM),Darwin)
SHARED_LINK := libsolvetab.dylib
SHARED_NAME := libsolvetab.$(ABI).dylib
shared_flags = -dynamiclib -current_version $(VERSION) -install_name "$1/$(SHARED_NAME)"
# Apple's linker has already made them local.
HIDE_NAMES := true
else
SHARED_LINK := libsolvetab.so
SHARED_NAME := libsolvetab.so.$(ABI)
shared_flags = -shared -Wl,-soname,$(SHARED_NAME)
HIDE_NAMES = $(OBJCOPY) --localize-hidden
endif

library: $(BUILD)/libsolvetab.a $(BUILD)/$(SHARED_LINK)

# Names can be hidden only in machine code. Under -flto clang's partial link gives that, and gcc's
# does if it is given an option that clang refuses.
MACHINE_CODE = $(filter -flto% -fuse-ld=%,$(CFLAGS) $(LDFLAGS)) $(if $(findstring -flto,$(COMPILE)), \
	$(shell $(CC) -flinker-output=nolto-rel -E -x c /dev/null >/dev/null 2>&1 && \
		echo -flinker-output=nolto-rel))

# $(call archive,OUTPUT,FOLDER): an archive can hide a name only if all its users are in one object.
# That is made in the folder which has the library's folders.o.
archive = $(CC) $(MACHINE_CODE) -r -nostdlib -o $2/libsolvetab.o $(LIBRARY) $2/folders.o && \
	$(HIDE_NAMES) $2/libsolvetab.o && rm -f $1 && $(AR) rcs $1 $2/libsolvetab.o

$(BUILD)/libsolvetab.a: $(LIBRARY) $(BUILD)/objects/folders.o
	$(call say,archive)$(call archive,$@,$(BUILD)/objects)

$(BUILD)/$(SHARED_NAME): $(LIBRARY) $(BUILD)/objects/folders.o
	$(LINK) $(call shared_flags,$(abspath $(BUILD)))

$(BUILD)/$(SHARED_LINK): $(BUILD)/$(SHARED_NAME)
	$(QUIET)ln -sf $(SHARED_NAME) $@

data/%.table: data/%.def $(BUILD)/gen
	$(QUIET)$(BUILD)/gen -d data $<

$(BUILD)/objects/%.o: %.c Makefile $(call settings,$(filter-out STATIC,$(SETTINGS)))
	@mkdir -p $(@D)
	$(call say,compile)$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/has-zlib:
	@mkdir -p $(@D)
	@$(CC) --version >/dev/null
	@$(COMPILE) -E -include zlib.h -x c /dev/null >/dev/null 2>&1 || { \
		echo "zlib's headers are missing. Install zlib1g-dev (Debian, Ubuntu)," \
			"zlib-devel (Fedora, SUSE) or zlib (Arch)." >&2; exit 1; }
	@touch $@

demo: all
	$(BUILD)/query magic --show 2 6 8 4 5 7 3 1
	$(BUILD)/query 8puzzle --id -i data/sample.csv
	$(BUILD)/query 8puzzle --show 103425786

# The shell gets the folders from its environment, so they may hold any character.
install uninstall: export TO_BIN = $(DESTDIR)$(bindir)
install uninstall: export TO_LIB = $(DESTDIR)$(libdir)
install uninstall: export TO_INCLUDE = $(DESTDIR)$(includedir)
install uninstall: export TO_DATA = $(DESTDIR)$(datadir)
install uninstall: export TO_MAN = $(DESTDIR)$(man1dir)
install uninstall: export TO_COMPLETIONS = $(DESTDIR)$(datarootdir)/bash-completion/completions
install: export FIXED_ROOT = $(datadir)
DATA := $(wildcard data/*.def) $(TABLES)

# What must be told where the tables are is linked anew in a scratch folder, so that $(BUILD) stays
# as it is. That is the library, and the programs too unless they would find ../share/solvetab.
install: all
	$(call say,install in,$$TO_BIN $$TO_LIB $$TO_INCLUDE $$TO_DATA)$(INSTALL) -d "$$TO_BIN" \
		"$$TO_LIB/pkgconfig" "$$TO_INCLUDE" "$$TO_DATA/solvetab" "$$TO_MAN" "$$TO_COMPLETIONS"
	$(QUIET)$(INSTALL_DATA) $(DATA) "$$TO_DATA/solvetab"
	$(QUIET)$(INSTALL_DATA) lib/solvetab.h "$$TO_INCLUDE"
	$(QUIET)$(INSTALL_DATA) docs/man/solvetab-gen.1 docs/man/solvetab-query.1 "$$TO_MAN"
	$(QUIET)$(INSTALL_DATA) docs/completion.bash "$$TO_COMPLETIONS/solvetab-gen"
	$(QUIET)$(INSTALL_DATA) docs/completion.bash "$$TO_COMPLETIONS/solvetab-query"
	$(QUIET)scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	$(COMPILE_FOLDERS) -DINSTALLED_FOLDER='"solvetab"' -o $(SCRATCH)/folders.o && \
	$(call archive,$(SCRATCH)/libsolvetab.a,$(SCRATCH)) && \
	$(call relink,$(SHARED_NAME),$(LIBRARY)) $(call shared_flags,$(libdir)) && \
	if [ "$$TO_BIN/../share" -ef "$$TO_DATA" ]; then programs=$(BUILD); else programs=$(SCRATCH) && \
		$(call relink,gen,$(GEN) $(LIB)) && $(call relink,query,$(QUERY) $(LIB)) $$(cat $(BUILD)/static); \
	fi && \
	{ printf '%s\n' "prefix=$(prefix)" "libdir=$(libdir)" "includedir=$(includedir)" | sed 's/ /\\ /g' && \
		sed 's/@VERSION@/$(VERSION)/' lib/solvetab.pc.in; } >$(SCRATCH)/solvetab.pc && \
	$(INSTALL_PROGRAM) "$$programs/gen" "$$TO_BIN/solvetab-gen" && \
	$(INSTALL_PROGRAM) "$$programs/query" "$$TO_BIN/solvetab-query" && \
	$(INSTALL_PROGRAM) $(SCRATCH)/$(SHARED_NAME) "$$TO_LIB" && \
	$(INSTALL_DATA) $(SCRATCH)/libsolvetab.a "$$TO_LIB" && \
	$(INSTALL_DATA) $(SCRATCH)/solvetab.pc "$$TO_LIB/pkgconfig"
	$(QUIET)ln -sf $(SHARED_NAME) "$$TO_LIB/$(SHARED_LINK)"

SCRATCH = "$$scratch"
relink = $(call link,$(SCRATCH)/$1,$(filter-out $(FOLDERS),$2) $(SCRATCH)/folders.o)

# Tables that were built later stay.
uninstall:
	for program in solvetab-gen solvetab-query; do \
		rm -f "$$TO_BIN/$$program" "$$TO_MAN/$$program.1" "$$TO_COMPLETIONS/$$program" || exit; \
	done
	rm -f $(addprefix "$$TO_DATA/solvetab"/,$(notdir $(DATA) $(TABLES:=.source)))
	rm -f "$$TO_INCLUDE/solvetab.h" \
		$(addprefix "$$TO_LIB"/,libsolvetab.a $(SHARED_NAME) $(SHARED_LINK) pkgconfig/solvetab.pc)
	rmdir "$$TO_DATA/solvetab" 2>/dev/null || true

RELEASE := solvetab-$(VERSION)

dist:
	rm -rf $(BUILD)/$(RELEASE)
	mkdir -p $(BUILD)/$(RELEASE)/data
	cp -R Makefile README.md .ci .clang-format .clang-tidy docs gen lib query tests $(BUILD)/$(RELEASE)
	cp data/*.def data/*.csv $(BUILD)/$(RELEASE)/data
	tar -czf $(RELEASE).tar.gz -C $(BUILD) $(RELEASE)
	rm -rf $(BUILD)/$(RELEASE)

FUZZERS := states definition table
TEST_PROGRAMS := $(BUILD)/property $(BUILD)/damage $(BUILD)/gen-one-goal $(FUZZERS:%=$(BUILD)/fuzz-%)
TEST_PROGRAMS += $(BUILD)/system $(BUILD)/unpack
TEST_PROGRAMS += $(BUILD)/library-test $(BUILD)/sheets
TEST_PROGRAMS += $(BUILD)/table-kind $(BUILD)/algebra
TESTS = $(wildcard tests/cli/*.sh)

$(BUILD)/system: $(UNIT)/system.o $(LIB)
	$(LINK)

$(BUILD)/library-test: $(UNIT)/library.o $(LIB)
	$(LINK)

$(BUILD)/sheets: $(call objects,tests/sheets) $(filter %/buffer.o,$(QUERY)) $(call objects,query/input) $(LIB)
	$(LINK)

$(BUILD)/table-kind: $(UNIT)/table_kind.o $(LIB)
	$(LINK)

$(BUILD)/algebra: $(UNIT)/algebra.o $(LIB)
	$(LINK)

$(BUILD)/property: $(call objects,tests/property)
	$(LINK)

$(BUILD)/damage: $(filter-out %/main.o,$(GEN)) $(UNIT)/damage.o $(UNIT)/forge.o $(LIB)
	$(LINK)

$(BUILD)/unpack: $(UNIT)/unpack.o $(UNIT)/forge.o $(LIB)
	$(LINK)

$(BUILD)/gen-one-goal: $(GEN) $(UNIT)/one_goal.o $(filter-out %/plan/runs.o,$(LIB))
	$(LINK)

# `make fuzz` links libFuzzer in place of the replaying main.
FUZZ_MAIN = $(BUILD)/objects/tests/fuzz/replay.o
$(FUZZERS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/objects/tests/fuzz/%.o $(FUZZ_MAIN) \
		$(UNIT)/forge.o $(filter-out %/main.o %/options.o,$(GEN) $(QUERY)) $(LIB)
	$(LINK)

test: programs $(TEST_PROGRAMS)
	tests/run.sh $(BUILD) $(TESTS)

check: test

test-full: programs
	TIME_LIMIT=1800 tests/run.sh $(BUILD) tests/full-size.sh

FUZZ_SECONDS ?= 600
fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	cd $(BUILD)/fuzz && ./fuzz-$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=8192 corpus/$*

fuzzers: $(BUILD)/gen $(BUILD)/unpack
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang FUZZ_MAIN= LDFLAGS=-fsanitize=fuzzer \
		CFLAGS='-O2 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
		$(FUZZERS:%=$(BUILD)/fuzz/fuzz-%)
	tests/fuzz/seed.sh $(BUILD)/gen $(BUILD)/fuzz/corpus

$(BUILD)/measure: $(BUILD)/objects/tests/bench/measure.o
	$(LINK)

$(BUILD)/time-library: $(BUILD)/objects/tests/bench/library.o $(LIB)
	$(LINK)

$(BUILD)/empty: tests/bench/empty.c
	$(call say,compile)$(CC) -O2 -o $@ $<

$(BUILD)/contest: tests/bench/contest.c
	$(call say,compile)$(CC) -O3 -march=native -o $@ $<

bench: all $(BUILD)/measure $(BUILD)/empty $(BUILD)/contest $(BUILD)/time-library
	TWSEARCH='$(TWSEARCH)' TWSEARCH_CUBE='$(TWSEARCH_CUBE)' tests/bench/bench.sh $(BUILD) $(PARTS)

clean:
	rm -rf $(BUILD) $(TABLES) $(TABLES:=.source)

# Also removes the tables that gen has built in the checkout.
distclean: clean
	rm -f data/*.table data/*.table.source data/*.gen-partial-* solvetab-*.tar.gz

-include $(wildcard $(BUILD)/objects/*/*.d $(BUILD)/objects/*/*/*.d $(BUILD)/objects/*/*/*/*.d)
