"""labels.zip is a backup by 0.1.0, made after a move that split a code.

Its names have a row decided apart, a collision, a ruling of two codes, no code, and a prediction.
"""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.server import KETA, NOT_INHERITED

SETTLE_AGAIN = """
from keta.startup import setup_django
setup_django()
from annotation.labels.models import Case, OtherCode, Project
from annotation.labels.settlement import settle

def stored():
    return list(Case.objects.order_by("pk").values()), sorted(OtherCode.objects.values_list("case", "code"))

migrated = stored()
settle(Project.objects.get(), Case.objects.values_list("pk", flat=True))
assert stored() == migrated
print(*map(len, migrated))
"""


def test_migrated_cases_are_what_their_labels_and_predictions_give(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    options = {"env": inherited | {"KETA_HOME": str(tmp_path)}, "text": True}
    subprocess.check_output([*KETA, "restore", Path(__file__).parent / "0.1.0" / "labels.zip"], **options)
    assert subprocess.check_output([sys.executable, "-c", SETTLE_AGAIN], **options).split() == ["7", "2"]
