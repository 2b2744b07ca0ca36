"""The head start that evens a game of two drivers. `python -m tests.tools.fair_starts` writes this file."""

# For each edition, and each weaker and stronger driver: with one car each, with two, and so on.
FAIR_STARTS: dict[str, dict[tuple[str, str], tuple[float, ...]]] = {
    "cars-trouble": {
        ("random", "easy"): (0, 0, 0.5, 0.75),
        ("random", "normal"): (0, 0.5, 0.75, 1),
        ("random", "hard"): (0, 0.5, 1, 1),
        ("little", "normal"): (0, 0, 0, 0.5),
        ("little", "hard"): (0, 0, 0.5, 0.75),
    },
    "trouble": {
        ("random", "easy"): (0, 0, 0, 0),
        ("random", "normal"): (0, 0, 0.25, 0.5),
        ("random", "hard"): (0, 0.25, 0.25, 1),
        ("little", "normal"): (0, 0, 0, 0),
        ("little", "hard"): (0, 0, 0.25, 0.25),
    },
    "trouble-warp": {
        ("random", "easy"): (0, 0, 0, 0),
        ("random", "normal"): (0, 0, 0, 0),
        ("random", "hard"): (0, 0.25, 0.75, 1),
        ("little", "normal"): (0, 0, 0, 0),
        ("little", "hard"): (0, 0, 0.75, 1),
    },
    "maedn": {
        ("random", "easy"): (0, 0.25, 0.25, 0.75),
        ("random", "normal"): (0, 0.25, 0.75, 1),
        ("random", "hard"): (0, 0.25, 1, 1),
        ("little", "normal"): (0, 0, 0, 0.25),
        ("little", "hard"): (0, 0, 0.5, 1),
    },
    "mens-erger-je-niet": {
        ("random", "easy"): (0, 0.25, 0.75, 1),
        ("random", "normal"): (0, 0.25, 0.75, 1),
        ("random", "hard"): (0, 0.5, 1, 1),
        ("little", "normal"): (0, 0, 0, 0.25),
        ("little", "hard"): (0, 0, 0.5, 0.75),
    },
}
