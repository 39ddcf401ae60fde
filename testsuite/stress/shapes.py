#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: shapes.py SEED

Prints a C program full of the choices that the pass `branchless' takes, which
csmith seldom makes.  It includes shapes.h, and has no undefined behaviour.

The program comes from a grammar.  A rule lists its forms, in which <NAME>
stands for a form of the rule NAME.  One that is listed twice is twice as
likely.  The first form is the one to use when the nesting gets too deep."""

import random
import re
import sys

FUNCTIONS = 16
DEEPEST = {"number": 2, "test": 2, "statement": 3}

# A test, and a number that may be worked out only if it holds.
GUARDED = [
    ("sources[i]", "*sources[i]"),
    ("xs[i] & 1", "*sources[i]"),
    ("i + 1 < n", "fenced[i + 1]"),
    ("x < n", "fenced[x]"),
    ("y", "x / y"),
    ("y & 3", "x % (y & 3)"),
    ("y > 1", "(-2147483647 - 1) / (y - 1)"),
    ("y < 32", "(1u << y)"),
    ("x < 64", "(0x123456789abcdefL >> x)"),
    ("x < 100", "(x * 21474836)"),
    ("y < 50", "(y + 2147483598)"),
    ("is_set", "unset"),
    ("is_set", "(unset < y)"),
    ("wild[i] == 3", "(int)wild[i]"),
    ("wild[i] == 3", "(wild[i] * wild[i] > f)"),
    ("m.reals[i] >= 0.25", "(int)(8 / m.reals[i])"),
]

RULES = {
    "type": ["int", "unsigned", "long", "unsigned long", "short",
             "unsigned short", "signed char", "unsigned char", "_Bool"],
    "real_type": ["float", "double"],
    "variable": ["a", "b", "c", "d"],
    "simple": ["<variable>", "<variable>", "i", "k", "x", "y", "1", "7"],
    "index": ["i", "i", "k & 63", "x & 63", "<variable> & 63", "3"],
    "order": ["<", "<", "<=", ">", ">=", "==", "!="],
    "place": ["p[<index>]", "p[<index>]", "q[<index>]", "q[<index>]", "*r",
              "m.first[<index>]", "m.records[<index>].u", "s[<index>].v",
              "lone", "own", "latest.w", "t.u", "local[<simple> & 3]",
              "o.halves[<simple> & 1]", "o.bytes[2]", "o.whole",
              "m.overlays[<index>].bytes[<simple> & 7]",
              "m.overlays[<index>].whole", "m.skews[<index>].value",
              "((unsigned char *)m.overlays)[<index>]"],
    "record": ["s[<index>]", "m.records[<index>]", "t", "latest"],
    "number": [*["<simple>"] * 6, *["<place>"] * 3, '"shapes!"[<simple> & 7]',
               "((<number> & 1023) - (<number> & 1023))",
               "((<number> & 1023) * (<number> & 1023))",
               "((uint64_t)<number> + <number>)", "(<number> ^ <number>)",
               "((unsigned)<number> >> (<number> & 31))",
               "(<test> ? <number> : <number>)", "(r - p)", "<guarded>"],
    "guarded": [f"({test} ? {number} : <simple>)" for test, number in GUARDED],
    "real": ["f", "g", "m.reals[<index>]", "0.5", "(<simple> & 7)", "w.real"],
    "test": ["(x <order> y)", "(x <order> y)", "(<number> & 1)", "(y & 2)",
             "(<number> <order> <number>)", "(<real> <order> <real>)",
             "(r <order> p + x % N)", "(wild[i] != <real>)",
             "(<test> && <test>)", "(<test> || <test>)", "<guarded_test>"],
    "guarded_test": [form for test, number in GUARDED for form in (
        f"(({test}) && ({number} & 1))", f"(!({test}) || {number} > 2)")],
    "guarded_use": [f"if ({test}) <target> = {number};"
                    for test, number in GUARDED],
    "twice": [f"if ({test}) a = {number}, b = i; <statement> note (a);"
              f" if ({test}) <target> = {number};" for test, number in GUARDED],
    "target": ["<variable>", "<variable>", "<place>"],
    "on_reals": ["f += m.reals[<index>];", "g -= 0.25;", "f *= 0.5;", "f = g;",
                 "g = <real> / 2;", "f = -f;", "w.real = <real>;",
                 "m.reals[<index>] = <simple> & 15;", "m.wrappers[i] = w;",
                 "w = m.wrappers[<index>];", "w = (struct wrapped){ 0 };"],
    "on_memory": ["<record> = <record>;", "<record> = <record>;",
                  "<record> = (struct record){ 0 };",
                  "m.overlays[<index>] = o;", "o = m.overlays[<index>];",
                  "{ element e = p[i]; p[i] = q[k & 63]; q[k & 63] = e; }",
                  "{ struct record e = s[i]; s[i] = latest; latest = e; }",
                  "if (ys[i] & 1) *sinks[i] = <number>;",
                  "m.skews[i].high = <simple>;", "r = &p[<index>];",
                  "q[k++ & 63] = <simple>;"],
    "leave": ["continue;", "continue;", "if (x == 7) break;", "note (a);",
              "if (y == 9) return b;", "if (x == 3) goto done;",
              "if (x == 5) note (k);"],
    "statement": [*["<variable> = <number>;"] * 4, *["<place> = <number>;"] * 3,
                  *["<choice>"] * 4, "k++;", "<on_reals>", "<on_reals>",
                  "<on_memory>", "<on_memory>", "<guarded_use>", "<guarded_use>",
                  "unset = y, is_set = 1;", "<leave>"],
    "arm": ["{ <statement> }", "{ <statement> }", "{ <statement> <statement> }",
            "{ <statement> <statement> <statement> }"],
    "choice": ["\n  if (<test>) <arm>", "\n  if (<test>) <arm> else <arm>",
               "\n  if (<test>) <arm> else if (<test>) <arm> else <arm>",
               "\n  if (x < y) <arm> else if (x > y) <arm> else <arm>",
               "\n  if (<test>) <place> = <place>; else <place> = <place>;",
               "\n  if (<test>) <record> = <record>; else <record> = <record>;"],
    "body": ["<choice>", "<choice>", "<choice> <statement>",
             "<statement> <choice>", "<choice> <choice>", "<twice> <choice>"],
    "inputs": ["int x = xs[i], y = ys[(i + k) & 63];"],
    "step": ["{ <statement> }", ""],
    "loop": ["for (int i = 0; i < N; i++) { <inputs> <body> }",
             "for (int i = 0; i < n; i++) { <inputs> <body> }",
             "for (int i = n; i-- > 0;) { <inputs> <body> }",
             "while (low++ < n) { int i = k & 63; <inputs> <body> }",
             "while (low++ < n) { int i = a & 63; <inputs> <body> }",
             "for (; low < 4; low++) for (int i = low; i < n; i += 3)"
             " { <inputs> <body> }",
             "while (low < n && high > 0) { int i = low, x = xs[i], y = ys[high - 1];"
             "\n  if (<test>) { low++; <step> } else { high--; <step> } }",
             "while (low < high) { int i = (low + high) / 2; <inputs>"
             "\n  if (<test>) { low = i + 1; <step> } else { high = i; <step> } }"],
    "function": ["""(element *p, element *q, struct record *s, int n)
{
  <type> a = 1; <type> b = 2; <type> c = 3; <type> d = 4;
  <real_type> f = 0; <real_type> g = 1;
  int k = 0, low = 0, high = n, local[4] = { 0 }, is_set = 0, unset;
  element *r = p;
  struct record t = { 1, 1, 1 };
  struct wrapped w = { 2 };
  union overlay o = { 5 };
  <loop>
done:
  note (a), note (b), note (c), note (d), note (*r), note (is_set ? unset : 0);
  note ((long)(f * 64)), note ((long)(g * 64)), note ((long)(w.real * 64));
  return k + low + high + t.u + local[1] + local[2] + o.whole;
}
"""],
}


def expand(text, chooser, around=()):
    """TEXT with each rule replaced.  AROUND are the rules that it is part of."""
    def form_of(match):
        name = match[1]
        is_deep = name in DEEPEST and around.count(name) >= DEEPEST[name]
        form = RULES[name][0] if is_deep else chooser.choice(RULES[name])
        return expand(form, chooser, (*around, name))

    return re.sub(r"<(\w+)>", form_of, text)


def program(seed):
    names = [f"f{number}" for number in range(FUNCTIONS)]
    return expand("\n".join([
        "typedef <type> element;", "typedef <type> member;", '#include "shapes.h"',
        *(f"OPAQUE uint64_t\n{name} <function>" for name in names),
        f"shape *const shapes[] = {{ {', '.join(names)}, NULL }};",
        "int main (void) { return run_all (shapes); }"]), random.Random(seed))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        print(__doc__.splitlines()[0], file=sys.stderr)
        sys.exit(2)
    print(program(int(sys.argv[1])))
