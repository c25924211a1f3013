import inspect
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

from tests.damages.invented import deaths, write_csv
from tests.running import judgment, rows, write_zip

TESTS = Path(__file__).parent
PAGE = (TESTS.parent / "docs/python.md").read_text(encoding="utf-8")


@pytest.mark.usefixtures("prefect_server")
def test_the_examples_run_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_zip(tmp_path / "archives/invented.zip", map(judgment, range(1, 4)))
    shutil.copy(TESTS / "mainland/documents/complaint.txt", tmp_path / "archives")
    write_csv(tmp_path / "decided.csv", deaths(50).to_pylist())
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, names)
    assert rows(tmp_path / "ljp-home", "SELECT DISTINCT value FROM corrections") == [("71",)]
    assert names["scored"]["claim_predictions"].num_rows > 0


@pytest.mark.parametrize(("name", "parameters"), re.findall(r"`(\w+\.[\w.]+)\(([^)]*)\)`", PAGE))
def test_the_listed_functions_take_the_listed_parameters(name, parameters):
    assert set(re.findall(r"\w+", parameters)) <= set(inspect.signature(pkgutil.resolve_name(name)).parameters)
