"""Read a hearing's record or a pleading as turns of speech."""

import re
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from extractors.mainland.document import speakers
from extractors.mainland.document.papers import Paper
from extractors.mainland.document.passages import clause_around
from extractors.mainland.document.people import People
from extractors.mainland.document.pleadings import ABSENT, SIDES, Turn
from extractors.text.cleaning import clean
from extractors.text.dates import find_dates
from extractors.text.legible import legible
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule
from warehouse.schema.records import Document

ORAL_JUDGMENT = Rule(
    "oral_judgment",
    r"经(?:本[院庭]|法庭|合议庭)?(?:开庭)?(?:审理|评议)后?，?(?:本[院庭])?(?:查明|认定|认为|确认)"
    r"|本[院庭](?:经审理)?(?:查明|认为(?![^。]{0,8}焦点)|认定)"
    r"|合议庭(?:评议)?认为|[判裁][决定]如下|认定(?:事实如下|如下事实)|(?:现在?|下面)(?:进行|开始)?(?:当庭|口头)?(?:宣判"
    r"|宣[告读]判决)|本[院庭]予以(?:确认|采信|认定|支持)"
    r"|本[院庭]经(?:审[理查]|评议|合议)后?，?(?:查明|认为|认定)|宣判笔录|[作做]出如下判决",
    ["经审理查明，", "本院认为", "判决如下：", "现在宣判", "本院经审查认为", "宣判笔录"],
    ["本庭将择日宣判", "本庭认为本案的争议焦点是"],
)
JUDGE_DECIDES = Rule(
    "judge_decides",
    ORAL_JUDGMENT.source + r"|(?:法庭认为|(?:庭审|审理|调查)，?查明|查明(?:如下|以下)事实|事实已经?查[清明])"
    r"(?![^。]{0,40}(?:焦点|辩论|调解|？))"
    r"|判决：|口头判决|(?<!发)现(?:依法|当庭)?判决",
    ["根据庭审查明的事实，", "法庭认为，", "现判决被告归还", "作出口头判决："],
    ["根据庭审查明的事实，归纳争议焦点", "事实已经查清，下面进行法庭辩论", "调解不成，本庭将依法判决。"],
)
"""Counsel use these words too, so they count only from the judge."""
RECORD_TITLE = Rule(
    "record_title",
    r"\n[^\n，。：:、\d另附]{0,30}(?:庭审|开庭|审理|法庭)[笔记]录[^\S\n]*(?:[（(][^\n]{0,10})?\r?\n",
    ["\n庭审笔录\n", "\n开庭笔录（第一次）\n", "\n法庭审理笔录\n", "\n法庭记录\n"],
    ["\n3、庭审笔录\n", "\n另案庭审笔录\n"],
)
_TRIAL_GOES_ON = re.compile(r"法庭辩论|辩论意见|最后陈述|举证|质证|法庭调查")
_CLERKS_NOTE = re.compile(
    r"（[^（）]*）。?$|(?:以上|上述)?笔录|.{0,12}签[名字]：?$|[\d○一二三四五六七八九十年月日]+$|第?\d+页"
)
_HEARING_NUMBER = re.compile(r"第([\d一二三四五六七八九十]{1,2})次")
_NO_ANSWER = re.compile(r"（?(?:缺席|未到庭|未出庭)[^，]{0,4}$")


@dataclass(frozen=True, slots=True)
class Transcript:
    """A hearing's record as turns of speech. A complaint or defence is read as one in which one side speaks."""

    document: Document
    text: str  # all of it, cleaned
    turns: list[Turn]
    held_on: date | None
    number: int  # 2 for 第二次开庭; 0 where it is not stated


def read_hearing(document: Document) -> Transcript:
    text = clean(speakers.one_turn_a_line(legible(document.text)), keep_lines=True).text
    lines = text.split("\n")
    length = speakers.header_length(lines)
    if length == len(lines) and document.form == "turns":
        length = 0
    header = "\n".join(line for line in lines[:length] if not re.search("出?生", line))
    held = next(find_dates(header), None) or next(find_dates(document.file_name), None)
    numbered = _HEARING_NUMBER.search(header + document.file_name)
    turns = _turns(lines[length:], People(text), speakers.judges_in(header), every_line=document.form == "turns")
    number = (parse_int(numbered[1]) or 0) if numbered else 0
    return Transcript(document, text, _without_judgment(turns), held.value if held else document.decided_on, number)


def split_off_hearing(document: Document) -> tuple[str, Transcript | None]:
    """The text of a file's pleadings, and the hearing whose record follows them in it."""
    text = legible(document.text)
    if title := RECORD_TITLE.search(text):
        hearing = read_hearing(replace(document, text=text[title.start() + 1 :]))
        if any(turn.role == "judge" for turn in hearing.turns):
            return text[: title.start() + 1], replace(hearing, document=document)
    return text, None


def read_paper(document: Document, paper: Paper) -> Transcript:
    """In a defence, 答辩人 and 被答辩人 become 被告 and 原告, as everywhere else."""
    if paper.is_defence:
        speaker = "被告" + "、".join(paper.defendants)
        words = re.sub("(?:被告)?答辩人", "被告", paper.body.replace("被答辩人", "原告"))
        turns = [Turn("defendant", f"{speaker}辩称，{words}")] if words else []
    else:
        parts = re.split(r"(?=事实[和与及、]?理由)", paper.body)
        turns = [Turn("plaintiff", part.strip()) for part in parts if part.strip()]
    sides = (("原告", paper.plaintiffs), ("被告", paper.defendants))
    parties = "".join(f"{side}：{name}，住址略。\n" for side, names in sides for name in names)
    text = f"{paper.heading}{paper.body}\n{paper.close}".replace("被答辩人", "原告").replace("答辩人", "被告")
    return Transcript(document, parties + text, turns, paper.signed_on, 0)


def is_undefended(turns: list[Turn]) -> bool:
    """Whether absence is noted and no defendant says a word; the judge may read out an absent party's details."""
    noted = any(ABSENT.search(turn.words) for turn in turns if turn.role != "plaintiff" and len(turn.words) < 150)
    speaks = any(
        not _NO_ANSWER.search(turn.words) and not re.search("[，。][男女住]", turn.words)
        for turn in turns
        if turn.role == "defendant"
    )
    return noted and not speaks


def _turns(lines: list[str], people: People, judges: set[str], *, every_line: bool) -> list[Turn]:
    turns: list[tuple[str, list[str]]] = []
    side = "other"
    for line in lines:
        tag, words = speakers.split_turn(line)
        role = "judge" if tag in judges else _role(tag, people, side) or ("other" if every_line and tag else None)
        if role is None:
            if turns and not _CLERKS_NOTE.match(line):
                turns[-1][1].append(line)
            continue
        if words and speakers.is_official(tag) and speakers.only_names(words):
            continue
        if role == "judge":
            addressed = re.findall("原告|被告", words)
            side = SIDES[addressed[0]] if len(set(addressed)) == 1 else side
        elif role != "other":
            side = role
        turns.append((role, [words]))
    spoken = [Turn(role, "\n".join(parts).strip()) for role, parts in turns]
    while spoken and (spoken[-1].words.rstrip("0123456789年月日./-") in people.labels or not spoken[-1].words):
        spoken.pop()  # signatures
    return [turn for turn in spoken if turn.words]


def _role(tag: str, people: People, side: str) -> str | None:
    if not tag:
        return None
    if role := speakers.role_of(tag):
        return role
    if speakers.EITHER_SIDE.match(tag):
        return side
    named = people.find(tag)
    if named and named[0][0] <= 2 and _only_people(tag, named):
        roles = {speakers.role_of(label) for _, _, label in named}
    else:
        roles = {speakers.role_of(label) for name, label in people.labels.items() if name[0] == tag}  # a surname alone
    return roles.pop() if len(roles) == 1 else None


def _only_people(tag: str, named: list[tuple[int, int, str]]) -> bool:
    """Whether the tag lists these people, as in 被告甲、乙, or names their agent."""
    listed = all(tag[one[1] : other[0]] in ("、", "及", "和") for one, other in pairwise(named))
    return listed and (named[-1][1] == len(tag) or bool(speakers.EITHER_SIDE.match(tag, named[-1][1])))


def _without_judgment(turns: list[Turn]) -> list[Turn]:
    """Drop the court's findings; once the trial is over, also all that follows, since the replies betray the result."""
    judges = ((index, turn.words) for index, turn in enumerate(turns[:-1]) if turn.role == "judge")
    stages = (index for index, words in judges if _TRIAL_GOES_ON.search(words) and not JUDGE_DECIDES.search(words))
    last_stage = max(stages, default=-1)
    kept = []
    for index, turn in enumerate(turns):
        # An untagged judgment runs on from whoever spoke last.
        rule, start = (JUDGE_DECIDES, 0) if turn.role == "judge" else (ORAL_JUDGMENT, turn.words.find("\n"))
        found = rule.search(turn.words, start) if start >= 0 else None
        if not found:
            kept.append(turn)
            continue
        if before := turn.words[: clause_around(turn.words, *found.span(), stops="。\n")[0]].strip():
            kept.append(Turn(turn.role, before))
        if (index > last_stage and "予以" not in found[0]) or "判" in found[0]:
            break
    return kept
