"""Times one training step of the LSTM generator beside PyTorch, each on one thread.

Usage: python benches/neural_peers.py
(after `cargo build --release --workspace --features evls-examples/neural --example step_speed`)
"""

import subprocess

import torch
from timing import PROGRAMS, best_seconds

WORDS, EMBEDDING, HIDDEN, BATCH, STEPS = 2505, 64, 128, 64, 12


def main() -> None:
    """Prints both times."""
    torch.set_num_threads(1)
    embedding, lstm = torch.nn.Embedding(WORDS, EMBEDDING), torch.nn.LSTM(EMBEDDING, HIDDEN)
    output = torch.nn.Linear(HIDDEN, WORDS)
    weights = [one for layer in (embedding, lstm, output) for one in layer.parameters()]
    adam, ids = torch.optim.Adam(weights), torch.randint(WORDS, (STEPS + 1, BATCH))

    def step() -> None:
        adam.zero_grad()
        states = torch.nn.functional.dropout(lstm(embedding(ids[:-1]))[0], 0.3)
        odds = output(states).flatten(0, 1)
        torch.nn.functional.cross_entropy(odds, ids[1:].flatten()).backward()
        torch.nn.utils.clip_grad_norm_(weights, 5.0)
        adam.step()

    theirs = best_seconds(step, runs=40) * 1e3
    ours = float(subprocess.check_output([PROGRAMS / "examples" / "step_speed"]))
    print(f"A training step: evls {ours:.1f} ms, PyTorch {theirs:.1f} ms, {theirs / ours:.2f}×")


if __name__ == "__main__":
    main()
