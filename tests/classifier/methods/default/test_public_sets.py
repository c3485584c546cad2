"""Floors a little under the measured figures, so that a change that costs accuracy or honesty is noticed."""

import pytest

from benchmarks import coding_sets, quality


@pytest.mark.usefixtures("shared")
def test_naics():
    found = quality.measure("naics", coding_sets.examples_of("naics"))
    assert found["top1"] >= 0.755 and found["top5"] >= 0.905 and found["ece"] <= 0.03
    assert found["auto_right"] >= 0.94 and found["auto"] >= 0.8 * found["cover95"]


@pytest.mark.usefixtures("shared")
def test_naics_from_its_titles_alone():
    found = quality.measure("naics", [])
    assert found["top1"] >= 0.405 and found["auto"] == 0
