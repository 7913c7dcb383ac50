"""Texts that both `explain` and the page's search are tested on."""

import itertools
import string

FOREIGN = [
    "ZeroDivisionError: division by zero",
    "IndexError: index 5 is out of bounds for axis 0 with size 3",
    "IndexError: list index out of range",
    "ValueError: operands could not be broadcast together with shapes (3,4) (2,)",
    "ValueError: cannot reshape array of size 12 into shape (5,3)",
    "KeyError: 'weight'",
    "ModuleNotFoundError: No module named 'requests'",
    "AttributeError: module 'numpy' has no attribute 'float'",
    "AttributeError: 'NoneType' object has no attribute 'data'",
    "AttributeError: 'DataFrame' object has no attribute 'append'",
    "TypeError: unsupported operand type(s) for *: 'float' and 'NoneType'",
    "TypeError: __init__() got an unexpected keyword argument 'verbose'",
    "TypeError: sort() got an unexpected keyword argument 'stable'",
    "FileNotFoundError: [Errno 2] No such file or directory: '/data/torch/model.pt'",
    "FutureWarning: `DataFrame.applymap` is deprecated and will be removed in a future release.",
    "RuntimeError: dictionary changed size during iteration",
    "ValueError: Input 0 of layer dense is incompatible with the layer: expected min_ndim=2, found ndim=1",
    "error[E0382]: borrow of moved value: `v`",
    "npm ERR! code ERESOLVE unable to resolve dependency tree",
]

NON_LEAF = """Traceback (most recent call last):
  File "train.py", line 9, in <module>
    torch.optim.Adam([table])
ValueError: can't optimize a non-leaf Tensor
"""
PROGRESS = "[rank0]: step 1200 | loss 0.4312 | \x1b[32mlr 3e-4\x1b[0m | 512 tokens/s\n"
_WORDS = ["x" + "".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=2)]
# In each, the error comes first.
LONG_LOGS = {
    "progress": NON_LEAF + PROGRESS * 4000,
    "distinct warnings": NON_LEAF + "".join(f"UserWarning: shard {word} is slow\n" for word in _WORDS),
    "repeated error": NON_LEAF + "".join(f"OSError: retrying\nshard {word}\n" for word in _WORDS),
}
