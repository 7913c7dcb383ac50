"""The search, on made-up builds: real ones can't be made to vanish, or to flip at will."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from record.histories import CRASH, sample
from samples import raises, returns, warned
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build
from torchmatrix.model.releases import RELEASES, dotted
from torchmatrix.model.values import ValueSummary
from torchmatrix.report.answers.bisect import Bisected, outline
from torchmatrix.report.outline import render
from torchmatrix.triage.bisection import bisect
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial, not_run

SUBJECT = Subject.from_code("1", "bug.py")


class Builds:
    def __init__(self, does, stored=(), missing=(), numpy=lambda release: "1.26.4", pins=True):
        self.does, self.held, self.missing, self.numpy, self.pins = does, set(stored), missing, numpy, pins
        self.downloads = []

    def run(self, build, like=None):
        release = build.numbers
        if release in self.missing or (like and not self.pins):
            return not_run(SUBJECT, str(build), "cpu", "no source has it")
        if release not in self.held:
            self.downloads.append(release)
        at = sample(dotted(release), None, numpy=like.numpy if like else self.numpy(release))
        runs = self.does(release, at.column.numpy)
        return [Trial(str(build), at.variant, at.column, runs if isinstance(runs, list) else [runs])]

    def between(self, older, newer):
        return [release for release in RELEASES if older <= release <= newer]

    def stored(self, variant, like=None):
        return self.held


def search(builds, good="1.0.0", bad="2.16.0"):
    return bisect(builds, Build(good), Build(bad))


def told(found):
    return " ".join(render(Bisected(SUBJECT, found), outline, "text").split())


@given(st.sampled_from(RELEASES[1:]), st.sets(st.sampled_from(RELEASES)), st.booleans())
def test_it_ends_on_adjacent_releases_for_a_break_or_a_fix(first, stored, is_fix):
    builds = Builds(lambda release, _: CRASH if (release >= first) != is_fix else returns(1), stored)
    found = search(builds, *(["2.16.0", "1.0.0"] if is_fix else ["1.0.0", "2.16.0"]))
    assert (found.before.release, found.after.release) == (RELEASES[RELEASES.index(first) - 1], first)
    assert len(builds.downloads) <= 2 + 7
    assert sorted([*found.unvisited, *(result.release for result in found.results)]) == list(RELEASES)


def test_what_is_stored_is_used_first():
    last_patches = {release[:2]: release for release in RELEASES}.values()
    builds = Builds(lambda release, _: returns(release >= (2, 14)), [(1, 0, 0), *last_patches])
    assert "the value changes in 2.14.0, the release after 2.13.0." in told(search(builds))
    assert builds.downloads == [(2, 14, 0)]


def test_a_warning_on_the_way_is_not_the_break():
    def does(release, _):
        warns = [warned("FutureWarning", "soon")] if release >= (2, 4) else []
        return raises(message="refused") if release >= (2, 6) else returns(1, *warns)

    assert search(Builds(does)).after.release == (2, 6, 0)


def test_a_release_that_cannot_be_had_is_stepped_round_and_named():
    found = search(
        Builds(lambda release, _: returns(release >= (2, 4)), missing=[(2, 3, 1), (2, 4, 0), (2, 2, 0)])
    )
    assert (found.before.release, found.after.release) == ((2, 3, 0), (2, 4, 1))
    assert "changes between 2.3.0 and 2.4.1." in told(found)
    assert "2.3.1, 2.4.0 could not be run or compared, so the change may have come there." in told(found)


def test_a_third_behaviour_is_reported():
    found = search(Builds(lambda release, _: returns((release >= (1, 5)) + (release >= (2, 9)))))
    assert (found.after.release, found.after.side) == ((1, 5, 0), "neither")
    assert "more than one change" in told(found)


def test_a_flaky_release_is_not_good():
    found = search(Builds(lambda release, _: [returns(1), CRASH if release >= (2, 1) else returns(1)]))
    assert (found.after.release, found.after.side) == ((2, 1, 0), "flaky")


@pytest.mark.parametrize(
    ("does", "pins", "cause", "headline"),
    [
        (lambda release, numpy: returns(numpy), True, "not torch", "but torch is not the cause"),
        (lambda release, numpy: returns(release >= (2, 4)), True, "torch", "changes in 2.4.0"),
        (lambda release, numpy: returns(numpy), False, "unknown", "torch may not be the cause"),
    ],
)
def test_surroundings_are_held_equal(does, pins, cause, headline):
    found = search(Builds(does, numpy=lambda release: "2.1.3" if release >= (2, 4) else "1.26.4", pins=pins))
    assert (found.cause, found.also_changed) == (cause, ["NumPy 1.26.4 to 2.1.3"])
    assert headline in render(Bisected(SUBJECT, found), outline, "markdown").partition("\n")[0]


@pytest.mark.parametrize(
    ("builds", "error", "text"),
    [
        (Builds(lambda *_: returns(1)), UsageError, "both ends agree"),
        (Builds(lambda *_: [returns(1), returns(2)]), UnavailableError, "differ from one another"),
        (
            Builds(lambda *_: returns(1), missing=[(2, 16, 0)]),
            UnavailableError,
            "bad end, 2.16.0, was not run",
        ),
    ],
)
def test_the_ends_are_checked_first(builds, error, text):
    with pytest.raises(error, match=text):
        search(builds)
    assert set(builds.downloads) <= {(1, 0, 0), (2, 16, 0)}


def test_a_package_beside_torch_is_held_equal():
    class WithLibrary(Builds):
        def run(self, build, like=None):
            packages = like.packages if like else {"lib": "1.9.0" if build.numbers >= (2, 1) else "1.5.2"}
            (trial,) = super().run(build)
            return [
                replace(
                    trial, column=replace(trial.column, packages=packages), runs=[returns(packages["lib"])]
                )
            ]

    found = search(WithLibrary(lambda *_: returns(0)))
    assert (found.cause, found.also_changed) == ("not torch", ["lib 1.5.2 to 1.9.0"])


def test_a_value_that_cannot_be_compared_is_neither_agreement_nor_good():
    with pytest.raises(UnavailableError, match="could not be compared"):
        search(Builds(lambda *_: returns({"$type": "Module"})))

    def does(release, _):
        summaries = {} if release == (2, 4, 0) else {"": ValueSummary(digest=str(release >= (2, 4)))}
        return replace(returns({"$type": "Tensor"}), summaries=summaries)

    assert search(Builds(does)).undecided == [(2, 4, 0)]
