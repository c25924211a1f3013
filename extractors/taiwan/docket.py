"""A judgment's court, case and date, from its JID or else from its heading."""

import re
from dataclasses import dataclass
from datetime import date

from extractors.text.dates import find_dates
from extractors.text.numerals import parse_int

# A district's own code, then its summary courts by the letters that open their 字別.
_DISTRICTS: dict[str, tuple[str, dict[str, str]]] = {
    "臺北": ("TPD", {"北": "TPE", "店": "STE"}),
    "新北": ("PCD", {"板": "PCE", "重簡": "SJE", "重小": "SJE", "重原簡": "SJE", "重保險": "SJE"}),
    "士林": ("SLD", {"士": "SLE", "湖": "NHE"}),
    "桃園": ("TYD", {"桃": "TYE", "壢": "CLE"}),
    "新竹": ("SCD", {"竹北": "CPE", "竹東": "CPE"}),
    "苗栗": ("MLD", {}),
    "臺中": ("TCD", {"中": "TCE", "豐": "FYE", "沙": "SDE"}),
    "南投": ("NTD", {"投": "NTE", "埔": "NTE"}),
    "彰化": ("CHD", {"彰": "CHE", "員": "OLE", "斗": "PDE"}),
    "雲林": ("ULD", {"六": "TLE", "虎": "HUE", "港": "PKE"}),
    "嘉義": ("CYD", {"嘉": "CYE", "朴": "CYE"}),
    "臺南": ("TND", {"南": "TNE", "新": "SSE", "營": "SYE"}),
    "高雄": ("KSD", {"雄": "KSE", "鳳": "FSE", "岡": "GSE", "旗": "CSE"}),
    "橋頭": ("CTD", {"橋": "CDE", "岡": "GSE", "旗": "CSE"}),
    "屏東": ("PTD", {"屏": "PTE", "潮": "CCE"}),
    "臺東": ("TTD", {"東": "TTE"}),
    "花蓮": ("HLD", {"花": "HLE", "玉": "HLE"}),
    "宜蘭": ("ILD", {"宜": "ILE", "羅": "LTE"}),
    "基隆": ("KLD", {}),
    "澎湖": ("PHD", {"馬": "MKE"}),
    "金門": ("KMD", {"城": "KME"}),
    "連江": ("LCD", {}),
}
_HIGH_COURTS = {None: "TPH", "臺中": "TCH", "臺南": "TNH", "高雄": "KSH", "花蓮": "HLH", "金門": "KMH"}

JID = re.compile(r"(?P<case>(?P<court>[A-Z]{3,4}),\d{1,3},[^,]+,\d+),(?P<date>\d{8})(?:,\d+)?")
_COURT = re.compile(r"(?P<district>..)地方法院|高等法院(?:(?P<branch>..)分院)?")
_NUMBER = re.compile(
    r"(\d{2,3}|[一二三四五六七八九十百○零]{2,5})年度?(\D{1,10}?)字第?(\d{1,6}|[一二三四五六七八九十○零]{1,6})號"
)
_SUMMARY_COURT = re.compile("法院(..)簡易庭")
_SIGNED = re.compile(r"中\s*華\s*民\s*國((?:\s*[^\s日]){5,13}\s*日)")


@dataclass(frozen=True, slots=True)
class Docket:
    court: str | None
    case_id: str | None
    decided_on: date | None


def heading_of(text: str) -> str:
    """The first words, without white space."""
    return "".join(text[:400].split())[:80].replace("台", "臺")


def docket_of_jid(doc_id: str) -> Docket | None:
    if not (jid := JID.fullmatch(doc_id)):
        return None
    try:
        decided_on = date.fromisoformat(jid["date"])
    except ValueError:
        decided_on = None
    return Docket(jid["court"], jid["case"], decided_on)


def docket_of_text(text: str) -> Docket:
    """Gives the court and case that the judgment's JID would."""
    heading = heading_of(text)
    number = _NUMBER.search(heading)
    court = _court_code(heading, number[2] if number else "")
    case_id = f"{court},{parse_int(number[1])},{number[2]},{parse_int(number[3])}" if court and number else None
    return Docket(court, case_id, _signed_on(text))


def docket_of_complaint(text: str) -> Docket:
    """A complaint has no number or date of judgment yet, but closes by addressing a court."""
    words = "".join(text.split()).replace("台", "臺")
    closing = max(words.rfind("此致"), words.rfind("謹狀"), 0)
    address = words[closing : closing + 40]
    summary_court = _SUMMARY_COURT.search(address)
    town = summary_court[1] if summary_court else ""
    # Every summary court's 字別 opens with a letter of its town's name, or with both.
    codes = [_court_code(address.replace("刑事", ""), series) for series in (town, town[-1:] + "簡", town[:1] + "簡")]
    return Docket(next((code for code in codes if code and code[2] == "E"), codes[0]), None, None)


def court_name(code: str) -> str:
    """`TCDV` is 臺中地院 and `FYEV` 臺中地院簡易庭. An unknown code is returned as it is."""
    for district, (own, summary_courts) in reversed(_DISTRICTS.items()):
        if code[:3] in (own, *summary_courts.values()):
            return f"{district}地院" + ("" if code[:3] == own else "簡易庭")
    branches = {own: f"高等法院{branch}分院" if branch else "高等法院" for branch, own in _HIGH_COURTS.items()}
    return branches.get(code[:3], code)


def _court_code(heading: str, series: str) -> str | None:
    if not (court := _COURT.search(heading.replace("板橋地方", "新北地方"))):  # its name until 2013
        return None
    if court["district"] in _DISTRICTS:
        district, summary_courts = _DISTRICTS[court["district"]]
        code = next((code for start, code in summary_courts.items() if series.startswith(start)), district)
    elif not court["district"] and court["branch"] in _HIGH_COURTS:
        code = _HIGH_COURTS[court["branch"]]
    else:
        return None
    return code + ("M" if "刑事" in heading[: court.end() + 8] else "V")


def _signed_on(text: str) -> date | None:
    """The first date that the judge's signature follows."""
    for signed in _SIGNED.finditer(text):
        following = "".join(text[signed.end() : signed.end() + 200].split())[:34]
        if "法官" in following and "，" not in following.partition("法官")[0]:
            return next((found.value for found in find_dates("".join(signed[1].split()))), None)
    return None
