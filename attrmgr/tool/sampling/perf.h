/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the subcommands sample and import-perf share: running perf, and saving
   what it recorded.  All of it exits on failure.  */
#ifndef ANNOT_TOOL_SAMPLING_PERF_H
#define ANNOT_TOOL_SAMPLING_PERF_H

#include <stdio.h>
#include <sys/types.h>

#include "perf/recording.h"

/* The path of perf.  */
char *find_perf (void);

/* One that has no name, and that other programs do not inherit.  */
FILE *private_temporary_file (void);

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

/* Add all that SCRIPT prints to RECORDING, and wait for it.  Returns false if
   that fails, having said why.  */
bool read_perf_script (struct annot_recording *recording,
                       struct perf_command *script);

/* Tell RECORDING which builds ran in the file at the descriptor DATA.  */
void read_builds (struct annot_recording *recording, int data);

/* Exit if RECORDING had samples, but its selection took none.  */
void check_selection (const struct annot_recording *recording);

/* Write RECORDING, which has samples, to the annotation file at PATH, say what
   kept samples from their lines, and close it.  If it IS_FROM_HOST, the file
   names the core of this computer.  */
void save_recording (struct annot_recording *recording, const char *path,
                     bool is_from_host);

#endif
