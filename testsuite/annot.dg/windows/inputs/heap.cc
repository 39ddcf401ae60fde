/* Each round makes four blocks in four ways, and reads a share of its misses
   from each.  Nearly all are made between the windows.  */
#include <cstdlib>
#include <cstring>
constexpr size_t bytes = 1 << 17;

__attribute__ ((noipa)) static void
sweep (const volatile char *block, int times)
{
  while (times--)
    for (size_t at = 0; at < bytes; at += 64)
      block[at];
}

__attribute__ ((noipa)) static void *
by_tail_call ()
{
  return malloc (bytes);
}

static void *(*volatile by_pointer) (size_t) = malloc;
static char text[bytes];

int
main ()
{
  memset (text, 'x', bytes - 1);
  for (int round = 0; round < 3000; round++)
    {
      char *block = new char[bytes];
      sweep (block, 1);
      delete[] block;
      block = static_cast<char *> (by_tail_call ());
      sweep (block, 2);
      free (block);
      block = static_cast<char *> (by_pointer (bytes));
      sweep (block, 4);
      char *copy = strdup (text);
      sweep (copy, 3);
      free (copy);
      free (block);
    }
}
