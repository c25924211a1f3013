"""What `ljp similar` prints: entries to read, or flat rows."""

from collections.abc import Iterator

from extractors.language import Choice, Language, Words, language_of
from flows.desk.lookup.lending_precedents import LendingPrecedent
from flows.desk.lookup.precedents import Precedent, particulars
from flows.desk.similar import Similar
from flows.desk.words.messages import NONE_FITS
from flows.desk.words.values import COLON, day
from warehouse.schema.table import Row

_PLAINTIFF = Words("{doc_id}, plaintiff {plaintiff_no}", "{doc_id} 原告 {plaintiff_no}")
_LABELLED = Words("{plaintiff} ({label})", "{plaintiff}（{label}）")
_JUDGE = Words("Judge {name}", "法官 {name}", "审判员 {name}")
_CLAIMED = Words("claimed {n:,}", "請求 {n:,}", "诉请本金 {n:,}")
_AWARDED = Words("awarded {n:,}", "判准 {n:,}", "判付本金 {n:,}")
_TODAY = Words("{n:,} in today's prices", "現值 {n:,}")
_FAULT = Words("victim's fault {n:g}%", "被害人過失 {n:g}%")
_ISSUE = Words("In issue: {issue}", "争点：{issue}")
_FACTORS = ("relation", "plaintiff_age", "victim_age", "injury_description", "victim_fault_percent", "claimed_twd")


def rows(result: Similar, choice: Choice) -> list[Row]:
    """One for each precedent. `for_…` says whose it is."""
    flat, language = [], language_of(choice, mainland=True)
    for asked, precedents in result.matches:
        for rank, each in enumerate(precedents, 1):
            row = {"for_doc_id": asked["doc_id"], "for_plaintiff_no": asked.get("plaintiff_no"), "rank": rank}
            row |= {"doc_id": each.doc_id, "citation": each.citation, "decided_on": each.decided_on}
            row |= _of_plaintiff(each) if isinstance(each, Precedent) else _of_lending(each, language)
            row |= {"judge": each.judge, "sentence": each.sentence, "distance": round(each.distance, 3)}
            flat.append(row | ({"passage": result.passages[each.doc_id]} if result.passages else {}))
    return flat


def _of_plaintiff(precedent: Precedent) -> Row:
    appeal, factors = precedent.appeal, precedent.factors
    return {
        "plaintiff_no": precedent.plaintiff_no,
        "harm": precedent.harm,
        **{name: factors.get(name) for name in ("court", "year", *_FACTORS)},
        "awarded_twd": precedent.awarded_twd,
        "awarded_today_twd": precedent.awarded_today_twd,
        "appeal": appeal and appeal.result,
        "appeal_awarded_twd": appeal and appeal.awarded_twd,
        "appeal_citation": appeal and appeal.citation,
    }


def _of_lending(precedent: LendingPrecedent, language: Language) -> Row:
    return {
        **{name: precedent.case[name] for name in ("court", "principal_claimed_cny", "principal_awarded_cny")},
        "terms": precedent.terms(language),
        "issue": precedent.issue(language),
        "outcome": precedent.outcome(language),
    }


def lines(result: Similar, choice: Choice) -> Iterator[str]:
    for number, (asked, precedents) in enumerate(result.matches):
        language = language_of(choice, mainland="plaintiff_no" not in asked)
        yield from [""] if number else []
        yield _heading(result, asked, language)
        yield from [] if precedents else [f"  {NONE_FITS(language)}"]
        for rank, each in enumerate(precedents, 1):
            judge = each.judge and _JUDGE(language, name=each.judge)
            yield ""
            decided = each.decided_on and day(each.decided_on, language)
            yield f"{rank:>3}. " + "  ".join(part for part in (each.citation, decided, judge) if part)
            body = _plaintiff_lines(each, language) if isinstance(each, Precedent) else _lending_lines(each, language)
            yield from (f"     {line}" for line in (*body, result.passages.get(each.doc_id)) if line)


def _heading(result: Similar, asked: Row, language: Language) -> str:
    if "plaintiff_no" not in asked:
        return str(asked["doc_id"])
    plaintiff = _PLAINTIFF(language, **asked)
    if label := result.labels.get((asked["doc_id"], asked["plaintiff_no"])):
        plaintiff = _LABELLED(language, plaintiff=plaintiff, label=label)
    return COLON(language).join(filter(None, (plaintiff, particulars(asked, language))))


def _plaintiff_lines(precedent: Precedent, language: Language) -> list[str | None]:
    today = precedent.awarded_today_twd
    sums = (
        (_CLAIMED, precedent.claimed_twd),
        (_AWARDED, precedent.awarded_twd),
        (_TODAY, round(today, -3) if today != precedent.awarded_twd and today > 10_000 else None),
        (_FAULT, precedent.fault_percent),
    )
    on_appeal = precedent.appeal.sentence if precedent.appeal and precedent.changed else None
    return [
        precedent.who(language),
        _figures(sums, language),
        _quoted(precedent.sentence),
        precedent.appeal and "※ " * precedent.changed + precedent.fate(language),
        _quoted(on_appeal),
    ]


def _lending_lines(precedent: LendingPrecedent, language: Language) -> list[str | None]:
    sums = ((_CLAIMED, precedent.principal_claimed_cny), (_AWARDED, precedent.principal_awarded_cny))
    issue = precedent.issue(language)
    return [
        precedent.terms(language),
        issue and _ISSUE(language, issue=issue),
        "  ".join(filter(None, (_figures(sums, language), precedent.outcome(language)))),
        _quoted(precedent.sentence),
    ]


def _figures(sums: tuple[tuple[Words, float | None], ...], language: Language) -> str:
    return "  ".join(words(language, n=figure) for words, figure in sums if figure is not None)


def _quoted(sentence: str | None) -> str | None:
    return sentence and f"「{sentence}」"
