"""Frozen records that compare by identity, for trees whose nodes each stand at one place."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    # There are well over a hundred such classes, and each generated method costs start-up time. So
    # mypy alone guards against changes, and a docstring is given lest one be worked out.
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(eq=False, repr=False)(cls)
