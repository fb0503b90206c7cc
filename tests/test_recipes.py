import gzip

from english_lexicon import write_lexicon, write_pronunciations

from ambitree.training.morphology.lexicon import read_lexicon
from ambitree.training.surface.sounds import learn_sounds, read_pronunciations


def test_the_english_lexicon_ranks_its_forms_and_drops_doubtful_ones(tmp_path):
    files = {
        "lexicons/12dicts/2of12id.txt.gz": "zing V {a}: zinged  zinging  zings\n"
        "zing V {b}: zang  zung (@zungen)  zinging  zings\nwary A:\n-odd N: odds\n",
        "lexicons/agid/infl.txt.gz": "wug N: wugs, wuggen 2\nfep N: feps?\nblick V?: blicked | blicking | blicks\n",
        "text/some.txt.gz": "It zang.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    write_lexicon(tmp_path, tmp_path / "out")
    cells = {name: table.forms for name, table in read_lexicon([tmp_path / "out"]).items()}
    assert cells["V;V.PTCP;PST"] == {"zing": ["zung", "zinged"]}
    assert cells["ADJ;CMPR"] == {"wary": ["more wary"]}
    assert [cells["N;PL"].get(lemma) for lemma in ("wug", "fep", "odd")] == [["wugs"], None, None]


def test_the_sounds_know_every_word_of_their_dictionary(shared, tmp_path):
    write_pronunciations(shared / "data", tmp_path / "out")
    words = read_pronunciations(tmp_path / "out")
    sounds = learn_sounds(words)
    known = {word: own[0][0][-1].isdigit() for word, own in words.items() if word.isalnum()}
    assert len(known) > 100_000
    assert {word: sounds.onset(word) for word in known} == known
