"""Find the passage that lists each plaintiff's injuries."""

import re
from collections.abc import Iterator

from extractors.taiwan.document.parties import Party
from extractors.taiwan.factors.diagnosis import read_diagnosis
from extractors.taiwan.factors.statements import Statement, Statements, clause_start
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.rules import Finding, Rule

_TORN = "[^，。；、]{0,4}(?:[斷破撕]裂|損傷|受損|脫落)"
_LESIONS = (
    *(f"{kind}傷(?![害科藥])" for kind in "擦挫扭拉鈍瘀燙燒灼裂割外創"),
    *(tissue + _TORN for tissue in ("韌帶", "肌腱", "半月板", "神經", "脊髓", "腦", "牙", "齒", "椎")),
    "骨[折裂]|腦震|出血|血[腫胸]|氣胸|脫[臼位]|傷口|瘀[青血]|癱|植物人|截肢|失明|疼痛|突出|憂鬱症|焦慮症|壓力症",
)
_EXAMPLES = (
    "擦傷 挫傷 扭傷 拉傷 鈍傷 瘀傷 燙傷 燒傷 灼傷 裂傷 割傷 外傷 創傷 十字韌帶部分斷裂 肌腱斷裂 半月板破裂 神經損傷 "
    "脊髓受損 腦部損傷 門牙脫落 臼齒斷裂 頸椎損傷 鎖骨骨折 腦震盪 出血 血腫 氣胸 脫臼 傷口 瘀青 癱瘓 植物人 截肢 失明 "
    "疼痛 突出 憂鬱症 焦慮症 壓力症"
)
LESION = Rule("injury.lesion", "|".join(_LESIONS), _EXAMPLES.split(), ["車燈破裂"])
SUFFERED = Rule("injury.list", "受有|受到|罹患?|患有|診斷[為有出]?|造成|導致|致|因[而此]", ["因而受有"])
LIST_END = Rule(
    "injury.list_end",
    r"[等之的](?:[^，。；、（]{0,8}?)(?:傷害|傷勢|重傷|症狀|傷(?=[，。；（]))|（下[合統]?稱|[等之]損害",
    ["等傷害", "之重傷害"],
)
SOMEONE_ELSE = Rule(
    "injury.someone_else",
    r"(?:被告|[🅐-🅩]_*|訴外人[^，。；🄰-🅉]{2,4})(?:[亦則也並因而此]|本身){0,4}受有?",
    ["被告亦受有"],
)
OUTCOME = Rule(
    "injury.outcome",
    "植物人|癱|截肢|失明|半身不遂|昏迷不醒|(?:長期|終[身生])臥床",
    ["呈植物人狀態", "四肢癱瘓", "截肢", "失明", "半身不遂", "昏迷不醒", "長期臥床", "終身臥床"],
    opens_with="植癱截失半昏長終",
)
NOT_THIS_ONE = Rule("injury.not_this_one", "[父母恐若如非未無]|照[顧護]|風險|之虞", ["母親", "照顧", "風險", "之虞"])
_CLAUSE_END = re.compile("[，；。]")
_LONGEST_LIST = 600
_NEXT_ITEM = 40


def read_injuries(subjects: Subjects) -> Statements:
    """A list that names no plaintiff is that of the only one who is injured, or of the one for whom relatives sue."""
    lists = dict(_first_lists(subjects))
    if len(subjects.injured) == 1:
        lists.setdefault(subjects.injured[0], lists.pop(None, []))
    return ((party, statement) for party, statements in lists.items() for statement in statements)


def _first_lists(subjects: Subjects) -> Iterator[tuple[Party | None, list[Statement]]]:
    """The first list for each plaintiff, and under None the first that names no one plaintiff.

    The plaintiff's own account comes first; the court's recital serves only where there is none.
    """
    seen: set[Party | None] = set()
    position = 0
    for lesion in subjects.find(LESION, "plaintiff", "agreed", "court"):
        if lesion.start() < position:
            continue
        start, position = _list_around(subjects, lesion)
        if SOMEONE_ELSE.search(subjects.text, max(start - 12, 0), lesion.start()):
            position = next((mention.start for mention in subjects.judgment.mentions(lesion.end(), position)), position)
            continue
        plaintiffs = subjects.plaintiffs_at(lesion.start())
        plaintiff = plaintiffs[0] if len(plaintiffs) == 1 else None
        if plaintiff not in seen and (values := read_diagnosis(subjects.text[start:position])):
            seen.add(plaintiff)
            if not values["catastrophic"] and (outcome := _grave_outcome(subjects, position)):
                values = read_diagnosis(f"{subjects.text[start:position]}、{outcome}")
            yield plaintiff, [Statement(k, Finding(v, start, position, SUFFERED.name)) for k, v in values.items()]
            if seen.issuperset(subjects.claimants):
                return


def _list_around(subjects: Subjects, lesion: re.Match[str]) -> tuple[int, int]:
    """From the verb before the first injury to the end of the last one that follows closely, of the same person."""
    text = subjects.text
    first, last = subjects.judgment.sentence_at(lesion.start())
    first, last = max(first, lesion.start() - 80), min(last, lesion.start() + _LONGEST_LIST)
    first = max(first, text.rfind("，", first, lesion.start()) + 1)
    verbs = list(SUFFERED.finditer(text, first, lesion.start()))
    start = verbs[-1].end() if verbs else first
    other = next((m for m in subjects.judgment.mentions(lesion.end(), last) if m.named or m.role != "plaintiff"), None)
    last = other.start if other else last
    end = lesion.end()
    for following in LESION.finditer(text, end, last):
        if following.start() - end > _NEXT_ITEM and LIST_END.search(text, end, following.start()):
            break
        end = following.end()
    clause_end = _CLAUSE_END.search(text, end, last)
    last = clause_end.start() if clause_end else last
    closing = LIST_END.search(text, end, last)
    return start, closing.start() if closing else last


def _grave_outcome(subjects: Subjects, after: int) -> str:
    """Where only one is hurt: the clause of the plaintiff's case that tells what the listed injuries came to."""
    for match in subjects.find(OUTCOME, "plaintiff") if len(subjects.injured) <= 1 else ():
        start = clause_start(subjects.text, max(subjects.judgment.sentence_at(match.start())[0], after), match.start())
        start = max(start, match.start() - 12)
        if match.start() >= after and not NOT_THIS_ONE.search(subjects.text, start, match.end() + 3):
            return subjects.text[start : match.end()]
    return ""
