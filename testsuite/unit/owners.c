/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The map of owners against a plain array.  */
#include "model/owners.h"

#include "profiles.h"
#include "random.h"

enum
{
  ENTRIES = 1 << 16
};

static _Atomic uint32_t entries[ENTRIES];

static struct annot_owners
empty_map (uint64_t capacity)
{
  memset (entries, 0, sizeof entries);
  return (struct annot_owners){ entries, capacity, 0 };
}

TEST (each_byte_has_its_last_owner)
{
  enum
  {
    BYTES = 5 * 4096
  };
  /* Across a boundary of every level.  */
  const uint64_t start = (UINT64_C (1) << 36) - BYTES / 2;
  static uint16_t expected[BYTES];
  struct annot_owners owners = empty_map (ENTRIES);
  int wrong = 0;
  for (annot_owner owner = 1; owner <= 200; owner++)
    {
      unsigned first = pick (BYTES);
      unsigned bytes
          = pick (owner % 2 ? BYTES - first : (BYTES - first) % 40 + 1);
      CU_ASSERT (
          annot_owners_paint (&owners, start + first, bytes, owner, false));
      while (bytes--)
        expected[first + bytes] = owner;
      for (unsigned i = owner % 7; i < BYTES; i += 7)
        wrong += annot_owner_at (&owners, start + i) != expected[i];
    }
  CU_ASSERT_EQUAL (wrong, 0);
}

TEST (a_block_takes_only_a_page_that_is_nobodys)
{
  struct annot_owners owners = empty_map (ENTRIES);
  annot_owners_paint (&owners, 0x5010, 16, 1, true);
  annot_owners_paint (&owners, 0x5040, 16, 2, true);
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 0x5040), 2);
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 0x5fff), 1);
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 0x6000), 0);
}

TEST (a_huge_block_is_painted_at_once)
{
  struct annot_owners owners = empty_map (ENTRIES);
  const uint64_t bytes = UINT64_C (1) << 45;
  CU_ASSERT (annot_owners_paint (&owners, 4096, bytes, 7, true));
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 4095 + bytes), 7);
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 4096 + bytes), 0);
}

TEST (painting_fails_when_the_entries_run_out)
{
  struct annot_owners owners = empty_map (5000);
  CU_ASSERT_FALSE (annot_owners_paint (&owners, 0x5010, 16, 1, false));
  CU_ASSERT_EQUAL (annot_owner_at (&owners, 0x5010), 0);
}
