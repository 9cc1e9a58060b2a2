"""Frozen records that compare by identity, for trees whose nodes each stand at one place."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def frozen(cls: type[T]) -> type[T]:
    # Each generated method costs start-up time, and there are about a hundred such classes.
    return dataclass(frozen=True, eq=False, repr=False)(cls)
