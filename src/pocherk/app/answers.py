"""A question that was asked, and the files of its answer. Each is made once, when first wanted."""

import zipfile
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pocherk.analyses.attribution import Attribution
from pocherk.analyses.report import Report
from pocherk.api.attribution import Attributor
from pocherk.api.loading import index
from pocherk.api.stored_tables import write_words
from pocherk.app import drafting
from pocherk.app.cases import Case, digest
from pocherk.app.evidence import evidence_of, hands_of
from pocherk.app.explorer import layout_of
from pocherk.app.options import keywords
from pocherk.app.questions import MODEL, PANEL, QUESTIONS, Question
from pocherk.app.speech import RefusedError, worded
from pocherk.app.studies import (
    Row,
    Study,
    ids_in,
    member,
    new_id,
    not_found,
    now,
    read_json,
    unless_damaged,
    write_json,
    write_text,
)
from pocherk.core import __version__
from pocherk.core.errors import held_notes
from pocherk.core.message import Message, Note
from pocherk.core.result import Result
from pocherk.present import LANGUAGES
from pocherk.present.export import FIGURES, extensions_of
from pocherk.storage.container import replacing

COMMON_WORDS = "common-words.txt"
_QUESTION = "question.json"
_NOT_OFFERED = (".tsv", ".htm", ".html", ".newick", ".tre")


@dataclass(frozen=True)
class Answer:
    """Equal to any other of its folder, since what was asked never changes."""

    folder: Path

    @classmethod
    def ask(cls, study: Study, question: Question, typed: dict[str, str]) -> "Answer":
        """Unless the same was asked of the same texts before."""
        if lack := question.lack(study):
            raise RefusedError(lack, 409)
        for option in question.options:
            # The library would take any other name for a path.
            if option.kind == "author" and typed.get(option.name, "") not in ("", *study.authors()):
                field, name = option.label, typed[option.name]
                raise RefusedError(Message("app.refusals.choice", field=field, typed=name))
        case = Case.now(study)
        typed = question.defaults(case, typed) | typed
        asked = {
            "question": question.name,
            "options": typed,
            "closed_set": study.closed_set,
            "as_typed": study.as_typed,
            "digest": digest(study.texts),
            "command": question.command_line(case, typed),
            "version": __version__,
        }
        for earlier in cls.all_in(study):
            if asked.items() <= earlier.asked.items():
                return earlier
        folder = study.folder / "results" / new_id()
        folder.mkdir(parents=True)
        write_json(folder / "texts.json", study.texts)
        write_json(folder / _QUESTION, asked | {"time": now()})
        return cls(folder)

    @classmethod
    def open(cls, study: Study, answer: str) -> "Answer":
        return cls(member(study.folder / "results", answer, _QUESTION))

    @classmethod
    def all_in(cls, study: Study) -> list["Answer"]:
        """Newest first."""
        found = map(cls, ids_in(study.folder / "results", _QUESTION))
        return sorted(found, key=lambda it: it.asked["time"], reverse=True)

    @property
    def id(self) -> str:
        return self.folder.name

    @cached_property
    def asked(self) -> dict[str, Any]:
        return self.stored(_QUESTION)

    @property
    def question(self) -> Question:
        with unless_damaged(self.folder):
            return QUESTIONS[self.asked["question"]]

    @cached_property
    def page(self) -> dict[str, Any] | None:
        return self.stored("page.json") if (self.folder / "page.json").exists() else None

    @cached_property
    def rows(self) -> list[Row]:
        with unless_damaged(self.folder):
            return [Row(**it) for it in self.stored("texts.json")]

    def stored(self, name: str) -> Any:
        with unless_damaged(self.folder):
            return read_json(self.folder / name)

    def is_current(self, study: Study, texts_digest: str) -> bool:
        assumed = self.asked["closed_set"], self.asked["as_typed"]
        still_assumed = assumed == (study.closed_set, study.as_typed) or not self.question.fits
        return still_assumed and self.asked["digest"] == texts_digest

    def case(self, study: Study) -> Case:
        return Case.of(study, self.rows, self.asked["closed_set"], self.asked["as_typed"])

    def downloads(self) -> list[str]:
        """The names of the files that can be had, once there is a page."""
        page = self.page or {"tables": [], "figures": []}
        figures = [
            f"figure.{language}.{at}{extension}"
            for language in LANGUAGES
            for at in range(len(page["figures"]))
            for extension in FIGURES
        ]
        reports = [f"report.{language}.html" for language in LANGUAGES]
        tables = [f"result{it}" for it in page["tables"]]
        words = [COMMON_WORDS] * (self.folder / COMMON_WORDS).exists()
        return [*tables, *figures, *reports, *words, "inputs.zip"]

    def make(self, study: Study, name: str) -> None:
        """``name`` is 'page.json', 'drawing.LANG.N.svg', 'evidence.N.json', 'hands.N.json' or a
        download's."""
        if (version := self.asked["version"]) != __version__:
            raise RefusedError(Message("app.refusals.other_version", version=version), 409)
        path, case, (kind, *details, _) = self.folder / name, self.case(study), name.split(".")
        if kind == "inputs":
            self._pack_inputs(case, path)
        elif kind == "report":
            self._report(case).save(path, language=details[0])
        elif kind == "hands":
            text = case.texts[self.rows[int(details[0])].name]
            write_json(path, hands_of(text, case.model(**self._fitting | {"method": "whitened"})))
        else:
            self._make_of_result(case, path, kind, details)

    def _make_of_result(self, case: Case, path: Path, kind: str, details: list[str]) -> None:
        result, notes = _result(self, case)
        if kind == "page":
            if isinstance(result, Attribution):
                self._model(case)
            write_json(path, self._page(result, notes))
        elif kind == "evidence":
            text = case.texts[self.rows[int(details[0])].name]
            write_json(path, evidence_of(result, text, lambda: self._model(case)))
        elif kind == "result":
            result.save(path)
        elif self.page:
            language, options = details[0], self.page["figures"][int(details[1])]
            if kind == "figure":
                result.save(path, language=language, **options)
            else:
                drawn = drafting.linked_drawing(result, case.texts, language, options, self.id)
                write_text(path, drawn)

    def row_of(self, name: str) -> int:
        for at, row in enumerate(self.rows):
            if row.name == name:
                return at
        raise not_found()

    @property
    def _fitting(self) -> dict[str, Any]:
        """Those of its options that choose the model."""
        options = [it for it in self.question.options if it in MODEL]
        return keywords(options, self.asked["options"])

    def _model(self, case: Case) -> Attributor:
        """Its words are kept, so that a concordance counts a clue just as the verdict did."""
        model = case.model(**self._fitting)
        write_words(model.common_words, self.folder / COMMON_WORDS)
        return model

    def _page(self, result: Result, notes: list[Note]) -> dict[str, Any]:
        layout = layout_of(result)
        figures = [{"kind": it} for it in self.question.figures] or [{}]
        if layout:
            figures = [{"colour_by": column} for column in layout["columns"]]
        names = {it.name for it in self.rows}
        return {
            "parts": {it: drafting.parts_of(result, names, it) for it in LANGUAGES},
            "headline": worded(drafting.headline_of(result)),
            "readable": drafting.readable_texts(result),
            "warnings": list(map(worded, notes)),
            "tables": [it for it in extensions_of(False, result.formats) if it not in _NOT_OFFERED],
            "figures": figures if result.figure else [],
            "layout": layout,
        }

    def _report(self, case: Case) -> Report:
        """On the same texts, and by the same model if this answer used one."""
        if self.question.name == "report":
            result = _result(self, case)[0]
        elif case.known:
            result = QUESTIONS["report"].run(
                case, panel=PANEL.name in self.asked["options"], **self._fitting
            )
        else:
            result = QUESTIONS["report"].run(replace(case, rows=_as_known(case)))
        assert isinstance(result, Report)
        return result

    def _pack_inputs(self, case: Case, path: Path) -> None:
        typed = self.asked["options"]
        values = keywords(self.question.options, typed)
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, corpus in self.question.inputs(case, typed).items():
                with TemporaryDirectory() as folder:
                    index(corpus, stored := Path(folder, f"{name}.pocherk"))
                    archive.write(stored, stored.name, zipfile.ZIP_DEFLATED, compresslevel=1)
            for option in self.question.options:
                if option.kind == "words" and option.name in typed:
                    archive.writestr(f"{option.name}.txt", "\n".join(values[option.name]) + "\n")
            archive.writestr("command.txt", self.asked["command"] + "\n")


def _as_known(case: Case) -> list[Row]:
    """With no known text, a report describes the others."""
    return [replace(it, role="known") for it in case.rows]


@lru_cache(3)
def _result(answer: Answer, case: Case) -> tuple[Result, list[Note]]:
    """Results are never stored as objects. The same question gives the same one again."""
    with held_notes() as notes:
        result = answer.question.answer(case, answer.asked["options"])
    return result, list({str(it): it for it in notes}.values())


forget_results = _result.cache_clear
