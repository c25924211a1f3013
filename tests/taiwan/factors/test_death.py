import pytest

from tests.taiwan.factors.documents import DEATH, complaint, death, pick, rows

TWO = ("林春雨", "林秋風")


@pytest.mark.parametrize(
    ("reasons", "victim", "plaintiff"),
    [
        ("林長青死亡時年僅19歲", 19, None),
        ("原告於被害人死亡時為62歲", None, 62),
        ("原告為00年0月0日生，於112年3月5日林長青死亡時，為52歲", None, 52),
        ("原告為被害人林長青（85年次）之母", 27, None),
        ("原告為50年8月1日生，林長青為00年0月0日生", None, 61),
        ("林長青死亡時70餘歲，原告至年滿65歲止", None, None),
    ],
)
def test_ages(reasons, victim, plaintiff):
    (row,) = death(reasons=reasons)
    assert (row.get("victim_age"), row.get("plaintiff_age")) == (victim, plaintiff)


@pytest.mark.parametrize(
    ("reasons", "percent"),
    [
        ("被告應負全部責任", 0),
        ("被告辯稱林長青與有過失，應負70%責任云云，不足採信", 0),
        ("林長青與有過失，認被告及林長青應分別負60%、40%之過失責任", 40),
        ("林長青與有過失，認被告及被害人之過失比例應為七比三", 30),
        ("林長青與有過失，認被告應負十分之三之過失責任", 70),
        ("林長青與有過失，認兩造應各負5成之過失責任", 50),
        ("林長青與有過失，原告主張被告應負擔90%之過失責任，尚非可採。本院減輕被告25%之賠償金額", 25),
        ("經過失相抵後為70元（計算式：100元×70%＝70元）", 30),
        ("林長青與有過失", None),
        ("林長青與有過失，應負30%之過失責任。林長青應負60%之過失責任", None),
    ],
)
def test_the_victims_share_of_fault(reasons, percent):
    assert death(reasons=reasons)[0].get("victim_fault_percent") == percent


@pytest.mark.parametrize(
    ("claims", "relation", "expected"),
    [
        ("林長青為原告之獨子", "parent", {"victim_only_child": True, "plaintiff_only_child": None}),
        ("原告為林長青之獨生女", "child", {"victim_only_child": None, "plaintiff_only_child": True}),
        ("原告與林長青結縭逾40年", "spouse", {"marriage_years": 40}),
        ("原告與林長青於100年6月1日結婚", "spouse", {"marriage_years": 11}),
        ("原告與林長青同住", "child", {"lived_with_victim": True}),
        ("原告雖未與林長青同住", "child", {"lived_with_victim": False}),
        ("原告無法再與林長青共同生活", "child", {"lived_with_victim": None}),
        ("林長青生前即患有腎臟病", "child", {"victim_poor_health": True}),
        ("被告酒後駕車，肇事後逃逸", "child", {"drunk_driving": True, "hit_and_run": True}),
        ("林長青雖酒後騎車，有酒精測定紀錄表及肇事逃逸追查表", "child", {"drunk_driving": None, "hit_and_run": None}),
    ],
)
def test_family_and_conduct(claims, relation, expected):
    (row,) = death(claims, relations=[relation])
    assert pick(row, expected) == expected


def test_costs_claimed_and_allowed_stay_apart_and_with_their_plaintiff():
    first, second = death(
        "原告林春雨支出醫療費用3,000元、殯葬費新臺幣（下同）40萬元；原告林秋風受有扶養費90萬元之損害",
        "原告林秋風請求扶養費，即屬無據。原告林春雨得請求之金額為（醫療費用3,000元＋殯葬費350,000元）",
        plaintiffs=TWO,
    )
    expected = {"medical_claimed_twd": 3000, "funeral_claimed_twd": 400_000, "funeral_allowed_twd": 350_000}
    assert pick(first, expected) == expected
    assert (second["support_claimed_twd"], second["support_allowed_twd"]) == (900_000, 0)
    assert "support_claimed_twd" not in first


@pytest.mark.parametrize(
    ("reasons", "sums"),
    [
        ("原告已各領取強制汽車責任保險金100萬元", [1_000_000, 1_000_000]),
        ("原告林秋風、林春雨分別受領強制險給付60萬元、70萬元", [700_000, 600_000]),
        ("原告已領取強制險理賠共200萬元", [None, None]),
        ("原告林春雨尚未請領強制險200萬元", [None, None]),
    ],
)
def test_insurance(reasons, sums):
    assert [row.get("insurance_received_twd") for row in death(reasons=reasons, plaintiffs=TWO)] == sums


def test_a_complaint_gives_the_facts_and_no_fault_share():
    text = DEATH + "林長青死亡時年僅25歲，應負20%之過失責任。原告高中畢業，月薪3萬元，支出殯葬費30萬元"
    (row,) = rows(complaint(text), "death")
    expected = {"victim_age": 25, "education": 3, "funeral_claimed_twd": 300_000, "victim_fault_percent": None}
    assert pick(row, expected) == expected
