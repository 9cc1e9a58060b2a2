"""A program that runs Typst on the folder that it is given, and prints what happens as JSON lines.

It imports nothing of the project, and watches its own memory and time, so that it can be ended
wherever the library has got to. Each SVG is first drawn alone. One that cannot be drawn is
`broken`, and is left out. If one takes too much, or crashes the library,
it is the last named as `trying`.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

import psutil
import typst

_TRIAL = b"""#let (file, width, height) = json(bytes(sys.inputs.picture))
#set page(width: width * 1mm, height: height * 1mm, margin: 0pt)
#image(file, width: 100%, height: 100%, fit: "contain")"""

_printing = threading.Lock()


def tell(**fields: object) -> None:
    with _printing:
        print(json.dumps(fields), flush=True)


class Watch(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self._process = psutil.Process()
        self._most = {"memory": float("inf"), "seconds": float("inf")}

    def _used(self) -> dict[str, float]:
        return {"memory": self._process.memory_info().rss, "seconds": time.process_time()}

    def allow(self, more: dict[str, float]) -> None:
        self._most = {name: used + more[name] for name, used in self._used().items()}

    def run(self) -> None:
        while True:
            for name, used in self._used().items():
                if used > self._most[name]:
                    tell(refused=name)
                    os._exit(0)
            time.sleep(0.01)


def without(broken: set[str], data: Any) -> Any:
    if isinstance(data, dict):
        lost = {"picture": None} if data.get("picture") in broken else {}
        return {key: without(broken, value) for key, value in data.items()} | lost
    return [without(broken, one) for one in data] if isinstance(data, list) else data


def main(folder: Path) -> None:
    order = json.loads((folder / "order.json").read_bytes())
    watch = Watch()
    watch.start()
    fonts = typst.Fonts(font_paths=[str(folder / "fonts")])
    compiler = typst.Compiler(root=str(folder), font_paths=fonts)
    output = {"format": order["format"], "ppi": order["ppi"], "pdf_tags": False}
    broken = set()
    for file in order["drawings"]:
        tell(trying=file)
        watch.allow(order["picture limits"])
        try:
            inputs = {"picture": json.dumps([file, *order["card"]])}
            compiler.compile(_TRIAL, sys_inputs=inputs, **output)
        except typst.TypstError as error:
            broken.add(file)
            tell(broken=file, reason=error.message)
    tell(trying=None)
    watch.allow(order["limits"])
    (folder / "job.json").write_text(json.dumps(without(broken, order["job"])), encoding="ascii")
    compiler = typst.Compiler(str(folder / "set.typ"), root=str(folder), font_paths=fonts)
    written = compiler.compile(**output)
    files = written if isinstance(written, list) else [written or b""]
    for number, data in enumerate(files):
        (folder / f"{number}.out").write_bytes(data)
    tell(files=len(files), reports=json.loads(compiler.query("<report>", field="value")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
