"""Reading every plaintiff's account of one document."""

from dataclasses import dataclass

from extractors.taiwan.accounts.demands import prayers_as_ordered, read_orders, read_prayers
from extractors.taiwan.accounts.figures import Figure, figures_in, mark_totals
from extractors.taiwan.accounts.owners import find_owners
from extractors.taiwan.accounts.pleading import Pleading, Pleadings
from extractors.taiwan.accounts.ruling import Ruling, Rulings, is_odd_award
from extractors.taiwan.accounts.topics import label_figures
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party


@dataclass
class Account:
    party: Party
    pleading: Pleading
    ruling: Ruling | None
    """None in a complaint."""


def read_accounts(judgment: Judgment, claimants: list[Claimant]) -> list[Account]:
    figures = _find_figures(judgment)
    if len(judgment.plaintiffs) > 1:
        find_owners(judgment, figures)
    orders = read_orders(judgment, figures)
    prayers = read_prayers(judgment, figures) or prayers_as_ordered(judgment, orders)
    pleadings = Pleadings(judgment, figures)
    rulings = None if judgment.is_complaint else Rulings(judgment, figures)
    accounts = []
    for party in judgment.plaintiffs:
        own = [claimant for claimant in claimants if claimant.party is party]
        claimed = next((claimant.claimed.value for claimant in own if claimant.claimed), None)
        awarded = next((claimant.awarded.value for claimant in own if claimant.awarded), None)
        pleading = pleadings.read(party, prayers.get(party, []), claimed)
        if awarded and is_odd_award(awarded, claimed):
            awarded = None
        ruling = rulings.read(party, orders.get(party, []), pleading, awarded) if rulings else None
        accounts.append(Account(party, pleading, ruling))
    return accounts


def _find_figures(judgment: Judgment) -> list[Figure]:
    figures: list[Figure] = []
    for section in judgment.sections:
        found = [] if section.voice in ("caption", "closing") else figures_in(judgment, section)
        if found and section.voice != "ruling":
            label_figures(judgment.tagged, section, found)
            mark_totals(judgment.tagged, found)
            mark_totals(judgment.tagged, [figure for figure in found if "bracket" not in figure.marks])
        figures += found
    return figures
