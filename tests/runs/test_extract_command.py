import json

import pytest

from flows.demo.judgments import STORIES
from flows.extract import extract_tables, extractions
from flows.extraction_diff import compare, describe
from tests.running import judgment, ljp, unrelated, write_zip


def test_every_document_gets_a_line_and_a_refusal_gives_exit_3(tmp_path):
    write_zip(tmp_path / "a.zip", [judgment(1), unrelated(1)])
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.7")
    result = ljp("extract", ".", cwd=tmp_path)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["status"] for line in lines] == ["assessed", "out_of_scope", "refused"]
    assert (result.returncode, "b.pdf" in result.stderr) == (3, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.zip", "b.pdf"]


def test_the_demo_judgments_are_read_as_they_were_written(tmp_path):
    factors = extract_tables([write_zip(tmp_path / "a.zip", map(judgment, range(1, 13)))])["factors"]
    columns = ["claimed_twd", "awarded_twd", "victim_age", "victim_fault_percent"]
    assert [tuple(row.values()) for row in factors.select(columns).to_pylist()] == [
        (relative.claimed_wan * 10_000, relative.awarded_wan * 10_000, story.victim_age, story.victim_fault_percent)
        for story in STORIES
        for relative in story.relatives
    ]


def test_a_diff_counts_gains_losses_and_changes_by_field(tmp_path):
    before = {"id": "a", "victim_age": 70, "plaintiffs": [{"name": "乙", "awarded_twd": 5, "cars": 0}]}
    after = {"id": "a", "plaintiffs": [{"name": "甲", "awarded_twd": 9}, {"name": "乙", "awarded_twd": 6, "cars": 0}]}
    for name, line in (("before", before), ("after", after)):
        (tmp_path / name).write_text(json.dumps(line))
    differences = compare(tmp_path / "before", tmp_path / "after")
    assert {field: sorted(d.kind for d in found) for field, found in differences.items()} == {
        "plaintiffs.awarded_twd": ["changed", "gained"],
        "plaintiffs.name": ["gained"],
        "victim_age": ["lost"],
    }
    assert "a: 5 → 6" in describe(differences, examples=1)


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_issue_counts_as_in_a_run_whichever_is_named_first(tmp_path, order):
    reissued = judgment(1) | {"JFULL": judgment(2)["JFULL"]}
    months = [
        write_zip(tmp_path / "202401.zip", [judgment(1)]),
        write_zip(tmp_path / "202401--(20240601Update).zip", [reissued]),
    ]
    [line] = [extraction.line() for extraction in extractions(months[::order])]
    assert (line["id"], line["victim_age"]) == (judgment(1)["JID"], STORIES[1].victim_age)


def test_a_repeated_text_gets_its_line_but_counts_once_in_the_tables(tmp_path):
    archive = write_zip(tmp_path / "a.zip", [judgment(1), judgment(2) | {"JFULL": judgment(1)["JFULL"]}])
    assert [extraction.status for extraction in extractions([archive])] == ["assessed"] * 2
    assert set(extract_tables([archive])["factors"]["doc_id"].to_pylist()) == {judgment(1)["JID"]}
