/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate sample.  */
#include <inttypes.h>
#include <limits.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "tool/commands/commands.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"
#include "tool/common/selection.h"
#include "tool/sampling/follower.h"
#include "tool/sampling/perf.h"

/* With fewer, much of what the profile says is chance.  */
#define ENOUGH_SAMPLES 100

/* What each sample copies of the stack; doc/reference/perf.md has the costs.
   The second is the most that perf takes.  */
#define DEFAULT_STACK_BYTES 32768
#define MAX_STACK_BYTES 65528

/* perf has a buffer for each CPU, which should hold this many samples.  It is
   locked in memory, and perf's own size is what any user may lock.  */
#define BUFFERED_SAMPLES 128
#define PERF_BUFFER_BYTES (512 << 10)

#define LAST_SHELL_DESCRIPTOR 9

#define PARANOID_ADVICE                                                        \
  "set kernel.perf_event_paranoid to 2 or less with sysctl, and in a "         \
  "container allow perf_event_open"

/* What to sample: PROGRAM, or else PROCESS, for as long as any PROGRAM runs. */
struct subject
{
  char **program; /* It may have no words.  */
  pid_t process;  /* Or 0.  */
};

static uint64_t
buffer_bytes (const struct annot_event_plan *plan)
{
  struct rlimit limit = { 0 };
  getrlimit (RLIMIT_MEMLOCK, &limit);
  uint64_t most = MIN (limit.rlim_cur / (rlim_t)sysconf (_SC_NPROCESSORS_CONF),
                       (uint64_t)BUFFERED_SAMPLES * plan->stack_bytes);
  uint64_t bytes = PERF_BUFFER_BYTES;
  while (2 * bytes <= most)
    bytes *= 2;
  return bytes;
}

/* perf record takes standard output for its data.  A shell gives the program
   ours back, from the descriptor OUTPUT.  Asking for the kernel's part of a
   stack, even an empty one, would take privilege.  perf opens CONTROL by name,
   so that the program does not inherit it.  */
static char **
record_command (const struct annot_event_plan *plan, int output, int control,
                struct subject subject)
{
  struct strings words = { 0 };
  ADD_STRINGS (&words, "perf", "record", "--quiet", "--output=-",
               "--no-bpf-event", "--user-callchains");
  ADD_STRINGS (&words, "--control",
               lasting_text ("fifo:/proc/%d/fd/%d", getpid (), control));
  ADD_STRINGS (&words, "--event",
               plan->booster
                   ? lasting_text ("%s,%s", plan->events, plan->booster)
                   : plan->events);
  ADD_STRINGS (&words, "--freq", plan->frequency);
  ADD_STRINGS (&words, "--mmap-pages",
               lasting_text ("%" PRIu64 "B", buffer_bytes (plan)));
  if (subject.process)
    ADD_STRINGS (&words, "--pid", lasting_text ("%d", subject.process));
  if (*subject.program)
    ADD_STRINGS (&words, "--", _PATH_BSHELL, "-c",
                 lasting_text ("exec \"$@\" >&%d %d>&-", output, output), "sh");
  add_strings (&words, subject.program);
  return words.items;
}

/* The shell can name only descriptors of one digit.  */
static int
copy_output (void)
{
  int copy = dup (STDOUT_FILENO);
  if (copy <= LAST_SHELL_DESCRIPTOR)
    return copy;
  close (copy);
  return dup2 (STDOUT_FILENO, LAST_SHELL_DESCRIPTOR);
}

/* Fill RECORDING, and return perf's wait status, which is any program's.  */
static int
record (struct annot_recording *recording, const char *perf,
        const struct annot_event_plan *plan, struct subject subject)
{
  /* Reading changes the environment; see binary/binary.c.  */
  char **environment = dupargv (environ);
  int output = copy_output ();
  struct follower follower;
  dup2 (start_following (&follower, recording, plan), STDOUT_FILENO);

  int status = 0;
  if (!run_program (perf,
                    record_command (plan, output, follower.control[0], subject),
                    environment, &status))
    fatal_system (perf, "run");
  dup2 (output, STDOUT_FILENO);
  close (output);
  freeargv (environment);

  if (!finish_following (&follower))
    fatal (NULL,
           "perf has failed; 'perf record -e %s true' may show why.  If it "
           "is not allowed to sample, " PARANOID_ADVICE,
           plan->events);
  return status;
}

/* FREQUENCY is the user's, or null.  */
static struct annot_event_plan
plan_events (const char *frequency, unsigned stack_bytes)
{
  struct annot_event_plan plan = { .stack_bytes = stack_bytes };
  int refusal = annot_plan_events (&plan, annot_try_event, &lasting);
  if (refusal)
    fatal (NULL,
           "the kernel does not allow sampling (%s); " PARANOID_ADVICE
           ", or use 'gen_annotate run'",
           strerror (refusal));
  if (frequency)
    {
      plan.frequency = frequency;
      plan.booster = NULL;
    }
  return plan;
}

/* Find out before the run if either would fail.  PROGRAM may be null.  */
static void
check_files (const char *program, const char *output)
{
  char *path = program ? require_program (program) : NULL;
  if (path && access (path, X_OK) != 0)
    fatal_system (path, "run");

  if (is_standard (output))
    usage_error ("standard output is the program's; name a file");
  check_output (output);
}

static void
save (struct annot_recording *recording, const struct annot_event_plan *plan,
      const char *program, const char *output)
{
  check_selection (recording);
  if (recording->n_hits == 0)
    fatal (program,
           "there are no samples, so '%s' is untouched; sample a run that "
           "computes for longer",
           output);
  save_recording (recording, output, true);
  fprintf (stderr, "gen_annotate: wrote %zu samples of %s to %s\n",
           recording->n_hits, plan->description, output);
  if (recording->n_hits < ENOUGH_SAMPLES)
    warn_about (program, "so few samples say little; sample a longer run, or "
                         "raise --frequency");
}

static const char *
name_of (struct subject subject)
{
  if (!subject.process)
    return subject.program[0];
  static char path[PATH_MAX];
  if (readlink (lasting_text ("/proc/%d/exe", subject.process), path,
                sizeof path - 1)
      < 0)
    fatal_system (lasting_text ("process %d", subject.process),
                  "find its program");
  if (access (path, F_OK) != 0 && strstr (path, " (deleted)"))
    fatal (path, "the process's program is gone, and its source lines with "
                 "it; start the new one");
  return path;
}

int
sample_main (int argc, char **argv)
{
  const char *output = NULL, *frequency = NULL, *process = NULL;
  uint64_t stack_bytes = DEFAULT_STACK_BYTES;
  struct annot_thread_filter selection = { 0 };
  const struct command_option options[]
      = { { "output", 'o', .text = &output },
          { "frequency", 'F', .text = &frequency },
          { "pid", 'p', .text = &process },
          { "stack-size", .number = &stack_bytes },
          { .more = selection_options (&selection, NULL) } };
  read_options (argc, argv, "+", options);
  uint64_t hertz;
  if (frequency
      && !(annot_is_count (frequency, &hertz) && hertz > 0
           && hertz <= INT32_MAX))
    usage_error ("frequency '%s' is not a number of samples a second",
                 frequency);
  if (stack_bytes == 0 || stack_bytes > MAX_STACK_BYTES)
    usage_error ("--stack-size takes from 1 to %d bytes", MAX_STACK_BYTES);
  if (optind == argc && !process)
    usage_error ("no program to run");

  struct subject subject
      = { argv + optind, process ? require_process (process) : 0 };
  const char *name = name_of (subject);
  if (!output)
    output = lasting_text ("%s.annot", lbasename (name));
  char *perf = find_perf ();
  check_files (subject.program[0], output);
  struct annot_event_plan plan
      = plan_events (frequency, roundup (stack_bytes, sizeof (uint64_t)));

  /* Another thread fills the recording.  */
  struct annot_arena arena = heap_arena ();
  struct annot_recording *recording = annot_recording_new (&arena);
  recording->tasks.selection = selection;
  int status = record (recording, perf, &plan, subject);
  save (recording, &plan, name, output);
  return *subject.program ? end_like (status) : EXIT_SUCCESS;
}
