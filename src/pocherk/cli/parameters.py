"""From a command's annotated parameters to Click's.

Typer does the like, but loading it and its validators would add a third to a short run.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

import click

_REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Argument:
    """``Annotated[Path, Argument(...)]``. One that is a list takes any number of values."""

    metavar: str
    help: str

    def for_click(self, name: str, kind: type, is_list: bool, default: Any) -> click.Parameter:
        shown = self.metavar + "..." * (is_list and " " not in self.metavar)
        return click.Argument(
            [name],
            type=kind,
            nargs=-1 if is_list else 1,
            required=default is _REQUIRED,
            metavar=shown if default is _REQUIRED else f"[{shown}]",
            help=self.help,
        )


class Option:
    """Without ``flags``, it is named for its parameter. One that is a list may be repeated."""

    def __init__(
        self,
        *flags: str,
        help: str,
        metavar: str = "",
        min: int | None = None,
        max: int | None = None,
    ) -> None:
        self.flags, self.help, self.metavar, self.min, self.max = flags, help, metavar, min, max

    def for_click(self, name: str, kind: type, is_list: bool, default: Any) -> click.Parameter:
        usual: Any = {"required": True} if default is _REQUIRED else {"default": default}
        return click.Option(
            [*(self.flags or [f"--{name.replace('_', '-')}"]), name],
            type=kind if self.min is None else click.IntRange(self.min, self.max),
            is_flag=kind is bool or None,
            multiple=is_list,
            metavar=self.metavar or None,
            help=self.help,
            show_default=True,
            **usual,
        )


def parameters_of(function: Callable[..., Any]) -> Iterator[click.Parameter]:
    """A parameter whose type is a dataclass stands for all the options of that class."""
    for name, parameter in inspect.signature(function).parameters.items():
        if _is_group(parameter):
            yield from parameters_of(parameter.annotation)
            continue
        kind, declared = get_args(parameter.annotation)
        kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        is_list = get_origin(kind) is list
        yield declared.for_click(
            name, get_args(kind)[0] if is_list else kind, is_list, parameter.default
        )


def keywords_for(function: Callable[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    """The values of ``parameters_of(function)``, with each group's gathered into its class."""
    return {
        name: it.annotation(**{field.name: values[field.name] for field in fields(it.annotation)})
        if _is_group(it)
        else values[name]
        for name, it in inspect.signature(function).parameters.items()
    }


def _is_group(parameter: inspect.Parameter) -> bool:
    return get_origin(parameter.annotation) is None and is_dataclass(parameter.annotation)
