# A front for CMake.
#   make            builds build/fifteen and the libraries
#   make demo       installs what a build needs, builds, and solves a hard board
#   make web        installs what the page needs, and builds build/web/index.html and build/js
#   make install    under DESTDIR and PREFIX; with the page if its tools are there, unless WEB=no
#   make uninstall  given the same DESTDIR and PREFIX
#   make package    installs what it needs, and makes a .deb, a wheel, an npm tarball and a source
#                   archive in build/package
#   make test       installs the few packages that the tests need, builds, and runs them
#   make check      installs and runs the rest: the linters, the slow tests, the sanitizers, Arm64
#                   and the page; STEPS="lint tidy" picks some, as listed in CONTRIBUTING.md
#   make fuzz       runs each fuzzer for ten minutes; see fuzz/README.md
#   make format     lays the source out as the checks want it
#   make clean

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local.
prefix = $(patsubst ~/%,$(HOME)/%,$(PREFIX))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory
export DESTDIR JOBS

.PHONY: all demo web install uninstall package test check fuzz format clean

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
	@scripts/build-web

install: all
	@if [ "$(WEB)" != no ] && scripts/need-packages --check web 2>/dev/null; then scripts/build-web; fi
	cmake --install build --prefix "$(prefix)"
	@if [ "$(DESTDIR)$(prefix) $$(id -u) $$(uname)" = "/usr/local 0 Linux" ]; then ldconfig || true; fi
	@[ -f build/web/index.html ] || echo "The web page was left out; 'make web' builds it."

uninstall: all
	scripts/uninstall build "$(DESTDIR)$(prefix)"

package:
	@mkdir -p build/package
	scripts/archive-source build/package
	@scripts/need-packages --install package
	@$(MAKE) all
	@[ "$(WEB)" = no ] || $(MAKE) web
	[ "$(WEB)" = no ] || npm pack --silent --pack-destination build/package ./build/npm
	cpack --config build/CPackConfig.cmake -B build/package
	@rm -r build/package/_CPack_Packages
	scripts/build-wheel build/package

test:
	@scripts/need-packages --install test
	@scripts/run-checks test

check:
	@scripts/need-packages --install check
	@scripts/run-checks $(STEPS)

fuzz:
	@$(MAKE) check STEPS=fuzz

format:
	@scripts/run-checks reformat

clean:
	rm -rf build
