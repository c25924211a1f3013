"""An account's values as columns of `accounts`, each with the passage that it was read from."""

from dataclasses import replace

from extractors.taiwan.accounts.labels import INSURANCE, PAID
from extractors.taiwan.accounts.pleading import Pleading
from extractors.taiwan.accounts.reading import Account
from extractors.taiwan.accounts.ruling import Ruling
from extractors.taiwan.accounts.search import SURE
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
    if any(value > claimed.get(head, 0 if pleading.adds_up else value) + 1 for head, value in allowed.items()):
        return False
    if pleading.prayed and not pleading.adds_up and claimed.keys() - allowed.keys():
        return False  # a head that seems refused may never have been claimed
    return ruling.adds_up or (ruling.fits == "total" and ruling.cost <= SURE) or set(claimed) == {"solatium"}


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
        "the order is above the prayer": prayed and ordered and ordered.value > prayed.value + 2,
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
        items[f"{label}_twd"] = [*ruling.deducted.get(label, [nothing])]
    for head in HEADS_OF_DAMAGE:
        if head.name in pleading.heads and head.name not in ruling.heads:
            if ruling.fits or not ruling.ordered.value:
                items[head.allowed] = [replace(ruling.ordered, value=0, rule="accounts.no_part_of_the_order")]
            elif refusal := ruling.refused.get(head.name):
                items[head.allowed] = [refusal]
    return items
