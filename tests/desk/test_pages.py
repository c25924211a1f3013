import re
from datetime import datetime

import pytest
from selectolax.lexbor import LexborHTMLParser

from extractors.highlight import pieces
from flows.desk.estimate import estimate
from flows.desk.explain import explain
from flows.desk.lookup.precedents import Fate
from flows.desk.pages.case_names import is_invented, link
from flows.desk.pages.estimate import page
from flows.desk.pages.rendering import render
from flows.desk.report import report
from flows.desk.words.labels import VALUES
from flows.desk.words.values import label
from ljp_engine.lending.reasons import REASONS
from ljp_engine.order import plaintiffs
from tests.desk.invented import HOSTILE, HOSTILE_JID, JID, NAMES, run
from tests.running import judgment, rows, unrelated
from warehouse.schema.loans import LOANS
from warehouse.schema.records import InputError
from warehouse.schema.trials import TRIALS


def parsed(html):
    """Also checks that the page stands alone."""
    tree = LexborHTMLParser(html)
    assert not tree.css("script, img, iframe, [src]")
    assert not any(word in tree.css_first("style").text() for word in ("url(", "@import"))
    anchors = {f"#{node.id}" for node in tree.css("[id]")}
    for href in (node.attributes["href"] for node in tree.css("a[href]")):
        assert href in anchors or href.startswith("https://judgment.judicial.gov.tw/")
    return tree


def english_in(html):
    """Beyond ids, and the document's own words."""
    tree = parsed(html)
    for node in tree.css("style, code, bdi, .citation, .text, blockquote"):
        node.decompose()
    return re.findall("[A-Za-z_]{3,}", tree.body.text(separator=" "))


def passage_of(tree, value):
    """The marked words that a value's link leads to."""
    link = next(node for node in tree.css("a.read") if node.text() == value)
    return tree.css_first(link.attributes["href"]).text()


def test_a_judgment_s_page_leads_with_the_order_and_shows_what_is_published(home, tmp_path):
    run("explain", JID, "--out", tmp_path / "page.html", "--home", home)
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    tree = parsed(html)
    [(ordered,)] = rows(home, "SELECT sum(ordered_twd) FROM accounts WHERE doc_id = ?", JID)
    assert f"{ordered:,}" in tree.css_first(".answer .headline").text()
    for table in ("solatium", "account_predictions", "head_predictions"):
        published = rows(home, f"SELECT predicted_twd, low_twd, high_twd FROM {table} WHERE doc_id = ?", JID)
        assert published and all(f"{amount:,}" in tree.body.text() for sums in published for amount in sums)
    assert "180萬元" in "".join(node.text() for node in tree.css(".text mark.ruled"))
    assert "68歲" in passage_of(tree, "68")
    assert [(len(tree.css(".text [id]")),)] == rows(home, "SELECT count(*) FROM evidence WHERE doc_id = ?", JID)
    assert len(tree.css(".precedents li blockquote")) == 15
    assert tree.root.attributes["lang"] == "zh-Hant" and not english_in(html)


def test_invented_judgments_are_marked_and_only_real_ones_are_linked(home):
    tree = parsed(explain(JID, home))
    assert "虛構" in tree.css_first("header").text() and "虛構" in tree.css_first(".precedents").text()
    assert not is_invented("臺灣臺中地方法院112年度訴字第1號民事判決")
    assert link("TCDV,112,訴,1,20240215,1").startswith("https://judgment.judicial.gov.tw/")


def test_a_changed_award_is_marked_beside_the_answer(home, monkeypatch):
    fate = Fate("changed", 1_234_567, "appeal", "某上訴判決", None)
    monkeypatch.setattr("flows.desk.explain.fates", lambda *_: {("death", 1): fate})
    assert "1,234,567" in parsed(explain(JID, home)).css_first(".answer .changed").text()


def test_markup_in_a_text_or_an_id_stays_text(home):
    assert HOSTILE in parsed(explain(HOSTILE_JID, home)).css_first(".text").text()


@pytest.mark.parametrize("doc_id", ["complaint", "families", "families#2", "hearing"])
def test_open_cases_are_explained_without_names_in_either_language(home, doc_id):
    chinese, english = explain(doc_id, home), explain(doc_id, home, lang="en")
    assert not english_in(chinese)
    assert "open case" in parsed(english).body.text()
    assert not any(name in chinese + english for name in (*NAMES, "幸福路", "罗小禾"))


def test_the_setting_chooses_the_language_unless_the_option_does(home, tmp_path):
    (tmp_path / "published").symlink_to(home / "published")
    (tmp_path / "ljp.toml").write_text('lang = "en"', encoding="utf-8")
    assert "The text is not shown" in explain("complaint", tmp_path)
    assert "預估判賠金額" in explain("complaint", tmp_path, lang="zh")


def test_a_lending_page_leads_with_the_debt_and_says_what_each_claim_turns_on(home):
    tree = parsed(html := explain("lending", home))
    [(principal,)] = rows(home, "SELECT principal_due_cny FROM debts WHERE doc_id = 'lending'")
    assert f"{principal:,}" in tree.css_first(".answer").text()
    findings = rows(home, "SELECT because_zh, article_zh FROM claim_findings WHERE doc_id = 'lending'")
    assert findings and all(words in tree.body.text() for finding in findings for words in finding)
    assert len(tree.css("input[type=radio]")) == len(tree.css(".changes")) == 4
    assert "→" in tree.css_first(".changes").text()
    assert any("--c1:" in (turn.attributes["style"] or "") for turn in tree.css(".turn"))
    assert "10万元" in passage_of(tree, "100,000")
    assert tree.root.attributes["lang"] == "zh-Hans" and not english_in(html)


def test_a_case_that_was_never_stored_gets_the_same_page(home):
    stored, estimated = explain("complaint", home), page(estimate(home / "inbox/complaint.txt", home))
    for part in (".answer", ".account", ".precedents", ".text"):
        assert parsed(estimated).css_first(part).text() == parsed(stored).css_first(part).text()


def test_several_cases_get_a_summary_with_workings_and_no_names(home, tmp_path):
    sheet = "案件,姓名,請求慰撫金,傷勢,原告年齡,月收入,勞動能力減損比例\n錢多多案,錢多多,80萬,左脛骨骨折,35,45000,12%\n"
    (tmp_path / "cases.csv").write_text(f"{sheet}<i>7,孫大有,9萬,擦傷,,,\n丙,趙一二,5,擦傷,,,\n", encoding="utf-8")
    result = estimate([tmp_path / "cases.csv", home / "inbox/hearing.txt"], home)
    tree = parsed(html := page(result))
    assert [node.attributes["lang"] for node in tree.css("article")] == ["zh-Hant"] * 3 + ["zh-Hans"]
    summary = tree.css_first("article").text()
    assert all(words in summary for words in (f"{result.total.left_to_pay.expected:,}", "不完整", "第 1 案", "<i>7"))
    assert "霍夫曼" in tree.css_first(".working").text()
    assert not english_in(html) and not any(name in html for name in NAMES)


def test_an_empty_award_says_why(home, tmp_path):
    dismissed = judgment(5)
    pleadings = dismissed["JFULL"].partition("三、得心證之理由")[0]
    text = re.sub("被告應給付.*?原告其餘之訴駁回。", "原告之訴駁回。", pleadings, count=1, flags=re.DOTALL)
    (tmp_path / "lost.txt").write_text(f"{text}三、得心證之理由：被告並無過失，原告之訴為無理由。", encoding="utf-8")
    assert "訴經駁回" in parsed(page(estimate(tmp_path / "lost.txt", home))).css_first(".why").text()


def test_every_factor_and_rule_has_chinese_words():
    for name in (*plaintiffs.FACTORS, *LOANS.names[2:]):
        assert not label(name, "zh-Hant").isascii(), name
    assert {reason.rule for reason in REASONS.values()} <= VALUES["rule"].keys()


@pytest.mark.parametrize(("doc_id", "message"), [("示訴,1,", JID), (unrelated(1)["JID"], "screened_out")])
def test_a_document_that_cannot_be_explained_says_why(home, doc_id, message):
    with pytest.raises(InputError, match=message):
        explain(doc_id, home)


def test_the_report(home):
    text = parsed(report(home)).body.text()
    [(error,)] = rows(home, "SELECT avg(abs(surprise_twd)) FROM largest_surprises")
    expected = ("<b>.json", f"{error:,.0f}", "The sum ordered", "thousand TWD", "Awards by relation", "Findings")
    assert [words for words in expected if words not in text] == []
    assert not re.search(r"MAE|F1|R²|[a-z]_[a-z]", text)
    assert not english_in(report(home, lang="zh"))


def test_the_report_words_a_trial():
    trial = dict.fromkeys(TRIALS.names) | {"model": "order", "tried_at": datetime(2026, 5, 1), "model_version": "v2"}
    trial |= {"metric": "MAE", "new_loss": 123456.7, "promoted": True, "reason": "MAE 123,457 against 130,000"}
    english, chinese = (render("report_trials", language, trials=[trial]) for language in ("en", "zh-Hant"))
    assert "123,457" in chinese and "已採用" in chinese and "MAE" not in english + chinese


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
