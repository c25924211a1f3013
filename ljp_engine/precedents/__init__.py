"""Which decided cases are nearest to a case. Nearness is declared, not learned, so it needs no model."""
