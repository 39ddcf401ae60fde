/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The prefetcher, between a first level and a second that never forget.  */
#include "model/prefetcher.h"

#include <string.h>

#include "random.h"
#include "unit.h"

enum
{
  LINE_SHIFT = 6,
  LINES = 1 << 17,
  MIDDLE = LINES / 2 << LINE_SHIFT,
  STEPS = 2000
};

static struct
{
  struct annot_prefetcher prefetcher;
  bool touched[LINES], prefetched[LINES];
  int uncovered; /* Accesses that missed both levels.  */
  int prefetches;
} memory;

static void
start (uint32_t max_stride_bytes)
{
  memset (&memory, 0, sizeof memory);
  memory.prefetcher.line_shift = LINE_SHIFT;
  memory.prefetcher.max_stride_bytes = max_stride_bytes;
}

static void
touch (uint32_t id, uint64_t address, uint16_t bytes)
{
  bool missed = false, uncovered = false;
  for (uint64_t byte = address; byte < address + bytes; byte++)
    {
      uint64_t line = byte >> LINE_SHIFT;
      missed |= !memory.touched[line];
      uncovered |= !memory.touched[line] && !memory.prefetched[line];
      memory.touched[line] = true;
    }
  memory.uncovered += uncovered;

  struct annot_request miss = { .address = address, .id = id, .bytes = bytes };
  struct annot_request wanted;
  if (!missed || !annot_prefetcher_miss (&memory.prefetcher, &miss, &wanted))
    return;
  memory.prefetches++;
  for (int byte = 0; byte < wanted.bytes; byte++)
    memory.prefetched[(wanted.address + byte) >> LINE_SHIFT] = true;
}

/* The misses that are left of a walk by STRIDE over items of BYTES.  */
static int
uncovered (uint32_t max_stride_bytes, int stride, int offset, int bytes)
{
  start (max_stride_bytes);
  for (int step = 0; step < STEPS; step++)
    touch (1, MIDDLE + offset + step * stride, bytes);
  return memory.uncovered;
}

TEST (two_misses_start_a_stream_that_goes_on_through_pages)
{
  CU_ASSERT_EQUAL (uncovered (0, 8, 0, 8), 2);
  CU_ASSERT_EQUAL (uncovered (0, 64, 0, 1), 2);
  CU_ASSERT_EQUAL (uncovered (0, -64, -1, 1), 2);
  CU_ASSERT_EQUAL (uncovered (0, 24, 0, 8), 2);
}

/* As when vectors go through a block from malloc.  */
TEST (so_do_accesses_that_span_two_lines)
{
  CU_ASSERT_EQUAL (uncovered (127, 32, 16, 32), 2);
  CU_ASSERT_EQUAL (uncovered (127, -32, -48, 32), 2);
  CU_ASSERT_EQUAL (uncovered (127, 12, 0, 12), 2);
  CU_ASSERT (uncovered (127, 64, 16, 64) <= 3);
  CU_ASSERT (uncovered (127, -64, -112, 64) <= 3);
}

TEST (three_misses_start_a_stride_up_to_the_limit)
{
  CU_ASSERT_EQUAL (uncovered (256, 256, 0, 8), 3);
  CU_ASSERT_EQUAL (uncovered (256, -256, 0, 8), 3);
  CU_ASSERT_EQUAL (uncovered (256, 200, 0, 32), 3);
  CU_ASSERT_EQUAL (uncovered (127, 120, 0, 8), 3);
}

TEST (no_stride_within_the_limit_has_gaps)
{
  int with_gaps = 0;
  for (int stride = -127; stride <= 127; stride++)
    for (int bytes = 1; bytes <= abs (stride) && bytes <= 64; bytes *= 4)
      with_gaps += uncovered (127, stride, 0, bytes) > 4;
  CU_ASSERT_EQUAL (with_gaps, 0);
}

TEST (a_stride_past_the_limit_is_left_alone)
{
  static const int strides[] = { 128, -128, 136, 320, 2048 };
  for (size_t i = 0; i < sizeof strides / sizeof *strides; i++)
    {
      CU_ASSERT_EQUAL (uncovered (127, strides[i], 0, 8), STEPS);
      CU_ASSERT_EQUAL (memory.prefetches, 0);
    }
}

TEST (a_stream_may_be_shared_by_many_instructions)
{
  start (127);
  for (int step = 0; step < STEPS; step++)
    touch (1 + step % 8, MIDDLE + 64 * step, 8);
  CU_ASSERT_EQUAL (memory.uncovered, 2);
}

TEST (several_arrays_are_followed_at_once)
{
  start (127);
  for (int step = 0; step < STEPS; step++)
    for (int array = 1; array <= 4; array++)
      touch (array, (array << 20) + 64 * step, 8);
  CU_ASSERT (memory.uncovered >= 4 * 2 && memory.uncovered <= 4 * 3);
}

TEST (random_misses_set_off_next_to_nothing)
{
  srandom (1);
  start (127);
  for (int step = 0; step < STEPS; step++)
    touch (1, (1 + pick (LINES - 2)) << LINE_SHIFT, 8);
  CU_ASSERT (memory.prefetches < STEPS / 100);
}
