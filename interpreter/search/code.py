"""The search's native code for one machine, and the memory that one thread runs it with."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dsl.model.ruleset import BotSpec
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.native.body import for_native_code
from interpreter.native.jit import Library
from interpreter.native.state import State
from interpreter.native.threads import PerThread
from interpreter.native.writer import Module
from interpreter.rewrites.editor import Editor
from interpreter.search.desk import CUT, MOST_LISTED, Desk
from interpreter.search.features import SCALE, Features
from interpreter.search.kernel import MOST_PHASES, Kernel
from interpreter.search.outcomes import write_judge
from interpreter.search.playouts import Parts, SelfPlay, write_search
from interpreter.search.policy import Choosing
from interpreter.search.redeal import write_redeal

Words = NDArray[np.int64]
Weights = NDArray[np.float32]

_FUNCTIONS = ("load", "save", "play", "redeal", "search", "learn")


class Code:
    """`played` is the machine of the interpreter. Ours has no races, and some more variables."""

    def __init__(self, played: Machine, flow: SecretFlow, low_is_good: bool) -> None:
        edit = Editor(for_native_code(played, [BotSpec()] * played.players))
        seat, other = edit.local(), edit.local()
        self.played, self.machine = played, edit.machine()
        self.features = features = Features(self.machine, flow, seat, other)
        options = features.most_offers * MOST_LISTED
        entries = options * features.most_rows + 1
        self.desk = Desk(played.players, options, entries, features.rows, features.lanes)
        decisions = {
            id(node.offers): at
            for at, node in enumerate(self.machine.nodes)
            if isinstance(node, n.Decision)
        }
        # For each decision or race of the interpreter, the node at which one player decides it.
        self.decision_of = {
            at: decisions[id(node.offers)]
            for at, node in enumerate(played.nodes)
            if isinstance(node, n.Choosing)
        }
        module = self._written(low_is_good)
        self.fingerprint = hashlib.sha256(
            module.text().encode()
        ).hexdigest()  # Of rules and method.
        self.library = Library(module)
        self._benches = PerThread[Bench]()

    def _written(self, low_is_good: bool) -> Module:
        module, machine, features, desk = Module(), self.machine, self.features, self.desk
        load = module.function("load", arrays=2)
        state = State(load, machine, load.arrays[0])
        self.words = state.size
        load.arrays[0].clear(state.size)
        state.read_flat(load.arrays[1], self.played.size)
        load.give()
        save = module.function("save", arrays=2)
        State(save, machine, save.arrays[0]).write_flat(save.arrays[1])
        save.give()
        Choosing(choose := module.function("choose", arrays=4, numbers=2), machine, features, desk)
        Kernel(
            play := module.function("play", arrays=4, numbers=1), machine, features, desk, choose
        )
        judge = module.function("judge", arrays=4, numbers=1)
        write_judge(judge, machine, features, desk, low_is_good)
        write_redeal(redeal := module.function("redeal", arrays=3, numbers=1), machine, desk)
        parts = Parts(play, judge, redeal, desk, self.words, machine.players)
        write_search(module.function("search", arrays=6, numbers=4), parts)
        SelfPlay(module.function("learn", arrays=3, numbers=1), parts, features)
        return module

    @property
    def bench(self) -> "Bench":
        return self._benches.get(lambda: Bench(self))

    def blank_weights(self) -> Weights:
        weights = np.zeros((self.features.rows, self.features.lanes), np.float32)
        weights[SCALE] = 1
        return weights


class Bench:
    """The kernel from Python, for one thread. A state is an array, and `copy` copies it."""

    def __init__(self, code: Code) -> None:
        self.words, self.flat_length = code.words, code.machine.size
        self.played_length, self.is_open = code.played.size, code.features.is_open
        self.call = {name: code.library.function(name) for name in _FUNCTIONS}
        self.memory = np.zeros(code.desk.size, np.int64)
        self.fields: dict[str, NDArray[Any]] = code.desk.views(self.memory)
        self.no_tree, self._blank = np.zeros(1, np.int64), code.blank_weights()

    def set(self, **numbers: float) -> None:
        for name, number in numbers.items():
            wrapped = (number + 2**63) % 2**64 - 2**63 if isinstance(number, int) else number
            self.fields[name][0] = wrapped

    def __getitem__(self, name: str) -> Any:
        return self.fields[name][0].item()

    def load(self, flat: Sequence[int]) -> Words:
        """From the interpreter's state."""
        state = np.empty(self.words, np.int64)
        self.call["load"](state, np.array(flat[: self.played_length], np.int64))
        return state

    def flat(self, state: Words) -> Words:
        """In the interpreter's layout."""
        flat = np.empty(self.flat_length, np.int64)
        self.call["save"](state, flat)
        return flat[: self.played_length]

    def save(self, state: Words) -> list[int]:
        saved: list[int] = self.flat(state).tolist()
        return saved

    def redeal(self, state: Words, plan: Words, shuffles: int = 1) -> Words:
        dealt = state.copy()
        self.call["redeal"](dealt, self.memory, plan, shuffles)
        return dealt

    def start(self, seed: int) -> tuple[Words, int]:
        """A new game, played up to its first decision, and why it has stopped."""
        state = np.zeros(self.words, np.int64)
        self.set(chance=seed)
        return state, self._run(state, -1, -1, self._blank, 1)

    def moves(self, state: Words, at: int, weights: Weights | None = None) -> int:
        """How many options the decision has. With weights, the desk then holds their logits."""
        width = 1 if weights is None else MOST_LISTED
        self.set(total=0)
        self._run(state, at, -1, self._blank if weights is None else weights, width)
        return int(self["total"])

    def apply(self, state: Words, at: int, option: int, options: int) -> int:
        """Plays on to the next decision, and says why it has stopped."""
        self.set(expected=options)
        return self._run(state, at, option, self._blank, 1)

    def _run(self, state: Words, at: int, forced: int, weights: Weights, width: int) -> int:
        self.set(forced=forced, pause=1, width=width, horizon=2, whim=0, measuring=0, phases=0)
        while True:
            self.set(decisions=0)
            status = self.call["play"](state, self.memory, weights, self.no_tree, at)
            if status != CUT or self["phases"] >= MOST_PHASES:
                return status
            at = self["at"]
