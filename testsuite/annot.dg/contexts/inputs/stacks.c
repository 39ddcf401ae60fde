/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each argument names a way of getting to touch.  */
#include "touch.h"

#include <alloca.h>
#include <annot.h>
#include <sys/time.h>
#include <ucontext.h>

static APART void shared (int first, int count) { touch (first, count); NO_TAIL (); }
static inline __attribute__ ((always_inline)) void inlined (void) { MISS (30); }
static APART void few (void) { shared (60000, 10); NO_TAIL (); }
static APART void many (void) { shared (61000, 200); NO_TAIL (); }
static APART void plain (void) { few (); many (); inlined (); MISS (5); }

static APART void down (int n) { if (n) down (n - 1); else MISS (7); NO_TAIL (); }
static void odd (int n);
static APART void even (int n) { if (n) odd (n - 1); else MISS (11); NO_TAIL (); }
static APART void odd (int n) { even (n - 1); NO_TAIL (); }
static APART void recursion (void) { down (50000); even (1000); MISS (3); }

static APART void last (void) { MISS (20); }
static APART void middle (void) { last (); }
static APART void first (void) { middle (); }
static APART void tail (void) { first (); MISS (4); }

static jmp_buf target;
static APART void leap (int n) { if (n) leap (n - 1); else { MISS (6); longjmp (target, 1); } NO_TAIL (); }
static APART void jump (void) { if (!setjmp (target)) leap (5); MISS (9); }

static APART int compare (const void *a, const void *b) { static int n; touch (50000 + n++, 1); return 0; }
static APART void sort (void) { int pair[2] = { 0 }; qsort (pair, 2, sizeof *pair, compare); NO_TAIL (); }
static APART void callback (void) { sort (); sort (); MISS (8); }

static APART void at_end (void) { MISS (26); getpid (); }
static APART void at_very_end (void) { MISS (27); getpid (); }
static APART void callbacks (void) { atexit (at_very_end); atexit (at_end); exit (0); }

typedef void step (const char *);
static step *steps[];
static APART void add (const char *code) { touch (30000 + *code, 1); steps[code[1] % 4] (code + 1); }
static APART void multiply (const char *code) { touch (31000 + *code, 1); steps[code[1] % 4] (code + 1); }
static APART void start (const char *code) { steps[*code % 4] (code); }
static APART void stop (const char *code) { MISS (28); }
static step *steps[] = { stop, add, multiply, start };
static APART void interpret (void) { start ("\1\2\5\6\11"); NO_TAIL (); }

static APART void eight (int a, int b, int c, int d, int e, int f, int g, int h) { MISS (12); }
static APART void grown (int bytes) { __asm__ volatile ("" : : "r" (alloca (bytes))); eight (1, 2, 3, 4, 5, 6, 7, 8); MISS (13); }
static APART void frames (void) { grown (100000); MISS (14); }

static sigjmp_buf out_of_handler;
static APART void handler (int number) { if (number == SIGUSR2) siglongjmp (out_of_handler, 1); MISS (15); }
static APART void interrupted (void) { raise (SIGUSR1); MISS (16); raise (SIGUSR2); NO_TAIL (); }
static APART void
signals (void)
{
  char room[1 << 16];
  sigaltstack (&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, NULL);
  handle (SIGUSR1, handler, SA_ONSTACK);
  handle (SIGUSR2, handler, SA_ONSTACK);
  if (!sigsetjmp (out_of_handler, 1))
    interrupted ();
  MISS (17);
  sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
}

static volatile int ticks;
static void tick (int number) { ticks++; }
static APART void inner (void) { NO_TAIL (); }
static APART void outer (void) { inner (); NO_TAIL (); }
static APART void
storm (void)
{
  handle (SIGALRM, tick, 0);
  setitimer (ITIMER_REAL, &(struct itimerval){ { 0, 300 }, { 0, 300 } }, NULL);
  while (ticks < 1000)
    outer ();
  setitimer (ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
}

/* Both coroutines wait in the same two functions.  */
static ucontext_t scheduler, contexts[2];
static APART void yield (int self) { swapcontext (&contexts[self], &scheduler); NO_TAIL (); }
static APART void
work (int self, int count)
{
  for (int round = 0; round < 3; round++)
    {
      yield (self);
      touch (40000 + 1000 * self + 300 * round, count);
    }
  NO_TAIL ();
}
static APART void left (void) { work (0, 10); NO_TAIL (); }
static APART void right (void) { work (1, 100); NO_TAIL (); }
static APART void
coroutines (void)
{
  static char stacks[2][1 << 16];
  for (int i = 0; i < 2; i++)
    {
      getcontext (&contexts[i]);
      contexts[i].uc_stack = (stack_t){ .ss_sp = stacks[i], .ss_size = sizeof *stacks };
      contexts[i].uc_link = &scheduler;
      makecontext (&contexts[i], i ? right : left, 0);
    }
  for (int turn = 0; turn < 8; turn++)
    swapcontext (&scheduler, &contexts[turn % 2]);
  MISS (18);
}

static APART void *worker (void *unused) { MISS (19); return NULL; }
static APART void threads (void) { join (spawn (worker, NULL)); join (spawn (worker, NULL)); MISS (21); }

static APART void after_reset (void) { MISS (22); annot_reset (); MISS (23); }
static APART void in_child (void) { MISS (24); IN_CHILD (0, MISS (25); exit (0)); }

int
main (int argc, char **argv)
{
#define WAY(name) if (strcmp (argv[1], #name) == 0) name ()
  WAY (plain); WAY (recursion); WAY (tail); WAY (jump); WAY (callback); WAY (frames);
  WAY (signals); WAY (storm); WAY (coroutines); WAY (threads); WAY (after_reset);
  WAY (in_child); WAY (callbacks); WAY (interpret);
  return 0;
}
