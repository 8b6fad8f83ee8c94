import pytest

from boggle_graph.game.names import is_offensive
from boggle_graph.wordlists import hidden_words, screening

from .samples import AWKWARD_NAMES

REAL = """
    Dick, Fanny, Hancock, Dick Van Dyke, Cockburn, Hitchcock, Dickens, Cassandra, Kshitij, Shital,
    Matsushita, Harshit, Dikshit, Nigar, Nigel, Nazir, Fukuda, Phúc, Bích, Dũng, Dong Ho, Nancy,
    Mick, Gaylord, Gay, Lynch, Cummings, Sexton, Titus, Atwater, Peniston, Slutsky, Whitler, Wang,
    Ponce, Dildora, Pornthip, Analía, Ana L., Chin K, Sam Bo, Marc Untermeyer, Amy Dick, Sarah Coon,
    Ana Shittu, Scunthorpe, Woodpeckers, Room 455, Player 717, Tim7, Аня, Ασπασία, 李明, محمد
"""
OFFENSIVE = """
    fuck, FuckYou, xXfuckXx, f u c k, fu ck, F.U.C.K., f*ck, fuuuck, ｆｕｃｋ, fück, fu\u200bck,
    \u0441unt, sh1t, $hit, Mr Shit, shitlord, a55, Ass69, BigAss, big dick, Dickhead, dick head,
    suck my dick, b!tch, n1gg3r, Ni Gga, faggot99, wet back, you dyke, Coon, kike, Paki, retard,
    cock, ofay, Gollywog, Coloreds, penis, Hitler, KKK, shitty, shittt
"""


def names(text):
    return [name.strip() for name in text.split(",")]


def test_real_names_pass():
    assert list(filter(is_offensive, names(REAL) + AWKWARD_NAMES)) == []


def test_slurs_and_obscenities_are_refused_in_their_usual_disguises():
    assert [name for name in names(OFFENSIVE) if not is_offensive(name)] == []


@pytest.mark.parametrize("kind", ["allowed", "surnames"])
def test_every_exception_is_needed(kind):
    assert set(screening()["names"][kind].split()) <= hidden_words()
