"""The paper's imputation, scaling and three learners, as scikit-learn pipelines."""

from collections.abc import Sequence
from typing import Any

from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from ljp_engine.damages.factor_sets import FACTOR_SETS
from warehouse.schema.taiwan import DEFENDANT_PREFIX

SEED = 42
FOREST_DEFAULTS = {"n_estimators": 100, "max_features": "sqrt"}
BEST_FOREST = {"n_estimators": 200, "max_depth": 16}
"""Where the best forest of the paper's Table 11 differs from its defaults."""

_INPUTS = {factor.name: factor for each in FACTOR_SETS.values() for factor in each.table.inputs}
_PROPERTY = ("real_estate", "cars", "motorcycles", "investments")
_CATEGORICAL = ("is_parent", "spouse_level", "child_level", "education", "employed", "in_debt")


def learner(name: str, **settings: Any) -> Any:
    if name == "KNN":
        return KNeighborsRegressor(**settings)
    if name == "CART":
        return DecisionTreeRegressor(random_state=SEED, **settings)
    return RandomForestRegressor(random_state=SEED, **(FOREST_DEFAULTS | settings))


def pipeline(name: str, factors: Sequence[str], **settings: Any) -> Pipeline:
    """Takes a matrix with a column for each factor. Only KNN is sensitive to scale."""
    imputers = [(factor, _imputer(factor), [column]) for column, factor in enumerate(factors)]
    return Pipeline(
        [
            ("impute", ColumnTransformer(imputers)),
            ("scale", StandardScaler() if name == "KNN" else "passthrough"),
            ("learn", learner(name, **settings)),
        ]
    )


def _imputer(factor: str) -> SimpleImputer:
    """Judges leave out property that a party does not have, so it is 0; other gaps get the mode or the mean."""
    trait = factor.removeprefix(DEFENDANT_PREFIX)
    if trait in _PROPERTY or _INPUTS[factor].missing != "unknown":
        return SimpleImputer(strategy="constant", fill_value=0, keep_empty_features=True)
    return SimpleImputer(strategy="most_frequent" if trait in _CATEGORICAL else "mean", keep_empty_features=True)
