"""Times the corpus tools beside scikit-learn and gensim, in one run, and prints a Markdown table.

Usage: python benches/corpus_peers.py DATA [--scale]   (after `cargo build --release --workspace`)

With --scale it times the counting of up to 7.5 million short documents instead.
"""

import csv
import gzip
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import PROGRAMS, best_seconds, library_seconds, program_seconds

EVLS = PROGRAMS / "evls"
SETS = ("ws353.tsv", "men3000.tsv")


def agreement(scores: list[tuple[str, float | None]]) -> str:
    """Spearman's correlation with the human ratings, and the pairs that had vectors."""
    known = [(float(human), said) for human, said in scores if said is not None]
    return f"{spearmanr(*zip(*known, strict=True)).statistic:.3f} ({len(known)})"


def of_vectors(vectors: KeyedVectors, table: Path) -> str:
    """The agreement of word vectors."""
    rows = [line.split("\t") for line in table.read_text().lower().splitlines()[1:]]
    pairs = [(a, b, human) for a, b, human in rows if a in vectors and b in vectors]
    return agreement([(human, vectors.similarity(a, b)) for a, b, human in pairs])


def of_corpus(corpus: Path, table: Path) -> str:
    """The agreement of `evls corpus similarity`."""
    written = subprocess.check_output([EVLS, "corpus", "similarity", corpus, table], text=True)
    rows = [row for row in csv.DictReader(written.splitlines()) if row["similarity"]]
    return agreement([(row["score"], float(row["similarity"])) for row in rows])


def compare(data: Path, articles: Path, texts: list[str], folder: Path) -> None:
    """Our times are those of whole processes, reading included. The peers' are not."""
    tables = [data / "wordsim" / name for name in SETS]
    ours = library_seconds(articles, "tfidf")
    theirs = best_seconds(lambda: TfidfVectorizer().fit_transform(texts), runs=2)
    print(f"TF-IDF: evls {ours:.3f} s, scikit-learn {theirs:.2f} s, {theirs / ours:.1f}×\n")

    print("| Vectors | Seconds | Gain | WS-353 (pairs) | MEN (pairs) |\n|---|---|---|---|---|")
    words = [re.findall(r"\w\w+", text.lower()) for text in texts]
    # gensim drops whatever comes after the first 10,000 words of a text.
    runs = [text[at : at + 10_000] for text in words for at in range(0, len(text), 10_000)]
    start = time.perf_counter()
    peer = Word2Vec(runs, sg=1, vector_size=100, window=5, negative=5, workers=os.cpu_count()).wv
    slow = time.perf_counter() - start

    def row(name: str, seconds: float, agreements: list[str]) -> None:
        print(f"| {name} | {seconds:.1f} | {slow / seconds:.1f}× | {' | '.join(agreements)} |")

    row("gensim", slow, [of_vectors(peer, table) for table in tables])
    for options in [[], ["--parallel"]]:
        seconds = program_seconds(
            "corpus", "word2vec", articles, "--out", folder / "v.bin", *options, runs=1
        )
        vectors = KeyedVectors.load_word2vec_format(folder / "v.bin", binary=True)
        name = " ".join(["corpus word2vec", *options])
        row(f"`{name}`", seconds, [of_vectors(vectors, table) for table in tables])
    seconds = program_seconds("corpus", "build", articles, "--out", folder / "corpus", runs=1)
    row("`corpus build`", seconds, [of_corpus(folder / "corpus", table) for table in tables])


def scale(texts: list[str], folder: Path) -> None:
    """Each document joins three random snippets of seven words, so new pairs keep coming."""
    words, rng = " ".join(texts).split(), random.Random(7)
    print("| Documents | Seconds | Peak memory, MB |\n|---|---|---|")
    written = 0
    for size in (750_000, 7_500_000):
        with open(folder / "short.jsonl", "a") as out:
            for number in range(written, size):
                starts = rng.choices(range(len(words)), k=3)
                text = " ".join(word for at in starts for word in words[at : at + 7])
                out.write(json.dumps({"category": number % 2, "text": text + "."}) + "\n")
        written, start = size, time.perf_counter()
        (folder / "short").unlink(missing_ok=True)
        build: list[str | Path] = [EVLS, "corpus", "build", out.name, "--out", folder / "short"]
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", folder / "peak", *build], check=True)
        peak = int((folder / "peak").read_text()) // 1024
        print(f"| {size:,} | {time.perf_counter() - start:.1f} | {peak} |")


def main() -> None:
    """Reads the articles, and runs one of the two measurements."""
    data = Path(sys.argv[1])
    articles = data / "wikipedia" / "articles.jsonl.gz"
    with gzip.open(articles, "rt") as lines, tempfile.TemporaryDirectory() as folder:
        texts = [json.loads(line)["text"] for line in lines]
        if "--scale" in sys.argv:
            scale(texts, Path(folder))
        else:
            compare(data, articles, texts, Path(folder))


if __name__ == "__main__":
    main()
