/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/sampling/relay.h"

#include <linux/perf_event.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

#define FILE_HEADER_BYTES 16
#define USER_SPACE_BYTES (UINT64_C (1) << 56)

/* How the records of a name and of a mapping both start.  After its own fields,
   each ends in the time and the like.  */
struct task_record
{
  struct perf_event_header header;
  uint32_t process, thread;
};

struct mapping_record
{
  struct task_record task;
  uint64_t start, bytes, file_offset;
  char file[16];
};

/* EXEC is the record of the new name, and has so many BYTES.  */
static void
cover_mappings (const char *exec, size_t bytes, FILE *out)
{
  struct mapping_record cover
      = { .bytes = USER_SPACE_BYTES, .file = "[unknown]" };
  size_t fields = sizeof cover.task;
  if (bytes <= fields)
    return;
  fields += roundup (strnlen (exec + fields, bytes - fields) + 1,
                     sizeof (uint64_t));
  if (bytes < fields)
    return;
  memcpy (&cover.task, exec, sizeof cover.task);
  cover.task.header = (struct perf_event_header){
    PERF_RECORD_MMAP, PERF_RECORD_MISC_USER | PERF_RECORD_MISC_MMAP_DATA,
    (uint16_t)(sizeof cover + bytes - fields)
  };
  fwrite (&cover, sizeof cover, 1, out);
  fwrite (exec + fields, 1, bytes - fields, out);
}

size_t
relay_records (const char *bytes, size_t length, bool is_start, FILE *out)
{
  size_t written = 0, end = is_start ? FILE_HEADER_BYTES : 0;
  if (length < end)
    return 0;
  for (struct perf_event_header header; length - end >= sizeof header;)
    {
      memcpy (&header, bytes + end, sizeof header);
      if (header.size > length - end)
        break;

      /* It is for perf to complain of a size that is too small.  */
      const char *record = bytes + end;
      end += MAX (header.size, sizeof header);
      if (header.type == PERF_RECORD_COMM
          && (header.misc & PERF_RECORD_MISC_COMM_EXEC))
        {
          fwrite (bytes + written, 1, end - written, out);
          written = end;
          cover_mappings (record, header.size, out);
        }
    }
  fwrite (bytes + written, 1, end - written, out);
  return end;
}
