"""A real server on loopback, in a thread or as a process, and clients that speak to it."""

import http.client
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from unittest import mock

from websockets.sync.client import connect

from cli.web import network
from cli.web.app import application
from cli.web.catalogue import Catalogue
from cli.web.new_game import GameStarter
from cli.web.rooms import Rooms
from cli.web.server import server
from cli.web.store import Store

PATIENCE = 30


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Served:
    def __init__(self, data, port):
        self.data, self.port, self.url = data, port, f"http://127.0.0.1:{port}"
        self.sockets = ExitStack()

    def http(self, path, body=None, **headers):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        body = json.dumps(body) if isinstance(body, dict) else body
        link.request("GET" if body is None else "POST", path, body, headers)
        response = link.getresponse()
        response.body = response.read()
        link.close()
        return response

    def order(self, game, **order):
        response = self.http("/tables", {"game": game, "name": "Ana", **order})
        assert response.status == 201, response.body
        return json.loads(response.body)

    def socket(self, table, **options):
        address = f"ws://127.0.0.1:{self.port}/t/{table}/socket"
        options = {"proxy": None, "max_queue": None, "close_timeout": 1, **options}
        return self.sockets.enter_context(connect(address, **options))

    def seated(self, game, names=("Ana", "Bo"), start=True, hello=None, **order):
        """A client for each name, at a new table with no bots unless `players` asks for them."""
        opened = self.order(game, **{"name": names[0], "players": len(names), **order})
        clients = [Client(self, **opened, **hello or {})]
        for name in names[1:]:
            clients.append(Client(self, opened["table"], **hello or {}))
            clients[-1].token = clients[-1].ask("join", name=name)["token"]
        if start:
            assert clients[0].ask("start")["verdict"] == "done"
        return in_step(clients)

    def logged(self, table, number=1):
        file = self.data / "tables" / table / f"game-{number}.jsonl"
        return [json.loads(line) for line in file.read_bytes().splitlines()]


class InThread(Served):
    def __init__(self, data, own=None, seed=None, link=""):
        listening = network.listen(0)
        super().__init__(data, listening.getsockname()[1])
        self.rooms = Rooms(Catalogue(own), Store(data), GameStarter(seed), link)
        self.server = server(application(self.rooms))
        self.thread = threading.Thread(target=self.server.run, args=([listening],))
        self.thread.start()

    def stop(self):
        self.sockets.close()
        self.server.should_exit = True
        self.thread.join()
        for room in self.rooms.by_token.values():
            room.folder.close()


class InProcess(Served):
    def __init__(self, data, *arguments, port=0):
        command = [sys.executable, "-c", "from cli.main import main; main()", "serve"]
        command += [*arguments, "--port", str(port), "--data", str(data)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        super().__init__(data, int(re.search(r"1:(\d+)/", self.process.stdout.readline())[1]))

    def stop(self):
        """With no warning, as `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.sockets.close()


class Client:
    """Keeps each message as it came, and the game as the messages describe it."""

    def __init__(self, served, table, token="", **hello):
        self.served, self.table, self.token = served, table, token
        self.socket = served.socket(table)
        self.raw, self.game, self.company = [], None, None
        self.held = []
        self.send("hello", token=token, **hello)
        self.about = self.receive()

    def again(self, served=None, **hello):
        return Client(served or self.served, self.table, self.token, **hello)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        self.raw.append(self.socket.recv(PATIENCE))
        message = json.loads(self.raw[-1])
        if message["type"] == "table":
            self.game, self.company = message["game"], message["company"]
            self.held = (self.game or {}).get("held", [])
        elif message["type"] == "company":
            self.company = message
        elif message["type"] == "change":
            merged = {key: self.game[key] | message[key] for key in ("zones", "values")}
            self.game = self.game | message | merged
        if message["type"] in ("change", "hold"):
            self.held = message.get("held", [])
        return message

    def answer(self):
        while (message := self.receive())["type"] != "answer":
            pass
        return message

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.answer()

    def until(self, condition):
        while not condition(self.game):
            self.receive()

    def move(self, name, *picks, **fields):
        return self.ask(
            "move", **{"round": self.game["round"], "move": name, "picks": picks, **fields}
        )

    def roll(self):
        return self.ask("roll", round=self.game["round"])

    @property
    def is_awaited(self):
        return self.game["seat"] in self.game["awaited"]

    def act(self, choose):
        if self.game["for"] == "roll":
            return self.roll()
        move = choose(self.game)
        return self.move(move["move"], *move["picks"])


def in_step(clients):
    """Once a ping is answered, all that was sent before it has been read."""
    for client in clients:
        client.ask("ping")
    return clients


@contextmanager
def slow_disk():
    """Holds up every write until the block ends. Gives an event that is set once one waits."""
    reached, released, fsync = threading.Event(), threading.Event(), os.fsync

    def held(file):
        reached.set()
        released.wait(PATIENCE)
        fsync(file)

    with mock.patch("os.fsync", held):
        try:
            yield reached
        finally:
            released.set()


def last_move(game):
    return game["moves"][-1]


def play(clients, choose=last_move, steps=10_000):
    """At a table without bots, to the end of the game or for so many steps."""
    for _ in range(steps):
        if "result" in clients[0].game:
            return
        answer = next(client for client in clients if client.is_awaited).act(choose)
        assert answer["verdict"] in ("right", "wrong"), answer
        in_step(clients)


def monsters(game, matching=True):
    """Hiyaloo's cards that match the last roll, or those that do not."""
    rolls = [event for event in game["events"] if event["event"] == "roll"]
    number, part = rolls[-1]["faces"]
    return [card for card in game["zones"]["table"] if (card[part] == number) == matching]
