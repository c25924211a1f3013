"""Each new model's trial against the one in use."""

from warehouse.schema.table import MODEL_VERSION, Column, Table

TRIALS = Table(
    "trials",
    "a model that was trained in this home, and how it did against the one in use on cases that neither had seen",
    ("model", "tried_at"),
    (
        Column("model", "VARCHAR", "The model's name, such as damages."),
        Column("tried_at", "TIMESTAMP", "In UTC."),
        MODEL_VERSION,
        Column("against", "VARCHAR", "The version that was in use; null where there was no trial."),
        Column("decided_cases", "BIGINT", "How many the home held for this model, if it learned from them all."),
        Column("trial_cases", "BIGINT", "The cases that neither had seen."),
        Column("metric", "VARCHAR", "What the losses measure. The lower is the better."),
        Column("new_loss", "DOUBLE", "The new model's."),
        Column("old_loss", "DOUBLE", "That of the model in use."),
        Column("coverage", "DOUBLE", "The share of outcomes within the new model's 80% ranges, where it has any."),
        Column("promoted", "BOOLEAN", "It was put into use."),
        Column("reason", "VARCHAR", "Why, or why not."),
    ),
)
