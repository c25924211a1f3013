"""Users' sheets of plaintiffs, and values as people type them."""
