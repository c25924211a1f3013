import json

from tests.mainland.reading import extract, hearing, judgment


def readings(extraction, *keys):
    return [tuple(row.get(key) for key in keys) for row in extraction.details.trace()]


def test_a_judgments_trace_cites_what_won_and_says_why_a_wording_lost():
    document = judgment(findings="经审理查明：罗小禾向原告借款5万元，借款期限为一年，罗小禾未约定违约金。")
    (extraction,) = extract(document)
    traced = readings(extraction, "factor", "value", "rule", "outcome", "why")
    assert ("kind", "principal", "prayer_opens", "won", None) in traced
    assert ("outcome", "support", "granted_as_asked", "won", None) in traced
    assert ("agreed_loan_period", "true", "loan_period", "won", None) in traced
    assert traced[-1] == ("liquidated_damages", "true", "penalty_agreed", "lost", "the clause denies it")
    start, end = readings(extraction, "start_offset", "end_offset")[-1]
    assert document.text[start:end] == "罗小禾未约定违约金"
    assert "罗小禾" not in json.dumps(extraction.details.trace(), ensure_ascii=False)


def test_a_spoken_claim_that_fits_two_of_the_judgments_loses_both():
    decided = judgment("1、被告归还借款5万元；2、被告支付甲笔利息；3、被告支付乙笔利息")
    heard, decided = extract(hearing("原：1、被告归还借款5万元；2、被告支付利息"), decided)
    assert readings(heard, "claim_no", "value") == [(1, "principal"), (2, "interest")]
    pairs = [row[1:] for row in readings(decided, "factor", "claim_no", "outcome") if row[0] == "same_claim"]
    assert pairs == [(1, "won"), (2, "lost"), (2, "lost")]


def test_spoken_claims_have_their_outcomes_traced_where_the_judgment_recites_none():
    _, decided = extract(hearing("原：判令被告归还借款8万元"), judgment("详见诉状"))
    assert (1, "outcome", "partial", "lower_sum") in readings(decided, "claim_no", "factor", "value", "rule")
