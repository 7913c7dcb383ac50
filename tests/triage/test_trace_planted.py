"""A change that is planted below one call of a random model is found at that call, and nowhere else."""

import random
from contextlib import ExitStack

import pytest

from torchmatrix.model.case import Variant
from torchmatrix.model.values import Tolerance
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.target import Target
from torchmatrix.triage.runner import Runner
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trace.runs import Runs
from torchmatrix.triage.trace.sides import Side

MODELS = 60
# The line, the function that is traced, and the operators below it in forward and in backward.
LAYERS = [
    ("h = nn.Linear(8, 8)(h)", "linear", "addmm", None),
    ("h = torch.tanh(h)", "tanh", "tanh", "tanh_backward"),
    ("h = h + torch.sigmoid(h)", "sigmoid", "sigmoid", "sigmoid_backward"),
    ("h = F.gelu(h)", "gelu", "gelu", "gelu_backward"),
    ("h = F.silu(h * 2, inplace=True)", "silu", "silu_", None),
    ("h = nn.LayerNorm(8)(h)", "layer_norm", "native_layer_norm", "native_layer_norm_backward"),
    ("h = nn.BatchNorm1d(8)(h)", "batch_norm", "native_batch_norm", "native_batch_norm_backward"),
    ("h = h * h.softmax(1) * 8", "softmax", "_softmax", "_softmax_backward_data"),
    ("h = nn.Conv1d(1, 1, 3, padding=1)(h[:, None])[:, 0]", "conv1d", "convolution", "convolution_backward"),
    ("h = torch.cat([F.softplus(h[:, :4]), h[:, 4:]], 1)", "softplus", "softplus", "softplus_backward"),
]
HEAD = """\
import torch, torch.nn as nn, torch.nn.functional as F
from torch.utils._python_dispatch import TorchDispatchMode

class Planted(TorchDispatchMode):
    def __init__(self, name, skipped):
        super().__init__()
        self.name, self.left = name, skipped

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **kwargs or {})
        if func.__name__.partition(".")[0] == self.name:
            self.left -= 1
            if self.left == -1 and torch.__version__ >= "2":
                (result[0] if isinstance(result, tuple) else result).mul_(1.05)
        return result

def train(model, name, skipped):
    with Planted(name, skipped):
        (model(torch.randn(6, 8, requires_grad=True)) * torch.randn(6, 8)).sum().backward()
"""


def planted_models(seed):
    """Return a script, and the line, the function and the part of each change."""
    chance, lines, planted = random.Random(seed), HEAD.splitlines(), set()
    for _ in range(MODELS):
        layers = chance.choices(LAYERS, k=chance.randint(2, 7))
        at = chance.randrange(len(layers))
        _, function, forward, backward = layers[at]
        is_backward = bool(backward) and chance.random() < 0.5
        skipped = (layers[at + 1 :] if is_backward else layers[:at]).count(layers[at])
        is_spared = chance.random() < 0.2
        if not is_spared:
            planted.add((len(lines) + 2 + at, function, "gradient" if is_backward else "value"))
        name = "" if is_spared else backward if is_backward else forward
        lines += ["def model(h):", *(f"    {layer[0]}" for layer in layers), "    return h"]
        lines.append(f"train(model, {name!r}, {skipped})")
    return "\n".join(lines) + "\n", planted


@pytest.mark.torch
@pytest.mark.parametrize("seed", [0])
def test_a_planted_change_is_found_at_its_call_alone(seed, tmp_path):
    script, planted = planted_models(seed)
    subject = Subject.from_code(script, "models.py")
    with ExitStack() as stack:
        sides = []
        for build in ("1.13", "2.16"):
            environment = stack.enter_context(Target(build).open())
            probe = stack.enter_context(ProbeClient(environment))
            sides.append(Side(build, Runner(subject, environment, probe), probe.column()))
        first, second = Runs(tmp_path, Variant({}), across_devices=False).in_step("", *sides, Tolerance())
    assert (first.observation.outcome, second.observation.outcome, second.findings["unseen"]) == (
        "returns",
        "returns",
        [],
    )
    differences = second.findings["differences"]
    assert {
        (each["site"][1][1], each["site"][0].rpartition(".")[2], each["part"]) for each in differences
    } == planted
    assert {each["inputs"] for each in differences} == {"same"}
