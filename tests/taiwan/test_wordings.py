"""One kind of wording a line, each set in the same small judgment."""

import pytest

from tests.taiwan.examples import read

USUAL = {
    "kin": "原告林春嬌為方大同之配偶，原告方志明、方秋月為方大同之子女。",
    "claim": "原告各請求精神慰撫金200萬元。",
    "holding": "認原告請求之精神慰撫金各以100萬元為適當。",
}


def column(name, **wording):
    parts = USUAL | wording
    text = f"""臺灣臺中地方法院民事判決
113年度簡字第1號
原告 林春嬌
方志明
方秋月
被告 石千里
上列當事人間請求損害賠償事件，判決如下：
主文
被告應給付原告新臺幣900萬元。原告其餘之訴駁回。
事實及理由
一、原告主張：被告駕車肇事，致訴外人方大同因本件車禍不治死亡，爰依民法第194條起訴。{parts["kin"]}{parts["claim"]}
二、被告則以：慰撫金應以30萬元為適當等語置辯。
三、本院之判斷：精神慰撫金部分：本院審酌被告每月收入3萬元等一切情狀，{parts["holding"]}"""
    return [row[name] for row in read(text).rows["factors"]]


@pytest.mark.parametrize(
    ("holding", "wan"),
    [
        ("認原告請求之精神慰撫金以100萬元為適當。", [100, 100, 100]),
        ("認原告各請求200萬元，尚屬適當。", [200, 200, 200]),
        ("認原告請求之慰撫金尚屬適當，應予准許。", [200, 200, 200]),
        ("認原告請求慰撫金200萬元尚屬過高，應各以80萬元為相當。", [80, 80, 80]),
        ("認原告林春嬌得請求150萬元，其餘原告各以90萬元為適當。", [150, 90, 90]),
        ("認原告林春嬌之慰撫金以150萬元、原告方志明等2人各以90萬元為適當。", [150, 90, 90]),
        ("認方秋月、林春嬌、方志明之慰撫金分別以70萬元、150萬元及90萬元為適當。", [150, 90, 70]),
        ("認原告林春嬌請求壹佰貳拾萬元，原告方志明、方秋月各請求80萬元之精神賠償為適當。", [120, 80, 80]),
        ("認原告之慰撫金各以100萬元為適當，依過失比例減輕後，各得請求慰撫金70萬元。", [100, 100, 100]),
        ("認方大同生前得請求之慰撫金以50萬元為適當。", [None, None, None]),
    ],
)
def test_award(holding, wan):
    assert column("awarded_twd", holding=holding) == [value and value * 10_000 for value in wan]


@pytest.mark.parametrize(
    ("claim", "wan"),
    [
        ("原告各支出醫療費用5萬元，並各受有150萬元之非財產上損害，合計155萬元。", [150, 150, 150]),
        ("原告請求精神慰撫金共450萬元。", [150, 150, 150]),
        ("請求精神慰撫金如下：⑴原告林春嬌300萬元。⑵原告方志明、方秋月各120萬元。", [300, 120, 120]),
        ("原告原請求慰撫金各300萬元，嗣減縮為各180萬元。", [180, 180, 180]),
        ("原告各請求慰撫金200萬元，扣除強制險後各請求150萬元。", [200, 200, 200]),
        ("原告精神上痛苦萬分，爰各請求被告賠償160萬元。", [160, 160, 160]),
        ("請求賠償慰撫金。並聲明：被告應給付原告林春嬌、方志明、方秋月各110萬元。", [110, 110, 110]),
        ("原告各請求慰撫金0000000元。", [None, None, None]),
    ],
)
def test_claim(claim, wan):
    assert column("claimed_twd", claim=claim) == [value and value * 10_000 for value in wan]


@pytest.mark.parametrize(
    ("kin", "relations"),
    [
        ("原告分別為被害人之母及子女。", ["parent", "child", "child"]),
        ("方大同之配偶即原告林春嬌，其餘原告則為方大同之子女。", ["spouse", "child", "child"]),
        ("方大同為原告方志明、方秋月之子，原告林春嬌與方大同結褵多年。", ["spouse", "parent", "parent"]),
        ("原告林春嬌（被害人之胞姊）。原告方志明、方秋月遭逢喪父之痛。", ["other", "child", "child"]),
        ("原告為被害人之子女及配偶。", ["spouse", "child", "child"]),
        ("原告方秋月現年80歲，其為方大同之母。", [None, None, "parent"]),
        ("原告林春嬌（配偶）、子女即原告方志明、方秋月均感悲痛。", ["spouse", "child", "child"]),
        ("原告林春嬌為原告方志明之母。", [None, None, None]),
    ],
)
def test_relation(kin, relations):
    assert column("relation", kin=kin) == relations


def test_conflicts_are_flagged():
    assert column("review", holding="認慰撫金各以300萬元為適當。") == ["the award is above the claim"] * 3
    twice = "認慰撫金各以100萬元為適當。本院認慰撫金各以120萬元為適當。"
    assert column("review", holding=twice) == ["two different sums are awarded"] * 3
