"""A factor's value as a person types it: `200萬`, `高中`, `配偶`, `三成`. What could be read two ways is refused."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import TypeVar

from extractors.language import Message
from extractors.sheets.header import folded
from extractors.sheets.term_values import not_understood, reader_of
from extractors.taiwan.docket import docket_of_text
from extractors.taiwan.factors.education import read_education
from extractors.text.legible import legible
from extractors.text.numerals import find_percents, is_range, parse_number
from extractors.text.rules import Rule
from warehouse.schema.factor import Factor
from warehouse.schema.ids import gregorian_year
from warehouse.schema.records import InputError
from warehouse.schema.table import Column
from warehouse.schema.taiwan import FAULT_OPINIONS

T = TypeVar("T")
Value = str | int | float | bool | date | None


def _meanings(words_by_value: Mapping[T, str]) -> dict[str, T]:
    return {word: value for value, words in words_by_value.items() for word in words.split()}


_NOT_STATED = _meanings(
    {None: "- -- — – ? n/a na nan null unknown notstated tbd 不詳 不明 未知 未載 未提供 待確認 待查 未定 不適用"}
).keys() | {""}
_NONE = ("無", "无", "沒有", "否", "none", "no", "nil", "false")
_SOME = ("有", "是", "yes", "true")
_YES_OR_NO = _meanings({True: f"{' '.join(_SOME)} y t 1 1.0 v ✓ ✔ ○", False: f"{' '.join(_NONE)} n f 0 0.0 ✗ ✘"})
_EMPLOYED = _YES_OR_NO | _meanings(
    {
        True: "有工作 在職 就業 就業中 全職 兼職 自營 employed working selfemployed",
        False: "無工作 無業 失業 待業 退休 已退休 家管 家庭主婦 學生 在學 在監 unemployed retired student homemaker",
    }
)
_RELATIONS = _meanings(
    {
        "spouse": "spouse wife husband widow widower 配偶 妻 夫 妻子 丈夫 太太 先生 老婆 老公 夫妻",
        "parent": "parent parents father mother 父 母 父母 父親 母親 爸爸 媽媽 養父 養母 生父 生母",
        "child": "child children son daughter 子 女 子女 兒子 女兒 兒女 小孩 養子 養女 獨子 獨女 "
        + " ".join(order + child for order in (*"長次二三四五六七么幼", "獨生") for child in "子女男"),
        "other": "other sibling brother sister grandparent grandfather grandmother grandchild grandson granddaughter "
        "uncle aunt nephew niece cousin partner cohabitant fiance fiancé fiancee fiancée boyfriend girlfriend friend "
        "其他 其他親屬 公公 婆婆 公婆 阿公 阿嬤 爺爺 奶奶 外公 外婆 男友 女友 男朋友 女朋友 朋友 伴侶 手足",
        "self": "self 本人 傷者 傷者本人",
    }
)
NO_RIGHT = Rule(
    "sheet.other_relation",
    r"[兄弟姊姐妹哥孫祖媳婿岳伯叔姑舅姨嬸嫂姪侄甥]|同居|未婚[夫妻]|事實上|^[繼前乾義][父母子女夫妻爹媽]|in-?law|^step|^ex-?[wh]",
    ["胞兄", "外孫女", "同居人", "未婚妻", "事實上夫妻", "繼父", "son-in-law", "stepson", "ex-wife"],
    ["養父", "未婚生子"],
)
"""Relatives and partners whom art. 194 does not name."""
_OPINIONS = _meanings({opinion: f"{opinion} {words}" for opinion, words in FAULT_OPINIONS.items()})
_HARMS = _meanings(
    {
        "death": "death fatal 死亡 死 致死",
        "injury": "injury injured 受傷 傷害 傷 體傷 重傷",
        "property": "property 財損 車損 財物損失",
    }
)
_EDUCATION = _meanings(
    {
        0: "0 none illiterate 無",
        1: "1 primary elementary",
        2: "2 juniorhigh middle",
        3: "3 seniorhigh high vocational vocationalhigh",
        4: "4 juniorcollege associate",
        5: "5 university bachelor undergraduate",
        6: "6 master graduate",
        7: "7 doctorate doctoral doctor phd",
    }
)

SUM = Rule(
    "sheet.sum",
    r"(?:約|每?月薪?)*+(?:新?[臺台]幣|ntd|twd|nt)?\$?(?P<number>.+?)(?P<scale>k|m|w|million)?"
    r"(?P<dollars>[元圓塊]整?|twd|ntd|nt\$?|\$)?(?:/月|/month)?$",
    ["nt$2,000,000", "新臺幣貳佰萬元整", "1.5m", "約4萬/月"],
)
_SCALES = {"k": 10**3, "w": 10**4, "m": 10**6, "million": 10**6}
_COUNTER = re.compile(r"(?:年?歲|岁|年|筆|輛|[台臺]|部|名|位|人|次|處|項|天|日|years?old|years?|yrs?|days?)$")
_INFANT = re.compile(r"(?:\d|1[01])個月大?|\d\d?(?:[天日]|days?)大?|未滿[1一]歲")
_PERIOD = re.compile(r"(?P<number>.+?)(?P<unit>個?月|months?|[週周]|weeks?|[天日]|days?|年|years?)?")
_MONTHS_IN = {"週": 7 / 30, "周": 7 / 30, "w": 7 / 30, "天": 1 / 30, "日": 1 / 30, "d": 1 / 30, "年": 12, "y": 12}
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?e\+?\d\d?")
_PLAIN = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[+-]?\d\d?)?")
_POINT_GROUPS = re.compile(r"\d{1,3}(?:\.\d{3})+")
_RANGE = re.compile(r"[\d萬万%成](?:[~〜\-–—至到或])\d")
_A_SUM = Message("one sum, such as 2000000 or 200萬", "單一金額，如 2000000 或 200萬")
_A_YEAR = Message("a year, such as 2025 or 114", "年度，如 2025 或 114")
_A_RELATION = Message(
    "what the plaintiff is to the victim: spouse, parent, child (配偶, 父母, 子女)",
    "原告與被害人之關係，如配偶、父母、子女",
)
_A_HARM = Message("death or injury (死亡, 受傷)", "「死亡」或「受傷」")
_A_SCHOOL = Message("a school (國小, 高中, university) or 0 to 7", "學歷（如國小、高中、大學）或 0 至 7")
_A_SHARE = Message("one share, such as 30% or 三成", "單一比例，如 30% 或三成")
_A_PERIOD = Message("a period, such as 3 or 3個月", "期間，如 3 或 3個月")
_AN_OPINION = Message(
    "whom the police or the appraisal blame: 被告全責, 被告主因, 同為肇事原因",
    "警方或鑑定所認之肇責，如被告全責、被告主因、同為肇事原因",
)
_AN_ANSWER = Message("yes or no (是, 否)", "「是」或「否」")
_A_NUMBER = Message("a number", "數字")
_LONGEST = 60
_LONGEST_DIAGNOSIS = 5000
_LARGEST_SUM = 10**10
_LARGEST_MULTIPLIED_SUM = 10**8
"""Beyond this, dollars were typed under a header that says 萬."""
_SMALLEST_SUMS = {"policy_limit_twd": 10_000} | dict.fromkeys(
    ("claimed_twd", "awarded_twd", "prayed_twd", "other_damages_twd", "insurance_received_twd"), 1000
)
_NEVER_NOTHING = ("claimed_twd", "prayed_twd", "policy_limit_twd")
_SMALLEST_FARE = 15
"""A bus ticket. Fares seldom come to as many 萬."""
_SMALLEST_SUM = 100
_LARGEST_COUNTS = {"victim_age": 120, "plaintiff_age": 120, "marriage_years": 100, "spouse_level": 3, "child_level": 2}
_LARGEST_COUNT = 9999


def read_value(column: Column | Factor, typed: str, unit: int = 1) -> Value:
    """None where it is not stated. `unit` multiplies a bare sum. The error says what to type instead."""
    name = column.name
    if (text := _folded(typed)) in _NOT_STATED:
        return None
    if name == "fault_opinion":
        return _one_of(_OPINIONS, text, _AN_OPINION)
    if name == "injury_description" or (isinstance(column, Column) and column.type == "VARCHAR"):
        return typed.strip()
    if len(text) > _LONGEST:
        raise InputError(Message("is too long for one value", "過長，不像單一數值"))
    if term := reader_of(name):
        return term(text)
    if name != "year" and (is_range(text) or _RANGE.search(text)):
        raise InputError(
            Message("could be read two ways, as it is a range: type one value", "是一個範圍：請填單一數值")
        )
    if name.endswith("_twd"):
        return _sum(name, text, unit)
    if name == "defendant_fault_percent" and text == "1":
        return 100.0  # as Excel stores 100%; nobody sues on a share of 1%
    if reader := _reader(name.removeprefix("defendant_")):
        return reader(text)
    if column.type == "BOOLEAN":
        return _one_of(_EMPLOYED if name.endswith("employed") else _YES_OR_NO, text, _AN_ANSWER)
    if column.type not in ("BIGINT", "DOUBLE"):
        raise InputError(
            Message("cannot be typed: this factor is only read from documents", "無法自行輸入：此因素僅由文書讀取")
        )
    return _count(name, text) if column.type == "BIGINT" else _number(text, _A_NUMBER)


def is_stated(typed: str) -> bool:
    return _folded(typed) not in _NOT_STATED


def is_nothing(typed: str) -> bool:
    return (text := _folded(typed)) in _NONE or text == "不請求" or plain_number(text.removesuffix("元")) == 0


def plain_number(typed: str) -> float | None:
    """A number in digits alone, as a program writes it. None for anything else, and for the ambiguous `800.000`."""
    text = _folded(typed)
    if not _PLAIN.fullmatch(text) or _POINT_GROUPS.fullmatch(text):
        return None
    number = float(text.replace(",", ""))
    return number if number < _LARGEST_SUM else None


def read_injuries(description: str) -> dict[str, Value]:
    """All the columns that follow from a diagnosis. One that is not understood sets `diagnosis_unclear`."""
    from extractors.taiwan.factors.diagnosis import read_typed_diagnosis

    if len(description) > _LONGEST_DIAGNOSIS:
        raise InputError(
            Message("is longer than the limit of {n:,} characters", "超過 {n:,} 字之上限", n=_LONGEST_DIAGNOSIS)
        )
    return dict(read_typed_diagnosis(legible(description)))


def read_harm(description: str) -> dict[str, Value]:
    """As `read_injuries`, for a diagnosis that may tell of a death."""
    from extractors.taiwan.factors.diagnosis import says_died

    injuries = read_injuries(description)
    return {"harm": "death", "died": True} if says_died(legible(description)) else injuries


def _folded(typed: str) -> str:
    return folded(typed).lstrip("'")


def _reader(name: str) -> Callable[[str], Value] | None:
    if name.endswith("_percent"):
        return _percent
    if name.endswith("_months"):
        return _months
    readers: dict[str, Callable[[str], Value]]
    readers = {"relation": _relation, "harm": _harm, "education": _education, "court": _court, "year": _year}
    return readers.get(name)


def _one_of(meanings: Mapping[str, T], text: str, wanted: str) -> T:
    if text not in meanings:
        raise not_understood(wanted)
    return meanings[text]


def _relation(text: str) -> str:
    text = re.sub("^(?:被害人|死者)[之的]?", "", text)
    if NO_RIGHT.search(text) and not re.search("配偶|^同居[之的]?[父母子女]親?$|[、,/(兼]", text):
        return "other"
    return _one_of(_RELATIONS, text, _A_RELATION)


def _harm(text: str) -> str:
    return _one_of(_HARMS, text, _A_HARM)


def _education(text: str) -> int:
    phrase = f"學歷{text}"
    levels = {statement.rank for statement in read_education(phrase, 0, len(phrase))}
    english = re.sub(r"school|degree|['’]?s(?=degree|$)|\.0$|[._-]", "", text)
    return max(levels) if levels else _one_of(_EDUCATION, english, _A_SCHOOL)


def _court(text: str) -> str:
    if re.fullmatch("[a-z]{2}[deh]v?", text):
        return text.upper().ljust(4, "V")
    district = re.sub("(?:地院|地方法院)(?:.{2}簡易庭|民事庭)?$", "", text)
    if not (code := docket_of_text(f"{district}地方法院").court):
        raise InputError(
            Message("is no district court: type it as 臺中地院 or TCDV", "不是地方法院：請填如臺中地院或 TCDV")
        )
    return code


def _year(text: str) -> int:
    year = _number(re.sub("^民國|年度?$", "", text), _A_YEAR)
    if year % 1 or not 1980 <= gregorian_year(int(year)) <= 2100:
        raise not_understood(_A_YEAR)
    return gregorian_year(int(year))


def _number(text: str, wanted: str) -> float:
    number = float(text) if _SCIENTIFIC.fullmatch(text) else parse_number(text)
    if number is None:
        raise not_understood(wanted)
    return number


def _sum(name: str, text: str, unit: int) -> int | None:
    if text in _NONE:
        return None if name in _NEVER_NOTHING else 0
    if not (parts := SUM.match(text)):
        raise not_understood(_A_SUM)
    written, scale = parts["number"], _SCALES.get(parts["scale"])
    is_bare = not (scale or parts["dollars"] or re.search("[萬万億]", written))
    if not scale and unit == 1 and _POINT_GROUPS.fullmatch(written):
        if written.count(".") == 1:
            raise InputError(
                Message(
                    "could have a decimal point or a thousands separator: type it without",
                    "的「.」可能是小數點或千分位：請去掉後再填",
                )
            )
        written = written.replace(".", "")
    if re.search(r"[萬万]\d{2}$", written):
        raise InputError(Message("could be read two ways: type it in digits alone", "有兩種讀法：請全以阿拉伯數字填寫"))
    written = re.sub(r"(?<=[萬万])\d$", r"\g<0>000", re.sub(r"(?<=千)\d$", r"\g<0>00", written))  # 3萬5 is 35,000
    number = _number(written, _A_SUM)
    if is_bare and unit > 1 and re.search("[千仟]", written):
        raise InputError(
            Message(
                "has a unit that differs from the header's: type it in the header's",
                "的單位與欄名不同：請依欄名之單位填寫",
            )
        )
    amount = round(number * (scale or (unit if is_bare else 1)))
    if amount >= (_LARGEST_MULTIPLIED_SUM if is_bare and unit > 1 else _LARGEST_SUM):
        raise InputError(
            Message(
                "comes to {n:,} TWD, which is hard to believe: check the unit",
                "合 {n:,} 元，顯然過高：請核對單位",
                n=amount,
            )
        )
    if name in _NEVER_NOTHING and not amount:
        raise InputError(Message("is nothing: leave it empty if no sum is named", "為零：如尚未定金額，請留空"))
    smallest = _SMALLEST_FARE if name.startswith("transport") else _SMALLEST_SUMS.get(name, _SMALLEST_SUM)
    if is_bare and unit == 1 and number and amount < smallest:
        raise InputError(
            Message(
                "could be dollars or 萬: type {n}萬 or {n}元, or put the unit in the header",
                "可能是元或萬元：請填 {n}萬 或 {n}元，或於欄名註明單位",
                n=written,
            )
        )
    return amount


def _percent(text: str) -> float:
    if text in _NONE:
        return 0.0
    share = next(find_percents(text), None)
    if share and (share.start, share.end) == (0, len(text)):
        percent = share.value
    elif fraction := re.fullmatch(r"(\d)/([2-9]|10)", text):
        percent = 100 * int(fraction[1]) / int(fraction[2])
    else:
        percent = _number(text, _A_SHARE)
        if percent == 1:
            raise InputError(
                Message(
                    "could be 1% or 100%: type it as text, such as 1% or 十成",
                    "可能是 1% 或 100%：請以文字填寫，如 1% 或十成",
                )
            )
        percent *= 100 if percent < 1 else 1  # Excel stores 30% as 0.3
    if percent > 100:
        raise InputError(Message("is more than 100%", "超過 100%"))
    return round(percent, 6)


def _months(text: str) -> float:
    if text in _NONE:
        return 0.0
    period = _PERIOD.fullmatch(text.replace("半年", "6月"))
    number, unit = period.groups("月") if period else (text, "月")
    return round(_number(number, _A_PERIOD) * _MONTHS_IN.get(unit[0], 1), 2)


def _count(name: str, text: str) -> int:
    is_age = name.endswith("_age")
    if _INFANT.fullmatch(text) if is_age else text in _NONE:
        return 0
    if text in _SOME and not name.endswith(("_age", "_years", "_days")):
        return 1  # as where a judgment names a thing without a count
    largest = _LARGEST_COUNTS.get(name, _LARGEST_COUNT)
    wanted = Message("a whole number from 0 to {n}", "介於 0 至 {n} 之整數", n=largest)
    if is_age and text.endswith("年"):
        raise InputError(
            Message(
                "could be an age or a year of birth: type the age, such as 71歲",
                "可能是年齡或出生年：請填年齡，如 71歲",
            )
        )
    number = _number(text if text.endswith("年") and name != "marriage_years" else _COUNTER.sub("", text), wanted)
    if number > largest or (number % 1 and not name.endswith(("_age", "_years"))):
        raise InputError(Message("is not {wanted}", "不是{wanted}", wanted=wanted))
    return int(number)
