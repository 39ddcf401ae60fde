# SPDX-License-Identifier: GPL-3.0-or-later
"""The grammar of loops that tempt the pass `prefetch'.  See program.py for the
notation, and loops.h for the arrays.

A loop works out an index `j' from its counter `i', and then follows `j' through
the tables.  A store to a table keeps it full of valid indexes or pointers."""

TABLES = "int *ints, long *longs, struct node *nodes, struct node **slots"
CALL = "look@ (ints, longs, nodes, slots, shorts, bins, {}, divisor)"
CALLEE = (f"unsigned long look@ ({TABLES}, const unsigned short *shorts,"
          " unsigned *bins, INDEX j, int divisor)")

RULES = {
    "index_type": ["int", "long", "long", "unsigned", "unsigned long"],
    "table_index": [
        *["j"] * 5, "ints[<table_index>]", "ints[<table_index>]",
        "longs[<table_index>]", "shorts[<table_index>]", "<node>->index",
        "(<mixed> & MASK)", "(<table_index> / divisor)",
        "(<table_index> % (divisor + 9000))",
        "(j & 4 ? <table_index> : <table_index>)", "squares[<table_index> & 15]",
        "(<table_index> & near)", "(<table_index> & near)"],
    "mixed": [
        "<table_index> * 2654435761u >> 9", "(<table_index> * 7 + 3)",
        "__builtin_bswap32 (<table_index>) >> 15", "(<table_index> << (j & 7))",
        "(<table_index> + __builtin_popcount (j))",
        "(j ? j << __builtin_clz (j) % 8 : 1)", "(<table_index> ^ <table_index>)",
        "(long)(<node>->weight * 1000.1 + j)"],
    "node": ["(nodes + <table_index>)", "slots[<table_index>]",
             "slots[<table_index>]", "<node>->next"],
    "read": [
        "sum += <node>->value;", "sum += <node>->next->value;",
        "sum += longs[<table_index>];", "sum ^= ints[ints[<table_index>]];",
        "sum += longs[slots[j]->index];", "real += <node>->weight;",
        "sum += !__builtin_strcmp (<node>->name, \"ab\");",
        "if (j & 2) { if (j & 1) sum /= divisor; else sum++; sum += <node>->next->value; }",
        "if (<node>->value & 1) sum += <node>->value;",
        "for (struct node *e = <node>; e; e = e->chain) sum += e->value;",
        "for (struct node *e = <node>; e; e = e->chain)"
        " if (e->value < 300) { sum += ints[e->index]; break; }",
        "for (int e = 0, end = j & 3; e < end; e++) sum += slots[j - e]->value;",
        "{ struct node *e = <node>; while (e && e->index != (int)j / 2) e = e->chain;"
        " sum += e ? e->value : 0; }",
        "for (unsigned e = 0, at = j; e < 3; e++, at += j / 8)"
        " if (ints[at & MASK] & 3) sum++; else break;",
        "{ struct node e = *<node>; sum += longs[e.index];"
        " if (e.value == 7) { __asm__ (\"\" : : \"m\" (e)); sum++; } }",
        "{ struct node *e = <node>->chain; if (e) sum += e->next->value; }"],
    "write": ["bins[<table_index>]++;", "bins[j]++;", "<node>->count += j;",
              "ints[<table_index>] = j;", "slots[<table_index>] = nodes + j;",
              "<node>->next = nodes + j;", "longs[j] = sum & MASK;",
              "alias[i] = sum & MASK;"],
    "search": [
        "{ int low = 0, high = <search_length>; while (low < high)"
        " { int middle = (low + high) / 2;"
        " if (<probe> < (int)j) low = middle + 1; else high = middle; } sum += low; }",
        "{ const int *base = sorted; for (long left = <search_length>; left > 1;)"
        " { long half = left / 2; base = base[half] < (int)j ? base + half : base;"
        " left -= half; } sum += base - sorted; }",
        "{ long at = 1; while (at < <search_length>)"
        " at = 2 * at + (ints[at] < (int)j); sum += at; }"],
    "search_length": ["TABLE", "TABLE - n"],
    "probe": ["sorted[middle]", "sorted[middle]", "slots[middle]->index"],
    "use": [*["<read>"] * 6, "<write>", "<write>", "<read> <read>",
            "<read> <write>"],

    # Ways to set `j'.
    "from_reals": [
        "j = (long)(coords[i] * scale + bias);",
        "j = (long)(coords[i] * scale + bias);", "<unfused>",
        "{ double t = coords[i] * scale; j = (long)(t + bias); real += t; }",
        "j = (int)((float)coords[i] * (float)scale + (float)bias) & MASK;",
        "j = (long)((coords[i] + bias / scale) / 0.1) & MASK;",
        "position = position * 0.5 + reals[i] * 1000; j = (long)position;"],
    # GCC fuses a product only if all its uses are sums.
    "unfused": [
        "{ double t = coords[i] * scale; real += t * t; j = (long)(t + bias); }",
        "{ double t = coords[i] * scale; j = (long)(t + bias); sum += (long)t; }"],
    "from_valid": ["j = risky_keys[i];", "j = risky[i]->index;",
                   "j = (long)(doubles[i] * 2000 + scale);",
                   "j = (int)(floats[i] * 2000);"],
    "source": [
        *["j = keys[i];"] * 6, *["<from_reals>"] * 5, "j = list[i]->index;",
        "j = list[i]->next->index;", "j = keys[i] * 2654435761u >> 17;",
        "j = keys[n - 1 - i];", "j = i + 1 < n ? keys[i + 1] : 0;",
        "state = state * 6364136223846793005u + 1; j = state >> 49;",
        "state ^= state << 13; state ^= state >> 7; j = state & MASK;",
        "state = state << 5 ^ keys[i]; j = state & MASK;",
        "state = state >> 3 | (unsigned long)keys[i] << 9; j = state & MASK;",
        "state = state * 31 + keys[i]; j = state % TABLE;",
        "j = i * 13;", "walker = walker->after; j = walker->index;",
        "if (!valid[i]) continue; <from_valid>",
        "if (valid[i]) { <from_valid> } else j = keys[i];",
        "if (divisors[i] <= 0) continue;"
        " j = (dividends[i] / divisors[i] + keys[i]) & MASK;"],

    # What a look-ahead must not run past.
    "rarely": ["keys[i] % 1024 == 5", "i == 20 && n < 100", "i == 41 && n < 1000",
               "xs[i] + ys[i] == 3"],
    "hazard": [
        "if (<rarely>) break;", "if (<rarely>) return sum;",
        "if (<rarely>) <escape>;", "if (<rarely>) remap ();",
        "if (<rarely>) remap ();", "remap ();", "if (keys[i] & 4) keys[i] = 0;",
        "if (i + 2 < n) keys[i + 2] = j;", "if (i + 5 < n) alias[i + 5] = j;",
        "if (i + 1 < n) list[i + 1] = nodes + j;", "alias[n - 1 - i] = j;",
        "alias[i] = ints[j];", "alias[i / 2] = j;", "alias[n - 1] = j;",
        "if (i + 3 < n) *(unsigned char *)&keys[i + 3] = j;",
        "if (j & 64) sum += j; else state++;"],
    "escape": ["give_up ()"],
    "work": [*["<source> <use>"] * 4, "<source> <use> <hazard>",
             "<source> <hazard> <use>", "<source> <use> <source> <use>"],
    "counting": [
        *["for (COUNTER i = 0; i < n; i++)"] * 6, "for (COUNTER i = n; i-- > 0;)",
        "for (COUNTER i = 0; i != n; i++)", "for (COUNTER i = 1; i < n; i += 2)",
        "for (long i = n - 1; i >= 0; i -= 3)",
        *["for (COUNTER i = 0; i < n; i += n % 3 + 1)"] * 2,
        "for (long i = n - 1; i >= 0; i -= n % 3 + 1)",
        "for (COUNTER i = 0; ended[i] >= 0; i++)",
        "for (COUNTER i = 0; i < n + 500 && ended[i] >= 0; i++)",
        "for (int pass = 0; pass < 2; pass++, remap ())"
        " for (COUNTER i = pass; i < n; i++)",
        "for (int first = 0; first < n; first += 50)"
        " for (COUNTER i = first; i < n && i < first + 50; i++)"],
    # Short loops with long trips, for scouts.  A batch does not start where the last
    # one ended, and the call stops a look-ahead from outside.
    "batch_starts": ["for (int b = 0, first = 0; b < n / 8 + 1;"
                     " b++, first = (first + 397) % (n + 1), remap ())"],
    "batches": [
        "<batch_starts> for (COUNTER i = first; i < n && i < first + 14; i++)",
        "<batch_starts> for (COUNTER i = first, end = n < first + 20 ? n : first + 20;"
        " i < end; i++)",
        "<batch_starts> for (COUNTER i = first; i < first + 12 && ended[i] >= 0; i++)",
        "<batch_starts> for (long i = first - 1; i >= 0 && i >= first - 15; i--)"],
    "slowly": ["{ unsigned long v = <slow_value>; sum += v * v / 7 + v % 11 * (v / 13 ^ v / 3)"
               " + (v + 5) % 17 * (v % 19); }"],
    "slow_value": ["<node>->value", "<node>->value + slots[j]->count",
                   "longs[<table_index>]", "bins[j]++", "ints[j]"],
    "batch_work": ["<source> <slowly>", "<source> <slowly> <hazard>",
                   "<source> <hazard> <slowly>", "<source> <slowly> <use>",
                   "<source> <use> <slowly> <hazard>"],
    "row": ["for (int e = starts[i]; e < starts[i + 1]; e++)",
            "for (int e = starts[i], end = starts[i + 1]; e < end; e++)",
            "for (int e = starts[i + 1] - 1, end = starts[i]; e >= end; e--)",
            "for (unsigned e = starts[i], end = starts[i + 1]; e < end; e += 2)"],
    "path": ["->value", "->next->value", "->next->value", "->next->next->value"],
    "chain_loop": [
        *["<counting> { <work> }"] * 8, *["<batches> { <batch_work> }"] * 10,
        "<counting> sum += list[i]<path>;", "<counting> sum += list[i]<path>;",
        "for (struct node **e = list; e != list + n; e++) sum += (*e)<path>;",
        "<counting> { <from_reals> <use> }", "<counting> { <from_reals> <use> }",
        *["<counting> { <unfused> sum += slots[j]<path>; }"] * 2,
        "<counting> if (valid[i]) sum += risky[i]<path>;",
        "<counting> <row> { j = columns[e]; <use> }",
        "<counting> { <row> { j = columns[e]; <use> } <hazard> }",
        "<counting> { int row = keys[i] % n;"
        " for (int e = starts[row]; e < starts[row + 1]; e++)"
        " { j = columns[e]; <use> } }",
        "for (int i = 0, tail = (n + 3) / 4; i < tail; i++) { j = keys[i]; <use>"
        " if (tail < n && j % 8) keys[tail++] = ints[j]; }",
        "for (int i = 0; i < n; i += 4) { j = keys[i]; <search> }"],

    "calling": [f"sum += {CALL.format('j')};", f"sum += {CALL.format('j')};",
                f"if (j & 3) sum += {CALL.format('j')};",
                f"sum ^= {CALL.format('ints[j]')};"],
    "in_callee": ["", "", "", "", "if (j % 512 == 3) remap ();",
                  "if (j == 77) give_up ();", "if (j & 8) return 1;"],
    "chain_locals": [
        "unsigned long sum = 0, state = n + 88172645463325252; INDEX j = 0;"
        " double real = 0, position = 0; struct node *walker = nodes + n;"
        " int divisor = n % 3 + 1; <near>"],
    # On some inputs, this keeps an access to so few lines that the loop goes over
    # to its plain copy.
    "near": ["int near = n % 2 ? 63 : MASK;"],
    "chain_end": [*["note_double (real); return sum + state;"] * 2, "return sum;"],
    "chain_function": ["<head> <chain_locals>\n  <try> <chain_loop> <catch>\n"
                       "  <chain_end> }"],
    "relay_function": [f"""{CALLEE};
<head> <chain_locals>
  <try> <counting> {{ <source> <calling> <after_call> }} <catch>
  <chain_end> }}
OTHER_UNIT
{CALLEE}
{{ unsigned long sum = 0; double real = 0; int near = MASK, i = 0, alias[1];
  <in_callee> <use> return sum + (long)real; }}"""],
    # The function can tell what its later calls will look up.
    "cursor_function": ["""struct cursor@ { const int *keys; COUNTER at; };
static __attribute__ ((noipa)) unsigned long
next@ (struct cursor@ *cursor, const struct inputs *in)
{ TAKE_INPUTS <chain_locals> COUNTER i = cursor->at; j = cursor->keys[i];
  <in_callee_with_cursor> <use> cursor->at = i + 1; return sum + (long)real; }
<head> struct cursor@ cursor = { keys, 0 }; unsigned long sum = 0;
  while (cursor.at < n) sum += next@ (&cursor, in);
  return sum; }"""],
    "in_callee_with_cursor": ["", "", "if (j % 512 == 3) remap ();"],
    "after_call": ["", "<hazard>", "<hazard>", "<use>",
                   "if (keys[i] & 4) alias[i] = 0;"],
}
