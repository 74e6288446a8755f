"""Runs a bot as __main__, with its answers unbuffered and what Python 3.7 and its NumPy allowed."""
import os
import sys
import time


def search_path(root, entry):
    """The entry point's folder, then those above it."""
    folders = [os.path.dirname(os.path.join(root, entry))]
    while folders[-1] != root:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def other_folders(root):
    """Where an IDE or a build script may have been told to look. These come after the library."""
    return [folder for folder, _, _ in os.walk(root) if not folder.endswith("__pycache__")]


def restore_collections(collections):
    import _collections_abc as abc

    for name in abc.__all__:
        vars(collections).setdefault(name, getattr(abc, name))


def restore_dataclasses(dataclasses):
    get_field = dataclasses._get_field

    def allow_any_default(cls, name, *rest):
        try:
            return get_field(cls, name, *rest)
        except ValueError:
            default = getattr(cls, name)
            setattr(cls, name, dataclasses.field(default_factory=lambda: getattr(default, "default", default)))
            return get_field(cls, name, *rest)

    dataclasses._get_field = allow_any_default


def restore_fractions(fractions):
    import math

    fractions.gcd = math.gcd


def restore_numpy(numpy):
    for kind in (int, float, bool, object, str, complex):
        vars(numpy).setdefault(kind.__name__, kind)
    for old, new in (("Inf", "inf"), ("Infinity", "inf"), ("NaN", "nan"), ("float_", "float64"), ("product", "prod")):
        vars(numpy).setdefault(old, getattr(numpy, new))


def restore_random(random):
    sample = random.sample

    def sample_sets_too(population, *args, **options):
        return sample(population if hasattr(population, "__getitem__") else tuple(population), *args, **options)

    random.sample = sample_sets_too


class Restorer:
    """An import hook that puts back what a module has lost since 2020, if the bot imports it."""

    pending = {
        "collections": restore_collections,
        "dataclasses": restore_dataclasses,
        "fractions": restore_fractions,
        "numpy": restore_numpy,
        "random": restore_random,
    }

    def install(self):
        for name in self.pending.keys() & sys.modules.keys():
            self.pending.pop(name)(sys.modules[name])
        sys.meta_path.insert(0, self)

    def find_spec(self, name, path=None, target=None):
        restore = self.pending.pop(name, None)
        for finder in sys.meta_path[1:] if restore else ():
            spec = finder.find_spec(name, path, target)
            if spec and spec.origin and not spec.origin.startswith(ROOT):
                load = spec.loader.exec_module
                spec.loader.exec_module = lambda module: (load(module), restore(module))
                return spec
        return None


def report(kind, error, trace):
    """Shows a traceback without this file's frames, under the bot's own file names."""
    import traceback

    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.stderr.write("".join(traceback.format_exception(kind, error, trace)).replace(ROOT + "/", ""))


def run(entry):
    from _frozen_importlib_external import SourceFileLoader  # importlib.machinery, without its start-up cost

    path = os.path.join(ROOT, entry)
    os.chdir(os.path.dirname(path))
    sys.argv = [path]
    sys.path[:] = search_path(ROOT, entry) + sys.path[1:] + other_folders(ROOT)
    sys.stdout.reconfigure(line_buffering=True)
    sys.excepthook = report
    time.clock = time.process_time
    Restorer().install()

    bot = type(sys)("__main__")
    bot.__file__ = path
    # With a package, relative imports work too.
    bot.__package__ = os.path.relpath(os.getcwd(), os.path.dirname(ROOT)).replace("/", ".")
    sys.path.append(os.path.dirname(ROOT))
    sys.modules["botarena_start"], sys.modules["__main__"] = sys.modules["__main__"], bot
    exec(SourceFileLoader("__main__", path).get_code("__main__"), vars(bot))


ROOT = os.path.join(os.path.dirname(os.path.abspath(__file__)), "submission")

if __name__ == "__main__":
    run(os.path.normpath(sys.argv[1]))
