"""An installed package adds one name, so users' own modules neither break it nor are hidden."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.cli.printing.sheets import Pdf
from tools.build_hook import with_nested_imports

ROOT = Path(__file__).parent.parent
OWN = ("cli", "dsl", "interpreter", "rulesets")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def python(site, *arguments):
    env = {**os.environ, "PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_has_one_top_level_name(site):
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["tablerules"]


def test_every_module_loads_beside_a_users_modules_of_the_same_names(site, write):
    for name in OWN:
        write("MINE = True", f"{name}.py")
    script = f"""
        import importlib, pkgutil, tablerules, {", ".join(OWN)}
        for module in pkgutil.walk_packages(tablerules.__path__, "tablerules."):
            importlib.import_module(module.name)
        print(cli.MINE, tablerules.run("aces", seed=1).losers, tablerules.__path__[0])
    """
    assert python(site, write(script, "script.py")) == f"True [3] {site / 'tablerules'}\n"
    assert "loses" in python(site, "-m", "tablerules", "run", "aces.yaml", "-q")


def test_the_wheel_has_the_libraries(site, folder):
    assert "queen" in python(site, "-m", "tablerules", "show", "standard-deck")


def test_the_wheel_has_every_file_that_is_no_code(site):
    """Such as catalogues, translations, pictures, templates and the web table's pages."""
    files = (path for name in OWN for path in (ROOT / name).rglob("*") if path.is_file())
    data = [path.relative_to(ROOT) for path in files if path.suffix not in (".py", ".pyc")]
    assert {".po", ".typ", ".svg", ".js"} <= {path.suffix for path in data}
    assert [path for path in data if not (site / "tablerules" / path).exists()] == []


def test_the_wheel_prints_in_another_language(site, folder):
    python(site, "-m", "tablerules", "print", "leduc", "--lang", "ro", "--only", "cards")
    assert "foaia 1 din 1" in Pdf("leduc.pdf").text(0)


def test_an_import_that_the_wheel_cannot_nest_stops_the_build():
    source = "from dsl.atoms import a\n    from cli import b\nfrom click import c\n"
    assert with_nested_imports(source).split()[1::4] == [
        "tablerules.dsl.atoms",
        "tablerules.cli",
        "click",
    ]
    with pytest.raises(ValueError, match="import dsl"):
        with_nested_imports("import dsl.atoms\n")
