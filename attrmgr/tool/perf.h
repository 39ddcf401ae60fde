/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the subcommands sample and import-perf share: running perf, and saving
   what it recorded.  All of it exits on failure.  */
#ifndef ANNOT_TOOL_PERF_H
#define ANNOT_TOOL_PERF_H

#include <stdio.h>
#include <sys/types.h>

#include "perf/recording.h"

/* The path of perf, to be freed.  */
char *find_perf (void);

/* A command of perf's that is running.  Keys typed at the terminal do not
   interrupt it.  */
struct perf_command
{
  pid_t process;
  FILE *output;
  FILE *messages;
};

/* Start `perf script' on the recording at the descriptor DATA.  */
struct perf_command start_perf_script (int data);

/* Wait for COMMAND.  If it has failed, pass on what it said and return false.
 */
bool finish_perf_command (struct perf_command *command);

/* Tell RECORDING which builds ran in the file at the descriptor DATA.  */
void read_builds (struct annot_recording *recording, int data);

/* Write RECORDING, which has samples, to the annotation file at PATH, say what
   kept samples from their lines, and close it.  */
void save_recording (struct annot_recording *recording, const char *path);

#endif
