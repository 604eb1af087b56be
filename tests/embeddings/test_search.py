import numpy as np
import pytest
from gensim.models import KeyedVectors

from syllog.errors import Unavailable
from syllog_embeddings import analogy
from syllog_embeddings.codes import Codes, Shifts
from syllog_embeddings.space import Space, save_exact_space
from syllog_embeddings.vectors import VectorTable, normalise


def random_vectors(count, width, seed=0):
    return normalise(np.random.default_rng(seed).standard_normal((count, width), np.float32))


@pytest.mark.parametrize("width", [2, 4, 50, 320, 1024])
def test_the_scan_equals_a_float_product_even_at_the_extremes(width):
    codes = Codes.encode(random_vectors(200, width))
    stored = codes.decode(np.arange(200))
    for query in (*stored[:20], -stored[0], normalise(np.ones(width, np.float32))):
        np.testing.assert_allclose(codes.cosines(query), stored @ query, atol=0.02)


def test_one_bit_shifts_recover_cosines():
    before = random_vectors(400, 320)
    after = normalise(before + 0.4 * np.roll(before, 1, axis=0))
    recovered = normalise(after - Shifts.encode(after - before).decode(np.arange(400)))
    errors = np.diag(recovered @ recovered.T - before @ before.T, 1)
    assert np.abs(errors).mean() < 0.04


@pytest.fixture
def table(tmp_path):
    """Of odd width, and with a few directions that dwarf the rest, as real vectors have."""
    vectors = random_vectors(3000, 101) * np.linspace(3, 0.3, 101, dtype=np.float32) + 0.05
    table = VectorTable([f"w{row}" for row in range(3000)], vectors)
    save_exact_space(tmp_path, table)
    return table


def test_additive_analogies_equal_gensims(tmp_path, table):
    space, keyed = Space(tmp_path), KeyedVectors(101)
    keyed.add_vectors(table.words, table.vectors)
    for start in range(0, 90, 3):
        a, b, c = table.words[start : start + 3]
        words, scores = zip(*keyed.most_similar([b, c], [a]), strict=True)
        ranking = analogy.solve(space, (a, b, c), 10, "additive")
        assert tuple(table.words[row] for row in ranking.rows) == words
        np.testing.assert_allclose(ranking.scores, scores, atol=1e-5)


def test_directional_analogies_equal_the_formula(tmp_path, table):
    a, b, c = table.vectors[:3]
    scores = normalise(table.vectors[3:] - c) @ normalise(b - a)
    ranking = analogy.solve(Space(tmp_path), table.words[:3], 10, "directional")
    assert ranking.rows.tolist() == (np.argsort(-scores)[:10] + 3).tolist()


def test_a_damaged_space_is_refused(tmp_path, table):
    (tmp_path / "words.txt").write_text("other")
    with pytest.raises(Unavailable, match="checksum"):
        Space(tmp_path)
