import os
import subprocess
import sys

UNKNOWN_TO_A_WORKER = """
import importlib, pkgutil
import django
import annotation

django.setup()
from annotation.jobs.kinds import KINDS

known = set(KINDS)
for module in pkgutil.walk_packages(annotation.__path__, "annotation."):
    importlib.import_module(module.name)
print(sorted(set(KINDS) - known))
"""


def test_a_worker_knows_every_kind_of_job(tmp_path):
    """It loads no page, so it knows only the kinds that the apps' `tasks` modules bring in."""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "keta.settings", "KETA_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", UNKNOWN_TO_A_WORKER], env=environment, text=True)
    assert printed.strip() == "[]"
