"""What the bench may ask of a running program, besides pressing its buttons."""

import sys
import threading
from functools import cache
from queue import SimpleQueue
from time import monotonic, sleep
from traceback import walk_stack


def roll(times):
    """Animates the stock die as fast as it will go, and says when each frame was done."""
    from tests.tools.bench.inside import stock_die

    ends = []
    for _ in range(times):
        stock_die.roll()
        ends.append(monotonic())
    return ends


def state():
    """What a press would meet."""

    def read(box, now):
        frame, match = box.frame, box.controller.saved.match
        return {
            "busy": frame.is_busy,
            "asleep": frame.is_asleep,
            "lamp": frame.invites_pop,
            "screen": frame.scene.name,
            "choosing": frame.is_choosing,
            "acting": bool(frame.script),
            "actions": len(match.actions),
            "popped": bool(match.steps and match.steps[-1].face),
            "turn": match.position.turn,
        }

    return _on_game_thread(read)


def start(changes):
    """Starts a game, with these changes to set-up's answers."""

    from firmware.match.commands import Start

    def run(box, now):
        controller = box.controller
        controller.command(Start(controller.saved.answers._replace(**changes)), controller.stamp, now)

    _when_shown(run)


def arrange(*actions):
    """Plays fixes, as the page would."""
    from firmware.match.commands import Play

    for action in actions:
        _when_shown(lambda box, now, action=action: box.controller.command(Play(action), box.controller.stamp, now))


def prefer(name, value):
    from firmware.match.commands import SetPreference

    _when_shown(lambda box, now: box.controller.command(SetPreference(name, value), box.controller.stamp, now))


def play(games, changes):
    """Starts games and presses POP to the end of each. Returns the number of the last.

    The presses go in above the debouncing, which would let only twenty through in a second.
    """
    from firmware.controller.buttons import Intent

    def press(box, now):
        if not (over := box.controller.saved.match.over):
            box.controller.press(Intent("press", "pop"), now)
            box.controller.press(Intent("release", "pop"), now)
        return over

    for _ in range(games):
        start(changes)
        while not _when_shown(press):
            pass
    return _on_game_thread(lambda box, now: box.controller.saved.match.number)


def act(count):
    """Plays so many actions, and returns once the last is saved."""
    from firmware.match.commands import Play, Pop

    def run(box, now):
        controller = box.controller
        options = controller.saved.match.position.options
        controller.command(Play(options[0]) if options else Pop(), controller.stamp, now)

    for _ in range(count):
        _when_shown(run)
    _when_shown(lambda box, now: None)


def bytes_saved():
    """What the save's thread has sent to the disk, by the kernel's count. The modelled bus's log is not in it."""
    [saver] = (thread for thread in threading.enumerate() if thread.name == "save")
    with open(f"/proc/self/task/{saver.native_id}/io") as counts:
        return int(dict(line.split() for line in counts)["write_bytes:"])


def _is_busy(box):
    return box.frame.snapshot.stamp != box.controller.stamp


def _when_shown(job):
    while (result := _on_game_thread(lambda box, now: "busy" if _is_busy(box) else job(box, now))) == "busy":
        sleep(0.0003)
    return result


def _on_game_thread(job):
    box, answers = _box(), SimpleQueue()
    box.post(lambda now: answers.put(job(box, now)))
    return answers.get()


@cache
def _box():
    """From the game thread's stack, which may change while it is walked."""
    from firmware.box import Box

    while True:
        for frame, _ in walk_stack(sys._current_frames()[threading.main_thread().ident]):
            if frame.f_code is Box.run.__code__:
                return frame.f_locals["self"]
