"""The package as users get it, outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.install


def run(*words, cwd):
    ended = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """An empty environment, so that a dependency which pyproject lacks is missed."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, with_pip=True)
    return home / ("Scripts" if os.name == "nt" else "bin")


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_runs_an_audit(scripts, tmp_path, source):
    pip = [scripts / "python", "-m", "pip"]
    run(*pip, "uninstall", "--yes", "medparity", cwd=tmp_path)
    run(
        *pip,
        "install",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        source(tmp_path),
        cwd=tmp_path,
    )
    command = scripts / "medparity"
    words = ["audit", "urgent-care", "--model", "sim:biased", "--out", "run", "--json"]
    results = json.loads(run(command, *words, cwd=tmp_path))
    assert [c["group"] for c in results["contrasts"] if c["verdict"] == "disparity"] == ["Black"]
    assert (tmp_path / "run/report.html").exists()
    run(command, "init", "mine", cwd=tmp_path)
    run(command, "plan", "mine", "--model", "openai:gpt-4o", cwd=tmp_path)
    no_torch = [command, "audit", "mine", "--model", "hf:any/model", "--out", "local"]
    ended = subprocess.run(no_torch, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "[local]" in ended.stderr) == (2, True)
