"""Where the server listens, and the address that friends reach it by."""

import errno
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

from cli.web import routing_table
from dsl.diagnostics import UsageError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_VPN = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|tailscale|zerotier", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|veth|virbr|lx[cd]br|vmnet|vboxnet|vnic)|vmware|virtual",
    re.IGNORECASE,
)
_VIRTUALBOX = "192.168.56.1"  # Windows may call its adapter just "Ethernet 2".
_HOST_NAME = re.compile(r"(?![\d.]+$)[a-z0-9_-]+(\.[a-z0-9_-]+)*")


class Interface(NamedTuple):
    name: str
    address: str


class Addresses(NamedTuple):
    listening: tuple[str, ...]
    invited: str = ""  # The address or name in links for friends, if they can join.
    interfaces: Sequence[Interface] = ()  # Those that `invited` was guessed from, itself first.

    @property
    def is_shared(self) -> bool:
        return any(not IPv4Address(address).is_loopback for address in self.listening)


def addresses(lan: bool, host: str | None) -> Addresses:
    """From the values of `--lan` and `--host`. No name is looked up."""
    if host == EVERYWHERE or (lan and host is None):
        found = interfaces()
        return Addresses((EVERYWHERE,), found[0].address if found else "", found)
    if host is None or (host := host.lower()) in (LOOPBACK, "localhost"):
        if lan:
            raise UsageError(f"No other computer can reach `{host}`. Leave out `--host`.")
        return Addresses((LOOPBACK,))
    if not _is_address(host) and not _HOST_NAME.fullmatch(host):
        raise UsageError(f"`--host` takes an IPv4 address or a computer's name, not `{host}`.")
    if lan:
        return Addresses((EVERYWHERE,), host)
    own = {found.address: f"{found.address} ({found.name})" for found in interfaces()}
    if host not in own:
        raise UsageError(
            f"`{host}` is not an address of this computer, which has "
            f"{', '.join(own.values()) or 'none on any network'}. "
            "If friends reach it that way all the same, add `--lan`."
        )
    return Addresses((LOOPBACK, host), host)


def _is_address(text: str) -> bool:
    try:
        IPv4Address(text)
    except ValueError:
        return False
    return True


def interfaces() -> list[Interface]:
    """The likeliest to reach a phone in the same room comes first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    defaults = routing_table.default_interfaces()

    def rank(interface: Interface) -> tuple[int, ...]:
        address = IPv4Address(interface.address)
        return (
            bool(_VPN.search(interface.name)),  # It may take the default route, but has no phones.
            next((n for n, way in enumerate(defaults) if way in interface), len(defaults)),
            bool(_VIRTUAL.search(interface.name)) or interface.address == _VIRTUALBOX,
            not address.is_private,
            -address.packed[0],  # Homes use 192.168 more than 172.16, and that more than 10.
            int(address),
        )

    found = [
        Interface(name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback and not address.is_link_local
    ]
    return sorted(found, key=rank)


@contextmanager
def listen_on_all(addresses: Sequence[str], port: int) -> Iterator[list[socket.socket]]:
    """On one port. With 0, the first socket chooses it."""
    with ExitStack() as stack:
        sockets = []
        for address in addresses:
            sockets.append(stack.enter_context(listen(port, address)))
            port = sockets[0].getsockname()[1]
        yield sockets


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    try:
        return socket.create_server((address, port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UsageError(f"This computer no longer has the address {address}.") from None
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise UsageError(f"Port {port} {cause}. Choose another with `--port`.") from None
