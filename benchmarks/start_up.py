"""The CPU cost of `medparity --help`, beside that of Python importing Typer alone."""

import sys
from statistics import median

from benchmarks._cpu import cpu_seconds

TARGET = 0.4  # CPU-seconds
ROUNDS = 9


def main():
    commands = (
        [sys.executable, "-m", "medparity", "--help"],
        [sys.executable, "-c", "import typer"],
    )
    helping, bare = (median(cpu_seconds(words) for _ in range(ROUNDS)) for words in commands)
    print(
        f"--help {helping:.2f} CPU-s (target {TARGET}), importing Typer {bare:.2f} CPU-s, "
        f"ratio {helping / bare:.1f}"
    )
    return helping > TARGET


if __name__ == "__main__":
    sys.exit(main())
