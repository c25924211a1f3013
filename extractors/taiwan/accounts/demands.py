"""The two ends of an account: the sum that the prayer (聲明) asks for, and the sum that the ruling (主文) orders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from extractors.taiwan.accounts.figures import COUNTERCLAIM, TOTAL, Figure
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import PLAINTIFF, Party
from extractors.text.rules import Finding, Rule

PAY = Rule("accounts.pay", "給付|賠償|支付|連帶付", ["應給付"])
PRAYS = Rule(
    "accounts.prayer",
    r"應[^，。；]{0,24}?(?:給付|賠償|支付)|連帶給付|聲明|求為|判命|判令",
    ["應給付", "，連帶給付", "並聲明"],
    opens_with="應連聲求判",
)
DECLARES = Rule("accounts.declares", "聲明|求為|判命|判令|減縮|擴張", ["並聲明"])
ASKS = Rule(
    "accounts.asks",
    r"(?:請求|訴請)[^，。；]{0,12}?(?:給付|賠償)(?:原告|伊|其|損害|[🄰-🅉]_*|新[臺台]幣|（下同）|[共合總]?計?){0,5}$",
    ["請求被告給付原告🄰__新臺幣（下同）合計"],
)
AMENDS = Rule(
    "accounts.amends",
    r"(?:變更|減縮|縮減|擴張|更正|追加|改)[^。；]{0,40}$",
    ["嗣減縮聲明為：被告應給付原告"],
)
FORMERLY = Rule("accounts.formerly", "原聲明|原請求|原起訴|起訴時|原係|原為|原訴之聲明|起訴原", ["起訴時原聲明"])
NOT_PRINCIPAL = Rule(
    "accounts.not_principal",
    r"(?:其中|其餘(?!原告)|擔保|訴訟費用|裁判費|按月|每月|按年給付|如以|反訴)[^，。；]{0,24}$",
    ["及其中新臺幣", "其餘"],
    ["其餘原告各"],
)
BEARS_INTEREST = Rule(
    "accounts.bears_interest", r"整?(?:部分)?，?(?:[及暨並][均各]?)?(?:自|其中|法定)", ["整部分，及均自"]
)
PAYEES = Rule(
    "accounts.payees", f"給付(?:、?(?:原告)?{PLAINTIFF})+(?=[^，。；]*元)", ["給付原告🄰__、🄱__各壹佰伍拾參捌仟元"]
)
DISMISSED = Rule("accounts.dismissed", "駁回", ["原告之訴駁回"])
BY_TABLE = Rule("accounts.by_table", "(?:給付|賠償)[^。；]{0,40}?附表", ["應給付原告如附表所示金額"])
AS_ORDERED = Rule("accounts.as_ordered", "聲明[^。]{0,24}?如主文", ["並聲明：如主文第1項所示"])
MASKED = Rule("accounts.masked", r"(?<![\d,])0{5}", ["0000000元"], ["100000元"])
ORDER = "accounts.order"

_MOST_PRAYERS, _DECLARED = 3, 2


class Demand(NamedTuple):
    sum: Finding[int]
    cost: float
    """Of taking this sum instead of the likeliest."""
    is_declared: bool = True
    """False for a sum that is merely asked for in passing, which is the prayer only if the heads bear it out."""


def read_orders(judgment: Judgment, figures: list[Figure]) -> dict[Party, list[Finding[int]]]:
    """Each plaintiff's possible sums, the likeliest first."""
    text = judgment.tagged
    ruling = judgment.first_section("ruling")
    if ruling is None:
        return {}
    sums: dict[Party, list[Finding[int]]] = defaultdict(list)
    for (start, _), sentence in _sentences(judgment, (f for f in figures if f.section == "ruling")):
        if (verb := PAY.search(text, start, sentence[-1].start)) and "反訴" not in text[start : verb.end() + 4]:
            for party, found in _principals(judgment, [f for f in sentence if f.start > verb.start()], ORDER):
                if all(found.value != other.value for other in sums[party]):
                    sums[party].append(found)
    written = sorted({found.start: found for own in sums.values() for found in own}.values(), key=lambda f: f.start)
    if len(written) == len(judgment.plaintiffs) > len(sums):  # a sum for each, under masks that are all alike
        sums = {party: [found] for party, found in zip(judgment.plaintiffs, written, strict=True)}
    for own in sums.values():
        if len(own) > 1:  # one defendant may owe a part of another's debt, or a further sum
            total = replace(own[0], value=sum(found.value for found in own), end=own[-1].end)
            own.insert(0 if "免" not in text[ruling.start : ruling.end].replace("免為假", "") else len(own), total)
    unread = _paid_an_unread_sum(judgment, ruling.start, ruling.end) - set(sums)
    dismissed = DISMISSED.search(text, ruling.start, ruling.end)
    words = text[ruling.start : ruling.end]
    pays_unread = not sums and ((PAY.search(words) and "反訴" not in words) or BY_TABLE.search(words))
    if dismissed and not pays_unread and not MASKED.search(words):
        nothing = Finding(0, judgment.sentence_at(dismissed.start())[0], dismissed.end(), DISMISSED.name)
        return {party: sums.get(party) or [nothing] for party in judgment.plaintiffs if party not in unread}
    return dict(sums)


def _paid_an_unread_sum(judgment: Judgment, start: int, end: int) -> set[Party]:
    """Those whom the ruling names as payees. If no sum was read for one, it is misspelt, and not nothing."""
    return {party for match in PAYEES.finditer(judgment.tagged, start, end) for party in judgment.named_in(match[0])}


def read_prayers(judgment: Judgment, figures: list[Figure]) -> dict[Party, list[Demand]]:
    """Each plaintiff's possible sums, the likeliest first."""
    text = judgment.tagged
    ranked: dict[Party, list[tuple[float, Finding[int]]]] = defaultdict(list)
    in_court_too = any(DECLARES.search(text, *span) for span in judgment.spans("court"))
    spoken = (f for f in figures if f.section in ("procedure", "plaintiff") or (in_court_too and f.section == "court"))
    runs: list[tuple[float, list[Figure]]] = []
    for span, sentence in _sentences(judgment, spoken):
        is_courts = sentence[0].section == "court" and not DECLARES.search(text, span[0], sentence[-1].start)
        if not is_courts and not _is_counterclaim(text, span[0], sentence[0]):
            runs += _prayers_in(text, span, sentence)
    declared = [figure for rank, run in runs if rank >= _DECLARED for figure in run]
    if len({figure.value for figure in declared}) == 1 and all(f.owned_by in ("part", "before") for f in declared):
        for figure in declared:  # the only prayer is everyone's, whoever was named last
            figure.owners, figure.owned_by = tuple(judgment.plaintiffs), "bare"
    for rank, run in runs:
        for party, found in _principals(judgment, run, PRAYS.name):
            ranked[party].append((rank, found))
    return {party: _best_first(own) for party, own in ranked.items()}


def _is_counterclaim(text: str, start: int, figure: Figure) -> bool:
    return COUNTERCLAIM in figure.marks and "反訴" in text[start : figure.start]


def _prayers_in(text: str, span: tuple[int, int], sentence: list[Figure]) -> list[tuple[float, list[Figure]]]:
    """Each prayer of a sentence, with its rank: a sum, and those that follow it for other plaintiffs."""
    is_declared = DECLARES.search(text, max(span[0] - 200, 0), span[1]) is not None
    runs: list[tuple[float, list[Figure]]] = []
    run: list[Figure] = []
    was_asked = False
    for figure in sentence:
        lead, near = (figure.lead_start, figure.start), (max(figure.lead_start, figure.start - 50), figure.start)
        prays, amends = PRAYS.search(text, *lead), AMENDS.search(text, *near)
        bears_interest = BEARS_INTEREST.match(text, figure.listed[-1].end) is not None
        was_asked = was_asked or bool(prays or PAY.search(text, *near))
        is_their_total = was_asked and not run and (is_declared or bears_interest) and TOTAL.search(text, *near)
        if figure.is_named and figure.word and 0 <= figure.start - figure.word.end < 12 and not bears_interest:
            run = []
        elif (
            prays or amends or is_their_total or ASKS.search(text, *near) or (bears_interest and was_asked and not run)
        ):
            is_former = FORMERLY.search(text, *lead) and not amends
            if run and not amends and not is_former and not DECLARES.search(text, *lead):
                run.append(figure)
                continue
            rank = (
                2 * is_declared
                + bears_interest
                + (2 if is_declared or bears_interest else 0.5) * bool(prays and PAY.search(text, *near))
            )
            rank += {"plaintiff": 1, "court": -3}.get(figure.section, 0) - 3 * bool(is_former)
            latest = 1.5 + figure.start / len(text) if amends and is_declared else 0  # the last amendment counts
            run = [figure]
            runs.append((rank + latest, run))
        elif run and (figure.owned_by.startswith(("named", "list")) or len(figure.listed) > 1):
            run.append(figure)
    return runs


def prayers_as_ordered(judgment: Judgment, orders: dict[Party, list[Finding[int]]]) -> dict[Party, list[Demand]]:
    """A judgment may give the prayer only as `如主文所示`."""
    matches = (AS_ORDERED.search(judgment.tagged, *span) for span in judgment.spans("plaintiff", "procedure"))
    if match := next(filter(None, matches), None):
        return {
            party: [Demand(AS_ORDERED.finding(own[0].value, match), 0.0)]
            for party, own in orders.items()
            if own[0].value
        }
    return {}


def _best_first(ranked: list[tuple[float, Finding[int]]]) -> list[Demand]:
    """Sums of equal rank may be the items of one prayer, which count together."""
    ranked = sorted(ranked, key=lambda pair: -pair[0])
    demands = {ranked[0][1].value: Demand(ranked[0][1], 0.0, ranked[0][0] >= _DECLARED)}
    items = {found.value for rank, found in ranked if rank == ranked[0][0] and found.start - ranked[0][1].start < 400}
    demands.setdefault(sum(items), Demand(replace(ranked[0][1], value=sum(items)), 1.0))
    for rank, found in ranked:
        demands.setdefault(found.value, Demand(found, 2 + 1.5 * (ranked[0][0] - rank)))
    return list(demands.values())[:_MOST_PRAYERS]


def _sentences(judgment: Judgment, figures: Iterable[Figure]) -> Iterator[tuple[tuple[int, int], list[Figure]]]:
    span, sentence = (0, 0), list[Figure]()
    for figure in figures:
        if figure.start >= span[1]:
            if sentence:
                yield span, sentence
            span, sentence = judgment.sentence_at(figure.start), []
        sentence.append(figure)
    if sentence:
        yield span, sentence


def _principals(judgment: Judgment, figures: list[Figure], rule: str) -> Iterator[tuple[Party, Finding[int]]]:
    """The first sum that each plaintiff is to be paid. One for several without shares is divided equally."""
    text, seen = judgment.tagged, set[Party]()
    figures = [f for f in figures if not NOT_PRINCIPAL.search(text, max(f.lead_start, f.start - 30), f.start)]
    if len(figures) == len(judgment.plaintiffs) > 1 and not any(len(figure.owners) == 1 for figure in figures):
        yield from ((party, f.finding(f.value, rule)) for party, f in zip(judgment.plaintiffs, figures, strict=True))
        return
    for figure in figures:
        owners = figure.owners or tuple(judgment.plaintiffs)
        if seen and not figure.owned_by.startswith(("named", "list", "order")):
            continue
        value = figure.value if figure.owned_by.endswith("each") else round(figure.value / len(owners))
        yield from ((party, figure.finding(value, rule)) for party in owners if party not in seen)
        seen.update(owners)
