"""`rules balance` as text, as data and as a page."""

import csv
import json
import re
import shlex
from base64 import b64decode

import pytest

import tablerules

pytestmark = pytest.mark.usefixtures("quick_search")

SHOP = """
    game: Shop <&>
    summary: Buy <i>one</i> thing.
    players: 2
    dice: {die: 1..6}
    cards:
      card:
        list:
          - {name: "=1+1", cost: 1, points: 0}
          - {name: "<script>$x$</script>", cost: 2, points: 4}
          - {name: Pear, cost: 2, points: 2}
          - {name: Plum, cost: 3, points: 2}
          - {name: Palace, cost: 99, points: 9}
    zones: {stall: {holds: card}}
    values: {score: {per: player}}
    setup: [put card in stall]
    phases:
      turn:
        do: [choose buy, add roll die to score]
        next: [end if seat == 2, turn for next player]
    moves: {buy: {pick: card in stall where cost < 5, do: add card.points to score}}
    end: {winner: highest score}
    bot: random
"""


def test_findings_come_first_and_then_the_tables(rules, write, snapshot):
    status, out, err = rules(f"balance {write(SHOP)} --bot random -n 700 --seed 1 --report r.html")
    assert (status, err) == (0, "")
    unlearnt = re.sub(r"(?m)^(- Skill|smart,).*\n|in [\d.]+ s", "", out)
    snapshot(re.sub(r"(?m)^Bot .*", "Bot ...", unlearnt), "balance.txt")


def test_the_report_is_one_page_on_which_text_stays_text(rules, write, folder):
    rules(f"balance {write(SHOP)} -n 300 --seed 1 --report r.html --json")
    page = (folder / "r.html").read_text(encoding="utf-8")
    plots = dict(re.findall(r'<img alt="(.*?)" src="data:image/svg\+xml;base64,(.*?)">', page))
    assert {"Edge against cost", "The chance of winning over time"} <= set(plots)
    assert {"Each bot against the one below", "The spread of scores"} <= set(plots)
    assert "&lt;script&gt;$x$" in b64decode(plots["Edge against cost"]).decode()
    assert "&lt;script&gt;$x$&lt;/script&gt; is strong" in page and "&lt;i&gt;one" in page
    assert not re.search(r"<script|<i>|(src|href)=\"(?!data:)", page)


def test_the_data_is_that_of_the_function_and_its_command_gives_it_again(rules, write):
    file = write(SHOP)
    data = json.loads(rules(f"balance {file} -n 100 --bot 2=random --json").out)
    assert data["bots"] == ["smart,effort=1", "random"]
    assert {"name", "offered", "taken", "edge", "verdict"} <= set(data["pieces"][0])
    again = json.loads(rules(shlex.join([*shlex.split(data["command"])[1:], "--json"])).out)
    ours = tablerules.balance(file, games=100, seed=data["seed"], bots={2: "random"}).to_dict()
    assert data | {"seconds": 0} == again | {"seconds": 0} == ours | {"seconds": 0}


def test_the_csv_has_a_row_for_each_card_and_no_formula(rules, write):
    rows = list(csv.DictReader(rules(f"balance {write(SHOP)} -n 100 --csv").out.splitlines()))
    cards = {row["of"]: row for row in rows if row["figure"] == "piece edge"}
    assert len(cards) == 5 and cards["'=1+1"]["offered"] == "200"
    assert {"win", "ladder gain", "leader wins", "minutes"} <= {row["figure"] for row in rows}


def test_a_single_game_and_a_game_that_never_ends(rules, write, folder):
    assert rules(f"balance {write(SHOP)} -n 1 --report r.html").status == 0
    endless = write(SHOP.replace("end if seat == 2", "end if score < 0"), "endless.yaml")
    status, out, err = rules(f"balance {endless} --max-steps 50")
    assert (status, out) == (3, "") and "None of the first 20 games ended" in err
