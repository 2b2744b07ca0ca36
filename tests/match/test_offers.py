"""One place says what may be done now, and one describes set-up, for the box and the page alike."""

from random import Random

import pytest

from engine.catalogue import GAMES
from engine.rules import COLOURS
from firmware.match.commands import ChooseForDriver, LayTrack, Play, Pop, Stop, Undo
from firmware.match.offers import offers
from firmware.match.perform import perform
from firmware.match.refusals import Refused
from firmware.match.saved import Answers, Saved
from firmware.match.track import BLANK
from firmware.web import set_up
from firmware.wording import text
from tests.playing.setting_up import each_rule_question
from tests.web.home import played_on, started

RULES = {"cars-trouble": {"cars": "2", "side": "3"}, "trouble": {"cars": "2", "side": "2"}, "race-champions": {}}
ROAD_BLOCK = ("works2", "works4") * 3 + ("oil", "mater") * 17 + ("guido",)


def is_taken(saved, command):
    try:
        perform(saved, command, Random(0).choice, Random(0))
    except Refused:
        return False
    return True


def positions(game):
    whole = played_on(started(game, "red green blue", rules=RULES[game], drivers={"blue": "easy"}), 3)
    for count in range(len(whole.match.steps) + 1):
        match = whole.match._replace(steps=whole.match.steps[:count])
        yield whole._replace(match=match)
        if match.winner and not match.over:
            yield whole._replace(match=match.play("stop"))


@pytest.mark.parametrize("game", GAMES)
def test_a_command_is_taken_just_when_it_is_on_offer(game):
    for saved in (Saved(), *positions(game)):
        now, fixes = offers(saved), offers(saved).fixes
        wanted = {
            Pop(): now.due == "pop",
            ChooseForDriver(): now.due == "drive",
            Undo(): now.can_undo,
            Stop(): now.can_stop,
        }
        wanted |= {Play(option.action): True for option in now.options}
        wanted[LayTrack(BLANK)] = bool(fixes and fixes.track)
        for colour in COLOURS:
            wanted[Play(f"turn {colour}")] = bool(fixes and colour in fixes.turn)
            wanted[Play(f"drop {colour}")] = bool(fixes and colour in fixes.drop)
        assert {command: is_taken(saved, command) for command in wanted} == wanted


@pytest.mark.parametrize("game", GAMES)
def test_the_box_and_the_page_ask_about_the_rules_in_the_same_words(boot, game):
    """The box leaves out the answers that would clash, where the page refuses them."""
    rig, on_the_box = boot(game, rules={"warp": "6", "red_one": "on"} if game == "trouble" else None), {}
    for _ in each_rule_question(rig):
        on_the_box[text(rig.view.title)] = {choice.value for choice in rig.scene.choices} - {"other-colours"}
    [rules] = [each["rules"] for each in set_up.form(Answers())["games"] if each["name"] == game]
    on_the_page = {rule["title"]: {value for value, _ in rule["choices"]} for rule in rules}
    assert len(on_the_page) == len(GAMES[game].RULES)
    narrowed = {title for title, values in on_the_page.items() if values != on_the_box.get(title)}
    clashing = {"Warp spaces", "Double Trouble", "A 1 enters too", "Bump your own"}
    assert narrowed == (clashing if game == "trouble" else set())
    assert all(values <= on_the_page[title] for title, values in on_the_box.items())


@pytest.mark.parametrize("detour_sign", ["off", "on"])
def test_the_box_and_the_page_give_the_same_hint_under_the_same_rules(boot, detour_sign):
    rules = {"detour_sign": detour_sign}
    rig = boot("race-champions", track=ROAD_BLOCK, rules=rules)
    rig.play_until(lambda: rig.screen == "track")
    rig.pop()
    on_the_box = text(rig.view.words) if rig.screen == "track-hint" else ""
    on_the_page = set_up.hint({"track": list(ROAD_BLOCK), "rules": rules})
    assert on_the_page["hint"].replace("the underlined card", f"card {on_the_page['card']}") == on_the_box
    assert ("Six road works" in on_the_box) == (detour_sign == "on")
