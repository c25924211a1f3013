"""What is stored: the schema, the readers of sources, the DuckDB store and the published Parquet."""
