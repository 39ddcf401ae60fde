/* SPDX-License-Identifier: MIT */
#include "core/token.h"

static int
hex_digit (char c)
{
  if (c >= '0' && c <= '9')
    return c - '0';
  if (c >= 'A' && c <= 'F')
    return c - 'A' + 10;
  if (c >= 'a' && c <= 'f')
    return c - 'a' + 10;
  return -1;
}

size_t
annot_unescape (char *token)
{
  char *out = token;
  for (const char *in = token; *in;)
    if (in[0] == '%' && hex_digit (in[1]) >= 0 && hex_digit (in[2]) >= 0)
      {
        *out = (char)(hex_digit (in[1]) * 16 + hex_digit (in[2]));
        out += *out != '\0';
        in += ANNOT_ESCAPE_BYTES;
      }
    else
      *out++ = *in++;
  *out = '\0';
  return (size_t)(out - token);
}
