import subprocess
import sys

import pytest

from extractors.taiwan.factors.diagnosis import read_diagnosis, read_typed_diagnosis, says_died
from extractors.taiwan.factors.medical_terms import WORD_CLASS
from tests.taiwan.factors.documents import INJURY, complaint, injury, pick, rows
from warehouse.schema.table import names
from warehouse.schema.taiwan import INJURY_FACTORS, INJURY_KINDS

BROKEN = "致原告受有左側股骨骨折之傷害。"
TWO = ("林春雨", "林秋風")
DIAGNOSES = {
    "右膝擦挫傷": {"abrasion", "contusion"},
    "頸部扭傷、頭皮撕裂傷": {"sprain", "laceration"},
    "小腿二度燙傷": {"burn"},
    "腦震盪、疑似肋骨骨折": {"concussion"},
    "肋骨斷裂": {"fracture"},
    "門牙斷裂、牙齒開放性骨折": {"dental_injury"},
    "十字韌帶部分斷裂、肌腱撕裂傷": {"ligament_tear"},
    "脛骨開放性骨折": {"fracture", "severe_fracture"},
    "腰椎椎間盤突出併神經根壓迫": {"dislocation", "nerve_injury"},
    "肝臟撕裂傷": {"organ_injury"},
    "硬腦膜下出血併肢體癱瘓、失智": {"brain_injury", "paralysis", "mental_injury"},
    "脾臟切除": {"amputation"},
    "嗅覺喪失": {"sense_loss"},
}


@pytest.mark.parametrize(("passage", "kinds"), DIAGNOSES.items())
def test_a_word_takes_its_meaning_from_its_neighbours(passage, kinds):
    found = read_diagnosis(passage)
    assert {kind for kind in names(INJURY_KINDS) if found[kind]} == kinds


@pytest.mark.parametrize(
    ("gravity", "passages"),
    [
        (2, "植物人狀態 頸椎脊髓損傷併四肢癱瘓 雙眼失明 下半身癱瘓 兩眼全盲 雙下肢膝上截肢 缺氧性腦病變併長期臥床"),
        (1, "右下肢膝上截肢 左眼失明 右側偏癱 半身不遂 左眼球破裂摘除"),
        (0, "左脛骨骨折 右手食指截肢 脾臟切除 小腿骨折，險些截肢 四肢擦傷"),
    ],
)
def test_grave_conditions_are_known_in_their_usual_wordings(gravity, passages):
    for found in map(read_diagnosis, passages.split()):
        assert found["catastrophic"] + found["total_disability"] == gravity, found["injury_description"]


def test_a_typed_diagnosis_says_what_is_not_understood_and_who_died():
    assert read_typed_diagnosis("TBI with DAI") == {"diagnosis_unclear": True}
    assert read_typed_diagnosis("脛骨骨折, 庫欣氏症").items() >= {"fracture": True, "diagnosis_unclear": True}.items()
    assert not read_typed_diagnosis("左手、右膝擦傷，住院3天")["diagnosis_unclear"]
    assert [says_died(typed) for typed in ("顱內出血，送醫不治", "頭部外傷 死亡", "股骨頭壞死")] == [True, True, False]


def test_every_kind_has_an_example():
    assert set().union(*DIAGNOSES.values()) == set(names(INJURY_KINDS))


def test_the_description_holds_only_medical_terms():
    found = read_diagnosis("林春雨左側股骨頸骨折及右手背挫傷，經手術，本院認為甚為痛苦")
    assert found["injury_description"] == "股骨頸 骨折 手背 挫傷"
    assert set(found["injury_description"].split()) <= set(WORD_CLASS)
    assert (found["injuries"], found["fractures"]) == (2, 1)
    assert {column for column in found if column.startswith("injured_") and found[column]} == {
        "injured_arm",
        "injured_leg",
    }


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ("原告住院9日，曾住加護病房", {"hospital_days": 9, "intensive_care": True}),
        ("原告於112年3月5日急診入院，翌日接受固定手術，同年月9日出院", {"hospital_days": 5, "operations": 1}),
        ("原告於112年3月6日接受固定手術，於112年9月1日接受拔釘手術", {"operations": 2}),
        ("原告歷經3次手術", {"operations": 3}),
        ("原告將來仍需接受手術", {"operations": None}),
        ("原告需專人照顧2週，休養1個半月", {"care_months": 0.47, "off_work_months": 1.5}),
        ("原告住院10日及出院後2個月需專人看護，共70日看護", {"care_months": 2.33}),
        ("原告半年不能工作，勞動能力減損比例為12%", {"off_work_months": 6, "lost_capacity_percent": 12}),
        ("原告左膝永久遺存運動障害", {"lasting_disability": True}),
    ],
)
def test_treatment_in_a_judgment_and_a_complaint_alike(claims, expected):
    for (row,) in (injury(BROKEN + claims), rows(complaint(INJURY + BROKEN + claims), "injury")):
        assert row["fracture"]
        assert pick(row, expected) == expected


def test_a_doctors_advice_counts_where_nothing_is_claimed():
    (row,) = injury(BROKEN, "依診斷證明書記載「宜休養3個月」，本院認以休養1個月為適當，需看護20日")
    assert (row["off_work_months"], row.get("care_months")) == (3, None)


def test_nothing_that_the_court_decides_changes_a_models_input():
    decided = {factor.name for factor in INJURY_FACTORS.factors if factor.known == "at_ruling"}

    def read(percent, months, allowed):
        (row,) = injury(
            BROKEN + "原告支出醫療費用80,000元，需休養6個月",
            f"原告請求醫療費用{allowed}元、看護費用{allowed}元，應予准許。本院認原告不能工作{months}個月，勞動能力減損{months}%。"
            f"原告與有過失，應負{percent}%之過失責任。審酌原告大學畢業，認慰撫金以{allowed}元為適當",
        )
        return {column: value for column, value in row.items() if column not in decided}

    assert read(20, 2, "50,000") == read(70, 9, "1,000")


def test_each_plaintiff_has_their_own_injuries():
    first, second = injury("致原告林春雨受有腦震盪之傷害，原告林秋風則受有鎖骨骨折之傷害", plaintiffs=TWO)
    assert (first["injury_description"], second["injury_description"]) == ("腦震盪", "鎖骨 骨折")


def test_a_relative_takes_the_injuries_but_not_the_costs():
    _, relative = injury("致原告林春雨受有顱內出血之傷害，支出醫療費用5萬元", plaintiffs=TWO, relatives=[1])
    assert relative["brain_injury"]
    assert "medical_claimed_twd" not in relative


def test_the_defendants_injuries_are_not_the_plaintiffs():
    (row,) = injury("被告亦受有鎖骨骨折之傷害，原告受有手肘擦傷之傷害", "被告住院20日")
    assert (row["injury_description"], row.get("hospital_days")) == ("手肘 擦傷", None)


def test_the_tokeniser_loads_late_and_leaves_no_file_or_log(tmp_path):
    script = (
        "import sys; from extractors.taiwan.factors import readers, diagnosis;"
        "assert not {'spacy', 'jieba'} & set(sys.modules); assert not diagnosis.read_diagnosis('車燈')"
    )
    done = subprocess.run([sys.executable, "-c", script], env={"TMPDIR": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
