"""The figures in the paper's Tables 6 to 16: 483 plaintiffs at Taichung District Court, in units of 10,000 TWD."""

from typing import Any


def _errors(mse: float, rmse: float, r2: float) -> dict[str, float]:
    return {"mse": mse, "rmse": rmse, "r2": r2}


def _subsets(**by_method: tuple[float, int]) -> dict[str, dict[str, float]]:
    return {method: {"r2": r2, "count": count} for method, (r2, count) in by_method.items()}


PUBLISHED: dict[str, dict[str, Any]] = {
    "KNN": {
        "selection": _subsets(all=(0.3838, 34), SFS=(0.5709, 7), SBS=(0.3683, 13)),
        "factors": [
            "spouse_plaintiffs",
            "victim_age",
            "relatives_supported",
            "motorcycles",
            "defendant_monthly_income_twd",
            "defendant_disadvantaged",
            "claimed_twd",
        ],
        "settings": {"metric": "manhattan", "n_neighbors": 5, "weights": "distance"},
        "untuned": _errors(1138.5934, 33.7430, 0.5709),
        "training": _errors(77.8977, 8.8259, 0.9785),
        "test": _errors(762.1359, 27.6068, 0.7128),
        "importance": {"claimed_twd": 0.8105, "victim_age": 0.3685, "defendant_monthly_income_twd": 0.3205},
    },
    "CART": {
        "selection": _subsets(all=(0.5354, 34), SFS=(0.7173, 7), SBS=(0.6140, 3)),
        "factors": [
            "parent_plaintiffs",
            "child_plaintiffs",
            "victim_age",
            "defendant_children_raised",
            "defendant_investments",
            "total_claimed_twd",
            "claimed_twd",
        ],
        "settings": {"criterion": "absolute_error", "max_depth": 17, "min_samples_split": 2},
        "untuned": _errors(750.0399, 27.3868, 0.7173),
        "training": _errors(87.2880, 9.3428, 0.9759),
        "test": _errors(750.0399, 27.3868, 0.7173),
        "importance": {
            "claimed_twd": 1.1063,
            "total_claimed_twd": 0.2680,
            "victim_age": 0.2432,
            "child_plaintiffs": 0.0793,
            "parent_plaintiffs": 0.0647,
        },
    },
    "RF": {
        "selection": _subsets(all=(0.6713, 34), RFECV=(0.7201, 13)),
        "factors": [
            "parent_plaintiffs",
            "child_plaintiffs",
            "plaintiffs",
            "victim_age",
            "is_parent",
            "education",
            "monthly_income_twd",
            "real_estate",
            "defendant_education",
            "defendant_monthly_income_twd",
            "defendant_real_estate",
            "total_claimed_twd",
            "claimed_twd",
        ],
        "settings": {
            "criterion": "squared_error",
            "max_depth": 16,
            "max_features": "sqrt",
            "min_samples_split": 2,
            "n_estimators": 200,
        },
        "untuned": _errors(742.6653, 27.2518, 0.7201),
        "training": _errors(122.6508, 11.0747, 0.9661),
        "test": _errors(728.9268, 26.9986, 0.7253),
        "importance": {
            "claimed_twd": 0.3327,
            "child_plaintiffs": 0.1254,
            "total_claimed_twd": 0.0712,
            "defendant_monthly_income_twd": 0.0577,
            "victim_age": 0.0447,
            "parent_plaintiffs": 0.0343,
        },
    },
}
