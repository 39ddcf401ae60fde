/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs every test that has registered itself; see unit.h.  */
#include <stdbool.h>
#include <stdlib.h>

#include <CUnit/Basic.h>

#include "unit.h"

void
register_test (const char *file, const char *name, CU_TestFunc test)
{
  CU_set_error_action (CUEA_ABORT);
  if (!CU_registry_initialized ())
    CU_initialize_registry ();
  CU_pSuite suite = CU_get_suite (file);
  CU_add_test (suite ? suite : CU_add_suite (file, NULL, NULL), name, test);
}

int
main (void)
{
  /* CU_basic_run_tests succeeds even when tests fail.  */
  CU_basic_run_tests ();
  bool passed
      = CU_get_number_of_tests_run () > 0 && CU_get_number_of_failures () == 0;
  CU_cleanup_registry ();
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
