"""Times evls beside a cached cefrpy look-up, in one run, and prints a Markdown table.

Usage: python benches/peers.py TEXT...   (after `cargo build --release --workspace`)
"""

import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from cefrpy import CEFRAnalyzer
from timing import PROGRAMS, best_seconds

WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*")


def cached_look_up(analyzer: CEFRAnalyzer, text: str) -> list[object]:
    """The fastest way to use cefrpy: no context, no output, and each spelling looked up once."""
    level = cache(analyzer.get_average_word_level_CEFR)
    return [level(word) for word in WORD.findall(text.lower())]


def run(*command: str | Path) -> None:
    """Runs a whole process, and throws its output away."""
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def compare(path: Path, analyzer: CEFRAnalyzer) -> None:
    """Prints the row of one text."""
    text = path.read_text(encoding="utf-8")
    words = len(WORD.findall(text))
    grade: list[str | Path] = [PROGRAMS / "evls", "grade", path, "--format", "jsonl"]
    peer = best_seconds(lambda: cached_look_up(analyzer, text))
    library = float(subprocess.check_output([PROGRAMS / "throughput", path]))
    one = best_seconds(lambda: run(*grade, "--threads", "1"))
    every = best_seconds(lambda: run(*grade))
    rates = " | ".join(f"{words / seconds / 1e6:.2f}" for seconds in (peer, library, one, every))
    print(f"| {path.name} | {words:,} | {rates} | {peer / one:.1f}× |")


def main() -> None:
    """Prints millions of words a second for each text, and the time to a first answer."""
    print("| Text | Words | cefrpy, cached | Library | `grade`, 1 thread | All cores | Gain |")
    print("|---|---|---|---|---|---|---|")
    analyzer = CEFRAnalyzer()
    for name in sys.argv[1:]:
        compare(Path(name), analyzer)
    with tempfile.NamedTemporaryFile("w") as sentence:
        sentence.write("She could not put up with his querulous tone.")
        sentence.flush()
        ours = best_seconds(lambda: run(PROGRAMS / "evls", "grade", sentence.name), runs=20)
    look_up = "import cefrpy; cefrpy.CEFRAnalyzer().get_average_word_level_CEFR('tone')"
    theirs = best_seconds(lambda: run(sys.executable, "-c", look_up))
    print(f"\nStart to first answer: evls {ours * 1e3:.1f} ms, cefrpy {theirs * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
