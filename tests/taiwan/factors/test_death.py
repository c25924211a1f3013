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


def test_a_complaint_gives_the_facts():
    text = DEATH + "林長青死亡時年僅25歲。原告高中畢業，月薪3萬元"
    (row,) = rows(complaint(text), "death")
    expected = {"victim_age": 25, "education": 3}
    assert pick(row, expected) == expected
