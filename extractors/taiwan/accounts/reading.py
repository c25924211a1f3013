"""Reading every plaintiff's account of one document."""

from dataclasses import dataclass

from extractors.taiwan.accounts.demands import read_orders, read_prayers
from extractors.taiwan.accounts.figures import find_figures
from extractors.taiwan.accounts.owners import find_owners
from extractors.taiwan.accounts.pleading import Pleading, Pleadings
from extractors.taiwan.accounts.ruling import Ruling, Rulings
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
    figures = find_figures(judgment)
    if len(judgment.plaintiffs) > 1:
        find_owners(judgment, figures)
    prayers, orders = read_prayers(judgment, figures), read_orders(judgment, figures)
    pleadings = Pleadings(judgment, figures)
    rulings = None if judgment.is_complaint else Rulings(judgment, figures)
    accounts = []
    for party in judgment.plaintiffs:
        own = [claimant for claimant in claimants if claimant.party is party]
        claimed = next((claimant.claimed.value for claimant in own if claimant.claimed), None)
        awarded = next((claimant.awarded.value for claimant in own if claimant.awarded), None)
        pleading = pleadings.read(party, prayers.get(party, []), claimed)
        ruling = rulings.read(party, orders.get(party, []), pleading, awarded) if rulings else None
        accounts.append(Account(party, pleading, ruling))
    return accounts
