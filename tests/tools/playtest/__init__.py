"""Modelled children play the box through its pins, on a fake clock."""
