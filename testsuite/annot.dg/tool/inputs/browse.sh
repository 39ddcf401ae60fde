#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# browse.sh PAGE [OPTION]...
# Load PAGE in Chromium, and print its lines that start with FOUND.  The browser
# resolves no name, so not even a faulty page could reach a host.

# Chromium's sandbox refuses root.
((EUID != 0)) || set -- "$@" --no-sandbox

HOME=$PWD chromium --headless --disable-gpu --no-first-run \
  --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
  --user-data-dir=browser --dump-dom "${@:2}" "file://$PWD/$1" 2>browser.log |
  sed -n 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g; s/^FOUND //p'
