"""Every HTTP operation, declared once for the servers, the client and the OpenAPI document."""

import re
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from syllog.limits import MAX_BODY_BYTES
from syllog.models import (
    answers,
    clauses,
    embeddings,
    gateway,
    kbc,
    parsing,
    proving,
    questions,
    robot,
    semantics,
    sites,
    status,
    words,
)

Q = TypeVar("Q", bound=BaseModel | None)
R = TypeVar("R")

# Between services a sentence travels as its trees or readings, which are far larger than its text.
MAX_INTERNAL_BODY_BYTES = 8 * MAX_BODY_BYTES


@dataclass(frozen=True, eq=False)
class Operation(Generic[Q, R]):
    """`id` names the method in generated clients, so it never changes. `stage` names its Server-Timing."""

    id: str
    route: str
    request: type[Q] | None
    reply: type[R]
    stage: str
    summary: str
    example: dict[str, Any] | None = None
    status: int = 200
    media_type: str = "application/json"
    max_body_bytes: int = MAX_BODY_BYTES
    keyless: bool = False
    # Tried at once, and started again on a thread of its own if it is slow or blocks. It must not write.
    quick: bool = False

    @property
    def method(self) -> str:
        return self.route.split()[0]

    @property
    def path(self) -> str:
        return self.route.split()[1]

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def writes(self) -> bool:
        return self.route.startswith(("PUT", "PATCH", "DELETE"))

    def url(self, **path: str) -> str:
        # Dots too, since clients and proxies resolve a segment of them.
        return self.path.format(
            **{key: quote(text, safe="").replace(".", "%2E") for key, text in path.items()}
        )


_PROBLEM = {
    "premises": ["A cello is being tuned in a careful way by a student."],
    "hypothesis": "A student is tuning an instrument.",
}
_TRIPLES = {"triples": [{"head": "flute", "relation": "hypernym", "tail": "instrument"}]}

ENTAIL = Operation(
    "entail",
    "POST /v1/entail",
    gateway.EntailRequest,
    proving.Verdict,
    "prove",
    "Decide whether a hypothesis follows from premises",
    _PROBLEM,
)
ENTAIL_BATCH = Operation(
    "entail_batch",
    "POST /v1/entail/batch",
    gateway.EntailBatchRequest,
    gateway.EntailBatchReply,
    "prove",
    "Decide many problems",
    {"problems": [_PROBLEM, {"premises": ["No door is open."], "hypothesis": "A door is open."}]},
)
PROVE = Operation(
    "prove",
    "POST /v1/prove",
    proving.ProveRequest,
    proving.Verdict,
    "prove",
    "Decide a problem given as formulas",
    {"premises": ["all x.(cup(x) -> fragile(x))", "exists x.cup(x)"], "hypothesis": "exists x.fragile(x)"},
)
PARSE = Operation(
    "parse",
    "POST /v1/parse",
    parsing.ParseRequest,
    parsing.ParseReply,
    "parse",
    "Give the CCG derivations of sentences",
    {"sentences": ["The robot lifts a box."], "format": "auto"},
)
COMPOSE = Operation(
    "compose",
    "POST /v1/compose",
    gateway.ComposeRequest,
    semantics.ComposeReply,
    "compose",
    "Give the formulas of sentences or derivations",
    {"sentences": ["Every robot lifts a box."]},
)
KBC_SCORE = Operation(
    "kbc_score",
    "POST /v1/kbc/score",
    kbc.KbcScoreRequest,
    kbc.KbcScoreReply,
    "kbc",
    "Give the probability of lexical links",
    _TRIPLES,
)
KBC_COMPLETE = Operation(
    "kbc_complete",
    "POST /v1/kbc/complete",
    kbc.KbcCompleteRequest,
    kbc.KbcCompleteReply,
    "kbc",
    "Rank the words that could end a lexical link",
    {"head": "flute", "relation": "hypernym", "top": 3},
)
ANALOGY = Operation(
    "analogy",
    "POST /v1/analogy",
    embeddings.AnalogyRequest,
    embeddings.AnalogyReply,
    "embeddings",
    "Answer: a is to b as c is to what?",
    {"a": "man", "b": "king", "c": "woman", "top": 3},
)
CHOOSE = Operation(
    "analogy_choose",
    "POST /v1/analogy/choose",
    embeddings.ChooseRequest,
    embeddings.ChooseReply,
    "embeddings",
    "Choose the pair that is related as the stem is",
    {"stem": ["hot", "cold"], "choices": [["dog", "animal"], ["wet", "dry"]]},
)
OFFSETS = Operation(
    "analogy_offsets",
    "POST /v1/analogy/offsets",
    embeddings.OffsetsRequest,
    embeddings.OffsetsReply,
    "embeddings",
    "Give pairs' offsets as arrows on a plane, before and after retrofitting",
    {"pairs": [["wheel", "car"], ["petal", "flower"]]},
)
SIMILARITY = Operation(
    "similarity",
    "POST /v1/similarity",
    embeddings.SimilarityRequest,
    embeddings.SimilarityReply,
    "embeddings",
    "Give the similarity of pairs of words",
    {"pairs": [["cart", "wagon"], ["cart", "soup"]]},
)
NEIGHBOURS = Operation(
    "neighbours",
    "POST /v1/neighbours",
    embeddings.NeighboursRequest,
    embeddings.NeighboursReply,
    "embeddings",
    "List the words nearest to a word",
    {"word": "wagon", "top": 3},
)
RELATION = Operation(
    "relation",
    "POST /v1/relation",
    embeddings.RelationRequest,
    embeddings.RelationReply,
    "embeddings",
    "Guess the relation between two words",
    {"pair": ["wheel", "car"]},
)
AFFORDANCE = Operation(
    "affordance",
    "POST /v1/affordance",
    embeddings.AffordanceRequest,
    embeddings.AffordanceReply,
    "embeddings",
    "Choose the known action that suits a new object",
    {"known": [["ball", "carry"], ["cart", "drag"]], "target": "wagon"},
)
PUT_SPACE = Operation(
    "put_space",
    "PUT /v1/spaces/{name}",
    embeddings.SpaceRequest,
    embeddings.SpaceStatus,
    "embeddings",
    "Start retrofitting a space to the caller's triples",
    _TRIPLES,
)
GET_SPACE: Operation[None, embeddings.SpaceStatus] = Operation(
    "get_space",
    "GET /v1/spaces/{name}",
    None,
    embeddings.SpaceStatus,
    "embeddings",
    "Show a space's progress",
)
DELETE_SPACE: Operation[None, embeddings.SpaceStatus] = Operation(
    "delete_space", "DELETE /v1/spaces/{name}", None, embeddings.SpaceStatus, "embeddings", "Delete a space"
)
INTERPRET = Operation(
    "interpret",
    "POST /v1/interpret",
    robot.InterpretRequest,
    robot.Interpretation,
    "interpret",
    "Turn a command into calls of the caller's skills",
    {
        "text": "look for my glasses and carry them to the study",
        "skills": [
            {"name": "find", "examples": ["find {object}"]},
            {"name": "bring", "examples": ["bring {object} to {destination}"]},
        ],
    },
)
GROUND = Operation(
    "ground",
    "POST /v1/ground",
    robot.GroundRequest,
    robot.Grounding,
    "prove",
    "Say which of the perceived things a phrase names",
    {
        "phrase": "a cold drink",
        "facts": ["obj_1 is a cold lemonade.", "obj_2 is a beer.", "obj_3 is not cold."],
        "candidates": ["obj_1", "obj_2", "obj_3"],
    },
)

ASK = Operation(
    "ask",
    "POST /v1/ask",
    questions.AskRequest,
    answers.Answer,
    "prove",
    "Answer a question from premises",
    {
        "premises": ["Any crate over 20 kg needs a hoist.", "Crate C4 weighs 48 kg.", "C5 is a crate."],
        "question": "Which crates need a hoist?",
    },
)

PUT_RULES = Operation(
    "put_rules",
    "PUT /v1/sites/{name}/rules",
    sites.RulesRequest,
    sites.RulesReply,
    "site",
    "Store a site's rule document, and read each rule back",
    {"document": "1. Tugs may enter any bay.\n2. A tug must not enter a bay that is wet."},
)
PATCH_FACTS = Operation(
    "patch_facts",
    "PATCH /v1/sites/{name}/facts",
    sites.FactsRequest,
    sites.FactsReply,
    "site",
    "Change a site's things",
    {"upsert": [{"id": "T-1", "type": "tug"}, {"id": "Bay 2", "type": "bay", "attributes": {"wet": True}}]},
)
ASK_SITE = Operation(
    "ask_site",
    "POST /v1/sites/{name}/ask",
    sites.SiteQuestion,
    answers.Answer,
    "site",
    "Answer a question about a site",
    {"question": "Which bays are wet?"},
    quick=True,
)
DECIDE_SITE = Operation(
    "decide_site",
    "POST /v1/sites/{name}/decide",
    sites.SiteQuestion,
    sites.Decision,
    "site",
    "Decide whether a site's rules allow an act",
    {"question": "May T-1 enter Bay 2?"},
    quick=True,
)
GET_SITE: Operation[None, sites.StoredSite] = Operation(
    "get_site", "GET /v1/sites/{name}", None, sites.StoredSite, "site", "Give all that a site holds"
)
DELETE_SITE: Operation[None, sites.SiteVersion] = Operation(
    "delete_site", "DELETE /v1/sites/{name}", None, sites.SiteVersion, "site", "Delete a site"
)
LIST_SITES: Operation[None, sites.SiteNames] = Operation(
    "list_sites", "GET /v1/sites", None, sites.SiteNames, "site", "List the sites"
)

# Only the gateway calls these three.
WORDS = Operation(
    "words",
    "POST /v1/words",
    words.WordsRequest,
    words.WordsReply,
    "lexicon",
    "Give the lexicon's entries for words",
    {"words": [["cup", "n"]]},
)
DERIVATIONS = Operation(
    "compose_derivations",
    "POST /v1/derivations",
    semantics.DerivationsRequest,
    semantics.ComposeReply,
    "compose",
    "Give the readings of each sentence's parses",
    {"sentences": []},
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)
CLAUSES = Operation(
    "clauses",
    "POST /v1/clauses",
    clauses.ClausesRequest,
    clauses.ClausesReply,
    "compose",
    "Give the clauses of English derivations, with their speech acts and roles",
    {"derivations": []},
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)
READ_QUESTION = Operation(
    "read_question",
    "POST /v1/questions",
    questions.ReadQuestionRequest,
    questions.ReadQuestionReply,
    "compose",
    "Give the readings of a question or a noun phrase, from its derivations",
    {"derivations": []},
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)
SEARCH = Operation(
    "search",
    "POST /v1/search",
    questions.SearchRequest,
    questions.Findings,
    "prove",
    "Find all the answers to a question given as logic",
    None,
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)
RESOLVE = Operation(
    "resolve",
    "POST /v1/resolve",
    proving.ResolveRequest,
    proving.ResolveReply,
    "prove",
    "Give the logic of problems given as readings",
    {"problems": []},
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)
DECIDE = Operation(
    "decide",
    "POST /v1/decide",
    proving.DecideRequest,
    proving.DecideReply,
    "prove",
    "Decide problems given as logic",
    {"problems": []},
    max_body_bytes=MAX_INTERNAL_BODY_BYTES,
)

HEALTH: Operation[None, status.Health] = Operation(
    "health", "GET /healthz", None, status.Health, "status", "Answer while the process lives", keyless=True
)
READY: Operation[None, status.Health] = Operation(
    "ready", "GET /readyz", None, status.Health, "status", "Answer 200 when every service does", keyless=True
)
INFO: Operation[None, status.Info] = Operation(
    "info", "GET /v1/info", None, status.Info, "status", "Give artefact versions and every limit"
)
METRICS: Operation[None, bytes] = Operation(
    "metrics", "GET /metrics", None, bytes, "status", "Give Prometheus metrics", media_type="text/plain"
)
SCHEMA: Operation[None, bytes] = Operation(
    "openapi", "GET /openapi.json", None, bytes, "status", "Give this document"
)
INDEX: Operation[None, bytes] = Operation(
    "index", "GET /", None, bytes, "status", "Give the web page", media_type="text/html"
)
