"""Which documents make one case: those with one number, and pleadings that name the same parties."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date

from extractors.mainland.document.docket import COURT_CODE, short_court
from extractors.mainland.document.hearing import Transcript, read_hearing, read_paper, split_off_hearing
from extractors.mainland.document.papers import Paper, read_papers
from extractors.mainland.screen import docket_of
from extractors.text.legible import legible
from warehouse.schema.ids import UNNUMBERED
from warehouse.schema.records import Document, Kind, Screening


@dataclass(slots=True)
class Case:
    """The documents of one case in one court. A file with a complaint and a defence stands in both lists."""

    court: str | None = None
    case_id: str | None = None
    hearings: list[Transcript] = field(default_factory=list)
    complaints: list[Transcript] = field(default_factory=list)
    defences: list[Transcript] = field(default_factory=list)
    judgments: list[tuple[Document, Screening]] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)

    @property
    def is_only_defended(self) -> bool:
        return not (self.complaints or self.hearings or self.judgments)

    def add(self, document: Document, kind: Kind, screening: Screening) -> None:
        self.court = self.court or screening.court
        if kind == "cn_judgment":
            self.judgments.append((document, screening))
        elif kind == "cn_hearing":
            self.hearings.append(read_hearing(document))
        else:
            pleadings, hearing = split_off_hearing(document)
            self.hearings += [hearing] if hearing else []
            for paper in read_papers(pleadings):
                (self.defences if paper.is_defence else self.complaints).append(read_paper(document, paper))
                self.papers.append(paper)


def join(documents: list[tuple[Document, Kind]]) -> list[Case]:
    numbered: defaultdict[str, list[tuple[Document, Kind, Screening]]] = defaultdict(list)
    cases = []
    for document, kind in sorted(documents, key=lambda each: each[0].doc_id):
        screening = docket_of(replace(document, text=legible(document.text)), kind)
        if screening.case_id and not screening.case_id.startswith(UNNUMBERED):
            numbered[screening.case_id].append((document, kind, screening))
        else:
            cases.append(Case())
            cases[-1].add(document, kind, screening)
    cases = _by_parties(cases + [case for number, group in numbered.items() for case in _by_court(number, group)])
    for case in cases:
        for transcripts in filter(None, (case.hearings, case.complaints, case.defences)):
            _sort_by_time(transcripts)
        case.judgments.sort(key=lambda each: (each[1].decided_on or date.min, each[0].issued_at))
    return cases


def _by_court(number: str, documents: list[tuple[Document, Kind, Screening]]) -> list[Case]:
    """Before 2016 two courts could issue the same number. A document that names no court joins only a sole one."""
    named = {short_court(each.court) for _, _, each in documents if each.court and not COURT_CODE.search(number)}
    courts = [court for court in named if not any(other != court and other.endswith(court) for other in named)]
    cases: dict[str, Case] = {}
    for document, kind, screening in documents:
        fitting = [court for court in courts if court.endswith(short_court(screening.court or ""))]
        cases.setdefault(fitting[0] if len(fitting) == 1 else "", Case(case_id=number)).add(document, kind, screening)
    return list(cases.values())


def _by_parties(cases: list[Case]) -> list[Case]:
    """A defence joins the one complaint that it can answer. Where two could be meant, it joins neither."""
    strays = [case for case in cases if case.is_only_defended]
    joined = [case for case in cases if not case.is_only_defended]
    by_name = defaultdict(set)
    for index, case in enumerate(joined if strays else ()):
        for name in (name for paper in case.papers for name in (*paper.plaintiffs, *paper.defendants)):
            by_name[name].add(index)
    fits, numbers = [], defaultdict(set)
    for stray in strays:
        names = stray.papers[0].defendants or stray.papers[0].plaintiffs
        fits.append(tuple(index for index in (by_name[names[0]] if names else ()) if _answers(stray, joined[index])))
        numbers[fits[-1]].add(stray.case_id)
    left = []
    for stray, fitting in zip(strays, fits, strict=True):
        if len(fitting) == 1 and len(numbers[fitting] - {None}) < 2:
            case = joined[fitting[0]]
            case.defences += stray.defences
            case.case_id, case.court = case.case_id or stray.case_id, case.court or stray.court
        else:
            left.append(stray)
    return joined + left


def _answers(stray: Case, case: Case) -> bool:
    complaint = next((paper for paper in case.papers if not paper.is_defence), None)
    if not complaint or (stray.case_id and case.case_id):
        return False
    defence = stray.papers[0]
    shorter, longer = sorted((short_court(stray.court or ""), short_court(case.court or "")), key=len)
    return (
        longer.endswith(shorter)
        and (complaint.signed_on or date.min) <= (defence.signed_on or date.max)
        and set(defence.defendants) <= set(complaint.defendants)
        and set(defence.plaintiffs) <= set(complaint.plaintiffs)
    )


def _sort_by_time(transcripts: list[Transcript]) -> None:
    """By date where all have one, then by the hearing's number (a first one often has none), then by name."""
    dated = all(transcript.held_on for transcript in transcripts)

    def sort_key(transcript: Transcript) -> tuple[date, int, str]:
        name = re.sub(
            r"\d+", lambda digits: digits[0].zfill(12), transcript.document.file_name or transcript.document.doc_id
        )
        return transcript.held_on if dated and transcript.held_on else date.min, transcript.number or 1, name

    transcripts.sort(key=sort_key)
