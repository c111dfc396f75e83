import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from libraries import contents

ROOT = Path(__file__).parent.parent


def test_the_wheel_alone_builds_the_same_sample(tmp_path, sample_site):
    ignored = shutil.ignore_patterns(".*", "site", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True)
    zipfile.ZipFile(next((source / "dist").glob("*.whl"))).extractall(tmp_path / "installed")
    # -S leaves out the hook by which an editable install would lead back to the checkout.
    path = os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", "-m", "mapsite", "demo"]
    subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert contents(tmp_path / "site") == contents(sample_site)
