"""Sentences for pieces that come into the game, move, or change their state."""

from cli.prose.english import capital
from cli.prose.story.line import Line
from cli.prose.story.naming import Naming
from cli.prose.story.places import Places
from dsl.model.ruleset import FACE_UP
from tablerules.playing import events as e


class Movements:
    def __init__(self, naming: Naming, places: Places) -> None:
        self.naming, self.places = naming, places
        self.lang, self.labels = naming.lang, naming.labels

    def put(self, event: e.Moved, to_all: bool = False) -> Line:
        lang, places, target = self.lang, self.places, event.target
        made = self.naming.listed(event.pieces, 1)
        if target.storage.name not in places.only_ones:
            whose = lang.text("each player") if to_all else ""
            return Line(self._going(made, event, None, places.place(target, whose)), "dim")
        if to_all:
            return Line(lang.text("Each player gets {pieces}.", pieces=made), "dim")
        who = places.holder(target)
        return Line(lang.text("{name} gets {pieces}.", name=who, pieces=made), "dim")

    def move(self, event: e.Moved, whence: bool = True) -> Line:
        if event.source is None:
            return self.put(event)
        source = self.places.holder(event.source) if whence else None
        moved = self.naming.in_prose(event.pieces)
        return Line(self._going(moved, event, source, self._target(event)))

    def _target(self, event: e.Moved) -> str:
        if not event.to_bottom:
            return self.places.holder(event.target)
        return self.lang.text("the bottom of {place}", place=self.places.place(event.target))

    def _going(self, pieces: str, event: e.Moved, source: str | None, target: str) -> str:
        count, way = len(event.pieces), {"pieces": pieces, "source": source, "target": target}
        if source is None:
            told = self.lang.plural(
                "{pieces} goes to {target}.", "{pieces} go to {target}.", count, **way
            )
        else:
            told = self.lang.plural(
                "{pieces} goes from {source} to {target}.",
                "{pieces} go from {source} to {target}.",
                count,
                **way,
            )
        return capital(told)

    def picked_goes(self, event: e.Moved) -> str:
        """Of pieces that the sentence before has named."""
        assert event.source
        return self.lang.plural(
            "It goes from {source} to {target}.",
            "They go from {source} to {target}.",
            len(event.pieces),
            source=self.places.holder(event.source),
            target=self._target(event),
        )

    def changes(self, event: e.Changed) -> list[str]:
        lang, labels, before, after = self.lang, self.labels, event.before, event.after
        about = {"place": self.places.place(event.zone), "card": self.naming.unmarked(after)}
        said = []
        for name, value in after.attributes.items():
            if value == before.attributes[name]:
                continue
            about["state"] = labels.name(value if isinstance(value, str) else name)
            if before.face_up != after.face_up and name == FACE_UP:
                up = lang.text("In {place}, {card} is turned face up.", **about)
                down = lang.text("In {place}, {card} is turned face down.", **about)
                said.append(up if value else down)
            elif value is False:
                said.append(lang.text("In {place}, {card} is no longer {state}.", **about))
            elif isinstance(value, bool | str):
                said.append(lang.text("In {place}, {card} is now {state}.", **about))
            else:
                said.append(lang.text("In {place}, {card} now has {state} {n}.", **about, n=value))
        return said or [lang.text("In {place}, {card} stays as it is.", **about)]
