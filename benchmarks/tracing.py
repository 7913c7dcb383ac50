"""Times `trace` against the two plain runs, and watches its memory and disk at ten times the steps."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from torchmatrix.environments import process_variables
from torchmatrix.running.target import Target

# Each has a gate that starts on the bound of its clamp, so that there is a cause to find and reproduce.
TRAINING = """\
import sys, torch, torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
name, steps = sys.argv[1], int(sys.argv[2])
if name == "convnet":
    block = lambda a, b: [nn.Conv2d(a, b, 3, padding=1), nn.BatchNorm2d(b), nn.ReLU(), nn.MaxPool2d(2)]
    net = nn.Sequential(*block(3, 64), *block(64, 128), *block(128, 256), nn.Flatten(), nn.Linear(4096, 10))
    x = torch.randn(256, 3, 32, 32)
elif name == "transformer":
    layers = [nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True) for _ in range(4)]
    net = nn.Sequential(nn.Embedding(1000, 256), *layers, nn.Flatten(), nn.Linear(64 * 256, 10))
    x = torch.randint(1000, (256, 64))
else:
    net, x = nn.Sequential(nn.Linear(16, 32), nn.Tanh(), nn.Linear(32, 10)), torch.randn(256, 16)
y, gate = torch.randint(10, (256,)), torch.ones(10, requires_grad=True)
optimizer = torch.optim.AdamW([*net.parameters(), gate], lr=1e-4)
for step in range(steps):
    batch = torch.randperm(256)[:32]
    loss = F.cross_entropy(net(x[batch]) * gate.clamp(0.0, 1.0), y[batch])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(loss.item())
"""
STEPS = {"convnet": 100, "transformer": 30, "tiny": 3000}


@dataclass(frozen=True)
class Use:
    seconds: float
    memory: int
    disk: int


def trace(script: Path, builds: str, arguments: list[str], *, is_watched: bool = False) -> Use:
    """Run it with a temporary folder of its own, and exit unless it finds the one cause."""
    command = [
        sys.executable,
        "-m",
        "torchmatrix",
        "trace",
        str(script),
        f"--torch={builds}",
        "--format=json",
    ]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        began, memory, disk = time.perf_counter(), 0, 0
        process = psutil.Popen(
            [*command, "--", *arguments],
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"TMPDIR": scratch},
        )
        while is_watched and process.poll() is None:
            with suppress(psutil.Error, OSError):
                memory = max(
                    memory, sum(each.memory_info().rss for each in [process, *process.children(True)])
                )
                disk = max(disk, sum(path.lstat().st_size for path in Path(scratch).rglob("*")))
            time.sleep(0.2)
        process.wait()
        seconds = time.perf_counter() - began
        output.seek(0)
        answer = json.load(output)
    if not answer["complete"] or [cause["api"] for cause in answer["causes"]] != ["torch.Tensor.clamp"]:
        sys.exit(f"It should have found clamp alone: {answer['causes']}, {answer['gaps']}")
    return Use(seconds, memory, disk)


def plain(script: Path, builds: str, arguments: list[str]) -> float:
    """Return the seconds of `python SCRIPT` on one build and then the other, each with the whole machine."""
    seconds = 0.0
    for build in builds.split(","):
        with Target(build).open() as environment:
            variables, began = process_variables(environment.variables), time.perf_counter()
            subprocess.run(
                [environment.python, script, *arguments], env=variables, check=True, capture_output=True
            )
            seconds += time.perf_counter() - began
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--torch", default="2.13,2.16", help="two builds, on either side of 2.14")
    parser.add_argument("--only", nargs="*", choices=list(STEPS), default=list(STEPS))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "train.py")
        script.write_text(TRAINING, encoding="utf-8")
        trace(script, options.torch, ["tiny", "1"])  # Installs the builds, and fills the caches.
        for name in options.only:
            arguments, pairs = [name, str(STEPS[name])], []
            for _ in range(options.repeats):
                pairs.append(
                    (plain(script, options.torch, arguments), trace(script, options.torch, arguments).seconds)
                )
            alone, traced = (statistics.median(seconds) for seconds in zip(*pairs, strict=True))
            ratio = traced / alone
            print(f"{name}, {STEPS[name]} steps: plain {alone:.1f} s, trace {traced:.1f} s, {ratio:.2f} x")
            for steps in (STEPS[name] // 10, STEPS[name]):
                use = trace(script, options.torch, [name, str(steps)], is_watched=True)
                print(
                    f"  {steps} steps: memory {use.memory / 1e6:,.0f} MB, disk {use.disk / 1e3:,.0f} kB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
