"""Hand a job to Typst, in a folder that holds nothing else and in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cli.printing import limits
from cli.printing.pictures import Gallery

_TEMPLATES = Path(__file__).with_name("templates")


class CannotPrint(Exception):
    """Printing has failed, or has passed a limit."""


class Typeset(NamedTuple):
    files: list[bytes]  # One PDF, or a PNG for each page.
    smallest: list[float]  # For each card, the size of its smallest text in points.
    starts: dict[str, int]  # The first page of each part. `end` is the one after the last.


def typeset(
    job: Mapping[str, Any], style: Mapping[str, Any], gallery: Gallery, folder: Path
) -> Typeset:
    """`folder` already has the pictures and the fonts."""
    for template in _TEMPLATES.glob("*.typ"):
        shutil.copyfile(template, folder / template.name)
    order = {
        "job": job,
        **{key: job[key] for key in ("format", "ppi", "card")},
        "drawings": gallery.drawings,
        "picture limits": {
            "seconds": limits.MAX_PICTURE_SECONDS,
            "memory": limits.MAX_PICTURE_MEMORY,
        },
        "limits": {"seconds": limits.MAX_SECONDS, "memory": limits.MAX_MEMORY},
    }
    for name, data in (("order.json", order), ("style.json", style)):
        (folder / name).write_text(json.dumps(data), encoding="ascii")
    # It finds its libraries where this process does, except among a game's own files.
    paths = [path for path in sys.path if path and Path(path).absolute() != Path.cwd()]
    done = subprocess.run(
        [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py")), str(folder)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        check=False,
    )
    told: dict[str, Any] = {}
    for line in done.stdout.splitlines():
        told |= (news := json.loads(line))
        if "broken" in news:
            gallery.leave_out(news["broken"], news["reason"])
    if "files" not in told:
        raise CannotPrint(_failure(told, done.stderr.decode(errors="replace"), gallery))
    reports = told["reports"]
    return Typeset(
        [(folder / f"{number}.out").read_bytes() for number in range(told["files"])],
        next((report["smallest"] for report in reports if "smallest" in report), []),
        {report["part"]: report["page"] for report in reports if "part" in report},
    )


def _failure(told: dict[str, Any], errors: str, gallery: Gallery) -> str:
    drawing = told.get("trying")
    seconds = limits.MAX_PICTURE_SECONDS if drawing else limits.MAX_SECONDS
    memory = limits.MAX_PICTURE_MEMORY if drawing else limits.MAX_MEMORY
    cause = {
        "seconds": f"takes more than the limit of {seconds:g} seconds",
        "memory": f"takes more than the limit of {memory // 2**20:,} MB of memory",
    }.get(told.get("refused", ""))
    if drawing:
        name = gallery.origin(drawing)
        return f"Drawing `{name}` {cause or 'crashes Typst'}. Simplify it, or save it as PNG."
    if cause:
        return f"This set {cause}. Print it in parts, with `--only`."
    return f"Typst failed: {''.join(errors.strip().splitlines()[-1:]) or 'it was ended'}."
