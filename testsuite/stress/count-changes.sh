#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: count-changes.sh DECISIONS...
#
# Counts the changes of each kind in the logs of -fplugin-arg-annot-decisions=.
# A remark names its kind before its first figure, name or punctuation.
set -euo pipefail
export LC_ALL=C

cut -f 1,8 "$@" | sed -E "s/%20/ /g; s/\t/ - /; s/ *[0-9:,;('%].*//" | sort | uniq -c
