"""Likelihood ratios in words and tables."""

from pocherk.analyses.verification import Finding, Verification
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Table
from pocherk.engine.decision import FEWEST_OTHERS_WORDS, FEWEST_WORDS
from pocherk.present.views import View
from pocherk.present.views.attribution import brief, copy_sentence, known_as
from pocherk.present.views.settings import scope_of

_SENTENCES = 3
_COLUMNS = ("text", "words", "odds", "evidence", "imposters", "rival")


def view(result: Verification) -> View:
    if len(result) <= _SENTENCES:
        return [*map(sentence, result), *scope_of(result.settings)]
    key = "verification.title_alone" if result[0].closed_set else "verification.title"
    title = Message(key, author=result.author, others=result[0].others)
    columns = [Message(f"verification.columns.{name}") for name in _COLUMNS]
    bounded = Message("verification.bounded") if any(it.is_bounded for it in result) else ""
    has_scores = any(it.imposters_score is not None for it in result)
    about = Message("verification.about_imposters") if has_scores else ""
    return [
        Table(title, columns, [_row(it) for it in result], digits=2),
        Message("paragraph", parts=[bounded, about, Message("verification.more")]),
        *scope_of(result.settings),
    ]


def sentence(finding: Finding) -> Message:
    """The finding and the measurement behind it."""
    subject = Message("attribution.subject", text=finding.text, words=finding.words)
    found = _measured(finding, subject) if finding.supports else _unmeasured(finding, subject)
    return Message("paragraph", parts=[found, imposters(finding), copy_sentence(finding.copy_of)])


def odds(ratio: float) -> Message:
    return Message("verification.odds", ratio=ratio)


def limit(finding: Finding) -> Note:
    return Message("verification.limit") if finding.is_bounded else ""


def imposters(finding: Finding) -> Note:
    score = finding.imposters_score
    return "" if score is None else Message("verification.imposters", score=score)


def _measured(finding: Finding, subject: Message) -> Message:
    others = Message(
        f"verification.{'closed' if finding.closed_set else 'open'}", others=finding.others
    )
    if finding.others == 0:
        others = Message("verification.stranger")
    elif finding.others == 1 and not finding.closed_set:
        others = Message("verification.rival_or_stranger", rival=finding.rival)
    claim = Message(
        f"verification.claims.{finding.supports}",
        author=finding.author,
        other=finding.rival if finding.others == 1 and finding.closed_set else others,
        strength=_strength(finding),
        ratio=finding.likelihood_ratio,
    )
    return Message(
        "verification.measured",
        subject=subject,
        claim=claim,
        limit=limit(finding),
        basis=finding.basis,
        author=finding.author,
        scope=Message("verification.scope") if finding.closed_set else "",
    )


def _unmeasured(finding: Finding, subject: Message) -> Message:
    why = Message(
        f"verification.reasons.{finding.reason}",
        fewest_words=FEWEST_WORDS,
        fewest_others=FEWEST_OTHERS_WORDS,
        among_known=Message("attribution.among_known"),
        only_work=Message("attribution.only_work"),
    )
    return Message("verification.unmeasured", subject=subject, author=finding.author, why=why)


def _row(finding: Finding) -> list[Cell]:
    shown, evidence = None, brief(finding.reason)
    if (ratio := finding.likelihood_ratio) is not None:
        shown = Message("paragraph", parts=[odds(ratio), "*" * finding.is_bounded])
        evidence = Message(f"verification.briefs.{finding.supports}", strength=_strength(finding))
    if copy := finding.copy_of:
        evidence = Message("paragraph", parts=[evidence, known_as(copy)])
    return [finding.text, finding.words, shown, evidence, finding.imposters_score, finding.rival]


def _strength(finding: Finding) -> Note:
    return Message(f"verification.strengths.{finding.strength}") if finding.strength else ""
