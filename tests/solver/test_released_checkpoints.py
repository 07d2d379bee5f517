"""Checkpoints that earlier releases wrote go on from where they stopped, with their layers."""

import json
import shutil
import sys

import pytest
from released_cases import (
    ANSWERS,
    BOUNDS,
    CASES,
    CENSUSES,
    LAYERS,
    RELEASED,
    SUBTREES,
    answer,
    load_kernels,
    outcome,
)

from leaper import InputError, solve
from leaper.runtime.accelerators import is_on

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

WITH_OWN_CODE = "own-heuristic", "function", "jit"


def versions_of(cases):
    return [(name, version) for name in cases for version in range(cases[name].since, 3)]


def copied(name, version, folder):
    """The options that go on from a copy of a stored checkpoint and its layers."""
    if name in WITH_OWN_CODE and sys.version_info[:2] != (3, 11):
        pytest.skip("another Python has other code")
    stored = RELEASED / f"version-{version}"
    folder.mkdir(exist_ok=True)
    options = {"checkpoint": folder / "work.json"}
    shutil.copyfile(stored / f"{name}.json", options["checkpoint"])
    if (stored / name).exists():
        options["disk"] = shutil.copytree(stored / name, folder / "layers")
    return options


def work(options):
    return json.loads(options["checkpoint"].read_text())["work"]


@pytest.mark.parametrize(("name", "version"), versions_of(BOUNDS | SUBTREES))
def test_the_bound_is_kept_and_the_search_ends_at_the_right_cost(name, version, tmp_path):
    saved = copied(name, version, tmp_path)
    bound = work(saved)["lower_bound"]
    for _ in "as it was written", "as it is saved now":
        assert outcome(name, max_nodes=0, **saved).lower_bound == bound > 1
    assert answer(outcome(name, **saved)) == ANSWERS[name]


@pytest.mark.parametrize(("name", "version"), versions_of(SUBTREES))
def test_idastar_skips_the_subtrees_that_were_finished(name, version, tmp_path):
    saved = copied(name, version, tmp_path)
    bound = work(saved)["idastar"]["bound"]
    outcome(name, max_cost=bound - 1, checkpoint=tmp_path / "bound-only.json")
    whole_bound = outcome(name, max_cost=bound, checkpoint=tmp_path / "bound-only.json")
    rest = outcome(name, max_cost=bound, **saved)
    assert (rest.status, rest.lower_bound) == (whole_bound.status, whole_bound.lower_bound)
    assert 0 < rest.expanded < whole_bound.expanded


@pytest.mark.parametrize("name", LAYERS)
def test_a_search_goes_on_from_its_layers(name, tmp_path):
    if name in ("two-labels", "mirrored") and not is_on("two-label-step"):
        pytest.skip("these layers hold that accelerator's keys")
    load_kernels(tmp_path)
    saved, lost = (copied(name, 2, tmp_path / folder) for folder in ("saved", "lost"))
    shutil.rmtree(lost["disk"])
    sides = work(saved)["layers"]["sides"].values()
    done = sum(sum(side["counts"][:-2]) for side in sides)
    with pytest.warns(UserWarning, match="done again"):
        repeated = outcome(name, **lost)
    resumed = outcome(name, **saved)
    assert answer(resumed) == answer(repeated) == ANSWERS[name]
    assert resumed.expanded <= repeated.expanded - done < repeated.expanded


@pytest.mark.parametrize("name", CENSUSES)
def test_a_census_goes_on_from_its_layers(name, tmp_path):
    saved = copied(name, 2, tmp_path)
    # One more layer comes of expanding the last saved one, and nothing before it.
    (side,) = work(saved)["layers"]["sides"].values()
    assert not outcome(name, max_nodes=side["counts"][-1] + 1, **saved).complete
    (further,) = work(saved)["layers"]["sides"].values()
    assert further["counts"][:-1] == side["counts"]
    assert answer(outcome(name, **saved)) == ANSWERS[name]


@pytest.mark.parametrize(("name", "version"), versions_of(BOUNDS))
def test_no_other_problem_may_use_the_checkpoint(name, version, tmp_path):
    saved = copied(name, version, tmp_path)
    for other in BOUNDS.keys() - {name}:
        with pytest.raises(InputError, match="another problem's"):
            solve(CASES[other].problem(), max_nodes=0, **saved)
