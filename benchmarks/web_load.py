"""`rules serve` under load, beside a bare WebSocket echo that writes to the same disk.

200 tables of Hiyaloo, each with 4 players on a WebSocket of their own, on loopback. Each player
moves once a second, so a table takes a step every quarter of a second: a roll, a grab, a zilch or a
pass, and a rematch when its game ends. Tables start at random offsets. The time from sending a move
to reading its answer is taken in this process, which also reads all that the server broadcasts.

The echo runs on the same Starlette, uvicorn and settings, with as many sockets and at the same
rate. For each message it appends as many bytes as a mean move added to the logs, to its table's
file, by the same function (write and fsync, on a thread), and then sends the message back.

The server is killed without warning, and its logs are then counted against the answers given.

With `--beside FOLDER`, this server and that of another checkout carry the load at the same time,
and their processor times for a move are compared. Give fewer `--tables`, so that both keep up.
"""

import argparse
import asyncio
import gc
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import psutil
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from cli.web import disk, network
from cli.web.server import raise_file_limit, serve

SERVE = ["-c", "from cli.main import main; main()", "serve", "--port", "0"]
PLAYERS = 4
WARM_UP = 2  # Seconds that are played and not timed.
MOST_RATIO, MOST_MEGABYTES = 5, 500


class Socket(asyncio.Protocol):
    """As light a client as can be, since it shares the machine with what it measures."""

    def __init__(self, address, on_news):
        self.wire, self.on_news = ClientProtocol(parse_uri(address), max_size=None), on_news
        self.answer = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port, table, on_news=None):
        address = f"ws://{network.LOOPBACK}:{port}/t/{table}/socket"
        connect = asyncio.get_running_loop().create_connection
        _, socket = await connect(lambda: cls(address, on_news), network.LOOPBACK, port)
        await socket.answer
        return socket

    def connection_made(self, transport):
        self.transport = transport
        self.wire.send_request(self.wire.connect())
        self.flush()

    def connection_lost(self, error):
        if not self.answer.done():
            self.answer.set_exception(ConnectionError("The server closed a socket."))

    def flush(self):
        if data := b"".join(self.wire.data_to_send()):
            self.transport.write(data)

    def data_received(self, data):
        now = time.perf_counter()
        self.wire.receive_data(data)
        for event in self.wire.events_received():
            if not isinstance(event, Frame):
                self.answer.set_result(None)
            elif event.opcode is not Opcode.TEXT:
                self.flush()
            elif bytes(event.data[:16]) == b'{"type":"answer"':
                self.answer.set_result((now, json.loads(bytes(event.data))))
            elif self.on_news:
                self.on_news(json.loads(bytes(event.data)))

    def send(self, message):
        self.wire.send_text(json.dumps(message, separators=(",", ":")).encode())
        self.flush()

    async def ask(self, message):
        """The seconds that the answer took, and the answer."""
        self.answer, sent = asyncio.get_running_loop().create_future(), time.perf_counter()
        self.send(message)
        received, answer = await self.answer
        return received - sent, answer


class Hiyaloo:
    """Plays a table by what its first seat is told."""

    def __init__(self):
        self.game, self.cards, self.faces, self.answered = None, [], None, 0
        self.fresh = asyncio.Event()

    async def open(self, port, number):
        order = json.dumps({"game": "hiyaloo", "name": "P1", "players": PLAYERS}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{network.LOOPBACK}:{port}/tables", order) as response:
            opened = json.load(response)
        self.sockets = []
        for seat in range(PLAYERS):
            socket = await Socket.open(port, opened["table"], None if seat else self.hear)
            socket.send({"type": "hello", "token": "" if seat else opened["token"]})
            await socket.ask({"type": "join", "name": f"P{seat + 1}"} if seat else {"type": "ping"})
            self.sockets.append(socket)
        await self.sockets[0].ask({"type": "start"})

    def hear(self, message):
        if game := message if message["type"] == "change" else message.get("game"):
            self.game, self.cards = game, game["zones"].get("table", self.cards)
            for event in game["events"]:
                if event["event"] == "roll":
                    self.faces = event["faces"]
                    self.nothing_matches = not self.matching()
            self.fresh.set()

    def matching(self):
        number, part = self.faces
        return [card for card in self.cards if card[part] == number]

    async def step(self):
        await self.fresh.wait()
        if "result" in self.game:
            self.fresh.clear()
            await self.sockets[0].ask({"type": "start"})
            await self.fresh.wait()
        self.fresh.clear()
        message = {"type": "roll", "round": self.game["round"]}
        if self.game["for"] == "race":
            picks = self.matching()[:1]
            move = "grab" if picks else "zilch" if self.nothing_matches else "pass"
            message |= {"type": "move", "move": move, "picks": picks}
        seconds, answer = await self.sockets[random.choice(self.game["awaited"]) - 1].ask(message)
        assert answer["verdict"] == "right", answer
        self.answered += 1
        return seconds


class Echoed:
    async def open(self, port, number):
        self.sockets = [await Socket.open(port, number) for _ in range(PLAYERS)]

    async def step(self):
        seconds, _ = await random.choice(self.sockets).ask({"type": "answer", "fill": "x" * 100})
        return seconds


def echo(folder, size):
    async def attend(socket):
        file, line = disk.Appender(Path(folder, socket.path_params["table"])), b"x" * int(size)
        await socket.accept()
        async for text in socket.iter_text():
            await disk.in_background(file.append, line)
            await socket.send_text(text)

    with network.listen(0) as listening:
        print(f"http://{network.LOOPBACK}:{listening.getsockname()[1]}/", flush=True)
        serve(Starlette(routes=[WebSocketRoute("/t/{table}/socket", attend)]), listening)


async def drive(process, tables, settings):
    """The times of the moves, the server's peak memory, and its share of a core."""
    port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
    for number, table in enumerate(tables):
        await table.open(port, number)
    gc.disable()  # A pause in this process is not the server's.
    server, times, memory = psutil.Process(process.pid), [], []
    start, gap = time.monotonic() + WARM_UP, 1 / (PLAYERS * settings.rate)
    end = start + settings.seconds

    async def play(table):
        due = start - WARM_UP + random.random() * gap
        while max(due, time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            seconds = await table.step()
            times.extend([seconds] * (start <= time.monotonic() < end))
            due += gap

    async def watch():
        while time.monotonic() < end:
            memory.append(server.memory_info().rss)
            await asyncio.sleep(0.5)

    server.cpu_percent()
    await asyncio.gather(watch(), *map(play, tables))
    gc.enable()
    return times, max(memory) / 1e6, server.cpu_percent()


def measure(name, command, tables, settings):
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as process:
        try:
            times, megabytes, busy = asyncio.run(drive(process, tables, settings))
        finally:
            process.kill()
    cuts = statistics.quantiles(times, n=100)
    print(
        f"{name:12} {len(times) / settings.seconds:5.0f} moves/s, median {cuts[49] * 1000:.2f} ms, "
        f"99th percentile {cuts[98] * 1000:.2f} ms, {megabytes:.0f} MB, {busy:.0f}% of a core"
    )
    return cuts[98], megabytes, len(times) / settings.seconds


async def processor_times(processes, settings):
    """Of each server, in seconds for a move."""

    async def loaded(process):
        tables = [Hiyaloo() for _ in range(settings.tables)]
        port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
        for number, table in enumerate(tables):
            await table.open(port, number)
        return tables

    async def play(table):
        gap = 1 / (PLAYERS * settings.rate)
        await asyncio.sleep(random.random() * gap)
        for _ in range(round(settings.seconds / gap)):
            await asyncio.gather(table.step(), asyncio.sleep(gap))

    def used():
        return [sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes]

    loads = [await loaded(process) for process in processes]
    before = used()
    await asyncio.gather(*(play(table) for tables in loads for table in tables))
    moves = [sum(table.answered for table in tables) for tables in loads]
    return [(end - start) / count for start, end, count in zip(before, used(), moves, strict=True)]


def compare(folder, settings):
    with ExitStack() as stack:
        processes = []
        for number, source in enumerate((Path(__file__).parents[1], settings.beside)):
            data = Path(folder, str(number)).resolve()
            command = [sys.executable, *SERVE, "--data", data]
            process = subprocess.Popen(command, cwd=source, stdout=subprocess.PIPE, text=True)
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        ours, theirs = asyncio.run(processor_times(processes, settings))
    print(
        f"Processor time for a move: {ours * 1000:.3f} ms, beside {theirs * 1000:.3f} ms: "
        f"{ours / theirs:.2f}x (target: at most 1x)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=float, default=1, help="moves a second by each player")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--folder", help="where to write (default: the current folder's disk)")
    parser.add_argument("--beside", metavar="FOLDER", help="another checkout to compare with")
    parser.add_argument("--echo", nargs=2, help=argparse.SUPPRESS)
    settings = parser.parse_args()
    if settings.echo:
        return echo(*settings.echo)
    raise_file_limit()
    # The system's folder for temporary files may be memory, where fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=settings.folder or ".", prefix=".load-") as folder:
        if settings.beside:
            return compare(folder, settings)
        tables = [Hiyaloo() for _ in range(settings.tables)]
        ours, megabytes, rate = measure("rules serve", [*SERVE, "--data", folder], tables, settings)
        logs = Path(folder).glob("tables/*/game-*.jsonl")
        lines = [
            line for log in logs for line in log.read_bytes().splitlines()[4:]
        ]  # Past the deal.
        saved = sum(json.loads(line)["event"] in ("roll", "choice") for line in lines)
        size = str(sum(len(line) + 1 for line in lines) // saved)
        echoes = [Echoed() for _ in tables]
        bare, *_ = measure("bare echo", [__file__, "--echo", folder, size], echoes, settings)
    answered, asked = sum(table.answered for table in tables), len(tables) * PLAYERS * settings.rate
    print(f"Load carried: {rate / asked:.0%} of {asked:.0f} moves a second")
    print(f"Moves lost: {answered - saved} of {answered:,} (target: none)")
    print(f"Memory: {megabytes:.0f} MB (target: under {MOST_MEGABYTES})")
    print(f"99th percentile: {ours / bare:.1f}x the echo's (target: at most {MOST_RATIO}x)")
    if rate < 0.98 * asked:
        print("The server fell behind, so the target is missed whatever that ratio is.")
    return None


if __name__ == "__main__":
    main()
