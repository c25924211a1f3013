"""Invented accounts that follow a known rule. They prove plumbing and speed, never accuracy."""

import numpy as np

from warehouse.schema.accounts import ACCOUNTS


def accounts(cases, seed=0):
    random, rows = np.random.default_rng(seed), []
    for number in range(cases):
        size, pleaded = np.exp(random.normal(11.5, 0.7)), bool(random.random() < 0.4)
        claims = {head: int(size * random.uniform(0.5, 2)) for head in ("medical", "care", "solatium")}
        usual = {"medical": 0.9, "care": 0.6, "solatium": 0.4}
        allowed = {head: int(claims[head] * min(usual[head] * np.exp(random.normal(0, 0.25)), 1)) for head in claims}
        fault, insurance = float(random.choice([30, 50, 70] if pleaded else [0, 0, 0, 30])), int(size * 0.1)
        dismissed = random.random() < 0.03
        ordered = 0 if dismissed else max(round(sum(allowed.values()) * (1 - fault / 100)) - insurance, 0)
        rows.append(
            {"doc_id": f"{seed}-{number}", "case_id": f"{seed}-{number}", "plaintiff_no": 1, "harm": "injury"}
            | {"year": 2024, "status": "no_account" if dismissed else "decided", "fault_pleaded": pleaded}
            | {"prayed_twd": sum(claims.values()), "insurance_received_twd": insurance, "ordered_twd": ordered}
            | {f"{head}_claimed_twd": claim for head, claim in claims.items()}
            | {f"{head}_allowed_twd": None if dismissed else twd for head, twd in allowed.items()}
            | ({} if dismissed else {"victim_fault_percent": fault, "insurance_twd": insurance, "reconciles": True})
        )
    return {ACCOUNTS.name: ACCOUNTS.from_rows(rows)}


def typed(*rows):
    """Open accounts, each of a case of its own unless it names one."""
    heading = {"doc_id": "sheet", "status": "open", "harm": "injury"}
    listed = [heading | {"plaintiff_no": number, "case_id": str(number)} | row for number, row in enumerate(rows, 1)]
    return {ACCOUNTS.name: ACCOUNTS.from_rows(listed)}
