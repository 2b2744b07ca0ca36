"""A player with eyes shut, who moves the cars on a board of their own as the box says.

They know the rules and can feel the board, but on a square board they never count a throw: the words must find its end.
"""

from engine.card_names import called, sign_at
from tests.playing.hands import LapHands, RaceHands
from tests.tools.playtest.boards import WAITING

FROM_THE_FRONT = {"only": 0, "front": 0, "second": 1, "middle": 1, "third": 2, "back": -1}
_NAMES_A_CARD = ("land.", "to.", "on.", "between.", "and.", "card-count", "after.", "before.", "with-car")


def phrases(speech):
    """Each phrase's name and what it is filled with. A player's name is as good as their colour."""
    return [(said.key.removeprefix("say.").removeprefix("named."), dict(said.arguments)) for said in speech]


class Ears:
    """What is the same in every game: who is meant, what was popped, and what is only being recalled or asked."""

    who = face = None
    offered = None  # what POP would pick

    def hear(self, speech, signs=()):
        """`signs` are those that lie on the table."""
        self._is_order, self._is_recalled, self._signs = False, False, signs
        heard = phrases(speech)
        self._names = [name for name, _ in heard]
        if self._names[2:3] == ["name"] and self._names[1].startswith("land."):  # a robot is named after its landing
            heard.insert(0, heard.pop(2))
        while heard:
            name, facts = heard.pop(0)
            if name in ("name", "turn", "again", "cars", "other-car", "head-start"):
                self.who = facts["colour"]
            if name.startswith("place."):  # on the podium, so the name that follows is not addressed
                heard.pop(0)
            if name in ("last-move", "only-a-check"):
                self._is_recalled = True
            if name.startswith("face-"):
                self.face = name.removeprefix("face-")
                self._is_order = not self._is_recalled and "pick" not in self._names
            self._obey(name, facts, heard)


class LapEars(Ears, LapHands):
    _landing = None

    def pick(self, offered):
        colour, car, steps = offered
        if car is not None:
            self.board.drive(colour, car, steps)

    def _obey(self, name, facts, rest):
        kind, _, which = name.partition("-")
        following = rest[0][0] if rest else ""
        if name.startswith(("land.", "to.")):
            self._landing = name, facts
        elif name == "ask-stay":
            self.offered = self.who, None, 0
        elif name == "ask-out":
            self._take(self._car_on(self.who, WAITING))
        elif name == "car-on":
            [car] = (car for car, at in enumerate(self.places[self.who]) if self._picture(at) == facts["on_picture"])
            self._take(car)
        elif kind in ("move", "bring", "option") and not self._is_recalled:
            self._take(self._car_called(which))
        elif name == "out" and not self._is_recalled:
            number = int(rest.pop(0)[0][-1]) if self.numbered else None
            self.board.drive(facts["colour"], self._car_on(facts["colour"], WAITING, number), 0)
        elif name == "dropped" or (name == "joins" and following == "cars-on"):
            self._take_off(facts["colour"])
        elif name == "head-start.cars" and not self.numbered:
            for _ in range(facts["count"] - sum(place >= self.board.lap for place in self.places[self.who])):
                self._park(self.who, self._car_on(self.who, WAITING), self.board.lap)
        elif name == "cars":
            self._set_out_as_told(rest)
        elif name.startswith("from.") and following.startswith("to."):
            self._shift(self.who, self._place(name, facts), self._place(*rest.pop(0)))
        elif name.startswith("from.") and not self._is_recalled:
            car = self._car_on(self.who, self._place(name, facts))
            assert car == self._car_called(following.partition("-")[2]), "the place and the name fit different cars"
        elif kind == "car" and following.startswith("to."):
            self._park(self.who, int(which) - 1, self._place(*rest.pop(0)))

    def _take(self, car):
        """Drives it to the landing that has been named, or notes that POP would pick that."""
        start = self.places[self.who][car]
        move = self.who, car, 0 if start == WAITING else self._find_landing(start) - start
        if self._is_order and "ask-out" not in self._names:
            self.pick(move)
        else:
            self.offered = move

    def _car_called(self, which):
        mine, lap = self.places[self.who], self.board.lap
        if which.isdigit():
            return int(which) - 1
        if which == "new":
            return mine.index(WAITING)
        cars = [place for place in mine if place != WAITING and (place >= lap) == which.startswith("lane")]
        order = FROM_THE_FRONT[which.removeprefix("lane").removeprefix("-") or "only"]
        return mine.index(sorted(cars, reverse=True)[order])

    def _find_landing(self, start):
        """A picture or a Warp is the first of its kind ahead. Of a rival's pawns, it is the one nearest the throw."""
        (name, facts), self._landing = self._landing, None
        ahead = range(start + 1, self.board.lap)
        if name == "land.picture":
            return next(place for place in ahead if self._picture(place) == facts["to_picture"])
        if name == "land.warp":
            return next(place for place in ahead if self._spaces.space(self.who, place).mark == "warp")
        if name != "land.bump":
            return self._place(name, facts)
        victim = facts["colour"]
        rivals = [self._from_start(victim, at) for at in self.places[victim] if 0 <= at < self.board.lap]
        return min(rivals, key=lambda place: abs(place - start - int(self.face)))

    def _from_start(self, colour, steps):
        """The place, for the colour that is meant, that lies so many steps past that colour's Start."""
        seats = self._spaces.seats
        return ((seats.index(colour) - seats.index(self.who)) * self._spaces.side + steps) % self.board.lap

    def _picture(self, place):
        return self._spaces.picture_at(self.who, place)

    def _place(self, name, facts):
        way, _, kind = name.partition(".")
        lap, count = self.board.lap, facts.get("count", 1)
        if kind in ("waiting", "lane", "any-lane"):
            return WAITING if kind == "waiting" else lap + count - 1
        if kind != "picture":
            return self._from_start(facts["colour"], {"start": 0, "past": count, "before": -count}[kind])
        side = self._spaces.side
        near = (self._from_start(facts["colour"], steps) for steps in range(-((side - 1) // 2), side // 2 + 1))
        [place] = (place for place in near if self._picture(place) == facts[f"{way}_picture"])
        return place

    def _set_out_as_told(self, rest):
        self._take_off(self.who)
        number = None
        while rest and rest[0][0].startswith(("car-", "cars-", "on.")):
            name, facts = rest.pop(0)
            if name.startswith("car-"):
                number = int(name[-1])
            elif name.startswith("on."):
                self._park(self.who, self._car_on(self.who, WAITING, number), self._place(name, facts))
            elif name == "cars-in-lane":
                for _ in range(facts["count"]):
                    self._park(self.who, self._car_on(self.who, WAITING), self.board.lap)


class RaceEars(Ears, RaceHands):
    """Unknown cards cannot be named, so they count a throw, and check that it ends on a card that fits the words."""

    def _obey(self, name, facts, rest):
        if name.startswith("face-") and self._is_order:
            self._count(int(self.face), rest)
        elif name.startswith("detour-") and not self._is_recalled:
            self._count(-int(name[-1]), rest)
        elif name in ("beside", "on.beside"):
            self.beside.add(self.who)
        elif name in ("missed", "on-sign"):
            self.beside.discard(facts.get("colour", self.who))
        elif name == "to-start":
            self._line_up()
        elif name == "head-start.cards":
            self.put(self.who, [facts["count"]])
        elif name == "joins":
            self.who = facts["colour"]
            self.put(self.who, [0])
        elif name in ("name", "cars") and not {"ask-sign", "ask-again"} & set(self._names):
            self._put_as_told(self._words_for_a_card(rest))

    def _put_as_told(self, words):
        """Outside a throw, the words must fit just one card."""
        if words:
            [card] = self._cards_that_fit(words)
            self.put(self.who, [card])

    def _count(self, steps, rest):
        card = min(max(self.places[self.who][0] + steps, 0), len(self._signs) + 1)
        words = self._words_for_a_card(rest)
        assert card in self._cards_that_fit(words), f"card {card} does not fit {words}"
        self.places[self.who] = [card]

    @staticmethod
    def _words_for_a_card(rest):
        words = []
        while rest and rest[0][0].startswith(_NAMES_A_CARD) and rest[0][0] != "on.beside":
            words.append(rest.pop(0))
        return words

    def _cards_that_fit(self, words):
        """The word "between" does not say which neighbour comes first."""

        def has(place, landmark, facts):
            if landmark == "car":
                return self.places[facts["colour"]] == [place]
            return 0 <= place <= len(self._signs) + 1 and called(sign_at(self._signs, place)) == landmark

        def fits(card):
            count, first = 0, None
            for name, facts in words:
                kind, _, landmark = name.partition(".")
                if kind == "card-count":
                    count = facts["count"]
                elif kind == "between":
                    first = landmark
                elif kind == "and":
                    yield any(has(card - way, first, {}) and has(card + way, landmark, {}) for way in (1, -1))
                else:
                    yield has(card + {"after": -count, "before": count}.get(kind, 0), landmark or "car", facts)

        return [card for card in range(len(self._signs) + 2) if all(fits(card))]


def ears_for(match):
    return RaceEars(match) if match.game.board.shape == "ring" else LapEars(match)


def roll_heard(speech, last_pop):
    """Under Just pop: whether a roll is new, asked about or undone; whose; and its face. A popper needs no naming."""
    heard = dict(phrases(speech))
    if not (face := next((name.removeprefix("face-") for name in heard if name.startswith("face-")), None)):
        return None
    kind = "query" if "last-move" in heard else "undo" if "roll-taken-back" in heard else "new"
    return kind, heard["name"]["colour"] if "name" in heard else last_pop.colour, face
