# SPDX-License-Identifier: GPL-3.0-or-later
#
#   make check        every test
#   make check-unit   the CUnit tests
#   make check-dg     the DejaGnu tests, or TESTS='FOLDER-OR-FILE...' of annot.dg/
#   make bench        the tables of accuracy and speed; BENCH=--help lists options
#   make demo         the round trip on a small example

unit_tests = $(BUILD)/testsuite/unit-tests
unit_sources := $(wildcard testsuite/unit/*.c) $(report_sources) \
                $(call find,libprof/model,%.c) $(plugin_c_sources)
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

check: build-packages
	@$(install_packages) libcunit1-dev dejagnu tcllib gfortran
	@$(MAKE) $(jobs) --silent check-built

check-built: all $(unit_tests)
	@$(run_tests) unit dejagnu

check-unit: $(unit_tests)
	@$(run_tests) unit

check-dg: all
	@$(run_tests) dejagnu

bench: build-packages
	@$(install_packages) python3 time valgrind
	@$(MAKE) $(jobs) --silent all
	python3 -B testsuite/bench/driver --build $(BUILD) $(BENCH)

demo: build-packages
	@echo "building annot"
	@$(MAKE) $(jobs) --silent all
	@PATH='$(abspath $(BUILD))/bin':"$$PATH" doc/examples/demo.sh $(BUILD)/demo
