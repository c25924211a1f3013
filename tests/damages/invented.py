"""Invented plaintiffs whose awards follow a known rule. They prove plumbing and speed, never accuracy."""

import csv

import numpy as np
import pyarrow as pa

from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

COURTS = ("TCDV", "TCEV", "TPEV", "KSDV", "TNEV")


def deaths(cases, seed=0, level=1.0):
    random = np.random.default_rng(seed)
    rows = []
    for number in range(cases):
        case = _case(random, f"death-{seed}-{number}")
        age, judge = int(random.integers(5, 90)), random.normal(0, 0.2)
        relations = ["parent"] * 2 if age < 35 else ["spouse"] + ["child"] * int(random.integers(0, 4))
        claim = int(random.choice([10, 15, 20, 30, 50])) * 100_000
        for place, relation in enumerate(relations, 1):
            worth = level * 1.6e6 * (claim / 2e6) ** 0.3 * np.exp(judge - 0.008 * (age - 40) + random.normal(0, 0.07))
            rows.append(
                case
                | _person(random, place, claim, worth * (0.8 if relation == "child" else 1))
                | {
                    "victims": 1,
                    "victim_age": age if number % 5 else None,
                    "relation": relation,
                    "is_parent": relation == "parent",
                    "spouse_level": int(relation == "spouse"),
                    "child_level": int(relation == "child"),
                    "plaintiffs": len(relations),
                    "total_claimed_twd": claim * len(relations),
                    **{f"{kind}_plaintiffs": relations.count(kind) for kind in ("parent", "spouse", "child")},
                }
            )
    return FACTORS.from_rows(rows)


def injuries(cases, seed=0):
    random = np.random.default_rng(seed)
    rows = []
    for number in range(cases):
        broken = bool(random.random() < 0.5)
        worth = (250_000 if broken else 30_000) * np.exp(random.normal(0, 0.3))
        claim = int(worth * random.uniform(1, 5)) // 10_000 * 10_000 + 10_000
        rows.append(
            _case(random, f"injury-{seed}-{number}")
            | _person(random, 1, claim, worth * np.exp(random.normal(0, 0.2 if broken else 0.5)))
            | {
                "relative_claim": False,
                "fracture": broken,
                "injury_description": "骨折 挫傷" if broken else "擦傷",
                "hospital_days": int(random.integers(1, 30)) if broken else None,
                "medical_claimed_twd": int(worth * random.uniform(0.1, 0.6)),
            }
        )
    return INJURY_FACTORS.from_rows(rows)


def _case(random, name):
    return {
        "doc_id": name,
        "case_id": name,
        "status": "assessed",
        "court": COURTS[random.integers(len(COURTS))],
        "year": int(random.integers(2022, 2026)),
        "defendants": int(random.integers(1, 3)),
        "defendant_education": int(random.integers(1, 7)),
        "victim_fault_percent": float(random.choice([0, 30, 50])),
    }


def _person(random, place, claim, worth):
    return {
        "plaintiff_no": place,
        "claimed_twd": claim,
        "awarded_twd": min(claim, max(1000, int(round(worth, -3)))),
        "education": int(random.integers(0, 7)) if random.random() < 0.6 else None,
        "monthly_income_twd": int(random.integers(0, 90)) * 1000 if random.random() < 0.5 else None,
    }


def changed(table, **values):
    """The table with each named column set to one value."""
    return pa.Table.from_pylist([row | values for row in table.to_pylist()], table.schema)


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
