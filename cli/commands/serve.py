"""`rules serve`: host games in the browser."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli import flags
from cli.terminal import remark, say
from dsl.diagnostics import UsageError
from tablerules.playing.given import settled_seed

if TYPE_CHECKING:
    from cli.web.network import Addresses

DEFAULT_PORT = 8642


@click.command()
@click.argument("file", required=False)
@flags.variants
@flags.settings
@click.option("-p", "--players", type=int, metavar="N", help="How many seats a table starts with.")
@click.option(
    "--bot", metavar="NAME[,SETTING=X]", help="How the bots play: a strategy, or `smart`."
)
@click.option("--lan", is_flag=True, help="Let phones and computers on this network join.")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Let them join at this address alone. With --lan: the address or name for the links.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}. With 0, any that is free.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where tables are kept. Default: your data folder.",
)
@flags.seed
@flags.max_steps
def command(
    file: str | None,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    players: int | None,
    bot: str | None,
    lan: bool,
    host: str | None,
    port: int,
    data: Path | None,
    seed: int | None,
    max_steps: int,
) -> None:
    """Host games in the browser, for friends and bots.

    The page offers FILE first, set up as the flags say, and then the bundled games.

    \b
    Examples:
      rules serve
      rules serve hiyaloo --lan
      rules serve my-game.yaml -v short -p 3
    """
    from platformdirs import user_data_path

    from cli.web import network
    from cli.web.app import application
    from cli.web.catalogue import Catalogue, Entry
    from cli.web.new_game import GameStarter, trial_table
    from cli.web.rooms import Rooms
    from cli.web.server import serve
    from cli.web.store import Store

    own = None
    if file:
        trial_table(flags.ruleset(file, variants, settings), players, bot)
        own = Entry(file, variants, flags.read_settings(settings), players, bot)
    elif variants or settings or bot or players is not None:
        raise UsageError("Name the game that these flags are for, as in `rules serve aces -p 3`.")
    dealer = GameStarter(None if seed is None else settled_seed(seed), max_steps)
    addresses = network.addresses(lan, host)
    store = Store(data or user_data_path("tablerules", appauthor=False))
    with network.listen_on_all(addresses.listening, port) as sockets:
        port = sockets[0].getsockname()[1]
        link = addresses.invited and f"http://{addresses.invited}:{port}"
        say(f"Open http://{network.LOOPBACK}:{port}/ to host a game.", "heading")
        _invite(link, addresses)
        say(f"Tables are kept in {store.tables}. Ctrl-C stops the server.", "dim")
        if seed is not None:
            remark("Whoever knows the seed can work out every card and roll.", "warning")
        rooms = Rooms(Catalogue(own), store, dealer, link)
        serve(application(rooms, addresses.is_shared), *sockets)


def _invite(link: str, addresses: "Addresses") -> None:
    import segno

    if link:
        through = f" ({addresses.interfaces[0].name})" if addresses.interfaces else ""
        say(f"On this network: {link}/{through}", "heading")
        segno.make_qr(f"{link}/").terminal(sys.stdout, compact=True)
    elif addresses.is_shared:
        remark("This computer is on no network, so no one else can join yet.", "warning")
    else:
        say("Only this computer can join. With --lan, phones nearby can too.")
    if others := addresses.interfaces[1:]:
        say("If phones cannot reach that, start again with another of this computer's addresses:")
        for other in others:
            say(f"  --host {other.address:15}  {other.name}")
