"""One run of the bench: its scratch folder, and the processes that it starts."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from random import Random

from engine.rules import COLOURS
from firmware.match.history import Match
from firmware.match.saved import Answers, Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import Settings
from firmware.storage.store import Store
from tests.tools.bench.subject import BenchError, Subject

HERE = Path(__file__).parent
TEMPLATE = HERE.parents[2] / "firmware/settings/template.toml"
FAST, SLOW = 400_000, 100_000
SYNC_MS = 200
ACTIONS = 1000


class Lab(ExitStack):
    """`effort` scales how long each figure is sampled for; 1 is the full run."""

    def __init__(self, effort=1.0):
        super().__init__()
        self.effort = effort
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
        self._subjects = []
        self.callback(self.stop_all)
        # An installed program has its bytecode, so both get a cache that `warm_up` fills.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GPIOZERO", "PYTHON"))}
        self.environment = inherited | {
            "PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"),
            "PYTHONWARNINGS": "ignore",
            "WATCHDOG_USEC": "15000000",  # as the unit sets it
        }

    def scaled(self, amount, least=1):
        return max(round(amount * self.effort), least)

    def warm_up(self):
        self.stock().ready().stop()
        self.firmware().ready().ask("state")
        self.stop_all()

    def stock(self, hertz=FAST, driver="ssd1306"):
        return self._start(self._home(), ["stock", driver], hertz, driver, {})

    def firmware(self, hertz=FAST, driver="ssd1306", slow_syncs=False, state=None, **sections):
        """`victory-lane run`, resuming `state` or the long game. Each other keyword is a section of the settings."""
        home = self._home()
        shutil.copytree(state or self.long_game, home / "state")
        text = _settings_text(sections | ({} if driver == "ssd1306" else {"panel": {"driver": driver}}))
        for name in ("settings.toml", "state/last-good-settings.toml"):
            (home / name).write_text(text)
        arguments = ["run", "--config", str(home / "settings.toml"), "--state-dir", str(home / "state")]
        return self._start(home, arguments, hertz, driver, {"LD_PRELOAD": self._slow_sync} if slow_syncs else {})

    def stop_all(self):
        while self._subjects:
            self._subjects.pop().stop()

    def _home(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def _start(self, home, arguments, hertz, driver, environment):
        self._subjects.append(Subject(home, arguments, hertz, driver, self.environment | environment))
        return self._subjects[-1]

    @cached_property
    def long_game(self):
        """A save of a four-player game that has reached a choice after ACTIONS actions."""
        answers = Answers("trouble", COLOURS).with_rule("side", "16")
        matches = map(partial(_played, answers.to_game()), count())
        match = next(match for match in matches if match.position.options and not match.winner)
        store = Store(self.folder / "long-game")
        store.write(with_settings(Saved(), Settings())._replace(answers=answers, answers_played=True, match=match))
        return self.folder / "long-game"

    @cached_property
    def _slow_sync(self):
        if not shutil.which("cc"):
            raise BenchError("slowing the disk's syncs needs a C compiler: install gcc")
        library = str(self.folder / "slow_sync.so")
        command = ["cc", "-shared", "-fPIC", f"-DSYNC_MS={SYNC_MS}", "-o", library, HERE / "slow_sync.c"]
        subprocess.run(command, check=True)
        return library


def _played(game, seed):
    match, chance = Match(1, game, {}, {}), Random(seed)
    while len(match.steps) < ACTIONS and not match.winner:
        match = match.play(chance.choice(match.position.options or [f"pop {face}" for face in game.faces]))
    return match


def _settings_text(sections):
    """The installed settings file, with keys added under their headings."""
    text = TEMPLATE.read_text()
    for section, keys in sections.items():
        lines = "".join(f"{key} = {str(value).lower()}\n" for key, value in keys.items())
        before, heading, after = text.partition(f"\n[{section}]")
        rest_of_line, _, after = after.partition("\n")
        text = f"{before}{heading}{rest_of_line}\n{lines}{after}"
    return text
