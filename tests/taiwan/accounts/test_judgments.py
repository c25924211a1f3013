import json
import random

import pytest

from extractors.taiwan.accounts.reading import MOST_FIGURES
from extractors.taiwan.accounts.solatium import CONTRADICTED
from tests.taiwan.accounts.suits import KILLED, TWO, accounts, judgment, pick, read
from warehouse.schema.accounts import ACCOUNTS

CLAIMS = (
    "原告因而支出醫療費用81,230元、看護費用60,000元、機車修理費23,450元，並請求精神慰撫金500,000元。"
    "原告已領取強制險41,300元。並聲明：被告應給付原告664,680元，及自起訴狀繕本送達翌日起之利息"
)


def reasons(medical="71,230", solatium="200,000", fault="原告與有過失，應負30%之過失責任。"):
    return (
        f"⒈醫療費用：原告請求醫療費用{medical}元，應予准許。⒉看護費用：原告未證明有看護之必要，為無理由。"
        "⒊機車修理費：零件扣除折舊後為4,110元，加計工資5,000元，原告得請求9,110元，逾此部分為無理由。"
        f"⒋精神慰撫金：審酌兩造身分地位，認原告請求精神慰撫金以{solatium}元為適當。⒌{fault}"
        "⒍原告已領取強制險41,300元，應予扣除"
    )


INJURY = judgment("被告應給付原告新臺幣154,938元", CLAIMS, reasons())


def test_a_whole_account():
    (account,) = accounts(INJURY)
    expected = {"prayed_twd": 664_680, "victim_fault_percent": 30, "insurance_twd": 41_300, "paid_twd": 0}
    expected |= {"ordered_twd": 154_938, "reconciles": True, "status": "decided", "harm": "injury", "review": None}
    assert pick(account, expected) == expected
    assert account["heads"] == {
        "medical": [81_230, 71_230],
        "care": [60_000, 0],
        "property": [23_450, 9_110],
        "solatium": [500_000, 200_000],
    }


def test_every_value_is_the_sum_of_its_evidence_and_the_factors_copy_it():
    rows = read(INJURY).rows
    (account,), (factors,) = rows["accounts"], rows["injury_factors"]
    for name in (name for name in ACCOUNTS.names if name.endswith("_twd") and name != "unitemised_twd"):
        cited = [
            float(row["value"]) for row in rows["evidence"] if (row["subject"], row["factor"]) == ("accounts", name)
        ]
        assert (sum(cited) if cited else None) == account[name]
    assert pick(factors, ["medical_claimed_twd", "victim_fault_percent"]) == {
        "medical_claimed_twd": 81_230,
        "victim_fault_percent": 30,
    }
    assert [row["head"] for row in rows["heads"]] == ["medical", "care", "property", "solatium"]


def test_an_order_that_nothing_gives_does_not_reconcile_and_keeps_the_solatium():
    extraction = read(INJURY.replace("154,938", "163,517"))
    assert extraction.rows["accounts"][0]["reconciles"] is False
    assert extraction.rows["injury_factors"][0]["awarded_twd"] == 200_000


def test_orders_drawn_at_random_seldom_fit():
    chance = random.Random(0)
    drawn = [accounts(INJURY.replace("154,938", f"{chance.randrange(50_000, 400_000):,}"))[0] for _ in range(40)]
    assert not any(account["reconciles"] for account in drawn)


def test_nothing_that_the_court_decides_changes_a_models_input():
    others = [
        judgment(
            "被告應給付原告新臺幣1,234元", CLAIMS, reasons("5,000", "30,000", "") + "。原告請求交通費900元，應予准許"
        ),
        judgment("原告之訴駁回", CLAIMS, "被告並無過失"),
    ]
    known = [factor.name for factor in ACCOUNTS.inputs]
    for other in others:
        assert pick(read(other).rows["accounts"][0], known) == pick(read(INJURY).rows["accounts"][0], known)


def test_a_suit_dismissed_without_going_through_the_heads():
    (account,) = accounts(judgment("原告之訴駁回", CLAIMS, "被告並無過失"))
    assert (account["status"], account["ordered_twd"], account["heads"]["care"]) == ("no_account", 0, [60_000, None])


def test_an_old_judgment_with_two_plaintiffs_who_share_the_insurance():
    text = judgment(
        "被告應給付原告林春雨新台幣陸拾伍萬壹仟貳佰元、原告林秋風新台幣參拾萬元",
        "原告林春雨支出殯葬費四十萬一千二百元，原告各請求慰撫金二百萬元。"
        "並聲明：被告應給付原告林春雨二百四十萬一千二百元、原告林秋風二百萬元",
        "（一）殯葬費部分：原告林春雨請求之殯葬費於三十五萬一千二百元之範圍內，應予准許。"
        "（二）慰撫金部分：審酌一切情狀，認原告請求之慰撫金各以一百萬元為適當。"
        "（三）原告已領取強制汽車責任保險金一百四十萬元，應予扣除",
        facts=KILLED,
        plaintiffs=TWO,
    )
    first, second = accounts(text)
    assert first["heads"] == {"funeral": [401_200, 351_200], "solatium": [2_000_000, 1_000_000]}
    assert second["heads"] == {"solatium": [2_000_000, 1_000_000]}
    assert [(row["insurance_twd"], row["reconciles"]) for row in (first, second)] == [(700_000, True)] * 2


def test_a_plaintiff_who_claims_no_solatium_has_an_account():
    text = judgment(
        "被告應給付原告林春雨新臺幣50,000元、原告林秋風新臺幣12,340元",
        "原告林春雨受有傷害，請求精神慰撫金100,000元；原告林秋風為車主，支出機車修理費23,450元。"
        "並聲明：被告應給付原告林春雨100,000元、原告林秋風23,450元",
        "⒈原告林春雨請求精神慰撫金，以50,000元為適當。⒉原告林秋風得請求之機車修理費為12,340元，應予准許",
        plaintiffs=TWO,
    )
    rows = read(text).rows
    assert [row["plaintiff_no"] for row in rows["injury_factors"]] == [1]
    assert pick(rows["accounts"][1], ["plaintiff_no", "harm", "property_allowed_twd"]) == {
        "plaintiff_no": 2,
        "harm": "property",
        "property_allowed_twd": 12_340,
    }


def test_heads_that_stand_only_in_a_table():
    annex = "附表：\n編號 項目 請求金額 本院認定金額\n1 醫療費用 31,270元 21,270元\n2 交通費用 4,350元 4,350元\n"
    annex += "3 精神慰撫金 200,000元 80,000元\n"
    text = judgment(
        "被告應給付原告新臺幣105,620元",
        "原告受有如附表所示之損害及精神慰撫金。並聲明：被告應給付原告235,620元",
        "原告得請求之金額如附表所示",
        annex=annex,
    )
    heads = {"medical": [31_270, 21_270], "transport": [4350, 4350], "solatium": [200_000, 80_000]}
    assert accounts(text)[0]["heads"] == heads


def test_a_total_is_not_left_standing_as_the_award():
    text = INJURY.replace("認原告請求精神慰撫金以200,000元為適當", "認原告得請求之精神慰撫金等以281,347元為適當")
    assert CONTRADICTED in read(text).rows["injury_factors"][0]["review"]


@pytest.mark.parametrize(
    ("words", "percent"),
    [
        ("被告應負全部責任", 0),
        ("被告辯稱原告與有過失，應負70%責任云云，不足採信", 0),
        ("原告與有過失，認被告及原告應分別負60%、40%之過失責任", 40),
        ("原告與有過失，認被告及原告之過失比例應為七比三", 30),
        ("原告與有過失，認被告應負十分之三之過失責任", 70),
        ("原告與有過失，認兩造應各負5成之過失責任", 50),
        ("原告與有過失，原告主張被告應負擔90%之過失責任，尚非可採。本院認應減輕被告賠償金額20%", 20),
        ("經過失相抵後為70元（計算式：100元×70%＝70元）", 30),
        ("原告與有過失", None),
    ],
)
def test_the_victims_share_of_fault_by_the_courts_words_alone(words, percent):
    (account,) = accounts(judgment("被告應給付原告新臺幣77,777元", CLAIMS, reasons(fault=words + "。")))
    assert account.get("victim_fault_percent") == percent


def test_a_document_with_too_many_sums_has_no_account_but_keeps_its_solatium():
    extraction = read(INJURY + "附表：" + "收據100元，" * MOST_FIGURES)
    assert extraction.rows["accounts"][0]["review"] == "not read, as the document has over 2,000 sums"
    assert extraction.rows["injury_factors"][0]["awarded_twd"] == 200_000


def corrected(text, subject, **values):
    rows = [
        {"doc_id": "example", "subject": subject, "plaintiff_no": 1, "factor": name, "value": json.dumps(value)}
        for name, value in values.items()
    ]
    return read(text, rows).rows


def test_a_corrected_account_reconciles_anew_and_reaches_the_other_tables():
    rows = corrected(INJURY, "accounts", solatium_allowed_twd=300_000, care_claimed_twd=50_000)
    (account,), (factors,) = rows["accounts"], rows["injury_factors"]
    assert (account["reconciles"], account["unitemised_twd"]) == (False, 10_000)
    assert (factors["awarded_twd"], factors["care_claimed_twd"]) == (300_000, 50_000)
    assert [row["claimed_twd"] for row in rows["heads"] if row["head"] == "care"] == [50_000]
    assert corrected(INJURY, "accounts", solatium_allowed_twd=300_000, ordered_twd=224_938)["accounts"][0]["reconciles"]


def test_a_corrected_factor_reaches_the_account():
    (account,) = corrected(INJURY, "injury_factors", victim_fault_percent=40, claimed_twd=600_000)["accounts"]
    assert (account["victim_fault_percent"], account["solatium_claimed_twd"]) == (40, 600_000)
    assert account["reconciles"] is False
