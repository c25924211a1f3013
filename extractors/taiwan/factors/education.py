"""The highest level of schooling that a passage about one person states."""

from collections.abc import Iterator

from extractors.taiwan.factors.statements import Statement, stated
from extractors.text.rules import Rule

_SCHOOLS = {
    1: "國小 小學 國民小學 國校",
    2: "國中 初中 國民中學 初職",
    3: "高中 高職 高工 高商 高農 商職 工職 農工 商工 工商 家商 工家 護校 夜校 高級中學 高級中等 職業學校 士官學校",
    4: "專科 五專 二專 三專 工專 商專 農專 醫專 護專 師專 空專 警專",
    5: "大學 科大 二技 四技 大專 學院 學士",
    6: "碩士 研究所 在職專班",
    7: "博士",
}
_LEVELS = {school: level for level, schools in _SCHOOLS.items() for school in schools.split()}
_SCHOOL = f"(?P<school>{'|'.join(sorted(_LEVELS, key=len, reverse=True))})"
_BETWEEN = "[^，；。、]"

ATTENDED = Rule(
    "education.attended",
    rf"{_SCHOOL}(?:(?!{'|'.join(_LEVELS)}){_BETWEEN}){{0,6}}?"
    r"(?:[畢肄肆結]業(?!之?[前後時生旅證開]|為?止|（即)|[畢肄](?!業)|學[歷位]|(?:教育|智識)?程度|[在就休]學|就讀|在校|年級(?![^，；。]{0,3}(?:子女|孩|[兒女])))"
    r"|(?:為|係|是)(?P<student>大學|高中|國中|小學)生",
    ["高職畢業", "二、三專肄業", "大學法律系在學", "國中之教育程度", "現為大學生"],
    ["至大學畢業為止", "大學附設醫院", "國中教師"],
)
NAMED = Rule(
    "education.named",
    rf"(?:學歷|教育程度|智識程度|就讀|[畢肄]業於){_BETWEEN}{{0,14}}(?<!多為){_SCHOOL}(?!{_BETWEEN}{{0,8}}(?:子女|孩|[兒女]))",
    ["學歷為高中", "現就讀某某大學研究所", "畢業於專科學校"],
    ["有就讀國小之子女"],
)
UNSCHOOLED = Rule(
    "education.none",
    r"不識字|未(?:曾受|接?受過?)(?:正規|正式|學校|國民)?教育|(?:未曾|[未無沒]有?)(?:就學|讀過?書|[上入]過?學|唸過?書)|無學歷|失學",
    ["不識字", "未受教育", "沒有讀書"],
)
OF_CHILDREN = Rule("education.of_children", "育有|[名個位](?:未成年)?(?:子女|小孩)|[長次么幼][子女](?!，)", ["育有2子"])


def read_education(text: str, start: int, end: int) -> Iterator[Statement]:
    """Levels in the order written. Each ranks by itself, so that the highest counts."""
    children = OF_CHILDREN.search(text, start, end)
    found = {match.start("school"): (NAMED, match) for match in NAMED.finditer(text, start, end)}
    found |= {match.start(): (ATTENDED, match) for match in ATTENDED.finditer(text, start, end)}
    for offset, (rule, match) in sorted(found.items()):
        if children and children.start() < offset and "業" not in match[0] and "學歷" not in match[0]:
            continue
        level = _LEVELS[match["school"] or match["student"]]
        yield stated("education", level, rule, match, level)
    if unschooled := UNSCHOOLED.search(text, start, end):
        yield stated("education", 0, UNSCHOOLED, unschooled)
