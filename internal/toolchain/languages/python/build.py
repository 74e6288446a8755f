"""Checks a bot's syntax and imports without running it, and compiles it so that it starts sooner."""
import ast
import importlib.machinery
import os
import py_compile
import sys
import traceback
from collections.abc import Iterator

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(__file__))
import start  # noqa: E402 (it is found through the line above)

ROOT = os.path.join(os.environ["OUT"], "submission")
SEARCH = start.search_path(ROOT, os.path.normpath(sys.argv[1])) + sys.path[1:] + start.other_folders(ROOT)


def imports(tree: ast.Module) -> "Iterator[tuple[str, int]]":
    """The imports that run whatever happens. One under an if or a try may be meant to fail."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0 and node.module:
            yield node.module, node.lineno


def check(path: str, seen: "set[str]") -> "list[str]":
    """Returns the errors in a file and in the bot's modules that it imports."""
    name = os.path.relpath(path, ROOT)
    seen.add(path)
    try:
        with open(name, "rb") as file:
            tree = ast.parse(file.read(), name)
        compile(tree, name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return ["".join(traceback.format_exception_only(type(error), error)).rstrip()]
    errors = []
    for module, line in imports(tree):
        top = module.partition(".")[0]
        if top in sys.builtin_module_names or top in sys.modules:
            continue
        spec = importlib.machinery.PathFinder.find_spec(top, SEARCH)
        if spec is None:
            errors.append(f"{name}:{line}: error: No module named '{top}': it is neither installed nor among the bot's files")
        elif spec.origin and spec.origin.startswith(ROOT) and spec.origin not in seen:
            errors += check(spec.origin, seen)
    return errors


errors = check(os.path.normpath(os.path.join(ROOT, sys.argv[1])), set())
if errors:
    sys.exit("\n".join(errors))
for folder, _, files in os.walk("."):
    for file in files:
        if file.endswith(".py"):
            path = os.path.normpath(os.path.join(ROOT, folder, file))
            py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH, quiet=2)
