# SPDX-License-Identifier: GPL-3.0-or-later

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

.PHONY: unit-tests check-unit
unit-tests: $(unit_tests)

check-unit: $(unit_tests)
	$(unit_tests)
