"""A bad picture or a missing font is named, and never stops the rest in silence."""

import sys
from pathlib import Path
from types import SimpleNamespace

import matplotlib
import pytest
from PIL import Image

from cli.printing import fonts, limits
from cli.printing.pictures import Gallery
from tests.cli.printing.sheets import Pdf, game, svg

NO_FONT_HAS = "\U0010fffd"


def test_bad_pictures_are_named_and_their_cards_are_printed(rules, folder):
    game(["Name"], *zip(("Good", "Torn", "Fake", "Link", "Far", "Bomb", "Deep"), strict=True))
    Image.new("RGB", (9, 9), "lime").save("secret.png")
    Image.new("RGB", (9, 9), "blue").save("art/good.webp", lossless=True)
    copies = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    bad = {
        "torn.svg": "<svg",
        "fake.png": "%!PS-Adobe-3.0 EPSF-3.0",
        "link.svg": svg('<image href="../secret.png" width="10" height="10"/>'),
        "far.svg": svg(f'<image href="{folder / "secret.png"}" width="10" height="10"/>'),
        "bomb.svg": svg(f'<defs><rect id="a0"/>{copies}</defs><use href="#a9"/>'),
        "deep.svg": svg("<g>" * 5000 + "</g>" * 5000),
    }
    for name, text in bad.items():
        (folder / "art" / name).write_text(text)
    status, _, err = rules("print game.yaml --only cards")
    assert status == 0
    assert [name for name in bad if f"The picture `art/{name}`" not in err] == []
    assert "`art/link.svg` cannot be drawn: it links to another file" in err
    assert sum(map(bool, Pdf().cells(0))) == 7
    colours = {colour for _, colour in Pdf().picture(0).getcolors(2**20)}
    assert (0, 0, 255) in colours
    assert (0, 255, 0) not in colours


def test_a_drawing_that_takes_too_long_is_stopped_and_named(rules, folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURE_SECONDS", 0.1)
    game(["Name"], ["Fog"])
    noise = '<filter id="f"><feTurbulence baseFrequency="9" numOctaves="1000000"/></filter>'
    (folder / "art/fog.svg").write_text(
        svg(noise + '<rect width="9" height="9" filter="url(#f)"/>')
    )
    status, _, err = rules("print game.yaml")
    assert (status, Path("game.pdf").exists()) == (3, False)
    assert "Drawing `art/fog.svg` takes more than the limit of 0.1 seconds" in err


def copied(folder, name):
    gallery = Gallery(folder, 25.4)
    copy = gallery.add(folder / name)
    return Image.open(folder / copy) if copy else gallery.warnings[0]


def test_a_photograph_is_turned_upright_and_reduced(folder):
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera lay on its side.
    Image.new("CMYK", (1600, 800), (0, 255, 255, 0)).save("a.png", "JPEG", exif=exif)
    with copied(folder, "a.png") as picture:
        assert (picture.size, picture.mode) == ((200, 400), "RGB")
        assert picture.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=3)
    Image.new("I;16", (4, 4), 100 * 257).save("b.png")
    with copied(folder, "b.png") as picture:
        assert picture.getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize("limit", ["MAX_PIXELS", "MAX_PICTURE_BYTES"])
def test_the_limits_on_a_picture(limit, folder, monkeypatch):
    Image.new("1", (20, 10)).save("a.png")
    amount = 200 if limit == "MAX_PIXELS" else Path("a.png").stat().st_size
    monkeypatch.setattr(limits, limit, amount)
    copied(folder, "a.png").close()
    monkeypatch.setattr(limits, limit, amount - 1)
    assert "than the limit of" in copied(folder, "a.png")


def test_a_character_that_no_font_has_is_named(rules):
    game(("Name", "Text"), ("Fox", f"Gain a {NO_FONT_HAS} now."))
    font = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
    status, _, err = rules(f"print game.yaml --font '{font}'")
    assert (status, f"has {NO_FONT_HAS} (U+10FFFD) in `Gain a" in err) == (0, True)
    assert b"STIXGeneral" in Path("game.pdf").read_bytes()


def test_persian_and_romanian_need_no_font_of_the_computers(folder):
    fonts.prepare(folder / "fonts", None)
    own = fonts._covered(str(folder / "fonts/DejaVuSans-Bold.ttf"), 0)
    assert set(map(ord, "پچژگکی۰۱۲۳۴۵۶۷۸۹٫،؟șțăîâ✓♥−")) <= own
    assert fonts.missing(f"می\u200cرود ♥\ufe0f{NO_FONT_HAS}", folder / "fonts") == {NO_FONT_HAS}


@pytest.mark.parametrize(
    ("font", "cause"),
    [
        ("Libertinus", "Did you mean `Libertinus Serif`"),
        ("no.ttf", "no font file"),
        ("bad.otf", "damaged"),
    ],
)
def test_a_font_that_cannot_be_used(font, cause, rules, write):
    write("Not a font", "bad.otf")
    status, _, err = rules(f"print pig --font {font}")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize("module", [None, SimpleNamespace(__version__="0.15.0")])
def test_without_a_recent_typst_it_says_what_to_install(module, rules, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", module)
    status, _, err = rules("print pig")
    assert (status, 'pip install ".[print]"' in err) == (2, True)
