# `make` builds both programs and the two default tables. See README.md for the other targets.

VERSION := 1.0.0

PREFIX ?= /usr/local
prefix = $(PREFIX)
# Only the command line may change this, as `make clean` removes the folder.
BUILD = build
CFLAGS ?= -O3
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wcast-qual \
	-Wstrict-prototypes -Wmissing-prototypes -Werror=implicit-function-declaration
LANGUAGE := -std=c11 -I. -D_XOPEN_SOURCE=700 -DZLIB_CONST -DSOLVETAB_VERSION='"$(VERSION)"'
# The hot loops are plain C that the compiler must vectorize, whatever CFLAGS says.
COMPILE = $(CC) $(LANGUAGE) -pthread -ftree-vectorize $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(COMPILE) $(LDFLAGS) -o $@ $^ $(LDLIBS) -lz

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $1/*.c $1/*/*.c))
LIB := $(call objects,lib)
GEN := $(call objects,gen)
QUERY := $(call objects,query)
UNIT := $(BUILD)/objects/tests/unit
TABLES := data/magic.table data/8puzzle.table

.PHONY: all programs demo install uninstall dist test check test-full fuzz fuzzers bench clean \
	distclean
.DELETE_ON_ERROR:

all: programs $(TABLES)

programs: $(BUILD)/gen $(BUILD)/query

$(BUILD)/gen: $(GEN) $(LIB)
	$(LINK)

$(BUILD)/query: $(QUERY) $(LIB)
	$(LINK)

data/%.table: data/%.def $(BUILD)/gen
	$(BUILD)/gen -d data $<

$(BUILD)/objects/%.o: %.c Makefile | $(BUILD)/has-zlib
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# These still call GNU extensions.
$(patsubst %,$(BUILD)/objects/%.o,gen/search/search gen/store/writer query/input/shape \
	query/solve/every): LANGUAGE += -D_GNU_SOURCE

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

# The programs find share/solvetab beside their own folder, so no path is compiled in.
install uninstall: export ROOT = $(DESTDIR)$(prefix)
SHARED := $(wildcard data/*.def) $(TABLES)
COMPLETIONS := share/bash-completion/completions

install: all
	install -d "$$ROOT/bin" "$$ROOT/share/solvetab" "$$ROOT/share/man/man1" "$$ROOT/$(COMPLETIONS)"
	install -m 644 $(SHARED) "$$ROOT/share/solvetab"
	for program in gen query; do \
		install $(BUILD)/$$program "$$ROOT/bin/solvetab-$$program" && \
		install -m 644 docs/man/solvetab-$$program.1 "$$ROOT/share/man/man1" && \
		install -m 644 docs/completion.bash "$$ROOT/$(COMPLETIONS)/solvetab-$$program" || exit; \
	done

# Tables that were built later stay.
uninstall:
	for program in solvetab-gen solvetab-query; do \
		rm -f "$$ROOT/bin/$$program" "$$ROOT/share/man/man1/$$program.1" \
			"$$ROOT/$(COMPLETIONS)/$$program" || exit; \
	done
	rm -f $(addprefix "$$ROOT/share/solvetab"/,$(notdir $(SHARED)))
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
TEST_PROGRAMS += $(BUILD)/system
TESTS = $(wildcard tests/cli/*.sh)

$(BUILD)/system: $(UNIT)/system.o $(LIB)
	$(LINK)

$(BUILD)/property: $(call objects,tests/property)
	$(LINK)

$(BUILD)/damage: $(call objects,gen/verify) $(UNIT)/damage.o $(UNIT)/forge.o $(LIB)
	$(LINK)

$(BUILD)/gen-one-goal: $(GEN) $(UNIT)/one_goal.o $(LIB)
	$(LINK) -Wl,--wrap=goals_to_build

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

fuzzers: $(BUILD)/gen
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang FUZZ_MAIN= LDFLAGS=-fsanitize=fuzzer \
		CFLAGS='-O2 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
		$(FUZZERS:%=$(BUILD)/fuzz/fuzz-%)
	tests/fuzz/seed.sh $(BUILD)/gen $(BUILD)/fuzz/corpus

$(BUILD)/measure: $(BUILD)/objects/tests/bench/measure.o
	$(LINK)

$(BUILD)/empty: tests/bench/empty.c
	$(CC) -O2 -o $@ $<

$(BUILD)/contest: tests/bench/contest.c
	$(CC) -O3 -march=native -o $@ $<

bench: all $(BUILD)/measure $(BUILD)/empty $(BUILD)/contest
	TWSEARCH='$(TWSEARCH)' tests/bench/bench.sh $(BUILD) $(PARTS)

clean:
	rm -rf $(BUILD) $(TABLES)

# Also removes the tables that gen has built in the checkout.
distclean: clean
	rm -f data/*.table data/*.gen-partial-* solvetab-*.tar.gz

-include $(wildcard $(BUILD)/objects/*/*.d $(BUILD)/objects/*/*/*.d)
