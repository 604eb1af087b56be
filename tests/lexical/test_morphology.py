import pytest

from syllog.lexical.morphology import is_known, lemmatise

FORMS = """
n't RB not, ca MD can, wo MD will, ’s VBZ be, 's POS 's, men NNS man, People NNS person, boxes NNS box,
knives NNS knife, gas NNS gas, lying VBG lie, singing VBG sing, hoping VBG hope, hopping VBG hop,
ridden VBN ride, saw VBD see, saw NN saw, carries VBZ carry, taller JJR tall, heaviest JJS heavy,
bigger JJR big, more JJR more, shrink-wrapped VBN shrink-wrap, cobots NNS cobot, palletized VBD palletize
"""


@pytest.mark.parametrize("entry", FORMS.split(","))
def test_lemmas(entry):
    word, tag, lemma = entry.split()
    assert lemmatise(word, tag) == lemma


def test_known_words():
    assert is_known("Geese", "n")
    assert is_known("tall", "v", "a")
    assert not is_known("tall", "v")
    assert not is_known("blorfs", "n", "v", "a")
