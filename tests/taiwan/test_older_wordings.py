"""Wordings and layouts of 1997-2011, each set in the same small judgment."""

import pytest

from extractors.taiwan.document.judgment import Judgment
from tests.taiwan.examples import read

USUAL = {
    "caption": "原 告 甲○○\n乙○○\n丙○○\n丁○○○\n被 告 戊○○",
    "opening": "右當事人間請求損害賠償事件，本院判決如左：\n主 文",
    "kin": "原告甲○○為方遠岫之配偶，原告乙○○、丙○○為方遠岫之子女，原告丁○○○為方遠岫之母。",
    "claim": "爰各請求精神慰撫金二百萬元。",
    "holding": "認原告各以一百萬元為適當。",
}


def judgment(**wording):
    parts = USUAL | wording
    return f"""臺灣臺中地方法院民事判決 九十年度訴字第一號
{parts["caption"]}
{parts["opening"]}
被告應給付原告新台幣玖佰萬元。原告其餘之訴駁回。
事 實
甲、原告方面：
一、聲明：被告應給付原告九百九十九萬九千元。
二、陳述：被告駕車肇事，致訴外人方遠岫因本件車禍不治死亡，爰依民法第一百九十四條起訴。{parts["kin"]}{parts["claim"]}
乙、被告方面：
一、聲明：駁回原告之訴。
二、陳述：慰撫金應以三十萬元為適當。
理 由
一、原告主張之事實，業據提出戶籍謄本為證。
二、慰撫金部份：本院斟酌被告月入三萬元，及兩造之身份、地位等一切情狀，{parts["holding"]}
中華民國九十年五月二日
法官 烏小川"""


def column(name, **wording):
    return [row[name] for row in read(judgment(**wording)).rows["factors"]]


def in_wan(name, **wording):
    return [value and value / 10_000 for value in column(name, **wording)]


@pytest.mark.parametrize(
    ("holding", "wan"),
    [
        ("認原告之請求尚嫌過高，應予核減為甲○○八十萬元，其餘原告每人各五十萬元，方屬公允。", [80, 50, 50, 50]),
        ("認原告甲○○以八十萬元、乙○○等三人各以五十萬元為適當。", [80, 50, 50, 50]),
        ("認就原告甲○○部分，在八十萬元之範圍內、就其餘原告部分各在五十萬元之範圍內，尚屬相當。", [80, 50, 50, 50]),
        ("認配偶以八十萬元、子女各以五十萬元、母親以六十萬元為相當。", [80, 50, 50, 60]),
        (
            "認原告甲○○、丁○○○各請求二百萬元尚屬過高，應各核減為八十萬元，乙○○、丙○○則各核減為五十萬元。",
            [80, 50, 50, 80],
        ),
        ("認原告四人依序以八十萬、五十萬、五十萬及六十萬元為允當。", [80, 50, 50, 60]),
        ("認甲○○部分以捌拾萬元，乙○○、丙○○部分各以伍拾萬元，丁○○○部分以陸拾萬元為相當。", [80, 50, 50, 60]),
        ("認原告甲○○之請求尚屬相當，其餘原告之請求則嫌過高，應各核減為五十萬元。", [200, 50, 50, 50]),
        ("認原告甲○○請求二百萬元尚屬相當；原告乙○○、丙○○、丁○○○則各以五十萬元為當。", [200, 50, 50, 50]),
        ("認原告請求之金額均屬過高。應核減為每人六十萬元，始為允洽。", [60, 60, 60, 60]),
        ("認原告每人請求二百萬元，尚嫌過高，爰予核減為每人六十萬元，逾此部分不應准許。", [60, 60, 60, 60]),
        ("認被告應賠償原告甲○○八十萬元，賠償其餘原告各五十萬元，始屬公允。", [80, 50, 50, 50]),
        ("原告各請求二百萬元，核屬過高，本院認以各給付六十萬元為已足。", [60, 60, 60, 60]),
        ("認原告之請求，除甲○○應核減為八十萬元外，餘均應核減為五十萬元，方屬公允。", [80, 50, 50, 50]),
        (
            "認原告甲○○中年喪偶，以八十萬元為適當；原告乙○○、丙○○幼年失怙，各以五十萬元為適當；原告丁○○○老年喪子，以六十萬元為適當。",
            [80, 50, 50, 60],
        ),
        ("認原告甲○○得請求八十萬元。原告乙○○、丙○○各得請求五十萬元。原告丁○○○得請求六十萬元。", [80, 50, 50, 60]),
        (
            "爰分別酌定如左：（一）原告甲○○：八十萬元。（二）原告乙○○、丙○○：各五十萬元。（三）原告丁○○○：六十萬元。",
            [80, 50, 50, 60],
        ),
        ("認原告甲○○請求八十萬元，原告乙○○、方硯\n舟、丁○○○各請求五十萬元為適當。", [80, 50, 50, 50]),
        ("及被告尚須扶養父母，認原告請求之數額宜各酌給六十萬元，始為適當。", [60, 60, 60, 60]),
        ("認原告之請求以附表所列為適當。", [None, None, None, None]),
        ("原告之請求並非過高。", [200, 200, 200, 200]),
        ("認原告之請求並無過高，應如數准許。", [200, 200, 200, 200]),
        ("原告此部分之請求，核屬相當，應予准許。", [200, 200, 200, 200]),
        ("認原告請求之慰撫金合計以二百四十萬元（即每人六十萬元）為適當。", [60, 60, 60, 60]),
        (
            "認原告甲○○請求二百萬元，其餘原告各請求二百萬元，均嫌過高，應分別核減為八十萬元及各五十萬元。",
            [80, 50, 50, 50],
        ),
        (
            "認原告甲○○請求二百萬元，原告乙○○、丙○○、丁○○○各請求二百萬元，均屬過高，應各以六十萬元為適當。",
            [60, 60, 60, 60],
        ),
        ("認原告甲○○部份應核減為八十萬元正；原告乙○○、丙○○、丁○○○部份各核減為五十萬元正，較為公允。", [80, 50, 50, 50]),
        ("認原告甲○○請求之慰撫金於八十萬元，原告乙○○、丙○○及丁○○○於各五十萬元之範圍內，為有理由。", [80, 50, 50, 50]),
        ("認原告各請求二百萬元，衡諸上情，尚屬允當。", [200, 200, 200, 200]),
    ],
)
def test_award(holding, wan):
    assert in_wan("awarded_twd", holding=holding) == wan


@pytest.mark.parametrize(
    ("claim", "wan"),
    [
        ("慰撫金部份：原告痛失至親，甲○○請求三百萬元，其餘原告各請求二百萬元，以資慰藉。", [300, 200, 200, 200]),
        (
            "原告甲○○中年喪偶，原告乙○○、丙○○喪父，原告丁○○○喪子，故甲○○請求三百萬元、其餘原告各請求二百萬元之慰撫金。",
            [300, 200, 200, 200],
        ),
        ("原告乙○○、丙○○尚幼即喪父，精神痛苦，爰分別請求慰撫金二百萬元。", [200, 200, 200, 200]),
        ("被告應賠償原告甲○○三百萬元及原告乙○○、丙○○、丁○○○每人各二百萬元之精神慰撫金。", [300, 200, 200, 200]),
        (
            "（一）原告甲○○部分：殯葬費三十萬元、慰撫金三百萬元。（二）其餘原告部分：慰撫金各二百萬元。",
            [300, 200, 200, 200],
        ),
        ("慰撫金八百萬元，由原告四人均分。", [200, 200, 200, 200]),
        ("慰撫金八百萬元（二百萬元×4）。", [200, 200, 200, 200]),
        ("慰撫金九百萬元：其中原告甲○○請求三百萬元，其餘三人各請求二百萬元。", [300, 200, 200, 200]),
        ("原告甲○○、乙○○、丙○○、丁○○○分別請求慰撫金三百萬元、二百萬元及一百萬元。", [300, 200, 200, 100]),
        ("原告甲○○請求慰撫金三百萬元。原告乙○○、丙○○、丁○○○同遭巨變，各請求二百萬元。", [300, 200, 200, 200]),
        ("慰撫金：每人二百萬元，合計八百萬元。", [200, 200, 200, 200]),
        ("慰撫金八百萬元：原告痛失至親，每人請求二百萬元。", [200, 200, 200, 200]),
        ("慰撫金部分：原告四人各二百萬元。", [200, 200, 200, 200]),
        ("原告四人共請求慰撫金八百萬元。", [200, 200, 200, 200]),
        ("原告等人各請求慰撫金二百萬元，四人共八百萬元。", [200, 200, 200, 200]),
        (
            "慰撫金：原告遭此變故，哀痛逾恆。為此請求被告給付甲○○三百萬元，乙○○、丙○○、丁○○○各二百萬元。",
            [300, 200, 200, 200],
        ),
        (
            "原告受有如下損害：甲○○三百三十萬元（殯葬費三十萬元、慰撫金三百萬元）、乙○○、丙○○、丁○○○各二百萬元（均為慰撫金）。",
            [300, 200, 200, 200],
        ),
        ("原告依序受有三百萬元、二百萬元、二百萬元、一百五十萬元之非財產上損害。", [300, 200, 200, 150]),
        ("原告精神痛苦，自得請求慰撫金，除甲○○為三百萬元外，餘各為二百萬元。", [300, 200, 200, 200]),
        ("原告各得請求慰撫金，金額均為二百萬元。", [200, 200, 200, 200]),
        ("原告因而受有非財產上損害，爰請求被告賠償原告每人各二百萬元。", [200, 200, 200, 200]),
        ("原告甲○○支出殯葬費三十萬元，並與其餘原告各受有慰撫金二百萬元之損害。", [200, 200, 200, 200]),
        ("原告甲○○支出殯葬費三十萬元，且原告均受有精神上痛苦，各得請求二百萬元。", [200, 200, 200, 200]),
        ("甲○○請求殯葬費三十萬元及慰撫金三百萬元，乙○○、丙○○及丁○○○則各請求二百萬元。", [300, 200, 200, 200]),
        ("精神慰撫金（甲○○三百萬元，乙○○、丙○○、丁○○○各二百萬元）。", [300, 200, 200, 200]),
        ("慰撫金：原告頓失依靠。被告迄未和解，亦未領取保險金，爰各請求二百萬元。", [200, 200, 200, 200]),
        ("原告請求精神上之損害，每人以二百萬元計算。", [200, 200, 200, 200]),
        ("原告各請求二百萬元精神損害慰撫賠償金。", [200, 200, 200, 200]),
        ("原告各請求非財產上損害即慰撫金（含喪親之痛）新台幣（下同）二、○○○、○○○元。", [200, 200, 200, 200]),
    ],
)
def test_claim(claim, wan):
    assert in_wan("claimed_twd", claim=claim) == wan


FAMILY = ["spouse", "child", "child", "parent"]


@pytest.mark.parametrize(
    ("kin", "relations"),
    [
        ("方遠岫係為原告甲○○之夫、原告乙○○、丙○○之父、原告丁○○○之子。", FAMILY),
        ("方遠岫（原告甲○○之夫，原告丁○○○之子，其餘原告之父）。", FAMILY),
        ("原告甲○○為方遠岫之妻，丁○○○為其母，其餘原告為其子女。", FAMILY),
        ("原告分別為方遠岫之妻、子、女及母。", FAMILY),
        ("原告甲○○之夫、乙○○及丙○○之父、丁○○○之子方遠岫。", FAMILY),
        ("方遠岫遺有配偶甲○○、子女乙○○、丙○○及母親丁○○○。", FAMILY),
        ("原告甲○○、乙○○、丙○○、丁○○○依序為方遠岫之配偶、長子、次女、母親。", FAMILY),
        ("原告甲○○與方遠岫為夫妻，育有乙○○、丙○○二名子女，原告丁○○○為其母。", FAMILY),
        *(
            (f"原告甲○○為方遠岫之配偶，原告乙○○、丙○○為方遠岫之子女，原告丁○○○{kin}。", [*FAMILY[:3], "other"])
            for kin in (
                *(f"為方遠岫之{term}" for term in ("胞姊", "二姊", "孫女", "外祖母", "岳母", "媳婦", "繼母", "姪女")),
                *(f"為方遠岫之{term}" for term in ("同居人", "同居女友", "事實上配偶", "未婚妻", "前妻", "配偶之母")),
                *("與方遠岫同居多年", "與方遠岫為姊弟", "為方遠岫之子之配偶", "為其婆婆", "與方遠岫為事實上夫妻"),
            )
        ),
    ],
)
def test_relation(kin, relations):
    assert column("relation", kin=kin) == relations


@pytest.mark.parametrize(
    "caption",
    [
        "原 告 甲○○ 住台.\n十二號.\n乙○○民國七.\n丙○○\n兼右二人 丁○○○\n法定代理人\n"
        "共 同 烏小川律師\n訴訟代理人\n被 告 戊○○",
        "原 告 甲○○原名：.\n乙○○\n丙○○\n兼 右二人\n法定代理人 丁○○○\n被 告 戊○○\n右 一 人 己○○\n訴訟代理人",
        "原 告 甲○○\n乙○○\n丙○○\n法定代理人 丁○○○\n被 告 戊○○",
    ],
)
def test_caption(caption):
    parsed = Judgment(judgment(caption=caption, claim="原告丁○○○請求慰撫金二百萬元。"))
    assert [party.name for party in parsed.plaintiffs] == ["甲○○", "乙○○", "丙○○", "丁○○○"]
    assert [party.name for party in parsed.defendants] == ["戊○○"]


def test_a_ruling_without_its_heading_and_the_two_parts_of_the_body():
    parsed = Judgment(judgment(opening="右被告因過失致死案件，經原告提起附帶民事訴訟，本院判決如左："))
    voices = [section.voice for section in parsed.sections if section.voice != "procedure"]
    assert voices == ["caption", "ruling", "plaintiff", "defendant", "court", "closing"]


def test_masked_counterclaimants_are_not_plaintiffs():
    text = judgment(
        caption="原 告\n即反訴被告 林霽荷\n被 告\n即反訴原告 石千里\n石萬鈞",
        kin="原告丙○○為方遠岫之母。",
        holding="認原告丙○○以一百萬元為適當。" + "反訴原告甲○○、乙○○之請求為無理由。" * 3,
    )
    assert [party.name for party in Judgment(text).plaintiffs] == ["丙○○"]


def test_a_plaintiff_whose_line_the_caption_has_lost_is_found_in_the_ruling():
    text = judgment(kin="原告方汀蘭為方遠岫之女。", claim="原告甲○○、乙○○、丙○○、丁○○○、方汀蘭各請求慰撫金二百萬元。")
    parsed = Judgment(text.replace("給付原告新台幣", "給付原告甲○○、方汀蘭各新台幣"))
    assert parsed.plaintiffs[-1].name == "方汀蘭"


def test_a_small_claim_beside_the_death_claim_is_for_an_own_injury():
    claim = "被告應給付甲○○慰撫金十萬元。又原告因方遠岫死亡，各請求慰撫金二百萬元。"
    rows = read(judgment(claim=claim)).rows
    assert [row["claimed_twd"] for row in rows["factors"]] == [2_000_000] * 4
    assert [row["claimed_twd"] for row in rows["injury_factors"]] == [100_000]


def test_a_claim_for_an_injured_relative_is_no_death_claim():
    claim = (
        "原告乙○○因而受有左腿骨折。原告甲○○依民法第一百九十五條第三項，請求慰撫金四十萬元。"
        "原告丙○○因方遠岫死亡，請求慰撫金二百萬元。"
    )
    rows = read(judgment(claim=claim, holding="認原告丙○○以一百萬元為適當。")).rows
    assert [(row["plaintiff_no"], row["claimed_twd"]) for row in rows["factors"]] == [(3, 2_000_000)]
    assert [(row["plaintiff_no"], row["relative_claim"]) for row in rows["injury_factors"]] == [(1, True)]


def test_a_dismissed_claim_that_the_court_repeats_is_no_award():
    text = judgment(holding="被告並無過失。從而，原告主張被告應負責，應賠償原告慰撫金各二百萬元及利息。")
    assert read(text.replace("被告應給付原告新台幣玖佰萬元。原告其餘", "原告")).status == "not_assessed"


def test_clearing_one_act_of_the_death_leaves_the_awards_for_the_death():
    holding = "認原告各以一百萬元為適當。至被告未設標誌，與方遠岫之死亡並無因果關係。"
    assert in_wan("awarded_twd", holding=holding) == [100] * 4


def test_the_dead_persons_own_solatium_is_no_award_for_the_death():
    text = judgment(
        caption="原 告 甲○○\n被 告 戊○○",
        kin="原告為方遠岫之配偶及繼承人。",
        claim="請求醫療費用65,432元、慰撫金二百萬元。",
        holding="原告依第194條之請求為無理由。醫療費用65,432元，應予准許。認方遠岫得請求之慰撫金以300,000元為適當。合計365,432元。",
    )
    rows = read(text.replace("新台幣玖佰萬元", "365,432元")).rows
    assert [(row["claimed_twd"], row["awarded_twd"]) for row in rows["factors"]] == [(2_000_000, None)]
    assert [row["ordered_twd"] for row in rows["accounts"]] == [365_432]


def test_an_heirs_account_holds_the_dead_persons_solatium_beside_the_award_for_the_death():
    text = judgment(
        caption="原 告 甲○○\n被 告 戊○○",
        kin="原告為方遠岫之配偶及繼承人。",
        claim="請求醫療費用65,432元、慰撫金二百萬元。",
        holding="醫療費用65,432元，應予准許。認方遠岫得請求之慰撫金以300,000元為適當。"
        "審酌一切情狀，認原告請求之慰撫金以1,000,000元為適當。合計1,365,432元。",
    )
    rows = read(text.replace("新台幣玖佰萬元", "1,365,432元")).rows
    assert [(row["awarded_twd"], row["review"]) for row in rows["factors"]] == [(1_000_000, None)]
    assert [row["solatium_allowed_twd"] for row in rows["accounts"]] == [1_300_000]


def test_a_conceded_prayer_that_refers_to_the_ruling():
    text = judgment(claim="爰請求慰撫金。", holding="被告既已認諾，應為其敗訴之判決。")
    text = text.replace("被告應給付原告九百九十九萬九千元", "如主文所示").replace("原告其餘之訴", "原告假執行之聲請")
    rows = read(text.replace("新台幣玖佰萬元", "各新台幣捌拾萬元")).rows["factors"]
    assert [(row["claimed_twd"], row["awarded_twd"]) for row in rows] == [(800_000, 800_000)] * 4


def test_a_suit_that_only_mentions_an_accident_is_out_of_scope():
    assert read(judgment(opening="右當事人間請求清償債務事件，本院判決如左：\n主 文")).status == "out_of_scope"
