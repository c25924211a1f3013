import pytest
from selectolax.lexbor import LexborHTMLParser

from extractors.highlight import pieces
from flows.desk.explain import explain
from flows.desk.report import report
from tests.desk.invented import HOSTILE, HOSTILE_JID, JID, NAMES, run
from tests.running import rows, unrelated
from warehouse.schema.records import InputError


def parsed(page):
    """Also checks that the page stands alone."""
    tree = LexborHTMLParser(page)
    assert not tree.css("script, img, iframe, [src]")
    assert not any(word in tree.css_first("style").text() for word in ("url(", "@import"))
    anchors = {f"#{node.id}" for node in tree.css("[id]")}
    for link in (node.attributes["href"] for node in tree.css("a[href]")):
        assert link in anchors or link.startswith("https://judgment.judicial.gov.tw/")
    return tree


def test_a_judgment_s_page_shows_its_predictions_evidence_and_comparables(home, tmp_path):
    run("explain", JID, "--out", tmp_path / "page.html", "--home", home)
    tree = parsed((tmp_path / "page.html").read_text(encoding="utf-8"))
    for sums in rows(home, "SELECT predicted_twd, low_twd, high_twd, awarded_twd FROM solatium WHERE doc_id = ?", JID):
        assert all(f"{amount:,}" in tree.body.text() for amount in sums)
    assert "180萬元" in "".join(node.text() for node in tree.css(".text mark.sum"))
    assert [(len(tree.css(".text a[id]")),)] == rows(home, "SELECT count(*) FROM evidence WHERE doc_id = ?", JID)
    assert len(tree.css('td a[href^="https"]')) == 15


def test_markup_in_a_text_or_an_id_stays_text(home):
    assert HOSTILE in parsed(explain(HOSTILE_JID, home)).css_first(".text").text()


@pytest.mark.parametrize("doc_id", ["complaint", "families", "families#2", "hearing"])
def test_open_cases_are_explained_without_names(home, doc_id):
    page = explain(doc_id, home)
    assert "open case" in parsed(page).body.text()
    assert not any(name in page for name in (*NAMES, "幸福路", "罗小禾"))


def test_a_lending_page_has_a_choice_of_claims_both_maps_and_the_debate(home):
    tree = parsed(explain("hearing", home))
    assert len(tree.css("input[type=radio]")) == 3
    assert [len(section.css("td.cell")) for section in tree.css(".map")] == [30, 9]
    assert [(len(tree.css(".turn")),)] == rows(home, "SELECT count(*) FROM utterances WHERE doc_id = 'hearing'")
    assert any("--c3:" in turn.attributes["style"] for turn in tree.css(".turn"))
    assert "the court:" in parsed(explain("lending", home)).body.text()


@pytest.mark.parametrize(("doc_id", "message"), [("示訴,1,", JID), (unrelated(1)["JID"], "screened_out")])
def test_a_document_that_cannot_be_explained_says_why(home, doc_id, message):
    with pytest.raises(InputError, match=message):
        explain(doc_id, home)


def test_the_report(home):
    text = parsed(report(home)).body.text()
    [(error,)] = rows(home, "SELECT avg(abs(surprise_twd)) FROM largest_surprises")
    for expected in (
        "<b>.json",
        f"{error:,.0f}",
        "Error by court",
        "Coverage",
        "Awards by relation",
        "Private lending",
    ):
        assert expected in text


def test_with_no_home_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match="Nothing is published"):
        run("report", "--out", tmp_path / "page.html", "--home", tmp_path / "absent")
    assert not list(tmp_path.iterdir())


def test_passages_that_overlap_or_cut_a_name():
    first, second = {"start_offset": 3, "end_offset": 8}, {"start_offset": 6, "end_offset": 10}
    found = [
        (piece.text, len(piece.within))
        for piece in pieces("原告錢多多為高中畢業。", [(2, 5, "〔P1〕")], [first, second])
    ]
    assert found == [("原告", 0), ("〔P1〕", 1), ("為", 1), ("高中", 2), ("畢業", 1), ("。", 0)]


def test_wrapped_lines_are_joined_but_paragraphs_are_not():
    line = "字" * 28
    text = f"主文\r\n{line}\r\n  {line}\r\n完。\r\n{line}\r\n二、次項"
    assert "".join(piece.text for piece in pieces(text, [], [])) == f"主文\r\n{line}{line}完。\r\n{line}\r\n二、次項"
