"""People at the buttons. Each is a coroutine that plays one box for ever, and notes the presses that it can name."""

import asyncio
from itertools import cycle
from random import Random
from typing import NamedTuple

TAP_SECONDS = 0.06
IN_ANIMATION = "press during an animation"
ONE_CAR_EACH = {"game": "cars-trouble", "players": ("red", "green"), "rules": {"cars-trouble": {"cars": "1"}}}


class Press(NamedTuple):
    kind: str
    at: float


class Player:
    def __init__(self, subject, style, seed=0):
        self.subject, self.style = subject, style
        self.presses = []
        self.chance = Random(seed)

    async def press(self, button="pop", kind=None):
        at = self.subject.down(button)
        await asyncio.sleep(TAP_SECONDS)
        self.subject.up(button)
        if kind:
            self.presses.append(Press(kind, at))
        return at

    async def pause(self, least, most):
        await asyncio.sleep(self.chance.uniform(least, most))

    async def until(self, wanted):
        while not wanted(state := self.subject.ask("state")):
            await asyncio.sleep(0.05)
        return state

    async def turn(self):
        """Waits until POP would count, and then long enough for the asking not to have warmed anything up."""
        state = await self.until(lambda state: state["lamp"] and not state["busy"])
        await self.pause(0.1, 0.2)
        return state


def play_together(players, seconds, enough=bool):
    """All play at once, so that whatever else the machine is doing falls on them alike."""

    async def watch():
        while not enough():
            await asyncio.sleep(0.5)

    async def session():
        tasks = map(asyncio.create_task, [watch(), *(player.style(player) for player in players)])
        for ended in (await asyncio.wait(list(tasks), timeout=seconds, return_when=asyncio.FIRST_COMPLETED))[0]:
            ended.result()

    asyncio.run(session())


async def stock_die(player):
    while True:
        await player.pause(0.15, 0.35)
        await player.press(kind="stock")


async def three_buttons(player):
    """For the instant pace."""
    undoes = cycle((True, True, False))
    while True:
        state = await player.turn()
        if state["choosing"]:
            await player.press("next", "NEXT")
            await player.turn()
            await player.press("pop", "take a choice")
            if next(undoes):  # which also brings the choice back
                await player.turn()
                await player.press("undo", "UNDO")
        else:
            at = await player.press()
            after = await player.until(lambda state: not state["busy"])
            if after["popped"] and after["actions"] > state["actions"]:
                player.presses.append(Press("pop", at))


async def one_button(player):
    while True:
        await player.turn()
        await player.press(kind="one-button press")


async def impatient(player):
    """For an animated pace: presses again while the die tumbles, and as soon as it has landed."""
    while True:
        await player.turn()
        at = await player.press()
        state = player.subject.ask("state")
        if not (state["busy"] and state["popped"]):
            continue
        player.presses.append(Press("pop that starts a tumble", at))
        for _ in range(2):
            await player.pause(0.03, 0.14)
            await player.press(kind="press during a tumble")
        await player.until(lambda state: not state["busy"])
        for _ in range(2):
            await player.pause(0.05, 0.15)
            await player.press(kind="ignored press")


async def eager(player):
    """For an animated pace: with one car each, every pop is acted out, and the next press comes meanwhile."""
    player.subject.ask("start", ONE_CAR_EACH)
    while True:
        state = await player.turn()
        await player.press(kind=IN_ANIMATION if state["acting"] else None)


def waking(kind):
    """For a box that dims or blanks after one second."""

    async def style(player):
        while True:
            await player.until(lambda state: state["asleep"])
            await player.pause(0.05, 0.15)
            await player.press(kind=kind)
            await player.pause(0.1, 0.15)
            await player.press("next")  # a woken panel stays on until a press has counted

    return style
