"""Each player at one table has their own language, and the author's words in it."""

import json

import pytest

from cli.web.messages import read_language
from tests.cli.web.serving import Client, in_step

pytestmark = pytest.mark.usefixtures("unhurried")


def plain(text):
    return text.translate(dict.fromkeys(map(ord, "\u2068\u2069\u200e")))


def texts(client):
    return [plain(event["text"]) for event in client.game["events"] if "text" in event]


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        ("fa-IR,fa;q=0.9,en;q=0.8", "fa"),
        ("de-AT, ro;q=0.5, en;q=0.4", "ro"),
        ("fa;q=0.2, RO-md", "ro"),
        ("en-GB, fa", "en"),
        ("fa;q=0", "en"),
        ("fa;q=x, ro;q=nan, ../fa, *", "en"),
        ("", "en"),
    ],
)
def test_the_best_language_that_there_is_is_chosen(wishes, code):
    assert read_language(wishes).code == code


def test_a_request_is_answered_in_its_language(served):
    words = json.loads(served.http("/words", **{"Accept-Language": "fa-IR"}).body)
    assert (words["rtl"], words["digits"][3], words["messages"]["Join"]) == (True, "۳", "پیوستن")
    assert words["choices"] == {"en": "English", "fa": "فارسی", "ro": "Română"}
    refused = served.http("/tables", {"game": "pig", "name": ""}, **{"Accept-Language": "ro"})
    assert json.loads(refused.body)["reason"] == "Scrie un nume."


def test_one_roll_is_told_to_each_in_their_own_language(served):
    order = {"players": 3, "bot": "random,speed=0.001"}
    ana, bo = served.seated("snakes-and-ladders", **order)
    bo, onlooker = bo.again(lang="fa"), Client(served, ana.table, lang="ro")
    assert [client.game["players"][2] for client in (ana, bo, onlooker)] == [
        "Bot 1",
        "ربات ۱",
        "Robot 1",
    ]
    assert bo.roll()["reason"] == "نوبت تاس ریختن شما نیست."
    ana.roll()
    in_step([ana, bo, onlooker])
    (face,) = next(event["faces"] for event in ana.game["events"] if event["event"] == "roll")
    english, persian, romanian = (texts(client)[0] for client in (ana, bo, onlooker))
    assert english == f"Ana rolls {face}."
    assert "۰۱۲۳۴۵۶"[face] in persian and str(face) not in persian
    assert romanian.startswith("Ana arunc") and str(face) in romanian
    assert served.logged(ana.table)[0]["players"] == ["Ana", "Bo", "Bot 1"]
