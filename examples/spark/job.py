"""Counts and grades JSON Lines documents on a Spark cluster, by piping partitions through evls.

Usage: spark-submit job.py DOCUMENTS CORPUS GRADES [EVLS]

Every worker needs the program at EVLS, or on its PATH. CORPUS is written on the driver.
"""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from pyspark import RDD, SparkContext

# Spark already runs a task on each core.
SHARD = ["--out", "-", "--counts-only", "--threads", "1"]


def count(evls: str, lines: Iterable[str]) -> bytes:
    """The corpus of one partition. `RDD.pipe` carries only text, and a corpus is binary."""
    with tempfile.TemporaryFile() as corpus:
        command = [evls, "corpus", "build", "-", *SHARD]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=corpus) as process:
            assert process.stdin is not None
            process.stdin.writelines(f"{line}\n".encode() for line in lines)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        corpus.seek(0)
        return corpus.read()


def merge(evls: str, corpora: list[bytes], options: list[str]) -> bytes:
    """Runs `evls corpus merge`."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(corpora))]
        for path, corpus in zip(paths, corpora, strict=True):
            path.write_bytes(corpus)
        return subprocess.check_output([evls, "corpus", "merge", *paths, *options])


def run(documents: RDD[str], corpus: Path, grades: str, evls: str) -> None:
    """Writes the corpus of all the documents, and a folder of graded words."""
    shards = documents.mapPartitions(lambda lines: [count(evls, lines)])
    whole = shards.treeReduce(lambda a, b: merge(evls, [a, b], SHARD))
    merge(evls, [whole], ["--out", str(corpus)])
    grade = shlex.join([evls, "grade", "-", "--lines", "--format", "jsonl", "--threads", "1"])
    documents.pipe(grade, checkCode=True).saveAsTextFile(grades)


if __name__ == "__main__":
    source, corpus_file, grades_folder, *program = sys.argv[1:]
    with SparkContext(appName="evls") as spark:
        lines = spark.textFile(source)
        # A gzipped file is one partition.
        if lines.getNumPartitions() < spark.defaultParallelism:
            lines = lines.repartition(spark.defaultParallelism)
        run(lines, Path(corpus_file), grades_folder, program[0] if program else "evls")
