"""The warm server must not show: each of these would see an import of torch._dynamo that was done ahead."""

from dataclasses import replace

import pytest

from platforms import linux
from samples import case_file, judged
from samples import observe as observe_once
from torchmatrix.running.measure import measure

pytestmark = linux

SGD = "torch.optim.SGD([torch.ones(1, requires_grad=True)], lr=0.1)"


def observe(probe, code, *, fresh=False):
    return observe_once(probe, code, fresh=fresh, replay=True)


def test_each_observation_says_how_it_was_isolated(new_probe):
    observations = [
        observe(new_probe, "1"),
        observe(new_probe, f"print('before'); {SGD}"),
        observe_once(new_probe, SGD),
        observe(new_probe, SGD, fresh=True),
    ]
    assert [each.isolation for each in observations] == ["fork", "replay", "fork", "fresh"]


def test_only_a_case_with_an_expectation_on_a_known_release_is_replayed(new_probe):
    text = f"code: '{SGD}'\n"
    assert judged(new_probe, text).cell.isolation == "fork"
    assert judged(new_probe, f"{text}expect: {{succeeds: true}}").cell.isolation == "replay"
    file, nightly = (
        case_file(f"{text}expect: {{succeeds: true}}"),
        replace(new_probe.column(), torch="2.16.0.dev1"),
    )
    assert measure(new_probe, file, file.case.variants[0], nightly, replay=True).isolation == "fork"


def test_the_import_shows_only_from_where_the_case_asks_for_it(new_probe):
    code = f"""
        import os, random, sys, tempfile, warnings
        def look():
            print("looking")
            return [
                "_dynamo" in vars(torch), "checkpoint" in vars(torch.utils),
                hasattr(torch.manual_seed, "__wrapped__"),
                torch.rand(1), random.random(), len(warnings.filters),
            ]
        before = look()
        {SGD}
        before, look(), tempfile.gettempdir() == os.environ["TMPDIR"]
    """
    forked = observe(new_probe, code)
    assert (forked, forked.isolation) == (observe(new_probe, code, fresh=True), "replay")
    assert [forked.value[0][0], forked.value[1][0], forked.stdout] == [False, True, "looking\n" * 2]


@pytest.mark.parametrize(
    "before",
    [
        "torch.set_default_device('meta'); result = None",
        "import os; os.environ['TORCHDYNAMO_DISABLE'] = result = '1'",
        "result = len(torch.serialization.get_safe_globals())",
        "result = hasattr(torch.ops.prims, 'inductor_seed')",
        "import sys; sys.setrecursionlimit(90)",
    ],
)
def test_a_case_whose_state_could_matter_does_what_a_new_interpreter_does(new_probe, before):
    forked, fresh = (
        observe(new_probe, f"{before}\noptimizer = {SGD}", fresh=fresh) for fresh in (False, True)
    )
    assert (forked.isolation, forked.outcome, forked.value) == ("fork", fresh.outcome, fresh.value)


@pytest.mark.parametrize(
    "action",
    [
        "result = os.path.exists(path); open(path, 'a').close()",
        "result = os.path.exists(path); torch.save({}, path)",
        "count = getattr(torch, 'from_' + 'file')(path, shared=True, size=1); "
        "result = bool(count); count += 1",
    ],
)
def test_what_a_case_does_outside_is_done_once(new_probe, tmp_path, action):
    code = f"import os; path = {str(tmp_path / 'state')!r}\n{action}\noptimizer = {SGD}"
    assert observe(new_probe, code).value is False


@pytest.mark.slow
def test_after_a_real_import_the_compiler_sees_no_frame_of_the_probe(new_probe):
    code = """
        import torch.utils.benchmark
        from torch.utils._python_dispatch import TorchDispatchMode

        class PassThrough(TorchDispatchMode):
            def __torch_dispatch__(self, func, types, args=(), kwargs=None):
                return func(*args, **(kwargs or {}))

        compiled, values = torch.compile(lambda x: x + 1, backend="eager", fullgraph=True), torch.ones(2)
        with PassThrough():
            compiled(values)
    """
    forked = observe(new_probe, code)
    assert "Skipped frames" in forked.message
    assert forked.message == observe(new_probe, code, fresh=True).message
