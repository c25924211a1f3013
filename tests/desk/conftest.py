"""One home for all these tests, since a run takes seconds."""

import shutil
from pathlib import Path

import pytest

from flows import engine
from tests.desk.invented import COMPLAINT, FAMILIES, HOSTILE, HOSTILE_JID
from tests.running import judgment, unrelated, using_prefect, write_zip

MAINLAND = Path(__file__).parents[1] / "mainland/documents"


@pytest.fixture(scope="session")
def home(tmp_path_factory, prefect_url):
    root = tmp_path_factory.mktemp("desk") / "ljp-home"
    inbox = root / "inbox"
    marked = judgment(13)
    marked |= {"JID": HOSTILE_JID, "JFULL": marked["JFULL"].replace("事實及理由\r\n", f"事實及理由\r\n{HOSTILE}\r\n")}
    write_zip(inbox / "invented.zip", [*map(judgment, range(1, 13)), marked, unrelated(1)])
    (inbox / "families.csv").write_text(FAMILIES, encoding="utf-8")
    (inbox / "shifted.csv").write_text("relation,claimed_twd\n錢多多,200萬\n", encoding="utf-8")
    (inbox / "complaint.txt").write_text(COMPLAINT, encoding="utf-8")
    (inbox / "<b>.json").write_text("{", encoding="utf-8")
    shutil.copy(MAINLAND / "guarantor_and_lower_rate.txt", inbox / "lending.txt")
    shutil.copy(MAINLAND / "hearing_with_oral_judgment.txt", inbox / "hearing.txt")
    with using_prefect(prefect_url):
        engine.nightly(root, workers=1)
    return root
