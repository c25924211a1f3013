"""Prefect flows, the `ljp` command, settings and reports: the wiring of the other three packages."""
