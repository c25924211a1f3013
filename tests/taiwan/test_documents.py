import json

import pytest

from tests.taiwan.examples import FOLDER, NAMES, PEOPLE, read, text_of
from warehouse.schema.table import names
from warehouse.schema.taiwan import DERIVED, FACTORS, HEADING, INJURY_FACTORS

LAYOUTS = {
    "as published": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no white space": lambda text: "".join(text.split()),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", NAMES)
def test_document_gives_its_expected_rows(name, layout):
    expected = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    extraction = read(LAYOUTS[layout](text_of(name)))
    assert extraction.status == expected["status"]
    assert extraction.reason == expected.get("reason", extraction.reason)
    for table in (FACTORS, INJURY_FACTORS):
        wanted, rows = expected.get(table.name, []), extraction.rows.get(table.name, [])
        assert [{column: row[column] for column in want} for want, row in zip(wanted, rows, strict=True)] == wanted
        assert table.from_rows(rows).num_rows == len(wanted)


@pytest.mark.parametrize("name", NAMES)
def test_every_value_has_evidence_and_no_row_names_anyone(name):
    rows = read(text_of(name)).rows
    attested = {(row["subject"], row["factor"], row["plaintiff_no"]) for row in rows.get("evidence", [])}
    for table in (FACTORS, INJURY_FACTORS):
        for row in rows.get(table.name, []):
            stated = {column for column, value in row.items() if value is not None}
            for column in stated - {*names(HEADING), *names(DERIVED)}:
                is_default = column == "relative_claim" and not row[column]
                assert is_default or attested & {(table.name, column, owner) for owner in (None, row["plaintiff_no"])}
    assert not [person for person in PEOPLE if person in str(rows)]


def test_evidence_points_into_the_original_text():
    text = text_of("death_by_position")
    evidence = next(row for row in read(text).rows["evidence"] if row["factor"] == "claimed_twd")
    assert "".join(text[evidence["start_offset"] : evidence["end_offset"]].split()) == "並請求精神慰撫金貳佰伍拾萬元"
    assert (evidence["plaintiff_no"], evidence["value"]) == (1, "2500000")


def test_answer_has_the_keys_formats():
    death = read(text_of("death_and_own_injury")).line()
    assert (death["status"], death["victims"], death["awarded_twd"]) == ("assessed", 1, 50000)
    assert [(row["name"], row["awarded_twd"]) for row in death["plaintiffs"]] == [("方汀蘭", 1200000)]
    injury = read(text_of("injury_with_a_relative")).line()
    assert (injury["status"], injury["awarded_twd"], len(injury["injured"])) == ("injury_assessed", 900000, 2)
    assert read(text_of("death_dismissed")).details.line().keys() == {"status", "accounts"}


def test_plaintiffs_past_the_limit_are_not_dropped_in_silence():
    crowd = "".join(f"原告 {surname}{given}生\n" for surname in "陳林黃" for given in "金木水火土日月山川")
    text = text_of("death_dismissed").replace("被　　告", crowd + "被　　告", 1)
    assert "only the first 26 plaintiffs" in read(text).rows["factors"][0]["review"]


def test_a_dented_car_is_no_injury():
    text = text_of("injury_ruling_too_small").replace("\n    ", "").replace("受有左側鎖骨骨折之傷害", "車身刮傷")
    assert (read(text).reason, read(text).rows) == ("no death or bodily injury", {})


def test_a_masked_claim_in_a_table_is_not_filled_in_from_the_award():
    row = read(text_of("death_in_a_table").replace("3,000,000元", "0000000")).rows["factors"][0]
    assert (row["claimed_twd"], row["awarded_twd"]) == (None, 1600000)


def test_a_death_or_an_injury_off_the_road_is_out_of_scope():
    def assault(name):
        return (
            text_of(name).replace("\n    ", "").replace("駕駛自用小客車，疏未注意車前狀況，撞擊", "基於傷害之犯意毆打")
        )

    assert read(assault("death_dismissed").replace("車禍", "")).reason == "not a road accident"
    assert read(assault("injury_claim_not_stated")).reason == "not a road accident"
