# SPDX-License-Identifier: GPL-3.0-or-later
project('table', 'c', default_options: ['buildtype=debugoptimized'])
count = custom_target('count', output: 'count.h',
                      command: [executable('generate', 'generate.c'), '@OUTPUT@'])
executable('prog', 'main.c', link_with: shared_library('table', 'table.c', count))
