"""Each party's schooling, work, income, assets and household, from wherever the document states them."""

from collections import defaultdict
from collections.abc import Iterator

from extractors.taiwan.document.parties import Party
from extractors.taiwan.factors.assets import read_assets
from extractors.taiwan.factors.education import read_education
from extractors.taiwan.factors.household import read_household
from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import Subjects, SubjectSpan
from extractors.taiwan.factors.work import read_work
from extractors.text.rules import Rule, any_word

# A reader runs on a span only if one of its cues is there.
_CUES = {
    read_education: "畢 肄 肆業 學歷 識字 就讀 在學 就學 學生 讀書 受教育 民教育 教育程度 智識程度 年級",
    read_work: "月薪 月入 月收 年薪 年收 日薪 平均薪 月平均收 收入約 收入為 無收入 工作收入 所得 "
    "給付總額 已退休 目前退休 月退 退休金 無業 無工作 沒有工作 正常工作 在工作 待業 失業 家管 主婦 "
    "學生 就讀 在學 在監 服刑 從事 任職 擔任 現職 職業為 為業 經營 自營 務農 打工 零工 上班 畢業 "
    "肄業 學歷",
    read_assets: "名下 名有 不動產 無財產 財產總額 財產價值 財產有 無其他財產 有財產 財產資料 有房 有土地 有汽車 "
    "有投資",
    read_household: "育有 需扶養 須扶養 要扶養 有扶養 無扶養 扶養人 其扶養 扶養父 扶養母 撫養 奉養 名子女 未成年 "
    "無子女 結婚 小孩 已婚 未婚 離婚 低收 身心障礙 身障 殘障 重大傷病 貸 負債 卡債",
}
_READERS = {
    cue: [reader for reader, its_cues in _CUES.items() if any(its in cue for its in its_cues.split())]
    for cues in _CUES.values()
    for cue in cues.split()
}
CUE = Rule(
    "profile.cue",
    f"{any_word(_READERS)}(?!請求|主張)",
    list(_READERS),
    ["所得請求之金額", "所得主張之權利"],
)
IN_TURN = Rule("profile.in_turn", "(?:分別|依序|各[為是係])[^，；。]*", ["分別為高中畢業、國中肄業"], ["均為高中畢業"])


def read_profiles(subjects: Subjects) -> Statements:
    wanted = {*subjects.claimants, subjects.driver}
    cued: dict[SubjectSpan, list[str]] = defaultdict(list)
    for cue in subjects.find(CUE):
        span = subjects.at(cue.start())
        if not wanted.isdisjoint(span.parties):
            cued[span].append(cue[0])
    for span, cues in cued.items():
        readers = dict.fromkeys(reader for cue in cues for reader in _READERS[cue])
        statements = [statement for read in readers for statement in read(subjects.text, span.start, span.end)]
        in_profile = any(statement.factor == "education" for statement in statements)
        for party, statement in _assign_to_parties(subjects.text, span, statements):
            voice = subjects.judgment.voice_at(statement.finding.start)
            by_opponent = voice in ("plaintiff", "defendant") and voice != party.role
            weak = statement.weak or by_opponent
            yield party, statement._replace(weak=weak, by_court=voice in ("court", "agreed"), in_profile=in_profile)


def _assign_to_parties(text: str, span: SubjectSpan, statements: list[Statement]) -> Iterator[tuple[Party, Statement]]:
    """What is said of several people holds for each, unless it is listed in turn (分別); then the counts must agree."""
    turn = len(span.parties) > 1 and IN_TURN.search(text, span.start, span.end)
    listed: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        if turn and statement.finding.end > turn.start() and statement.finding.start < turn.end():
            listed[statement.factor].append(statement)
        else:
            yield from ((party, statement) for party in span.parties)
    for in_turn in listed.values():
        if len(in_turn) == len(span.parties):
            yield from zip(span.parties, in_turn, strict=True)
