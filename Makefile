# SPDX-License-Identifier: GPL-3.0-or-later
#
#   make              build into $(BUILD), laid out like an install
#   make tool, make libattrmgr, make libprof, make plugin
#                     build one piece
#   make GCC=gcc-11   build the plugin for another compiler
#   make install      copy to $(DESTDIR)$(PREFIX); also uninstall
#   make dist         pack the sources into $(BUILD)/annot-$(VERSION).tar.gz
#   make deb          build a Debian package in $(BUILD)
#   make clean
#
# testsuite/tests.mk adds check, bench and demo; .ci/lint.mk, lint and format.
# Those and deb install the packages that they lack.  The others never do.

VERSION = 0.4
BUILD = build
PREFIX = /usr/local
GCC = gcc
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

# $(call name_of,COMPILER): gcc-VERSION-TARGET-CHECKSUM, where the checksum is of
# the options that it was configured with.  A plugin fits only that build of GCC.
# attrmgr/tool/common/installation.c works out the same name.
describe = -\#\#\#
name_of = gcc-$(shell exec 2>/dev/null; \
  echo "$$($1 -dumpfullversion)-$$($1 -dumpmachine)-$$(LC_ALL=C $1 $(describe) 2>&1 | \
    sed -n 's/^Configured with: //p' | tr -d '\n' | cksum | cut -d' ' -f1)")

gcc_name := $(call name_of,$(GCC))
gcc_headers := $(shell $(GCC) -print-file-name=plugin 2>/dev/null)/include

obj = $(BUILD)/obj
# C++ objects depend on GCC's headers, so each compiler has its own.
plugin_obj = $(obj)/$(gcc_name)

# $(call find,FOLDERS,PATTERNS): the matching files at any depth.
find = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)), \
         $(filter $2,$(entry)) $(call find,$(entry),$2)))
# $(call objects,FOLDER,SOURCES)
objects = $(patsubst %,$1/%.o,$2)

.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

# What is built

tool = bin/gen_annotate
runtime = lib/libprof.so lib/libprof.a
plugin = lib/annot/$(gcc_name)/annot.so
default_plugin = lib/annot.so
plugin_header = include/annot-plugin.h
library = lib/libattrmgr.a
library_header = include/attrmgr.h
program_header = include/annot.h
package_files = lib/pkgconfig/annot.pc lib/cmake/annot/annot-config.cmake \
                lib/cmake/annot/annot-config-version.cmake
man = share/man/man1

# libprof has a folder, with a start.S, for each processor that can be probed.
# Everything else works on any host.
cpu := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
cpu_folders := $(dir $(wildcard libprof/*/start.S))
ifeq ($(filter libprof/$(cpu)/,$(cpu_folders)),)
  runtime =
endif
ifneq ($(gcc_name),$(call name_of,gcc))
  default_plugin =
endif

.PHONY: all tool libattrmgr libprof plugin
all: tool libattrmgr libprof plugin $(BUILD)/$(man)/gen_annotate.1 \
     $(addprefix $(BUILD)/,$(package_files))
tool: $(BUILD)/$(tool)
libattrmgr: $(addprefix $(BUILD)/,$(library) $(library_header))
libprof: $(addprefix $(BUILD)/,$(runtime) $(program_header))
plugin: $(addprefix $(BUILD)/,$(plugin) $(default_plugin) $(plugin_header))

# Sources

# The plugin copies this code into each object that it probes.
start_source = libprof/x86_64/start.S

# The core is an archive, so each program gets only the files that it calls.
core = $(obj)/core.a
core_folders = $(addprefix attrmgr/,base machine format storage matching editing)
core_sources := $(call find,$(core_folders),%.c)
script_sources := $(call find,attrmgr/inlining,%.c)
report_folders = $(addprefix attrmgr/,support analysis binary perf report tuning)
report_sources := $(call find,$(report_folders),%.c) $(script_sources)
tool_sources := $(call find,attrmgr/tool,%.c) $(report_sources)
library_sources := $(call find,attrmgr/library,%.c)
runtime_sources := $(filter-out $(cpu_folders:=%),$(call find,libprof,%.c %.S)) \
                   $(filter-out %/start.S,$(call find,libprof/$(cpu),%.c %.S))

# For a compiler with another target, one file stands in for plugin/probe/.
all_plugin_sources := $(call find,plugin,%.c %.cc)
no_probes = plugin/probe/unsupported.cc
ifneq ($(filter x86_64-%,$(shell $(GCC) -dumpmachine 2>/dev/null)),)
  plugin_sources := $(filter-out $(no_probes),$(all_plugin_sources))
else
  foreign_sources := $(filter-out $(no_probes), \
                       $(filter plugin/probe/%,$(all_plugin_sources)))
  plugin_sources := $(filter-out $(foreign_sources),$(all_plugin_sources))
endif
plugin_c_sources := $(filter %.c,$(plugin_sources)) $(script_sources) \
                    attrmgr/support/cksum.c
plugin_cxx_sources := $(filter %.cc,$(plugin_sources))

tool_objects = $(call objects,$(obj),$(tool_sources))
runtime_objects = $(call objects,$(obj),$(runtime_sources))
dynamic_objects = $(filter-out $(obj)/libprof/static/%,$(runtime_objects))
static_objects = $(filter-out $(obj)/libprof/dynamic/%,$(runtime_objects))
plugin_objects = $(call objects,$(obj),$(plugin_c_sources)) \
                 $(call objects,$(plugin_obj),$(plugin_cxx_sources))

# Compiling

source_flags = -D_GNU_SOURCE -DANNOT_VERSION='"$(VERSION)"' -Wall -Wextra \
               $(WERROR) -Iattrmgr -Ilibprof -Ilibprof/$(cpu) \
               $(if $(filter plugin/% testsuite/%,$<),-Iplugin) $(CPPFLAGS) \
               -idirafter $(obj)/include
c_flags = -std=gnu11 $(source_flags) -fPIC -fvisibility=hidden
cxx_flags = -std=gnu++17 $(source_flags) -isystem $(gcc_headers) -fPIC -fno-rtti \
            -DANNOT_GCC_NAME='"$(gcc_name)"'
depend_flags = -MMD -MP -MT $@ -MF $@.d

# These overrule a distribution's flags.  objcopy, `ld -r' and .incbin need
# machine code in each object.  libprof calls what it wraps through the PLT,
# since that function's address may lead back to the wrapper.
last_flags = -fno-lto -fplt $(file_flags)

# Probes call the hooks with the program's vector registers live, so the hooks
# may neither use those nor make calls into libc that the source does not show.
$(obj)/libprof/recording/hooks/%: file_flags = -mgeneral-regs-only -fno-builtin \
  -fno-tree-loop-distribute-patterns -fno-stack-protector

$(plugin_obj)/plugin/probe/x86_64/start.cc.o: file_flags = -Wa,-I$(obj)
$(plugin_obj)/plugin/probe/x86_64/start.cc.o: $(obj)/start.s

$(obj)/attrmgr/tool/main.c.o: $(wildcard attrmgr/tool/commands/help/*.txt)
html = attrmgr/report/html/html
$(obj)/$(html).c.o $(obj)/sanitized/$(html).c.o: $(html).css $(html).js $(dir $(html))flame.js

$(obj)/%.c.o: %.c Makefile | $(obj)/found-libraries
	@mkdir -p $(@D)
	$(CC) $(c_flags) $(CFLAGS) $(last_flags) $(depend_flags) -c $< -o $@

$(obj)/%.S.o: %.S Makefile | $(obj)/found-libraries
	@mkdir -p $(@D)
	$(CC) $(source_flags) $(CFLAGS) $(depend_flags) -c $< -o $@

# Reading GCC's headers would take half of the time of compiling the plugin.
gcc_api = $(plugin_obj)/gcc-api.h

$(gcc_api).gch: plugin/base/gcc-api.h $(wildcard $(gcc_headers)/plugin-version.h) \
                Makefile | $(plugin_obj)/found-gcc
	cp $< $(gcc_api)
	$(CXX) $(cxx_flags) $(CXXFLAGS) $(last_flags) -x c++-header $(gcc_api) -o $@

# plugin/imports.h says why GCC's symbols are made weak.  Its functions have
# mangled names, as do annot's own and the C++ library's.  Its variables do not.
gcc_variables = $(plugin_obj)/variables

$(gcc_variables): | $(plugin_obj)/found-gcc
	nm --dynamic --defined-only "$$($(GCC) -print-prog-name=cc1)" | \
	  awk '$$2 ~ /[BDR]/ && $$3 !~ /^_/ { print $$3 }' | grep . >$@

$(plugin_obj)/%.cc.o: %.cc $(gcc_api).gch | $(gcc_variables)
	@mkdir -p $(@D)
	$(CXX) $(cxx_flags) $(CXXFLAGS) $(last_flags) $(depend_flags) \
	  -include $(gcc_api) -c $< -o $@
	objcopy --wildcard -W '!*annot*' -W '!_ZSt*' -W '!_ZNSt*' -W '!_ZNKSt*' \
	  -W '!_Z[nd][wla]*' -W '_Z*' $@
	objcopy --weaken-symbols=$(gcc_variables) $@

$(obj)/start.s: $(start_source) Makefile
	@mkdir -p $(@D)
	$(CC) $(source_flags) $(depend_flags) -E -P $< -o $@

-include $(call find,$(obj),%.d)

# Each of these stops with advice if something is missing.

$(plugin_obj)/found-gcc: | $(obj)/found-libraries
	@.ci/check-needs.sh plugin '$(CXX) $(CPPFLAGS)' '$(GCC)'
	@mkdir -p $(@D) && touch $@

# Red Hat has two of libiberty's headers outside any folder, and the other two
# only among GCC's.  These stand in where there is no folder libiberty/.
$(obj)/found-libraries: Makefile
	@.ci/check-needs.sh libraries '$(CC) $(CPPFLAGS)'
	@mkdir -p $(@D)/include/libiberty
	@for header in libiberty.h demangle.h $(gcc_headers)/hashtab.h \
	  $(gcc_headers)/safe-ctype.h; do \
	  echo "#include <$$header>" >$(@D)/include/libiberty/$${header##*/}; done
	@touch $@

# Linking

tool_libraries = -ldw -lelf -ljansson -liberty -lm -pthread

$(core): $(call objects,$(obj),$(core_sources))
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/$(tool): $(tool_objects) $(core)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(tool_libraries) -o $@

# Lazy binding would run the dynamic linker inside a probe, and the profile is
# written at exit, after any dlclose.
$(BUILD)/lib/libprof.so: $(dynamic_objects) $(core)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F),--no-undefined \
	  -Wl,-z,now,-z,nodelete,-z,noexecstack $^ -pthread -ldl -o $@

# One object whose hidden symbols are local, so none clashes with a user's.
$(obj)/libattrmgr.o: $(call objects,$(obj),$(library_sources)) $(core)
$(obj)/libprof.o: $(static_objects) $(core)
$(obj)/libattrmgr.o $(obj)/libprof.o:
	$(LD) -r -z noexecstack $^ -o $@
	objcopy --localize-hidden $@

$(BUILD)/lib/libattrmgr.a $(BUILD)/lib/libprof.a: $(BUILD)/lib/%.a: $(obj)/%.o
	@mkdir -p $(@D)
	$(AR) rcs $@ $<

$(BUILD)/$(plugin): $(plugin_objects) $(core)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL \
	  -Wl,--hash-style=gnu $^ -liberty -ldl -o $@

$(BUILD)/lib/annot.so: $(BUILD)/$(plugin)
	ln -sfr $< $@

$(BUILD)/$(library_header): attrmgr/attrmgr.h
$(BUILD)/$(plugin_header): plugin/$(plugin_header)
$(BUILD)/$(program_header): libprof/annot.h
$(addprefix $(BUILD)/,$(library_header) $(plugin_header) $(program_header)):
	install -D -m 644 $< $@

# For other build systems, and for man

fill_in = mkdir -p $(@D) && sed 's/@VERSION@/$(VERSION)/' $< >$@

$(BUILD)/lib/pkgconfig/%: attrmgr/package/%.in Makefile
	$(fill_in)

$(BUILD)/lib/cmake/annot/%: attrmgr/package/%.in Makefile
	$(fill_in)

$(BUILD)/$(man)/gen_annotate.1: $(BUILD)/$(tool) $(wildcard doc/man/*)
	doc/man/make-pages.sh $< $(@D)

# Installing

root = $(DESTDIR)$(PREFIX)
data = $(runtime) $(plugin) $(plugin_header) $(library) $(library_header) \
       $(program_header) $(package_files)
manual = README.md COPYING COPYING.MIT $(call find,doc,%.md %.png) \
         $(call find,doc/examples,%.c %.cc %.h %.sh)

# $(call copy,FROM,FILES,TO): install FILES, which are relative to both folders.
copy = for file in $2; do \
         install -D -m 644 $1/$$file '$(root)'/$3/$$file || exit; done

.PHONY: install uninstall dist deb clean
install: all
	install -D -t '$(root)/bin' $(BUILD)/$(tool)
	install -D -m 644 -t '$(root)/$(man)' $(BUILD)/$(man)/*.1
	$(call copy,$(BUILD),$(data),.)
	$(call copy,.,$(manual),share/doc/annot)
	$(if $(default_plugin),cp -Pf $(BUILD)/$(default_plugin) '$(root)/lib')

uninstall:
	rm -f $(addprefix '$(root)'/,$(tool) $(data) lib/annot.so)
	rm -f $(addprefix '$(root)'/$(man)/,gen_annotate.1 gen_annotate-*.1)
	rm -rf $(addprefix '$(root)'/,lib/annot lib/cmake/annot share/doc/annot)

dist:
	@.ci/dist.sh $(BUILD) annot-$(VERSION)

deb: build-packages
	@$(install_packages) dpkg-dev
	@MAKE='$(MAKE) $(jobs)' GCC='$(GCC)' .ci/deb.sh $(BUILD) $(VERSION)

clean:
	rm -rf $(BUILD)

# For targets that install packages first.  They go on in a second make, which
# sees the compiler that the first may have lacked.

install_packages = .ci/install-packages
jobs = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: build-packages
build-packages:
	@$(install_packages) build-essential libdw-dev libelf-dev libgmp-dev \
	  libiberty-dev libjansson-dev libxxhash-dev
	@$(install_packages) $$($(install_packages) --plugin '$(GCC)')

include testsuite/tests.mk .ci/lint.mk
