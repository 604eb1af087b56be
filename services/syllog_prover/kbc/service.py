"""The /v1/kbc routes: request in, reply out."""

from syllog.lexical.morphology import lemmatise
from syllog.models.kbc import Completion, KbcCompleteReply, KbcCompleteRequest, KbcScoreReply, KbcScoreRequest
from syllog_prover.kbc.model import KbcModel, word_key

_BATCH = 4096


class Kbc:
    def __init__(self, model: KbcModel) -> None:
        self._model = model

    @property
    def version(self) -> str:
        return self._model.version

    def score(self, request: KbcScoreRequest) -> KbcScoreReply:
        links = [(self._lemma(t.head), t.relation, self._lemma(t.tail)) for t in request.triples]
        batches = (links[start : start + _BATCH] for start in range(0, len(links), _BATCH))
        return KbcScoreReply(scores=[score for batch in batches for score in self._model.score(batch)])

    def complete(self, request: KbcCompleteRequest) -> KbcCompleteReply:
        word = self._lemma(request.head or request.tail or "")
        found = self._model.complete(word, request.relation, request.top, find_head=request.head is None)
        return KbcCompleteReply(results=[Completion(word=word, score=score) for word, score in found])

    def _lemma(self, text: str) -> str:
        word = word_key(text)
        if word in self._model.rows:
            return word
        start, joiner, last = word.rpartition("_")
        lemmas = (start + joiner + lemmatise(last, tag) for tag in ("NNS", "VBG", "VBD", "VBZ"))
        return next((lemma for lemma in lemmas if lemma in self._model.rows), word)
