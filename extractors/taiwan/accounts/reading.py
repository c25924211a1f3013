"""Reading every plaintiff's account of one document."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extractors.taiwan.accounts.candidates import Candidate
from extractors.taiwan.accounts.demands import prayers_as_ordered, read_orders, read_prayers
from extractors.taiwan.accounts.figures import Figure, figures_in, mark_totals
from extractors.taiwan.accounts.grids import label_columns
from extractors.taiwan.accounts.labels import DEDUCTIONS
from extractors.taiwan.accounts.owners import find_owners
from extractors.taiwan.accounts.pleading import Pleading, Pleadings
from extractors.taiwan.accounts.ruling import Ruling, Rulings, is_odd_award
from extractors.taiwan.accounts.selection import is_nobodys, total, without_anothers
from extractors.taiwan.accounts.topics import label_figures
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

MOST_FIGURES = 2000
_PAYMENT = re.compile("強制|保險|理賠|補償|和解|調解|抵銷|慰問|奠儀|原告主張：|[已先].{0,8}(?:給付|賠|支付|清償)")


@dataclass
class Account:
    party: Party
    pleading: Pleading
    ruling: Ruling | None
    """None in a complaint."""
    unread: str = ""
    """Why nothing was read."""


def read_accounts(judgment: Judgment, claimants: list[Claimant]) -> list[Account]:
    figures = _find_figures(judgment)
    if len(figures) > MOST_FIGURES:
        return [Account(party, Pleading(), None, f"over {MOST_FIGURES:,} sums") for party in judgment.plaintiffs]
    if len(judgment.plaintiffs) > 1:
        find_owners(judgment, figures)
    orders = read_orders(judgment, figures)
    prayers = read_prayers(judgment, figures) | prayers_as_ordered(judgment, orders)
    claims, awards = (_first_of_each(claimants, stage) for stage in ("claimed", "awarded"))
    accounts = []
    pleadings, alike = Pleadings(judgment, figures), _alike({party: own[0].sum for party, own in prayers.items()})
    for party in judgment.plaintiffs:
        pleading = pleadings.read(party, prayers.get(party, []), claims.get(party), is_joint=party in alike)
        accounts.append(Account(party, pleading, None))
    _share_out([account.pleading for account in accounts])
    _split_a_joint_prayer([account.pleading for account in accounts])
    if not judgment.is_complaint:
        unpaid = {party for party, own in orders.items() if not own[0].value}
        alike = _alike({party: own[0] for party, own in orders.items()}) | (alike & unpaid)
        rulings = Rulings(judgment, figures)
        for account in accounts:
            party, awarded = account.party, awards.get(account.party)
            awarded = None if awarded and is_odd_award(awarded, claims.get(party)) else awarded
            account.ruling = rulings.read(
                party, orders.get(party, []), account.pleading, awarded, is_joint=party in alike
            )
        ruled = [account.ruling for account in accounts if account.ruling]
        _share_out(ruled)
        _deduct_once(ruled)
    return accounts


def _first_of_each(claimants: list[Claimant], stage: str) -> dict[Party, int]:
    return {claimant.party: found.value for claimant in reversed(claimants) if (found := getattr(claimant, stage))}


def _alike(sums: dict[Party, Finding[int]]) -> set[Party]:
    """Those whose sum is also another's."""
    counts = Counter(found.value for found in sums.values())
    return {party for party, found in sums.items() if found.value and counts[found.value] > 1}


def _share_out(sides: Sequence[Pleading | Ruling]) -> None:
    chosen = [(side.chosen, side.adds_up) for side in sides]
    for place, side in enumerate(sides):
        if len(sides) > 1 and not side.adds_up:
            side.choose(without_anothers(side.chosen, chosen[:place] + chosen[place + 1 :]))


def _split_a_joint_prayer(pleadings: list[Pleading]) -> None:
    """Where everyone's heads together make up one prayer, they give its shares."""
    prayers = {pleading.prayed for pleading in pleadings}
    if len(pleadings) < 2 or len(prayers) > 1 or not (prayer := prayers.pop()):
        return
    shares = [sum(map(total, pleading.heads.values())) for pleading in pleadings]
    is_whole = min(abs(sum(shares) - prayer.value * times) for times in (1, len(shares))) <= len(shares)
    if is_whole and all(shares) and not any(is_nobodys(c) for pleading in pleadings for c in pleading.chosen):
        for pleading, share in zip(pleadings, shares, strict=True):
            pleading.prayed, pleading.adds_up = replace(prayer, value=share), True


def _deduct_once(rulings: list[Ruling]) -> None:
    """One payment comes off one account, or off several in shares, unless each is said to have had it."""
    takers: dict[int, list[tuple[Ruling, Candidate, bool]]] = defaultdict(list)
    for ruling in rulings if len(rulings) > 1 else ():
        for c in (candidate for candidate in ruling.chosen if candidate.label in DEDUCTIONS):
            said = [figure for figure in c.figures if figure.label == c.label and figure.basis == "label"]
            said = [figure for figure in said if figure.section == "court"] or said or c.figures
            if not any(figure.owned_by.endswith("each") or len(figure.listed) > 1 for figure in said):
                is_own = "surely own" in c.features and any(len(figure.owners) == 1 for figure in said)
                takers[said[0].value].append((ruling, c, ruling.adds_up or is_own))
    for whole, takings in takers.items():
        is_taken = any(is_sure and c.value == whole for _, c, is_sure in takings)
        for ruling, c, is_sure in takings:
            if not is_sure and len(takings) > 1:
                share = [] if is_taken else [replace(c, value=min(c.value, round(whole / len(takings))))]
                ruling.choose([other for other in ruling.chosen if other is not c] + share)


def _find_figures(judgment: Judgment) -> list[Figure]:
    figures: list[Figure] = []
    for section in judgment.sections:
        is_mere_answer = (
            section.voice == "defendant"
            and figures
            and not _PAYMENT.search(judgment.tagged, section.start, section.end)
        )
        found = [] if is_mere_answer or section.voice in ("caption", "closing") else figures_in(judgment, section)
        if found and section.voice != "ruling":
            label_figures(judgment.tagged, section, found)
            if len(judgment.plaintiffs) > 1:
                label_columns(judgment.tagged, section, found)
            mark_totals(judgment.tagged, found)
            mark_totals(judgment.tagged, [figure for figure in found if "bracket" not in figure.marks])
        figures += found
    return figures
