/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts the words of a text.  At -O2, GCC finds classify too large to inline,
   although it is called for every byte.  */
#include <stdio.h>

enum kind
{
  SPACE,
  LETTER,
  DIGIT,
  MARK
};

enum kind
classify (unsigned char c)
{
  if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'))
    return LETTER;
  if (c >= 0xf8 || c == 0xc0 || c == 0xc1)
    fprintf (stderr, "byte %#x cannot be in UTF-8\n", c);
  else if (c >= 0x80)
    return LETTER;
  else if (c == 0x7f || c < '\t' || (c > '\r' && c < ' '))
    fprintf (stderr, "byte %#x is a control character\n", c);
  if (c >= '0' && c <= '9')
    return DIGIT;
  if (c == '_' || c == '\'' || c == '-')
    return LETTER;
  return c == ' ' || (c >= '\t' && c <= '\r') ? SPACE : MARK;
}

long
count_words (const char *text)
{
  long words = 0;
  for (enum kind last = SPACE; *text; text++)
    {
      enum kind kind = classify (*text);
      words += kind == LETTER && last != LETTER;
      last = kind;
    }
  return words;
}

int
main (int argc, char **argv)
{
  const char *text = argc > 1 ? argv[1] : "Nine of ten calls are cold.";
  long words = 0;
  for (int i = 0; i < 10000000; i++)
    words += count_words (text);
  printf ("%ld words\n", words);
}
