"""What a model predicts, and the part of the grammar that its treebank uses."""

from pydantic import BaseModel


class Labels(BaseModel):
    language: str
    lexical: list[str]  # the columns of the category scores
    phrasal: list[str]  # the columns of the phrase scores
    tags: list[str]  # the columns of the tag scores
    categories: list[str]  # every category that the search may build
    roots: list[str]
    unary: list[tuple[str, str]]  # child, parent
    binary: list[tuple[str, str, str]]  # left, right, parent: steps of the treebank that the grammar lacks
    # Left, right and the index of the head, for each step of the treebank. If any is given, others cost more.
    attested: list[tuple[str, str, int]] = []
    tags_of: dict[str, list[str]]  # the tags that each lexical category has been seen with

    def extended(self, other: "Labels") -> "Labels":
        """With `other`'s too, so that a model tuned on a small treebank keeps what it knew."""
        lists = {
            name: list(dict.fromkeys(own + getattr(other, name)))
            for name, own in self
            if isinstance(own, list)
        }
        tags_of = {
            text: sorted({*self.tags_of.get(text, ()), *other.tags_of.get(text, ())})
            for text in lists["lexical"]
        }
        return self.model_copy(update=lists | {"tags_of": tags_of})
