"""Puts back into NumPy 2 what bots that were written for NumPy 1 rely on."""
import ctypes
import math
from types import ModuleType
from typing import Any, Callable

RENAMED = {
    "Inf": "inf", "Infinity": "inf", "infty": "inf", "PINF": "inf", "NaN": "nan", "NAN": "nan",
    "float_": "float64", "complex_": "complex128", "longfloat": "longdouble", "bool8": "bool_", "int0": "intp",
    "string_": "bytes_", "unicode_": "str_", "product": "prod", "cumproduct": "cumprod", "alltrue": "all",
    "sometrue": "any", "round_": "round", "mat": "asmatrix", "row_stack": "vstack", "trapz": "trapezoid",
}
OPERATORS = ("add", "sub", "mul", "floordiv", "truediv", "mod", "divmod", "pow", "lshift", "rshift", "and", "or", "xor")

# The place of tp_flags in a type object, in words, and its bit Py_TPFLAGS_IMMUTABLETYPE.
FLAGS_WORD = 21
IMMUTABLE = 1 << 8


def restore(numpy: ModuleType) -> None:
    names = {old: getattr(numpy, new) for old, new in RENAMED.items()}
    names.update(NINF=-math.inf, PZERO=0.0, NZERO=-0.0, math=math)
    names["asfarray"] = lambda values, dtype=float: numpy.asarray(values, dtype)
    names["in1d"] = lambda *args, **options: numpy.isin(*args, **options).ravel()
    for name, value in names.items():
        vars(numpy).setdefault(name, value)

    set_methods(numpy.ndarray, {"tostring": numpy.ndarray.tobytes, "ptp": lambda *args, **options: numpy.ptp(*args, **options)})
    for kind in (numpy.int8, numpy.uint8, numpy.int16, numpy.uint16, numpy.int32, numpy.uint32):
        methods = [f"__{side}{operator}__" for operator in OPERATORS for side in ("", "r")]
        set_methods(kind, {name: widening(kind, numpy.int64, name) for name in methods})


def widening(narrow: type, wide: type, name: str) -> Callable[..., Any]:
    """NumPy 1 did sums of a small integer and a Python int in 64 bits. NumPy 2 wraps round or throws."""
    as_it_is, widened = getattr(narrow, name), getattr(wide, name)

    def method(self: Any, other: Any) -> Any:
        return widened(wide(self), other) if type(other) is int else as_it_is(self, other)

    return method


def set_methods(kind: type, methods: "dict[str, Callable[..., Any]]") -> None:
    """Changes a type that is written in C, unless this interpreter lays its types out in another way."""
    flags = ctypes.c_ulong.from_address(id(kind) + FLAGS_WORD * ctypes.sizeof(ctypes.c_void_p))
    if flags.value != kind.__flags__ or not flags.value & IMMUTABLE:
        return
    flags.value &= ~IMMUTABLE
    for name, method in methods.items():
        setattr(kind, name, method)
    flags.value |= IMMUTABLE
