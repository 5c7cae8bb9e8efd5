"""How far verdicts can be trusted on the known texts: ``evaluate``."""

from collections.abc import Iterable
from typing import Any, Literal, overload

from pocherk.analyses.evaluation import Evaluation, evaluate_model
from pocherk.analyses.panel import Joining, Panel, classifiers_in, convene
from pocherk.analyses.sweep import SWEPT, Grid, Sweep, are_several, sweep
from pocherk.api.arguments import (
    given,
)
from pocherk.api.attribution import (
    Attributor,
    Known,
    checked_reference,
    fitted,
    read_known,
    require_candidates,
)
from pocherk.api.sides import only_signed
from pocherk.core.errors import (
    ParameterError,
    require_count,
    warn,
)
from pocherk.core.message import sentences
from pocherk.core.settings import recorded
from pocherk.engine.decision import FEWEST_WORDS
from pocherk.engine.reference import require_authors, word_settings


@overload
def evaluate(
    known: Known, method: str | None = None, *, panel: Literal[True] | Iterable[Any], **others: Any
) -> Panel: ...
@overload
def evaluate(
    known: Known,
    method: str | None = None,
    *,
    n_mfw: range | list[int] | tuple[int, ...],
    **others: Any,
) -> Sweep: ...
@overload
def evaluate(known: Known, method: str | None = None, **others: Any) -> Evaluation: ...
def evaluate(
    known: Known,
    method: str | None = None,
    *,
    length: int | None = None,
    seed: int = 0,
    panel: Joining = False,
    **fitting: Any,
) -> Evaluation | Panel | Sweep:
    """Attribute passages of the known works with each work, and then each author, held out.

    Args:
        known: Texts, an index, or an ``Attributor`` that was fitted to them.
        length: The length of passage, in words, to look at closely: about 2,000 if not given.
        seed: Of the intervals. The figures themselves do not depend on it.
        panel: Give a ``Panel`` instead: this method's accuracy beside other methods'. A list or a
            mapping of scikit-learn classifiers joins them.
        method, fitting: ``background``, and the options of ``Attributor``, such as ``closed_set``.
            Several values of ``n_mfw``, ``culling`` or ``variant`` give a ``Sweep`` of Delta.

    >>> evaluate("examples/known").main.accuracy.value
    1.0
    """
    require_count("seed", seed, least=0)
    if length is not None:
        require_count("length", length, least=FEWEST_WORDS)
    joining = classifiers_in(panel, seed)
    if any(are_several(fitting.get(it)) for it in SWEPT):
        if joining is not None:
            raise ParameterError("Ask for a sweep of settings or for --panel (panel), not both.")
        return _sweep(known, method or "delta", length, seed, **given(**fitting))
    model = fitted(known, method=method, **fitting)
    if joining is not None:
        require_candidates(model.model)
        return convene(model.model, None, joining, length, seed, model.settings, model.notes)
    return evaluate_model(model.model, model.policy, length, seed, model.settings, model.notes)


def _sweep(known: Known, method: str, length: int | None, seed: int, **fitting: Any) -> Sweep:
    """No model is fitted: only the ranking counts, and it needs no calibration."""
    asked = {key: fitting.pop(key) for key in SWEPT if key in fitting}
    source, (others,) = read_known(known, {"background": fitting.pop("background", None)})
    if isinstance(source, Attributor):
        fitting, others = source.scope.options | fitting, others or source.background
        asked = {key: it for key, it in source.options.items() if key in SWEPT} | asked
    grid = Grid.of(**asked)
    scope = Attributor(method, variant=grid.variants[0], **fitting).scope
    texts = source.known if isinstance(source, Attributor) else only_signed(source)
    require_authors(texts, at_least=2)
    reference, notes = checked_reference(texts, others, scope)
    for note in notes:
        warn(note)
    return sweep(reference, grid, length, seed, recorded(word_settings(texts)), sentences(notes))
