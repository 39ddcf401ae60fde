# SPDX-License-Identifier: GPL-3.0-or-later
#
#   make check        every test that needs no browser
#   make check-browser  those of the HTML report, in Chromium
#   make check-unit   the CUnit tests
#   make check-dg     the DejaGnu tests, or TESTS='FOLDER-OR-FILE...' of annot.dg/
#   make check-conda  those with each of conda-forge's CONDA_GCCS; needs micromamba
#   make check-old-glibc  those of the runtime on glibc 2.28; needs micromamba
#   make check-debian the README and the package, in fresh trees of DEBIAN_SUITES
#   make stress       random programs and loops, and GCC's own tests, on all cores
#   make bench        the tables of accuracy and speed; BENCH=--help lists options
#   make fuzz         libFuzzer on the reader and the index, for FUZZ_SECONDS
#   make demo         the round trip on a small example

unit_tests = $(BUILD)/testsuite/unit-tests
unit_sources := $(wildcard testsuite/unit/*.c) $(report_sources) $(core_sources) \
                $(call find,libprof/model attrmgr/library,%.c) $(plugin_c_sources) \
                libprof/base/pages.c
sanitize = -fsanitize=address,undefined -fno-sanitize-recover=all

$(obj)/sanitized/%.c.o: %.c Makefile | $(obj)/found-libraries
	@mkdir -p $(@D)
	$(CC) $(c_flags) $(CFLAGS) $(sanitize) $(depend_flags) -c $< -o $@

$(unit_tests): $(call objects,$(obj)/sanitized,$(unit_sources))
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(sanitize) $(LDFLAGS) $^ -lcunit $(tool_libraries) -o $@

with_build = BUILD='$(abspath $(BUILD))' GCC='$(GCC)' \
             PLUGIN='$(abspath $(BUILD)/$(plugin))'
run_tests = $(with_build) TESTS='$(TESTS)' testsuite/lib/run-tests.sh

.PHONY: unit-tests check check-built check-unit check-dg bench demo
unit-tests: $(unit_tests)

# The drivers of other languages that go with a compiler such as gcc-11.
other_drivers = $(foreach driver,g++ gfortran,$(GCC:gcc-%=$(driver)-%))

.PHONY: test-packages check-browser
test-packages: build-packages
	@$(install_packages) libcunit1-dev libc6-dev libasan8 libubsan1 dejagnu tcllib \
	  gfortran $(if $(filter gcc-%,$(GCC)),$(other_drivers)) gdb python3 \
	  ccache csmith libcsmith-dev valgrind autoconf automake libtool cmake meson \
	  ninja-build pkgconf groff-base libstb-dev libbsd-dev linux-perf \
	  $$(command -v ld.gold >/dev/null || echo binutils-gold)

check-browser: build-packages
	@$(install_packages) dejagnu tcllib chromium
	@WITH_BROWSER=yes $(MAKE) $(jobs) --silent check-dg TESTS=tool/html.exp

check: test-packages
	@$(MAKE) $(jobs) --silent check-built

check-built: all $(unit_tests)
	@$(run_tests) unit dejagnu

check-unit: $(unit_tests)
	@$(run_tests) unit

check-dg: all
	@$(run_tests) dejagnu

CONDA_GCCS = 13 14 15 16
conda = $(abspath $(BUILD))/conda

$(conda)/gcc-%/bin/x86_64-conda-linux-gnu-gcc:
	@command -v micromamba >/dev/null || { \
	  echo "error: this takes micromamba, to install GCC $* from conda-forge" >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(conda)/gcc-$* --channel conda-forge \
	  $(addsuffix _impl_linux-64=$*,gcc gxx gfortran) gmp

conda_compilers = $(CONDA_GCCS:%=$(conda)/gcc-%/bin/x86_64-conda-linux-gnu-gcc)

.PHONY: check-conda stress
check-conda: test-packages $(conda_compilers)
	@status=0; for gcc in $(conda_compilers); do $$gcc --version | head -1; \
	  $(MAKE) $(jobs) --silent check-dg GCC=$$gcc || status=1; done; exit $$status

.PHONY: check-old-glibc
check-old-glibc: test-packages
	@$(MAKE) $(jobs) --silent tool
	@MAKE='$(MAKE) $(jobs)' testsuite/systems/old-glibc.sh $(BUILD)

DEBIAN_SUITES = trixie bookworm
DEBIAN_ACCOUNTS = root tester

.PHONY: check-debian
check-debian: dist
	@$(install_packages) mmdebstrap debian-archive-keyring
	@for suite in $(DEBIAN_SUITES); do for account in $(DEBIAN_ACCOUNTS); do \
	  testsuite/systems/debian.sh $(BUILD)/annot-$(VERSION).tar.gz $$suite $$account \
	  || exit; done; done

STRESS_PROGRAMS = 1000
STRESS_LOOPS = 3000
with_tool = PATH='$(abspath $(BUILD))/bin':"$$PATH" GCC='$(GCC)'
stress = $(with_tool) testsuite/stress/stress.sh

stress: build-packages
	@$(install_packages) csmith libcsmith-dev python3 \
	  gcc-$$(gcc -dumpversion)-source
	@$(MAKE) $(jobs) --silent all
	@status=0; $(stress) torture || status=1; \
	  $(stress) csmith $(STRESS_PROGRAMS) || status=1; \
	  $(stress) units testsuite/annot.dg/prefetch/inputs/calle[er].c || status=1; \
	  $(with_tool) python3 -B testsuite/stress/loops 1 $(STRESS_LOOPS) || status=1; \
	  exit $$status

# The programs' own build systems find another compiler on the PATH.
drivers = $(abspath $(plugin_obj))/drivers

bench: build-packages
	@$(install_packages) python3 time valgrind chromium linux-perf
	@$(MAKE) $(jobs) --silent all
ifeq ($(default_plugin),)
	@mkdir -p $(drivers) && gcc=$$(realpath "$$(command -v $(GCC))") && \
	  ln -sf "$$gcc" $(drivers)/gcc && ln -sf "$${gcc%gcc*}g++$${gcc##*gcc}" $(drivers)/g++
endif
	PATH='$(drivers)':"$$PATH" PLUGIN=$(plugin) \
	  python3 -B testsuite/bench/driver --build $(BUILD) $(BENCH)

FUZZ_SECONDS = 600
fuzzer = $(BUILD)/fuzz/reader

$(fuzzer): testsuite/fuzz/reader.c $(core_sources) $(call find,$(core_folders),%.h)
	@mkdir -p $(@D)/corpus
	clang $(c_flags) -O1 -g $(sanitize) -fsanitize=fuzzer -DANNOT_LARGE_BYTES=0 \
	  -DANNOT_READ_BYTES=32 $(filter %.c,$^) -o $@

.PHONY: fuzz
fuzz: build-packages
	@$(install_packages) clang
	@$(install_packages) libclang-rt-$$(clang -dumpversion | cut -d. -f1)-dev
	@$(MAKE) --silent $(fuzzer)
	cp testsuite/fuzz/seeds/* testsuite/annot.dg/tool/inputs/*.annot \
	  $(BUILD)/fuzz/corpus
	cd $(BUILD)/fuzz && ./reader -max_total_time=$(FUZZ_SECONDS) -timeout=10 corpus

demo: build-packages
	@echo "building annot"
	@$(MAKE) $(jobs) --silent all
	@PATH='$(abspath $(BUILD))/bin':"$$PATH" doc/examples/demo.sh $(BUILD)/demo
