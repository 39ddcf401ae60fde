# SPDX-License-Identifier: GPL-3.0-or-later
# It takes no flags from anyone.
override CFLAGS = -O2 -g -Wall -Werror -MMD
override LDFLAGS =

prog: main.o libtable.a
	$(CC) $(CFLAGS) $^ -o $@
libtable.a: table.o
	ar rc $@ $^
table.o: count.h
count.h: generate
	./generate $@
generate: generate.o
-include *.d
