import pytest
import softcap
import torch


@pytest.mark.parametrize("cap", [softcap.soft, softcap.hard])
def test_values_stay_within_the_bound(cap):
    assert cap(torch.tensor([-100.0, 0.5, 100.0]), 2.0).abs().max() <= 2.0


def test_soft_passes_a_gradient_beyond_the_bound():
    values = torch.tensor([3.0], requires_grad=True)
    softcap.soft(values, 2.0).sum().backward()
    assert values.grad.item() > 0


@pytest.mark.xfail(torch.__version__ >= (2, 14), reason="clamp passes no gradient at its bound", strict=True)
def test_hard_passes_a_gradient_at_the_bound():
    values = torch.tensor([2.0], requires_grad=True)
    softcap.hard(values, 2.0).sum().backward()
    assert values.grad.item() == 1
