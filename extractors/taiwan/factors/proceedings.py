"""How the suit is conducted, which says how well founded its sums are: counsel, amendments, appraisals, concessions."""

from extractors.taiwan.document.claimant import Values
from extractors.taiwan.document.judgment import Judgment
from extractors.text.rules import Finding, Rule

COUNSEL = Rule("proceedings.counsel", "律師", ["王小明律師"])
AMENDED = Rule(
    "proceedings.amended",
    r"擴張|減縮|變更(?:訴之|其)?聲明|聲明變更",
    ["擴張", "減縮", "變更訴之聲明", "變更其聲明", "聲明變更"],
)
APPRAISED = Rule(
    "proceedings.appraised",
    r"(?:醫院|[臺台]大|榮總|長庚)[^。；]{0,24}(?:鑑定|評估)",
    ["經醫院鑑定", "臺大評估", "榮總鑑定", "長庚鑑定"],
)
CONCEDED = Rule(
    "proceedings.conceded",
    "不予?爭執|無意見|沒有意見|同意給付",
    ["不爭執", "不予爭執", "無意見", "沒有意見", "同意給付"],
)
UNPROVEN = Rule(
    "proceedings.unproven",
    "未[提舉]|舉證|無[單收]據|因果關係|必要",
    ["未提出單據", "應舉證", "無收據", "無因果關係", "無必要"],
)


def read_proceedings(judgment: Judgment) -> Values:
    """The factors of `PROCEEDINGS`, from the caption and the parties' own parts."""
    text, values = judgment.tagged, Values()
    defendant = next((entry.start for entry in judgment.caption if entry.capacity == "defendant"), None)
    if defendant is not None:
        counsel = COUNSEL.search(text, 0, defendant)
        values["plaintiff_counsel"] = Finding(bool(counsel), *(counsel.span() if counsel else (0, 2)), COUNSEL.name)
    for section in judgment.sections:
        if section.voice in ("procedure", "plaintiff") and (match := AMENDED.search(text, section.start, section.end)):
            values.setdefault("prayer_amended", AMENDED.finding(True, match))
        if section.voice == "plaintiff" and (match := APPRAISED.search(text, section.start, section.end)):
            values.setdefault("medical_appraisal", APPRAISED.finding(True, match))
    answers = judgment.section_spans("defendant")
    for factor, rule in (("points_conceded", CONCEDED), ("points_unproven", UNPROVEN)) if answers else ():
        found = [match for answer in answers for match in rule.finditer(text, *answer)]
        span = found[0].span() if found else (answers[0][0], answers[0][0] + 2)
        values[factor] = Finding(len(found), *span, rule.name)
    return values
