"""Taiwan's courts, by the three letters that open their JIDs. A fourth gives the docket: V civil, M criminal."""

from datetime import date
from typing import NamedTuple


class District(NamedTuple):
    code: str
    summary_courts: dict[str, str]
    """Their codes, by the letters that open their 字別."""


DISTRICTS = {
    "臺北": District("TPD", {"北": "TPE", "店": "STE"}),
    "士林": District("SLD", {"士": "SLE", "湖": "NHE"}),
    "新北": District("PCD", {"板": "PCE", "重簡": "SJE", "重小": "SJE", "重原簡": "SJE", "重保險": "SJE"}),
    "宜蘭": District("ILD", {"宜": "ILE", "羅": "LTE"}),
    "桃園": District("TYD", {"桃": "TYE", "壢": "CLE"}),
    "新竹": District("SCD", {"竹北": "CPE", "竹東": "CPE"}),
    "臺中": District("TCD", {"中": "TCE", "豐": "FYE", "沙": "SDE"}),
    "彰化": District("CHD", {"彰": "CHE", "員": "OLE", "斗": "PDE"}),
    "南投": District("NTD", {"投": "NTE", "埔": "NTE"}),
    "雲林": District("ULD", {"六": "TLE", "虎": "HUE", "港": "PKE"}),
    "嘉義": District("CYD", {"嘉": "CYE", "朴": "CYE"}),
    "臺南": District("TND", {"南": "TNE", "新": "SSE", "營": "SYE"}),
    "高雄": District("KSD", {"雄": "KSE", "鳳": "FSE", "岡": "GSE", "旗": "CSE"}),
    "橋頭": District("CTD", {"橋": "CDE", "岡": "GSE", "旗": "CSE"}),
    "屏東": District("PTD", {"屏": "PTE", "潮": "CCE"}),
    "臺東": District("TTD", {"東": "TTE"}),
    "花蓮": District("HLD", {"花": "HLE", "玉": "HLE"}),
    "澎湖": District("PHD", {"馬": "MKE"}),
    "金門": District("KMD", {"城": "KME"}),
    "基隆": District("KLD", {}),
    "苗栗": District("MLD", {}),
    "連江": District("LCD", {}),
}
HIGH_COURTS = {None: "TPH", "臺中": "TCH", "臺南": "TNH", "高雄": "KSH", "花蓮": "HLH", "金門": "KMH"}
"""By branch."""
SUPREME_COURT = "TPS"
# fmt: off
SUMMARY_COURTS = {
    "TPE": "臺北", "STE": "新店", "SLE": "士林", "NHE": "內湖", "PCE": "板橋", "SJE": "三重", "ILE": "宜蘭",
    "LTE": "羅東", "TYE": "桃園", "CLE": "中壢", "CPE": "竹北", "TCE": "臺中", "FYE": "豐原", "SDE": "沙鹿",
    "CHE": "彰化", "OLE": "員林", "PDE": "北斗", "NTE": "南投", "TLE": "斗六", "HUE": "虎尾", "PKE": "北港",
    "CYE": "嘉義", "TNE": "臺南", "SSE": "新市", "SYE": "柳營", "KSE": "高雄", "FSE": "鳳山", "GSE": "岡山",
    "CSE": "旗山", "CDE": "橋頭", "PTE": "屏東", "CCE": "潮州", "TTE": "臺東", "HLE": "花蓮", "MKE": "馬公",
    "KME": "金城",
}
# fmt: on
"""Their towns. 竹東, 埔里, 朴子 and 玉里 have no code of their own."""
FORMER_NAMES = {"新北": ("板橋", date(2013, 1, 1)), "橋頭": ("高雄", date(2016, 9, 1))}
"""By district, the name under which its courts sat before that day."""

DISTRICT_OF = {code: name for name, (own, summary) in DISTRICTS.items() for code in (own, *summary.values())}
"""岡山 and 旗山 passed from 高雄 to 橋頭 in 2016, and count as 橋頭's."""

BENCHES = tuple(
    tuple(code + docket for code, district in DISTRICT_OF.items() if district == name for docket in "VM")
    for name in DISTRICTS
)
"""Each district's codes. Judges rotate among a district's courts, so these share one level of awards."""


def court_name(code: str) -> str:
    """`TCDV` is 臺中地院 and `FYEV` 臺中地院簡易庭. An unknown code is returned as it is."""
    if district := DISTRICT_OF.get(code[:3]):
        return f"{district}地院" + ("" if code[:3] == DISTRICTS[district].code else "簡易庭")
    branches = {own: f"高等法院{branch}分院" if branch else "高等法院" for branch, own in HIGH_COURTS.items()}
    return (branches | {SUPREME_COURT: "最高法院"}).get(code[:3], code)


def seat_of(code: str) -> str:
    """The code of the court that a summary court belongs to; any other court's own. Case numbers are unique in it."""
    return DISTRICTS[DISTRICT_OF[code[:3]]].code if code[:3] in DISTRICT_OF else code[:3]


def cited_name(code: str, on: date | None = None) -> str | None:
    """The name by which a judgment of that day is cited: a summary court's is that of its district court."""
    if district := DISTRICT_OF.get(code[:3]):
        former, until = FORMER_NAMES.get(district, (district, date.min))
        return f"{_province(district)}{former if on and on < until else district}地方法院"
    for branch, own in HIGH_COURTS.items():
        if own == code[:3]:
            return f"{_province(branch)}高等法院" + (f"{branch}分院" if branch else "")
    return "最高法院" if code[:3] == SUPREME_COURT else None


def full_name(code: str, on: date | None = None) -> str | None:
    """`FYEV` is 臺灣臺中地方法院豐原簡易庭."""
    name, town = cited_name(code, on), SUMMARY_COURTS.get(code[:3])
    return f"{name}{town}簡易庭" if town else name


def _province(place: str | None) -> str:
    return "福建" if place in ("金門", "連江") else "臺灣"


CODES = (*DISTRICT_OF, *HIGH_COURTS.values(), SUPREME_COURT)
