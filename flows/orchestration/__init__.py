"""Prefect's side: its server, and the deployment that keeps the schedule."""
