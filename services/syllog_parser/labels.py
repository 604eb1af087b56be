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
    tags_of: dict[str, list[str]]  # the tags that each lexical category has been seen with
