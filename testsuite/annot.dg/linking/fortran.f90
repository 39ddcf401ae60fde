! SPDX-License-Identifier: GPL-3.0-or-later
! A Fortran program with OpenMP, which its run-time library ends.
! { dg-do run }
! { dg-options "-O2 -fopenmp -fplugin-arg-annot-mode=probe" }
! { dg-annot-links "linked" }
! { dg-annot-unrepeatable "threads" }
! { dg-annot-status 3 }

program fill
  integer, volatile :: cells(1000)
  integer :: i

  !$omp parallel do num_threads (2)
  do i = 1, 1000
    cells(i) = i ! { dg-annot-expect kind store writes 1000 }
  end do
  print *, cells(1000)
  stop 3
end program
