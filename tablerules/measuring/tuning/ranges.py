"""Values as they are typed for a sweep: `1..5`, `2,4`, `10..100 by 10` or `true,false`."""

import re

from dsl.atoms import atom, clean
from dsl.diagnostics import UsageError


def listed(text: str, most: int) -> list[str]:
    """`1..3,5` is four values. A range may stand for `most` of them."""
    found: list[str] = []
    for part in re.split("[,،]", clean(text)):
        span, *by = re.split(r"(?<=\d)\s*by\s*(?=[-+\d])", part, maxsplit=1)
        ends = [atom(end.strip()) for end in re.split(r"\.\.|(?<=\d)-", span)]
        match ends, atom(by[0].strip()) if by else 1:
            case [int(low), int(high)], int(step) if step > 0 and 0 <= high - low < most * step:
                found += map(str, range(low, high + 1, step))
            case [int(), int()], _:
                raise UsageError(
                    f"`{part.strip()}` should count up, over at most {most:,} numbers.",
                    "For larger steps, write a range such as `10..500 by 10`.",
                )
            case _:
                found.append(part.strip())
    return found
