/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep replacing the older of two open libraries, and check that memory stays
   level.  Each is opened 300 times and asked for 10 reads each time.  */
#include "../../inputs/runtime.h"
#include <dlfcn.h>

int
main (void)
{
  const char *paths[] = { "./one.so", "./two.so" };
  void *open_libraries[2] = { 0 };
  long early = 0;
  for (int i = 0; i < 600; i++)
    {
      if (open_libraries[i % 2])
        dlclose (open_libraries[i % 2]);
      CHECK (open_libraries[i % 2] = dlopen (paths[i % 2], RTLD_NOW));
      ((void (*) (int)) dlsym (open_libraries[i % 2], "work")) (10);
      /* Draining the streams takes some memory, the first time.  */
      if (i == 20)
        ((void (*) (int)) dlsym (open_libraries[0], "work")) (50000);
      if (i == 40)
        early = mapped_pages ();
    }
  CHECK (mapped_pages () == early);
}
