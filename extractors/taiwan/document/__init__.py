"""A document's parts and people: sections, parties, their relations, and the kind of suit."""
