"""Every table, column and record that crosses a stage, each defined once. `catalog` lists the tables."""
