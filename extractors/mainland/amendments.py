"""Bring a prayer up to date with what the plaintiff later changed or gave up."""

import re
from dataclasses import replace

from extractors.mainland.passages import Span, clause_around, sentences
from extractors.mainland.prayer import Claim, split_claims
from extractors.mainland.sections import COURT_SPEAKS
from extractors.mainland.terms import ACCRUING, PAYS, Terms, read_terms
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

_REQUEST = "(?:诉讼请求|诉请|请求|诉求)"
CHANGES = Rule(
    "changes_claim",
    rf"(?:变更|调整|明确|减少|降低|更正|修改)后?的?[^，。；：]{{0,14}}?(?:{_REQUEST}|利息|利率|违约金|本金)[^，。；：]{{0,20}}?(?:[为至]：?|：|，(?=要求|请求|判令|仅|只|即))"
    rf"|(?:{_REQUEST}\d?|利息|利率|违约金|本金)[^，。；：]{{0,20}}?(?:变更|调整|明确|减少|降低|更正|改)(?:[为至成]：?|如下：?|：|，(?=要求|请求|仅|只))"
    rf"|变更{_REQUEST}，?|(?:明确|同意)(?=利息|逾期利息|[自从按][^，。；]{{4,40}}利息)",
    [
        "变更第一项诉讼请求为：",
        "将逾期利息调整为",
        "明确利息从2016年7月1日起算",
        "同意自2019年1月1日起按年利率5%计算利息",
    ],
)
WITHDRAWS = Rule(
    "withdraws_claim",
    r"(?:放弃|撤回|不再(?:主张|要求)|不主张|不要求)了?(?P<what>(?:诉请|诉讼请求)\d|[^。；]{2,90}?)(?:的?(?:诉讼请求|诉请|请求|主张|起诉)|(?=[，。；]|$))",
    ["自愿放弃第二项诉讼请求", "放弃要求被告支付利息的请求", "撤回对被告罗小禾的起诉"],
)
ADDS = Rule("adds_claim", rf"(?:增加|追加)了?[一两]?项?{_REQUEST}(?:为|如下)?[：，]?", ["当庭增加一项诉讼请求：要求"])
_MARK = re.compile("变更|调整|明确|减少|降低|更正|改为|放弃|撤回|不再|不主张|不要求|增加|追加|同意")
_NOT_THE_PLAINTIFF = re.compile(
    r"本院|法院|法庭|辩称|约定|视为|系其|抗辩|质证|协议|合同|借条|调解|规定|[未不没]有?$|应[当予]?$|是否"
)
_IN_THE_SUIT = re.compile(rf"庭|审理|诉讼|{_REQUEST}|自愿")
_ITEM = re.compile(r"(?:第|^(?=\d))（?([\d一二三四五六七八九、和]{1,5})）?项|(?:请求|诉请)(\d)(?![\d万元])")

_MOST_AMENDMENTS = 30
_MOST_CLAIMS = 100
_LONGEST_CLAIM = 2000


def amend(
    claims: list[Claim], text: str, start: int, end: int, *, plaintiff_speaks: bool = False, names: tuple[str, ...] = ()
) -> list[Claim]:
    """Apply the amendments in a span of cleaned text, in order.

    Unless the span is the plaintiff's own speech, a sentence must name the plaintiff, as 原告 or by one of `names`.
    """
    numbered = list(claims)
    current: list[Claim | None] = list(claims)
    seen = 0
    for first, last in sentences(text, start, end):
        last = min(last, first + _LONGEST_CLAIM)
        if not _MARK.search(text, first, last) or not (plaintiff_speaks or _IN_THE_SUIT.search(text, first, last)):
            continue
        if (seen := seen + 1) > _MOST_AMENDMENTS:
            break
        for rule in (WITHDRAWS, CHANGES, ADDS):
            match = rule.search(text, first, last)
            if not match or not _by_plaintiff(text, first, match, () if plaintiff_speaks else ("原告", *names)):
                continue
            if rule is WITHDRAWS:
                _withdraw(current, numbered, match["what"])
            elif rule is ADDS:
                current += split_claims(text, match.end(), end, ADDS.name)
            elif whole := _change(current, text, match, (first, last), end):
                numbered, current = whole, list(whole)
    # A suit with nothing left would have ended without a judgment: the withdrawal was misread.
    final = [claim for claim in current if claim][:_MOST_CLAIMS]
    return final if any(claim.kind != "costs" for claim in final) else claims


def _by_plaintiff(text: str, start: int, match: re.Match[str], names: tuple[str, ...]) -> bool:
    clause = text[clause_around(text, *match.span())[0] : match.start()].replace("向本院", "").replace("向法院", "")
    if _NOT_THE_PLAINTIFF.search(clause) or (clause.startswith("被告") and "原告" not in clause):
        return False
    return not names or any(name in text[start : match.start()] for name in names)


def _items(words: str) -> list[int]:
    item = _ITEM.search(words)
    written = re.split("[、和]", item[1] or item[2]) if item else []
    return [number - 1 for part in written if (number := parse_int(part))]


def _withdraw(current: list[Claim | None], numbered: list[Claim], what: str) -> None:
    terms = read_terms(what)
    items = _items(what)
    if "部分" in what.removesuffix("部分") or (items and "中" in what and not terms.heads):
        return
    if items and "中" not in what:
        for place in items:
            if place < len(numbered):
                current[place] = None
        return
    head = next((head for head in terms.heads if head in (*ACCRUING, "fees")), None)
    if head is None and terms.total("principal") and (place := _first(current, "principal")) is not None:
        current[place] = _reduced(current[place], terms.total("principal"), what)
    elif head is None and re.search("担保|保证|连带", what):
        head = "guarantee"
    for place, claim in enumerate(current):
        if claim is None or head is None:
            continue
        if claim.kind == head and (not terms.starts or terms.starts == claim.terms.starts):
            current[place] = None
        elif head in claim.terms.heads and claim.kind == "principal" and not terms.starts and not terms.sums:
            heads = [each for each in claim.terms.heads if each != head]
            accrues = any(each in heads for each in ACCRUING)
            kept = replace(claim.terms, heads=heads) if accrues else Terms(heads, claim.terms.sums)
            current[place] = replace(claim, words=f"{claim.words}（放弃{what}）", terms=kept)


def _reduced(claim: Claim | None, given_up: int, what: str) -> Claim | None:
    if claim is None or (left := claim.terms.total("principal") - given_up) <= 0:
        return claim
    terms = replace(claim.terms, sums=claim.terms.sums | {"principal": [left]})
    return replace(claim, words=f"{claim.words}（放弃{what}）", terms=terms)


def _change(current: list[Claim | None], text: str, match: re.Match[str], sentence: Span, end: int) -> list[Claim]:
    """Change one claim in place, or return the new prayer where it is restated whole."""
    lead = text[max(sentence[0], match.start() - 12) : match.end()]
    items = [place for place in _items(lead) if place < len(current)]
    restated = split_claims(text, match.end(), end, CHANGES.name)
    restated = restated if restated and (PAYS.search(restated[0].words) or restated[0].kind == "guarantee") else []
    if restated and restated[0].kind == "principal" and restated[0].terms.sums and "利息" not in match[0]:
        if len(restated) > 1 and not items:
            return restated
        place = items[0] if items else _first(current, "principal")
        if place is not None:
            covered = set(restated[0].terms.heads) | {claim.kind for claim in restated[1:]}
            for other, claim in enumerate(current):
                if claim and not items and (claim.kind in covered or claim.kind in ACCRUING):
                    current[other] = None
            current[place] = restated[0]
            return []
        return restated
    court = COURT_SPEAKS.search(text, match.end(), sentence[1])
    last = clause_around(text, *court.span())[0] if court else sentence[1]
    words = re.split("，(?:于法|符合|系|属|不违|未超|其[他余]|且|并(?:自愿)?放弃|望|是对)", text[match.start() : last])[
        0
    ].rstrip("，。；”")
    new = read_terms(words)
    head = next((head for head in read_terms(lead + words).heads if head in (*ACCRUING, "fees")), "principal")
    place = items[0] if items else _first(current, head)
    if place is None or (old := current[place]) is None or len(old.words) > _LONGEST_CLAIM:
        return []
    if restated and old.kind != "principal":
        current[place] = restated[0]
    elif new.rates or new.starts or new.sums:
        terms = Terms(
            old.terms.heads, old.terms.sums | new.sums, new.rates or old.terms.rates, new.starts or old.terms.starts
        )
        if (
            "principal" in new.sums
            and "本金" in words
            and not items
            and (main := _first(current, "principal")) is not None
        ):
            asked = current[main].terms.total("principal") if current[main] else 0
            current[main] = (
                _reduced(current[main], asked - new.total("principal"), "部分本金") if main != place else old
            )
        if old.kind != "principal":
            terms.sums.pop("principal", None)
        if (new.rates or new.starts) and head not in new.sums:
            terms.sums.pop(head if head != "principal" else "interest", None)
        current[place] = replace(old, words=f"{old.words}（{words}）", terms=terms)
    return []


def _first(current: list[Claim | None], head: str) -> int | None:
    """The claim of that kind, else the one that asks for that head with others."""
    live = [(place, claim) for place, claim in enumerate(current) if claim]
    wanted = ACCRUING if head in ACCRUING else (head,)
    places = [place for place, claim in live if claim.kind == head] or [
        place for place, claim in live if claim.kind != "guarantee" and set(wanted) & set(claim.terms.heads)
    ]
    return places[0] if places else None
