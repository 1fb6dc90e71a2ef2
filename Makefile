# `make` builds both programs, the library and the two default tables. See README.md for the other targets.

VERSION := 2.0.0
# In the shared library's name; raise it when a program built on the old solvetab.h would break.
ABI := 2

PREFIX ?= /usr/local
prefix = $(PREFIX)
libdir = $(prefix)/lib
# Only the command line may change this, as `make clean` removes the folder.
BUILD = build
CFLAGS ?= -O3
OBJCOPY ?= objcopy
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
LINK = $(COMPILE) $(LDFLAGS) -o $@ $(filter %.o,$^) $(LDLIBS) $(SYSTEM_LIBS)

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

$(BUILD)/gen: $(GEN) $(LIB)
	$(LINK)

# Loading shared libraries takes a fifth of one query's time, so query is linked statically if an
# empty program can be, and then runs. `make STATIC=` turns that off.
STATIC = -static-pie

$(BUILD)/query: $(QUERY) $(LIB) $(BUILD)/static
	$(LINK) $$(cat $(BUILD)/static)

$(BUILD)/static: tests/bench/empty.c FORCE | $(BUILD)/has-zlib
	@{ $(COMPILE) -Werror $(LDFLAGS) $(STATIC) -o $@-trial $< $(SYSTEM_LIBS) && $@-trial && \
		echo $(STATIC); } 2>/dev/null | $(SAVE_IF_CHANGED)
	@rm -f $@-trial

# The library is all of lib but lib/cli. Its names are hidden, but for those of lib/*.c, which all
# start with solvetab_.
FOLDERS := $(BUILD)/objects/lib/table/folders
LIBRARY := $(filter-out $(call objects,lib/cli) $(FOLDERS).o,$(LIB)) $(FOLDERS)-of-library.o
$(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard lib/*.c)): CODE += -fvisibility=default

ifeq ($(SYSTEM),Darwin)
SHARED_LINK := libsolvetab.dylib
SHARED_NAME := libsolvetab.$(ABI).dylib
SHARED_FLAGS = -dynamiclib -current_version $(VERSION) \
	-install_name "$(if $(INSTALLING),$(libdir),$(abspath $(BUILD)))/$(SHARED_NAME)"
# Apple's linker has already made them local.
HIDE_NAMES := true
else
SHARED_LINK := libsolvetab.so
SHARED_NAME := libsolvetab.so.$(ABI)
SHARED_FLAGS = -shared -Wl,-soname,$(SHARED_NAME)
HIDE_NAMES = $(OBJCOPY) --localize-hidden
endif

library: $(BUILD)/libsolvetab.a $(BUILD)/$(SHARED_LINK)

# An archive can hide a name only if all its users are in one object.
$(BUILD)/libsolvetab.a: $(LIBRARY)
	$(CC) -r -nostdlib -o $(BUILD)/objects/libsolvetab.o $^
	$(HIDE_NAMES) $(BUILD)/objects/libsolvetab.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/objects/libsolvetab.o

$(BUILD)/$(SHARED_NAME): $(LIBRARY)
	$(LINK) $(SHARED_FLAGS)

$(BUILD)/$(SHARED_LINK): $(BUILD)/$(SHARED_NAME)
	ln -sf $(SHARED_NAME) $@

# The programs find the bundled tables beside their own folder. A program that uses the library may
# be anywhere, so the library is told: this checkout, or the prefix when it is being installed.
INSTALLING := $(filter install,$(MAKECMDGOALS))

$(FOLDERS)-of-library.o: lib/table/folders.c $(FOLDERS).o $(BUILD)/root.h
	$(COMPILE) -include $(BUILD)/root.h -c -o $@ $<

$(BUILD)/root.h: export LIBRARY_ROOT = $(if $(INSTALLING),$(prefix),$(CURDIR))
$(BUILD)/root.h: FORCE | $(BUILD)/has-zlib
	@printf '%s\n' "$$LIBRARY_ROOT" | sed 's/["\]/\\&/g; s/.*/#define LIBRARY_ROOT "&"/' | \
		$(SAVE_IF_CHANGED)

# Writes standard input to the target, and leaves it alone if nothing has changed.
SAVE_IF_CHANGED = { cat >$@.new && if cmp -s $@.new $@; then rm $@.new; else mv -f $@.new $@; fi; }

data/%.table: data/%.def $(BUILD)/gen
	$(BUILD)/gen -d data $<

$(BUILD)/objects/%.o: %.c Makefile | $(BUILD)/has-zlib
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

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

install uninstall: export ROOT = $(DESTDIR)$(prefix)
install uninstall: export LIBDIR = $(DESTDIR)$(libdir)
DATA := $(wildcard data/*.def) $(TABLES)
COMPLETIONS := share/bash-completion/completions

install: all
	install -d "$$ROOT/bin" "$$ROOT/share/solvetab" "$$ROOT/share/man/man1" "$$ROOT/$(COMPLETIONS)"
	install -m 644 $(DATA) "$$ROOT/share/solvetab"
	for program in gen query; do \
		install $(BUILD)/$$program "$$ROOT/bin/solvetab-$$program" && \
		install -m 644 docs/man/solvetab-$$program.1 "$$ROOT/share/man/man1" && \
		install -m 644 docs/completion.bash "$$ROOT/$(COMPLETIONS)/solvetab-$$program" || exit; \
	done
	install -d "$$ROOT/include" "$$LIBDIR/pkgconfig"
	install -m 644 lib/solvetab.h "$$ROOT/include"
	install -m 644 $(BUILD)/libsolvetab.a "$$LIBDIR"
	install $(BUILD)/$(SHARED_NAME) "$$LIBDIR"
	ln -sf $(SHARED_NAME) "$$LIBDIR/$(SHARED_LINK)"
	{ printf '%s\n' "prefix=$(prefix)" "libdir=$(libdir)" | sed 's/ /\\ /g' && \
		sed 's/@VERSION@/$(VERSION)/' lib/solvetab.pc.in; } >"$$LIBDIR/pkgconfig/solvetab.pc"
	chmod 644 "$$LIBDIR/pkgconfig/solvetab.pc"

# Tables that were built later stay.
uninstall:
	for program in solvetab-gen solvetab-query; do \
		rm -f "$$ROOT/bin/$$program" "$$ROOT/share/man/man1/$$program.1" \
			"$$ROOT/$(COMPLETIONS)/$$program" || exit; \
	done
	rm -f $(addprefix "$$ROOT/share/solvetab"/,$(notdir $(DATA)))
	rm -f "$$ROOT/include/solvetab.h" \
		$(addprefix "$$LIBDIR"/,libsolvetab.a $(SHARED_NAME) $(SHARED_LINK) pkgconfig/solvetab.pc)
	rmdir "$$ROOT/share/solvetab" 2>/dev/null || true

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
	$(CC) -O2 -o $@ $<

$(BUILD)/contest: tests/bench/contest.c
	$(CC) -O3 -march=native -o $@ $<

bench: all $(BUILD)/measure $(BUILD)/empty $(BUILD)/contest $(BUILD)/time-library
	TWSEARCH='$(TWSEARCH)' TWSEARCH_CUBE='$(TWSEARCH_CUBE)' tests/bench/bench.sh $(BUILD) $(PARTS)

clean:
	rm -rf $(BUILD) $(TABLES)

# Also removes the tables that gen has built in the checkout.
distclean: clean
	rm -f data/*.table data/*.gen-partial-* solvetab-*.tar.gz

-include $(wildcard $(BUILD)/objects/*/*.d $(BUILD)/objects/*/*/*.d $(BUILD)/objects/*/*/*/*.d)
