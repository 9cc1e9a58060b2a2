"""Try each command of the tablerules that is installed beside this Python, in an empty folder.

The tests run on one Python with the newest libraries. This is the quick check for any other set of
versions, so each library is put to work at least once. It needs Graphviz, openpyxl, pexpect
and the `cluster` and `print` extras.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from distributed import LocalCluster
from openpyxl import Workbook
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

RULES = str(Path(sys.executable).with_name("rules"))
RELEASES = Path(__file__).resolve().parents[1] / "tests/releases"
PATIENCE = 120  # Seconds. Only a failure waits this long.

# Each line, and a pattern for what it prints. A seed gives the same on every set of versions.
LINES = {
    "--version": "tablerules",
    "list": "hiyaloo",
    "new mine": "Wrote mine.yaml",
    "new house --from aces": "Wrote house.yaml",
    "validate mine.yaml house.yaml hiyaloo": "house.yaml: valid",
    "test mine.yaml": "2 examples passed",
    "show house.yaml --diff": "with house rules",
    "schema -o schema.json": "Wrote schema.json",
    "book hiyaloo": "## The end",
    "graph pig -o pig.png": "Wrote pig.png",
    "graph pig --full -o pig.png": "Wrote pig.png",
    "print hiyaloo --backs": "55 cards",
    "print hiyaloo --lang fa --paper letter": "2 dice and 1 token",
    "book aces --lang ro": "Cum se joacă",
    "print leduc -o leduc.png": "6 cards",
    "run pig --seed 7 -q --save pig.jsonl": r"P2 wins\. \(seed 7\)",
    "run pig --seed 7 --lang fa": "تاس",
    "replay pig.jsonl --lang ro": "câștigă",
    "replay pig.jsonl": "The log agrees with its rules",
    "simulate aces --seed 1 --report aces.html": r"48\.560",
    "compare aces -v pub -n 500 --seed 1 --report cases.html": "Mean rolls",
    "balance pig --set goal=10 --games 100 --seed 1 --report balance.html": r"Does skill matter\?",
    'tune pig --set goal=10..13 --bot optimal --until "seat 1 wins < 60%"': r"goal: \{default: 13",
    "odds craps --fractions": "244/495",
    "odds aces -p 4": "Turn order",
    "odds pig --set goal=10 --bot optimal": r"0\.7094",
}
tried: set[str] = set()


def expect(line: str, pattern: str, typed: str = "") -> str:
    done = subprocess.run(
        [RULES, *shlex.split(line)], input=typed.encode(), capture_output=True, timeout=PATIENCE
    )
    said = (done.stdout + done.stderr).decode()
    if done.returncode or not re.search(pattern, said) or re.search(r"Traceback|\wWarning", said):
        sys.exit(f"`rules {line}` should print /{pattern}/. Status {done.returncode}:\n{said}")
    tried.add(line.split()[0])
    return said


def try_workbook() -> None:
    book = Workbook()
    for row in (("Name", "Qty", "Cost"), ("Witch", 3, 2), ("Troll", 1, 5)):
        book.active.append(row)
    book.save("cards.xlsx")
    rules = Path("mine.yaml").read_text(encoding="utf-8") + "\ncards: {card: {file: cards.xlsx}}\n"
    Path("cards.yaml").write_text(rules, encoding="utf-8")
    expect("validate cards.yaml --no-trials", "4 cards, 2 different")


def try_what_releases_promised() -> None:
    for commands in sorted(RELEASES.glob("*/commands.txt")):
        with chdir(shutil.copytree(commands.parent, commands.parent.name)):
            for line in commands.read_text(encoding="utf-8").splitlines():
                expect(line, ".")
            subprocess.run([sys.executable, "program.py"], stdout=subprocess.DEVNULL, check=True)


def try_in_a_terminal(line: str, *dialogue: tuple[str, str]) -> None:
    """Waits for each pattern, and then presses the keys."""
    import pexpect

    env = {**os.environ, "TERM": "xterm"}
    child = pexpect.spawn(RULES, line.split(), env=env, encoding="utf-8", timeout=PATIENCE)
    try:
        for pattern, keys in dialogue:
            child.expect(pattern)
            child.send(keys)
    finally:
        child.close(force=True)
    tried.add(line.split()[0])


def try_play() -> None:
    line = "play pig --set goal=2 --seed 3 --bot hold-at-20,speed=1000 --save play.jsonl"
    try_in_a_terminal(line, ("P1>", "roll\r"), ("(?s)hold.*P1>", "hold\r"), ("P1 wins", ""))


def try_progress_bar() -> None:
    try_in_a_terminal("simulate aces -n 1000G", (r"[\d,]{7,} of 1,", "\x03"), ("Stopped early", ""))


def try_lsp() -> None:
    file = Path("mine.yaml").resolve()
    document = {"uri": file.as_uri(), "languageId": "yaml", "version": 1, "text": "game: Mine\n"}
    place = {"textDocument": {"uri": file.as_uri()}, "position": {"line": 0, "character": 1}}
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "textDocument/hover", "params": place},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in messages)
    expect("lsp", '"contents"', "".join(f"Content-Length: {len(b)}\r\n\r\n{b}" for b in bodies))


def try_cluster() -> None:
    with LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as cluster:
        expect(f"simulate aces --seed 1 --scheduler {cluster.scheduler_address}", r"48\.560")


@contextmanager
def silent_player() -> Iterator[None]:
    """Sits at a table and answers no ping. By the end of the block it must have been dropped."""
    command = [RULES, "serve", "--port", "0", "--data", "tables"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().split(":")[2].partition("/")[0])
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                protocol = _take_a_seat(link, port)
                yield
                while received := link.recv(65536):
                    protocol.receive_data(received)
        finally:
            server.kill()
    frames = [event for event in protocol.events_received() if isinstance(event, Frame)]
    if not any(b'"title":"Pig"' in frame.data for frame in frames):
        sys.exit("`rules serve` did not describe its table.")
    if Opcode.PING not in (frame.opcode for frame in frames):
        sys.exit("`rules serve` closed a connection that it had never pinged.")
    tried.add("serve")


def _take_a_seat(link: socket.socket, port: int) -> ClientProtocol:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for route in ("", "static/main.js", "games"):
        direct.open(f"http://127.0.0.1:{port}/{route}").close()
    order = json.dumps({"game": "pig", "name": "Ana"}).encode()
    with direct.open(f"http://127.0.0.1:{port}/tables", order) as response:
        opened = json.load(response)
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/t/{opened['table']}/socket"))
    protocol.send_request(protocol.connect())
    link.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(link.recv(1))
    for message in ({"type": "hello", "token": opened["token"]}, {"type": "start"}):
        protocol.send_text(json.dumps(message).encode())
    link.sendall(b"".join(protocol.data_to_send()))
    return protocol


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), silent_player():
        for line, pattern in LINES.items():
            expect(line, pattern)
        try_workbook()
        try_what_releases_promised()
        try_play()
        try_progress_bar()
        try_lsp()
        try_cluster()
        listed = expect("--help", "Commands:").partition("Commands:")[2]
    commands = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    if untried := set(commands) - tried:
        sys.exit(f"Add a line for: {', '.join(sorted(untried))}.")
    print(f"All {len(commands)} commands work on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
