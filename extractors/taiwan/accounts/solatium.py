"""One solatium for the account and for the factors. Where the two readings differ, the arithmetic decides."""

from dataclasses import replace

from extractors.taiwan.accounts.figures import MIXED
from extractors.taiwan.accounts.labels import INSURANCE
from extractors.taiwan.accounts.pleading import Pleading
from extractors.taiwan.accounts.reading import Account
from extractors.taiwan.accounts.ruling import Ruling, is_odd_award
from extractors.taiwan.accounts.search import SURE
from extractors.taiwan.accounts.selection import total
from extractors.taiwan.amounts.choice import AWARD_DOUBTS, RIVAL_SUMS
from extractors.taiwan.amounts.sums import ROUND_TWD
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.harm import is_the_victims_own
from extractors.taiwan.document.judgment import Judgment
from extractors.text.rules import Finding

CONTRADICTED = "the award contradicts the account"
_BY_THE_ACCOUNT = "the account adds up with another sum"


def settle_solatium(judgment: Judgment, account: Account, claimants: list[Claimant]) -> None:
    """`claimants` are this plaintiff's: two for one who is both bereaved and injured."""
    _settle_claim(account.pleading, claimants)
    if account.ruling:
        _settle_award(judgment, account.ruling, claimants)
        for claimant in claimants:
            if _is_implausible(claimant, account.pleading, account.ruling):
                claimant.doubts.append(CONTRADICTED)


def _settle_claim(pleading: Pleading, claimants: list[Claimant]) -> None:
    claims, own = [claimant.claimed for claimant in claimants if claimant.claimed], pleading.heads.get("solatium", [])
    if not claims and not own and len(claimants) == 1 and (rest := _rest_of_the_prayer(pleading)):
        claimants[0].claimed, pleading.heads["solatium"], pleading.adds_up = rest, [rest], True
        return
    if total(claims) == total(own):
        return
    is_open = not claims or any(RIVAL_SUMS["claimed"] in claimant.doubts for claimant in claimants)
    is_sure = (pleading.adds_up and pleading.cost <= SURE) or (not claims and _is_plainly_claimed(pleading))
    if is_open and is_sure and _is_one_round_sum(own, claimants):
        claimants[0].claimed, claimants[0].overruled["claimed"] = own[0], _BY_THE_ACCOUNT
    elif claimants:
        pleading.adds_up = pleading.adds_up and not claims
        pleading.heads = {head: items for head, items in (pleading.heads | {"solatium": claims}).items() if items}


def _rest_of_the_prayer(pleading: Pleading) -> Finding[int] | None:
    """Where the odd dollars of the other heads cancel those of the prayer, the round rest is the solatium."""
    others = sum(map(total, pleading.heads.values()))
    if pleading.adds_up or not pleading.prayed or not others % 1000:
        return None
    insurance = total(pleading.received.get(INSURANCE, []))
    rest = pleading.prayed.value - others
    if insurance % ROUND_TWD and rest % ROUND_TWD:
        rest += insurance
    elif insurance and not insurance % ROUND_TWD:
        return None  # whether the prayer is net of it, the sums cannot tell
    is_round = rest > 0 and rest % ROUND_TWD == 0
    return replace(pleading.prayed, value=rest, rule="accounts.prayer_less_the_other_heads") if is_round else None


def _is_plainly_claimed(pleading: Pleading) -> bool:
    """By name, and by the plaintiff or in a table: never in a sentence of the court's, where it may be the award."""
    return any(
        figure.is_named and MIXED not in figure.marks and figure.voice in ("plaintiff", "annex")
        for candidate in pleading.chosen
        if candidate.label == "solatium" and candidate.score > 1
        for figure in candidate.figures
    )


def _settle_award(judgment: Judgment, ruling: Ruling, claimants: list[Claimant]) -> None:
    awards, own = [claimant.awarded for claimant in claimants if claimant.awarded], ruling.heads.get("solatium", [])
    # An heir's account also holds the dead person's own solatium, which no claimant for the death may be given.
    is_bereaved = all(claimant.harm == "death" for claimant in claimants)
    inherited = [item for item in own if is_bereaved and is_the_victims_own(judgment, item)]
    own = [item for item in own if item not in inherited]
    is_fixed = any(c.label == "solatium" and c.score > 0 for c in ruling.chosen) or ruling.cost <= 0
    is_fixed = is_fixed and (not awards or (ruling.fault is not None and ruling.fault.value == ruling.stated_fault))
    if total(awards) == total(own):
        for claimant in claimants if ruling.fits == "order" else ():
            claimant.doubts[:] = [doubt for doubt in claimant.doubts if doubt not in AWARD_DOUBTS]
    elif ruling.fits == "order" and ruling.cost <= SURE and is_fixed and _is_one_round_sum(own, claimants):
        claimants[0].awarded, claimants[0].overruled["awarded"] = own[0], _BY_THE_ACCOUNT
    elif ruling.fits == "order":
        for claimant in claimants if awards else ():
            claimant.doubts.append(CONTRADICTED)
    elif awards:
        ruling.heads["solatium"] = awards + inherited
    elif claimants and own and not (ruling.ordered and ruling.ordered.value):
        del ruling.heads["solatium"]


def _is_implausible(claimant: Claimant, pleading: Pleading, ruling: Ruling) -> bool:
    """An award that no arithmetic bears out, and that looks like a total, another's award or one net of fault."""
    if not claimant.awarded:
        return False
    awarded, claimed = claimant.awarded.value, claimant.claimed.value if claimant.claimed else None
    is_borne_out = ruling.fits == "order" and ruling.fault and ruling.fault.value == ruling.stated_fault
    if is_borne_out:
        return False
    if claimed is None and pleading.prayed and awarded > pleading.prayed.value:
        return True
    gross = awarded / (1 - ruling.stated_fault / 100)
    is_net = ruling.stated_fault and any(
        c.label == "solatium" and abs(c.value - gross) < 1 and any("verdict yes" in f.marks for f in c.figures)
        for c in ruling.candidates
    )
    return bool(is_net) or (ruling.fits != "order" and is_odd_award(awarded, claimed))


def _is_one_round_sum(sums: list[Finding[int]], claimants: list[Claimant]) -> bool:
    return len(sums) == len(claimants) == 1 and sums[0].value % 1000 == 0
