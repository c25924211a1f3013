"""Find the plaintiff's prayer and split it into claims."""

import re
from dataclasses import dataclass

from extractors.mainland.claims.kinds import DECLARES, SECURES, kind_of
from extractors.mainland.claims.terms import HEAD, MONEY, PAYS, Terms, read_terms
from extractors.mainland.document.passages import Span, blank_brackets
from extractors.mainland.document.sections import COURT_SPEAKS
from extractors.text.rules import Finding, Rule

_COURT = r"(?:贵院|本院|人民法院|法院|法庭)?"
PRAYER_OPENS = Rule(
    "prayer_opens",
    rf"(?:诉讼请求|诉请|诉求|请求事项)(?:如下|[为是]|有)?[：\n]|提出[^，。：]{{0,4}}(?:诉讼请求|诉请|请求)(?:如下"
    r"|为)?[，：]?"
    rf"|(?:请求|要求|诉请|[恳敬]?请){_COURT}(?:依法)?(?:判令|判决|裁判|判处)|(?:诉[至来到诸]|起诉"
    rf"|诉讼)[^。；：变]{{0,14}}?(?:请求|要求|判令)(?!的)"
    rf"|(?:请求|要求|判令|起诉){_COURT}(?:：|(?=[1一]、))|诉请(?=被告|判)|变更为：(?=[1一][、.])",
    ["向本院提出诉讼请求：", "故诉至法院，要求", "请求法院依法判令", "诉讼请求："],
    opens_with="诉请提要恳敬起判变",
)
BARE_DEMAND = Rule(
    "bare_demand",
    rf"(?:请求|要求|判令){_COURT}(?=[^，。；]{{0,20}}(?:[偿归返]还|[支给]付|清偿|还[款我钱]))",
    ["现要求被告归还借款", "请求支付利息", "要求清偿", "要求被告还钱"],
)
PRAYER_CLOSES = Rule(
    "prayer_closes",
    r"事实[和与及、]?(?:理由|请求)|理由(?:如下|是)?：|辩称|[未没][^，。；]{0,12}答辩|[提出][供交示][^，。；]{0,12}证据"
    r"|此致|为?证明其|围绕"
    r"|(?:庭审|审理|诉讼)(?:过程)?[中时]|当庭|判如所请|[本该]案(?:依法|受理|现已)|诉称",
    ["事实和理由：", "被告未作答辩", "庭审中，"],
    opens_with="事理辩未没提出此为证围庭审诉当判本该",
)
EXHIBITS_OPEN = Rule(
    "exhibits_open",
    r"[举质]证|证据(?:如下|清单|目录|材料|和证据来源|[：有为\d一])|附件?：",
    ["原告举证如下：", "证据如下", "证据清单", "证据目录", "证据材料", "证据和证据来源", "证据1、借条", "附：借条"],
    opens_with="举质证附",
)
_FILLER = re.compile(
    rf"(?:[，：、\n“]|(?:请求|要求|诉请|[恳敬]?请|望)|{_COURT[:-1]}|依法|判令|判决(?!生效|确定)|裁判|如下|为(?=：))*"
)
_ORDINALS = "一二三四五六七八九十"
_MARKER = re.compile(
    rf"(?=[\d{_ORDINALS}（第①-⑩⑴-⑽⒈-⒑])(?:"
    r"(?<![\d第.、,/-])(?P<arabic>\d\d?)(?:[、．）：]|[.,](?:(?!\d)|(?<=[；。\n：].[.,])|(?<=^\d[.,])|(?=20\d\d年))"
    r"|，(?<![^；。\n：]\d，))"
    rf"|(?<![第{_ORDINALS}、述])(?P<chinese>[{_ORDINALS}])[、.]|(?<!第)（(?P<bracketed>\d\d?|[{_ORDINALS}])）"
    rf"|第(?P<nth>[{_ORDINALS}])项?[，：]"
    rf"|(?P<circled>[①-⑩⑴-⑽⒈-⒑])|(?<![^；。\n：])(?P<bare>\d)(?=判令|被告|请求|要求|依法|本案|由))"
)
# Words after a full stop that still belong to the item before it.
_GOES_ON = re.compile(
    r"[（]|(?:之后|此后|以后|其后|后续|以上|上述|其中|并|暂|合计|共计|利息|逾期|违约金|本案|诉讼费|案件受理费|由被告"
    r"|判令|[请要]求)"
)
STORY_BEGINS = Rule(
    "story_begins",
    r"，(?:(?:[这那]笔?|该)?[钱款]?是?\d{4}年[^，。；起至到止计按自从]{0,16}?借(?:的|给|了"
    r"|款[\d一二两三四五六七八九十])"
    r"|有借[条据]|(?:当时|双方)?没有?约定利息)",
    [
        "，2023年5月1日借的",
        "，这钱是2023年借给他的",
        "，该款2023年借了",
        "，2023年被告借款5万",
        "，有借条",
        "，当时没约定利息",
        "，双方没有约定利息",
    ],
    ["，2023年5月1日起按借款5万元计息"],
)
"""A speaker runs on from the last demand into the story of the loan."""
_COSTS_ITEM = re.compile(r"[^。\n]{0,20}(?:诉讼|受理)费")
_WITHDRAWN = re.compile(r"（[^（）]{0,16}(?:撤回|放弃)了?[该此本][^（）]{0,6}）$")
_FIRST_MARKER = re.compile(r"(?:(?<!\d)[1一][、.]|（[1一]）)$")
_UNNUMBERED_ITEM = re.compile(r"[^；。\n](?:[^；。\n]|\n(?!判令|请求|要求|依法|本案|由被告|诉讼费))*")
_FULL_STOPS = re.compile(r"[。\n][。\n]*")
_LONGEST_PRAYER = 6000


@dataclass(slots=True)
class Claim:
    """An item of a prayer or of a ruling. Its words are cleaned, and not yet masked."""

    words: str
    span: Span
    rule: str
    kind: str
    terms: Terms

    def finding(self, value: object) -> Finding[object]:
        return Finding(value, *self.span, self.rule)


def make_claim(words: str, span: Span, rule: str) -> Claim:
    terms = read_terms(words)
    return Claim(words, span, rule, kind_of(words, terms), terms)


def total_of(items: list[Claim], head: str) -> int:
    """The items' sum under a head. Guarantors and heirs who answer for the same debt add nothing to it."""
    counted = [item for item in items if head != "principal" or item.kind in ("principal", "guarantee")]
    own = [item for item in counted if "继承" not in item.words and item.kind != "guarantee"]
    return sum(item.terms.total(head) for item in own or counted[:1])


def currency_of(items: list[Claim]) -> str:
    """That of the debt: a foreign one if any part of it is foreign."""
    owed = (item.terms.currency for item in items if item.kind not in ("fees", "costs"))
    return next((currency for currency in owed if currency != "CNY"), "CNY")


def find_prayer(text: str, start: int, end: int) -> list[Claim]:
    """The claims of the first prayer in a span of cleaned text.

    The story of the loan also says 要求被告还款, so a demand without a formal opening counts only where there is no
    other, and then the last one.
    """
    for opening in PRAYER_OPENS.finditer(text, start, end):
        if claims := split_claims(text, _list_start(text, start, opening), end, PRAYER_OPENS.name):
            return claims
    for opening in reversed(list(BARE_DEMAND.finditer(text, start, end))):
        if claims := split_claims(text, _list_start(text, start, opening), end, BARE_DEMAND.name):
            return claims
    return []


def _list_start(text: str, start: int, opening: re.Match[str]) -> int:
    """Past the opening words, unless they stand within the first item: `1、请求判令…`."""
    marker = _FIRST_MARKER.search(text, max(start, opening.start() - 3), opening.start())
    return marker.start() if marker else opening.end()


def split_claims(text: str, start: int, end: int, rule: str) -> list[Claim]:
    """The claims that begin at `start`, as the plaintiff numbered them or else at semicolons; none if no demand."""
    end = min(end, start + _LONGEST_PRAYER)
    start = _past_filler(text, start, end)
    blanked = blank_brackets(text[start:end])
    for closing in (PRAYER_CLOSES, EXHIBITS_OPEN, COURT_SPEAKS):
        if closed := closing.search(blanked):
            blanked = blanked[: _clause_start(blanked, closed.start())]
    spans = _numbered(text[start : start + len(blanked)], blanked) or _unnumbered(blanked)
    if spans and rule != PRAYER_OPENS.name and (story := STORY_BEGINS.search(blanked, *spans[-1])):
        spans[-1] = (spans[-1][0], story.start())
    claims = []
    for first, last in spans:
        first = _past_filler(text, start + first, start + last)
        words = text[first : start + last].rstrip("，；。、\n”")
        if len(words) > 3 and not (words.endswith("）") and _WITHDRAWN.search(words)):
            claims.append(make_claim(words.replace("\n", ""), (first, first + len(words)), rule))
    return claims if any(_is_demand(claim) for claim in claims[:3]) else []


def item_markers(words: str) -> list[Span]:
    """The markers 1, 2, 3… of a list in one style, passing over numbers that are out of turn or of another style."""
    markers: list[Span] = []
    style = None
    for marker in _MARKER.finditer(words):
        written = marker[str(marker.lastgroup)]
        kind = "arabic" if marker.lastgroup == "bare" else marker.lastgroup
        number = _marker_number(written)
        in_turn = number == len(markers) + 1
        # Plaintiffs skip and repeat numbers and mix styles, but only between items.
        between_items = bool(markers) and words[marker.start() - 1] in "；。\n"
        if number == 1 and kind == style and len(markers) > 1 and words[marker.start() - 1] in "：\n":
            break  # another list begins
        slipped = between_items and kind == style and number > 1 and abs(number - len(markers) - 1) <= 1
        switched = between_items and in_turn and kind in ("arabic", "chinese")
        if (in_turn and style in (None, kind)) or slipped or (switched and _COSTS_ITEM.match(words, marker.end())):
            markers.append(marker.span())
            style = kind
    return markers


def _marker_number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    return _ORDINALS.find(written) + 1 or (ord(written) - ord("①")) % 20 + 1


def _numbered(words: str, blanked: str) -> list[Span]:
    markers = item_markers(words)
    if not markers or markers[0][0] > 12 or PAYS.search(blanked, 0, markers[0][0]):
        return []
    spans = []
    for (_, first), (limit, _) in zip(markers, [*markers[1:], (len(blanked), 0)], strict=True):
        last = _item_end(blanked, first, limit)
        if limit < len(blanked) and limit - last < 150:
            last = limit
        spans.append((first, last))
        if last < limit:
            break  # the next marker belongs to another list
    return spans


def _unnumbered(blanked: str) -> list[Span]:
    end = _item_end(blanked, 0, len(blanked))
    spans: list[Span] = []
    for part in _UNNUMBERED_ITEM.finditer(blanked, 0, end):
        if spans and (blanked[part.start() - 1] == "。" or _continues(part[0])) and not _COSTS_ITEM.match(part[0]):
            spans[-1] = (spans[-1][0], part.end())
        else:
            spans.append(part.span())
    return spans


def _continues(part: str) -> bool:
    """Whether the words after a semicolon only go on with the reckoning of the claim before them."""
    return part.startswith(("以", "自", "从", "其中", "之后", "按", "合计", "共计", "对被告")) and "支付" not in part


def _item_end(blanked: str, start: int, limit: int) -> int:
    for stop in _FULL_STOPS.finditer(blanked, start + 1, limit):
        at = stop.end()
        goes_on = _GOES_ON.match(blanked, at, limit) and not blanked.startswith(("上述借", "以上事"), at)
        if not (goes_on or _COSTS_ITEM.match(blanked, at, limit) or blanked[stop.start() - 1] in "：；"):
            return stop.start()
    return limit


def _clause_start(blanked: str, offset: int) -> int:
    stop = max(blanked.rfind(mark, 0, offset) for mark in "。\n；")
    if stop >= 0 and offset - stop < 40:
        return stop
    comma = blanked.rfind("，", 0, offset)
    return comma if comma >= 0 and offset - comma < 12 else offset


def _past_filler(text: str, start: int, end: int) -> int:
    filler = _FILLER.match(text, start, end)
    return filler.end() if filler else start


def _is_demand(claim: Claim) -> bool:
    words = claim.words
    if claim.kind == "other" and DECLARES.search(words):
        return True
    asks = claim.kind != "costs" and (
        PAYS.search(words) or SECURES.search(words) or "承担" in words or MONEY.search(words)
    )
    return bool(asks and (claim.kind == "guarantee" or HEAD.search(words) or MONEY.search(words)))
