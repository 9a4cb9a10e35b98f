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
from timing import best_seconds, library_seconds, program_seconds

WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*")


def cached_look_up(analyzer: CEFRAnalyzer, text: str) -> list[object]:
    """The fastest way to use cefrpy: no context, no output, and each spelling looked up once."""
    level = cache(analyzer.get_average_word_level_CEFR)
    return [level(word) for word in WORD.findall(text.lower())]


def compare(path: Path, analyzer: CEFRAnalyzer) -> None:
    """Prints the row of one text."""
    text = path.read_text(encoding="utf-8")
    words = len(WORD.findall(text))
    grade: list[str | Path] = ["grade", path, "--format", "jsonl", "--threads"]
    peer = best_seconds(lambda: cached_look_up(analyzer, text))
    library = [library_seconds(path, "blocks", threads) for threads in (1, 2)]
    program = [program_seconds(*grade, threads) for threads in "12"]
    rates = " | ".join(f"{words / seconds / 1e6:.2f}" for seconds in (peer, *library, *program))
    print(f"| {path.name} | {words:,} | {rates} |")


def main() -> None:
    """Prints millions of words a second for each text, and the time to a first answer."""
    print("| Text | Words | cefrpy, cached | Library | 2 threads | `grade` | 2 threads |")
    print("|---|---|---|---|---|---|---|")
    analyzer = CEFRAnalyzer()
    for name in sys.argv[1:]:
        compare(Path(name), analyzer)
    with tempfile.NamedTemporaryFile("w") as sentence:
        sentence.write("She could not put up with his querulous tone.")
        sentence.flush()
        ours = program_seconds("grade", sentence.name, runs=20)
    look_up = "import cefrpy; cefrpy.CEFRAnalyzer().get_average_word_level_CEFR('tone')"
    theirs = best_seconds(lambda: subprocess.run([sys.executable, "-c", look_up], check=True))
    print(f"\nStart to first answer: evls {ours * 1e3:.1f} ms, cefrpy {theirs * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
