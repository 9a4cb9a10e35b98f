"""Times each feature through the library, the command line and the web app.

Usage: python benches/features.py SENTENCE NOVEL LONG   (three UTF-8 text files)
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from timing import PROGRAMS, best_seconds, library_seconds, program_seconds


def row(name: str, texts: list[Path], seconds: Callable[[Path], float]) -> None:
    """Prints milliseconds for each text, unless it is over a limit."""
    cells = []
    for text in texts:
        try:
            cells.append(f"{float(f'{seconds(text) * 1e3:.3g}'):g}")
        except (subprocess.CalledProcessError, HTTPError, OSError):
            cells.append("refused")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def web(texts: list[Path], folder: Path) -> None:
    """Prints the rows of the web app."""
    command: list[str | Path] = [PROGRAMS / "evls", "serve", "--db", folder / "class.db"]
    with subprocess.Popen([*command, "--listen", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        url, numbers = server.stdout.readline().split()[-1], count()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

        def post(path: str, body: str) -> None:
            browser.open(Request(url + path, body.encode(), {"content-type": "text/plain"})).read()

        def add(text: Path) -> float:
            form = urlencode({"text": text.read_text()})
            return best_seconds(lambda: post("/texts", f"{form}+{next(numbers)}"), runs=3)

        post("/register", "name=Ada&password=a+long+password")
        for job in ("grade", "profile"):

            def ask(text: Path, job: str = job) -> float:
                return best_seconds(lambda: post(f"/api/{job}", text.read_text()))

            row(f"Web: `/api/{job}`", texts, ask)
        row("Web: add a text, and show its first page", texts, add)
        server.terminate()


def main(texts: list[Path], folder: Path) -> None:
    """Prints the whole table."""
    sizes = " | ".join(f"{len(text.read_text().split()):,} words" for text in texts)
    print(f"| Milliseconds | {sizes} |\n|---|---|---|---|")
    for job in ("grade", "profile", "page", "deck", "corpus", "tutor"):

        def in_library(text: Path, job: str = job) -> float:
            return library_seconds(text, job)

        row(f"Library: {job}", texts, in_library)
    for line in (
        "grade --format jsonl",
        "grade --format html",
        "profile",
        "gloss --out FOLDER/hinted.txt",
        "deck --out FOLDER/deck.apkg",
        "corpus build --out FOLDER/corpus",
        "tutor --db FOLDER/tutor.db text",
    ):

        def in_program(text: Path, line: str = line) -> float:
            arguments = [word.replace("FOLDER", str(folder)) for word in line.split()]
            return program_seconds(*arguments, text, runs=3)

        name = " ".join(word for word in line.split() if word not in ("--out", "--db"))
        row(f"`{' '.join(w for w in name.split() if 'FOLDER' not in w)}`", texts, in_program)
    web(texts, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main([Path(name) for name in sys.argv[1:]], Path(scratch))
