/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/options.h"

#include "profiles.h"

/* The machine that TEXT describes, or else the complaint.  */
static const char *
machine_of (const char *text)
{
  static struct annot_error error;
  static char machine[ANNOT_MACHINE_TEXT_BYTES];
  struct annot_options options;
  if (!annot_options_parse (&options, text, &error))
    return error.message;
  annot_machine_text (&options.machine, machine);
  return machine;
}

TEST (the_default_is_cachegrinds_machine)
{
  struct annot_options options;
  struct annot_error error;
  CU_ASSERT (annot_options_parse (&options, NULL, &error));
  CU_ASSERT (options.filter);
  const struct annot_cache_geometry expected[]
      = { { 32768, 64, 8 }, { 32768, 64, 8 }, { 8388608, 64, 16 } };
  CU_ASSERT (memcmp (options.machine.caches, expected, sizeof expected) == 0);

  CU_ASSERT (annot_options_parse (&options, "filter=no", &error));
  CU_ASSERT_FALSE (options.filter);
}

TEST (one_machine_has_one_text)
{
  CU_ASSERT_STRING_EQUAL (machine_of (" ,filter=no, llcache_size=8M"),
                          "cachegrind");
  const char *small = "cachegrind,dcache_size=1024,dcache_assoc=16";
  CU_ASSERT_STRING_EQUAL (
      machine_of ("dcache_assoc=0 dcache_size=1k machine=cachegrind"), small);
  CU_ASSERT_STRING_EQUAL (
      machine_of ("dcache_size=7,dcache_size=1024,dcache_assoc=16"), small);
}

TEST (any_number_of_sets_will_do)
{
  CU_ASSERT_STRING_EQUAL (machine_of ("icache_size=1536"),
                          "cachegrind,icache_size=1536");
  CU_ASSERT_STRING_EQUAL (machine_of ("llcache_size=1024M"),
                          "cachegrind,llcache_size=1073741824");
}

TEST (mistakes_are_named_with_a_remedy)
{
  ASSERT_CONTAINS (machine_of ("dcache=1"), "unknown option 'dcache'; use");
  ASSERT_CONTAINS (machine_of ("filter"), "'filter' has no value");
  ASSERT_CONTAINS (machine_of ("filter=n"), "'n'; use yes or no");
  ASSERT_CONTAINS (machine_of ("machine=vax"), "'vax'; use machine=cachegrind");
  ASSERT_CONTAINS (machine_of ("dcache_size=32KB"), "'32KB'; use a whole");
  ASSERT_CONTAINS (machine_of ("dcache_size="), "''; use a whole");
  ASSERT_CONTAINS (machine_of ("dcache_assoc=-1"), "'-1'; use a whole");
  ASSERT_CONTAINS (machine_of ("dcache_size=1025M"), "up to 1024M");
  ASSERT_CONTAINS (machine_of ("dcache_size=17592186044416M"), "up to 1024M");
  ASSERT_CONTAINS (machine_of ("dcache_size=0"), "multiple of 512");
  ASSERT_CONTAINS (machine_of ("dcache_assoc=3"), "multiple of 192");
  ASSERT_CONTAINS (machine_of ("icache_block_size=48"), "48; use a power");
  ASSERT_CONTAINS (machine_of ("icache_block_size=4"), "from 8 to 4096");
  ASSERT_CONTAINS (machine_of ("icache_block_size=8K"), "from 8 to 4096");
}
