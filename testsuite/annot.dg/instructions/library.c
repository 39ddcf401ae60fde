/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each function of libprof's abi/library.def makes one access for each line
   that it must touch.  TEXT is 200 letters and a null, or 4 lines, with a 'b'
   at 100, in the second line.  OTHER is the same up to 150, in the third.  */
/* { dg-do run } */
/* { dg-options "-O1 -fno-builtin -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

#define _GNU_SOURCE
#include <string.h>
#include <strings.h>

void *__memcpy_chk (void *, const void *, size_t, size_t);
void *__memmove_chk (void *, const void *, size_t, size_t);
void *__mempcpy_chk (void *, const void *, size_t, size_t);
void *__memset_chk (void *, int, size_t, size_t);
void __explicit_bzero_chk (void *, size_t, size_t);
char *__strcpy_chk (char *, const char *, size_t);
char *__stpcpy_chk (char *, const char *, size_t);
char *__strncpy_chk (char *, const char *, size_t, size_t);
char *__stpncpy_chk (char *, const char *, size_t, size_t);
char *__strcat_chk (char *, const char *, size_t);
char *__strncat_chk (char *, const char *, size_t, size_t);

/* Older C libraries lack this one.  */
int __memcmpeq (const void *, const void *, size_t);
asm (".pushsection .text; __memcmpeq: jmp memcmp@PLT; .popsection");

#define ROOM 1024
#define LINED __attribute__ ((aligned (64)))
char text[ROOM] LINED, other[ROOM] LINED, upper[ROOM] LINED, to[ROOM] LINED;
char just_a[] LINED = "a", just_b[] LINED = "b", a_b_a[] LINED = "aba";
volatile long sink;

#define USE(call) sink = (long)call

int
main (void)
{
  for (int i = 0; i < 200; i++)
    {
      text[i] = i == 100 ? 'b' : 'a';
      other[i] = i == 150 ? 'c' : text[i];
      upper[i] = other[i] - 'a' + 'A';
    }

  USE (memcpy (to, text, 128)); /* { dg-annot-expect kind call reads 2 writes 2 } */
  USE (memcpy (to + 1, text, 128)); /* { dg-annot-expect kind call reads 2 writes 3 } */
  USE (memcpy (to, text, 0)); /* { dg-annot-expect kind call reads 0 writes 0 } */
  USE (memmove (to, text + 63, 2)); /* { dg-annot-expect kind call reads 2 writes 1 } */
  USE (mempcpy (to, text, 129)); /* { dg-annot-expect kind call reads 3 writes 3 } */
  USE (__mempcpy (to, text, 129)); /* { dg-annot-expect kind call reads 3 writes 3 } */
  USE (__memcpy_chk (to, text, 129, ROOM)); /* { dg-annot-expect kind call reads 3 writes 3 } */
  USE (__memmove_chk (to, text, 129, ROOM)); /* { dg-annot-expect kind call reads 3 writes 3 } */
  USE (__mempcpy_chk (to, text, 129, ROOM)); /* { dg-annot-expect kind call reads 3 writes 3 } */
  USE (memccpy (to, text, 'b', ROOM)); /* { dg-annot-expect kind call reads 2 writes 2 } */

  USE (memset (to, 0, 320)); /* { dg-annot-expect kind call reads 0 writes 5 } */
  USE (__memset_chk (to, 0, 320, ROOM)); /* { dg-annot-expect kind call reads 0 writes 5 } */
  bzero (to, 320); /* { dg-annot-expect kind call reads 0 writes 5 } */
  explicit_bzero (to, 320); /* { dg-annot-expect kind call reads 0 writes 5 } */
  __explicit_bzero_chk (to, 320, ROOM); /* { dg-annot-expect kind call reads 0 writes 5 } */

  USE (memcmp (text, other, ROOM)); /* { dg-annot-expect kind call reads 6 writes 0 } */
  USE (memcmp (text, other, 64)); /* { dg-annot-expect kind call reads 2 } */
  USE (bcmp (text, other, ROOM)); /* { dg-annot-expect kind call reads 6 } */
  USE (__memcmpeq (text, other, ROOM)); /* { dg-annot-expect kind call reads 6 } */
  USE (strcmp (text, other)); /* { dg-annot-expect kind call reads 6 } */
  USE (strcmp (text, text)); /* { dg-annot-expect kind call reads 8 } */
  USE (strcoll (text, other)); /* { dg-annot-expect kind call reads 6 } */
  USE (strncmp (text, other, 65)); /* { dg-annot-expect kind call reads 4 } */
  USE (strcasecmp (text, upper)); /* { dg-annot-expect kind call reads 6 } */
  USE (strncasecmp (text, upper, 65)); /* { dg-annot-expect kind call reads 4 } */

  USE (memchr (text, 'b', ROOM)); /* { dg-annot-expect kind call reads 2 } */
  USE (memchr (text, 'z', ROOM)); /* { dg-annot-expect kind call reads 16 } */
  USE (rawmemchr (text, 'b')); /* { dg-annot-expect kind call reads 2 } */
  USE (memrchr (text, 'b', ROOM)); /* { dg-annot-expect kind call reads 15 } */
  USE (strchr (text, 'b')); /* { dg-annot-expect kind call reads 2 } */
  USE (strchrnul (text, 'z')); /* { dg-annot-expect kind call reads 4 } */
  USE (strrchr (text, 'b')); /* { dg-annot-expect kind call reads 4 } */

  /* These also read the line of what they look for.  */
  USE (memmem (text, ROOM, a_b_a, 3)); /* { dg-annot-expect kind call reads 3 } */
  USE (strstr (text, a_b_a)); /* { dg-annot-expect kind call reads 3 } */
  USE (strstr (upper, a_b_a)); /* { dg-annot-expect kind call reads 5 } */
  USE (strspn (text, just_a)); /* { dg-annot-expect kind call reads 3 } */
  USE (strcspn (text, just_b)); /* { dg-annot-expect kind call reads 3 } */
  USE (strpbrk (text, just_b)); /* { dg-annot-expect kind call reads 3 } */

  USE (strlen (text)); /* { dg-annot-expect kind call reads 4 } */
  USE (strnlen (text, 64)); /* { dg-annot-expect kind call reads 1 } */
  USE (strdup (text)); /* { dg-annot-expect kind call reads 4 } */
  USE (strndup (text, 65)); /* { dg-annot-expect kind call reads 2 } */

  USE (strcpy (to, text)); /* { dg-annot-expect kind call reads 4 writes 4 } */
  USE (stpcpy (to, text)); /* { dg-annot-expect kind call reads 4 writes 4 } */
  USE (__strcpy_chk (to, text, ROOM)); /* { dg-annot-expect kind call reads 4 writes 4 } */
  USE (__stpcpy_chk (to, text, ROOM)); /* { dg-annot-expect kind call reads 4 writes 4 } */
  USE (strncpy (to, text, ROOM)); /* { dg-annot-expect kind call reads 4 writes 16 } */
  USE (stpncpy (to, text, 64)); /* { dg-annot-expect kind call reads 1 writes 1 } */
  USE (__strncpy_chk (to, text, ROOM, ROOM)); /* { dg-annot-expect kind call reads 4 writes 16 } */
  USE (__stpncpy_chk (to, text, ROOM, ROOM)); /* { dg-annot-expect kind call reads 4 writes 16 } */

  /* These first read TO, which grows from 200 letters to 400, 600, 640, 703.  */
  USE (strcat (to, text)); /* { dg-annot-expect kind call reads 8 writes 4 } */
  USE (__strcat_chk (to, text, ROOM)); /* { dg-annot-expect kind call reads 11 writes 4 } */
  USE (strncat (to, text, 40)); /* { dg-annot-expect kind call reads 11 writes 2 } */
  USE (__strncat_chk (to, text, 63, ROOM)); /* { dg-annot-expect kind call reads 12 writes 1 } */
  return 0;
}
