"""One solatium for the account and for the factors. Where the two readings differ, the arithmetic decides."""

from extractors.taiwan.accounts.reading import Account
from extractors.taiwan.accounts.search import SURE
from extractors.taiwan.amounts.choice import AWARD_DOUBTS
from extractors.taiwan.document.claimant import Claimant
from extractors.text.rules import Finding

CONTRADICTED = "the award contradicts the account"
_BY_THE_ACCOUNT = "the account adds up with another sum"


def settle_solatium(account: Account, claimants: list[Claimant]) -> None:
    """`claimants` are this plaintiff's: two for one who is both bereaved and injured."""
    pleading, ruling = account.pleading, account.ruling
    claims = [claimant.claimed for claimant in claimants if claimant.claimed]
    if _differ(claims, own := pleading.heads.get("solatium", [])):
        if pleading.adds_up and pleading.cost <= SURE and _is_one_round_sum(own, claimants):
            claimants[0].claimed, claimants[0].overruled["claimed"] = own[0], _BY_THE_ACCOUNT
        elif claims:
            pleading.heads["solatium"] = claims
    if ruling is None:
        return
    awards = [claimant.awarded for claimant in claimants if claimant.awarded]
    if not _differ(awards, own := ruling.heads.get("solatium", [])):
        for claimant in claimants if ruling.fits == "order" else ():
            claimant.doubts[:] = [doubt for doubt in claimant.doubts if doubt not in AWARD_DOUBTS]
    elif ruling.fits == "order" and ruling.cost <= SURE and _is_one_round_sum(own, claimants):
        claimants[0].awarded, claimants[0].overruled["awarded"] = own[0], _BY_THE_ACCOUNT
    elif ruling.fits == "order":
        for claimant in claimants if awards else ():
            claimant.doubts.append(CONTRADICTED)
    elif awards:
        ruling.heads["solatium"] = awards
    elif claimants and not (ruling.ordered and ruling.ordered.value):
        del ruling.heads["solatium"]


def _differ(first: list[Finding[int]], second: list[Finding[int]]) -> bool:
    return sum(found.value for found in first) != sum(found.value for found in second)


def _is_one_round_sum(sums: list[Finding[int]], claimants: list[Claimant]) -> bool:
    return len(sums) == len(claimants) == 1 and sums[0].value % 1000 == 0
