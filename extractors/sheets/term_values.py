"""Dates, periods and choices as a person types them. Each reader takes folded text, and says what to type instead."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from extractors.language import Message
from extractors.text.dates import parse_year
from extractors.text.numerals import parse_number
from warehouse.schema.records import InputError

_DATE = re.compile(
    r"(?:民國)?(?:(\d{3,4})(\d\d)(\d\d)|(\d{2,4})[-/.年](\d\d?)(?:月|[-/.月](\d\d?)日?(?:t?\d\d:\d\d.*)?)?)",
)
_YEAR_LAST = ("%d/%m/%Y", "%m/%d/%Y", "%d%b%Y", "%d/%b/%Y", "%b%d/%Y")
_EXCEL_SERIAL, _EXCEL_EPOCH = re.compile("[2-5][0-9]{4}"), date(1899, 12, 30)
_YEARS = re.compile(r"(?:(?P<years>[^年y個月m]+)(?:年又?|y[a-z]*|$))?(?:(?P<months>[^個月m]+)(?:個?月|m[a-z]*))?")
_COUNTY = re.compile(
    "(?:[臺新][北]|桃園|臺[中南東]|高雄|基隆|苗栗|彰化|南投|雲林|屏東|宜蘭|花蓮|澎湖|金門|連江)"
    "|(?:新竹|嘉義)[縣市]|全國"
)
_CITIES = ("臺北", "新北", "桃園", "臺中", "臺南", "高雄", "基隆")
_SEXES = {"female": "^(?:女性?|f|female|woman)$", "male": "^(?:男性?|m|male|man)$"}
# fmt: off
_CHOICES = {
    "sex": _SEXES,
    "victim_sex": _SEXES,
    "vehicle": {
        "motorcycle": "機車|重機|機[器械]腳踏車|motorcycle|scooter",
        "commercial": "(?<!非)(?:營業|運輸業)|計程車|遊覽車|公車|commercial|taxi",
        "car": "汽車|客車|貨車|轎車|自小[客貨]|休旅車|^car$",
    },
    "depreciation_method": {"declining": "遞減|declining", "straight_line": "平均|直線|straight"},
    "victim_travel": {"passenger": "乘客|passenger", "pedestrian": "行人|pedestrian", "cyclist": "自行車|cyclist"},
    "accident_kind": {
        "door": "開啟?車門|^door", "red_light": "闖越?紅燈|red_?light", "wrong_way": "逆向|wrong_?way",
        "crosswalk": "行人穿越道|斑馬線|crosswalk", "rear_end": "追撞|rear[_-]?end",
        "right_of_way": "支線|未禮?讓|right_?of_?way", "u_turn": "迴[轉車]|u[_-]?turn",
        "pulling_out": "起駛|pulling_?out",
        "parked": "違規停車|違停|parked", "lane_change": "變換車道|lane_?change", "left_turn": "左轉|left_?turn",
        "right_turn": "右轉|right_?turn", "lookout": "未注意車前|lookout",
    },
}
# fmt: on
_LONGEST_YEARS = 120


def reader_of(name: str) -> Callable[[str], str | float | date] | None:
    if name in _CHOICES:
        return lambda text: _choice(_CHOICES[name], text)
    if name.endswith("_on"):
        return lambda text: _date(text, month_will_do=name == "vehicle_made_on")
    if name in ("life_expectancy_years", "future_care_years", "vehicle_age_years"):
        return _years
    return _county if name == "county" else None


def not_understood(wanted: str) -> InputError:
    return InputError(Message("is not understood: type {wanted}", "無法判讀：請填{wanted}", wanted=wanted))


def _choice(wordings: dict[str, str], text: str) -> str:
    for value, wording in wordings.items():
        if re.search(wording, text):
            return value
    raise not_understood(Message("one of {choices}", "下列之一：{choices}", choices=", ".join(wordings)))


def _date(text: str, *, month_will_do: bool) -> date:
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(int(text))
    readings = set()
    if parts := _DATE.fullmatch(text):
        year, month, day, *_ = *filter(None, parts.groups()), "15" * month_will_do
        # 01/02/03 is not taken for the Republic's first year.
        with suppress(ValueError):
            readings.add(date((int(year) > 12 and parse_year(year)) or 0, int(month), int(day)))
    for layout in _YEAR_LAST:
        with suppress(ValueError):
            readings.add(datetime.strptime(re.sub("[-.,]", "/", text), layout).date())
    if len(readings) != 1:
        raise InputError(
            Message(
                "is no date, or could be read two ways: type the year first, as in 2025-03-01 or 114/3/1",
                "不是日期，或有兩種讀法：請先寫年份，如 2025-03-01 或 114/3/1",
            )
        )
    return readings.pop()


def _years(text: str) -> float:
    parts = _YEARS.fullmatch(text.replace("半年", "6月").replace("年半", "年6月"))
    years, months = (parse_number(part) for part in parts.groups("0")) if parts else (None, None)
    if years is None or months is None or years + months / 12 > _LONGEST_YEARS:
        raise not_understood(Message("a period, such as 2.5 or 2年6月", "期間，如 2.5 或 2年6月"))
    return years + months / 12


def _county(text: str) -> str:
    if not (found := _COUNTY.match(text.replace("台", "臺"))):
        raise not_understood(Message("a county or city, such as 臺中市 or 新竹縣", "縣市，如臺中市或新竹縣"))
    name = found[0]
    return name if len(name) > 2 or name == "全國" else name + ("市" if name in _CITIES else "縣")
