/* SPDX-License-Identifier: MIT */
/* Reading a module's tables, and working out who it is and where its code
   would be without probes.  */

#include "modules/module.h"

#include <errno.h>
#include <sys/auxv.h>
#include <sys/param.h>

#include "abi/events.h"
#include "base/sort.h"
#include "base/pages.h"
#include "base/segments.h"

#define FOR_EACH_ENTRY(f, module)                                              \
  for (const struct annot_function_entry *f                                    \
       = (const void *)annot_follow (&(module)->tables);                       \
       (const char *)f < annot_follow (&(module)->tables_end);                 \
       f = (const void *)((const char *)f + f->bytes))

bool
annot_module_is_readable (const struct annot_module_entry *entry)
{
  if (entry->version != ANNOT_ABI_VERSION)
    return false;
  FOR_EACH_ENTRY (function, entry)
  if (function->version != ANNOT_ABI_VERSION)
    return false;
  return true;
}

bool
annot_module_has_tables (const struct annot_module_entry *entry)
{
  const char *among = annot_follow (&entry->among_tables);
  return among >= annot_follow (&entry->tables)
         && among <= annot_follow (&entry->tables_end);
}

static int
compare_parts (const void *a, const void *b)
{
  const struct annot_part *left = a, *right = b;
  return ANNOT_COMPARE (left->probed_start, right->probed_start);
}

static bool
read_functions (struct annot_module *module)
{
  size_t count = 0;
  FOR_EACH_ENTRY (entry, module->entry)
  count++;
  module->functions = ANNOT_NEW (&module->arena, struct annot_function, count);
  module->parts
      = ANNOT_NEW (&module->arena, struct annot_part, count * ANNOT_PARTS);
  if (module->arena.exhausted)
    return false;

  FOR_EACH_ENTRY (entry, module->entry)
  {
    struct annot_function *function = &module->functions[module->n_functions++];
    *function = (struct annot_function){ 0 };
    annot_function_point (function, entry);
    for (unsigned i = 0; i < ANNOT_PARTS; i++)
      if (entry->parts[i].probed_start)
        module->parts[module->n_parts++] = (struct annot_part){
          (uintptr_t)annot_follow (&entry->parts[i].probed_start), function, i
        };
  }
  return annot_sort (module->parts, module->n_parts, sizeof *module->parts,
                     compare_parts, &module->arena);
}

/* Do as the linker would have done with the unprobed sections.  It would have
   kept their order, and whatever unprobed code lies between them.  */
static void
lay_out (struct annot_module *module)
{
  /* A gap shorter than this is only padding.  */
  const uint64_t usual_alignment = 16;

  uint64_t section = 0, end = 0, probed_end = 0;
  uint32_t end_in_section = UINT32_MAX;
  for (size_t i = 0; i < module->n_parts; i++)
    {
      const struct annot_part *part = &module->parts[i];
      const struct annot_part_entry *entry
          = &part->function->entry->parts[part->index];
      if (entry->start < end_in_section)
        {
          uint64_t gap = (part->probed_start - probed_end) & -usual_alignment;
          uint64_t alignment = entry->section_alignment;
          section = i ? (end + gap + alignment - 1) & -alignment
                      : part->probed_start;
        }
      part->function->section_addresses[part->index] = section;
      end_in_section = entry->end;
      end = section + entry->end;
      probed_end = part->probed_start + entry->probed_bytes;
    }
}

/* Mix the BYTES at WORDS into DIGEST.  */
static uint64_t
mix (uint64_t digest, const uint32_t *words, size_t bytes)
{
  for (size_t i = 0; i < bytes / sizeof *words; i++)
    digest = (digest ^ digest >> 29 ^ words[i]) * UINT64_C (0x9e3779b97f4a7c15);
  return digest;
}

/* If OBJECT is the module DATA, take its name.  Mix its ELF notes, which
   include the linker's build id, into the digest.  */
static int
identify (struct dl_phdr_info *object, size_t size, void *data)
{
  (void)size;
  struct annot_module *module = data;
  if (!annot_segment_at (object, (uintptr_t)module->entry))
    return 0;

  module->is_program = annot_segment_at (object, getauxval (AT_ENTRY));
  module->path = module->is_program ? "/proc/self/exe" : object->dlpi_name;
  module->base = object->dlpi_addr;
  if (!module->is_program)
    module->name = basename (object->dlpi_name);
  ANNOT_FOR_EACH_SEGMENT (segment, object)
  if (segment->p_type == PT_NOTE)
    module->digest
        = mix (module->digest,
               (const uint32_t *)(object->dlpi_addr + segment->p_vaddr),
               segment->p_memsz);
  return 1;
}

/* Name the module and take its digest.  Many programs are called a.out, so
   the name includes the source of "main".  */
static bool
find_identity (struct annot_module *module)
{
  module->name = program_invocation_short_name;
  dl_iterate_phdr (identify, module);

  const char *source = NULL;
  for (size_t i = 0; i < module->n_functions; i++)
    {
      const struct annot_function *f = &module->functions[i];
      module->digest
          = mix (module->digest, &f->entry->version, sizeof *f->entry);
      module->digest = mix (module->digest, (const uint32_t *)f->origins,
                            f->entry->origins * sizeof *f->origins);
      if (strcmp (annot_function_name (f), "main") == 0)
        source = annot_follow (&f->files[f->origins[0].file].path);
    }

  char *name
      = ANNOT_NEW (&module->arena, char,
                   strlen (module->name) + (source ? strlen (source) : 0) + 2);
  if (!name)
    return false;
  char *end = stpcpy (name, module->name);
  if (source)
    stpcpy (stpcpy (end, "@"), source);
  module->name = name;
  return true;
}

struct annot_module *
annot_module_open (const struct annot_module_entry *entry)
{
  struct annot_arena arena = { .get_chunk = annot_map };
  struct annot_module *module = ANNOT_NEW (&arena, struct annot_module, 1);
  if (!module)
    return NULL;
  *module = (struct annot_module){ .entry = entry, .arena = arena };
  if (!read_functions (module) || !find_identity (module))
    {
      annot_module_close (module);
      return NULL;
    }
  lay_out (module);
  return module;
}

void
annot_module_close (struct annot_module *module)
{
  struct annot_arena arena = module->arena;
  annot_arena_release (&arena, annot_unmap);
}

static size_t
count_ids (const struct annot_function *function)
{
  return function->entry->runs + function->entry->accesses;
}

static bool
keep_ids (struct annot_module *module)
{
  const struct annot_function *end = module->functions + module->n_functions;
  size_t count = 0;
  for (const struct annot_function *f = module->functions; f < end; f++)
    count += count_ids (f);
  uint32_t *ids = ANNOT_NEW (&module->arena, uint32_t, count);
  module->kept_ids = ids;
  for (const struct annot_function *f = module->functions; ids && f < end; f++)
    ids = mempcpy (ids, annot_follow (&f->entry->ids),
                   count_ids (f) * sizeof *ids);
  return ids;
}

/* The tables refer to the strings by distance, so the copies keep theirs.  The
   pages between them are never touched.  */
static bool
keep_tables (struct annot_module *module)
{
  const char *tables = annot_follow (&module->entry->tables);
  const char *tables_end = annot_follow (&module->entry->tables_end);
  const char *strings = annot_follow (&module->entry->strings);
  const char *strings_end = annot_follow (&module->entry->strings_end);
  const char *start = MIN (tables, strings);
  char *copy = annot_map (MAX (tables_end, strings_end) - start);
  if (!copy)
    return false;
  memcpy (copy + (tables - start), tables, tables_end - tables);
  memcpy (copy + (strings - start), strings, strings_end - strings);

  for (size_t i = 0; i < module->n_functions; i++)
    {
      struct annot_function *function = &module->functions[i];
      const char *entry = (const char *)function->entry;
      annot_function_point (function, (const void *)(copy + (entry - start)));
    }
  return true;
}

bool
annot_module_unload (struct annot_module *module)
{
  bool ok = module->kept_ids || !module->n_functions
            || (keep_ids (module) && keep_tables (module));
  module->entry = NULL;
  return ok;
}

bool
annot_module_reload (struct annot_module *module,
                     const struct annot_module *fresh)
{
  if (module->entry || module->digest != fresh->digest
      || strcmp (module->name, fresh->name) != 0)
    return false;

  const uint32_t *ids = module->kept_ids;
  for (size_t i = 0; i < fresh->n_functions; i++)
    {
      const struct annot_function *f = &fresh->functions[i];
      memcpy (annot_follow (&f->entry->ids), ids, count_ids (f) * sizeof *ids);
      ids += count_ids (f);
    }
  for (size_t i = 0; i < fresh->n_parts; i++)
    module->parts[i].probed_start = fresh->parts[i].probed_start;
  module->entry = fresh->entry;
  return true;
}

const struct annot_function *
annot_module_function_at (const struct annot_module *module, uintptr_t address)
{
  /* A call of mcount may come before a function's first probe.  */
  const uintptr_t longest_preamble = 16;

  size_t low = 0, high = module->n_parts;
  while (low < high)
    {
      size_t middle = (low + high) / 2;
      if (module->parts[middle].probed_start < address)
        low = middle + 1;
      else
        high = middle;
    }
  return low < module->n_parts
                 && module->parts[low].probed_start - address < longest_preamble
             ? module->parts[low].function
             : NULL;
}

static uint32_t
first_id (const struct annot_function *function, bool of_runs)
{
  return of_runs ? function->first_run : function->first_instruction;
}

/* Modules are listed in the order of their ids.  */
static const struct annot_function *
function_with (const struct annot_module *module, uint32_t id, bool of_runs)
{
  for (const struct annot_module *later = module->next; later;
       later = later->next)
    if (later->n_functions && first_id (later->functions, of_runs) <= id)
      module = later;
  size_t low = 0;
  for (size_t high = module->n_functions; high - low > 1;)
    {
      size_t middle = (low + high) / 2;
      *(first_id (&module->functions[middle], of_runs) <= id ? &low : &high)
          = middle;
    }
  return &module->functions[low];
}

const struct annot_function *
annot_function_of_run (const struct annot_module *modules, uint32_t id)
{
  return function_with (modules, id, true);
}

const struct annot_function *
annot_function_of_instruction (const struct annot_module *modules, uint32_t id)
{
  return function_with (modules, id, false);
}
