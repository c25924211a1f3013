"""The solatium that each plaintiff claims and is awarded."""
