"""Runs the Spark job in local mode, and checks it against one process.

Usage: python examples/spark/compare.py EVLS DOCUMENTS   (needs Java and `pip install pyspark`)

Each document needs an `id` or a `title`, since line numbers differ within a partition.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main(evls: Path, documents: Path, folder: Path) -> None:
    """Prints both times, or fails if the results differ."""
    job: list[str | Path] = [sys.executable, Path(__file__).with_name("job.py")]
    settings = {
        "PYSPARK_PYTHON": sys.executable,
        "PYSPARK_SUBMIT_ARGS": "--master local[2] --conf spark.default.parallelism=4 "
        "--conf spark.ui.enabled=false pyspark-shell",
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    start = time.perf_counter()
    places: list[str | Path] = [documents, folder / "spark.corpus", folder / "grades", evls]
    subprocess.run([*job, *places], check=True, env=os.environ | settings)
    middle = time.perf_counter()
    subprocess.run([evls, "corpus", "build", documents, "--out", folder / "one.corpus"], check=True)
    graded = subprocess.check_output([evls, "grade", documents, "--lines", "--format", "jsonl"])
    end = time.perf_counter()

    if (folder / "spark.corpus").read_bytes() != (folder / "one.corpus").read_bytes():
        sys.exit("The corpora differ.")
    parts = (folder / "grades").glob("part-*")
    words = sorted(line for part in parts for line in part.read_bytes().splitlines())
    if words != sorted(graded.splitlines()):
        sys.exit("The grades differ.")
    print(f"The corpus is the same to the byte, and so are {len(words):,} graded words.")
    print(f"Spark: {middle - start:.1f} s. One process: {end - middle:.1f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(scratch))
