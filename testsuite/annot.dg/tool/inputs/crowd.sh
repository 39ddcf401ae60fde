#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Print a profile that crowds every section of the HTML report, and write its
# source.  It has 16 unlike phases, and 20 functions, each with a struct, a
# global, a traversal, a callee and a branch whose advice is to sort.  Every line
# of the source says "sort" too, but only the third function is named for it.

source=engine/and/more/folders/than/are/shown/crowd.c
mkdir -p "${source%/*}"
seq -f 'step (%g); /* sort */' 300 >$source

echo "begin .profile 75 0 0 1
machine s thesis
build:a-program-whose-name-is-wider-than-a-phone-is s 1
measured s instructions,reads,i1_misses,d1_misses,l2_misses,branches,mispredicts,stall_cycles,branch_stall_cycles"
for i in {1..20}; do
  echo "layout:type$i s 64,0:8:key,16:48:rest
curve:$((1024 << i)) $((100000 / i))"
done
for i in {0..15}; do
  echo "phase:$i:instructions $((i < 8 ? 3000 : 1000))
phase:$i:@stage$i 1000"
done
echo "end .profile"

for i in {1..20}; do
  name=step$i
  ((i == 3)) && name=merge_sort
  echo "begin $name 1 0 17 1
file s $source
1 line $((10 * i))
1 instructions 1000000000
1 reads 20000
1 d1_misses $((20500 - 1000 * i))
1 stall_cycles $((205000 - 10000 * i))
1 data_object s global:table$i
1 data_field s type$i.key
2 line $((10 * i + 1))
2 branches 40000
2 mispredicts 20000
2 stall_cycles $((300000 - i))
2 branch_stall_cycles $((300000 - i))
3 line $((10 * i + 2))
3 calls 1
3 calls:callee$i 1
3 traversals:inorder 10
3 traversed_nodes:inorder 1000
end $name"
done
