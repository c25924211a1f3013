"""One wide row for each plaintiff: the account, the factors of the death or injury, and the ratios between them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.factor_sets import CONDUCT, DIAGNOSIS, PROFILES, TREATMENT
from ljp_engine.damages.hiding import hide, in_brief, with_gaps
from ljp_engine.protocols import Tables
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.factor import Factor, SqlType, label
from warehouse.schema.table import Table, names
from warehouse.schema.taiwan import FAULT_OPINIONS, FAULT_SIGNS, PROCEEDINGS, TABLES

CLAIMS = tuple(head.claimed for head in HEADS_OF_DAMAGE)
RECEIVED = ("insurance_received_twd", "paid_received_twd")
SIGNS = ("blamed_share", *(name for name in names(FAULT_SIGNS) if name != "fault_opinion"))
REST = "unitemised_twd"
HAS_SOLATIUM = "has_solatium"

_RATES = {
    "care_a_month_twd": ("care_claimed_twd", "care_months"),
    "earnings_a_month_twd": ("lost_earnings_claimed_twd", "off_work_months"),
    "capacity_a_percent_twd": ("lost_capacity_claimed_twd", "lost_capacity_percent"),
}
_SHARES = {
    "solatium_share": "solatium_claimed_twd",
    "medical_share": "medical_claimed_twd",
    "insurance_share": "insurance_received_twd",
}
DERIVED = ("all_claimed_twd", "prayed_share", "round_share", "blamed_share", *_SHARES, *_RATES)

_STATED = {factor.name: factor for table in (*TABLES, ACCOUNTS) for factor in table.inputs}
_STATED |= {factor.name: factor for factor in (*FAULT_SIGNS, *PROCEEDINGS)}


def computed(name: str, kind: SqlType = "DOUBLE") -> Factor:
    return Factor(name, kind, "plaintiff", "before_ruling", label(name, ""), "", derived=True)


FACTORS = _STATED | {name: computed(name) for name in DERIVED}
"""All that the model may read."""
_WIDE = Table("plaintiffs", "", ACCOUNTS.key, tuple(({c.name: c for c in ACCOUNTS.columns} | _STATED).values())).arrow

_ANSWER = (
    "fault_pleaded",
    "fault_pleaded_percent",
    "liability_denied",
    "defendant_absent",
    "points_conceded",
    "points_unproven",
)
_GAPS = {
    PROFILES: 0.9,
    CONDUCT: 1.0,
    TREATMENT: 0.6,
    DIAGNOSIS: 0.15,
    ("court",): 0.5,
    _ANSWER: 0.85,
    ("plaintiff_counsel", "prayer_amended", "medical_appraisal"): 0.6,
    ("fault_opinion",): 0.6,
    ("fault_conceded", "accident_kind", "victim_travel"): 0.6,
    ("insurance_received_twd",): 0.2,
    ("paid_received_twd",): 0.5,
}
_NO_PRAYER, _NO_SOLATIUM, _NO_HEADS, _ROUNDED = 0.4, 0.1, 0.05, 0.2
_MISREAD_SHARE = 0.45
_ROUND_DIGITS = 2
_BLAMED = np.array([0, 0.3, 0.5, 0.7, 1, np.nan])
"""The victim's usual share under each of FAULT_OPINIONS, and under none. A number keeps the rare ones in order."""


def joined(tables: Tables) -> pa.Table:
    """A row for each of `accounts`, in its order. A table or column that is absent counts as not stated."""
    accounts = tables[ACCOUNTS.name]
    columns = {name: accounts[name] for name in _WIDE.names if name in accounts.column_names}
    has_solatium = np.zeros(accounts.num_rows, bool)
    for factors in (tables[table.name] for table in TABLES if table.name in tables):
        places = places_in(factors, accounts)
        has_solatium |= np.asarray(places.is_valid())
        for name in _STATED.keys() & set(factors.column_names):
            own, wide = factors[name].take(places), "solatium_claimed_twd" if name == "claimed_twd" else name
            columns[wide] = pc.coalesce(columns[wide], own) if wide in columns else own
    rows = with_all_columns(pa.table(columns), _WIDE).append_column(HAS_SOLATIUM, pa.array(has_solatium))
    rows = rows.set_column(_WIDE.get_field_index("case_id"), "case_id", pc.coalesce(rows["case_id"], rows["doc_id"]))
    return _derive(_without_the_rest(rows.combine_chunks()))


def places_in(factors: pa.Table, plaintiffs: pa.Table) -> pa.Array:
    """Each plaintiff's row of `factors`, or null."""
    return pc.index_in(_keys(plaintiffs), _keys(factors))


def with_all_columns(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    held = dict(zip(rows.column_names, rows.columns, strict=True))
    return pa.table([held.get(field.name, pa.nulls(rows.num_rows, field.type)) for field in schema], schema=schema)


def as_typed(rows: pa.Table) -> pa.Table:
    """With the gaps of sheets and complaints. Some keep only their prayer, and some have named no solatium yet."""
    rows, chance = with_gaps(in_brief(rows), _GAPS), np.random.default_rng(1).random(rows.num_rows)
    # Heads far above their prayer were misread, and only the prayer shows it. A sheet's are right.
    no_prayer = (chance < _NO_PRAYER) & ~(numbers(rows, "prayed_share") < _MISREAD_SHARE)
    rows = hide(hide(rows, ["prayed_twd"], no_prayer), CLAIMS, chance > 1 - _NO_HEADS)
    rows = hide(rows, ["solatium_claimed_twd"], no_prayer & (chance < _NO_SOLATIUM))
    for name in CLAIMS:  # people round what they type, so a sheet's round sum says less than a pleading's
        sums = numbers(rows, name)
        unit = 10 ** np.maximum(np.floor(np.log10(np.fmax(sums, 1))) + 1 - _ROUND_DIGITS, 0)
        sums = np.where(no_prayer & (chance > _NO_PRAYER - _ROUNDED), np.rint(sums / unit) * unit, sums)
        rows = rows.set_column(rows.column_names.index(name), name, pa.array(sums, pa.int64(), from_pandas=True))
    return _derive(rows, _rest(rows))


def with_the_solatium_alone(rows: pa.Table) -> pa.Table:
    """No other sum is stated, and in every other row not even its claim."""
    others = {"prayed_twd", *CLAIMS, *RECEIVED} - {"solatium_claimed_twd"}
    rows = hide(with_gaps(in_brief(rows), _GAPS), others)
    return _derive(hide(rows, ["solatium_claimed_twd"], np.arange(rows.num_rows) % 2 == 0))


def as_a_sheet(rows: pa.Table) -> pa.Table:
    """With only the heads, the diagnosis or relation, and the insurance. A sum under no head stays as a lump."""
    kept = {*CLAIMS, *DIAGNOSIS, "insurance_received_twd", "harm", "relation", "relative_claim", "year"}
    return _derive(hide(rows, _STATED.keys() - kept - {REST}), _rest(rows))


def stated(rows: pa.Table, *columns: str) -> Array:
    """Rows × columns, with 0 for null."""
    return np.column_stack([np.fmax(numbers(rows, name), 0) for name in columns])


def is_death(rows: pa.Table) -> Array:
    return np.asarray(pc.equal(rows["harm"], "death").fill_null(False))


def _without_the_rest(rows: pa.Table) -> pa.Table:
    """A complaint counts what no head explains as `other`. A judgment, from which the model learns, keeps it apart."""
    other, rest = stated(rows, "other_claimed_twd", REST).T
    included = (rest > 0) & (other >= rest) & (stated(rows, *CLAIMS).sum(axis=1) >= numbers(rows, "prayed_twd"))
    apart = pc.if_else(
        included, pa.array((other - rest).astype(np.int64), mask=other == rest), rows["other_claimed_twd"]
    )
    return rows.set_column(rows.column_names.index("other_claimed_twd"), "other_claimed_twd", apart)


def _rest(rows: pa.Table) -> Array:
    return np.where(numbers(rows, REST) > 0, numbers(rows, REST), np.nan)


def _keys(rows: pa.Table) -> pa.Array:
    return pc.binary_join_element_wise(rows["plaintiff_no"].cast(pa.string()), rows["doc_id"], " ").combine_chunks()


def digits(sums: Array) -> Array:
    """Significant digits. A round sum is a guess, and an exact one comes from receipts or a formula."""
    zeros = (sums[:, None] % 10.0 ** np.arange(1, 10) == 0).sum(axis=1)
    return np.where(sums > 0, np.floor(np.log10(np.fmax(sums, 1))) + 1 - zeros, np.nan)


def _derive(rows: pa.Table, rest: Array | float = np.nan) -> pa.Table:
    """`rest` is what is asked under no head, for rows that have no prayer to show it."""
    claims, prayed = stated(rows, *CLAIMS), numbers(rows, "prayed_twd")
    heads = claims.sum(axis=1)
    rest = np.where(np.isnan(prayed), rest, np.maximum(prayed - heads, 0))
    whole = heads + np.nan_to_num(rest)
    costs = [claim for name, claim in zip(CLAIMS, claims.T, strict=True) if name != "solatium_claimed_twd"]
    with np.errstate(divide="ignore", invalid="ignore"):
        derived = {
            REST: rest,
            "all_claimed_twd": np.where(whole > 0, whole, np.nan),
            # Under 1, the prayer already allows for some fault.
            "prayed_share": np.minimum((prayed + stated(rows, *RECEIVED).sum(axis=1)) / heads, 1),
            "blamed_share": _BLAMED[
                np.asarray(pc.index_in(rows["fault_opinion"], pa.array(list(FAULT_OPINIONS))).fill_null(-1))
            ],
            "round_share": sum(claim * (digits(claim) <= _ROUND_DIGITS) for claim in costs) / heads,
            **{name: np.minimum(numbers(rows, part) / whole, 1) for name, part in _SHARES.items()},
            **{name: numbers(rows, total) / numbers(rows, units) for name, (total, units) in _RATES.items()},
        }
    rows = rows.drop_columns([name for name in derived if name in rows.column_names])
    for name, values in derived.items():
        rows = rows.append_column(name, pa.array(values, mask=~np.isfinite(values)))
    return rows
