"""Divide a judgment into the parties' account, the court's findings, its reasons and its ruling."""

import re
from typing import NamedTuple

from extractors.mainland.document.docket import RULING_OPENS
from extractors.mainland.document.passages import Span, clause_around
from extractors.text.rules import Rule
from warehouse.schema.records import InputError

FINDINGS_OPEN = Rule(
    "findings_open",
    r"经(?:本院|法庭)?(?:公开)?(?:开庭)?(?:审理|庭审|审查)后?，?(?:本院)?(?:查明|查清|认定(?!为)|确认(?!的))|经审理，"
    r"|经查明?[，：]"
    r"|本院(?:经审理|现已?|依法)?查明|(?:查明|认定|确认|确定)的?(?:本案|案件)?的?(?:基本|法律|主要)?(?:事实(?:如下"
    r"|为?：|与)|(?:如下|以下|下列)(?:案件|法律)?事实)"
    r"|事实(?:[作做]如下(?:认定|确认)|(?:认定|确认)如下)|认证[^，。]{0,10}查明|(?:审理|现已?)查明[，：]"
    r"|(?<=\n)(?:本案相关事实|案件查明事实|查明[：，])",
    ["经审理查明：", "本院经审理认定事实如下", "本院查明", "本院确认如下事实", "根据上述认证查明", "经审理本院认定："],
    ["请求法院查明案件事实，驳回", "经审查确认的证据"],
    opens_with="经本查认确事审现案",
)
REASONS_OPEN = Rule(
    "reasons_open",
    r"本院(?:经审[理查]后?)?认为|本院认定及理由|裁判理由",
    ["本院认为，", "本院经审理认为"],
    opens_with="本裁",
)
COURT_SPEAKS = Rule(
    "court_speaks",
    r"本[院庭](?<![向至诉来到在于求请经由]本[院庭])(?!提[出起交供]|起诉|递交|指定|[合依]法传唤|传票|公告|送达)"
    r"|经(?:本院|法庭)?(?:当庭|开庭|庭审)?(?:审[理查核]|核[实对]|举证|出示|质证|认证)|经本院(?:认|组织|核|询|释|查)"
    r"|经查|[另又再还]查|(?:予以?|可以|足以)(?:采[信纳]|认定)|不予(?:采[信纳]|准许)"
    r"|视为[^，。]{0,8}放弃|在[卷案](?:佐证|为[凭证]|证[实明])|(?:以上|上述)事实[，有由]|证明效力|定案(?:依据|证据)"
    r"|争议的?焦点|判决如下|" + FINDINGS_OPEN.source,
    ["本院予以确认", "经审查，", "视为其放弃质证", "上述事实，有借条为证", "认定事实如下"],
    ["原告向本院提出诉讼请求", "故诉至本院，要求", "经本院合法传唤"],
    opens_with=f"本经另又再还予可足不视在以上证定争判{FINDINGS_OPEN.opens_with}",
)
RULING_CLOSES = Rule(
    "ruling_closes",
    r"(?:如果?|若)(?:[^，。；\n]{0,30}?未能?[按在依]|本判决)[^，。；\n]{0,24}(?:期[间限]"
    r"|时间)[^。\n]{0,70}?(?:民事诉讼法|加倍)|负有[^，。]{0,8}义务的"
    r"|(?<![^。；\n、）])[^，。；\n、）]{0,6}(?:受理费|诉讼费)|如不服|不服本判决|本判决为终审|审判[长员]",
    ["如果未按本判决指定的期间履行给付金钱义务，应当加倍支付", "。案件受理费50元", "如不服本判决"],
)
_LONGEST_RULING = 10_000
_LAW_CITED = re.compile(r"(?:依照|依据|根据|按照)(?:最高人民法院)?《")


class Sections(NamedTuple):
    account: Span
    """The heading, the procedure and what the parties said, with any remarks of the court on their evidence."""
    findings: Span
    reasons: Span
    ruling: Span


def split_sections(text: str) -> Sections:
    """Raises InputError without a ruling. An earlier judgment may be quoted, so the last ruling counts."""
    openings = list(RULING_OPENS.finditer(text))
    if not openings:
        raise InputError("the judgment has no ruling")
    opening = openings[-1]
    closing = RULING_CLOSES.search(text, opening.end() + 2)
    ruling = (opening.end(), min(closing.start() if closing else len(text), opening.end() + _LONGEST_RULING))
    end = _citation_start(text, opening.start())
    found = FINDINGS_OPEN.search(text, 0, end)
    candidates = list(REASONS_OPEN.finditer(text, found.end() if found else 0, end))
    # Remarks on evidence use the same words, but seldom begin a paragraph.
    reasoned = next((each for each in candidates if text[each.start() - 1] == "\n"), next(iter(candidates), None))
    reasons_start = reasoned.start() if reasoned else end
    findings_start = clause_around(text, *found.span(), stops="。\n")[0] if found else reasons_start
    return Sections((0, findings_start), (findings_start, reasons_start), (reasons_start, opening.start()), ruling)


def _citation_start(text: str, ruling_start: int) -> int:
    """Where the closing citation of statutes begins; short judgments have no other reasons."""
    start = max(text.rfind("。", 0, ruling_start), text.rfind("\n", 0, ruling_start - 1)) + 1
    cited = _LAW_CITED.search(text, start, ruling_start)
    return clause_around(text, *cited.span())[0] if cited else ruling_start
