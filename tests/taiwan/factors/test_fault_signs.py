import pytest

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.factors.fault_signs import read_fault_signs
from extractors.taiwan.factors.proceedings import read_proceedings
from warehouse.schema.table import names
from warehouse.schema.taiwan import FAULT_SIGNS

STORY = "被告駕駛小客車，左轉時未讓直行車先行，撞及原告所騎機車，致原告受有骨折"


def signs(story=STORY, answer="金額過高", reasons="原告之主張可採"):
    text = (
        "原告 林春雨\n被告 石千里\n上列當事人間請求損害賠償事件，本院判決如下：\n"
        "主文\n被告應給付原告10萬元。\n事實及理由\n"
        f"一、原告主張：{story}。\n二、被告則以：{answer}。\n三、得心證之理由：{reasons}。\n"
    )
    found = {factor: finding.value for factor, finding in read_fault_signs(Judgment(text)).items()}
    assert set(found) <= set(names(FAULT_SIGNS))
    return found


@pytest.mark.parametrize(
    ("reasons", "opinion"),
    [
        ("經送鑑定，認被告未讓直行車，為肇事主因；原告未減速，為肇事次因", "defendant_main"),
        ("鑑定意見為：「一、林春雨闖紅燈，為肇事主因。二、石千里超速，為肇事次因。」", "victim_main"),
        ("初步分析研判表記載原告尚未發現肇事因素", "defendant_only"),
        ("鑑定認原告無肇事因素。嗣經覆議，認兩造同為肇事原因", "equal"),
        ("被告左轉，為肇事主因，原告超速，為肇事次因，有鑑定意見書可參", "defendant_main"),
        ("經鑑定認原告闖紅燈，為肇事原因；被告無肇事因素", "victim_only"),
        ("本院認被告為肇事主因，有鑑定意見書可參", None),
        ("本院認被告為肇事主因，原告為肇事次因", None),
        ("有鑑定意見書可參，本院審酌上情，認被告為肇事主因", None),
        ("有鑑定意見書可參。被告為肇事主因", None),
    ],
)
def test_an_opinion_counts_only_as_the_police_or_the_committee_give_it(reasons, opinion):
    assert signs(reasons=reasons).get("fault_opinion") == opinion


def test_a_plea_counts_only_in_the_defendants_answer():
    assert signs(reasons="原告與有過失，應負30%之過失責任") == signs()
    assert (signs()["fault_pleaded"], signs()["accident_kind"]) == (False, "left_turn")
    for answer in ("原告與有過失，應負三成責任", "原告與有過失，被告僅應負70%之過失責任"):
        assert signs(answer=answer).items() >= {"fault_pleaded": True, "fault_pleaded_percent": 30}.items()


def test_the_plaintiffs_own_account():
    assert signs(STORY + "，原告亦有超速之過失")["fault_conceded"]
    assert "fault_conceded" not in signs(STORY + "，原告並無與有過失")
    found = signs("原告徒步行經行人穿越道，遭被告左轉撞及而受有骨折")
    assert (found["accident_kind"], found["victim_travel"]) == ("crosswalk", "pedestrian")


def test_the_conduct_of_the_suit_comes_from_the_parties_alone():
    text = (
        "原告 林春雨\n訴訟代理人 方硯舟律師\n被告 石千里\n上列當事人間請求損害賠償事件，本院判決如下：\n"
        "主文\n駁回。\n事實及理由\n"
        "一、原告主張：經醫院鑑定減損一成。\n二、被告則以：醫療費不爭執，看護無必要。\n三、得心證之理由：原告未舉證，亦未減縮。\n"
    )
    assert {factor: finding.value for factor, finding in read_proceedings(Judgment(text)).items()} == {
        "plaintiff_counsel": True,
        "medical_appraisal": True,
        "points_conceded": 1,
        "points_unproven": 1,
    }
