"""Whatever a client sends is either read in full or refused, and the server lives."""

import asyncio
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cli.web import limits
from cli.web.client import Client
from cli.web.limits import Refusal
from cli.web.messages import SHAPES, read_message, read_name, read_order
from tests.cli.web.serving import in_step, play

TEXT = st.text(st.characters(exclude_categories=()), max_size=12)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
TYPED = {
    str: TEXT | st.sampled_from(["grab", "pass", "zilch"]),
    int: st.integers(-2, 4) | st.integers(),
    list: st.lists(JSON, max_size=2),
}


def shaped(kind, wrong):
    fields = {key: TYPED[sort] | wrong for key, sort in SHAPES[kind].items()}
    return st.fixed_dictionaries(
        {"type": st.just(kind), **fields}, optional={"id": TYPED[int] | wrong}
    )


WELL_FORMED = st.one_of([shaped(kind, st.nothing()) for kind in SHAPES])
NEARLY = st.one_of([shaped(kind, JSON) for kind in SHAPES])
CUT = st.tuples(NEARLY.map(json.dumps), st.integers(0, 60)).map(lambda pair: pair[0][: pair[1]])
ANYTHING = (NEARLY | JSON).map(json.dumps) | CUT | st.text()


@given(WELL_FORMED)
def test_a_well_formed_message_is_read_as_it_was_sent(message):
    assert json.dumps(read_message(json.dumps(message))) == json.dumps(message)


@given(ANYTHING)
def test_any_text_is_refused_or_has_its_shape(text):
    try:
        message = read_message(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        fields = {key: type(value) for key, value in message.items() if key not in ("type", "id")}
        assert fields == SHAPES[message["type"]]


@given(
    st.binary()
    | JSON.map(lambda data: json.dumps({"game": "pig", "name": "A", "options": data}).encode())
)
def test_any_order_is_refused_or_has_plain_options(body):
    try:
        order = read_order(body)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(isinstance(value, str | int) for value in order["options"].values())


def test_every_message_over_a_real_socket_gets_one_answer(served, unhurried):
    ana, _ = players = served.seated("hiyaloo", seconds=600)
    play(players, steps=1)
    in_this_round = WELL_FORMED.map(
        lambda m: m | {"round": ana.game["round"]} if "round" in m else m
    )

    @given(ANYTHING | st.binary() | in_this_round.map(json.dumps))
    def answered(message):
        assume('"leave"' not in str(message))  # Her seat is needed below.
        ana.socket.send(message)
        assert ana.answer()["verdict"] in ("done", "right", "wrong", "too late", "refused")
        assert ana.ask("ping", id=7) == {"type": "answer", "id": 7, "verdict": "done"}

    answered()
    play(in_step(players), steps=3)


def test_a_number_of_thousands_of_digits_is_refused():
    with pytest.raises(Refusal):
        read_message(f'{{"type": "replace", "seat": {"9" * 9000}}}')


@pytest.mark.parametrize("name", ["علی‌رضا", "Ștefan", "👩‍🔬", "<b>Bo</b>", "x" * limits.MAX_NAME])
def test_names_in_any_script_are_kept(name):
    assert read_name(f"  {name}\n") == name


@pytest.mark.parametrize("name", ["", "\u200c", "a\x1b[2J", "\ud800", "x" * (limits.MAX_NAME + 1)])
def test_an_empty_unprintable_or_long_name_is_refused(name):
    with pytest.raises(Refusal):
        read_name(name)


def test_a_client_that_stops_reading_is_dropped_and_holds_no_more_memory():
    class Stalled:
        def __init__(self):
            self.got = []

        async def send_text(self, text):
            self.got.append(text)

        async def close(self, code):
            self.got.append(code)

    async def flood():
        client = Client(Stalled())
        for _ in range(3 * limits.MAX_UNSENT):
            client.send("news")
        await client.writer
        return client.socket.got

    assert asyncio.run(flood()) == ["news"] * limits.MAX_UNSENT + [1013]
