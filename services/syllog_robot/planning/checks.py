"""Refuses a plan that the words around it put in doubt."""

from syllog.lexical import function_words
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Caveat, Clause
from syllog.meaning.phrases import Kind, Word, quote, words_of
from syllog_robot.catalogue.senses import Action, members_for, senses_of
from syllog_robot.matching.choice import Choice
from syllog_robot.planning.planner import Plan, Refusal, says_when_or_how_much

_UNSPECIFIC = function_words.DETERMINERS | function_words.ANAPHORS | function_words.ASIDES | {"yet", "ever"}
_NOT_NOW = function_words.TIMES | {"now", "yet", "while", "immediately"}


def check(plan: Plan, text: str) -> None:
    if not plan.moves:
        return
    for clause in plan.prohibitions + plan.remarks:
        if clause.caveat is Caveat.OPEN_NEGATION:
            raise Refusal("prohibition", f'"{quote(text, clause.words)}" may forbid what follows it')
    for remark in plan.remarks:
        _check_remark(remark, quote(text, remark.words).strip(" ,."), plan)
    for prohibition, said in zip(plan.prohibitions, plan.forbidden, strict=False):
        if any(_forbids(prohibition, choice) for choice in plan.choices):
            raise Refusal("prohibition", f'"{said}" forbids what is also asked for')


def check_slots(plan: Plan) -> None:
    """However the sentence was parsed, no condition, time or further step vanishes into a slot."""
    for filler in (one for choice in plan.choices for one in choice.fillers):
        if filler.element.kind.name in ("text", "time"):
            continue
        parts = [one for one in (filler.phrase, *filler.modifiers) if one.kind is not Kind.CLAUSE]
        said = [word.form for word in words_of(parts) if not word.kind]
        if (
            hidden := function_words.RESTRICTIONS.intersection(said)
        ) and filler.element.relation not in hidden:
            raise Refusal("no_match", f'the condition after "{min(hidden)}" was not understood')
        for link, verb, after in zip(said, said[1:], said[2:], strict=False):
            if link in ("and", "then") and members_for(verb) and after in ("it", "them", "me", "the"):
                raise Refusal("no_match", f'the step that begins "{verb} {after}" was not understood')


def check_nothing_lost(plan: Plan) -> None:
    """Whatever else went wrong, each number, time and negation of a clause ends up in its steps."""
    for move in plan.moves:
        fillers = [filler for option in move.options for choice in option for filler in choice.fillers]
        exclusions = [phrase for filler in fillers for one in filler.exclusions for phrase in one]
        kept = {word.start for one in fillers for word in words_of([one.phrase, *one.modifiers])}
        kept |= {word.start for word in words_of(exclusions)}
        said = () if move.predication.is_corrected else words_of(move.predication.phrases)
        lost = [word for word in said if word.start not in kept and _changes_the_step(word)]
        if lost := lost or [word for word in words_of(exclusions) if word.form in _NOT_NOW and not word.kind]:
            raise Refusal("no_match", f'no slot takes "{lost[0].text}"')


def _changes_the_step(word: Word) -> bool:
    is_of_the_verb = word.form in ("after", "every")  # "look after", "every crate"
    return (says_when_or_how_much(word) and not is_of_the_verb) or (
        not word.kind and word.form in function_words.NEGATIONS
    )


def _check_remark(remark: Clause, said: str, plan: Plan) -> None:
    if remark.caveat is Caveat.REPORT:
        raise Refusal("not_a_command", f'"{said}" reports a command, and does not give one')
    if remark.caveat is Caveat.LIMIT:
        raise Refusal("no_match", f'"{said}" may limit the command, and was not understood')
    follows = remark.words[0].start > min(move.predication.head.start for move in plan.moves)
    if (follows and remark.may_continue) or (remark.act is SpeechAct.MENTION and not _is_topic(remark, plan)):
        raise Refusal("no_match", f'no skill fits "{said}"')


def _is_topic(remark: Clause, plan: Plan) -> bool:
    """A name that is called out, or a thing that a later pronoun takes up."""
    taken_up = {filler.phrase.head for choice in plan.choices for filler in choice.fillers}
    if any(noun.head in taken_up for noun in remark.nouns):
        return True
    words = [word for word in remark.words if word.text[:1].isalnum()]
    if len(words) != 1 or words[0].kind or words[0].form in function_words.TIMES:
        return False
    return words[0].pos == "UH" or any(one.noun.is_name for one in remark.nouns)


def _forbids(prohibition: Clause, choice: Choice) -> bool:
    allowed = {word.form for one in choice.fillers for word in words_of([one.phrase, *one.modifiers])}
    spoken = choice.route.sense
    for said in prohibition.predications:
        for sense in senses_of(Action(said.verb, said.head, said.phrases)):
            named = {form for one in sense.phrases for form in one.forms if form[:1].isalnum()} - _UNSPECIFIC
            is_same = sense.wording == spoken.wording or (sense.action.name and sense.action is spoken.action)
            is_general = not choice.args or any(phrase.form == "it" for phrase in sense.phrases)
            if is_same and named <= allowed and (named or is_general):
                return True
    return False
