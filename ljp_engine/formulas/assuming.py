"""A formula's sum as part of an account, beside what the plaintiff claims."""

from ljp_engine.formulas.heads import Working
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.table import Row

_HEADS = {head.name: head for head in HEADS_OF_DAMAGE}


def assume(account: Row, working: Working, stated: Row) -> None:
    """Set the head as allowed, and as claimed where it is not. A court gives no more than a claim or the prayer."""
    head = _HEADS[working.head]
    claim, allowed = account[head.claimed], working.amount
    asked = stated["parts_twd"] + stated.get("labour_twd", 0) if head.name == "property" else allowed
    if claim is not None and head.name == "lost_capacity":
        return  # the percentage behind a claim is what courts cut, and the model knows by how much
    if claim is None or head.name == "care":  # future care comes on top of past care
        if account["prayed_twd"] is not None:
            named = sum(account[each.claimed] or 0 for each in HEADS_OF_DAMAGE)
            asked = min(asked, max(account["prayed_twd"] - named, 0))
        if not asked:
            return
        account[head.claimed] = asked + (claim or 0)
        allowed += claim or 0
    elif head.name == "property":
        allowed += max(claim - asked, 0)
    account[head.allowed] = min(allowed, account[head.claimed])
