"""Where a prediction deserves less trust."""

from collections.abc import Iterator, Sequence

from extractors.language import Language, Words
from flows.desk.cases.plaintiffs import Plaintiff, Solatium
from flows.desk.words.values import COMMA, label, show
from warehouse.schema.table import Row

# fmt: off
NO_ACCOUNT = "the account has not been read"
_DOUBTS = {
    NO_ACCOUNT: "尚未讀取各項損害金額",
    "the claim is held too high, but no award was found": "法院認請求過高，但未讀到判准金額",
    "two different sums are claimed": "請求金額有兩種記載",
    "two different sums are awarded": "判准金額有兩種記載",
    "the award is only implied": "判准金額係由文意推得",
    "the claim is derived from the prayer": "請求金額係由訴之聲明推算",
    "the award is above the claim": "判准金額高於請求金額",
    "the ruling orders less than the award implies": "主文金額低於依判准金額推算之數",
    "the award contradicts the account": "判准金額與各項計算不符",
    "plaintiffs were read": "原告人數過多，僅讀取一部分",
    "no sum of solatium was found": "未讀到慰撫金金額",
    "a close relative among the plaintiffs has no sum": "原告中有近親未讀到金額",
    "the claim may be inherited": "請求權可能係繼承而來",
    "not read, as the document has": "文書過於龐雜，未讀取各項金額",
    "more principal awarded than claimed": "判付本金高于诉请本金",
    "no prayer was found": "未讀到訴之聲明之金額",
    "no head of damage was found": "未讀到損害項目",
    "the sum ordered was not found": "未讀到主文金額",
    "no head allowed was found": "未讀到判准之項目",
    "a head is allowed above its claim": "某項目之判准金額高於請求金額",
    "the order is above the prayer": "主文金額高於聲明金額",
    "is under no head that was read": "聲明金額有一部分未能歸入任何項目，列為其他損害",
    "the heads add up to more than the prayer": "各項請求合計高於聲明金額",
}
"""The reasons in `review`, each by a part of its English."""
_UNITEMISED = Words("{amount:,} of the prayer is under no head, and counts as other damages: itemise it if you can.",
                    "聲明中有 {amount:,} 元未列項目，以其他損害計；補列項目可使預估更準。")
# fmt: on
ASSOCIATION = Words(
    "Factors are associations in past cases, not advice: that larger claims got more is no reason to claim more.",
    "各項因素僅為過往判決之統計關聯，並非法律意見：請求較高者獲判較多，不表示提高請求即可多得。",
    "各项因素仅为既往裁判的统计关联，并非法律意见：请求较高者获判较多，不表示提高请求即可多得。",
)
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


def plaintiff_cautions(plaintiff: Plaintiff, language: Language) -> list[str]:
    """Where this plaintiff's figures deserve less trust, or need a word."""
    found = [line for each in plaintiff.solatia for line in _of_solatium(each, language)]
    if rest := plaintiff.unitemised:
        found.append(_UNITEMISED(language, amount=rest))
    found += _of_prediction(None if rest else plaintiff.account["review"], plaintiff.order, language)
    return list(dict.fromkeys(found))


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


def review_cautions(review: str | None, language: Language = "en") -> Iterator[str]:
    """For a row's `review`."""
    if review and language != "en":
        known = [chinese for english, chinese in _DOUBTS.items() if english in review]
        review = "；".join(known) or _SOME_DOUBT(language)
    if review:
        yield _CHECK(language, doubts=review)


def _of_solatium(solatium: Solatium, language: Language) -> Iterator[str]:
    prediction = solatium.prediction
    if reason := prediction["reason"]:
        yield Words(f"No solatium: {reason}.", _NO_RIGHT[solatium.harm])(language)
    if prediction["basis"] == "no_claim":
        yield _NO_CLAIM(language)
    yield from _of_prediction(solatium.factors["review"], prediction, language)


def _of_prediction(review: str | None, prediction: Row, language: Language) -> Iterator[str]:
    """Of an order or a solatium, with the `review` of the row that it was made from."""
    yield from review_cautions(review, language)
    if prediction["out_of_range"]:
        unusual = (label(name, language) for name in prediction["out_of_range_factors"].split(","))
        yield _UNUSUAL(language, factors=COMMA(language).join(unusual))
    if prediction["in_training"]:
        yield _TRAINED_ON(language)
