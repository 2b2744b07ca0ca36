"""The real box on mock pins, a modelled panel and a fake clock. Its workers are served by hand, not by threads."""

from collections import deque
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware.box import Box, Parts
from firmware.controller.buttons import STEADY_SECONDS
from firmware.controller.controller import Controller
from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.devices import bitmaps
from firmware.devices.display import PROBE_SECONDS, QUIET_SECONDS, Display
from firmware.devices.panel import Panel
from firmware.match import fixes
from firmware.match.commands import FixBoard, Play, SetPreference
from firmware.match.history import Car
from firmware.settings.model import BUTTONS, GameSettings, Settings, TableSettings
from firmware.speech.phrases import clip_name
from firmware.storage.saver import RETRY_SECONDS
from firmware.storage.store import Store
from firmware.wording import text
from tests.menu_paths import through_groups

FOUR = "red yellow green blue"
ROLLING = ("tumble", "landed")  # the scenes that ask nothing


@contextmanager
def scenes_shown():
    """Collects, in order and once each, every scene that any box shows meanwhile."""
    scenes, tick = {}, Controller.tick

    def noted(controller, now):
        frame = tick(controller, now)
        scenes[frame.scene] = None
        return frame

    with patch.object(Controller, "tick", noted):
        yield scenes


def settings(
    game="cars-trouble",
    players="red green",
    pace="instant",
    buttons=3,
    track=(),
    rules=None,
    numbered=False,
    language=None,
    picture_spaces=False,
    **more,
):
    return Settings(
        game=GameSettings(game, tuple(players.split()), tuple(track)),
        table=TableSettings(pace, buttons, numbered_cars=numbered, language=language, picture_spaces=picture_spaces),
        rules={game: rules or {}},
    )._replace(**more)


def is_called(choice, wanted):
    """Whether a choice has that value, is the car on that place, or has that label in any letter case."""
    label = getattr(choice.view, "label", None)
    value = choice.value.place if isinstance(choice.value, Car) else choice.value
    return value == wanted or (label is not None and text(label).lower() == str(wanted).lower())


class Voice:
    def __init__(self):
        self.fault, self.volume, self.is_resting = None, None, False
        self.plays_effects = False
        self.said, self.played, self.remarks = [], [], []
        self.hush()

    @property
    def saying(self):
        return " ".join(self.phrases)

    @property
    def clips(self):
        """What is being said, whatever its words."""
        return " ".join(map(clip_name, self.speech))

    def set_volume(self, level):
        self.volume = level

    def rest(self):
        self.is_resting = True

    def say(self, speech):
        """The commentator's remark, with the name before it, is kept apart from the instructions."""
        keys = [said.key for said in speech[-2:]]
        words_of_remark = keys[-1].startswith("say.remark.") and 1 + keys[0].endswith(".name")
        speech, remark = speech[: len(speech) - words_of_remark], speech[len(speech) - words_of_remark :]
        self.is_resting, self.remark = False, remark
        self.remarks += [remark] * bool(remark)
        self.speech, self.phrases = speech, [text(said) for said in speech]
        self._unheard = speech
        self.said.append(self.saying)

    def play(self, sounds):
        self.played += sounds

    def hush(self):
        self.speech, self.phrases, self.remark, self._unheard = (), [], (), ()

    def listen(self):
        """What is being said, unless it has been listened to already. Whatever it cut short was never heard."""
        speech, self._unheard = self._unheard, ()
        return speech

    def close(self):
        self.hush()


class Page:
    """Stands in for a page that the menu turns on and off. It opens no port."""

    is_always_on = has_listener = False
    problem = None
    invitations = 0

    def invite(self):
        self.invitations += 1

    def forget(self):
        pass

    def publish(self, snapshot):
        pass

    def sound(self, cue, language):
        pass


class Rig:
    def __init__(self, folder, given=None, seed=1, plugged=True, store=Store, model=None, make_box=Box, **parts):
        self.folder, self.settings = folder, given or settings()
        self.now = 100.0
        self.presses = 0  # of any button, so far
        self.chance = Random(seed)
        self.rolls = deque()  # faces that the die will give before it turns to chance
        self.voice, self.page = Voice(), Page()
        self.snapshots = deque(maxlen=100)
        self.saving = True  # False holds every save back, as a slow card would
        self.model = model or PanelModel(self.settings.panel.driver, self.settings.panel.address)
        self.model.plugged = plugged
        self.factory = MockFactory(pin_class=MockPWMPin)
        self.factory.ticks_diff = lambda later, earlier: 0  # on the fake clock, no edge is told late
        self._store, self._make_box, self._parts = store, make_box, parts
        self.boot()

    def boot(self):
        with behind_smbus(self.model):
            self.display = Display(Panel(self.settings.panel, lambda: self.factory))
        self.store = self._store(self.folder)
        parts = Parts(self.settings, self.display, self.factory, self.store, voice=self.voice, chance=self.chance)
        parts = parts._replace(clock=lambda: self.now, roll_die=self._die, page=self.page)
        self.box = self._make_box(parts._replace(**self._parts))
        self._probe_at, self._retry_at = self.now + PROBE_SECONDS, self.now
        for button in set(BUTTONS) & set(self.settings.pins.inverted):
            self.edge(button, False)
        self.settle()

    def restart(self, given=None):
        """Stops without the tidy shutdown, and boots again."""
        self.close()
        self.model.power_cycle()
        self.settings = given or self.settings
        self.boot()

    def close(self):
        self.box.controls.close()

    def _die(self, faces):
        return str(self.rolls.popleft()) if self.rolls else self.chance.choice(faces)

    # Time

    def settle(self):
        """Runs the game's thread and both workers until none has anything to do at this instant."""
        for _ in range(1000):
            self._tick()
            if self.saving:
                self.box.saver.serve()
            probe = self.now >= self._probe_at
            self.display.serve(probe)
            if probe:
                self._probe_at = self.now + PROBE_SECONDS
            self._tick()
            self.display.serve()
            if self._deadline > self.now and not (self.busy and self.saving and self._deadline > self.now + 9):
                return
        raise AssertionError("the box never comes to rest")

    def _tick(self):
        self._deadline = self.box.tick()
        if self.frame.scene.name not in ROLLING:
            self._asking = self.frame
        if not self.snapshots or self.snapshots[-1] is not self.frame.snapshot:
            self.snapshots.append(self.frame.snapshot)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := min(self._deadline, self._probe_at, self.now + RETRY_SECONDS)) < end:
            self._pass_time(due)
        self._pass_time(end)

    def _pass_time(self, until):
        if until - self.now >= QUIET_SECONDS:
            self.display.serve(quiet=True)
        self.now = until
        self.settle()

    def ready(self):
        """Waits until the POP lamp is lit, or would be if it were fitted and not being checked."""
        for _ in range(2000):
            if self._lamp_invites() and not self.busy:
                return
            self.wait(min(self._deadline - self.now, 1))
        raise AssertionError(f"the lamp never lights at {self.screen}")

    def _lamp_invites(self):
        pins = self.settings.pins
        if pins.lamp is None or self.frame.signal_lamps is not None:
            return self.frame.invites_pop
        return self.lit("lamp") != ("lamp" in pins.inverted)

    # Buttons

    def pin(self, part):
        return self.factory.pin(getattr(self.settings.pins, part))

    def edge(self, button, is_down):
        pin = self.pin(button)
        self.presses += is_down
        pin.drive_low() if is_down != (button in self.settings.pins.inverted) else pin.drive_high()
        self.settle()

    def down(self, button="pop"):
        """And for just long enough to be believed."""
        self.edge(button, True)
        self.wait(STEADY_SECONDS)

    def up(self, button="pop"):
        self.edge(button, False)

    def press(self, button="pop", seconds=0.05):
        self.edge(button, True)
        self.wait(seconds)
        self.up(button)
        self.wait(0.03)

    def pop(self, *faces):
        """Presses POP when the lamp says so: once, or once for each face that the die should give."""
        for face in faces or [None]:
            self.rolls.extend([face] if face else [])
            self.ready()
            self.press()
        while self.busy and self.saving:
            self.wait(self._deadline - self.now)

    def undo(self):
        """A deliberate press, which is no double tap."""
        self.wait(self.frame.pace.quiet)
        self.press("undo")

    def take(self, wanted):
        """Steps to the choice with that value or that label, by NEXT or by waiting, and takes it."""
        self.ready()
        for _ in self.scene.choices:
            if is_called(self.choice, wanted):
                return self.pop()
            self.step()
        raise AssertionError(f"{self.screen} does not offer {wanted!r}")

    def step(self):
        if self.settings.table.scan:
            cursor, gives_up_at = self.frame.moment.cursor, self.now + 120
            while self.frame.moment.cursor == cursor:
                assert self.frame.until < gives_up_at, "the cursor never moves"
                self.wait(self.frame.until - self.now)
        elif self.one_button:
            self.press(seconds=max(self.settings.table.hold_seconds / 2, 0.5) + 0.1)
        else:
            self.press("next")

    def menu(self, *path):
        button = "pop" if self.one_button else "next"
        self.down(button)
        for _ in range(200):
            if self.screen != "menu-gate":
                self.wait(self.settings.table.hold_seconds / 4)
        self.up(button)
        self.wait(0.03)
        for wanted in (True, *through_groups(self.box.controller, path)):
            self.take(wanted)

    def next_picture(self):
        shown = self.frame.moment.page
        while self.frame.moment.page == shown:
            assert self.frame.until < self.now + 10, "no other picture comes"
            self.wait(self.frame.until - self.now)

    def start(self):
        """Accepts every default until a game is on."""
        while not self.match:
            self.pop()
        return self

    def arrange(self, *actions):
        """Plays fixes and other actions that are not pops, as the page would."""
        for action in actions:
            self.remote(Play(action))
        return self

    def place(self, places):
        """Each colour's places, in the order of its cars' numbers, as the page's Fix sends them."""
        self.remote(FixBoard(fixes.number_cars(places)))

    def remote(self, command):
        self.box.controller.command(command, self.stamp, self.now)
        self.settle()

    def prefer(self, name, value):
        """Sets a preference without going through the menu."""
        self.remote(SetPreference(name, value))

    def play_until(self, done, limit=6000):
        for _ in range(limit):
            if done():
                return
            self.pop()
        raise AssertionError(f"still at {self.screen} after {limit} presses")

    # What can be seen

    @property
    def scene(self):
        """The question that is showing, or that lies under a tumbling die."""
        return self._asking.scene

    @property
    def choice(self):
        return self.scene.choices[self._asking.moment.cursor]

    @property
    def view(self):
        return self.choice.view

    @property
    def picture(self):
        """What is on the panel at this instant."""
        return self.frame.scene.picture_at(self.frame.moment)

    @property
    def pictures(self):
        return getattr(self.view, "pictures", (self.view,))

    @property
    def screen(self):
        return self.scene.name

    @property
    def frame(self):
        return self.box.frame

    @property
    def busy(self):
        return self.frame.is_busy

    @property
    def saved(self):
        return self.box.controller.saved

    @property
    def stamp(self):
        return self.box.controller.stamp

    @property
    def one_button(self):
        buttons = self.settings.table.buttons
        return buttons == 1 if buttons else not self.saved.preferences.three_buttons

    @property
    def match(self):
        return self.saved.match

    @property
    def actions(self):
        return list(self.match.actions)

    @property
    def state(self):
        return self.match.game.describe(self.match.position)

    def cars(self, colour):
        return self.state["players"][colour]["cars"]

    def lit(self, part):
        return bool(self.pin(part).state)

    def image(self):
        return bitmaps.unpack(self.model.bitmap())
