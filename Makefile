# `make` builds both programs and the two default tables. See README.md for the other targets.

VERSION := 1.0.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O3
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wcast-qual \
	-Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=c11 -I. -D_GNU_SOURCE -DZLIB_CONST -DSOLVETAB_VERSION='"$(VERSION)"'
# The hot loops are plain C that the compiler must vectorize, whatever CFLAGS says.
COMPILE = $(CC) $(LANGUAGE) -pthread -ftree-vectorize $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(COMPILE) $(LDFLAGS) -o $@ $^ $(LDLIBS) -lz

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $1/*.c $1/*/*.c))
LIB := $(call objects,lib)
GEN := $(call objects,gen)
QUERY := $(call objects,query)
TABLES := data/magic.table data/8puzzle.table

.PHONY: all programs demo clean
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

$(BUILD)/has-zlib:
	@mkdir -p $(@D)
	@$(CC) --version >/dev/null
	@$(COMPILE) -E -include zlib.h -x c /dev/null >/dev/null 2>&1 || { \
		echo "zlib's headers are missing. Install zlib1g-dev (Debian, Ubuntu)," \
			"zlib-devel (Fedora, SUSE) or zlib (Arch)." >&2; exit 1; }
	@touch $@

clean:
	rm -rf $(BUILD) $(TABLES)

-include $(LIB:.o=.d) $(GEN:.o=.d) $(QUERY:.o=.d)
