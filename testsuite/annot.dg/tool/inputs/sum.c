/* The source that sum.annot describes.  */
static int
get (const int *cell)
{
  return *cell;
}

int
main (void)
{
  int sum = 0;
  for (int i = 0; i < 4096; i++)
    sum += get (&cells[i]);
  show (sum);
}
