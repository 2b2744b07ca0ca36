"""Leaves the game in play for another: with the same players, or by way of set-up."""

from random import Random

from engine.deck import UNKNOWN
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import reporting
from firmware.controller.dialogs.set_up import set_up
from firmware.controller.dialogs.track import TITLE, choose_track
from firmware.controller.lists import BACK, Entry, pick
from firmware.controller.narration import changes, narrator_for
from firmware.controller.question import GO_BACK, Dialog, OnUndo, Question, Timeout
from firmware.match.commands import Start
from firmware.match.perform import perform
from firmware.match.rematch import rematch
from firmware.match.saved import Answers
from firmware.match.track import cards_known, has_track, laid_afresh
from firmware.message import message
from firmware.scene.game_state import game_state_of
from firmware.scene.views import Consequence

SAME_PLAYERS = "same-players"
_NEW_GAME = message("menu.new-game")
_OTHER_TRACK = Entry("track", "cards", TITLE)
_FRESH_CARDS = Consequence(None, ("cards", symbols.sign(UNKNOWN)), message("track.learn"))


def new_game(context: Context) -> Dialog[Start | None]:
    no, yes = Entry(False, "no", message("answer.no")), Entry(True, "new", message("menu.new-game.yes"))
    answer = yield pick("new-game", message("menu.new-game.sure"), [no, *same_players(context), yes])
    if answer == SAME_PLAYERS:
        return (yield from _on_a_chosen_track(context, rematch(context.saved)))
    return (yield from set_up(context)) if answer else None


def same_players(context: Context) -> list[Entry]:
    """The entry that offers them, unless the settings have changed since they sat down or they have only a die."""
    saved = context.saved
    if not (saved.answers_played and saved.match and saved.match.follows_pawns):
        return []
    players = rematch(saved).to_game().players
    speech = (message("say.same-players"), *(message(f"colour.{colour}") for colour in players))
    row = tuple(map(symbols.seat, players))
    return [Entry(SAME_PLAYERS, "again", message("menu.new-game.same"), row=row, speech=speech)]


def rematch_answers(context: Context) -> Answers:
    """On another evening, the cards of Race Champions have been laid afresh."""
    answers = rematch(context.saved)
    return laid_afresh(answers, context.settings.game.track) if context.has_just_woken else answers


def start_again(context: Context) -> Dialog[Start]:
    """Nobody is asked whether they are sure, so the new game is only shown. It replaces the old at its first pop."""
    answers = rematch_answers(context)
    while (yield _line_up(context, answers)) == _OTHER_TRACK.value:
        start = yield from _on_a_chosen_track(context, rematch(context.saved))
        if start.dealt or start.just_pop:  # neither begins with the line-up
            return start
        answers = start.answers
    return Start(answers, pops_at_once=True)


def _on_a_chosen_track(context: Context, answers: Answers) -> Dialog[Start]:
    if not has_track(answers.game):
        return Start(answers)
    chosen = yield from choose_track(context, answers, OnUndo.PREVIOUS_QUESTION)
    return Start(answers._replace(track=chosen.track, deck=chosen.deck), chosen.dealt, chosen.just_pop)


def _line_up(context: Context, answers: Answers) -> Question:
    """What the box would show if that game had been started. Not even a robot pops until POP is pressed."""
    chance = Random(context.seed)
    saved = perform(context.saved, Start(answers), chance.choice, chance)
    started = context._replace(saved=saved, game_state=game_state_of(saved))
    report, others = changes.line_up(narrator_for(started.match)), [BACK._replace(value=GO_BACK)]
    if has_track(answers.game):
        others.insert(0, _OTHER_TRACK)
        if not cards_known(answers.track):
            speech = (message("track.learn"), message("track.learn.note"), *report.speech)
            report = report._replace(pictures=(_FRESH_CARDS, *report.pictures), speech=speech)
    question = reporting.with_next_turn(started, report._replace(speech=(_NEW_GAME, *report.speech)))
    choices = (*question.scene.choices, *(entry.as_choice(_NEW_GAME)._replace(by_hand=True) for entry in others))
    scene = question.scene._replace(choices=choices, game_state=started.game_state, colours=saved.colours)
    return question._replace(scene=scene, timeout=Timeout(), on_undo=OnUndo.PREVIOUS_QUESTION)
