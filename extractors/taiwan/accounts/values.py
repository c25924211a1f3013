"""An account's values as columns of `accounts`, each with the passage that it was read from."""

from dataclasses import replace

from extractors.taiwan.accounts.labels import INSURANCE, PAID
from extractors.taiwan.accounts.pairing import is_lump
from extractors.taiwan.accounts.pleading import Pleading
from extractors.taiwan.accounts.reading import Account
from extractors.taiwan.accounts.ruling import Ruling, is_odd_award
from extractors.taiwan.accounts.search import ROUNDING_TWD, SURE
from extractors.taiwan.accounts.selection import total
from extractors.text.rules import Finding
from warehouse.schema.accounts import HEADS_OF_DAMAGE

Items = dict[str, list[Finding[float]]]
"""By column, the items that add up to its value."""


def is_decided(account: Account) -> bool:
    """Whether the court went through this plaintiff's heads."""
    ruling = account.ruling
    if ruling is None:
        return False
    return bool(ruling.ordered and ruling.ordered.value) or "solatium" in ruling.heads or bool(ruling.fits)


def is_checked(account: Account) -> bool:
    """Whether more than the bare formula vouches for the heads allowed.

    Any heads that insurance outweighs give an order of nothing, and sums add up just as well under the wrong heads.
    """
    pleading, ruling = account.pleading, account.ruling
    if ruling is None:
        return False
    claimed, allowed = ({head: total(items) for head, items in side.heads.items()} for side in (pleading, ruling))
    if _is_above_a_claim(pleading, ruling) and not _is_plain(pleading, ruling):
        return False
    if _is_odd_solatium(claimed, allowed) or (_lacks_a_solatium(pleading, ruling) and ruling.adds_up):
        return False
    if pleading.prayed and not pleading.adds_up and claimed.keys() - allowed.keys():
        return False  # a head that seems refused may never have been claimed
    return ruling.adds_up or (ruling.fits == "total" and ruling.cost <= SURE) or set(claimed) == {"solatium"}


def _is_above_a_claim(pleading: Pleading, ruling: Ruling) -> bool:
    """Where the claims add up, a head that they lack was not claimed."""
    is_unclaimed = pleading.adds_up and not ruling.heads.keys() <= pleading.heads.keys()
    return is_unclaimed or _is_above_a_stated_claim(pleading, ruling)


def _is_above_a_stated_claim(pleading: Pleading, ruling: Ruling) -> bool:
    """A court may move sums between heads, but far more often the claim or the allowance is misread."""
    return any(total(items) > total(pleading.heads.get(head, items)) + 1 for head, items in ruling.heads.items())


def _is_plain(pleading: Pleading, ruling: Ruling) -> bool:
    """Whether the court names each sum that it allows, and leaves out no head: the claim is then the one misread."""
    above = {head for head, items in ruling.heads.items() if total(items) > total(pleading.heads.get(head, []))}
    return (
        ruling.adds_up
        and ruling.cost <= SURE
        and above.isdisjoint(("solatium", "other"))
        and pleading.heads.keys() - ruling.heads.keys() <= {"other"}
        and all(
            not is_lump(c) and any(f.is_named and f.section in ("court", "annex") for f in c.figures)
            for c in ruling.chosen
            if c.label in above
        )
    )


def _is_odd_solatium(claimed: dict[str, int], allowed: dict[str, int]) -> bool:
    """Such a sum is rather a total that follows the solatium."""
    return is_odd_award(allowed.get("solatium", 0), claimed.get("solatium")) and len(allowed) == 1 < len(claimed)


def _lacks_a_solatium(pleading: Pleading, ruling: Ruling) -> bool:
    """A court that allows the costs of an injury or a funeral hardly ever refuses the solatium."""
    is_missing = "solatium" in pleading.heads and "solatium" not in ruling.heads
    return is_missing and not ruling.heads.keys().isdisjoint(("care", "lost_capacity", "funeral", "support"))


def _may_be_elsewhere(head: str, pleading: Pleading, ruling: Ruling) -> bool:
    """Whether a head with no sum allowed may have one that was missed, or put under another head."""
    if head == "solatium":
        return _lacks_a_solatium(pleading, ruling)
    if head in ("medical", "funeral") and not ruling.adds_up and "solatium" in ruling.heads:
        return head not in ruling.refused  # seldom refused whole, and no arithmetic says so
    return head != "support" and _is_above_a_claim(pleading, ruling)


def _may_be_deducted(label: str, ruling: Ruling) -> bool:
    """Whether the order is less than the sums read would give, and the court names such a payment."""
    allowed, off = (sum(map(total, side.values())) for side in (ruling.heads, ruling.deducted))
    is_named = any(
        c.label == label and any(f.is_named and f.voice in ("court", "agreed") for f in c.figures)
        for c in ruling.deductions
    )
    due = allowed * (1 - ruling.stated_fault / 100) - off
    return (
        not ruling.adds_up
        and ruling.ordered is not None
        and due > ruling.ordered.value + ROUNDING_TWD
        and (is_named or (label == PAID and bool(off) and not ruling.ordered.value))
    )


def items_of(account: Account, *, decided: bool) -> Items:
    items = _pleaded(account.pleading)
    if (
        account.ruling
        and not (items or account.ruling.heads or (account.ruling.ordered and account.ruling.ordered.value))
        and decided
    ):
        return items  # the ruling dismisses the rest of the suit, but nothing shows that this person took part in it
    if (ruling := account.ruling) and ruling.ordered:
        items["ordered_twd"] = [ruling.ordered]
    return items | _ruled(account.pleading, ruling) if ruling and decided else items


def doubts(account: Account, *, decided: bool) -> list[str]:
    if account.unread:
        return [f"not read, as the document has {account.unread}"]
    pleading, ruling = account.pleading, account.ruling
    prayed, ordered = pleading.prayed, ruling and ruling.ordered
    failed = {
        "no prayer was found": not prayed,
        "no head of damage was found": not pleading.heads and not (ruling and ruling.heads),
        "the sum ordered was not found": ruling and not ordered,
        "no head allowed was found": decided and ruling and ordered and ordered.value and not ruling.heads,
        "the order is above the prayer": prayed and ordered and ordered.value > prayed.value + ROUNDING_TWD,
        "a head is allowed above its claim": decided and ruling and _is_above_a_stated_claim(pleading, ruling),
    }
    return [doubt for doubt, holds in failed.items() if holds]


def _pleaded(pleading: Pleading) -> Items:
    items: Items = {head.claimed: [*found] for head in HEADS_OF_DAMAGE if (found := pleading.heads.get(head.name))}
    for label in (INSURANCE, PAID):
        if found := pleading.received.get(label):
            items[f"{label}_received_twd"] = [*found]
    return items | ({"prayed_twd": [pleading.prayed]} if pleading.prayed else {})


def _ruled(pleading: Pleading, ruling: Ruling) -> Items:
    items: Items = {head.allowed: [*found] for head in HEADS_OF_DAMAGE if (found := ruling.heads.get(head.name))}
    if ruling.fault:
        items["victim_fault_percent"] = [ruling.fault]
    if not ruling.ordered or not (ruling.heads or ruling.ordered.value == 0):
        return items
    for label in (INSURANCE, PAID):
        nothing = replace(ruling.ordered, value=0, rule="accounts.nothing_deducted")
        if label in ruling.deducted or not _may_be_deducted(label, ruling):
            items[f"{label}_twd"] = [*ruling.deducted.get(label, [nothing])]
    for head in HEADS_OF_DAMAGE:
        if head.name in pleading.heads and head.name not in ruling.heads:
            if (ruling.fits or not ruling.ordered.value) and not _may_be_elsewhere(head.name, pleading, ruling):
                items[head.allowed] = [replace(ruling.ordered, value=0, rule="accounts.no_part_of_the_order")]
            elif refusal := ruling.refused.get(head.name):
                items[head.allowed] = [refusal]
    return items
