"""`torchmatrix record`, on what real releases did."""

import codecs

CASE = """\
# Größe
code: |
  layer = torch.nn.PReLU(2, init=0.1)
  layer.weight.sum().backward()
  layer.zero_grad()
  layer.weight.grad
tags: [kept]
"""
RULES = """\
expect:
  - torch: "<2.16"  # in a gap: not measured between 1.12.1 and 2.16.0
    returns: [0.0, 0.0]
    dtype: float32
  - returns: null
"""


def saved_on_windows(text):
    return codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")


def test_from_code_alone_to_a_case_that_passes(project, old_environment, new_environment):
    path = project.case("zero", "")
    path.write_bytes(saved_on_windows(CASE))
    assert project("run", "--torch", "1.12,2.16", "-n", "0").returncode == 0

    checked = project("record", "cases", "--check")
    assert (checked.returncode, path.read_bytes()) == (1, saved_on_windows(CASE))
    assert "+  - returns: null\n" in checked.stdout

    done = project("record", "cases", fresh=True)
    assert (done.returncode, done.stdout) == (0, checked.stdout)
    assert done.stdout.endswith("guard: torch>=2.16\n")
    assert path.read_bytes() == saved_on_windows(CASE.replace("tags:", RULES + "tags:"))
    assert [row["verdict"] for row in project.rows()] == ["pass", "pass"]
    assert project("record", "cases", "--check").returncode == 0

    edited = CASE.replace("0.1", "0.2")
    project.case("zero", edited)
    project.case("never-run", "code: '1'\n")
    refused = project("record", "cases")
    assert (refused.returncode, refused.stdout, path.read_text("utf-8")) == (3, "", edited)
    assert "zero.yaml: not recorded: it has no observation (stale" in refused.stderr
    assert "never-run.yaml: not recorded: it has no observation;" in refused.stderr
