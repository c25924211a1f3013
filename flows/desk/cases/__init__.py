"""Cases with their predictions, as estimates and pages show them."""
