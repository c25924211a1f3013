import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp

from tests.running import rows

ROOT = Path(__file__).parents[2]
PACKAGES = ("flows", "warehouse", "extractors", "ljp_engine")


def test_the_wheel_runs_the_demo_outside_the_checkout_with_no_server_and_no_chatter(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONPATH": str(tmp_path / "installed"), "LC_ALL": "C"}
    demo = subprocess.run([sys.executable, "-m", "flows.demo"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert demo.returncode == 0, demo.stderr
    assert demo.stderr.startswith("Read 17 documents")
    assert demo.stderr.count("\n") == 3  # the run, and each page
    for name, marks in {"taiwan": ("預估判賠金額", ">虛構<"), "mainland": ("应还本息", ">虚构<")}.items():
        assert all(mark in (tmp_path / f"demo-home/{name}.html").read_text(encoding="utf-8") for mark in marks)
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


def test_the_dependencies_are_exactly_what_is_imported():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(plain, project["dependencies"] + project["optional-dependencies"]["cluster"]))
    graph = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)
    outside = {name for name in graph.modules if name.partition(".")[0] not in {*PACKAGES, *sys.stdlib_module_names}}
    providers = packages_distributions()
    assert {plain(providers[name][0]) for name in outside} == declared
