"""A person's dependants, debts and hardship, from a passage about that person."""

import re
from collections.abc import Iterator

from extractors.taiwan.factors.statements import Statement, clauses, stated
from extractors.text.numerals import parse_int
from extractors.text.rules import Finding, Rule

_COUNT = r"(?<!\d)[\d一二兩三四五六七八九]"
_CHILD = "子女|小孩|孩子|兒子|女兒|幼[子女兒]|稚[子女]|未成年(?:子?女|人|子)?"
_SUPPORT = "[扶撫奉]養"

RAISES = Rule(
    "household.raises",
    rf"育有|{_SUPPORT}|有{_COUNT}[名個位]?(?:尚?未成年|年幼|[子女]|小孩)|未成年子女同住",
    ["育有2子", "需扶養父母", "有3名子女"],
)
CHILDREN = Rule(
    "household.children",
    rf"(?P<sons>{_COUNT})[子男](?P<daughters>{_COUNT})女"
    rf"|(?P<before>{_COUNT})(?:[名個位][^，；。、及]{{0,9}}?)?(?:{_CHILD}|[子女])"
    rf"|(?:{_CHILD})共?(?P<after>{_COUNT})[名人個位]",
    ["一子二女", "2名未成年子女", "未成年子女1名"],
    ["子女均已成年"],
)
ONE_CHILD = Rule("household.one_child", "[長次么獨][子女]|兒子|女兒|[^，；。、]{0,10}孩子", ["須扶養女兒"])
RELATIVE = Rule(
    "household.relative",
    r"(?P<two>(?:外?祖|岳)?父、?母親?|雙親|公婆)|[父母]親|外?祖[父母]|岳[父母]|爸爸|媽媽|奶奶|爺爺|阿[嬤公]|婆婆|公公|[老寡][父母]"
    r"|配偶|妻子?|太太|先生|[大胞][哥姊姐兄弟妹]|哥哥|姊姊|姐姐|弟弟|妹妹",
    ["父母", "母親", "配偶"],
)
NO_CHILDREN = Rule(
    "household.no_children",
    rf"(?:無|沒有|未育有?|未生育)(?:[需須]?{_SUPPORT}之?|結婚、)?(?:未成年)?(?:子女|小孩)",
    ["未婚無子女", "無扶養未成年子女"],
)
NO_DEPENDANTS = Rule(
    "household.no_dependants",
    rf"(?:無|沒有|不用|毋庸|不[需須必])(?:人|其他|親屬|家屬|法定|[需須其待應要]|(?<=[需須])受(?=其)|(?<=無)受){{0,4}}{_SUPPORT}(?:之|的)?"
    r"(?:人|對象|親屬|家[屬人]|他人(?!之能力)|(?=[，；。、（]|$))",
    ["無須扶養之人", "無人需扶養", "沒有扶養人口"],
    ["無扶養能力"],
)
# The reckoning of lost support counts the relatives who owe it, whom the person does not support.
NOT_DEPENDANTS = Rule(
    "household.not_dependants",
    rf"{_SUPPORT}(?:費|關係|義務|權利|責任|能力|期間|之[必權義需]|[^，；。]{{0,4}}(?:(?<!未)成[人年]|長大))|[由靠受賴](?![其伊]{_SUPPORT})[^，；。]{{0,14}}{_SUPPORT}|除|另育?有|遑論|負擔"
    r"|(?<!未)成年|餘命|義務",
    ["扶養義務人", "由子女扶養", "均已成年"],
    ["賴其扶養", "未成年子女"],
)
DEBT = Rule(
    "household.debt",
    "負債|房貸|車貸|信貸|學貸|卡債|貸款|欠債|積欠|有債務(?<!負有債務)",
    ["有房貸"],
    ["連帶債務"],
)
HARDSHIP = Rule(
    "household.hardship",
    r"低收(?:入(?:戶|老|證明)|(?!入))(?![^，；。]{0,4}標準)|身心障礙(?![^，；。、]{0,3}(?:子女|之[子女父母]))|障(?<=[身殘]障)(?:手冊|證明|人士|者)|重大傷病",
    ["中低收入戶", "領有身心障礙證明"],
    ["身心障礙子女"],
)
_SOMEONE_ELSE = re.compile(
    "[🄐-🄩]|日後|透過|租賃|倘|若|利息|契約|[父母]親|子女|小孩|配偶|[兒妻]子|女兒|先生|非|不符|未(?:領|提|達)|標準|認定"
)
_NONE = ("無", "沒有", "無任何", "無其他", "未")
_SUPPORTS = re.compile(_SUPPORT)
_GROWN_UP = re.compile("[，（][^，；。]{0,6}(?<!未)成年|，目前由")
_YOUNG = re.compile("未成年|幼|稚|小孩|就[讀學]")
_PROFILE = re.compile("[已未離]婚|[畢肄]業|學歷|從事|月[薪收入]")
_SUPPORT_RECKONING = re.compile("扶養(?:費|義務)|餘命")


def read_household(text: str, start: int, end: int) -> Iterator[Statement]:
    reckons_support = _SUPPORT_RECKONING.search(text, start, end) is not None
    for left, right in clauses(text, start, end):
        if (debt := DEBT.search(text, left, right)) and not _is_anothers(text, left, debt.start()):
            yield stated("in_debt", not text.endswith(_NONE, left, debt.start()), DEBT, debt)
        if (hardship := HARDSHIP.search(text, left, right)) and not _is_anothers(text, left, hardship.start()):
            yield stated("disadvantaged", True, HARDSHIP, hardship)
        if none := NO_CHILDREN.search(text, left, right):
            yield stated("children_raised", 0, NO_CHILDREN, none)
        elif none := NO_DEPENDANTS.search(text, left, right):
            yield stated("children_raised", 0, NO_DEPENDANTS, none, weak=True)
            yield stated("relatives_supported", 0, NO_DEPENDANTS, none)
        elif not reckons_support and RAISES.search(text, left, right):
            yield from _dependants(text, left, right, end)


def _is_anothers(text: str, start: int, offset: int) -> bool:
    """Whether the item, between its 、, names a relative or only supposes."""
    return _SOMEONE_ELSE.search(text, max(start, text.rfind("、", start, offset)), offset) is not None


def _dependants(text: str, start: int, end: int, passage_end: int) -> Iterator[Statement]:
    if NOT_DEPENDANTS.search(text, start, end):
        return
    supports = _SUPPORTS.search(text, start, end) is not None
    grown_up = _GROWN_UP.match(text, end, passage_end)
    if (children := CHILDREN.search(text, start, end)) and not grown_up:
        count = sum(parse_int(figure) or 0 for figure in children.groups() if figure)
        # Outside a profile, a bare count of children is of those who owe support, and they are grown up.
        if supports or _YOUNG.search(text, start, end) or _PROFILE.search(text, max(start - 40, 0), end):
            yield stated("children_raised", count, CHILDREN, children, rank=supports)
    elif supports and not children and (child := ONE_CHILD.search(text, start, end)):
        yield stated("children_raised", 1, ONE_CHILD, child, weak=True)
    if supports and (relatives := list(RELATIVE.finditer(text, start, end))):
        count = sum(2 if relative["two"] else 1 for relative in relatives)
        yield Statement("relatives_supported", Finding(count, start, end, RELATIVE.name))
