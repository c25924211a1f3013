"""The other heads of damage, as claimed."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.sections import ITEM_SIGNS, Voice
from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.numerals import NUMBER, SUM, parse_int
from extractors.text.rules import Finding, Rule

_NOT_A_PAPER = "(?!用?(?:收據|單據|明細|證明))"
_LOSS = "之?(?:減損|減少|喪失|損失|損害)"
_NO_WORK = r"工作(?:期間|\d{1,3}個?[日天月])?(?:[之的]?(?:薪資|收入))?[之的]?(?:損[失害](?:收入)?)?"
_FILLER = r"(?:（[^（）]{0,24}）|[之的為計共約：]|合計|總計|費用|損[害失]|金額|部[分份]|支出|賠償|新[臺台]幣){0,8}+"
_LOST_PAY = "工[作資]之?損[失害]|薪[資水]之?損[失害]|收入之?(?:損[失害]|減少)"
_WITH_SUPPLIES = "[及、與](?:醫療)?(?:用品|耗材|器材|復健|醫材|藥品)等?"
_CAPACITY = "(?:勞動能?力|工作能力)"

HEADS = {
    head: Rule(f"costs.{head}", f"(?:{pattern}){_NOT_A_PAPER}", [example])
    for head, pattern, example in (
        ("funeral", "[喪殯]葬(?:相關|等)?(?:費用?|支出)", "殯葬費用"),
        ("medical", f"醫[療藥](?:相關|就診|等|{_WITH_SUPPLIES})?(?:費用?|支出)", "醫藥費"),
        ("support", "[扶撫]養(?:(?:費用?|權利)?之?損[害失]|費用?)", "扶養費之損害"),
        ("care", "(?:看護|照護|照顧)(?:費用?|損失)", "看護費用"),
        ("transport", "交通(?:費用?|車資|支出)|計程車(?:費用?|車?資)|車資", "就醫交通費"),
        ("lost_earnings", f"不能{_NO_WORK}|無法{_NO_WORK}|{_LOST_PAY}", "不能工作之損失"),
        ("lost_capacity", f"勞動能?力{_LOSS}|工作能力{_LOSS}|減[少損]{_CAPACITY}|喪失{_CAPACITY}", "勞動力減損"),
    )
}
SUM_AFTER = Rule(
    "costs.sum_after",
    rf"{_FILLER}(?P<each>各{_FILLER})?(?P<number>{NUMBER})(?:餘?元|(?<=萬))(?!為?計算|[×/])",
    ["部分：新臺幣（下同）5,000元", "各5萬元"],
    ["2,000元計算"],
)
SUM_BEFORE = Rule("costs.sum_before", r"(?<![\d,萬])(?P<number>\d[\d,萬]{1,12})元[之的](?:汽車|就醫)?$", ["5,000元之"])
ITEM_TOTAL = Rule(
    "costs.item_total",
    rf"(?:[共合總]計|共|請求|求償|受有|損失)(?:(?!每)[^，；。\d]){{0,10}}(?P<number>{NUMBER})元(?!為?計算|[×/])",
    ["總計為72,000元"],
    ["請求以每日2,000元計算"],
)
NEXT_ITEM = Rule(
    "costs.next_item",
    rf"[{ITEM_SIGNS}]|。\d{{1,2}}[.、]|。（[一二三四五六七八九\d]）|慰撫|以上|上[開述列]|爰|聲明",
    ["⒉", "。3."],
)
TABLE_CELL = Rule("costs.table_cell", r"(?P<number>\d[\d,]{2,10})(?![\d,年個日天月次])", ["12,000因傷"], ["111年"])
CLAIMS_FIRST = Rule(
    "costs.claims_first",
    r"編號(?:(?!本院|法院|准許|判[斷決准]|認定)[^。]){0,24}(?:原告(?:主張|請求)|請求金額|請求項目)",
    ["編號項目金額原告主張被告答辯本院判斷"],
    ["編號項目本院認定金額"],
)
NOT_THE_TOTAL = Rule(
    "costs.not_the_total",
    r"(?:[每按][日天月年次趟]|[全半一1]日|單[程趟]|將來|未來|後續|預估|預計|日後|其中|強制[^，。；、]{0,12})[^，。；、：\d]{0,8}$"
    r"|(?:費用?|損[失害]|醫療|用品|耗材)[、及與暨和](?:就醫|往返)?$",
    ["每日", "將來之", "醫療費及"],
)
CLAIMS = Rule(
    "costs.claims",
    r"(?:主張|起訴請求)(?:(?!本院|核計|所得請求|[堪應足]認|[經惟然]?查|等[語情]|[乙一]節)[^。]){0,150}$",
    ["原告主張其支出"],
)
AT_ISSUE = Rule("costs.at_issue", "部分：|，?(?:有無理由|是否有理由)", ["部分：", "，有無理由"])
_AND = re.compile("[、及與和]")
_ASIDE = re.compile(r"（[^（）]{0,200}）|【[^【】]{0,400}】|〔[^〔〕]{0,400}〕")
_A_RATE = re.compile(r"每[月年日][^。\d共計]{0,20}$")
_LONGEST_ITEM = 500


def read_claimed_costs(subjects: Subjects) -> Statements:
    """From the plaintiff's case; failing that, from where the court repeats a claim. Never from what it allows."""
    sums: dict[tuple[Party, str, bool], list[Finding[int]]] = defaultdict(list)
    for head, match in find_heads(subjects, "claimed", "plaintiff", "court", "annex"):
        start = match.start()
        repeated = subjects.judgment.section_at(start).voice != "plaintiff"
        found, each = sum_beside(subjects.text, match)
        if not repeated:
            found = found or _item_total(subjects.text, match)
        elif not (found and _is_repeated_claim(subjects, found)):
            found = _in_table_of_claims(subjects, match)
        for party, share in shares(subjects.text, subjects.plaintiffs_at(start), found, each=each) if found else ():
            sums[party, head, repeated].append(share)
    for (party, head, repeated), findings in sums.items():
        if (not repeated or (party, head, False) not in sums) and (total := _total(subjects.text, head, findings)):
            yield party, Statement(f"{head}_claimed_twd", total)


def find_heads(subjects: Subjects, stage: str, *voices: Voice) -> list[tuple[str, re.Match[str]]]:
    """In order, the mentions of each head for which the table has a `<head>_<stage>_twd`."""
    heads = [head for head in HEADS if f"{head}_{stage}_twd" in subjects.table.names]
    found = [(head, match) for head in heads for match in subjects.find(HEADS[head], *voices)]
    return sorted(found, key=lambda pair: pair[1].start())


def sum_beside(text: str, head: re.Match[str]) -> tuple[Finding[int] | None, bool]:
    """The sum that a head of damage is given, and whether it is said to be each one's."""
    before = max(head.start() - 16, 0)
    after = SUM_AFTER.match(text, head.end())
    written = after or SUM_BEFORE.search(text, before, head.start())
    value = parse_int(written["number"]) if written else None
    start = min(head.start(), written.start()) if written else 0
    if not written or value is None or NOT_THE_TOTAL.search(text, max(start - 16, 0), start):
        return None, False
    rule = SUM_AFTER if after else SUM_BEFORE
    return Finding(value, start, max(head.end(), written.end()), rule.name), bool(after and after["each"])


def without_asides(passage: str) -> str:
    """With blanks for what is in brackets, where the workings of a sum stand."""
    return _ASIDE.sub(lambda aside: " " * len(aside[0]), passage)


def shares(text: str, parties: Sequence[Party], first: Finding[int], *, each: bool) -> list[tuple[Party, Finding[int]]]:
    """A sum for one, a list in the order of the names, or a sum for each. A joint sum is nobody's."""
    listed = [first]
    while len(parties) > 1 and _AND.match(text, listed[-1].end) and (more := SUM.match(text, listed[-1].end + 1)):
        if (value := parse_int(more["number"])) is None:
            return []
        listed.append(Finding(value, *more.span(), first.rule))
    if len(listed) == len(parties):
        return list(zip(parties, listed, strict=True))
    return [(party, first) for party in parties] if each and len(listed) == 1 else []


def _item_total(text: str, head: re.Match[str]) -> Finding[int] | None:
    """An item headed without its sum ends with it: 看護費用：…每日2,000元，共計60,000元."""
    is_heading = text.startswith(("：", "部分："), head.end())
    following = is_heading and NEXT_ITEM.search(text, head.end(), head.end() + _LONGEST_ITEM)
    if not following or NOT_THE_TOTAL.search(text, max(head.start() - 16, 0), head.start()):
        return None
    item = without_asides(text[head.end() : following.start()])
    totals = list(ITEM_TOTAL.finditer(item))
    if not totals or _A_RATE.search(item, 0, totals[-1].start("number")):
        return None
    value = parse_int(totals[-1]["number"])
    return Finding(value, head.start(), head.end() + totals[-1].end(), ITEM_TOTAL.name) if value else None


def _is_repeated_claim(subjects: Subjects, found: Finding[int]) -> bool:
    if claims := CLAIMS.search(subjects.text, max(found.start - 160, 0), found.start):
        return subjects.at(claims.start()).role == "plaintiff"
    return AT_ISSUE.match(subjects.text, found.end) is not None


def _in_table_of_claims(subjects: Subjects, head: re.Match[str]) -> Finding[int] | None:
    """The first cell after a numbered row's head, in a table whose first column of sums is the claim."""
    text = subjects.text
    cell = text[head.start() - 1].isdecimal() and TABLE_CELL.match(text, head.end())
    if not cell or not (value := parse_int(cell["number"])):
        return None
    header = text.rfind("編號", max(head.start() - 3000, 0), head.start())
    if header < 0 or not CLAIMS_FIRST.match(text, header):
        return None
    return Finding(value, head.start(), cell.end(), TABLE_CELL.name)


def _total(text: str, head: str, findings: list[Finding[int]]) -> Finding[int] | None:
    """Several sums under one head are a total with its parts, or the items of one list, or else not understood."""
    distinct = list({finding.value: finding for finding in reversed(findings)}.values())[::-1]
    first, largest = findings[0], max(distinct, key=lambda finding: finding.value)
    others = sum(finding.value for finding in distinct) - largest.value
    if others in (0, largest.value):
        return largest
    if first.rule == ITEM_TOTAL.name and findings[-1].end <= first.end:
        return first
    if text.startswith(("：", "部分"), first.end) or (first is largest and text.startswith("（", first.end)):
        # Lost support is reckoned for all who owe it and then divided, so its workings exceed it.
        return first if first is largest or head == "support" else None
    if head != "support" and "。" not in text[first.start : findings[-1].end] and len(distinct) == len(findings):
        return Finding(largest.value + others, first.start, findings[-1].end, "costs.items_added")
    return None
