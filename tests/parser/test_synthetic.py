import re
from pathlib import Path

import pytest

from syllog_parser import synthetic
from syllog_parser.synthetic.generate import sections


@pytest.mark.parametrize("language", ["english", "japanese"])
def test_every_symbol_and_word_class_is_defined_and_used(language):
    grammar = Path(synthetic.__file__).with_name(f"{language}.grammar")
    rules = list(sections(grammar))
    items = [
        re.sub(r"^\.\d+\?", "", item) for _, lines in rules for line in lines for item in line.split()[1:]
    ]
    used = {re.match(r"\w+", item)[0] for item in items if "/" not in item}
    assert {name.partition("[")[0] for names, _ in rules for name in names} == used | {"Sentence"}
    classes = {names[0] for names, _ in sections(grammar.with_suffix(".words"))}
    assert classes - {"irregular"} == set(re.findall(r"@(\w+)", " ".join(items)))
