"""Values and cautions in words, the same on a terminal and on a page."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from urllib.parse import quote

from extractors.text.names.file_names import perhaps_personal
from flows.desk import terms
from flows.desk.language import Language, Words
from warehouse.schema.courts import SUMMARY_COURTS, court_name
from warehouse.schema.ids import parse_jid
from warehouse.schema.labels import label_of
from warehouse.schema.table import Row

NOT_STATED = Words("not stated", "未載明", "未载明")
ASSOCIATION = Words(
    "Factors are associations in past cases, not advice: that larger claims got more is no reason to claim more.",
    "各項因素僅為過往判決之統計關聯，並非法律意見：請求較高者獲判較多，不表示提高請求即可多得。",
    "各项因素仅为既往裁判的统计关联，并非法律意见：请求较高者获判较多，不表示提高请求即可多得。",
)
OUTCOME_WORDS = {
    "support": Words("granted", "全部准許", "支持"),
    "partial": Words("granted in part", "一部准許", "部分支持"),
    "reject": Words("rejected", "駁回", "驳回"),
}
COMMA, COLON = Words(", ", "、"), Words(": ", "：")

_JUDGMENT_URL = "https://judgment.judicial.gov.tw/FJUD/data.aspx?ty=JD&id="
_ROC_EPOCH = 1911
_CHECK = Words("Check what was read: {doubts}.", "請核對原文：{doubts}。", "请核对原文：{doubts}。")
_SOME_DOUBT = Words("", "讀取之內容有疑義", "读取的内容存疑")
_NO_CLAIM = Words("No sum is claimed, so a less exact model is used.", "未載請求金額，預估之誤差較大。")
_NO_RIGHT = {
    "death": "僅被害人之父、母、子、女及配偶得請求慰撫金（民法第194條）。",
    "injury": "親屬中僅父、母、子、女及配偶得請求慰撫金（民法第195條第3項）。",
}
_UNUSUAL = Words(
    "Unlike the cases that the model learned from ({factors}): the range may not hold.",
    "本件與模型所學之案件不同（{factors}），區間未必可靠。",
)
_TRAINED_ON = Words(
    "The model was trained on this case, so a close prediction is no sign of accuracy.",
    "本件曾用於訓練模型，預估與判決相近並不代表準確。",
    "本案曾用于训练模型，预测与判决相符并不代表准确。",
)
_NO_CLAIM_FOUND = Words("No claim was found, so nothing is predicted.", "未读到诉讼请求，故不作预测。")
_OTHER_INPUT = Words(
    "The model was trained on no {kind}: its accuracy on this input is unmeasured.",
    "模型未以{kind}训练，对此类材料的准确率未经测量。",
)
_OTHER_YEARS = Words(
    "The model was trained on cases of other years, when the cap on interest may have differed.",
    "模型以其他年份的案件训练，当时的利率上限可能不同。",
)


def label(name: str, language: Language = "en") -> str:
    """Of a factor, a fact or a contribution."""
    if name in terms.NAMES:
        return terms.NAMES[name](language)
    english, chinese, _ = (language == "zh-Hans" and terms.MAINLAND_LABELS.get(name)) or label_of(name)
    return Words(english, chinese or english)(language)


def show(name: str, value: Any, language: Language = "en") -> str:
    """The value of a factor, a fact or a coded column."""
    if value is None:
        return NOT_STATED(language)
    if isinstance(value, bool):
        return (Words("yes", "是") if value else Words("no", "否"))(language)
    if isinstance(value, list):
        return COMMA(language).join(value)
    if isinstance(value, date):
        return day(value, language)
    if words := terms.VALUES.get(name.removeprefix("defendant_"), {}).get(value):
        return words(language)
    if name == "court":
        return court_name(value).replace("簡易庭", f"{SUMMARY_COURTS.get(value[:3], '')}簡易庭")
    if isinstance(value, str):
        return value
    if name.endswith(("_twd", "_cny")):
        return f"{value:,.0f}"
    if name == "year" and language == "zh-Hant":
        return f"民國{value - _ROC_EPOCH}年"
    return f"{value:g}" + "%" * name.endswith(("_percent", "_pct")) if isinstance(value, float) else str(value)


def day(when: date, language: Language = "en") -> str:
    if language == "en":
        return when.isoformat()
    return f"{f'民國{when.year - _ROC_EPOCH}' if language == 'zh-Hant' else when.year}年{when.month}月{when.day}日"


def stated(name: str, factors: Row, language: Language = "en") -> str:
    """`victim's age: 71`."""
    if name in terms.NAMES:
        return label(name, language)
    return label(name, language) + COLON(language) + show(name, factors.get(name), language)


def is_invented(citation: str) -> bool:
    """Whether it cites a judgment of the demo. Their dockets begin with 示, as no court's does."""
    return "年度示" in citation or "）示" in citation


def nameless(label: str) -> str | None:
    """A user's label for a case or a file, unless it may name a person or stands in for one that does."""
    return None if perhaps_personal(label) or label.startswith("file-") else label


def link(doc_id: str) -> str | None:
    """A judgment on the Judicial Yuan's site."""
    return _JUDGMENT_URL + quote(doc_id, safe="") if parse_jid(doc_id) else None


def review_cautions(review: str | None, language: Language = "en") -> Iterator[str]:
    """For a row's `review`."""
    if review and language != "en":
        known = [chinese for english, chinese in terms.DOUBTS.items() if english in review]
        review = "；".join(known) or _SOME_DOUBT(language)
    if review:
        yield _CHECK(language, doubts=review)


def order_cautions(account: Row, prediction: Row, language: Language = "en") -> Iterator[str]:
    """For a plaintiff's row, and the prediction of its order or its solatium."""
    yield from review_cautions(account["review"], language)
    if prediction["out_of_range"]:
        unusual = (label(name, language) for name in prediction["out_of_range_factors"].split(","))
        yield _UNUSUAL(language, factors=COMMA(language).join(unusual))
    if prediction["in_training"]:
        yield _TRAINED_ON(language)


def solatium_cautions(factors: Row, prediction: Row, language: Language = "en") -> Iterator[str]:
    if reason := prediction["reason"]:
        harm = "injury" if "relative_claim" in factors else "death"
        yield Words(f"No solatium: {reason}.", _NO_RIGHT[harm])(language)
    if prediction["basis"] == "no_claim":
        yield _NO_CLAIM(language)
    yield from order_cautions(factors, prediction, language)


def claim_cautions(predictions: Sequence[Row], language: Language = "en") -> Iterator[str]:
    """Of one case's claims."""
    if not predictions:
        yield _NO_CLAIM_FOUND(language)
        return
    prediction = predictions[0]
    if not prediction["trained_on_input_kind"]:
        yield _OTHER_INPUT(language, kind=show("input_kind", prediction["input_kind"], language))
    if prediction["trained_on_period"] is False:
        yield _OTHER_YEARS(language)
    if prediction["in_training"]:
        yield _TRAINED_ON(language)
