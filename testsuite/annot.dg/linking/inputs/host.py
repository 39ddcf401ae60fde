# SPDX-License-Identifier: GPL-3.0-or-later
"""Call a library from a thread older than it, from a child, and at the end."""

import ctypes
import os
import signal
import threading

loaded = threading.Event()
elder = threading.Thread(target=lambda: loaded.wait() and library.work(100))
elder.start()
library = ctypes.CDLL("./one.so")
loaded.set()
elder.join()

if os.fork() == 0:
    library.work(20)
    os._exit(0)
os.wait()

library.work(3)
os.kill(os.getpid(), signal.SIGTERM)
