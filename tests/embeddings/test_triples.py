import gzip

import pytest

from syllog.errors import InvalidInput
from syllog.triples import read_triples

TRIPLES = [("wagon", "IsA", "cart"), ("fire hose", "UsedFor", "café")]
CSV = "wagon,IsA,cart\nfire hose,UsedFor,café\n"
VARIANTS = {
    "commas": CSV,
    "tabs": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "padded": CSV.replace(",", " , "),
    "windows": "\ufeff" + CSV.replace("\n", "\r\n"),
    "header": "Head,Relation,Tail\n" + CSV,
    "title and empty rows": "Our site\n\nsubject,predicate,object\n,,\n" + CSV + "\n,,\n",
    "title and no header": "Our site,,\nMay\n\n" + CSV,
    "comment": "# exported today\n" + CSV,
    "weights": CSV.replace("\n", ",0.5\n"),
    "quoted": '"wagon","IsA","cart"\n"fire hose", "UsedFor", "café"\n',
    "other order": "id,relation,tail,head,note\n1,IsA,cart,wagon,ok\n2,UsedFor,café,fire hose,\n",
    "relation first": "relation,term1,term2\nIsA,wagon,cart\nUsedFor,fire hose,café\n",
    "relation last": "Word B;Word A;Relation type\ncart;wagon;IsA\ncafé;fire hose;UsedFor\n",
    "a source is not the head": "source,head,relation,tail\n"
    + CSV.replace("wagon", "me,wagon").replace("fire", "me,fire"),
    "unknown names in the usual order": "part,relation,whole\n" + CSV,
    "header in the middle": CSV.replace("\nfire", "\nhead,relation,tail\nfire"),
    "joined files": "head,relation,tail\n" + CSV.replace("\nfire", "\nhead,relation,tail\nfire"),
    "prefixes": "/c/en/wagon/n,/r/IsA,/c/en/cart\nfire hose,/r/UsedFor,/c/en/café\n",
}


def read(folder, text):
    (folder / "triples.csv").write_bytes(text.encode())
    return read_triples(folder / "triples.csv")


@pytest.mark.parametrize("name", VARIANTS)
def test_every_form_gives_the_same_triples(tmp_path, name):
    assert read(tmp_path, VARIANTS[name]) == TRIPLES


def test_cyc_constants_become_words(tmp_path):
    assert read(tmp_path, "#$FireHose\t#$genls\t#$Hose\n") == [("Fire Hose", "genls", "Hose")]


def test_conceptnets_assertions_keep_their_english_rows(tmp_path):
    rows = [("/r/IsA", "/c/en/hot_dog/n", "/c/en/food"), ("/r/Synonym", "/c/fr/chien", "/c/en/dog")]
    text = "".join(f"/a/[{','.join(row)}]\t" + "\t".join(row) + '\t{"weight": 1.0}\n' for row in rows)
    (tmp_path / "assertions.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert read_triples(tmp_path / "assertions.csv.gz") == [("hot_dog", "IsA", "food")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CSV + "dog,IsA", "line 3: a head, a relation and a tail are needed"),
        (CSV + "dog,,animal\n", "line 3"),
        (CSV + "nuts, bolts,IsA,hardware\n", "line 3: too many columns"),
        (
            "".join(f"IsA,thing{n},kind{n}\n" for n in range(150)),
            "second column does not look like a relation",
        ),
        ("relation,part,whole\nfits,lid,jar\n", "second column does not look like a relation"),
        ("IsA,wagon,cart\nUsedFor,hose,watering\n", "second column does not look like a relation"),
        ("head,relation,tail,tail\nlid,fits,jar,pot\n", "columns 3 and 4"),
        ("/a/[x]\t/r/IsA\t/c/en/dog", "line 1: the assertion is cut short"),
        ("\n", "holds no English triples"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("excel.csv", CSV.encode("cp1252"), "save it as UTF-8"),
        ("damaged.csv.gz", gzip.compress(CSV.encode())[:10] + b"\xff" * 40, "cannot read"),
    ],
)
def test_unreadable_bytes_are_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        read_triples(tmp_path / name)


@pytest.fixture
def wordnet(tmp_path):
    for name in ("noun", "verb", "adj", "adv"):
        for file in (f"data.{name}", f"index.{name}", f"{name}.exc"):
            (tmp_path / file).write_text("  1 A licence\n")
    (tmp_path / "data.noun").write_text(
        "00000001 06 n 02 trolley 0 tea_cart 0 001 @ 00000002 n 0000 | a table on wheels\n"
        "00000002 06 n 01 table 0 001 ~ 00000001 n 0000 | a flat top on legs\n"
    )
    (tmp_path / "index.noun").write_text(
        "table n 1 1 ~ 1 0 00000002\ntea_cart n 1 1 @ 1 0 00000001\ntrolley n 1 1 @ 1 0 00000001\n"
    )
    return tmp_path


def test_wordnets_folder_gives_each_link_from_one_end(wordnet):
    assert set(read_triples(wordnet)) == {
        ("trolley", "synonym", "tea_cart"),
        ("tea_cart", "synonym", "trolley"),
        ("trolley", "hypernym", "table"),
        ("tea_cart", "hypernym", "table"),
    }


def test_a_cut_wordnet_record_is_named(wordnet):
    (wordnet / "data.verb").write_text("00000001 29 v 01 roll")
    with pytest.raises(InvalidInput, match=r"data\.verb, line 1"):
        read_triples(wordnet)
