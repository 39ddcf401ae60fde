! SPDX-License-Identifier: GPL-3.0-or-later
! The one plugin serves Fortran too.
! { dg-options "-O2 -fplugin-arg-annot-dump=dump" }

subroutine double(x)
  real :: x
  x = 2 * x
end subroutine

! { dg-final { scan-file dump {^statement\tdouble_\t1\t.*fortran.f90:7:\d+\t-\t_1 = \*x;} } }
