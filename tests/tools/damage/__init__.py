"""Damages a state folder in every way in turn, and starts the box on it."""
