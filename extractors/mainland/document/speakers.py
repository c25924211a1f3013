"""The speaker tags of a hearing's record, and where its header ends."""

import re
from functools import lru_cache

from extractors.text.rules import Rule

_ORDINAL = r"[\d一二三四五六七八九十、两俩各众全体第]{0,7}"
_AGENT = (
    r"(?:的|之)?(?:共同|特别授权)?(?:委托|法定|指定)?(?:诉讼)?(?:代理人|代表人|代理律师|代理|律师|负责人|法代|委代|代)"
)
_PERSON = r"[^，。；？！\d]{0,4}\d?"

JUDGE = Rule(
    "judge_tag",
    rf"(?:(?:代理|助理|主审|承办|独任|人民)?(?:审判长|审判员|法官|陪审员|审判){_PERSON}|[审法陪][\d一二三长员]?|法庭"
    r"|合议庭|[?？问])$",
    ["审", "审判长", "代理审判员", "法官", "人民陪审员", "？"],
)
PLAINTIFF = Rule(
    "plaintiff_tag",
    rf"{_ORDINAL}(?:本诉)?(?:原告方?{_ORDINAL}{_PERSON}|原{_ORDINAL})(?:{_AGENT}{_ORDINAL}{_PERSON})?$",
    ["原", "原代", "原告1", "两原告委托代理人", "原告尤思远", "原代2"],
    ["原因"],
)
DEFENDANT = Rule(
    "defendant_tag",
    rf"{_ORDINAL}(?:本诉)?(?:被告方?{_ORDINAL}{_PERSON}|被{_ORDINAL})(?:{_AGENT}{_ORDINAL}{_PERSON})?$",
    ["被", "被1", "两被代", "被告一代理人", "第二被告", "被1、2代"],
)
OTHER = Rule(
    "other_tag",
    rf"(?:(?:第三人|证人|鉴定人|翻译|代?书记员|法警|案外人){_PERSON}(?:{_AGENT})?|[三证书][\d代]?"
    r"|原、?被告?(?:双方)?|双方(?:当事人)?|各方|均答?)$",
    ["第三人", "证人甲", "书记员", "三代", "原、被告", "双方当事人", "均答"],
    ["证据"],
)
EITHER_SIDE = Rule("unsided_tag", rf"(?:{_AGENT}{_ORDINAL}{_PERSON}|答)$", ["委托代理人", "代", "法定代表人", "答"])
"""A speaker whose side shows only from the turns around it."""

_ROLES = ((OTHER, "other"), (JUDGE, "judge"), (PLAINTIFF, "plaintiff"), (DEFENDANT, "defendant"))
_IN_ENGLISH = {role: role for _, role in _ROLES}
_IN_ENGLISH |= {"court": "judge", "defense": "defendant", "defence": "defendant", "clerk": "other", "witness": "other"}
_ENGLISH_TAG = re.compile(rf"(?:presiding)?({'|'.join(_IN_ENGLISH)})[a-z\d_'’-]*", re.IGNORECASE | re.ASCII)
_CLOCK = re.compile(r"^\s*\d\d?:\d\d:\d\d|[\[（(【]\d\d?:\d\d(?::\d\d)?[\]）)】]")
_FIRST_CELL = re.compile(r"^([^\t：:，。]{1,20})\t\s*(?![：:\s])")
_SEMICOLON_FOR_COLON = re.compile(r"^([审原被]代?\d?)[；;]")
_DATE_LINE = re.compile(r"[\d\s○〇一二三四五六七八九十年月日./-]+$")
_IN_BRACKETS = re.compile(r"[（(]([^（()）]+)[）)]")
_TURN_NUMBER = re.compile(r"^\d{1,4}[.、）)：\s]\s*")
_LINE = re.compile(
    r"(?:(?P<tag>[^：:，。；【\n]{1,30})[：:]|【(?P<boxed>[^】]{1,12})】[：:]?|(?P<asks>[?？]))(?P<words>.*)"
)
_ASIDE = re.compile(r"\s+|[（(][^）)]*[）)]|[\[\]]")
_OFFICIAL = re.compile(r"审判[长员]|书记员|陪审员|法官助理|法官")
_ON_THE_BENCH = re.compile(r"(?:审判[长员]|陪审员|法官(?!助理))：?([一-鿿]{2,3}?)(?=\W|$|书记员|人民陪审员|审判员)")
_BETWEEN_NAMES = re.compile(rf"(?:(?:代理?|人民)?(?:{_OFFICIAL.pattern})|[:：、，,；;。]){{1,}}")
_IDENTITY = re.compile(
    r"[^，,。]{2,30}[，,](?:[男女](?:[，,。]|$)|住|系|该|\d{4}年|统一社会|[^，,。]{0,20}律师)|[^，,。]{2,26}(?:公司|厂"
    r"|律师)。?$"
    r"|[^，,。]{2,5}[男女]\s*(?:\S{1,4}族|\d|$)"
)
_COURTROOM = re.compile(r"[^，,。]{0,12}(?:[\d一二三四五六七八九十号法判]庭|室)。?$")
_NAME = re.compile(r"[^，,。？?！是否有无没不的了请吗清到在好对下\d]{2,4}")
_SPEECH = re.compile(r"开庭|休庭|闭庭|继续|答辩|举证|质证|辩论|陈述|缺席|属实|同意|认可|异议|核对")


def one_turn_a_line(text: str) -> str:
    """The text with each turn as `tag：words`, whether it came in a table, with times or under a lone tag."""
    lines: list[str] = []
    for written in filter(None, map(str.strip, text.splitlines())):
        line = _SEMICOLON_FOR_COLON.sub(r"\1：", _CLOCK.sub("", written, 1).strip())
        untagged = not split_turn(line)[0] and not _DATE_LINE.match(line)
        if untagged and lines and lines[-1].endswith(("：", ":")) and _is_turn(lines[-1], lone=True):
            lines[-1] += line
        else:
            lines.append(line)
    plain = [line if _is_turn(line) else _FIRST_CELL.sub(r"\1：", line) for line in lines]
    if header_length(plain) < len(plain):
        return "\n".join(plain)
    # A number or a space shows a turn only where nothing else does: lists of claims have them too.
    return "\n".join(map(_loose_turn, lines))


def _loose_turn(line: str) -> str:
    bare = _TURN_NUMBER.sub("", line)
    spaced = re.sub(r"\s+(?![告判记\s])", "：", bare, count=1)
    return next((each for each in (bare, spaced) if _is_turn(each)), line)


def _is_turn(line: str, *, lone: bool = False) -> bool:
    tag, words = split_turn(line)
    return bool(tag and "\t" not in line[: len(tag) + 1] and role_of(tag) and not (lone and words))


def split_turn(line: str) -> tuple[str, str]:
    """The tag, less white space and asides, and the words. The tag is empty where the line has none."""
    match = _LINE.match(line)
    if not match:
        return "", line
    written = match["tag"] or match["boxed"] or match["asks"]
    if written.isalpha():
        return written, match["words"].strip()
    tag = _ASIDE.sub("", written)
    if (aside := _IN_BRACKETS.search(written)) and len(tag) <= 4 and role_of(aside[1]) and not role_of(tag):
        tag = aside[1]  # 某某（原告）
    return tag, match["words"].strip()


@lru_cache(maxsize=256)  # a few tags open most lines
def role_of(tag: str) -> str | None:
    if english := _ENGLISH_TAG.fullmatch(tag):
        return _IN_ENGLISH[english[1].lower()]
    return next((role for rule, role in _ROLES if rule.match(tag)), None)


def only_names(words: str) -> bool:
    """Whether the words are a list of names or a signature, as in `审判员：某某书记员：某某`."""
    names = _BETWEEN_NAMES.split(_ASIDE.sub("", words))
    return all(_NAME.fullmatch(name) for name in names if name) and not _SPEECH.search(words)


def judges_in(header: str) -> set[str]:
    """The names on the bench, by which some clerks tag its turns."""
    return set(_ON_THE_BENCH.findall(header))


def is_official(tag: str) -> bool:
    return bool(_OFFICIAL.search(tag))


def header_length(lines: list[str]) -> int:
    """How many lines come before anyone speaks. Header lines look like turns: `审判员：某某`, `原告：某某，男…`."""
    for index, line in enumerate(lines):
        tag, words = split_turn(line.strip())
        role = role_of(tag)
        if role and not (_COURTROOM if role == "judge" else _IDENTITY).match(words) and not only_names(words):
            return index
    return len(lines)
