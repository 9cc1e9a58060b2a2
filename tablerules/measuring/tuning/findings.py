"""What `tune` finds."""

from dataclasses import dataclass, field, fields
from typing import Any

from dsl.atoms import Atom, spelled
from tablerules.measuring.tuning.aims import Miss, Reading, miss_of_all
from tablerules.results import Result

Setting = dict[str, Atom]  # By option, or by `CARD.ATTRIBUTE`.


def setting_text(setting: Setting) -> str:
    return ", ".join(f"{name}={spelled(value)}" for name, value in setting.items())


@dataclass(frozen=True, kw_only=True)
class Case(Result):
    """The result of one setting. Its `options` include any card's number that was set."""

    setting: Setting  # Only what is tuned.
    aims: list[Reading]
    miss: Miss

    @classmethod
    def of(cls, result: Result, setting: Setting, aims: list[Reading]) -> "Case":
        given = {one.name: getattr(result, one.name) for one in fields(Result)}
        return cls(**given, setting=setting, aims=aims, miss=miss_of_all(aims))

    @property
    def name(self) -> str:
        return setting_text(self.setting)

    @property
    def distinct_aims(self) -> list[Reading]:
        """Without the turn order where it is only the seats over again."""
        uneven = {one.about.of: one.figure for one in self.aims if one.about.figure == "uneven"}
        again = "seat" in uneven and uneven["seat"] == uneven.get("order")
        return [one for one in self.aims if not (again and one.about == ("uneven", "order"))]

    def rows(self) -> list[dict[str, Any]]:
        rows = super().rows()
        table = {name: rows[0][name] for name in ("game", "players")}
        aims = ({"figure": "aim", "of": one.aim, **one.figure.to_dict()} for one in self.aims)
        return [*(table | aim for aim in aims), *rows]

    def to_dict(self) -> dict[str, Any]:
        aims = [reading.to_dict() for reading in self.aims]
        plain = {name: given for name, given in super().to_dict().items() if name != "miss"}
        return {"case": self.name, **plain, "aims": aims, "verdict": self.miss.verdict}


@dataclass(frozen=True)
class Skipped:
    """A setting that is invalid, fails or does not end. `command` shows it."""

    setting: Setting
    reason: str
    command: str


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """`best` is from games that had no part in choosing it, unless it was solved."""

    best: Case
    cases: list[Case]
    verdict: str  # reached, missed or unknown
    confirmed: bool
    close: list[str]  # The names of the other cases that more games might put first.
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    settings: int  # How many there are, tried or not.
    games: int  # In all.
    seed: int
    stopped: str = ""
    variant: str  # As YAML.
    command: str  # It simulates that variant, once it is pasted.

    def rows(self) -> list[dict[str, Any]]:
        """One flat row for each figure of each case, and first of the best."""
        return [
            {"case": case.name, "best": not place, **row}
            for place, case in enumerate((self.best, *self.cases))
            for row in case.rows()
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return vars(self) | {
            "best": self.best.to_dict(),
            "cases": [case.to_dict() for case in self.cases],
            "skipped": [vars(one) for one in self.skipped],
        }
