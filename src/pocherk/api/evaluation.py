"""``pocherk.evaluate``: how far a verdict can be trusted on this corpus."""

from pocherk.analyses.evaluation import Evaluation, evaluate_model
from pocherk.api.attribution import Attributor, fitted
from pocherk.api.whole_texts import WholeTexts
from pocherk.core.errors import require_count
from pocherk.engine.decision import FEWEST_WORDS


def evaluate(
    known: "Attributor | WholeTexts",
    method: str | None = None,
    *,
    length: int | None = None,
    false_accept: float | None = None,
    closed_set: bool | None = None,
    n_mfw: int | None = None,
    variant: str | None = None,
    culling: float | None = None,
    seed: int = 0,
) -> Evaluation:
    """Attribute passages of the known works with each work, and then each author, held out.

    Args:
        known: Texts, an index, a model file or a fitted ``Attributor``.
        length: The length of passage, in words, to look at closely: about 2,000 if not given.
        seed: Of the intervals. The figures themselves do not depend on it.
        method, false_accept, closed_set, n_mfw, variant, culling: As for ``Attributor``.

    >>> evaluate("examples/known").main.accuracy.value
    1.0
    """
    require_count("seed", seed, least=0)
    if length is not None:
        require_count("length", length, least=FEWEST_WORDS)
    policy = {"false_accept": false_accept, "closed_set": closed_set}
    model = fitted(known, method=method, n_mfw=n_mfw, variant=variant, culling=culling, **policy)
    calibration = model.examiner.calibration
    return evaluate_model(calibration, model.policy, length, seed, model.settings, model.notes)
