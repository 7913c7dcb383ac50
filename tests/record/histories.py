"""Made-up histories, and `record` on them without a file."""

import textwrap
from pathlib import Path

from samples import returns
from torchmatrix.cases.load import parse_case
from torchmatrix.files import decode
from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import MINORS, dotted, release_of
from torchmatrix.record import Sample, record_case

CODE = "code: torch.ones(1, device=device)\n"
CRASH = Observation("crashes", signal="SIGSEGV")


def sample(release, seen, device="cpu", numpy="1.26.4", build="cpu", **params):
    column = Column(device, release, build, "3.11.7", "pypi", "linux-x86_64", numpy)
    return Sample(Variant(params), column, seen)


def history(text, **behaviours):
    """`1.12.1=a 2.0.0=b`. A letter stands for its behaviour, else for returning that letter."""
    pairs = (item.split("=") for item in text.split())
    return [sample(release, behaviours.get(name) or returns(name)) for release, name in pairs]


def whole_history(text, **behaviours):
    """The same, with every minor measured: each does what the last one named before it does."""
    named = history(text, **behaviours)
    minors = {at.release[:2] for at in named}
    others = [dotted((*minor, 0)) for minor in MINORS if minor not in minors]
    return named + [
        sample(name, next((at for at in named[::-1] if at.release < release_of(name)), named[0]).observation)
        for name in others
    ]


def parsed(text):
    return parse_case(decode(text.encode()), Path("case.yaml"), "case")


def recording(samples, text=CODE):
    return record_case(parsed(text), text, sorted(samples, key=lambda each: each.column.order))


def expect(samples, rules="", head=CODE):
    """What follows `expect:` after recording, where `rules` followed it before."""
    before = "expect:\n" + textwrap.indent(textwrap.dedent(rules).lstrip("\n"), "  ") if rules else ""
    return textwrap.dedent(recording(samples, head + before).text.removeprefix(head + "expect:\n"))


def block(text):
    return textwrap.dedent(text).lstrip("\n")
