"""What the peer comparisons share."""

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
