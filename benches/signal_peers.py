"""Times the signal stages and the GAN beside their peers, on one thread, in one run.

Usage: python benches/signal_peers.py   (after `cargo build --release --workspace`)
"""

import os
import subprocess
from collections.abc import Callable
from functools import partial

from timing import PROGRAMS, best_seconds

os.environ |= {"SSQ_PARALLEL": "0", "NUMBA_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def transforms() -> dict[str, float]:
    """The seconds that ssqueezepy takes, once it is compiled."""
    import numpy as np
    from ssqueezepy import Wavelet, ssq_cwt, ssq_stft

    t = np.arange(160_000, dtype=np.float64)
    x = (np.cos((0.1 + 2e-6 * t) * t) + np.sin(t * t)).astype(np.float32)
    scales = (4.3 * 2 ** (np.arange(300) / 32)).astype(np.float32)
    wavelet = Wavelet(("morlet", {"mu": 13.4, "dtype": "float32"}))
    jobs: dict[str, Callable[[], object]] = {
        "stft1": partial(ssq_stft, x, n_fft=512, hop_len=1, dtype="float32"),
        "stft128": partial(ssq_stft, x, n_fft=512, hop_len=128, dtype="float32"),
        "cwt": partial(ssq_cwt, x, wavelet, scales=scales),
    }
    return {name: best_seconds(job, runs=3) for name, job in jobs.items()}


def critic_step() -> float:
    """The seconds of PyTorch's step: generate, class loss, Wasserstein loss, penalty and Adam."""
    import torch
    from torch import nn

    def network(inputs: int, outputs: int) -> nn.Module:
        hidden = [nn.Linear(inputs, 128), nn.LeakyReLU(0.2), nn.Linear(128, 128), nn.LeakyReLU(0.2)]
        return nn.Sequential(*hidden, nn.Linear(128, outputs))

    torch.set_num_threads(1)
    critic, generator = network(96, 4), network(19, 96)
    adam = torch.optim.Adam(critic.parameters())
    real, labels = torch.randn(64, 96), torch.arange(64) % 3

    def step() -> None:
        with torch.no_grad():
            fake = generator(torch.randn(64, 19))
        between = torch.lerp(fake, real, torch.rand(64, 1)).requires_grad_()
        (slope,) = torch.autograd.grad(critic(between)[:, 0].sum(), between, create_graph=True)
        judged = critic(real)
        loss = critic(fake)[:, 0].mean() - judged[:, 0].mean()
        loss += 10 * ((slope.norm(dim=1) - 1) ** 2).mean()
        loss += nn.functional.cross_entropy(judged[:, 1:], labels)
        adam.zero_grad()
        loss.backward()
        adam.step()

    def steps() -> None:
        for _ in range(300):
            step()

    return best_seconds(steps, runs=3) / 300


def main() -> None:
    """Prints a Markdown table."""
    lines = subprocess.check_output([PROGRAMS / "signal_speed"], text=True).splitlines()
    ours = {name: float(seconds) for name, seconds in map(str.split, lines)}
    theirs = transforms() | {"filter": ours["numeris"], "critic": critic_step()}
    print("| Job | evls, ms | Peer, ms | Gain |\n|---|---|---|---|")
    for job, peer in theirs.items():
        print(f"| {job} | {ours[job] * 1e3:.3g} | {peer * 1e3:.3g} | {peer / ours[job]:.1f}× |")


if __name__ == "__main__":
    main()
