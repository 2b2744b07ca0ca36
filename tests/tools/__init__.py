"""Programs for the project's upkeep. Each runs with `python -m`."""
