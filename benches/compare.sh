#!/usr/bin/env bash
# Compares evls with every peer in one run, and prints the tables of docs/speed.md.
# It needs EVLS_DATA, Python and libclang, and takes about ten minutes after the build.
set -euo pipefail
cd "$(dirname "$0")/.."
data=${EVLS_DATA:?set EVLS_DATA to the data folder}
python=${PYTHON:-.venv/bin/python}
if [ -z "${PYTHON:-}" ]; then
    python3 -m venv .venv
    .venv/bin/pip install --quiet cefrpy gensim scikit-learn ssqueezepy torch
fi
cargo build --release --workspace --features evls-benches/bbob,evls-examples/neural --bins --example step_speed

texts=$(mktemp -d)
trap 'rm -rf "$texts"' EXIT
cut -f3 "$data/movie-polarity/reviews.tsv" >"$texts/reviews.txt"
cut -f1 "$data/cefr-sp/test.tsv" | tail -n +2 >"$texts/sentences.txt"
head -1 "$texts/sentences.txt" >"$texts/sentence.txt"
gzip -dc "$data/bbc-news/articles.jsonl.gz" | "$python" -c 'import json, sys; [print(json.loads(line)["text"], end="\n\n") for line in sys.stdin]' >"$texts/news.txt"
novel=$data/books/pride_and_prejudice.txt

section() { printf '\n## %s\n\n' "$1"; }
section Grading
"$python" benches/peers.py "$novel" "$texts/news.txt"
echo "One sentence, warm: $(target/release/throughput "$texts/sentences.txt" lines | awk '{printf "%.1f", $1 * 1e6}') µs"
section "Every feature"
"$python" benches/features.py "$texts/sentence.txt" "$novel" "$texts/reviews.txt"
section "Signals and networks"
"$python" benches/signal_peers.py
"$python" benches/neural_peers.py
section Corpora
"$python" benches/corpus_peers.py "$data"
section Optimizers
target/release/bbob
