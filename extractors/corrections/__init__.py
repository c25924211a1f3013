"""A person's corrections: reading what was typed, the rules for it, and laying it over extracted rows."""
