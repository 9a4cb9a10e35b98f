"""What the peer comparisons share."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "target" / "release"


def best_seconds(work: Callable[[], object], runs: int = 5) -> float:
    """The shortest of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def library_seconds(path: Path, job: str, threads: int = 0) -> float:
    """What the `throughput` program measures."""
    settings = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    return float(
        subprocess.check_output(
            [PROGRAMS / "throughput", path, job], env=settings, stderr=subprocess.DEVNULL
        )
    )


def program_seconds(*arguments: str | Path, runs: int = 5) -> float:
    """The time of a whole `evls` process, whose output is thrown away."""
    command, nowhere = [PROGRAMS / "evls", *arguments], subprocess.DEVNULL
    return best_seconds(
        lambda: subprocess.run(command, check=True, stdout=nowhere, stderr=nowhere), runs
    )
