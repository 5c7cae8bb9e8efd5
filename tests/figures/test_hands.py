from dataclasses import replace

import pytest
from matplotlib.figure import Figure

import pocherk
from pocherk.present.plots.style import fitted, text_width

LONG = {
    "Laconic": "Салтыков-Щедрин Михаил Евграфович",
    "Dreamer": "Мамин-Сибиряк Дмитрий Наркисович",
}


def test_a_long_name_is_shortened_to_its_part(known, examples):
    found = pocherk.segment(known, examples / "questioned/Journey.txt")
    segments = tuple(
        replace(it, author=name) for it, name in zip(found.segments, LONG.values(), strict=True)
    )
    found = replace(
        found, segments=segments, candidates=tuple(LONG.get(it, it) for it in found.candidates)
    )
    ax = found.plot(Figure(figsize=(2.5, 3)).add_subplot())
    labels = [it.get_text().split("\n")[0] for it in ax.child_axes[0].texts]
    assert [it[:3] for it in labels] == ["Сал", "Мам"] and all("…" in it for it in labels)


@pytest.mark.parametrize("width", [40, 60, 90])
def test_names_that_are_cut_to_fit_stay_apart(width):
    names = ["Толстой Алексей Константинович", "Толстой Алексей Николаевич", "Чехов"]
    short = [fitted(name, width, 7, names) for name in names]
    assert all(0 < text_width(it, 7) <= width for it in short)
    assert short[0] != short[1]
    assert short[2] == "Чехов"
