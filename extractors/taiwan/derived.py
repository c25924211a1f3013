"""The factors that are computed from the rows of one case, rather than read."""

from warehouse.schema.table import Row

_MARRIAGE_STEPS_YEARS = (10, 30)


def derive(rows: list[Row]) -> None:
    """Fill the paper's factors 1-4, 8-10 and 33 in one case's `factors` rows.

    A count or total that an unknown relation or claim could change is null.
    """
    relations = [row.get("relation") for row in rows]
    claims = [row.get("claimed_twd") for row in rows]
    case: Row = {
        f"{relation}_plaintiffs": None if None in relations else relations.count(relation)
        for relation in ("parent", "spouse", "child")
    }
    case["plaintiffs"] = len(rows)
    case["total_claimed_twd"] = None if None in claims else sum(claim or 0 for claim in claims)
    for row, relation in zip(rows, relations, strict=True):
        years = row.get("marriage_years") or 0
        own = {
            "is_parent": relation == "parent",
            "spouse_level": 1 + sum(years >= step for step in _MARRIAGE_STEPS_YEARS) if relation == "spouse" else 0,
            "child_level": 1 + bool(row.get("plaintiff_only_child")) if relation == "child" else 0,
        }
        row.update(case, **(dict.fromkeys(own) if relation is None else own))
