"""Which of a judgment's sums are sums of solatium."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractors.taiwan.judgment import Judgment
from extractors.text.numerals import SUM, parse_int
from extractors.text.rules import Rule

_SOLATIUM = (
    r"慰[撫藉]+(?:金|費用?)|撫慰金|慰撫|精神慰問金|非財產上?之?(?:的|精神上?)?(?:損[害失]|賠償)"
    r"|精神上?之?(?:損[害失]|賠償|補償|撫卹|慰藉)(?:費用?)?"
)
SOLATIUM = Rule("solatium", _SOLATIUM, ["精神慰撫金", "非財產上之損害", "精神賠償"], ["財產上損害"])
NAMED_AFTER = Rule(
    "solatium named after its sum",
    rf"整?(?:(?P<of>[之的])|[作做]?為|（即?)?(?:精神上?之?)?(?:{_SOLATIUM})(?(of)|(?![：為各]?(?:新[臺台]幣)?\d))",
    ["之精神慰撫金", "（精神慰撫金）"],
    ["精神慰撫金50萬元"],
)
OTHER_NAMED_AFTER = Rule(
    "another head named after its sum",
    r"(?:[之的]|（)(?:(?!計算|見|本院|扣|含|已)[^，。；、\d（）]){0,8}?(?:費|薪|保險|工作|勞動|理賠)",
    ["之醫療費用", "（喪葬費）"],
    ["之範圍內"],
)
_HEAD_OF_DAMAGE = r"(?<!訴訟)費|損失|薪|工資|勞動|扶養|車損|車資|修[理復繕]|折舊|看護|財物"
_TOTAL = r"[合總小]計|共計|總[額共和]|合共|以上|[＝=]|金額合|[，即]共(?!同)|[＋+－×-]|受有?下列|損害總?額[為共]|提起本|求為判|之法律關係"
_PAYMENT = (
    r"保險|強制險|理賠|補償基?金|扣除|扣抵|抵銷|[受請已]領|領取|已[先經]?[給賠支][付償]|和解|擔保|聲明|利息|訴訟費|裁判費"
)
_MEANS = r"所得(?![請向主受])|收入|月入|財產[總價]|名下|存款|價值|現值|貸款|負債|資本|罰金|投資|年金|津貼|補助"
OTHER_MATTER = Rule(
    "another matter",
    f"{_HEAD_OF_DAMAGE}|{_TOTAL}|{_PAYMENT}|{_MEANS}",
    ["醫療費用", "以上合計", "扣除強制險", "每月收入"],
    ["原告所得請求"],
)
OTHER_HEAD = Rule(
    "another head of damage",
    r"(?:費用?|損失|減損|車損)(?:部分|：|[\d,萬]{3,12}元(?:部分|：))|與有過失|過失相抵",
    ["看護費用部分："],
)
CONCLUSION = Rule(
    "conclusion",
    r"(?:情狀|情形|情事|情況|等情|因素|程度)[^。]{0,40}?認|[，）]認為?(?=原告|[🄰-🅉]|應?以)|本院認|[，爰故](?:爰|故|為此|各|併|分別)*請求",
    ["等一切情狀，認", "痛苦不堪，爰請求"],
)
AMOUNT = Rule(
    "amount",
    rf"{SUM.pattern.pattern}|(?<![\d,.第])(?P<bare>\d{{1,3}}(?:,\d{{3}})+|[1-9]\d{{1,4}}000)(?![\d.年號頁]|,\d)",
    ["30萬元", "1,000,000過高"],
    ["第1000號"],
)
_SUFFERING = re.compile("痛|一切情|精神|創傷")
_LIST_LINK = re.compile(r"整?[、及與和，]|以及")
_CARRIES_ON = re.compile("^.{0,30}$|過高|應以|[核酌]減|痛|認")
_ASIDE = re.compile(r"（[^（）]{0,120}）")
_REACH = 1500


@dataclass(frozen=True, slots=True)
class Figure:
    """One sum, or a list of them such as `200萬元、150萬元`."""

    values: tuple[int | None, ...]
    """None for one that the court has masked."""
    start: int
    end: int
    lead_start: int
    """Where the words that lead up to it start: after the sum before it, else at the start of the sentence."""
    sentence: tuple[int, int]


def find_figures(judgment: Judgment) -> Iterator[Figure]:
    """The sums of solatium, in order. Only sentences at or shortly after a word for the solatium are read."""
    text = judgment.tagged
    words = [match.span() for match in SOLATIUM.finditer(text)]
    position = 0
    for (start, end), following in zip(words, [*words[1:], (len(text), 0)], strict=False):
        section = judgment.section_at(start)
        if section.voice in ("caption", "ruling"):
            continue
        if start >= position:
            sentence = judgment.sentence_at(start)
            yield from _in_sentence(text, (max(sentence[0], position), sentence[1]), on_topic=False)
            position = sentence[1]
        limit = min(following[0], end + _REACH, section.end)
        if change := OTHER_HEAD.search(text, position, limit):
            limit = change.start()
        while position < limit and (sentence := judgment.sentence_at(position))[1] <= limit:
            yield from _in_sentence(text, (position, sentence[1]), on_topic=True)
            position = sentence[1]


def _in_sentence(text: str, sentence: tuple[int, int], *, on_topic: bool) -> list[Figure]:
    """`on_topic`: the last head of damage named before this sentence is the solatium."""
    if text.find("元", *sentence) < 0 and text.find("萬", *sentence) < 0 and text.find("000", *sentence) < 0:
        return []
    figures = list(_lists_of_sums(text, sentence))
    chosen: list[Figure] = []
    unlabelled: list[Figure] = []
    continues = False
    for figure in figures:
        label = NAMED_AFTER.match(text, figure.lead_start) if chosen else None
        lead = text[label.end() if label else figure.lead_start : figure.start]
        *earlier, since_word = SOLATIUM.pattern.split(lead)
        is_plain = not OTHER_MATTER.search(_ASIDE.sub("", since_word))
        on_topic = on_topic or bool(earlier)
        if NAMED_AFTER.match(text, figure.end):
            chosen += unlabelled if is_plain and not earlier else []
            continues = True
        elif OTHER_NAMED_AFTER.match(text, figure.end):
            continues = False
        elif is_plain and (earlier or (continues and _CARRIES_ON.search(lead))):
            continues = True
        else:
            continues = on_topic and _concludes(text, figure)
        if continues:
            chosen.append(figure)
        opens_run = "請求" in lead[-30:] and not OTHER_MATTER.search(lead[-30:].rpartition("認")[2])
        unlabelled = [*unlabelled, figure] if not continues and (opens_run or (unlabelled and is_plain)) else []
    return chosen


def _concludes(text: str, figure: Figure) -> bool:
    """Whether the sum closes an account of suffering, with no other matter named since."""
    conclusions = list(CONCLUSION.finditer(text, figure.lead_start, figure.start))
    return (
        bool(conclusions)
        and not OTHER_MATTER.search(text, conclusions[-1].end(), figure.start)
        and _SUFFERING.search(text, figure.sentence[0], figure.start) is not None
    )


def _lists_of_sums(text: str, sentence: tuple[int, int]) -> Iterator[Figure]:
    run: list[re.Match[str]] = []
    lead_start = sentence[0]
    for match in [*AMOUNT.finditer(text, *sentence), None]:
        if run and not (match and _LIST_LINK.fullmatch(text, run[-1].end(), match.start())):
            values = tuple(parse_int(amount["number"] or amount["bare"]) for amount in run)
            yield Figure(values, run[0].start(), run[-1].end(), lead_start, sentence)
            run, lead_start = [], run[-1].end()
        if match:
            run.append(match)
