"""The dialogs in progress. A menu or a notice lies on top of the game's own, and only the top one shows."""

from collections.abc import Callable
from math import inf

from firmware.controller.dialogs.phones import PAIRING
from firmware.controller.outlets import Page
from firmware.controller.prompt import Prompt
from firmware.controller.question import Context
from firmware.scene.scene import Sounds, Speech
from firmware.scene.views import Invitation

_INVITE_SECONDS = 20.0  # asking again keeps the code good, and gets a new one from a server that has been replaced


class Stage:
    def __init__(
        self, prompts: list[Prompt], sound: Callable[[Sounds, Speech, Prompt], None], page: Page | None
    ) -> None:
        self._prompts, self._sound, self._page = prompts, sound, page
        self._invited_at = -inf
        self.announce()

    @property
    def prompt(self) -> Prompt:
        return self._prompts[-1]

    @property
    def covers_game(self) -> bool:
        return len(self._prompts) > 1

    @property
    def game_prompt(self) -> Prompt:
        return self._prompts[0]

    @property
    def is_pairing(self) -> bool:
        return self.prompt.scene.name == PAIRING

    @property
    def invites_at(self) -> float:
        return self._invited_at + _INVITE_SECONDS if self.is_pairing else inf

    def begin(self, prompt: Prompt) -> None:
        """The game's next dialog. It ends all others but pairing, which is not about the game."""
        pairing = [self.prompt] if self.is_pairing else []
        self._prompts = [prompt]
        self.announce()
        self._prompts += pairing

    def cover(self, prompt: Prompt) -> None:
        self._prompts.append(prompt)
        self.announce()

    def cover_game(self, prompt: Prompt) -> None:
        """Takes the place of whatever lay on top of the game."""
        self._prompts[1:] = [prompt]
        self.announce()

    def uncover(self, now: float) -> None:
        self._prompts.pop()
        self.prompt.show(now, wait=0)
        self.remind()

    def remind(self) -> None:
        """Asks a question that has been asked before."""
        prompt = self.prompt
        speech = prompt.scene.speech[-1:] if prompt.question.is_told_once else prompt.scene.speech
        self._sound(("step",), speech + prompt.choice.speech, prompt)

    def refresh(self, context: Context) -> None:
        """Lets the game's own question take in a change of the preferences."""
        self.game_prompt.refresh(context)

    def step(self, now: float, by_hand: bool) -> None:
        self.prompt.step(now, by_hand)
        audible = by_hand or self.prompt.question.choosing
        self._sound(("step",) if audible else (), self.prompt.choice.speech, self.prompt)

    def announce(self) -> None:
        scene = self.prompt.scene
        self._sound(scene.sounds or ("step",), scene.speech + self.prompt.choice.speech, self.prompt)
        self._invited_at = -inf

    def renew_invitation(self, now: float) -> None:
        if self._page and now >= self.invites_at:
            self._invited_at = now
            self._page.invite()

    def invited(self, invitation: Invitation) -> None:
        for prompt in self._prompts:
            if prompt.scene.name == PAIRING:
                prompt.replace_view(invitation)
