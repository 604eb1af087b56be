"""Semantics as a service."""

from functools import partial

from syllog import api
from syllog.ccg.auto import read_auto
from syllog.lexical.taxonomy.links import taxonomy_version
from syllog.models.base import ErrorReply
from syllog.models.proving import Problem, ResolveReply, ResolveRequest, Sequent
from syllog.models.questions import ReadQuestionReply, ReadQuestionRequest
from syllog.models.semantics import ComposeReply, Derivation, DerivationsRequest, Readings
from syllog.serving.batching import isolated
from syllog.serving.seam import Routes
from syllog.serving.turns import INTERPRETER
from syllog.settings import Settings
from syllog_semantics.commands.analysis import analyse
from syllog_semantics.discourse.sequents import Sequents
from syllog_semantics.questions.reader import QuestionReader
from syllog_semantics.service import Semantics
from syllog_semantics.spellings import with_spellings

SENTENCES_A_TURN = 4
# Composing it loads the morphology and the units.
WARM_UP = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Robots N>) ) (<T S[dcl]\NP 0 2> "
    r"(<L (S[dcl]\NP)/NP VBP VBP lift (S[dcl]\NP)/NP>) "
    r"(<T NP 0 1> (<T N 1 2> (<L N/N CD CD 2 N/N>) (<L N NNS NNS kg N>) ) ) ) )"
)


def build(settings: Settings) -> Routes:
    semantics = Semantics(templates=settings.templates)
    sequents = Sequents(settings.lexicons)

    def compose(request: DerivationsRequest) -> ComposeReply:
        def compose_some(some: list[list[Derivation]]) -> list[Readings | ErrorReply]:
            results = semantics.compose(request.model_copy(update={"sentences": some})).results
            for result, parses in zip(results, some, strict=True):
                for reading in result.readings if isinstance(result, Readings) else ():
                    with_spellings(reading, parses[0].tree)
            return results

        results: list[Readings | ErrorReply] = []
        for start in range(0, len(request.sentences), SENTENCES_A_TURN):
            with INTERPRETER.take("semantics"):
                results += isolated(compose_some, request.sentences[start : start + SENTENCES_A_TURN])
        return ComposeReply(results=results)

    def resolve_some(problems: list[Problem]) -> list[Sequent | ErrorReply]:
        with INTERPRETER.take("semantics"):
            return sequents.resolve(ResolveRequest(problems=problems)).results

    def resolve(request: ResolveRequest) -> ResolveReply:
        return ResolveReply(results=[isolated(resolve_some, [problem])[0] for problem in request.problems])

    def warm() -> None:
        sequents.warm()
        compose(DerivationsRequest(sentences=[[Derivation(tree=read_auto(WARM_UP))]]))

    version = f"{semantics.version}-{taxonomy_version(settings.lexicons)}"
    questions = QuestionReader(semantics)

    def read_question(request: ReadQuestionRequest) -> ReadQuestionReply:
        with INTERPRETER.take("semantics"):
            return questions.read(request)

    clauses = partial(analyse, grammar=semantics.grammar)
    return Routes(
        {
            api.DERIVATIONS: compose,
            api.RESOLVE: resolve,
            api.CLAUSES: clauses,
            api.READ_QUESTION: read_question,
        },
        version,
        warm,
    )
