"""Keeps `make test` quick: of a test that plays whole games, it runs one case, and `make sweep` runs the others."""

import pytest


def first_is_quick(cases):
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.sweep) for case in others)]
