"""Check that everything Keta needs has wheels on each platform."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

# By `sys_platform` and `platform_machine`. pip takes older systems' wheels by itself only for macOS.
WHEEL_TAGS = {
    ("darwin", "x86_64"): ["macosx_13_0_x86_64"],
    ("darwin", "arm64"): ["macosx_14_0_arm64"],
    ("linux", "aarch64"): ["manylinux2014_aarch64", *(f"manylinux_2_{n}_aarch64" for n in range(17, 35))],
    ("win32", "AMD64"): ["win_amd64"],
}

lines = Path("requirements.txt").read_text().splitlines()
for (system, machine), tags in WHEEL_TAGS.items():
    # pip would judge the markers by the machine that it runs on.
    there = {"sys_platform": system, "platform_machine": machine}
    listed = [Requirement(line) for line in lines if line and not line.startswith("#")]
    wanted = [str(each).split(";")[0] for each in listed if not each.marker or each.marker.evaluate(there)]
    with TemporaryDirectory() as target:
        options = ["--dry-run", "--quiet", "--only-binary=:all:", f"--target={target}"]
        platforms = [f"--platform={tag}" for tag in tags]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, *platforms, *wanted], check=True)
    print(f"Every requirement has a wheel for {system} on {machine}.")
