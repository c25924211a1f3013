"""The other heads of damage, as claimed and as allowed, and the compulsory insurance received."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extractors.taiwan.circumstances.statements import Statement
from extractors.taiwan.circumstances.subjects import Subjects
from extractors.taiwan.parties import Party
from extractors.text.numerals import SUM, parse_int
from extractors.text.rules import Finding, Rule

_HEADS = {
    "funeral": "(?:喪葬|殯葬)(?:相關)?(?:費用?|支出)",
    "medical": "醫[療藥](?:相關)?(?:費用?|支出)",
    "support": "[扶撫]養(?:費用?|權利)?之?(?:損[害失])|[扶撫]養費用?",
    "care": "(?:看護|照護|照顧)(?:費用?|損失)",
    "transport": "(?:交通|計程車)(?:費用?|車資|支出)|車資",
    "lost_capacity": "(?:勞動能?力|工作能力)之?(?:減損|減少|喪失|損失|損害)|(?:減少|減損|喪失)勞動能?力",
    "lost_earnings": "(?:不能|無法)工作(?:期間)?(?:之?(?:薪資|收入))?之?(?:損[失害])?|(?:工作|薪資|收入|工資)之?(?:損[失害]|減少)",
}
_FILLER = (
    r"(?:[之的為計共約：（]|合計|總計|費用|損[害失]|金額|部[分份]|支出|賠償|新[臺台]幣|下同）|（[^（）]{0,24}）){0,8}"
)

HEAD = Rule(
    "costs.head",
    "(?=[喪殯醫扶撫看照交計車勞工減不無薪收])(?:"
    + "|".join(f"(?P<{head}>{pattern})" for head, pattern in _HEADS.items())
    + ")",
    ["殯葬費用", "不能工作之損失", "勞動能力減損"],
)
LEADS_TO_SUM = Rule(
    "costs.claimed", rf"{_FILLER}(?P<each>各{_FILLER})?(?=[\d一-鿿])", ["部分：新臺幣（下同）5,000元", "各5萬元"]
)
NOT_THE_TOTAL = Rule(
    "costs.not_the_total",
    r"(?:每[日天月年次趟]|[全半一1]日|單[程趟]|將來|未來|後續|預估|預計|日後|其中|強制[^，。；、]{0,12})[^，。；、：\d]{0,8}$",
    ["每日", "將來之"],
)
CLAIMS = Rule(
    "costs.claims", r"(?:主張|起訴請求)(?:(?!本院|[經惟然]?查|等[語情]|[乙一]節)[^。]){0,150}$", ["原告主張其支出"]
)
INSURANCE = Rule(
    "costs.insurance",
    r"強制(?:汽機?車)?(?:第三人)?(?:責任)?保?險(?!法)|汽車責任保?險(?!法)|特別補償",
    ["強制汽車責任保險", "強制險"],
    ["強制汽車責任保險法"],
)
RECEIVED = Rule("costs.received", "領|獲|扣除|扣抵|[已業]經?(?:給付|理賠|賠付)|理賠", ["已受領"])
NOT_RECEIVED = Rule(
    "costs.not_received", "[未無]曾?(?:[請受申]?領|申請)|標準|上限|可[請申]|得[請申]領|如有|若", ["尚未請領"]
)
PAYOUT = Rule(
    "costs.payout",
    r"(?:[^，；。\d（＋＝=－×]|（下同）|（下稱[^（）]{0,10}）){0,22}+|",
    ["理賠金各"],
)
_AND = re.compile("[、及與和]")
_SUM_BEFORE = re.compile(r"(?<![\d,萬])[\d,萬]+元之?(?:汽車)?$")


def read_claimed_costs(subjects: Subjects, heads: Sequence[str]) -> Iterator[tuple[Party, Statement]]:
    """From the plaintiff's case; failing that, from where the court repeats a claim. Never from what it allows."""
    sums: dict[tuple[Party, str, bool], list[Finding[int]]] = defaultdict(list)
    for match in subjects.find(HEAD, "plaintiff", "court"):
        head, start = match.lastgroup or "", match.start()
        if head not in heads or not (found := sum_after(subjects.text, match)):
            continue
        repeated = subjects.judgment.section_at(start).voice == "court"
        if repeated and not _is_repeated_claim(subjects, start):
            continue
        finding, each = found
        owners = subjects.plaintiffs_at(start)
        for party, share in shares(subjects.text, owners, finding, each=each):
            sums[party, head, repeated].append(share)
    for (party, head, repeated), findings in sums.items():
        if (not repeated or (party, head, False) not in sums) and (total := _total(subjects.text, findings)):
            yield party, Statement(f"{head}_claimed_twd", total)


def sum_after(text: str, head: re.Match[str]) -> tuple[Finding[int], bool] | None:
    """The sum that follows a head of damage, and whether it is said to be each one's."""
    lead = LEADS_TO_SUM.match(text, head.end())
    written = lead and SUM.match(text, lead.end())
    if not (lead and written) or NOT_THE_TOTAL.search(text, max(head.start() - 16, 0), head.start()):
        return None
    value = parse_int(written["number"])
    if value is None or text.startswith(("計算", "為計算", "×", "/"), written.end()):
        return None
    return Finding(value, head.start(), written.end(), LEADS_TO_SUM.name), bool(lead["each"])


def shares(text: str, owners: Sequence[Party], first: Finding[int], *, each: bool) -> list[tuple[Party, Finding[int]]]:
    """A sum for one, a list in the order of the names, or a sum for each. A joint sum is nobody's."""
    listed = [first]
    while len(owners) > 1 and _AND.match(text, listed[-1].end) and (more := SUM.match(text, listed[-1].end + 1)):
        listed.append(Finding(parse_int(more["number"]) or 0, *more.span(), first.rule))
    if len(listed) == len(owners):
        return list(zip(owners, listed, strict=True))
    return [(party, first) for party in owners] if each and len(listed) == 1 else []


def read_insurance(subjects: Subjects) -> Iterator[tuple[Party, Statement]]:
    text = subjects.text
    for match in subjects.find(INSURANCE):
        sentence_start, sentence_end = subjects.judgment.sentence_at(match.start())
        start = max(sentence_start, match.start() - 60)
        clause = max(start, text.rfind("，", start, match.start()) + 1)
        lead = PAYOUT.match(text, match.end(), sentence_end)
        written = SUM.match(text, lead.end()) if lead else None
        if not written and (before := _SUM_BEFORE.search(text, clause, match.start())):
            written = SUM.match(text, before.start())
        if not written or not (value := parse_int(written["number"])):
            continue
        end = max(written.end(), match.end())
        if not RECEIVED.search(text, clause, end) or NOT_RECEIVED.search(text, clause, end):
            continue
        each = re.search("各|每人|分別", text[clause : written.start()]) is not None
        mentions = [m for m in subjects.judgment.mentions(start, written.start()) if m.role == "plaintiff"]
        named = mentions[-1].parties if mentions else subjects.plaintiffs_at(match.start())
        finding = Finding(value, min(match.start(), written.start()), end, INSURANCE.name)
        for party, share in shares(text, named, finding, each=each):
            yield party, Statement("insurance_received_twd", share, by_court=subjects.by_court(match.start()))


def _is_repeated_claim(subjects: Subjects, offset: int) -> bool:
    claims = CLAIMS.search(subjects.text, max(offset - 160, 0), offset)
    return claims is not None and subjects.at(claims.start()).role == "plaintiff"


def _total(text: str, findings: list[Finding[int]]) -> Finding[int] | None:
    """Several sums under one head are a total with its parts, or the items of one list, or else not understood."""
    distinct = list({finding.value: finding for finding in reversed(findings)}.values())[::-1]
    first, largest = findings[0], max(distinct, key=lambda finding: finding.value)
    others = sum(finding.value for finding in distinct) - largest.value
    if others in (0, largest.value) or (
        largest.value == first.value and text.startswith(("：", "（", "部分"), first.end)
    ):
        return largest
    if "。" not in text[first.start : findings[-1].end] and len(distinct) == len(findings):
        return Finding(largest.value + others, first.start, findings[-1].end, "costs.items_added")
    return None
