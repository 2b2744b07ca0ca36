"""Ways through set-up, for tests and journeys that are about something else."""


def go_to(rig, screen):
    """By POP alone."""
    rig.play_until(lambda: rig.screen == screen, limit=20)


def answer(rig, *answers):
    for wanted in answers:
        rig.take(wanted)


def board_differs(rig, screen=None):
    """Leaves the picture of the board for its separate questions, and goes on to one of them."""
    go_to(rig, "board-check")
    rig.take(False)
    go_to(rig, screen or rig.screen)


def open_more(rig, *answers):
    rig.play_until(lambda: rig.screen in ("ready", "track"), limit=20)
    answer(rig, "more", *answers)


def seat_each(rig, *sitters):
    """One for each seat, clockwise."""
    go_to(rig, "players")
    answer(rig, "each-seat", *sitters)


def each_rule_question(rig):
    """Stops at every question about a rule, and then takes whichever answer is showing. It ends in More."""
    board_differs(rig)
    while rig.screen != "players":
        yield rig.screen.removeprefix("rule-")
        rig.pop()
    open_more(rig)
    if rig.choice.value == "cars":
        rig.pop()
        yield "cars"
        rig.pop()
    rig.take("house-rules")
    asked = {None}
    while names := [choice.value for choice in rig.scene.choices if choice.value not in asked]:
        asked.add(names[0])
        rig.take(names[0])
        yield names[0]
        rig.pop()
    rig.pop()
