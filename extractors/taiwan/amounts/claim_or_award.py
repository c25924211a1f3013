"""What a sum of solatium is in its passage: the claim, the award, or neither, and how surely."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from extractors.taiwan.amounts import weights
from extractors.taiwan.amounts.sums import Figure
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF
from extractors.text.rules import Rule

Stage = Literal["claimed", "awarded"]
ITEM = "item of a list"


@dataclass(frozen=True, slots=True)
class Wording:
    """What the words around a sum make it, and the rule that says so."""

    stage: Stage
    weight: weights.Weight
    rule: str


_CLAUSE = "[^，。；：\\d]"
_NEAR = rf"{_CLAUSE}{{0,22}}?(?:，{_CLAUSE}{{0,16}}?)?"
_CURRENCY = r"(?:各|每人)?(?:新[臺台]幣)?(?:（下同）)?"
TOO_HIGH = Rule(
    "called too high",
    rf"{_NEAR}(?<![未無非不難])(?<!部分則屬)(?:[過偏稍略太]高|過[鉅巨多當]|應予?[酌核]減[為至]"
    r"|(?<![並無])(?:尚非|難[謂認稱]|有欠)(?:允當|妥適|相當|合理|公允)|[有嫌]未[洽當])",
    ["，尚屬過高", "之精神慰撫金顯然過高", "，尚非允當"],
    ["，尚無過高"],
)
PART_ALLOWED = Rule(
    "allowed in part",
    r"(?:部分|之請求|之?(?:精神)?慰撫金|之非財產上之?損害)?，?(?:[應僅各均]|分別|其中|本院認)*(?:[於在以]|准許|[酌核]減[為至])各?(?:新[臺台]幣)?\d",
    [
        "，於30,000元之範圍內",
        "，應准許10萬元",
        "之慰撫金，應各以80萬元",
        "部分，其中於5萬元",
        "之請求，本院認應酌減為5萬元",
        "之精神慰撫金，均在新臺幣7萬元",
        "之非財產上損害，以5萬元",
    ],
)
REFUSED = Rule(
    "refused",
    rf"{_NEAR}(?:(?<!有)無理由|無據|[非難不]{_CLAUSE}{{0,2}}(?:有據|可採|准許|有理|足採)|駁回|無從准許)",
    ["，為無理由", "，即屬無據", "，不應准許"],
    ["，有無理由？"],
)
APPROVED = Rule(
    "held fitting",
    rf"{_NEAR}(?:適當|相當|允當|妥[適當]|合理|公允|為[當宜妥限]|合[宜適]|適[宜切洽]|允[洽適妥]|堪信|有理|有據|准許|可採|範圍|[無非][不過][當高合]|[未不]過高|平允|屬正當|已足|照准)",
    ["為適當", "，尚屬公允", "之範圍內"],
)
APPROVED_ON_WEIGHING = Rule(
    "held fitting once weighed",
    r"，[^。\d]{0,6}[審斟衡參][酌諸量以][^。\d]{0,120}?[，認][^，。\d]{0,12}?[屬稱認為](?:[適相允]當|公允|合理)",
    ["，衡諸被告之資力，堪稱允當", "，審酌兩造地位，尚屬公允"],
)
UNCONTESTED = Rule("uncontested", rf"{_NEAR}(?:不爭執|[無沒]有?意見|同意給付|認諾)", ["，為被告所不爭執"])
EXCESS = Rule("the excess", r"逾|超[過出逾]|其餘(?!原告)", ["逾此範圍之請求"])
FIXED_AT = Rule(
    "fixed at",
    rf"(?:[以於在]|[減定]為|減至|[核酌][減定給](?:(?:精神)?慰撫金為)?|應為|准許){_CURRENCY}(?:(?:請求|賠償|給付|原告|被告|精神|慰撫金|[🄰-🅩_、各]){{1,16}})?$",
    ["應以", "應核減為", "以新臺幣"],
)
WEIGHED = Rule(
    "weighed by the court",
    r"[審斟衡參爰]酌|一切情|等情[狀形況事]?後?，(?:本院)?認|本院認(?!定)|考量|[，）]認為?(?=原告|[🄰-🅉]|其)",
    ["本院審酌兩造資力", "等一切情狀"],
)
ENTITLED = Rule(
    "may claim",
    r"[得可][以向]?[^，。；]{0,12}?請求|應[予准]?(?:賠償|給付)|損害額?(?:（[^（）]{0,10}）)?各?為",
    ["原告得請求之精神慰撫金為"],
)
ASKED = Rule("asked", r"請求|主張|求償|訴請", ["原告請求精神慰撫金"])
ITS_CLAIM = Rule(
    "claim as the defendant quotes it",
    r"原告[^，。；]{0,16}?(?<!得)(?:請求|主張)(?:(?!應|僅|至多)[^，。；]){0,16}$",
    ["原告請求精神慰撫金"],
)
RECKONED = Rule("in the reckoning", r"[＋+]|計算式|綜上|[合總共]計|從而|[準基據依]此|以上", ["醫療費用1萬元＋慰撫金"])
REDUCED = Rule(
    "after a reduction",
    r"(?:過失比例|責任比例|過失責任|過失相抵|與有過失|減輕|扣除|扣抵|%|[\d三四五六七八]成)[^。]{0,60}$",
    ["依過失比例減輕後，得請求"],
)
AMENDED = Rule(
    "amended claim",
    r"(?:變更|[減限]縮|縮減|擴張|更正|調整|追加|改為|改請求)[^。]{0,80}$",
    ["嗣減縮精神慰撫金為"],
)
SUPERSEDED = Rule(
    "earlier claim", r"(?:原(?:起訴|請求|聲明|係|主張)|起訴時|起訴原)[^。嗣]{0,200}$", ["原告起訴時原請求"]
)
OFFERED = Rule(
    "the defendant's offer", r"(?<![認由求])被告[^，。]{0,4}(?:認為?|主張|願|同意)[^，。]{0,8}$", ["被告認為應以"]
)
ONLY_ASKED = Rule("asked for less", r"[僅只][^，。得可能]{0,8}請求[^，。]{0,12}$", ["原告僅請求"])
_DOUBTED = re.compile("[^，。]{0,6}(?:云云|等[詞語])|，[但然惟]")
_FELLOW_CLAIMANTS = re.compile(
    rf"(?:(?:[、及]|，(?=[^，]{{0,30}}請求))(?:(?:原告)?{PLAINTIFF}|其餘原告)[^，。；\d]{{0,30}}[\d,萬]{{2,12}}元){{1,9}}"
)
"""`甲請求3萬元、乙請求2萬元尚屬過高`: what follows the last sum is said of them all."""
_ITEM_HEADING = re.compile(
    r"(?:^|[^一-鿿])(?:精神上?之?)?(?:[慰撫藉]{2}金|非財產上?之?損害(?:賠償)?)(?:部分)?：?(?:新[臺台]幣)?$"
)
_ASIDE = re.compile("（[^（）]{0,40}）(?=[^，。]{0,4}過高)")
_AN_ISSUE = "named as an issue"
_SHORTEST_PLEADING = 400
_PLUS = ("＋", "+")
_ADDED = re.compile("[＋+][^＋+，。]{0,20}$")
_SET_AT = re.compile("[^，]{0,12}?(?:為[適相允妥當宜]|範圍)")
_FITS_AFTER_ALL = re.compile("適當|範圍內|[未無不非].?過高")
_DISMISSED = re.compile("駁回|無理由|無據")
_PLEADS = re.compile("請[求鈞]?[本鈞]?院?[審斟]酌|鈞院|等語|云云")
_FINDS = re.compile("認|[酌核]定如")
_HOLDS = re.compile("(?<!應)認")
_QUESTION = re.compile(r"[^。]{0,24}?(?:？|\?|有無理由|是否)")
_HEADING_END = re.compile(r"）?(?:之?部分|：)|按|等語|云云")


@dataclass(frozen=True, slots=True)
class _Context:
    """The words around a figure, within its sentence."""

    before: str
    lead: str
    """The end of `before`: what follows the previous sum."""
    after: str

    @property
    def verdict(self) -> str:
        """`after`, short of what it says about the rest of the claim."""
        return EXCESS.pattern.split(self.after)[0]

    @property
    def is_weighed(self) -> bool:
        return WEIGHED.search(self.before) is not None

    @property
    def is_fixed(self) -> bool:
        return FIXED_AT.search(self.lead[-40:]) is not None

    @property
    def is_too_high(self) -> bool:
        too_high = TOO_HIGH.match(self.verdict)
        return bool(too_high and not self.is_fixed and not _FITS_AFTER_ALL.search(too_high[0]))


def wordings_of(judgment: Judgment, figure: Figure) -> list[Wording]:
    if figure.is_implied:
        return [Wording("claimed", weights.IMPLIED, "claim for suffering")]
    words = _context(judgment.modern, figure)
    voice = judgment.voice_at(figure.start)
    if voice in ("court", "law") or (_may_hide_the_court(judgment, figure) and _is_a_holding(words)):
        return _in_courts_words(words)
    if voice == "defendant":
        is_quoted = words.is_too_high or (ITS_CLAIM.search(words.lead[-40:]) and not words.is_fixed)
        return [Wording("claimed", weights.IN_PASSING, ITS_CLAIM.name)] if is_quoted else []
    if voice == "plaintiff":
        return [_in_plaintiffs_words(words, weights.DIRECT if _is_pleaded(judgment, figure) else weights.REPORTED_PLEA)]
    if voice == "procedure":
        return [_in_plaintiffs_words(words, weights.RESTATED)]
    if voice == "agreed":
        return [Wording("claimed", weights.IMPLIED, _AN_ISSUE)] if _QUESTION.match(words.after) else []
    return _in_annex(replace(words, before=words.lead))  # its cells run on without full stops


def _is_pleaded(judgment: Judgment, figure: Figure) -> bool:
    """Whether it stands in the pleading itself, and not in a summary that follows the defence."""
    section = judgment.section_at(figure.start)
    pleadings = [other for other in judgment.sections if other.voice == "plaintiff" and other.start < section.start]
    return section.voice == "plaintiff" and all(other.end - other.start < _SHORTEST_PLEADING for other in pleadings)


def _context(text: str, figure: Figure) -> _Context:
    start, end = figure.sentence
    position = figure.end
    for interruption in (_FELLOW_CLAIMANTS, _ASIDE):
        position = match.end() if (match := interruption.match(text, position, end)) else position
    after = text[position : min(end, position + 60)]
    return _Context(text[start : figure.start], text[figure.lead_start : figure.start], after)


def _may_hide_the_court(judgment: Judgment, figure: Figure) -> bool:
    """Short judgments have no heading where the court starts to speak. It never does so before the defendant has."""
    answer = next((section.start for section in reversed(judgment.sections) if section.voice == "defendant"), 0)
    return judgment.section_at(figure.start).voice in ("plaintiff", "procedure", "agreed") and answer < figure.start


def _is_a_holding(words: _Context) -> bool:
    is_the_courts = words.is_weighed and _HOLDS.search(words.before) and not _PLEADS.search(words.before + words.after)
    return bool(is_the_courts and (APPROVED.match(words.after) or TOO_HIGH.match(words.after) or words.is_fixed))


def _in_annex(words: _Context) -> list[Wording]:
    """The court's reasons in a table's cell, or a pleading appended to the judgment."""
    if words.is_weighed and APPROVED.match(words.after):
        return _in_courts_words(words)
    lead = words.lead
    is_asked = ASKED.search(lead[-14:]) and not ENTITLED.search(lead[-20:]) and "認" not in lead[-30:]
    return [Wording("claimed", weights.IMPLIED, "claim in an annex")] if is_asked else _as_an_item(words)


def _in_plaintiffs_words(words: _Context, weight: weights.Weight) -> Wording:
    if SUPERSEDED.search(words.before) and not AMENDED.search(words.before[-30:]):
        return Wording("claimed", weights.DOUBTFUL, SUPERSEDED.name)
    if AMENDED.search(words.before):
        amended = weights.Weight(f"{weight.name}, as an amendment", weight.value + weights.AMENDMENT_BONUS)
        return Wording("claimed", amended, AMENDED.name)
    if REDUCED.search(words.before[-40:]) and not words.after.startswith(_PLUS):
        return Wording("claimed", weights.IN_PASSING, "claim after a deduction")
    return Wording("claimed", weight, "plaintiff's claim")


def _in_courts_words(words: _Context) -> list[Wording]:
    if claim := _as_a_claim_ruled_on(words):
        return [claim]
    if words.after.startswith(_PLUS) or _ADDED.search(words.lead):
        return [Wording("awarded", weights.RESTATED, RECKONED.name)]
    if OFFERED.search(words.lead[-16:]) or _is_net(words):
        return []
    if award := _as_an_award(words):
        return award
    if ASKED.search(words.before[-60:]) and not words.after.lstrip("，").startswith("及自"):
        return [Wording("claimed", weights.RESTATED, "claim as the court reports it")]
    is_heading = _HEADING_END.match(words.after)
    return [Wording("claimed", weights.IN_PASSING, "heading")] if is_heading else _as_an_item(words)


def _as_a_claim_ruled_on(words: _Context) -> Wording | None:
    if words.is_too_high:
        return Wording("claimed", weights.DIRECT, TOO_HIGH.name)
    if PART_ALLOWED.match(words.after):
        return Wording("claimed", weights.DIRECT, PART_ALLOWED.name)
    if ONLY_ASKED.search(words.lead[-24:]):
        return Wording("claimed", weights.DIRECT, ONLY_ASKED.name)
    if _QUESTION.match(words.after):
        return Wording("claimed", weights.IMPLIED, _AN_ISSUE)
    if (REFUSED.match(words.verdict) and not words.is_fixed) or _DOUBTED.match(words.after):
        return Wording("claimed", weights.RESTATED, REFUSED.name)
    return None


def _is_net(words: _Context) -> bool:
    """What is left after fault or insurance. Fault that the court merely weighs makes no sum net."""
    if words.is_fixed or not REDUCED.search(words.before):
        return False
    return not words.is_weighed or bool(REDUCED.search(words.lead) and not WEIGHED.search(words.lead))


def _as_an_award(words: _Context) -> list[Wording]:
    weight = weights.SET_BY_COURT if words.is_fixed else weights.DIRECT
    weight = weights.HELD_AFTER_WEIGHING if words.is_weighed else weight
    if APPROVED.match(words.verdict) and not words.after.startswith("按"):
        as_claimed = [Wording("claimed", weights.IN_PASSING, "granted as claimed")] if _is_granted_whole(words) else []
        return [Wording("awarded", weight, APPROVED.name), *as_claimed]
    if words.is_fixed and (words.is_weighed or "過高" in words.before):
        return [Wording("awarded", weight, FIXED_AT.name)]
    if APPROVED_ON_WEIGHING.match(words.verdict) and "過高" not in words.verdict:
        return [Wording(stage, weights.RESTATED, APPROVED_ON_WEIGHING.name) for stage in ("awarded", "claimed")]
    if UNCONTESTED.match(words.verdict):
        return [Wording(stage, weights.RESTATED, UNCONTESTED.name) for stage in ("awarded", "claimed")]
    is_entitled = ENTITLED.search(words.lead[-30:]) and "主張" not in words.lead[-30:]
    if is_entitled or (words.is_weighed and _FINDS.search(words.before) and not _HEADING_END.match(words.after)):
        weight = weights.ENTITLED_AFTER_WEIGHING if words.is_weighed else weights.IMPLIED
        return [Wording("awarded", weight, ENTITLED.name)]
    if RECKONED.search(words.before) and "主張" not in words.before and not _DISMISSED.search(words.verdict):
        return [Wording("awarded", weights.IMPLIED, RECKONED.name)]
    return []


def _is_granted_whole(words: _Context) -> bool:
    """`認原告請求200萬元，尚屬適當` states the claim too. `…200萬元為適當` does not: it may have been cut."""
    is_asked = ASKED.search(words.lead[-60:]) and not ENTITLED.search(words.before[-60:])
    may_be_cut = "過高" in words.before or words.is_fixed or words.verdict != words.after or _SET_AT.match(words.after)
    return bool(is_asked and not may_be_cut)


def _as_an_item(words: _Context) -> list[Wording]:
    return [Wording("claimed", weights.DOUBTFUL, ITEM)] if _ITEM_HEADING.search(words.before[-20:]) else []
