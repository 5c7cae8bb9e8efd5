import pytest

from pocherk.analyses.author_names import alike_names

ALIKE = """Dostoyevski=Dostoevsky Dostojewski=Достоевский Tolstoi=Tolstoy Chekhov=Tschechow
Turgenev=Turgeneff Gogol=Gogol' Brontë=Bronte Thackeray=Thakeray Leo_Tolstoy=Tolstoy,_Leo
L._Tolstoy=Leo_Tolstoy Dickens=CharlesDickens Zinovieva-Annibal=Zinovyeva_Annibal"""
DIFFERENT = """ABronte=CBronte abronte=cbronte NKhvoshchinskaya=SKhvoshchinskaya Panaev=Panaeva
Author1=Author2 AuthorA=AuthorB Hardy=Harte Gogol=Gorky John_Smith=John_Brown user1001=user1002
Hamilton=Hamilton_and_Madison Ilf=Ilf&Petrov A._Tolstoy=L._Tolstoy"""


@pytest.mark.parametrize("pair", ALIKE.split())
def test_one_author(pair):
    names = sorted(pair.replace("_", " ").split("="))
    assert alike_names(names) == [tuple(names)]


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_two_authors(pair):
    assert alike_names(pair.replace("_", " ").split("=")) == []
