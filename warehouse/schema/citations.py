"""Taiwanese judgments as lawyers cite them, and when two case numbers are the same."""

from datetime import date

from warehouse.schema.courts import CODES, cited_name, full_name, seat_of
from warehouse.schema.ids import gregorian_year, parse_case_id, parse_jid
from warehouse.schema.records import Reference

_SPELLINGS, _SPELT = "台㈠㈡㈢㈣㈤㈥㈦㈧㈨()（）", "臺一二三四五六七八九"
_ONE_SPELLING = str.maketrans(_SPELLINGS[: len(_SPELT)], _SPELT, _SPELLINGS[len(_SPELT) :])


def citation_of(case_id: str, decided_on: date | None = None) -> str | None:
    """`TCEV,112,中簡,1` is 臺灣臺中地方法院112年度中簡字第1號民事判決. None for what is no court's case number."""
    if not (case := parse_case_id(case_id)):
        return None
    # The courts that were renamed may have decided an older case under either name: the older is the likelier.
    court = cited_name(case.court, decided_on or date(gregorian_year(int(case.year)), 12, 31))
    is_attached = case.court.endswith("M") and "附民" in case.series
    kind = "刑事附帶民事訴訟" if is_attached else "刑事" if case.court.endswith("M") else "民事"
    series = case.series.replace("臺", "台")
    return court and f"{court}{int(case.year)}年度{series}字第{int(case.number)}號{kind}判決"


def reference_of_jid(doc_id: str) -> Reference:
    """What a judgment's id alone tells."""
    if not (jid := parse_jid(doc_id)):
        return Reference()
    return Reference(citation_of(jid.case_id, jid.decided_on), full_name(jid.court, jid.decided_on))


def plain_series(series: str) -> str:
    """One spelling of a 字別: 上更㈠, 上更(一) and 上更一 are the same, and so are 台上 and 臺上."""
    return series.translate(_ONE_SPELLING)


def case_key_sql(column: str) -> str:
    """SQL that is equal for two case_ids or JIDs of one case, whichever of a district's courts each names."""
    code, year, series, number = (f"split_part({column}, ',', {place})" for place in (1, 2, 3, 4))
    seats = " ".join(f"WHEN '{each}' THEN '{seat_of(each)}'" for each in CODES if each != seat_of(each))
    return f"""concat_ws(',', CASE {code}[:3] {seats} ELSE {code}[:3] END, ltrim({year}, '0'),
                         translate({series}, '{_SPELLINGS}', '{_SPELT}'), ltrim({number}, '0'))"""
