"""Bring a prayer up to date with what the plaintiff later changed or gave up."""

import re
from dataclasses import replace
from itertools import islice

from extractors.mainland.claims.prayer import Claim, split_claims
from extractors.mainland.claims.terms import ACCRUING, PAYS, Terms, read_terms
from extractors.mainland.document.passages import Span, clause_around, sentences
from extractors.mainland.document.sections import COURT_SPEAKS
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

_REQUEST = "(?:诉讼请求|诉请|请求|诉求)"
CHANGES = Rule(
    "changes_claim",
    rf"(?:变更|调整|明确|减少|降低|更正|修改)后?的?[^，。；：]{{0,14}}?(?:{_REQUEST}|利息|利率|违约金"
    rf"|本金)[^，。；：]{{0,20}}?(?:[为至]：?|：|，(?=要求|请求|判令|仅|只|即))"
    rf"|(?:{_REQUEST}\d?|利息|利率|违约金|本金)[^，。；：]{{0,20}}?(?:变更|调整|明确|减少|降低|更正|改)(?:[为至成]：?"
    r"|如下：?|：|，(?=要求|请求|仅|只))"
    rf"|变更{_REQUEST}，?|变更为：(?=[1一][、.])|(?:明确|同意)(?=利息|逾期利息|[自从按][^，。；]{{4,40}}利息)",
    [
        "变更第一项诉讼请求为：",
        "将逾期利息调整为",
        "明确利息从2016年7月1日起算",
        "同意自2019年1月1日起按年利率5%计算利息",
    ],
)
WITHDRAWS = Rule(
    "withdraws_claim",
    r"(?:放弃|撤回|不再(?:主张|要求)|不主张|不要求)了?(?P<what>(?:诉请|诉讼请求)\d|[^。；]{2,90}?)(?:的?(?:诉讼请求"
    r"|诉请|请求|主张|起诉)|(?=[，。；]|$))",
    ["自愿放弃第二项诉讼请求", "放弃要求被告支付利息的请求", "撤回对被告罗小禾的起诉"],
)
ADDS = Rule(
    "adds_claim",
    rf"(?:增加|追加)了?[一两]?项?{_REQUEST}(?:为|如下)?[：，]?",
    ["当庭增加一项诉讼请求：要求", "追加诉请如下"],
)
_AMENDING_WORD = re.compile("变更|调整|明确|减少|降低|更正|改为|放弃|撤回|不再|不主张|不要求|增加|追加|同意")
_NOT_THE_PLAINTIFF = re.compile(
    r"本院|法院|法庭|辩称|约定|视为|系其|抗辩|质证|协议|合同|借条|调解|规定|[未不没]有?$|应[当予]?$|是否"
)
_OFFER = re.compile(r"如果|假如|要是|只要|若|可以|调解")
_IN_THE_SUIT = re.compile(rf"庭|审理|诉讼|{_REQUEST}|自愿")
_ITEM = re.compile(r"(?:第|^(?=\d))（?([\d一二三四五六七八九、和]{1,5})）?项|(?:请求|诉请)(\d)(?![\d万元])")
_COMMENT = re.compile("，(?:于法|符合|系|属|不违|未超|其[他余]|且|并(?:自愿)?放弃|望|是对)")
_OLD_RATE = re.compile(r"[\d.]{1,6}[%‰分](?=(?:变更|调整|改)?为[^限准上标])")
_SURETY = re.compile("担保|保证|连带")
_MOST_AMENDMENTS = 30
_MOST_CLAIMS = 100
_LONGEST_CLAIM = 2000

_Prayer = list[Claim | None]
"""A withdrawn claim leaves a gap, because later amendments still count items as they were first numbered."""


def amend(claims: list[Claim], text: str, span: Span, plaintiffs: tuple[str, ...] = ()) -> list[Claim]:
    """Apply the amendments in a span of cleaned text, in order.

    In a judgment a sentence must name one of `plaintiffs`. Without them, the span is the plaintiff's own speech.
    """
    if not (first := _AMENDING_WORD.search(text, *span)):
        return claims
    prayer: _Prayer = list(claims)
    marked = (
        (start, min(end, start + _LONGEST_CLAIM))
        for start, end in sentences(text, max(span[0], text.rfind("\n", 0, first.start())), span[1])
        if _AMENDING_WORD.search(text, start, end) and (not plaintiffs or _IN_THE_SUIT.search(text, start, end))
    )
    for start, end in islice(marked, _MOST_AMENDMENTS):
        for rule in (WITHDRAWS, CHANGES, ADDS):
            match = rule.search(text, start, end)
            if not match or not _by_plaintiff(text, start, match, plaintiffs):
                continue
            if rule is WITHDRAWS:
                _withdraw(prayer, match["what"])
            elif rule is ADDS:
                prayer += split_claims(text, match.end(), span[1], ADDS.name)
            else:
                _change(prayer, text, match, (start, end), split_claims(text, match.end(), span[1], CHANGES.name))
    # A suit with nothing left would have ended there: the withdrawal was misread.
    final = [claim for claim in prayer if claim][:_MOST_CLAIMS]
    return final if any(claim.kind != "costs" for claim in final) else claims


def _by_plaintiff(text: str, start: int, match: re.Match[str], plaintiffs: tuple[str, ...]) -> bool:
    clause = text[clause_around(text, *match.span())[0] : match.start()].replace("向本院", "").replace("向法院", "")
    if _NOT_THE_PLAINTIFF.search(clause) or (clause.startswith("被告") and "原告" not in clause):
        return False
    if _OFFER.search(text, start, match.start()):
        return False
    return not plaintiffs or any(name in text[start : match.start()] for name in plaintiffs)


def _items_named(words: str, prayer: _Prayer) -> list[int]:
    """The indices of the items that the words name: 第一、二项."""
    item = _ITEM.search(words)
    numbers = map(parse_int, re.split("[、和]", item[1] or item[2])) if item else ()
    return [number - 1 for number in numbers if number and number <= len(prayer)]


def _withdraw(prayer: _Prayer, what: str) -> None:
    if "部分" in what.removesuffix("部分"):
        return
    if (items := _items_named(what, prayer)) and "中" not in what:
        for index in items:
            prayer[index] = None
        return
    terms = read_terms(what)
    head = _ancillary_head(terms) or ("guarantee" if _SURETY.search(what) else None)
    if head is None:
        if (main := _claim_for(prayer, "principal")) and (given_up := terms.total("principal")):
            _set_principal(prayer, main, main[1].terms.total("principal") - given_up, f"放弃{what}")
        return
    for index, claim in enumerate(prayer):
        if claim and claim.kind == head and terms.starts in ([], claim.terms.starts):
            prayer[index] = None
        elif claim and claim.kind == "principal" and head in claim.terms.heads and not (terms.starts or terms.sums):
            kept = replace(claim.terms, heads=[each for each in claim.terms.heads if each != head])
            prayer[index] = _with_note(
                claim, f"放弃{what}", kept if kept.accrues else replace(kept, rates=[], starts=[])
            )


def _change(prayer: _Prayer, text: str, match: re.Match[str], sentence: Span, restated: list[Claim]) -> None:
    lead = text[max(sentence[0], match.start() - 12) : match.end()]
    items = _items_named(lead, prayer)
    if restated and not (PAYS.search(restated[0].words) or restated[0].kind == "guarantee"):
        restated = []
    if restated and restated[0].kind == "principal" and restated[0].terms.sums and "利息" not in match[0]:
        _restate_principal(prayer, restated, items)
        return
    court = COURT_SPEAKS.search(text, match.end(), sentence[1])
    end = clause_around(text, *court.span())[0] if court else sentence[1]
    words = _COMMENT.split(text[match.start() : end])[0].rstrip("，。；”")
    head = _ancillary_head(read_terms(lead + words)) or "principal"
    target = (items[0], named) if items and (named := prayer[items[0]]) else _claim_for(prayer, head)
    if target is None or len(target[1].words) > _LONGEST_CLAIM:
        return
    index, old = target
    new = read_terms(_OLD_RATE.sub("", words))
    if restated and old.kind != "principal":
        prayer[index] = restated[0]
    elif new.rates or new.starts or new.sums:
        # A sum reckoned on the old rate or days no longer holds.
        stale = ACCRUING if new.rates or new.starts else ()
        sums = {each: sums for each, sums in old.terms.sums.items() if each not in stale} | new.sums
        if old.kind != "principal" and (principal := sums.pop("principal", None)) and not items:
            _set_principal(prayer, _claim_for(prayer, "principal"), principal[0], words)
        terms = Terms(old.terms.heads, sums, new.rates or old.terms.rates, new.starts or old.terms.starts)
        terms.currency = old.terms.currency
        prayer[index] = _with_note(old, words, terms)


def _restate_principal(prayer: _Prayer, restated: list[Claim], items: list[int]) -> None:
    """A list replaces the whole prayer. A single demand replaces its item, and unless that is named, interest too."""
    main = _claim_for(prayer, "principal")
    if items:
        prayer[items[0]] = restated[0]
    elif len(restated) > 1 or main is None:
        prayer[:] = restated
    else:
        covered = ACCRUING | set(restated[0].terms.heads)
        prayer[:] = [None if claim is None or claim.kind in covered else claim for claim in prayer]
        prayer[main[0]] = restated[0]


def _set_principal(prayer: _Prayer, main: tuple[int, Claim] | None, amount: int, note: str) -> None:
    if main and amount > 0 and len(main[1].words) <= _LONGEST_CLAIM:
        index, claim = main
        prayer[index] = _with_note(claim, note, replace(claim.terms, sums=claim.terms.sums | {"principal": [amount]}))


def _with_note(claim: Claim, note: str, terms: Terms) -> Claim:
    return replace(claim, words=f"{claim.words}（{note}）", terms=terms)


def _ancillary_head(terms: Terms) -> str | None:
    return next((head for head in terms.heads if head in ACCRUING or head == "fees"), None)


def _claim_for(prayer: _Prayer, head: str) -> tuple[int, Claim] | None:
    """The claim of that kind, else the one that asks for that head among others."""
    live = [(index, claim) for index, claim in enumerate(prayer) if claim and claim.kind != "guarantee"]
    wanted = ACCRUING if head in ACCRUING else {head}
    of_kind = (each for each in live if each[1].kind == head)
    return next(of_kind, None) or next((each for each in live if not wanted.isdisjoint(each[1].terms.heads)), None)
