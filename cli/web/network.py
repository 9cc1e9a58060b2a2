"""Where the server listens, and the address that friends reach it by."""

import errno
import socket
from ipaddress import IPv4Address

import psutil

from dsl.diagnostics import UsageError

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port), backlog=1024)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise UsageError(f"Port {port} {cause}. Choose another with `--port`.") from None


def lan_addresses() -> list[str]:
    """Read from the system's list of interfaces, with the likeliest for a home network first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, -address.packed[0], address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback and not address.is_link_local
    ]
    return [str(ranked[-1]) for ranked in sorted(found)]
