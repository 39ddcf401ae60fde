# SPDX-License-Identifier: GPL-3.0-or-later
bin_PROGRAMS = prog
prog_SOURCES = main.c
prog_LDADD = libtable.la
lib_LTLIBRARIES = libtable.la
libtable_la_SOURCES = table.c
noinst_PROGRAMS = generate
BUILT_SOURCES = count.h
count.h: generate
	./generate $@
