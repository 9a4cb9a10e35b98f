"""Checks that evls and gensim read each other's vector files.

Usage: python tests/checks/vectors.py EVLS TEXT FOLDER
"""

import csv
import subprocess
import sys
from pathlib import Path

from gensim.models import KeyedVectors


def main(evls: str, text: str, folder: Path) -> None:
    """Fails on the first difference."""
    corpus, pairs = folder / "corpus", folder / "pairs.csv"
    subprocess.run([evls, "corpus", "build", text, "--out", corpus], check=True)
    read = []
    for name, binary in [("ours.bin", True), ("ours.txt", False)]:
        subprocess.run([evls, "corpus", "word2vec", text, "--out", folder / name], check=True)
        read.append(KeyedVectors.load_word2vec_format(folder / name, binary=binary))
    vectors, words = read[0], read[0].index_to_key
    assert words == read[1].index_to_key and (vectors.vectors == read[1].vectors).all()

    rows = zip(["word1", *words], ["word2", *reversed(words)], strict=True)
    pairs.write_text("".join(f"{a},{b}\n" for a, b in rows))
    for name, header in [("theirs.bin", True), ("theirs.txt", True), ("glove.txt", False)]:
        vectors.save_word2vec_format(folder / name, binary="bin" in name, write_header=header)
        command: list[str | Path] = [evls, "corpus", "similarity", corpus, pairs]
        said = subprocess.check_output([*command, "--vectors", folder / name], text=True)
        answers = list(csv.DictReader(said.splitlines()))
        assert len(answers) == len(words)
        for row in answers:
            expected = vectors.similarity(row["word1"], row["word2"])
            assert abs(float(row["similarity"]) - expected) < 1e-4, (name, row)
    print(f"evls and gensim agree on {len(words)} vectors in every format")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
