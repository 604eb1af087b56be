"""A finished plan as the reply, after the checks that look at all of it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from syllog.ccg.tree import Token
from syllog.models.robot import Interpretation, MissingSlot, Step
from syllog_robot.catalogue.senses import members_for, senses_of
from syllog_robot.matching.choice import Choice
from syllog_robot.matching.slots import quote
from syllog_robot.planning.planning import Move, Plan, Refusal
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Clause, Mood
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind, spelling, tokens_of

_REMARKS = {
    Mood.QUESTION: "a question",
    Mood.STATEMENT: "a statement",
    Mood.FRAGMENT: "a phrase with no verb",
}


def check(plan: Plan, text: str) -> None:
    """Refuses a plan that the words around it put in doubt."""
    if not plan.moves:
        return
    if suspended := next(filter(_is_suspended, plan.prohibitions + plan.remarks), None):
        raise Refusal("prohibition", f'"{quote(text, suspended.tokens)}" may forbid what follows it')
    for remark in plan.remarks:
        _check_remark(remark, quote(text, remark.tokens).strip(" ,."), plan)
    for prohibition, said in zip(plan.prohibitions, plan.forbidden, strict=False):
        if any(_forbids(prohibition, choice) for choice in plan.choices):
            raise Refusal("prohibition", f'"{said}" forbids what is also asked for')


def check_slots(plan: Plan) -> None:
    """However the sentence was parsed, no condition and no further step vanishes into a slot."""
    for filler in (one for choice in plan.choices for one in choice.fillers):
        if filler.element.kind.name == "text":
            continue
        parts = [one for one in (filler.phrase, *filler.modifiers) if one.kind is not Kind.CLAUSE]
        said = [spelling(token) for token in tokens_of(parts)]
        if (hidden := words.RESTRICTIONS.intersection(said)) and filler.element.relation not in hidden:
            raise Refusal("no_match", f'the condition after "{min(hidden)}" was not understood')
        for link, verb, after in zip(said, said[1:], said[2:], strict=False):
            if link in ("and", "then") and members_for(verb) and after in ("it", "them", "me", "the"):
                raise Refusal("no_match", f'the step that begins "{verb} {after}" was not understood')


def _check_remark(remark: Clause, said: str, plan: Plan) -> None:
    if any(phrase.kind is Kind.VERB and phrase.head.lemma in words.REPORTING for phrase in remark.phrases):
        raise Refusal("not_a_command", f'"{said}" reports a command, and does not give one')
    spoken = {spelling(token) for token in remark.tokens}
    is_fragment, is_question = remark.mood is Mood.FRAGMENT, remark.mood is Mood.QUESTION
    is_inverted_if = is_question and said.lower().startswith(("should ", "were ", "had "))
    if is_inverted_if or spoken & words.RESTRICTIONS or (is_fragment and spoken & words.NEGATIONS):
        raise Refusal("no_match", f'"{said}" may limit the command, and was not understood')
    # What follows a command may be the rest of it: "pick up sticks is a game", "report to me what you saw".
    opener = remark.phrases[0]
    goes_on = (
        remark.links & {"and", "then", "or"}
        or opener.kind is Kind.VERB
        or (is_question and "?" not in spoken)
    )
    follows = opener.head.start > min(move.action.head.start for move in plan.moves)
    if (follows and goes_on) or (is_fragment and not _is_topic(remark, plan)):
        raise Refusal("no_match", f'no skill fits "{said}"')


def _is_topic(remark: Clause, plan: Plan) -> bool:
    """A name that is called out, or a thing that a later pronoun takes up."""
    nouns = [phrase for phrase in remark.phrases if phrase.kind is Kind.NOUN]
    taken_up = {filler.phrase.head for choice in plan.choices for filler in choice.fillers}
    is_short = len([token for token in remark.tokens if token.word.isalnum()]) == 1
    return any(noun.head in taken_up for noun in nouns) or (
        is_short and (not nouns or noun_of(nouns[0]).is_name)
    )


def _is_suspended(clause: Clause) -> bool:
    """ "Don't, whatever happens, open it": the negation is still waiting for its verb."""
    said = [*map(spelling, clause.tokens), ","]
    return any(
        word in ("not", "n't", "never") and (after == "whatever" or not after[0].isalnum())
        for word, after in pairwise(said)
    )


def _forbids(prohibition: Clause, choice: Choice) -> bool:
    allowed = {spelling(token) for filler in choice.fillers for token in filler.phrase.spoken}
    allowed |= {
        spelling(token) for filler in choice.fillers for one in filler.modifiers for token in one.spoken
    }
    for sense in (sense for action in prohibition.actions for sense in senses_of(action)):
        named = {word for phrase in sense.phrases for word in phrase.words if word.isalnum()}
        named -= words.DETERMINERS | words.ANAPHORS | words.ASIDES | {"yet", "ever"}
        spoken = choice.route.sense
        is_same = sense.wording == spoken.wording or (sense.action.name and sense.action is spoken.action)
        if (
            is_same
            and named <= allowed
            and (named or not choice.args or any(p.word == "it" for p in sense.phrases))
        ):
            return True
    return False


def reply(plan: Plan, text: str) -> Interpretation:
    result = Interpretation(status="ok", unused=spelt(plan.unused, text), prohibitions=plan.forbidden)
    missing = [
        MissingSlot(skill=choice.skill, slot=slot) for choice in plan.choices for slot in choice.missing
    ]
    doubtful = next((move for move in plan.moves if len(move.options) > 1), None)
    guards = list(
        dict.fromkeys(guard for move in plan.moves if not move.is_otherwise for guard in move.guards)
    )
    if not plan.moves and plan.forbidden:
        result.status, result.reason = "prohibition", "it only says what not to do"
    elif not plan.moves:
        what = _REMARKS[plan.remarks[0].mood] if plan.remarks else "no request"
        result.status, result.reason = "not_a_command", f"it is {what}"
    elif missing:
        result.status, result.missing = "incomplete", missing
        result.reason = "; ".join(dict.fromkeys(f"{one.skill} needs its {one.slot}" for one in missing))
    elif doubtful:
        result.status, result.reason = "ambiguous", "it can be taken in more than one way"
        result.alternatives = [_steps(plan.moves, doubtful, rank) for rank in range(len(doubtful.options))]
    elif guards:
        result.status, result.reason = "conditional", "the steps depend on a condition"
        result.guard = " and ".join(guards)
        result.guarded_steps = _steps([move for move in plan.moves if not move.is_otherwise])
        if otherwise := [move for move in plan.moves if move.is_otherwise]:
            result.otherwise_steps = _steps(
                [move for move in plan.moves if not move.guards or move in otherwise]
            )
    else:
        result.steps = _steps(plan.moves)
    return result


def spelt(tokens: Iterable[Token], text: str) -> list[str]:
    spans = sorted({(token.start, token.end) for token in tokens if any(map(str.isalnum, token.word))})
    return [text[start:end] for start, end in spans if start >= 0]


def _steps(moves: Sequence[Move], varied: Move | None = None, rank: int = 0) -> list[Step]:
    return [
        Step(
            skill=choice.skill,
            args=choice.args,
            score=round(min(1.0, 1 - choice.route.remoteness / 2, 1 - choice.cost), 2),
            why=choice.route.why,
            guard=" and ".join(move.guards) or None,
        )
        for move in moves
        for choice in move.options[rank if move is varied else 0]
    ]
