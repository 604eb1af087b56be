"""Japanese derivations. A phrase is a content word, the phrases before it and the function words after it.

A predicate's category lists the arguments that are present, in the order they are spoken, which covers
scrambling and dropped arguments. Auxiliaries are S\\S, and compose with the predicate before it takes any.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from syllog.ccg.category import BACKWARD, FORWARD, Atom, Category, Functor, S
from syllog.ccg.grammar import JAPANESE, is_japanese_predicate
from syllog.ccg.tree import Tree
from syllog_parser.treebank.steps import Steps, leaf
from syllog_parser.treebank.words import Unconvertible, Word, in_order

NOUN, GA, O, NI, TO = (Atom("NP", case) for case in ("nc", "ga", "o", "ni", "to"))  # noqa: E741
ADNOMINAL, ADVERBIAL = Functor(NOUN, FORWARD, NOUN), Functor(S, FORWARD, S)

_TRANSITIVE = frozenset(Path(__file__).with_name("transitive_ja.txt").read_text(encoding="utf-8").split())
# A clause before one of these says what it is, and has no gap: 走ること, 走る時.
_CONTENT_NOUNS = frozenset({
    "こと", "事", "ため", "為", "よう", "様", "とき", "時", "際", "場合", "後", "前", "間", "うち", "わけ",
    "訳", "はず", "筈", "ところ", "まま", "つもり", "予定", "必要", "理由", "権利", "結果", "ほか", "他",
    "上", "中", "方法", "頃", "ころ", "以外", "一方", "程度", "通り", "状態", "様子", "目的", "度",
    "たび", "以上", "以前",
})  # fmt: skip
_FOCUS = frozenset({
    "だけ", "のみ", "など", "ばかり", "くらい", "ぐらい", "ほど", "か", "しか", "は", "も", "さえ", "すら",
    "こそ", "ずつ", "まで",
})  # fmt: skip
_PERSON_ENDINGS = (*"人者方家員手生客師士男女子性年民達ら", "たち", "人々", "子供")
_PASSIVE = frozenset({"れる", "られる"})
_NOMINAL_RELATIONS = ("nmod", "acl", "amod", "det", "nummod", "compound", "appos")
_MARKS = {"補助記号-句点": ".", "補助記号-読点": ",", "補助記号-括弧開": "LRB", "補助記号-括弧閉": "RRB"}
_STEPS = Steps(JAPANESE)


def derive(root: Word) -> Tree:
    for word in in_order(root):
        while word.head and not word.precedes_head and _is_trailing(word.head):
            word.attach(word.head.head)  # ている: both words depend on the verb
    return _phrase(root, S if _is_predicate(root) else NOUN)


def _is_trailing(word: Word) -> bool:
    return word.head is not None and not word.precedes_head


def _before(word: Word) -> list[Word]:
    return [dependent for dependent in word.dependents if dependent.precedes_head]


def _after(word: Word) -> list[Word]:
    """Its function words."""
    return [d for d in word.dependents if not d.precedes_head and d.upos != "PUNCT"]


def _is_verbal(word: Word) -> bool:
    if word.upos == "ADJ":  # 別の, which is a noun but for its tag
        return (word.tag != "連体詞" and [d.text for d in _after(word)[:1]] != ["の"]) or "形容詞" in word.tag
    light_verb = any(d.lemma in ("する", "できる") and d.kind == "aux" for d in _after(word)[:1])
    return word.upos in ("VERB", "AUX") or light_verb or bool(word.having("obj") and not _copula(word))


def _copula(word: Word) -> Word | None:
    return next((d for d in _after(word) if d.upos == "AUX" and d.kind in ("cop", "aux")), None)


def _is_predicate(word: Word) -> bool:
    return _is_verbal(word) or bool(_copula(word) or word.having("nsubj", "csubj"))


def _phrase(word: Word, goal: Category) -> Tree:
    if any(d.dependents for d in word.dependents if not d.precedes_head):
        raise Unconvertible("a phrase after its head")
    before = _before(word)
    after = word.dependents[len(before) :]
    closing: list[Word] = []
    while after and after[-1].upos == "PUNCT":
        closing.insert(0, after.pop())
    if _is_predicate(word) and (after or before or word.kind != "compound"):
        tree = _clause(word, before, after, goal)
    elif not after and _is_bare_modifier(word, before, goal):
        tree = _modified(leaf(word, goal), before)
    else:
        tree = _particles(_modified(leaf(word, NOUN), before), word, after, goal)
    return _followed(tree, closing)


def _is_bare_modifier(word: Word, before: Sequence[Word], goal: Category) -> bool:
    """Adverbs, determiners and the parts of a compound get their category from their use."""
    if not isinstance(goal, Functor):
        return False
    if goal not in (ADNOMINAL, ADVERBIAL):
        return True
    if word.kind in ("compound", "nummod"):
        return all(d.kind in ("compound", "nummod", "punct") for d in before)
    return word.upos not in ("NOUN", "PROPN", "PRON", "NUM")


def _modified(tree: Tree, before: Sequence[Word]) -> Tree:
    for word in reversed(before):
        modified = S if is_japanese_predicate(tree.category) else tree.category
        side = _mark(word) if word.upos == "PUNCT" else _phrase(word, Functor(modified, FORWARD, modified))
        tree = _STEPS.join(tree.category, side, tree, 1)
    return tree


def _mark(word: Word) -> Tree:
    if word.dependents:
        raise Unconvertible("punctuation with dependents")
    return leaf(word, Atom(_MARKS.get(word.tag, ":")))


def _followed(tree: Tree, after: Sequence[Word]) -> Tree:
    """With function words that leave its category as it is."""
    modified = S if is_japanese_predicate(tree.category) else tree.category
    for word in after:
        side = _mark(word) if word.upos == "PUNCT" else leaf(word, Functor(modified, BACKWARD, modified))
        tree = _STEPS.join(tree.category, tree, side, 0)
    return tree


def _turned(tree: Tree, after: Sequence[Word], pivot: Word, goal: Category) -> Tree:
    """With function words, of which `pivot` makes it a `goal`."""
    place = after.index(pivot)
    tree = _followed(tree, after[:place])
    tree = _STEPS.join(goal, tree, leaf(pivot, Functor(goal, BACKWARD, tree.category)), 0)
    return _followed(tree, after[place + 1 :])


def _particles(noun: Tree, word: Word, after: Sequence[Word], goal: Category) -> Tree:
    words = [d for d in after if d.upos != "PUNCT"]
    if goal is NOUN:
        return _followed(noun, after)
    if not any(d.upos in ("ADP", "SCONJ", "PART", "AUX") for d in words):
        return _STEPS.change(_followed(noun, after), goal)
    if goal is ADNOMINAL:
        return _turned(noun, after, words[-1], goal)
    verbs = [d for d in words if d.tag.startswith("動詞") and goal is ADVERBIAL]  # について
    cases = [d for d in words if d.upos == "ADP" and d.text not in _FOCUS and d.kind == "case"]
    limits = [d for d in words if d.text == "まで"]
    return _turned(noun, after, (verbs or limits[:1] * (goal is ADVERBIAL) or cases or words[-1:])[0], goal)


def _clause(word: Word, before: list[Word], after: list[Word], goal: Category) -> Tree:
    inflection, pivot = _inflection(after, goal)
    noun_parts = 0
    if not _is_verbal(word):
        noun_parts = next((len(before) - n for n, d in enumerate(before) if d.kind in _NOMINAL_RELATIONS), 0)
    outer, inner = before[: len(before) - noun_parts], before[len(before) - noun_parts :]
    arguments = _arguments(word, outer)
    gap = _gap(word, inflection, arguments) if goal is ADNOMINAL and pivot is None else None
    category: Category = Functor(S, BACKWARD, gap) if gap else S
    for dependent in outer:
        if dependent in arguments:
            category = Functor(category, BACKWARD, arguments[dependent])
    tree = _predicate(word, inner, inflection, category)
    for dependent in reversed(outer):
        if dependent in arguments:
            assert isinstance(tree.category, Functor)
            tree = _STEPS.join(tree.category.result, _phrase(dependent, arguments[dependent]), tree, 1)
        else:
            tree = _modified(tree, [dependent])
    rest = after[len(inflection) :]
    if pivot is None:
        return tree if goal is S else _STEPS.change(tree, goal)
    if pivot is rest[-1]:
        return _turned(tree, rest, pivot, goal)
    return _particles(_turned(tree, rest[:1], pivot, NOUN), word, rest[1:], goal)


def _predicate(word: Word, modifiers: list[Word], inflection: list[Word], category: Category) -> Tree:
    if _is_verbal(word):
        return _followed(leaf(word, category), inflection)
    noun = _modified(leaf(word, NOUN), modifiers)
    if (copula := _copula(word)) and copula in inflection:
        return _turned(noun, inflection, copula, category)
    return _followed(_STEPS.change(noun, category), inflection)


def _inflection(after: list[Word], goal: Category) -> tuple[list[Word], Word | None]:
    """The words that belong to the predicate, and the one that then turns the clause into something else."""
    words = [d for d in after if d.upos != "PUNCT"]
    if goal is S or not words:
        return after, None
    for word, following in pairwise(words):
        if word.text in ("の", "さ") and word.kind == "mark" and following.kind == "case":  # 走るのを
            return after[: after.index(word)], word
    last = words[-1]
    is_particle = last.upos in ("ADP", "SCONJ", "PART") or last.text in ("に", "たら", "だら", "なら")
    if is_particle or (last.kind == "fixed" and last.text in ("で", "いう", "いった")) or goal is TO:
        return after[: after.index(last)], last
    return after, None


def _arguments(word: Word, dependents: Sequence[Word]) -> dict[Word, Category]:
    """Of several phrases in one case, the others are topics, floating quantifiers or adjuncts."""
    found: dict[Category, Word] = {}
    for dependent in dependents:
        if case := _case(dependent, word):
            rival = found.get(case)
            if not (rival and _is_quantity(dependent) and not _is_quantity(rival)):
                found[case] = dependent
    kept = sorted(found, key=(GA, O, TO, NI).index)[:3]
    return {found[case]: case for case in kept}


def _is_quantity(word: Word) -> bool:
    counts = word.having("nummod") or word.text in ("一人", "誰", "何")
    return bool(counts) and not any(d.text in ("が", "を") for d in _after(word))


def _case(word: Word, head: Word) -> Category | None:
    particles = "".join(d.text for d in _after(word) if d.text not in _FOCUS - {"まで"})
    if word.kind in ("nsubj", "csubj"):
        return GA
    if particles == "の" and head.kind == "acl" and not head.having("nsubj") and _is_verbal(head):
        return GA  # 水の入った瓶
    if word.kind == "obj":
        return O
    if word.kind == "ccomp" and particles.endswith(("と", "って")):
        return TO
    if word.kind in ("obl", "iobj") and not _is_predicate(word):
        is_agent = particles in ("によって", "により") and any(d.lemma in _PASSIVE for d in _after(head))
        return NI if particles == "に" or is_agent else None
    return None


def _gap(word: Word, inflection: Sequence[Word], arguments: dict[Word, Category]) -> Category | None:
    """The treebank does not mark which argument a relative clause lacks."""
    if word.relation == "acl:gapless" or (
        word.head and word.head.text in _CONTENT_NOUNS and word.upos == "VERB"
    ):
        return None
    is_active = not any(d.lemma in _PASSIVE for d in inflection)
    takes_object = word.relation == "acl:obj" or word.lemma in _TRANSITIVE
    lacks_object = takes_object and is_active and O not in arguments.values()
    if GA in arguments.values():
        return O if lacks_object else None
    # With neither, 買ったカレー is what was bought, and 買った人 is who bought.
    is_thing = word.head and word.head.upos == "NOUN" and not word.head.text.endswith(_PERSON_ENDINGS)
    is_past = any(d.lemma == "た" for d in inflection)
    return O if lacks_object and is_thing and is_past and TO not in arguments.values() else GA
