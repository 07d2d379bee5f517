"""Run a command, and write its seconds, peak resident bytes and exit code to a file.

A child's peak starts at its parent's size, so commands are started from this small process.
"""

import os
import sys
from time import perf_counter

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    started = perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = perf_counter() - started
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(report, "w") as file:
        print(seconds, peak, os.waitstatus_to_exitcode(status), file=file)
