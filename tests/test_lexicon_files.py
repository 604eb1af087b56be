import pytest

from syllog.errors import InvalidInput
from syllog.lexicon import read_lexicon


def read(folder, text):
    (path := folder / "words.csv").write_text(text, encoding="utf-8")
    return [(axiom.head, axiom.tail) for axiom in read_lexicon(path, "learned")]


def test_a_number_sign_begins_a_word_and_not_a_comment(tmp_path):
    text = "#1 of our lists\n#4 bolt,hypernym,fastener\n#nut,hypernym,fastener\n# pin,hypernym,fastener\n"
    [(head, tail)] = read(tmp_path, text)
    assert ("4" in head, "bolt" in head, tail) == (True, True, "fastener")


def test_a_header_sets_the_order_and_each_line_its_separator(tmp_path):
    text = "relation\tterm1\tterm2\nhypernym\ttote\tbox\nhypernym, cage, cart\n"
    assert read(tmp_path, text) == [("tote", "box"), ("cage", "cart")]


@pytest.mark.parametrize("header", ["", "head,relation,tail,score\n"])
@pytest.mark.parametrize("head", ['"roll\ncage"', "roll\xa0cage\0", "roll\tcage"])
def test_a_word_is_read_whole(tmp_path, header, head):
    text = f"{header}{head},Ｈypernym.,cart,1\nbin,hypernym,box,1\n"
    assert read(tmp_path, text) == [("roll_cage", "cart"), ("bin", "box")]


@pytest.mark.parametrize("header", ["", "head,relation,tail,score\n"])
def test_a_score_does_not_fill_an_empty_tail(tmp_path, header):
    with pytest.raises(InvalidInput, match="the tail is empty"):
        read(tmp_path, header + "tote,hypernym,,0.9\n")
