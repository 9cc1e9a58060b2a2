"""A ruleset with its players seated: names, bots, and the machine compiled for that many."""

import json
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from dsl.atoms import atom, clean
from dsl.bots import OPTIMAL, SMART, read_bot
from dsl.diagnostics import UsageError, suggest
from dsl.limits import FORMAT
from dsl.model.ruleset import BotSpec, Holder
from interpreter.machine.nodes import Choosing, Tell
from interpreter.play.bots import Bot
from interpreter.play.errors import GameError
from interpreter.play.events import TOLD, DealBegan, Event
from interpreter.play.game import DEFAULT_MAX_STEPS, Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.log_format import Record
from interpreter.play.program import Program
from interpreter.play.random import Stream
from interpreter.play.runner import play
from interpreter.play.script import Rolls
from interpreter.play.short_labels import ways_to_pick
from interpreter.play.values import Address, Piece
from tablerules import shell
from tablerules.cheats import cheat_warnings
from tablerules.playing.gestures import stacks_read_through
from tablerules.playing.given import Players, counted_from_one, numbered_names, player_names
from tablerules.ruleset import Ruleset

if TYPE_CHECKING:
    from interpreter.equilibrium.bot import OptimalWithSecrets
    from interpreter.search.smart import Smart
    from interpreter.solver.optimal import Optimal

FUNCTION = "(function)"
LOG_FORMAT = FORMAT

_programs: WeakValueDictionary[object, Program] = WeakValueDictionary()
_searches: WeakValueDictionary[Program, "Smart"] = WeakValueDictionary()
_latest_searches = deque["Smart"](maxlen=4)  # Or a loop over games would compile for each.


class Table:
    """`bot` plays in every seat that `bots` does not name by its number or its player."""

    def __init__(
        self,
        ruleset: Ruleset,
        players: Players = None,
        bot: str | Bot | None = None,
        bots: Mapping[int | str, str | Bot] | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
    ) -> None:
        rules = ruleset.checked.rules
        self.ruleset = ruleset
        self.names = player_names(ruleset, players)
        self.max_steps = counted_from_one(max_steps, "`max_steps`")
        self.bots = [self._bot(bot) if bot else Bot(rules.bot)] * len(self.names)
        for who, given in (bots or {}).items():
            self.bots[self.seat_of(who)] = self._bot(given)
        self.has_functions = any(seated.prefer for seated in self.bots)
        self.machine = self.compiled = ruleset.compiled(len(self.names))
        self.optimal = self._seat_optimal()
        self.program = Program(self.machine)
        self._seat_smart()

    def __reduce__(self) -> tuple[Any, ...]:
        """It is compiled afresh from its rules."""
        bots = {
            seat: bot if bot.spec.text == FUNCTION else bot.spec.text
            for seat, bot in enumerate(self.bots, 1)
        }
        return shared_table, (self.ruleset, self.names, None, bots, self.max_steps)

    def __copy__(self) -> "Table":
        twin = object.__new__(Table)
        vars(twin).update(vars(self))
        return twin

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.program)

    def share_program(self) -> None:
        """With other tables of the same rules and size, so that it is made ready only once."""
        if self.optimal:  # Its policy is for the nodes of its own machine.
            return
        source = self.ruleset.checked.rules.span.source  # Errors name its lines.
        key = (json.dumps(self.ruleset.to_dict()), source.name, source.text, len(self.names))
        self.program = _programs.setdefault(key, self.program)
        self.machine = self.compiled = self.program.machine
        self._seat_smart()

    @property
    def smart(self) -> "Smart":
        """The search, whether or not a bot here uses it. Tables of one program share it."""
        from interpreter.search.smart import Smart

        rules = self.ruleset.checked.rules
        if (found := _searches.get(self.program)) is None:
            found = _searches.setdefault(
                self.program, Smart(self.program, rules.score, rules.play_for)
            )
            _latest_searches.append(found)
        self._smart = found  # Whoever has the program keeps it.
        return found

    def is_smart(self, bot: Bot) -> bool:
        """In a game of pure chance no bot is, since none is ever asked."""
        named = _names_smart(bot.spec, self.ruleset)
        return named and any(isinstance(node, Choosing) for node in self.machine.nodes)

    @property
    def has_smart(self) -> bool:
        return any(map(self.is_smart, self.bots))

    @property
    def searches(self) -> bool:
        """Whether a bot goes by a game's past, which only the interpreter keeps."""
        return any(bot.search for bot in self.bots)

    def smart_bots(self, people: Collection[int] = ()) -> list[BotSpec]:
        """Each different one, in the seats that these people leave."""
        bots = (bot for seat, bot in enumerate(self.bots) if seat not in people)
        return list(dict.fromkeys(bot.spec for bot in bots if self.is_smart(bot)))

    def learn(self, spec: BotSpec, progress: Callable[[float], None] | None = None) -> None:
        """Does now what the search would otherwise do at its first move."""
        self.smart.prepare(spec, progress)

    def _seat_smart(self) -> None:
        self.bots = [Bot(b.spec, search=self.smart) if self.is_smart(b) else b for b in self.bots]

    @property
    def pieces(self) -> list[Piece]:
        """By variety."""
        return self.program.wording.pieces

    @property
    def labels(self) -> list[str]:
        """By variety: what a person types for a piece."""
        return self.program.wording.typed

    @cached_property
    def teams(self) -> dict[str, tuple[int, ...]]:
        """The seats of each, counted from 0."""
        teams = self.ruleset.checked.rules.teams.items()
        return {name: tuple(seat - 1 for seat in seats) for name, seats in teams}

    @cached_property
    def new_deals(self) -> set[str]:
        """The steps that begin a deal, by their text: rules that come from a log have no lines."""
        told = (node for node in self.machine.nodes if isinstance(node, Tell))
        return {node.origin.text for node in told if TOLD.get(node.event) is DealBegan}

    @cached_property
    def ways_to_pick(self) -> dict[str, list[str]]:
        """For each of the `labels` that has shorter forms, itself and those."""
        return ways_to_pick(self.program.wording)

    @cached_property
    def stacks_read_through(self) -> set[str]:
        return stacks_read_through(self.machine)

    def holder(self, address: Address) -> Holder:
        """Of a zone or value that the ruleset declares."""
        rules, name = self.ruleset.checked.rules, address.storage.name
        return rules.zones.get(name) or rules.values[name]

    def team_of(self, address: Address) -> tuple[int, ...]:
        """The seats that share this zone or value, if it is a team's."""
        shared = self.teams and address.storage.declared and self.holder(address).per_team
        return self.teams[str(address.key)] if shared else ()

    def refuse_cheats(self, seats: Iterable[int] | None = None) -> None:
        """To be called before bots play in these seats, or in all."""
        for bot in self.bots if seats is None else (self.bots[seat] for seat in seats):
            if bot.spec.strategy != "random" and bot.spec.strategy in self.knowledge.flow.cheats:
                found = cheat_warnings(self.knowledge.flow)[bot.spec.strategy]
                raise UsageError(f"{found.span}: {found.message}", "Choose another bot.")

    def replace_cheats(self) -> None:
        """For a game that was stored before its bots were refused: it goes on with random ones."""
        for seat, bot in enumerate(self.bots):
            if bot.spec.strategy in self.knowledge.flow.cheats:
                self.bots[seat] = Bot(replace(bot.spec, strategy="random"))

    def _bot(self, given: str | Bot) -> Bot:
        if isinstance(given, Bot):
            return given
        rules = self.ruleset.checked.rules
        spec = read_bot(given, rules.strategies, (SMART, OPTIMAL))
        if spec.aim == "score" and not rules.score:
            raise UsageError(f"{rules.title} has no score to play for.", "Leave out `for=score`.")
        return Bot(spec)

    def _seat_optimal(self) -> "Optimal | OptimalWithSecrets | None":
        rules, specs = self.ruleset.checked.rules, [bot.spec for bot in self.bots]
        seats = frozenset(seat for seat, spec in enumerate(specs) if spec.strategy == OPTIMAL)
        if not seats or OPTIMAL in rules.strategies:
            return None
        if self.has_functions:
            raise UsageError("The `optimal` bot cannot foresee a bot that is a function.")
        from interpreter.solver.optimal import Optimal
        from tablerules.playing.best_play import best_player

        smart = frozenset(seat for seat, bot in enumerate(self.bots) if self.is_smart(bot))
        player = best_player(rules, self.compiled, specs, seats, smart)
        if isinstance(player, Optimal):
            self.machine = player.machine
        for seat in seats:
            spec = specs[seat]
            self.bots[seat] = (
                Bot(spec, player) if isinstance(player, Optimal) else Bot(spec, search=player)
            )
        return player

    def described(self) -> dict[str, Any]:
        """What a result says about its table."""
        return {
            "game": self.ruleset.title,
            "variants": list(self.ruleset.variants),
            "options": self.ruleset.options,
            "players": self.names,
            "bots": [bot.spec.text for bot in self.bots],
        }

    def seat_of(self, who: int | str) -> int:
        """From a seat's number or a player's name to an index."""
        key = atom(clean(who).strip()) if isinstance(who, str) else who
        if isinstance(key, int) and 1 <= key <= len(self.names):
            return key - 1
        if str(key) in self.names:
            return self.names.index(str(key))
        hint = suggest(str(key), self.names, f"Seats run from 1 to {len(self.names)}.")
        raise UsageError(f"There is no seat or player `{who}`. {hint}")

    def new_game(self, told: bool = True) -> Game:
        game = Game(self.program, self.max_steps, told or self.searches)
        game.past = [] if self.searches else None
        return game

    def start_event(self, seed: int, number: int = 1, for_a_log: bool = True) -> Record:
        """The first line of a log. It holds the rules, so the log outlives their files.

        Without a log they are left out, which spares reading their translations.
        """
        outside = [seat for seat, bot in enumerate(self.bots, 1) if bot.spec.text == FUNCTION]
        return {
            "event": "start",
            "format": LOG_FORMAT,
            "game": self.ruleset.title,
            "players": self.names,
            "seed": seed,
            "number": number,
            "variants": list(self.ruleset.variants),
            "bots": ["random" if bot.spec.text == FUNCTION else bot.spec.text for bot in self.bots],
            **({"people": outside} if outside else {}),
            "max_steps": self.max_steps,
            **({"rules": self.ruleset.to_dict()} if for_a_log else {}),
        }

    def play(
        self, game: Game, seed: int, number: int = 1, rolls: Rolls | None = None
    ) -> Iterator[Event]:
        """Game `number` of a seed among the bots, event by event, from after the `start`."""
        try:
            yield from play(game, self.bots, Stream(seed, number), rolls)
        except GameError as error:
            error.command = self.replaying(seed, number)
            raise

    def replaying(self, seed: int, number: int = 1) -> str:
        return self.command("run", "--seed", str(seed), *["--game", str(number)] * (number != 1))

    def command(self, verb: str, *more: str) -> str:
        """A command line that sets this table up."""
        rules, count = self.ruleset.checked.rules, len(self.names)
        words = ["rules", verb, *self.ruleset.arguments()]
        if self.names != numbered_names(count):
            words += ["-p", ",".join(self.names)]
        elif count != rules.default_players:
            words += ["-p", str(count)]
        texts = [bot.spec.text for bot in self.bots]
        usual = max([rules.bot.text, *texts], key=texts.count)
        words += ["--bot", usual] * (usual != rules.bot.text)
        for seat, text in enumerate(texts, 1):
            words += ["--bot", f"{seat}={text}"] * (text != usual)
        words += ["--max-steps", str(self.max_steps)] * (self.max_steps != DEFAULT_MAX_STEPS)
        return shell.join([*words, *more])


def quick_bot(ruleset: Ruleset) -> str:
    """The ruleset's own bot, but `random` for `smart`, which takes seconds to make ready."""
    rules = ruleset.checked.rules
    return "random" if _names_smart(rules.bot, ruleset) else rules.bot.text


def shared_table(*arguments: Any) -> Table:
    """For a program that sets many tables, each of which may come to need the search."""
    table = Table(*arguments)
    table.share_program()
    return table


def _names_smart(spec: BotSpec, ruleset: Ruleset) -> bool:
    return spec.strategy == SMART and SMART not in ruleset.checked.rules.strategies
