import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ASK = (
    "import json; from flows.run import versions as v; print(json.dumps(v.extractor_versions() | {'screen': "
    "v.screen_version()}))"
)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for package in ("flows", "warehouse", "extractors", "ljp_engine"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("starters"))
    return copy


def versions(source):
    return json.loads(subprocess.check_output([sys.executable, "-c", ASK], cwd=source))


@pytest.mark.parametrize(
    ("file", "addition", "changed"),
    [
        ("warehouse/sources/limits.py", '\n# A comment.\n"""A docstring."""\n', set()),
        ("warehouse/sources/limits.py", "LIMIT = 1\n", {"screen"}),
        ("extractors/text/numerals.py", "LIMIT = 1\n", {"screen", "tw_judgment", "cn_judgment"}),
        ("extractors/mainland/extract.py", "LIMIT = 1\n", {"cn_judgment"}),
    ],
)
def test_a_version_follows_imports_and_ignores_comments(source, file, addition, changed):
    before = versions(source)
    with (source / file).open("a", encoding="utf-8") as code:
        code.write(addition)
    after = versions(source)
    assert {name for name in ("screen", "tw_judgment", "cn_judgment") if before[name] != after[name]} == changed
