/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: rings SIDE FILE
   Draws grainy rings on a square, and saves that as a PNG file.  */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

static unsigned char
shade (unsigned x, unsigned y)
{
  unsigned grain = (x * 2654435761u ^ y * 40503u) * 2246822519u >> 26;
  return (x * x + y * y) / 512 + grain;
}

int
main (int argc, char **argv)
{
  int side = argc == 3 ? atoi (argv[1]) : 0;
  unsigned char *pixels = side > 0 ? calloc (side, side) : NULL;
  if (!pixels)
    return 2;

  for (int x = 0; x < side; x++)
    for (int y = 0; y < side; y++)
      pixels[y * side + x] = shade (x, y);

  int is_saved = stbi_write_png (argv[2], side, side, 1, pixels, side);
  free (pixels);
  return !is_saved;
}
