"""How the software of a Dask cluster differs from that of this process.

Many pairs of Dask versions work together and many do not, and Dask publishes no list. So another
version is no error in itself, but it is named as the likely cause of whatever fails.
"""

from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any, NamedTuple

from dsl.diagnostics import listing

_ASKING = 3  # Seconds.
_MOST_NAMED = 3  # A large cluster's workers are mostly alike.
_MISSING = ""


class Software(NamedTuple):
    """`None` is a version that could not be found out."""

    dask: str | None
    python: str | None
    tablerules: str | None

    @classmethod
    def of(cls, report: Any, tablerules: object) -> "Software":
        """From Dask's report of versions, and the answer or error of `version("tablerules")`."""
        packages = report.get("packages", {})
        python = ".".join(str(packages.get("python") or "").split(".")[:2]) or None
        found = _MISSING if isinstance(tablerules, PackageNotFoundError) else tablerules
        return cls(packages.get("distributed"), python, found if isinstance(found, str) else None)

    def unlike(self, here: "Software") -> dict[str, str]:
        named = zip(("Dask", "Python", "tablerules"), self, here, strict=True)
        return {name: its for name, its, ours in named if its not in (None, ours)}


class Versions:
    """Asking never fails: a part of the cluster that does not answer is only not named."""

    def __init__(self) -> None:
        from distributed.versions import get_versions

        self.here = Software.of(get_versions(), version("tablerules"))
        self.scheduler: Software | None = None
        self.workers: dict[str, Software] = {}  # By address, also those that have gone since.

    def ask_scheduler(self, client: Any) -> None:
        with suppress(Exception):
            report = client.sync(client.scheduler.versions, callback_timeout=_ASKING)
            self.scheduler = Software.of(report, None)
            try:
                ours = client.run_on_scheduler(version, "tablerules", callback_timeout=_ASKING)
            except PackageNotFoundError as error:
                ours = error
            self.scheduler = Software.of(report, ours)

    def ask_workers(self, client: Any, addresses: list[str]) -> None:
        if not (new := [address for address in addresses if address not in self.workers]):
            return
        self.workers |= dict.fromkeys(new, Software(None, None, None))
        asking = {"workers": new, "callback_timeout": _ASKING}
        with suppress(Exception):
            broadcast, message = client.scheduler.broadcast, {"op": "versions"}
            reports = client.sync(broadcast, msg=message, on_error="ignore", **asking)
            self.workers |= {where: Software.of(report, None) for where, report in reports.items()}
            # A function of the standard library, since one of ours ends a worker that lacks it.
            ours = client.run(version, "tablerules", on_error="return", **asking)
            self.workers |= {where: Software.of(reports[where], ours[where]) for where in reports}

    def cannot_play(self, address: str) -> bool:
        return "tablerules" in self.workers[address].unlike(self.here)

    def some_worker_differs(self) -> bool:
        return any(worker.unlike(self.here) for worker in self.workers.values())

    def mismatch(self) -> str:
        """In sentences, or empty if all is alike."""
        parts = {"The scheduler": self.scheduler} if self.scheduler else {}
        alike: dict[Software, list[str]] = {}
        for address, software in self.workers.items():
            if software.unlike(self.here):
                alike.setdefault(software, []).append(address)
        for software, (first, *others) in list(alike.items())[:_MOST_NAMED]:
            parts[f"The worker at `{first}`" + f", like {len(others)} more," * bool(others)] = (
                software
            )
        ours = self.here.unlike(Software("", "", ""))
        said = [
            f"{who} has {_listed(its)}, but this machine has "
            f"{_listed({name: ours[name] for name in its})}."
            for who, software in parts.items()
            if (its := software.unlike(self.here))
        ]
        return " ".join([*said, "Install the same versions on every machine."]) if said else ""


def _listed(versions: dict[str, str]) -> str:
    each = [f"{name} {number}" if number else f"no {name}" for name, number in versions.items()]
    return listing(each, "and").replace("`", "")
