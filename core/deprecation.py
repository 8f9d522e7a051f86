"""Serves the names in `core.old_names`, with a warning, and with no stub file for any of them."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from core.old_names import OLD_NAMES

_MODULES = {old.partition(":")[0] for old in OLD_NAMES}


class OldNameWarning(DeprecationWarning):
    """A class of its own, so that tests can make these errors and leave libraries' alone."""


def install_old_names() -> None:
    sys.meta_path.insert(0, _OldNameFinder())


def new_place(module: str, name: str) -> tuple[str, str]:
    """The module and name of what a release had as `module.name`."""
    new_module, _, new_name = OLD_NAMES.get(f"{module}:{name}", name).rpartition(":")
    return new_module or OLD_NAMES.get(module, module), new_name


def warn_of_old_name(old: str, new: str) -> None:
    """The warning points at the line that called the caller."""
    warnings.warn(f"{old} is deprecated. Use {new}.", OldNameWarning, stacklevel=3)


def _look_up(module: str, name: str) -> Any:
    """A module's `__getattr__`, so it is asked only for what the module lacks."""
    if name == "__all__" and module in OLD_NAMES:
        return _star_names(module)
    if f"{module}.{name}" in OLD_NAMES:
        return import_module(f"{module}.{name}")
    new_module, new_name = new_place(module, name)
    if name.startswith("__") or (new_module, new_name) == (module, name):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    found = getattr(import_module(new_module), new_name)
    warn_of_old_name(f"{module}.{name}", f"{new_module}.{new_name}")
    return found


def _star_names(module: str) -> list[str]:
    kept = [name for name in vars(import_module(OLD_NAMES[module])) if not name.startswith("_")]
    return kept + [old.partition(":")[2] for old in OLD_NAMES if old.startswith(f"{module}:")]


class _OldNameFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        if name in OLD_NAMES:
            is_package = any(other.startswith(f"{name}.") for other in _MODULES)
            return ModuleSpec(name, _MovedModuleLoader(), is_package=is_package)
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _KeptModuleLoader(name, spec.origin)
        return spec


class _MovedModuleLoader(Loader):
    """Makes an empty module, which forwards every name."""

    def exec_module(self, module: ModuleType) -> None:
        warn_of_old_name(module.__name__, OLD_NAMES[module.__name__])
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


class _KeptModuleLoader(SourceFileLoader):
    """Loads a module as usual, and adds the names that it used to have."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)
