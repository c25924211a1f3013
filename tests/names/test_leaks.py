"""Each kind of detail that once got through, and each kind of word that was once eaten. All are invented."""

import random

import pytest

from extractors.mainland.document.people import People
from extractors.mainland.masking import mask_passage
from extractors.taiwan.masking import name_spans
from extractors.text.cleaning import clean
from extractors.text.masking import apply_masks
from extractors.text.names.model import candidates


def in_taiwan(body, plaintiff="林遠岫"):
    head = f"臺灣彰化地方法院民事判決\n原　告　{plaintiff}\n被　告　高汀蘭\n"
    text = f"{head}上列當事人間請求損害賠償事件，判決如下：\n主　文\n原告之訴駁回。\n事實及理由\n{body}"
    return "".join(apply_masks(text, name_spans(text)).split())


def on_mainland(body, plaintiff="尤思远", defendant="罗小岫"):
    head = f"原告：{plaintiff}，男，汉族。\n被告：{defendant}，男，汉族。\n"
    head += f"原告{plaintiff}与被告{defendant}民间借贷纠纷一案。\n"
    people = People(clean(head + body, keep_lines=True).text)
    return mask_passage(clean(body, keep_lines=True).text, people)


@pytest.mark.parametrize(
    "name", ["尤是禾", "罗无岫", "褚不凡", "岑还珠", "John Smith", "岫蒂·禾木拉", "欧阳是禾", "岫蒂禾木拉提"]
)
def test_a_mainland_party_keeps_its_label_whatever_its_name(name):
    assert on_mainland(f"被告{name}向尤思远借款，{name}未还", defendant=name) == "被告1向原告借款，被告1未还"
    assert on_mainland(f"罗小岫向{name}借款", plaintiff=name) == "被告1向原告借款"


@pytest.mark.parametrize(
    ("body", "masked"),
    [
        ("归还原告尤\n思远借款", "归还原告借款"),
        ("判令被告\n罗小岫还款", "判令被告1还款"),
        ("被告罗晓岫未作答辩", "被告1未作答辩"),
        ("借条载明：今借到思远现金", "借条载明：今借到原告现金"),
        ("原告提交户口本一份，证明边守诚系原告适格主体。\n请问我与边守诚是怎么认识的？", None),
        ("证人Peter Brown出庭作证", "证人1出庭作证"),
        ("今借到50000元.罗小岫.330199199003070010.2015.4.9。", "今借到50000元.被告1.〔号码〕.2015.4.9。"),
        ("签名330199 19900307 001X，", "签名〔号码〕，"),
        ("签名３３０１９９１９９００３０７００１０，", "签名〔号码〕，"),
        ("签名330199199\n003070010，", "签名〔号码〕，"),
    ],
)
def test_mainland_details(body, masked):
    assert on_mainland(body) == (masked or body.replace("边守诚", "某人1"))


def test_a_speakers_tag_is_no_name():
    assert People("审：款项如何交付？\n原：转账出借。\n审：休庭。").labels == {}


def test_no_tail_shows_where_two_names_overlap():
    assert on_mainland("由尤思远岫支付", defendant="思远岫") == "由原告支付"


@pytest.mark.parametrize(
    "body",
    ["利息为50000×24×365÷360", "100000-20000-3000=77000", "日利率0.00066666667", "被告马上还款，房东严格按约定履行"],
)
def test_mainland_words_and_figures_stay(body):
    assert on_mainland(body) == body


@pytest.mark.parametrize(
    ("body", "secrets"),
    [
        ("訴外人林應龍騎乘機車附載原告，證人陳自強、證人張向榮、證人王志明證稱屬實", "應龍 自強 向榮 志明"),
        ("車號ZZQ-1234，車牌號碼：ZZR-5678），又Ｚ９－４３２１號車", "1234 5678 ４３２１"),
        ("原告由其媳婦簡岫雲照顧，並委任卓壑松律師", "岫雲 壑松"),
        ("原告林遠秀主張，被告髙汀蘭則以", "遠秀 汀蘭"),
        ("證人 TRAN VAN XIU（中文譯名：岫文禾）證稱，Xiu當時在場，岫文禾亦同", "TRAN XIU Xiu 文禾"),
        ("乘客尤岫．Ａ１２３４５６７８９．電話(02)2345-6789，B2 2345 6789，帳號：012-3456789", "６７８９ 6789"),
    ],
)
def test_taiwanese_details(body, secrets):
    assert [secret for secret in secrets.split() if secret in in_taiwan(body)] == []


@pytest.mark.parametrize("caption", ["NGUYEN THI XIU（中文譯名：阮氏岫）", "阮氏岫（NGUYEN THI XIU）"])
def test_a_taiwanese_party_with_two_names(caption):
    masked = in_taiwan("原告阮氏岫受傷，Nguyen Thi Xiu支出醫療費", plaintiff=caption)
    assert not any(secret in masked.upper() for secret in ("氏岫", "NGUYEN", "XIU"))


@pytest.mark.parametrize(
    "body",
    [
        "證人上開證述，與訴外人上開車輛之MRI及LINE紀錄相符",
        "計算式：240,000×15.03456789+（240,000×0.0123456789）=3,611,259",
        "修理費（5000-1200）機車折舊",
    ],
)
def test_taiwanese_words_and_figures_stay(body):
    assert in_taiwan(body).endswith(body)


def test_any_text_gives_spans_inside_it():
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices("證人林王某○·Aa1-，\n\ud800𠀀", k=rng.randrange(12)))
        assert all(0 <= start < end <= len(text) for start, end, _ in candidates(text, 0))
        People(text)
