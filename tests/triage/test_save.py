from pathlib import Path

import pytest

from record.histories import parsed
from torchmatrix.running.program import program_of_case
from torchmatrix.triage.save import Saver
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("result = torch.ones(1)", [1.0]),
        ("  # indented\n'\x7f'", "\x7f"),
        ("print('a')\nresult = 2", {"printed": ["a"], "result": 2}),
        ("re = io = 'é'; print(re); (1 +\n  2)  # last", {"printed": ["é"], "result": 3}),
        ("if __name__ == '__main__':\n\tprint(1, 2, sep='\\n')", ["1", "2"]),
        (
            "import sys\nif __name__ == '__main__':\n    sys.exit(print(1) or 0)",
            {"printed": ["1"], "result": 0},
        ),
    ],
)
def test_the_value_of_the_case(old_probe, script, value):
    subject = Subject.from_code(script, "bug.py", inline=True)
    (variant,) = subject.case.variants
    seen = old_probe.observe(program_of_case(subject.case, variant, "cpu"))
    trials = [Trial("1.12", variant, old_probe.column(), [seen])]
    saver = Saver(subject, Path("bug.yaml"), ["cpu"])
    saver.measure(old_probe, trials)
    recording = saver.case(trials)
    assert parsed(recording.text).case.expect[0].returns == value
    assert [note.partition(":")[0] for note in recording.notes] == ["no minimum was found"]
