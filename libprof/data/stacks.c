/* SPDX-License-Identifier: MIT */
/* Where a thread's stack is.  pthread_getattr_np would use the program's heap,
   so the kernel is asked instead.  */

#include <sys/auxv.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "base/kernel.h"
#include "data/objects.h"

/* How far an unlimited stack is taken to grow.  */
#define MAX_STACK_BYTES (UINT64_C (1) << 34)

/* A line of /proc/self/maps starts "START-END ".  */
struct mapping
{
  uint64_t bounds[2];
  unsigned field;
  uint64_t end_of_last;
};

/* Take the next character C.  True once MAPPING is the one that has ADDRESS. */
static bool
parse (struct mapping *mapping, char c, uint64_t address)
{
  if (c == '\n')
    *mapping = (struct mapping){ .end_of_last = mapping->bounds[1] };
  else if (c == '-' || c == ' ')
    mapping->field++;
  else if (mapping->field < 2)
    mapping->bounds[mapping->field] = mapping->bounds[mapping->field] << 4
                                      | (c <= '9' ? c - '0' : c - 'a' + 10);
  return mapping->field == 2 && mapping->bounds[0] <= address
         && address < mapping->bounds[1];
}

static bool
find_mapping (struct mapping *mapping, uint64_t address)
{
  int file = annot_open ("/proc/self/maps");
  if (file < 0)
    return false;
  /* The caller holds the process's lock, and may have a small stack.  */
  static char text[4096];
  bool found = false;
  for (long count;
       !found && (count = syscall (SYS_read, file, text, sizeof text)) > 0;)
    for (long i = 0; !found && i < count; i++)
      found = parse (mapping, text[i], address);
  syscall (SYS_close, file);
  return found;
}

/* The first thread's stack starts with what the kernel gave it, and grows.  */
static bool
add_first_stack (struct annot_objects *objects)
{
  struct mapping mapping = { 0 };
  struct rlimit limit;
  if (!find_mapping (&mapping, getauxval (AT_RANDOM))
      || getrlimit (RLIMIT_STACK, &limit) != 0)
    return true;
  uint64_t end = mapping.bounds[1];
  uint64_t bytes
      = MIN (end - mapping.end_of_last, MIN (limit.rlim_cur, MAX_STACK_BYTES));
  return annot_owners_paint (&objects->owners, end - bytes, bytes,
                             ANNOT_STACK_OWNER, false);
}

/* Another's lies between a guard page and its thread pointer.  One with no
   guard is in a block of the program's, which stays its owner.  */
bool
annot_add_stack (struct annot_objects *objects)
{
  if (annot_thread_id () == getpid ())
    return add_first_stack (objects);
  struct mapping mapping = { 0 };
  uint64_t end = (uintptr_t)__builtin_thread_pointer ();
  return !find_mapping (&mapping, end)
         || mapping.end_of_last != mapping.bounds[0]
         || annot_owners_paint (&objects->owners, mapping.bounds[0],
                                end - mapping.bounds[0], ANNOT_STACK_OWNER,
                                false);
}
