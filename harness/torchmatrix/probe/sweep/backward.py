"""The line that starts a backward pass. The host prints the very line that ran."""


def backward_line(output: str, is_weighted: bool) -> str:
    """Weights tell apart what a plain sum does not: the gradient of a softmax's sum is zero."""
    if not is_weighted:
        return f"{output}.sum().backward()"
    return f"({output}.flatten() * (torch.arange({output}.numel()) % 3 + 1)).sum().backward()"
