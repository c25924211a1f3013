"""One page for one stored case."""

from datetime import date

from extractors.language import Choice, language_of
from extractors.sheets.columns import SUIT_OF_HARM
from extractors.sheets.extractor import SHEETS
from extractors.taiwan.details import TaiwanDetails
from flows import suits
from flows.desk.cases.lending import TABLES, LendingCase, lending_cases
from flows.desk.cases.plaintiffs import Plaintiff, of_text
from flows.desk.cases.scoring import predict_orders, statistics
from flows.desk.lookup.documents import find_document, suits_of
from flows.desk.lookup.lending_precedents import find_lending_precedents
from flows.desk.lookup.precedents import fates, stored_precedents
from flows.desk.lookup.publication import Publication, publication
from flows.desk.pages.case_names import nameless
from flows.desk.pages.lending import LENDING_TITLE, LendingPage, lending_part
from flows.desk.pages.provenance import originals
from flows.desk.pages.rendering import whole_page
from flows.desk.pages.taiwan import TAIWAN_TITLE, TaiwanCase, taiwan_part
from flows.desk.words.cautions import NO_ACCOUNT
from flows.home import Home, HomeLike
from flows.in_use import in_use
from flows.settings import load_settings
from ljp_engine.damages.contributions import main_factors
from ljp_engine.formulas.heads import work_out
from ljp_engine.order import Order
from ljp_engine.protocols import Tables
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.bookkeeping import IN_FORCE
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.suits.order import ORDER
from warehouse.schema.table import Row
from warehouse.texts import Texts

_MOST_PLAINTIFFS = 200


def explain(doc_id: str, home: HomeLike = None, *, lang: Choice | None = None) -> str:
    """The page, as HTML. A sheet holds many cases, and one is named by its case_id.

    With no `lang`, here or in the home's settings, the page is in its document's Chinese.
    """
    at = Home.at(home)
    with publication(at) as published:
        document = find_document(published, doc_id)
        page = next((suit.page for suit in suits_of(document) if suit.page), None)
        if page not in _PAGES:
            raise InputError(
                f"{document['doc_id']} is of a kind that has no page: {document['kind']}. `ljp sql` shows its rows."
            )
        return _PAGES[page](at, published, document, doc_id.strip(), load_settings(at, lang=lang).lang)


def _lending(home: Home, published: Publication, document: Row, wanted: str, lang: Choice | None) -> str:
    doc_id, language = document["doc_id"], language_of(lang, mainland=True)
    tables = {table.name: published.table(f"FROM {table.name} WHERE doc_id = ?", doc_id) for table in TABLES}
    tables["corrections"] = published.table(f"FROM corrections WHERE doc_id = ? {IN_FORCE}", doc_id)
    [case] = lending_cases(tables)
    page = LendingPage(
        name=document["citation"] or case.number,
        case=case,
        removals=_removals(home, case, tables),
        precedents=find_lending_precedents(published, tables)[doc_id],
        originals=originals(published, doc_id),
    )
    return whole_page(page.name or LENDING_TITLE(language), language, [lending_part(page, language)])


def _removals(home: Home, case: LendingCase, tables: Tables) -> list[Row] | None:
    """None unless the model in use made the published predictions, since it could not explain another's."""
    used = in_use(home, suits.of_model(LENDING.model))
    made_by = {row["model_version"] for row in case.rows[LENDING.predictions.name]}
    if not used or made_by != {used.version}:
        return None
    from flows import msjudge  # only a lending case waits for it
    from ljp_engine.msjudge import load

    inputs = {name: tables[name] for name in ("corrections", *(table.name for table in LENDING.inputs))}
    return msjudge.explain(load(used.info.path), {**inputs, **used.references})


def _taiwan(home: Home, published: Publication, document: Row, wanted: str, lang: Choice | None) -> str:
    doc_id, is_sheet = document["doc_id"], document["kind"] in SHEETS.kinds
    rows = _case_rows(published, doc_id, wanted if is_sheet else None)
    if len(accounts := rows[ACCOUNTS.name]) > _MOST_PLAINTIFFS:
        raise InputError(f"{wanted} has {len(accounts):,} plaintiffs. Name one of its cases, such as {doc_id}#1.")
    source = None if is_sheet else Texts(home.texts).find(doc_id, document["content_hash"])
    rows[EVIDENCE.name] = published.about(EVIDENCE.name, doc_id)
    corrected, appealed = originals(published, doc_id), fates(published, doc_id)
    language, parts = language_of(lang, mainland=False), []
    for place, (plaintiffs, order) in enumerate(_predicted(home, published, rows), 1):
        name = nameless(plaintiffs[0].account["case_id"]) if is_sheet else document["citation"]
        case = TaiwanCase(
            name,
            plaintiffs,
            order,
            rows,
            text=source.text if source else None,
            is_sheet=is_sheet,
            decided_on=document["decided_on"],
            originals=corrected,
            fates=appealed,
        )
        parts.append(taiwan_part(case, language, place))
    return whole_page(document["citation"] or TAIWAN_TITLE(language), language, parts)


_PAGES = {"solatium": _taiwan, "lending": _lending}
"""By `Suit.page`."""


def _case_rows(published: Publication, doc_id: str, case_id: str | None) -> dict[str, list[Row]]:
    """A document's plaintiffs, by table; only those of one case, if it has that case."""
    rows = {table.name: published.about(table.name, doc_id) for table in ORDER.inputs}
    # Rows that an earlier release made have no account until a run reads their text again.
    blank = dict.fromkeys(ACCOUNTS.names) | {"review": NO_ACCOUNT}
    accounts = {
        row["plaintiff_no"]: blank | {name: row[name] for name in ("doc_id", "plaintiff_no", "case_id", "status")}
        for suit in SUIT_OF_HARM.values()
        for row in rows[suit.items.name]
    } | {row["plaintiff_no"]: row for row in rows[ACCOUNTS.name]}
    rows[ACCOUNTS.name] = [accounts[number] for number in sorted(accounts)]
    own = {name: [row for row in each if row["case_id"] == case_id] for name, each in rows.items()}
    return own if case_id and own[ACCOUNTS.name] else rows


def _predicted(home: Home, published: Publication, rows: dict[str, list[Row]]) -> list[tuple[list[Plaintiff], Order]]:
    """Of each case. The order is predicted anew, as its total and other shares of fault are not published."""
    accounts = rows[ACCOUNTS.name]
    names = {row["plaintiff_no"]: "" for row in accounts}
    plaintiffs = list(of_text(TaiwanDetails(names, rows, "", is_complaint=accounts[0]["status"] == "open")))
    _add_solatia(published, plaintiffs)
    factors = {suit.items.name: suit.items.from_rows(rows[suit.items.name]) for suit in SUIT_OF_HARM.values()}
    orders, _ = predict_orders(plaintiffs, factors, home).totals()
    cases: dict[str, list[Plaintiff]] = {}
    tables = statistics(home)
    for plaintiff in plaintiffs:
        cases.setdefault(plaintiff.account["case_id"], []).append(plaintiff)
        if plaintiff.account["review"] == NO_ACCOUNT:
            plaintiff.heads, plaintiff.order["predicted_twd"] = [], None
        elif plaintiff.account["status"] == "open":
            plaintiff.workings = work_out(plaintiff.stated, tables, date.today())
    return list(zip(cases.values(), orders, strict=True))


def _add_solatia(published: Publication, plaintiffs: list[Plaintiff]) -> None:
    doc_id = plaintiffs[0].account["doc_id"]
    for harm, suit in SUIT_OF_HARM.items():
        predictions = {row["plaintiff_no"]: row for row in published.about(suit.predictions.name, doc_id)}
        parts = main_factors(published.table(f"FROM {suit.outputs[1].name} WHERE doc_id = ? ORDER BY ALL", doc_id))
        precedents = stored_precedents(published, suit, doc_id)
        for each in (each for plaintiff in plaintiffs for each in plaintiff.solatia if each.harm == harm):
            key = doc_id, each.factors["plaintiff_no"]
            each.prediction, each.main_factors = predictions[key[1]], parts[key]
            each.comparables = precedents.get(key, [])
