"""A consensus tree, with the support of each branch."""

from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from pocherk.analyses.clustering.trees import MAJORITY, Consensus
from pocherk.core.errors import PocherkError
from pocherk.present.plots.branches import MOST_NAMED, draw_branches, make_room
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.style import INK
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording

_LEVEL_WIDTH = 17


def draw(result: Consensus, ax: Axes, say: Wording, *, colour_by: str | None = "author") -> None:
    language = say.language
    tree, shown = result.tree, Shown.of(result, colour_by, language)
    if tree.leaves > MOST_NAMED:
        raise PocherkError(
            f"A consensus of {tree.leaves:,} texts leaves no room for its support values; the "
            f"limit is {MOST_NAMED:,}. Save it as .nwk and open it in a tree viewer."
        )
    levels = [0] * tree.leaves
    for branches in tree.forks:
        levels.append(1 + max(levels[branch] for branch in branches))
    make_room(ax, shown, _LEVEL_WIDTH * (levels[-1] + 1))
    ax.set_xticks([])
    ax.spines["bottom"].set_visible(False)
    shown.caption(ax, _method(result, language))
    places, size = draw_branches(ax, tree, levels[tree.leaves :], shown)
    above = offset_copy(ax.transData, ax.get_figure(root=True), x=-1.8, y=1.4, units="points")
    for node in result.support:
        x, y = places[node]
        text = str(result.percent(node))
        ax.text(x, y, text, size=0.88 * size, color=INK, ha="right", transform=above)


def _method(result: Consensus, language: str) -> str:
    trees, linkage = len(result.settings["sizes"]), result.settings["linkage"]
    strength = result.settings["strength"]
    least = say_in(language, f"at least {strength:.0%}", f"не менее чем в {strength:.0%}")
    if strength == MAJORITY:
        least = say_in(language, "more than half", "более чем в половине")
    return say_in(
        language,
        f"Unrooted consensus of {trees} {linkage} trees, one for each size of the word list. It "
        f"has the branches found in {least} of them; numbers give the percentage, and lengths "
        "mean nothing",
        f"Неукоренённое консенсусное дерево, метод {linkage}; размеров списка слов: {trees}. "
        f"Показаны ветви, найденные {least} деревьев; числа — их доля в процентах, длина ветвей "
        "условна",
    )
