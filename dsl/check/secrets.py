"""A strategy may read only what its player sees. Whatever is computed from a secret is secret."""

from dsl.diagnostics import Note, Problems
from dsl.model.expressions import (
    Apply,
    Attribute,
    Binder,
    Bound,
    Chosen,
    Definition,
    Expr,
    InZone,
    Literal,
    Over,
    Pick,
    Stored,
    Use,
)
from dsl.model.ruleset import FACE_UP, Holder, Ruleset, Zone
from dsl.model.steps import Assign, ForEach, ForPlayer, If, While
from dsl.model.walk import children, find

Read = InZone | Stored


class Sight:
    """What a player can work out; or with `own` false, what every onlooker can."""

    def __init__(self, rules: Ruleset, secret_results: set[str], own: bool) -> None:
        self.rules = rules
        self.secret_results = secret_results
        self.own = own
        self.origins: dict[Binder, Expr] = {p.binder: p.group for p in find(Pick, rules)}
        self.origins |= {loop.binder: loop.group for loop in find(ForEach, rules)}
        self.origins |= {step.binder: step.player for step in find(ForPlayer, rules)}
        # Whoever is asked to choose is `you` to a strategy, even under `for each player`.
        self.choosers = {
            chosen.pick.binder: frozenset({chosen.player.binder})
            for chosen in find(Chosen, rules)
            if own and isinstance(chosen.player, Bound)
        }
        self.known: dict[tuple[Definition, frozenset[Binder]], Read | None] = {}

    def hidden_read(self, part: object, yours: frozenset[Binder] = frozenset()) -> Read | None:
        """The first thing that this reads and that cannot be seen. `yours` stand for the player."""
        match part:
            case Apply(name="count" | "any" | "no", arguments=(InZone() as zone,)):
                return self.first_hidden(children(zone), yours)
            case Apply(name="top", arguments=(InZone() as zone,)) if self.rules.zones[
                zone.name
            ].shows_top:
                return self.first_hidden(children(zone), yours)
            case Over(how="where", group=InZone() as zone) if self.is_face_up(part):
                return self.first_hidden([*children(zone), part.body], yours)
            case InZone() | Stored() if not self.sees(part, yours):
                return part
            case Bound(binder=binder) if binder in self.origins:
                origin = self.origins.pop(binder)  # Its own filter may mention it.
                found = self.hidden_read(origin, yours | self.choosers.get(binder, frozenset()))
                self.origins[binder] = origin
                return found
            case Use(definition=definition, arguments=arguments):
                pairs = zip(definition.parameters, arguments, strict=True)
                inner = frozenset(name for name, given in pairs if self.is_you(given, yours))
                if (definition, inner) not in self.known:
                    self.known[definition, inner] = self.hidden_read(definition.body, inner)
                return self.first_hidden(list(arguments), yours) or self.known[definition, inner]
        return self.first_hidden(children(part), yours)

    def is_face_up(self, pieces: Over) -> bool:
        kinds = (self.rules.kinds[kind] for kind in pieces.binder.type.kinds)
        turned = all(FACE_UP in kind.state for kind in kinds)
        return turned and _is_face_up(pieces.body, pieces.binder)

    def first_hidden(self, parts: list[object], yours: frozenset[Binder]) -> Read | None:
        return next(filter(None, (self.hidden_read(part, yours) for part in parts)), None)

    def sees(self, read: Read, yours: frozenset[Binder]) -> bool:
        holder = self.holder(read)
        if holder is None:
            return read.name not in self.secret_results
        owner = read.owner
        if holder.per_team and isinstance(read.key, Apply) and read.key.name == "team":
            (owner,) = read.key.arguments
        while holder.seen_by == "team" and isinstance(owner, Apply) and owner.name == "partner":
            (owner,) = owner.arguments
        mine = holder.seen_by != "nobody" and self.is_you(owner, yours)
        return holder.seen_by == "everyone" or mine

    def holder(self, read: Read) -> Holder | None:
        return self.rules.zones.get(read.name) or self.rules.values.get(read.name)

    def is_you(self, player: Expr | None, yours: frozenset[Binder]) -> bool:
        if isinstance(player, Bound):
            return player.binder in yours
        return self.own and isinstance(player, Apply) and player.name == "you"


def _is_face_up(test: Expr, piece: Binder) -> bool:
    """Whether a filter starts by keeping only the cards that everyone sees."""
    match test:
        case Apply(name="and"):
            return _is_face_up(test.arguments[0], piece)
        case Attribute(piece=Bound(binder=binder), name=Literal(value=name)):
            return binder is piece and name == FACE_UP
    return False


def secret_results(rules: Ruleset) -> set[str]:
    """The `let` names that are worked out from a secret, or set only when a secret allows."""
    secret: set[str] = set()
    while True:
        sight, before = Sight(rules, secret, own=False), len(secret)
        tainted = [step for step in find(Assign, rules) if sight.hidden_read(step.value)]
        blocks: list[If | While] = [*find(If, rules), *find(While, rules)]
        for block in blocks:
            tainted += find(Assign, block) if sight.hidden_read(block.test) else ()
        for loop in find(ForEach, rules):
            tainted += find(Assign, loop) if sight.hidden_read(loop.group) else ()
        secret.update(step.target.name for step in tainted if step.verb == "let")
        if len(secret) == before:
            return secret


def check_strategies(rules: Ruleset, problems: Problems) -> None:
    holders: list[Holder] = [*rules.zones.values(), *rules.values.values()]
    if not rules.strategies or all(holder.seen_by == "everyone" for holder in holders):
        return
    sight = Sight(rules, secret_results(rules), own=True)
    for strategy in rules.strategies.values():
        for line in strategy.lines:
            if not (read := sight.hidden_read(line)):
                continue
            holder = sight.holder(read)
            if holder is None:
                hint = "It is worked out from a secret. Store it under `values` to make it known."
            else:
                hint = f"It is seen by {'its ' * (holder.seen_by != 'nobody')}{holder.seen_by}."
                hint += f" Its size is public: `count({read.name})`." * isinstance(holder, Zone)
            direct = read in find(Expr, line, within=False)
            message = (
                f"Strategy `{strategy.name}` reads `{read.name}`, which its player cannot see."
            )
            note = None if direct else Note(read.span, "It is read here.")
            problems.error(read.span if direct else line.span, message, hint, note)
