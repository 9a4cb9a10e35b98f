"""Runs every `evls` command and pipeline file of the manual, on small sample files.

Usage: python tests/checks/manual.py EVLS DATA FOLDER

The Rust snippets run as doctests. Of the longer cargo and Python commands, it checks that what
they name exists.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORDS = "cat house water school happy book improve reluctant seldom modest vague thrive"
HARD = "wan obfuscate querulous abstruse inchoate perfidy"


def samples(data: Path, folder: Path) -> None:
    """Writes the files that the manual's commands name."""
    levels = zip(f"{WORDS} {HARD}".split(), ["A1"] * 6 + ["B2"] * 6 + ["C2"] * 6, strict=True)
    table = "word,level\n" + "".join(f"{word},{level}\n" for word, level in levels)
    texts = {
        "words.csv": table,
        "levels.csv": table,
        "pairs.csv": "word1,word2\nenzyme,protein\n",
        "mine.txt": "dwindle\n",
        "anki-export.txt": "#separator:tab\nharbour\tpuerto\n",
        "film.srt": "1\n00:00:01,000 --> 00:00:02,000\nSupplies dwindle.\n",
        "biology/a.txt": "An enzyme is a protein in the membrane of a cell.",
        "business/a.txt": "Investors want a dividend.",
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    shutil.copy(data / "documents" / "jekyll-and-hyde.epub", folder / "novel.epub")
    for name in ("article.pdf", "new.pdf"):
        shutil.copy(data / "documents" / "google-doc-document.pdf", folder / name)


def check_names(line: str) -> None:
    """Fails if a command names a program, an example or a script that is not there."""
    patterns = {
        r"(?:--bin |target/release/(?!evls))(\w+)": "benches/src/bin/{}.rs",
        r"--example (\w+)": "examples/examples/{}.rs",
        r"((?:benches|examples|tests|\.ci)/[\w/]+\.\w+)": "{}",
    }
    for pattern, place in patterns.items():
        assert all((ROOT / place.format(name)).exists() for name in re.findall(pattern, line)), line


def main(evls: Path, data: Path, folder: Path) -> None:
    """Fails on the first command that does."""
    samples(data, folder)
    settings, commands = os.environ | {"PATH": f"{evls.parent}:{os.environ['PATH']}"}, 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        manual = page.read_text()
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", manual):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
        for kind, block in re.findall(r"```(sh|toml)\n(.*?)```", manual, re.DOTALL):
            if kind == "toml":
                (folder / "own.toml").write_text(block)
                block = "evls train words.csv --out own.evls --pipeline own.toml"
            for line in block.splitlines():
                check_names(line)
                if line.startswith("evls serve"):
                    line = f"timeout --preserve-status 2 {line.split('#')[0]} --listen 0"
                elif not line.startswith("evls "):
                    continue
                done = subprocess.run(
                    line,
                    shell=True,
                    cwd=folder,
                    env=settings,
                    input=b"",
                    capture_output=True,
                    check=False,
                )
                assert done.returncode == 0, f"{page.name}: {line}\n{done.stderr.decode()}"
                commands += 1
    print(f"{commands} commands of the manual ran")


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:]))
