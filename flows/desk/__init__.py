"""For the person with a case: estimates, explanations, corrections, the report and the export."""
