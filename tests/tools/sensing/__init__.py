"""Plays the sensing board with modelled hands."""
