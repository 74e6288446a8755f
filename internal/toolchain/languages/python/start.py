"""Runs a bot as __main__, with its answers unbuffered and what Python 3.7 and its NumPy allowed."""
import os
import sys
import time
from _frozen_importlib_external import SourceFileLoader  # importlib.machinery, without its start-up cost

# Importing typing would add to every bot's start-up, so only a type checker does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType as Module
    from typing import Any
else:
    Module = type(sys)


def search_path(root: str, entry: str) -> "list[str]":
    """The entry point's folder, then those above it."""
    folders = [os.path.dirname(os.path.join(root, entry))]
    while folders[-1] != root:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def other_folders(root: str) -> "list[str]":
    """Where an IDE or a build script may have been told to look. These come after the library."""
    return [folder for folder, _, _ in os.walk(root) if not folder.endswith("__pycache__")]


def code_of(name: str, path: str) -> "Any":
    return SourceFileLoader(name, path).get_code(name)


def restore_collections(collections: Module) -> None:
    import _collections_abc as abc

    for name in abc.__all__:
        vars(collections).setdefault(name, getattr(abc, name))


def restore_dataclasses(dataclasses: Module) -> None:
    get_field = dataclasses._get_field

    def allow_any_default(cls: type, name: str, *rest: object) -> object:
        try:
            return get_field(cls, name, *rest)
        except ValueError:
            default = getattr(cls, name)
            setattr(cls, name, dataclasses.field(default_factory=lambda: getattr(default, "default", default)))
            return get_field(cls, name, *rest)

    vars(dataclasses)["_get_field"] = allow_any_default


def restore_fractions(fractions: Module) -> None:
    import math

    vars(fractions)["gcd"] = math.gcd


def restore_multiprocessing(context: Module) -> None:
    """Python 3.14's default starts a helper process even for a pool of threads, and a bot can start none."""
    context._default_context._default_context = context._concrete_contexts["fork"]


def restore_numpy(numpy: Module) -> None:
    for kind in (int, float, bool, object, str, complex):
        vars(numpy).setdefault(kind.__name__, kind)
    if int(numpy.__version__.partition(".")[0]) >= 2:
        path = os.path.join(os.path.dirname(ROOT), "numpy1.py")
        module: dict[str, Any] = {"__name__": "botarena_numpy1"}
        exec(code_of("botarena_numpy1", path), module)
        module["restore"](numpy)


def whole(number: object) -> object:
    """An int for a whole float, which random.randrange accepted before Python 3.12."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def restore_random(random: Module) -> None:
    sample = random.Random.sample

    def sample_sets_too(self: object, population: "Any", *args: object, **options: object) -> object:
        return sample(self, population if hasattr(population, "__getitem__") else tuple(population), *args, **options)

    def taking_floats(method: "Any") -> "Any":
        def retry(self: object, *args: object, **options: object) -> object:
            try:
                return method(self, *args, **options)
            except TypeError:
                return method(self, *map(whole, args), **options)

        return retry

    methods = {"sample": sample_sets_too}
    if sys.version_info >= (3, 12):
        methods.update(randint=taking_floats(random.Random.randint), randrange=taking_floats(random.Random.randrange))
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random, name, getattr(random._inst, name))


class Restorer:
    """An import hook that puts back what a module has lost since 2020, if the bot imports it."""

    pending = {
        "collections": restore_collections,
        "dataclasses": restore_dataclasses,
        "fractions": restore_fractions,
        "multiprocessing.context": restore_multiprocessing,
        "numpy": restore_numpy,
        "random": restore_random,
    }

    def install(self) -> None:
        for name in self.pending.keys() & sys.modules.keys():
            self.pending.pop(name)(sys.modules[name])
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        restore: Any = self.pending.pop(name, None)
        for finder in sys.meta_path[1:] if restore else ():
            spec: Any = finder.find_spec(name, path, target)
            if spec and spec.origin and not spec.origin.startswith(ROOT):
                load = spec.loader.exec_module
                spec.loader.exec_module = lambda module: (load(module), restore(module))  # noqa: B023 (the loop ends here)
                return spec
        return None


def report(kind: "type[BaseException]", error: BaseException, trace: "Any") -> None:
    """Shows a traceback without this file's frames, under the bot's own file names."""
    import traceback

    while trace and trace.tb_frame.f_code.co_filename == THIS_FILE:
        trace = trace.tb_next
    sys.stderr.write("".join(traceback.format_exception(kind, error, trace)).replace(ROOT + "/", ""))


def run(entry: str) -> None:
    path = os.path.join(ROOT, entry)
    sys.argv = [path]
    sys.path[:] = search_path(ROOT, entry) + sys.path[1:] + other_folders(ROOT)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    sys.excepthook = report
    vars(time)["clock"] = time.process_time
    Restorer().install()

    bot = Module("__main__")
    bot.__file__ = path
    # With a package, relative imports work too.
    bot.__package__ = os.path.relpath(os.path.dirname(path), os.path.dirname(ROOT)).replace("/", ".")
    sys.path.append(os.path.dirname(ROOT))
    sys.modules["botarena_start"], sys.modules["__main__"] = sys.modules["__main__"], bot
    exec(code_of("__main__", path), vars(bot))


# Python 3.14 has removed __file__ by the time that it reports an exception.
THIS_FILE = __file__
ROOT = os.path.join(os.path.dirname(os.path.abspath(THIS_FILE)), "submission")

if __name__ == "__main__":
    run(os.path.normpath(sys.argv[1]))
