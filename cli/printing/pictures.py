"""Copy the pictures that are printed to the typesetter's folder, and leave out the bad ones.

A photograph is turned upright, and made no larger than it can print. An SVG is copied as it is.
Each is named by its content, so an SVG that links to another file finds nothing.
"""

import hashlib
import html
import io
import re
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from cli.printing import limits
from cli.printing.sizes import INCH

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Pillow would hand some others to outside programs.
_SVG_TEXT = re.compile(r"<(?:text|tspan)\b[^<>]*>([^<]+)")


class _Unfit(Exception):
    """Its text follows the name of the picture."""


class Gallery:
    def __init__(self, folder: Path, longest_side: float) -> None:
        self._folder = folder
        self._pixels = round(longest_side / INCH * limits.PICTURE_DPI)
        self._origins: dict[str, Path] = {}
        self._names: dict[Path, str | None] = {}
        self.warnings: list[str] = []
        self.lettering: list[str] = []  # The texts in drawings, which need fonts too.

    def add(self, path: Path | None) -> str | None:
        """Its name for the typesetter, unless it cannot be printed."""
        if path is None:
            return None
        if path not in self._names:
            try:
                self._names[path] = self._copy(path)
            except _Unfit as fault:
                self._names[path] = None
                self._warn(path, str(fault))
        return self._names[path]

    @property
    def drawings(self) -> list[str]:
        return [name for name in self._origins if name.endswith(".svg")]

    def origin(self, name: str) -> str:
        return _shown(self._origins[name])

    def leave_out(self, name: str, reason: str) -> None:
        if "linked image" in reason:
            reason = "it links to another file, which has to be embedded in it"
        for path in (path for path, given in self._names.items() if given == name):
            self._warn(path, f"cannot be drawn: {reason}")

    def _warn(self, path: Path, fault: str) -> None:
        self.warnings.append(f"The picture `{_shown(path)}` {fault}. It is left out.")

    def _copy(self, path: Path) -> str:
        data = _read(path)
        stem, suffix = hashlib.sha256(data).hexdigest(), ".svg"
        if path.suffix.lower() == ".svg":
            texts = _SVG_TEXT.findall(data.decode(errors="ignore"))
            self.lettering += [" ".join(html.unescape(text).split()) for text in texts]
        else:
            data, suffix = _for_print(data, self._pixels)
        (self._folder / (stem + suffix)).write_bytes(data)
        self._origins.setdefault(stem + suffix, path)
        return stem + suffix


def content_mark(path: Path | None) -> str:
    """It changes with the picture, and not with its name or its date."""
    try:
        return hashlib.sha256(_read(path)).hexdigest() if path else ""
    except _Unfit:
        return ""


def _shown(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_PICTURE_BYTES:
            raise _Unfit(f"is larger than the limit of {limits.MAX_PICTURE_BYTES // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise _Unfit(f"cannot be read: {error.strerror}") from None


def _for_print(data: bytes, pixels: int) -> tuple[bytes, str]:
    too_many = _Unfit(f"has more than the limit of {limits.MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.MAX_PIXELS:
                raise too_many
            is_photo = picture.format in ("JPEG", "MPO")
            picture.draft("RGB", (pixels, pixels))
            # A profile of colours is of no use once they have been converted.
            profile = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA") else None
            picture = ImageOps.exif_transpose(picture) or picture
            if picture.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
                picture = picture.point(lambda grey: grey / 257)
            picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
            picture.thumbnail((pixels, pixels))
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, SyntaxError, ValueError, EOFError):  # Pillow's ways to call a file damaged.
        raise _Unfit("is damaged, or is no PNG, JPEG or WebP file") from None
    saved = io.BytesIO()
    if is_photo:
        picture.save(saved, "JPEG", quality=92, icc_profile=profile)
    else:
        picture.save(saved, "PNG", compress_level=1, icc_profile=profile)
    return saved.getvalue(), ".jpg" if is_photo else ".png"
