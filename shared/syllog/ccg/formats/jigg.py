"""Jigg's XML, which ccg2lambda reads. It spells a plain feature `S[dcl=true]`."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from syllog.ccg.category import parse_category
from syllog.ccg.formats.markup import well_formed
from syllog.ccg.tree import UNTAGGED, Leaf, Token, Tree, inferred_node, joined, leaves, too_deep
from syllog.errors import InvalidInput
from syllog.limits import MAX_DEPTH

_PLAIN_FEATURE = re.compile(r"\[([^=\]]+)\]")


def write_sentence(number: int, parses: Sequence[tuple[Tree, float]]) -> str:
    name = f"s{number - 1}"
    sentence = Element("sentence", id=name)
    tokens = SubElement(sentence, "tokens")
    for index, leaf in enumerate(leaves(parses[0][0])):
        token = leaf.token
        offsets = {"characterOffsetBegin": str(token.start), "characterOffsetEnd": str(token.end)}
        fields = {"surf": token.word, "base": token.lemma, "pos": token.pos, "cat": leaf.category.text}
        SubElement(tokens, "token", {"id": f"{name}_{index}", "start": str(index), **fields, **offsets})
    for rank, (tree, score) in enumerate(parses):
        ccg = SubElement(sentence, "ccg", id=f"{name}_ccg{rank}", score=f"{score:.4f}")
        root = _add_span(ccg, tree, name, 0)
        root.set("root", "true")
        ccg.set("root", root.attrib["id"])
    return well_formed(tostring(sentence, "unicode")) + "\n"


def _add_span(ccg: Element, tree: Tree, sentence: str, begin: int) -> Element:
    category = _PLAIN_FEATURE.sub(r"[\1=true]", tree.category.text)
    span = SubElement(ccg, "span", id=f"{ccg.attrib['id']}_sp{len(ccg)}", category=category, begin=str(begin))
    if isinstance(tree, Leaf):
        span.attrib.update(end=str(begin + 1), terminal=f"{sentence}_{begin}")
        return span
    names = []
    for child in tree.children:
        written = _add_span(ccg, child, sentence, begin)
        names.append(written.attrib["id"])
        begin = int(written.attrib["end"])
    span.attrib.update(end=str(begin), child=" ".join(names), rule=tree.rule, head=str(tree.head))
    return span


def read_trees(text: str) -> Iterator[Tree]:
    try:
        sentences = list(fromstring(text).iter("sentence"))
    except (ParseError, UnicodeError, DefusedXmlException) as error:
        raise _malformed(str(error)) from error
    if not sentences:
        raise _malformed("there is no <sentence>")
    for number, sentence in enumerate(sentences, 1):
        try:
            tokens = _tokens(sentence)
            for ccg in sentence.iter("ccg"):
                spans = {span.attrib["id"]: span.attrib for span in ccg.iter("span")}
                # Jigg gives a root for each fragment of a sentence that it could not parse whole.
                if not (roots := ccg.attrib["root"].split()):
                    raise ValueError("a <ccg> names no root")
                yield joined([_tree(root, spans, tokens, len(roots).bit_length()) for root in roots])
        except KeyError as error:
            raise _malformed(f"sentence {number}: {error} is missing, or is a span used twice") from error
        except (ValueError, IndexError) as error:
            raise _malformed(f"sentence {number}: {error}") from error


def _tokens(sentence: Element) -> dict[str, Token]:
    tokens, offset = {}, 0
    for fields in (token.attrib for token in sentence.iter("token")):
        word = fields.get("word") or fields["surf"]
        start = int(fields.get("characterOffsetBegin", offset))
        end = int(fields.get("characterOffsetEnd", start + len(word)))
        tokens[fields["id"]] = Token(word, fields.get("base", ""), fields.get("pos", UNTAGGED), start, end)
        offset = end + 1
    return tokens


def _tree(name: str, spans: dict[str, dict[str, str]], tokens: dict[str, Token], level: int) -> Tree:
    if level > MAX_DEPTH:
        raise too_deep()
    span = spans.pop(name)
    category = parse_category(span["category"].replace("=true]", "]"))
    if "terminal" in span:
        return Leaf(category, tokens[span["terminal"]])
    names = span["child"].split()
    if len(names) not in (1, 2):
        raise ValueError(f"span {name} has {len(names)} children, not one or two")
    children = [_tree(child, spans, tokens, level + 1) for child in names]
    return inferred_node(category, children, int(span.get("head", 0)))


def _malformed(problem: str) -> InvalidInput:
    return InvalidInput("malformed_tree", f"Jigg XML: {problem}")
