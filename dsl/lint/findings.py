"""What the lint has found in one edition of a game: its base rules, or those with a variant."""

from collections.abc import Iterator, Sequence

from dsl.diagnostics import Diagnostic, Note, Problems
from dsl.source import Span

Complaint = tuple[str, str]  # A message and a hint.
_Question = tuple[str, int, int, str]


class Findings:
    """A fault stands on its own. A part that is idle here may be what another edition needs."""

    def __init__(self) -> None:
        self.faults = Problems()
        self.idle: dict[_Question, Diagnostic] = {}
        self.busy: set[_Question] = set()

    def judge(
        self, span: Span, topic: str, complaint: Complaint | None, note: Note | None = None
    ) -> bool:
        """Records whether a part does anything, and says so. `topic` tells questions apart."""
        question = (span.source.name, span.start, span.end, topic)
        if complaint:
            self.idle[question] = Diagnostic(span, *complaint, note, "warning")
        else:
            self.busy.add(question)
        return not complaint


def idle_in_all(editions: Sequence[Findings]) -> Iterator[list[Diagnostic]]:
    """For each edition, its idle parts that no edition has a use for."""
    busy = set[_Question]().union(*(edition.busy for edition in editions))
    for edition in editions:
        yield [found for question, found in edition.idle.items() if question not in busy]
