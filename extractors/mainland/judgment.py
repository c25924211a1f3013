"""Read one judgment: its final claims and their outcomes, the facts found, and the parties' pleadings."""

import re
from datetime import date
from typing import NamedTuple

from extractors.mainland.claims.amendments import amend
from extractors.mainland.claims.decision import Decision
from extractors.mainland.claims.outcomes import read_outcomes
from extractors.mainland.claims.prayer import Claim, find_prayer
from extractors.mainland.claims.ruling import read_ruling
from extractors.mainland.document.passages import clause_around, clean_prose
from extractors.mainland.document.people import People
from extractors.mainland.document.pleadings import Turn, defendant_absent, read_pleadings
from extractors.mainland.document.sections import Sections, split_sections
from extractors.mainland.facts import find_facts
from extractors.text.cleaning import Cleaned
from extractors.text.dates import find_dates
from extractors.text.rules import Finding

_FILED = re.compile(r"日(?:依法|向本院|向法院)?(?:立案|受理|提起诉讼|起诉|诉至)")
_CAPTION_END = re.compile(r"一案(?!一审|民事|的?判决)")


class Judgment(NamedTuple):
    cleaned: Cleaned
    sections: Sections
    decision: Decision
    claims: list[Claim]
    outcomes: list[Finding[str] | None]
    facts: dict[str, Finding[bool]]
    pleadings: list[Turn]
    defendant_absent: bool


def read_judgment(original: str, people: People, decided_on: date | None = None) -> Judgment:
    """The people named are added to `people`."""
    cleaned = clean_prose(original)
    text = cleaned.text
    sections = split_sections(text)
    account_end = sections.account[1]
    caption = _CAPTION_END.search(text, 0, account_end)
    people.add_parties(text[: caption.end() if caption else account_end])
    body = caption.end() if caption else max(0, text.find("原告", 0, account_end))
    people.add_others(text[: sections.ruling[1]])

    defence = text.find("辩称", 0, account_end)
    pleaded_end = clause_around(text, defence, defence, stops="。\n")[0] if defence >= 0 else account_end
    claims = (
        find_prayer(text, body, pleaded_end)
        or find_prayer(text, 0, body)
        or find_prayer(text, pleaded_end, sections.findings[1])
    )
    prayer = (claims[0].span[0], claims[-1].span[1]) if claims else None
    if prayer:
        plaintiffs = ("原告", *(name for name, label in people.labels.items() if label.startswith("原告")))
        claims = amend(claims, text, (prayer[1], sections.reasons[1]), plaintiffs)

    ruling = read_ruling(text, sections.ruling)
    decision = Decision(
        text, sections.findings, sections.reasons, ruling, people, _filed_on(text, account_end), decided_on
    )
    absent = defendant_absent(text, sections, people)
    pleadings = read_pleadings(text, sections, people, prayer)
    if absent and not any(turn.role == "defendant" for turn in pleadings):
        pleadings.append(Turn("defendant", "缺席"))
    story = [(body, prayer[0]), (prayer[1], pleaded_end)] if prayer else []
    facts = find_facts(sections, decision, story)
    return Judgment(cleaned, sections, decision, claims, read_outcomes(claims, decision), facts, pleadings, absent)


def _filed_on(text: str, end: int) -> date | None:
    filed = _FILED.search(text, 0, end)
    found = next(find_dates(text, max(0, filed.start() - 11), filed.start() + 1), None) if filed else None
    return found.value if found else None
