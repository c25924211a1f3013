"""Whether a document is a person's own suit, at first instance, over a road accident."""

import re
from itertools import islice

from extractors.taiwan.document.judgment import Judgment
from extractors.text.rules import Rule

APPEALED = Rule(
    "an appeal, by its heading",
    r"第一審(?:(?!刑事)[^，。]){0,6}判決，?(?:分別)?提起上訴",
    ["第一審簡易判決分別提起上訴"],
    ["第一審刑事判決提起上訴"],
)
RECOURSE = Rule(
    "recourse",
    r"代位(?:行使|請求|求償|取得)|保險法第(?:29|42|53)條|求償權|內部分擔|第188條第3項|第281條",
    ["依保險法第53條代位行使被保險人之請求權"],
)
ROAD = Rule(
    "road accident",
    r"車禍|交通事故|肇事[主次原因責]|道路交通|車前狀況|人車倒地|191條之2|191之2|[兩二2]車[^，。]{0,6}碰撞|行車事故|[駕騎][駛乘車][^。]{0,120}?(?:碰撞|撞[擊及上到]|擦撞|追撞)",
    ["因本件車禍受傷", "駕駛小客車未注意車前狀況"],
    ["持木棍毆打原告"],
    opens_with="車交肇道人1兩二2行駕騎",
)
ON_PURPOSE = Rule("deliberate harm", r"基於[^，。]{0,14}?(?:犯意|故意)|毆打|辱罵|配偶權", ["竟基於傷害之犯意"])
MISHAP = Rule(
    "mishap in traffic",
    r"[騎駕搭][乘駛][^。]{0,30}?車[^。]{0,120}?(?:[摔跌][倒落車入]|墜[落入]|翻[覆落]|[輾撞][壓過倒傷死])|變換車道|[閃煞]避不及|直行車",
    [
        "騎乘機車行經坑洞而摔倒",
        "駕駛貨車墜落邊坡",
        "搭乘之客車翻覆",
        "駕駛貨車輾過",
        "變換車道",
        "閃避不及",
        "未讓直行車",
    ],
)
MALPRACTICE = Rule(
    "medical malpractice",
    r"醫療(?:[疏過]失|常規|糾紛|契約)|醫事審議|誤診",
    ["違反醫療常規", "醫療疏失", "醫事審議委員會"],
)
TRAFFIC_CASE = Rule(
    "a traffic case, by its heading",
    r"（交通(?:事件)?）|交[重簡上]{0,2}附民字",
    ["請求損害賠償（交通）事件", "（交通事件）", "交重附民字第1號"],
    opens_with="（交",
)
OTHER_CAUSE = Rule(
    "a suit of another kind, by its heading",
    r"年度?重?[婚醫家][^\d，。]{0,3}字|(?:離婚|贍養費|給付工資|清償債務|不當得利|資遣費|分配表異議|債務人異議)[^，。]{0,6}事件",
    ["93年度醫字第1號", "請求清償債務事件", "請求給付工資等事件", "請求離婚事件"],
    ["請求損害賠償事件"],
    opens_with="年離贍給清不資分債",
)
BODILY_HARM = Rule(
    "bodily harm",
    r"挫傷|擦傷|裂傷|扭傷|撞傷|拉傷|燙傷|外傷|骨折|震盪|出血|[等之]傷害|傷勢|系爭傷|過失傷害|過失致|醫[療藥]費|死亡|不治|身亡"
    r"|受(?<![未無有何]受)有?傷(?<!有無受傷)",
    ["受有左膝挫傷", "致原告受傷", "送醫不治"],
    ["原告並未受傷", "車身刮傷"],
    opens_with="挫擦裂扭撞拉燙外骨震出等之傷系過醫死不身受",
)
_SURE_SIGNS, _OPENING = 3, 1000
_INSURER = re.compile("保險|補償基金|產物|健康保險署")


def reason_out_of_scope(judgment: Judgment) -> str | None:
    """Why no plaintiff's own first-instance claim is decided here, if none is."""
    has_appellant = any(entry.capacity == "appellant" for entry in judgment.caption)
    if has_appellant or APPEALED.search(judgment.text, 0, _heading_end(judgment)):
        return "an appeal"
    if not judgment.human_plaintiffs:
        is_recourse = RECOURSE.search(judgment.text) or any(_INSURER.search(p.name) for p in judgment.plaintiffs)
        return "a recourse suit" if is_recourse else "no plaintiff is a person"
    return None


def _heading_end(judgment: Judgment) -> int:
    return next((start for start, _ in judgment.section_spans("ruling")), 0)


def is_road_accident(judgment: Judgment) -> bool:
    """A road accident must be what the suit is about: one that a long text mentions in passing is not."""
    text = judgment.modern
    if OTHER_CAUSE.search(text, 0, _heading_end(judgment)):
        return False
    if TRAFFIC_CASE.search(text, 0, _heading_end(judgment)):
        return True
    rivals = len(ON_PURPOSE.pattern.findall(text)) + len(MALPRACTICE.pattern.findall(text))
    needed = max(rivals + 1, _SURE_SIGNS)
    found = (match for rule in (ROAD, MISHAP) for match in rule.finditer(text))
    ruling, pleading = judgment.first_section("ruling"), judgment.first_section("plaintiff")
    opening = (pleading.start if pleading else ruling.end if ruling else 0) + _OPENING
    signs = list(islice((sign.start() for sign in found if sign.start() < opening or not _cites_a_rule(sign)), needed))
    return len(signs) == needed or (len(signs) > rivals and min(signs) < opening)


def _cites_a_rule(sign: re.Match[str]) -> bool:
    """The traffic rules also govern loads, works and parking, where nobody need be on the road."""
    return sign[0] == "道路交通" and not sign.string.startswith("事故", sign.end())
