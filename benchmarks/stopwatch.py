"""Runs Python with the given arguments, and prints its seconds, its CPU seconds and its peak megabytes. Linux only.

A child's peak memory starts at its parent's, and a benchmark holds a market, so a small process does the timing.
"""

import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def kilobytes(pid):
    """What a process and its children hold now. A model runs in a process of its own."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() // 1024
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        command = Path(f"/proc/{pid}/cmdline").read_bytes()
        children = [child for each in lists for child in each.read_text().split()]
        # One that has not yet started its own program still shares its parent's memory.
        return own + sum(
            kilobytes(child) for child in children if Path(f"/proc/{child}/cmdline").read_bytes() != command
        )
    return 0


def watch(pid, samples):
    while True:
        samples.append(kilobytes(pid))
        time.sleep(0.1)


if __name__ == "__main__":
    started, samples = time.perf_counter(), []
    process = subprocess.Popen([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    threading.Thread(target=watch, args=(process.pid, samples), daemon=True).start()
    errors = process.communicate()[1]
    seconds, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    if process.returncode:
        sys.exit(f"Exit status {process.returncode}: {errors.decode()}")
    print(seconds, used.ru_utime + used.ru_stime, max([used.ru_maxrss, *samples]) / 1024)
