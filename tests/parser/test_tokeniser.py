import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog_parser.tokeniser import may_be_punctuation, split_sentences, tokenise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It  isn’t robot_2's.", "It is n’t robot_2 's ."),
        ("dont stop, I cannot", "do nt stop , I can not"),
        ("Its not on its on switch, its on the mat", "It s not on its on switch , it s on the mat"),
        ("Rover 3’s arm is 2' long", "Rover 3 ’s arm is 2 ' long"),
        ("do n't", "do n't"),
        ("I won't've", "I wo n't 've"),
        ("Bin C-4 holds 35kg (2.5m, -3 degrees).", "Bin C-4 holds 35 kg ( 2.5 m , -3 degrees ) ."),
        ("at 10:30pm or 5 p.m. on the 2nd", "at 10:30 pm or 5 p.m. on the 2nd"),
        ("“Dr. Lee” has 1,200 t-shirts,bins 3,4", "“ Dr. Lee ” has 1,200 t-shirts , bins 3 , 4"),
        ("the robots' bay 4B is 50% full👍🏽", "the robots ' bay 4B is 50 % full 👍🏽"),
        ("\ufeffgo\u200b home.Now", "go home . Now"),
        ("a 2.5-metre pole", "a 2.5-metre pole"),
    ],
)
def test_words(text, words):
    assert [span.word for span in tokenise(text)] == words.split()


@settings(derandomize=True)
@given(st.text() | st.text("an't’ .-_12kg,:"))
def test_offsets_are_in_order_and_no_letter_is_lost(text):
    spans = list(tokenise(text))
    assert all(span.word and text[span.start : span.end] == span.word for span in spans)
    assert [c for span in spans for c in span.word if c.isalnum()] == [c for c in text if c.isalnum()]


def test_sentences():
    text = 'Dr. Lee said "Stop." It weighs 2.5 kg! Why?\nA title\r\n\r\nthe end'
    assert [text[s[0].start : s[-1].end] for s in split_sentences(text, tokenise(text))] == [
        'Dr. Lee said "Stop."',
        "It weighs 2.5 kg!",
        "Why?",
        "A title",
        "the end",
    ]


@pytest.mark.parametrize("word", ["not", "n't", "5", "<", "≠", "!=", "%", "¬", "&"])
def test_what_has_meaning_is_never_punctuation(word):
    assert not may_be_punctuation(word)
