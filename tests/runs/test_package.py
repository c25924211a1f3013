import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.running import rows

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_the_demo_outside_the_checkout_with_no_server_and_no_chatter(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONPATH": str(tmp_path / "installed"), "LC_ALL": "C"}
    demo = subprocess.run([sys.executable, "-m", "flows.demo"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert demo.returncode == 0, demo.stderr
    assert demo.stderr.startswith("Read 12 documents")
    assert demo.stderr.count("\n") == 1
    assert "predicted_twd" in demo.stdout
    assert rows(tmp_path / "demo-home", "SELECT count(*) FROM damages_predictions") == [(26,)]


def test_help_imports_nothing_heavy():
    code = "import sys, flows.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"duckdb", "numpy", "prefect", "pyarrow", "pydantic", "sklearn", "spacy", "torch"}


def test_spacy_loads_without_torch_which_can_still_be_imported():
    code = """
import sys
from flows.tuning import tune_process
tune_process()
import spacy
print("torch" in sys.modules)
import torch
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
