# A front for CMake.
#   make         builds build/fifteen and the library
#   make demo    installs what a build needs, builds, and solves a hard board
#   make web     installs what the page needs, and builds build/web/index.html
#   make test    installs what the tests need, and runs every test and check;
#                STEPS="gcc tidy" picks some, as listed in scripts/run-checks
#   make fuzz    runs each fuzzer for ten minutes; see fuzz/README.md
#   make format  lays the source out as the checks want it
#   make clean

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all demo web test fuzz format clean

all:
	@scripts/need-packages --check build
	cmake -S . -B build
	cmake --build build --parallel $(JOBS)

demo:
	@scripts/need-packages --install build
	@$(MAKE) all
	build/fifteen solve 15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2

web:
	@scripts/need-packages --install web
	@JOBS=$(JOBS) scripts/build-web

test:
	@scripts/need-packages --install test
	@JOBS=$(JOBS) scripts/run-checks $(STEPS)

fuzz:
	@$(MAKE) test STEPS=fuzz

format:
	@scripts/run-checks reformat

clean:
	rm -rf build
