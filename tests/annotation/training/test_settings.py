import pytest

from annotation.training.settings import change_settings, plain_spec, set_least_threshold
from annotation.training.versions.store import active_version
from classifier.messages import InputError
from tests.annotation.training.office import standing


def test_a_new_target_applies_both_ways_without_training(project, user, run_jobs):
    for precision, state in [(0.999, "review"), (0.9, "auto")]:
        change_settings(project, precision=precision, by=user)
        run_jobs()
        assert standing(project, "Стол желтый") == (state, "1.1")
        assert active_version(project).precision == precision
    assert project.model_versions.count() == 1


def test_an_audits_limit_outlives_retraining_until_lifted(project, user, run_jobs):
    set_least_threshold(project, 1.01, by=user)
    change_settings(project, language="ru", by=user)
    run_jobs()
    assert active_version(project).number == 2
    assert standing(project, "Стол желтый")[0] == "review"
    set_least_threshold(project, 0, by=user)
    run_jobs()
    assert standing(project, "Стол желтый")[0] == "auto"


def test_saving_the_same_settings_starts_nothing(project, user, run_jobs):
    change_settings(project, name="Renamed", method=" Bayes: ", precision=0.9, dictionaries=[], by=user)
    assert run_jobs() == []


def test_only_options_that_differ_from_the_defaults_are_kept():
    assert plain_spec("KELM: kernel = rbf") == "kelm:kernel=rbf"
    assert plain_spec("kelm:kernel=wavelet") == "kelm"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"precision": 1.0}, "precision target"),
        ({"precision": float("nan")}, "precision target"),
        ({"blind_share": -0.1}, "coded twice"),
        ({"language": "xx"}, "no language xx"),
        ({"method": "magic"}, "no method magic"),
        ({"name": " \0 "}, "name cannot be empty"),
    ],
)
def test_a_bad_setting_is_refused(project, user, change, cause):
    with pytest.raises(InputError, match=cause):
        change_settings(project, by=user, **change)
