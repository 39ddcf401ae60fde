# SPDX-License-Identifier: GPL-3.0-or-later
AC_INIT([table], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
