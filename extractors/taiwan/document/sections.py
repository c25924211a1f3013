"""The parts of a judgment or complaint, and whose voice each passage is in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, cast

from extractors.text.cleaning import Cleaned
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

Voice = Literal[
    "caption", "ruling", "procedure", "plaintiff", "defendant", "agreed", "court", "law", "closing", "annex"
]
"""ruling: 主文. procedure: what precedes the plaintiff's case. agreed: 不爭執事項. law: quoted statutes and precedents.
closing: signatures and notices. annex: the 附表 after them."""


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    end: int
    voice: Voice


ITEM_SIGNS = "①-⒛⓵-⓾❶-➓㈠-㈩㊀-㊉\ue000-\uf8ff"
"""For a character class: the signs that number items. Courts' own fonts put many of them in the private-use area."""
_ORDINAL = "[一二三四五六七八九十]{1,2}"
_CLAUSE = "[^，。：；]"
_PARTY = f"(?:本件|本訴)?(?:被?上訴人|原告){_CLAUSE}{{0,24}}?"
_HEADS = {
    "plaintiff": rf"{_PARTY}(?:主張|起訴(?:意旨|略以|聲明|事實|請求)|方面|聲明(?:及陳述|求為)|之聲明)"
    "|起訴(?:主張|意旨)|訴之聲明|事實摘要",
    "defendant": rf"被告{_CLAUSE}{{0,60}}?(?:[則均皆辯略]以|[答抗置]辯|[辯則]稱|方面|陳述|部分：|以：|聲明)"
    r"|被告[^。：]{0,60}?(?:未於|未到|經合法|受合法)",
    "agreed": rf"{_CLAUSE}{{0,16}}?不爭執?之?(?:事[項實]|及爭執|與爭執)",
    "court": rf"{_CLAUSE}{{0,8}}?(?:心證|[院庭]之?的?(?:所為之)?判斷|判斷之?理由|本院之?認定)|理由要領|經查|本院查",
}
HEADING = Rule(
    "heading",
    "|".join(f"(?P<{voice}>{pattern})" for voice, pattern in _HEADS.items()),
    [
        *(f"本件原告起訴{word}" for word in ("主張", "意旨", "略以", "聲明", "事實", "請求")),
        *("本訴原告方面", "上訴人聲明及陳述", "原告聲明求為判決", "起訴主張", "起訴意旨", "事實摘要"),
        *(f"被告{word}" for word in ("則以", "答辯", "辯稱", "方面", "陳述", "部分：", "以：", "聲明")),
        *(f"被告，{word}" for word in ("未於", "未到", "經合法", "受合法")),
        *("兩造不爭執事項", "不爭執及爭執", "不爭執與爭執", "得心證之理由", "法院之判斷", "判斷之理由", "本院之認定"),
    ],
    ["按因故意或過失"],
)
NUMBERED = Rule(
    "numbered part", r"、(?:(?<=[一二三四五六七八九十]、)|(?<=[壹貳參叁肆伍陸柒甲乙丙丁]、))", ["二、被告則以"]
)
UNNUMBERED_HEADING = Rule(
    "unnumbered heading",
    r"(?P<plaintiff>原告(?:起訴)?主張(?!之)|原告起訴(?:意旨|略以)|原告聲明：)"
    r"|(?P<defendant>被告[^，。：；]{0,24}?(?:則以|答辯(?:意旨)?(?:略以)?：|抗辯(?:略以)?：|辯稱：|辯以：|聲明：)|被告[^。：]{0,30}?未於言詞)"
    r"|(?P<court>得心證之?理由|(?:本院|法院)[之的]判斷)",
    ["被告則以", "本院之判斷"],
    opens_with="原被得本法",
)
COURT_SPEAKS = Rule(
    "court's first words",
    r"經查|本院審酌|業據|[堪足](?:信|認)為?[真實]|定有明文|民[法事][^，。]{0,16}規定「|視同自認",
    ["業據其提出診斷證明書為證"],
)
COURT_FINDS = Rule(
    "words that only the court uses",
    r"[經惟]查|(?:本院|爰)[審斟]酌|業據|堪[信認]|[。、]按(?:因故意|「?不法侵害)",
    ["經查", "本院斟酌", "爰審酌", "堪信為真", "二、按因故意或過失", "。按「不法侵害他人"],
    opens_with="經惟本爰業堪。、",
)
CAPTION_END = Rule(
    "end of the caption",
    r"上列(?:當事人|原告|被告|[^，。]{0,8}?間)|[上右]?開?當事人間|[上右]開?當事人|右列|[上右]開?[原被]告[^，。]{0,12}?(?:因|案件)|因[^，。]{2,12}案件，"
    r"|為(?:請求|就|因|被告|[上右]?列?當事人)[^，。]{0,30}?[事案](?:件|，|：)|訴之聲明",
    [
        "上列當事人間請求損害賠償事件",
        "右被告因過失致死",
        "右被告傷害案件",
        "因過失傷害案件，",
        "為請求損害賠償事件，依法起訴",
        "上列兩造間",
        "當事人間",
        "右當事人",
        "為上列當事人之事，",
        "為請求賠償事：",
    ],
    ["上列二人共同訴訟代理人"],
)
RULING = Rule(
    "start of the ruling",
    r"主文(?!所示|第|、|宣示|及[其理事])|(?<=判決如[左下]：)(?=被告|原告)",
    ["主文被告應給付", "判決如左：被告應給付"],
    ["如主文所示", "判決主文、所裁判之訴訟標的", "朗讀主文宣示判決", "判決主文及其理由"],
    opens_with="主被原",
)
GROUNDS = Rule("heading of the grounds", "理由", ["理由"])
REASONS = Rule(
    "start of the reasons",
    r"事實[及與、暨]?理由(?:要領|摘要)?|(?:爭執事項及)?理由要領|(?:事實|理由)(?:摘要)?(?=[：壹一甲]|原告|本件|按|程序|[\ue000-\uf8ff㈠]|（一）)"
    r"|[一壹甲]、(?:程序|原告(?:(?:起訴)?主張|方面))",
    [
        *("事實及理由要領", "事實及理由摘要", "理由要領", "甲、原告方面", "一、原告主張", "壹、程序"),
        *(f"理由{opening}" for opening in ("一、", "原告", "本件", "按", "程序", "㈠", "（一）")),
    ],
    opens_with="事爭理一壹甲",
)
SIGNATURE = Rule(
    "signature",
    r"中華民國[^年，。]{1,5}年[^月，。]{1,3}月[^日，。]{1,3}日(?=[^，。]{0,30}?法\d?官)|謹狀|此致(?=.{0,12}法院)",
    ["中華民國113年5月2日民事第一庭法官"],
    opens_with="中謹此",
)
ANNEX = Rule("annex", r"附[表件]|計算書|編號|項目", ["附表一："])
STATUTE = Rule(
    "statement of the law",
    r"按(?<![係應均並則依以即再，]按)(?![年月日週周其比上前此]|過失比例)[^。]{0,400}+(?:。(?![^。]{0,3}[查本原被])[^。]{0,300}+){0,6}?"
    r"(?:(?<=明文)|(?<=參照)|(?<=參照）)|(?<=可參）))",
    ["按不法侵害他人致死者，亦得請求賠償。民法第194條定有明文"],
    ["按年息5%計算之利息"],
)
REPORTED = Rule(
    "reported speech",
    r"(?:(?P<plaintiff>原告)[^，。；：]{0,16}?主張|被告[^，。；：]{0,16}?(?:辯稱|抗辯|辯以))"
    r"(?:(?!本院|審酌|[經惟然]查)[^。]){0,400}?(?:等語|云云|等情)",
    ["原告主張其受有痛苦等語", "被告雖辯稱金額過高云云"],
    opens_with="原被",
)
_LONGEST_HEADING, _LONGEST_PRAYERS, _LONGEST_PROCEDURE = 16, 400, 1200
_BEFORE_A_PART = re.compile(r"[。：）」？由領面項分實序.]")
_THIS_CASE = re.compile("原告|[🄐-🅩]")
_ANSWERS = re.compile("則以|答辯|抗辯|辯稱")
_PART_NUMBER = re.compile(rf"(?:{_ORDINAL}|[壹貳參叁肆伍陸柒甲乙丙丁])$")
_FOLLOWS: dict[Voice, tuple[Voice, ...]] = {
    "procedure": ("plaintiff", "defendant", "court"),
    "plaintiff": ("defendant", "agreed", "court"),
    "defendant": ("defendant", "agreed", "court"),
    "agreed": ("court",),
}


def split_sections(cleaned: Cleaned, *, is_complaint: bool = False) -> list[Passage]:
    """Consecutive sections that cover the text; any may be empty or absent."""
    text = cleaned.text
    caption = CAPTION_END.search(text, 0, 4000)
    caption_end = caption.start() if caption else 0
    starts: list[tuple[int, Voice]] = [(0, "caption")]
    if heading := None if is_complaint else RULING.search(text, caption_end, caption_end + 4000):
        ruling = heading.start()
        reasons = REASONS.search(text, ruling)
        body = reasons.start() if reasons else ruling
        starts += [(caption_end or ruling, "procedure"), (ruling, "ruling")]
    else:
        body = caption_end
    signature = SIGNATURE.search(text, body)
    end = signature.start() if signature else len(text)
    if signature and end - body < 20 and (later := SIGNATURE.search(text, signature.end())):
        end = later.start()
    starts += [(body, "plaintiff")] if is_complaint else _parts_of_body(cleaned, body, end)
    starts.append((end, "closing"))
    if annex := ANNEX.search(text, end):
        starts.append((annex.start(), "annex"))
    ends = [start for start, _ in starts[1:]] + [len(text)]
    return [Passage(start, end, voice) for (start, voice), end in zip(starts, ends, strict=True) if end > start]


def split_voices(text: str, sections: list[Passage]) -> list[Passage]:
    """The sections, with the court's own cut where it quotes the law or reports what a party says."""
    passages = []
    for section in sections:
        position = section.start
        for quoted in _quotations(text, section) if section.voice == "court" else ():
            if quoted.start >= position:
                passages += [Passage(position, quoted.start, "court"), quoted]
                position = quoted.end
        passages.append(Passage(position, section.end, section.voice))
    return [passage for passage in passages if passage.end > passage.start]


def _quotations(text: str, section: Passage) -> list[Passage]:
    quoted = [
        Passage(*match.span(), "plaintiff" if match["plaintiff"] else "defendant")
        for match in REPORTED.finditer(text, section.start, section.end)
    ]
    quoted += [
        Passage(*match.span(), "law")
        for match in STATUTE.finditer(text, section.start, section.end)
        if not _THIS_CASE.search(match[0])
    ]
    return sorted(quoted, key=lambda passage: passage.start)


def _parts_of_body(cleaned: Cleaned, start: int, end: int) -> list[tuple[int, Voice]]:
    """Older judgments give each side's case under 事實, then start again under 理由, where the court sums both up."""
    has_facts = cleaned.text.startswith(("事實", "甲、原告"), start) and "理由" not in cleaned.text[start : start + 6]
    headings = GROUNDS.finditer(cleaned.text, start, end) if has_facts else ()
    grounds = next((heading.start() for heading in headings if _stands_alone(cleaned, heading)), None)
    if grounds is None:
        return _with_the_court(cleaned.text, _follow_headings(cleaned, start, end), end)
    facts = [part for part in _follow_headings(cleaned, start, grounds) if part[1] != "court"]
    reasons = _with_the_court(cleaned.text, _follow_headings(cleaned, grounds, end), end)
    is_summed_up = len(reasons) > 1 and reasons[1][0] - grounds < _LONGEST_PROCEDURE
    if not is_summed_up:
        return [*facts, (grounds, "court")]
    if finding := COURT_FINDS.search(cleaned.text, reasons[1][0], reasons[-1][0] if reasons[-1][1] == "court" else end):
        court = max(reasons[1][0], cleaned.text.rfind("。", reasons[1][0], finding.start()) + 1)
        reasons = [*(part for part in reasons if part[0] < court), (court, "court")]
    return facts + reasons


def _stands_alone(cleaned: Cleaned, heading: re.Match[str]) -> bool:
    if not cleaned.line_starts:
        return cleaned.text.startswith(("一、", "壹、", "甲、"), heading.end())
    return cleaned.starts_line(heading.start()) and cleaned.starts_line(
        heading.end() + cleaned.text.startswith("：", heading.end())
    )


def _with_the_court(text: str, parts: list[tuple[int, Voice]], end: int) -> list[tuple[int, Voice]]:
    """Where no heading says so, the court starts with its first words, or speaks throughout."""
    last, voice = parts[-1]
    if len(parts) == 1:
        return [(last, "court")]
    if voice != "court" and (words := COURT_SPEAKS.search(text, last, end)):
        return [*parts, (max(last, text.rfind("。", last, words.start()) + 1), "court")]
    return parts


def _follow_headings(cleaned: Cleaned, start: int, end: int) -> list[tuple[int, Voice]]:
    """Follow the headings from the plaintiff's case to the court's. A party's part ends where its numbering does."""
    numbered = list(_numbered_parts(cleaned, start, end))
    titled = {voice for _, _, voice in numbered}
    titled_at = {number: offset for offset, number, voice in numbered if voice in ("defendant", "agreed", "court")}
    is_titled = titled >= {"plaintiff", "defendant", "court"}
    headings = () if is_titled else UNNUMBERED_HEADING.finditer(cleaned.text, start, end)
    unnumbered = [(match.start(), None, _voice_of(match)) for match in headings if _voice_of(match) not in titled]
    parts: list[tuple[int, Voice]] = [(start, "procedure")]
    last_number = None
    for offset, number, voice in sorted(numbered + unnumbered, key=lambda part: part[0]):
        opened, current = parts[-1]
        if voice == "plaintiff" and number and _only_leads_in(cleaned.text, parts, offset):
            parts[-1] = (opened, "procedure" if current == "court" else current)
            parts += [] if current == "plaintiff" else [(offset, voice)]
            last_number = number
            continue
        if current == "court":
            break
        is_next = number is not None and last_number is not None and number == last_number + 1
        if is_next and voice is None and titled_at.get(number, 0) > offset:
            continue
        if is_next and voice not in _FOLLOWS[current]:
            voice = "court"
        if current == "procedure" and voice == "defendant":
            if "plaintiff" in titled or not number or not _ANSWERS.search(cleaned.text, offset, offset + 20):
                continue
            parts[-1] = (start, "plaintiff")
        if voice in _FOLLOWS[current]:
            parts.append((offset, voice))
            last_number = number or last_number
    return parts


def _only_leads_in(text: str, parts: list[tuple[int, Voice]], offset: int) -> bool:
    """Whether the plaintiff's case is still to come: so far there are just the prayers, or a heading over it all."""
    opened, voice = parts[-1]
    if voice == "court":
        return len(parts) == 2 and offset - opened < _LONGEST_HEADING
    first = parts[1][0] if len(parts) > 1 else offset
    if voice == "plaintiff" and offset - opened < _LONGEST_PRAYERS and "民事訴訟法" in text[opened:offset]:
        return True  # leave to amend the prayer
    return offset - first < _LONGEST_PRAYERS and "聲明" in text[max(first - 8, 0) : first + 12] and voice != "procedure"


def _numbered_parts(cleaned: Cleaned, start: int, end: int) -> Iterator[tuple[int, int | None, Voice | None]]:
    text = cleaned.text
    for match in NUMBERED.finditer(text, start, end):
        ordinal = _PART_NUMBER.search(text, max(match.start() - 2, 0), match.start())
        if ordinal and (cleaned.starts_line(ordinal.start()) or _BEFORE_A_PART.match(text, ordinal.start() - 1)):
            heading = HEADING.match(text, match.end(), end)
            yield ordinal.start(), parse_int(ordinal[0]), _voice_of(heading) if heading else None


def _voice_of(heading: re.Match[str]) -> Voice:
    return cast(Voice, heading.lastgroup)
