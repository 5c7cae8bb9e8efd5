"""An evaluation in sentences."""

from pocherk.analyses.evaluation import Evaluation
from pocherk.engine.calibration import FEWEST_AUTHORS, FEWEST_WORKS
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS
from pocherk.present.html.wording import Wording

_LIMITS = {
    "fewest_works": FEWEST_WORKS,
    "fewest_authors": FEWEST_AUTHORS,
    "fewest_for_outsiders": FEWEST_FOR_OUTSIDERS,
}


def measured(evaluation: Evaluation, say: Wording) -> list[str]:
    found, settings = evaluation.main, evaluation.settings
    guard = "closed_set" if settings["closed_set"] else "outsiders"
    needs = {
        "method": found.accuracy,
        "verdicts": found.named_rightly,
        "calibration": found.calibration_error,
        guard: found.false_accept,
    }
    facts = vars(found) | {"aim": settings["false_accept"]}
    return [say(f"reliability.{key}", **facts) for key, figure in needs.items() if figure]


def unmeasured(evaluation: Evaluation, say: Wording) -> list[str]:
    found = evaluation.main
    keys: list[str] = [*found.gaps]
    keys += ["untested"] * bool(evaluation.untested and found.accuracy)
    keys += ["longest"] * bool(
        (evaluation.settings["length"] or 0) > found.words and found.accuracy
    )
    facts = vars(found) | _LIMITS | {"untested": evaluation.untested}
    return [say(f"reliability.{key}", **facts) for key in keys]
