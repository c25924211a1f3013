"""What the parties know of the victim's fault before the ruling: an official opinion, the pleas, and the accident."""

import re
from collections.abc import Iterator

from extractors.taiwan.document.claimant import Values
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.sections import Voice
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

CAUSE = Rule(
    "fault_signs.cause",
    r"(?P<equal>同為肇事(?:原因|因素|主因))|(?P<main>肇事之?主(?:因|要原因))|(?P<minor>肇事之?次(?:因|要原因))"
    r"|(?P<cleared>(?:無|未發現)肇事?(?:因素|原因|因))|(?P<sole>為肇事(?:原因|因素))",
    ["同為肇事原因", "為肇事主因", "為肇事次因", "無肇事因素", "尚未發現肇事因素", "為肇事原因"],
    opens_with="同肇無未為",
)
OFFICIAL = Rule(
    "fault_signs.official",
    "鑑定|覆議|研判表|初判表|車鑑會",
    ["鑑定意見", "覆議結果", "初步分析研判表", "初判表", "車鑑會"],
)
CITED = Rule("fault_signs.cited", "有[^，。；]{0,50}(?:鑑定|覆議)意見", ["有鑑定意見書可參", "有覆議意見書為證"])
OWN_VIEW = Rule(
    "fault_signs.own_view",
    r"本院(?![^，。]{0,12}(?:囑|送|函|卷|調|刑事))|(?<!綜合)審酌|[堪足應]認|足[見徵]|是以|從而|綜上|同此|亦同|應為|應係",
    ["本院認為", "審酌", "堪認", "足見", "是以", "從而", "綜上", "同此認定", "亦同", "應為", "應係"],
    ["經本院囑託", "鑑定會綜合審酌"],
)
PLEA = Rule(
    "fault_signs.plea",
    r"與有過失|過失相抵|[亦也同](?:有|具)[^，。；]{0,16}(?:過失|疏失|肇[事責]|責任)|肇事[主次]因|同為肇事|過失比例|肇責|217條",
    [
        "與有過失",
        "過失相抵",
        "原告亦有過失",
        "亦有疏失",
        "也具肇因及肇責",
        "亦有責任",
        "肇事次因",
        "同為肇事原因",
        "過失比例",
        "三成肇責",
        "民法第217條",
    ],
    opens_with="與過亦也同肇2",
)
DENIAL = Rule(
    "fault_signs.denial",
    r"[並伊告](?:並)?(?:無|沒有)(?:任何)?(?:過失|肇事)|否認[^，。；]{0,8}(?:過失|侵權)|無從(?:注意|防)|信賴原則",
    ["伊並無過失", "否認有過失", "無從注意", "信賴原則"],
    opens_with="並伊告否無信",
)
ABSENT = Rule(
    "fault_signs.absent",
    r"未(?:提出|以)[^，。；]{0,8}狀|未[為作]任何(?:聲明|陳述|答辯)",
    ["亦未提出書狀", "未為任何聲明"],
)
SHARE = Rule(
    "fault_signs.share",
    r"(?:負擔?|承擔|分擔|過失比例[為應以]{0,2})[^，。；\d一二三四五六七八九]{0,6}"
    r"(?:(?P<percent>\d{2})[%％]|百分之(?P<hundredths>\d{2}|[二三四五六七八九]?十五?)|(?P<tenths>[1-9一二三四五六七八九])成)",
    ["應負30%", "承擔百分之四十", "負百分之30", "分擔3成", "過失比例為七成"],
    opens_with="負承分過",
)
OF_FAULT = Rule("fault_signs.of_fault", "過失|肇|責任", ["過失", "肇責", "責任"])
ACCIDENTS = {
    "door": Rule("accident.door", "開啟?[^，。；]{0,6}車門", ["開啟左前車門"]),
    "red_light": Rule("accident.red_light", "闖越?紅燈|紅燈[左右迴]轉", ["闖紅燈", "紅燈左轉"]),
    "wrong_way": Rule("accident.wrong_way", "逆向|[駛侵]入(?:對向|來車)", ["逆向行駛", "駛入對向車道"]),
    "crosswalk": Rule("accident.crosswalk", "行人穿越道|斑馬線", ["行人穿越道", "斑馬線"]),
    "rear_end": Rule(
        "accident.rear_end", "追撞|[自從由]後方?[^，。；]{0,4}撞|停等", ["追撞", "自後方撞擊", "停等紅燈"]
    ),
    "right_of_way": Rule(
        "accident.right_of_way",
        "[支幹]線?道|[左右]方車|少線道|閃光|無號誌",
        ["支線道", "左方車", "少線道", "閃光紅燈", "無號誌"],
    ),
    "u_turn": Rule("accident.u_turn", "迴[轉車]", ["迴轉"]),
    "pulling_out": Rule("accident.pulling_out", "起駛|倒車|起步", ["起駛", "倒車", "起步"]),
    "parked": Rule("accident.parked", "違規停|[併並]排停|停放", ["違規停車", "併排停車", "停放"]),
    "lane_change": Rule(
        "accident.lane_change", "變換車道|超車|[併並]行|偏[駛行移]", ["變換車道", "超車", "並行", "偏駛"]
    ),
    "left_turn": Rule("accident.left_turn", "左轉", ["左轉"]),
    "right_turn": Rule("accident.right_turn", "右轉", ["右轉"]),
    "lookout": Rule("accident.lookout", "車前狀況|超速", ["未注意車前狀況", "超速"]),
}
"""The first that fits counts, so the more particular come first."""
TRAVEL = Rule(
    "fault_signs.travel",
    r"(?P<passenger>(?:搭載|附載|後載)(?:原告|被害人|[🄐-🄩🄰-🅉])|搭乘(?!計程|救護|高鐵))|(?P<pedestrian>徒步|步行|行走)|(?P<cyclist>腳踏|自行車)",
    ["搭載原告", "附載被害人", "後載🄰__", "搭乘", "徒步", "步行", "行走", "腳踏車", "自行車"],
    ["搭乘計程車", "搭乘救護車", "搭乘高鐵"],
    opens_with="搭附後徒步行腳自",
)
LAPSE = Rule(
    "fault_signs.lapse",
    r"[亦也](?:疏|未|有[^，。；]{0,12}過失)|與有過失|過失相抵|肇事次因|過失比例",
    ["亦疏未注意", "亦未減速", "亦有過失", "與有過失", "過失相抵", "肇事次因", "過失比例"],
    opens_with="亦也與過肇",
)
NOT_SO = Rule(
    "fault_signs.not_so",
    r"(?:[無非]|沒有|否認|不主張|不抗辯|被告)[^，。；]{0,5}$",
    ["並無", "沒有", "否認", "不主張", "不抗辯", "被告"],
)
HARMED = Rule("fault_signs.harmed", "受有|死亡|不治", ["受有", "死亡", "不治"])

_OPINIONS = {
    "victim": {"cleared": "defendant_only", "minor": "defendant_main", "main": "victim_main"},
    "defendant": {"sole": "defendant_only", "main": "defendant_main", "minor": "victim_main"},
}
_OPINION_REACH = 400
_LONGEST_STORY = 700


def read_fault_signs(judgment: Judgment) -> Values:
    """The factors of `FAULT_SIGNS`, which hold for every plaintiff of the case."""
    found = {
        "fault_opinion": _opinion(judgment),
        **_defence(judgment),
        "fault_conceded": _concession(judgment),
        **_accident(judgment),
    }
    return {factor: finding for factor, finding in found.items() if finding}


def _opinion(judgment: Judgment) -> Finding[object] | None:
    """The last opinion quoted, since a review follows the appraisal. What follows the court's own words is its own."""
    text, opinions = judgment.tagged, dict[int, dict[str, tuple[str, re.Match[str]]]]()
    for match in CAUSE.finditer(text):
        if source := _source_before(judgment, match) or _source_after(judgment, match):
            side = _side(judgment, source[1], match.start()) or ""
            opinions.setdefault(source[0], {}).setdefault(side, (str(match.lastgroup), match))
    for causes in reversed(opinions.values()):
        if opinion := _opinion_of({side: cause for side, (cause, _) in causes.items()}):
            return CAUSE.finding(opinion, next(iter(causes.values()))[1])
    return None


def _source_before(judgment: Judgment, cause: re.Match[str]) -> tuple[int, int] | None:
    """Where the official body is named, and where its words begin."""
    text, offset = judgment.tagged, cause.start()
    earliest = max(offset - _OPINION_REACH, judgment.section_at(offset).start)
    quote = text.rfind("「", earliest, offset)
    opening = quote if quote > text.rfind("」", earliest, offset) else offset
    sources = list(OFFICIAL.finditer(text, max(earliest, _start_of_opinion(text, opening)), offset))
    return sources[-1].span() if sources and not OWN_VIEW.search(text, sources[-1].end(), opening) else None


def _source_after(judgment: Judgment, cause: re.Match[str]) -> tuple[int, int] | None:
    """The same, for a sentence that states the causes and then cites the appraisal for them."""
    first, last = judgment.sentence_at(cause.start())
    first = max(first, cause.start() - _OPINION_REACH)
    cited = CITED.search(judgment.tagged, cause.end(), min(last, cause.end() + _OPINION_REACH))
    return (cited.start(), first) if cited and not OWN_VIEW.search(judgment.tagged, first, cited.start()) else None


def _start_of_opinion(text: str, offset: int) -> int:
    """An opinion gives each party a sentence, so it reaches back over one that names a cause."""
    stop = text.rfind("。", max(offset - _OPINION_REACH, 0), offset)
    if stop > 0 and CAUSE.search(text, max(stop - 24, 0), stop):
        stop = text.rfind("。", max(stop - _OPINION_REACH, 0), stop)
    return stop + 1


def _opinion_of(causes: dict[str, str]) -> str | None:
    if "equal" in causes.values() or causes.get("victim") == causes.get("defendant") == "sole":
        return "equal"
    if causes.get("victim") == "sole" or (causes.get("defendant") == "cleared" and "victim" not in causes):
        # Either alone is too often said of a third party's part.
        return "victim_only" if {*causes.values()} == {"sole", "cleared"} and "victim" in causes else None
    if "victim" in causes:
        return _OPINIONS["victim"][causes["victim"]]
    # Where a third party shares the blame, the defendant's part says nothing of the victim's.
    return _OPINIONS["defendant"].get(causes.get("defendant", ""))


def _side(judgment: Judgment, start: int, end: int) -> str | None:
    """Whom the passage before `end` is about: the first one named since the last full stop, semicolon or cause."""
    text = judgment.tagged
    causes = [match.end() for match in CAUSE.finditer(text, start, end)]
    start = max(start, text.rfind("。", start, end), text.rfind("；", start, end), *causes)
    mention = next(judgment.mentions(start, end), None)
    return ("defendant" if mention.role == "defendant" else "victim") if mention else None


def _defence(judgment: Judgment) -> dict[str, Finding[object] | None]:
    """From the defendant's own part alone: the court repeats a plea more readily where it accepts it."""
    answers = judgment.section_spans("defendant")
    if not answers:
        return {}
    silence = Finding(False, answers[0][0], min(answers[0][0] + 20, answers[0][1]), "fault_signs.no_plea")
    rules = {"fault_pleaded": PLEA, "liability_denied": DENIAL, "defendant_absent": ABSENT}
    found: dict[str, Finding[object] | None] = {
        factor: next((rule.finding(True, match) for match in _find(judgment, rule, "defendant")), silence)
        for factor, rule in rules.items()
    }
    return found | {"fault_pleaded_percent": _share(judgment, "defendant")}


def _share(judgment: Judgment, voice: Voice) -> Finding[object] | None:
    """The victim's share, as one side puts it."""
    for match in _find(judgment, SHARE, voice):
        start = max(judgment.sentence_at(match.start())[0], match.start() - 40)
        named = list(judgment.mentions(start, match.end()))
        number = parse_int(match[str(match.lastgroup)])
        if named and number and OF_FAULT.search(judgment.tagged, match.start(), match.end() + 10):
            percent = number * (10 if match["tenths"] else 1)
            own = voice == "defendant" and "伊" in judgment.tagged[named[-1].end : match.start()]
            return SHARE.finding(float(100 - percent if own or named[-1].role == "defendant" else percent), match)
    return None


def _concession(judgment: Judgment) -> Finding[object] | None:
    for match in _find(judgment, LAPSE, "plaintiff"):
        if not NOT_SO.search(judgment.tagged, max(match.start() - 8, 0), match.start()):
            return LAPSE.finding(True, match)
    share = _share(judgment, "plaintiff")
    return share and Finding(True, share.start, share.end, share.rule)


def _accident(judgment: Judgment) -> dict[str, Finding[object] | None]:
    """From the opening of the plaintiff's case, up to the harm."""
    text = judgment.tagged
    for start, end in judgment.section_spans("plaintiff")[:1]:
        end = min(end, start + _LONGEST_STORY)
        harm = HARMED.search(text, start + 40, end)
        end = harm.start() if harm else end
        kinds = (rule.finding(kind, m) for kind, rule in ACCIDENTS.items() if (m := rule.search(text, start, end)))
        travel = TRAVEL.search(text, start, end)
        return {
            "accident_kind": next(kinds, None),
            "victim_travel": travel and TRAVEL.finding(travel.lastgroup, travel),
        }
    return {}


def _find(judgment: Judgment, rule: Rule, voice: Voice) -> Iterator[re.Match[str]]:
    return (match for span in judgment.section_spans(voice) for match in rule.finditer(judgment.tagged, *span))
