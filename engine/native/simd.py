"""Eight numbers at a time: the machinery behind the engine's speed. It holds no network maths.

`Lanes` are eight floats that the processor handles in one instruction. In compiled code they
behave like a numpy array of length 8: arithmetic and comparisons go lane by lane, and a plain
number stands for eight copies of itself. Each lane gets exactly the bits that plain floats would.

`Strips` are Lanes stored one after another. Python sees a flat array; compiled code reads

    strips[k]       the k-th Lanes
    strips[k, i]    the single number that lies i places after the start of strip k

The functions here have two forms. Python runs the one that is written with numpy, on numbers or
whole arrays. Compiled code runs the LLVM instructions in its decorator, on Lanes.
"""

# mypy: disable-error-code="empty-body"

import operator
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .jit import COMPILING, Function, inlined, when_compiled
from .toolchain import cgutils, extending, ir, types

LANES = 8 if COMPILING else 1
"""With one lane, a table of Strips is an ordinary matrix, which numpy can show and multiply."""

_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_TRUTHS = ir.VectorType(ir.IntType(1), LANES)
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)
_INTEGERS = ir.VectorType(_INT64, LANES)


class LanesType(types.Type):  # type: ignore[misc]
    pass


class MaskType(types.Type):  # type: ignore[misc]
    pass


class StripsType(types.Type):  # type: ignore[misc]
    pass


_lanes, _mask, _strips = LanesType("Lanes"), MaskType("Mask"), StripsType("Strips")

Lanes: TypeAlias = Any
Strips: TypeAlias = Annotated[Any, _strips]

for _kind, _form in (
    (LanesType, _DOUBLES),
    (MaskType, _TRUTHS),
    (StripsType, ir.LiteralStructType([ir.DoubleType().as_pointer(), _INT64])),
):
    extending.register_model(_kind)(
        lambda manager, kind, form=_form: extending.models.PrimitiveModel(manager, kind, form)
    )


@inlined
def strips_for(numbers: int) -> int:
    return (numbers + LANES - 1) // LANES


def empty_strips(tables: int, strips: int) -> NDArray[np.float64]:
    """Zeros for several tables of Strips, placed so that no strip straddles two cache lines."""
    room = np.zeros((tables * strips + 1) * LANES)
    skip = -room.ctypes.data // 8 % LANES
    return room[skip : skip + tables * strips * LANES].reshape(tables, -1)


@extending.unbox(StripsType)  # type: ignore[untyped-decorator]
def _from_python(kind: Any, array: Any, c: Any) -> Any:
    flat = c.unbox(types.float64[::1], array)
    fields = c.context.make_array(types.float64[::1])(c.context, c.builder, flat.value)
    value = cgutils.make_anonymous_struct(c.builder, [fields.data, fields.nitems])
    # The caller keeps the array alive during the call.
    return extending.NativeValue(value, is_error=flat.is_error)


class _Code:
    """Writes the instructions of one operation."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def repeat(self, value: Any) -> Any:
        zeros = ir.VectorType(value.type, LANES)(None)
        first = self.builder.insert_element(zeros, value, _INT32(0))
        return self.builder.shuffle_vector(first, zeros, ir.VectorType(_INT32, LANES)(None))

    def argument(self, value: Any, kind: Any, spread: bool) -> Any:
        if spread and isinstance(kind, types.Number):
            return self.repeat(self.context.cast(self.builder, value, kind, types.float64))
        return value

    def call(self, name: str, *values: Any, result: Any = _DOUBLES) -> Any:
        shape = ir.FunctionType(result, [value.type for value in values])
        function = cgutils.get_or_insert_function(self.builder.module, shape, f"llvm.{name}")
        return self.builder.call(function, values)

    def address(self, strips: Any, strip: Any, offset: Any, count: int) -> Any:
        """Where `count` numbers start. Checked when NUMBA_BOUNDSCHECK is set, as in the tests."""
        b = self.builder
        _keep_loops_rolled(self)
        index = b.add(b.mul(strip, _INT64(LANES)), offset)
        if self.context.enable_boundscheck:
            for end in (index, b.add(index, _INT64(count - 1))):
                cgutils.do_boundscheck(self.context, b, end, b.extract_value(strips, 1))
        return b.gep(b.extract_value(strips, 0), [index], inbounds=True)

    def strip(self, strips: Any, strip: Any) -> Any:
        start = self.address(strips, strip, _INT64(0), LANES)
        return self.builder.bitcast(start, _DOUBLES.as_pointer())

    def number(self, strips: Any, place: Any) -> Any:
        strip, offset = cgutils.unpack_tuple(self.builder, place, 2)
        return self.address(strips, strip, offset, 1)

    def first(self, count: Any) -> Any:
        return self.builder.icmp_signed("<", _INTEGERS(list(range(LANES))), self.repeat(count))


def _keep_loops_rolled(c: _Code) -> Any:
    c.builder.function.attributes.add("optsize")
    return c.context.get_dummy_value()


def _define(
    function: Any, result: Any, forms: list[tuple[Any, ...]], write: Any, spread: bool = True
) -> None:
    """Teach Numba `function` for the given classes of argument."""

    def result_for(*kinds: Any) -> Any:
        return result if any(all(map(isinstance, kinds, form)) for form in forms) else None

    # Numba reads the number of arguments from the typer's own signature.
    typer = (
        lambda: result,
        lambda a: result_for(a),
        lambda a, b: result_for(a, b),
        lambda a, b, c: result_for(a, b, c),
    )[len(forms[0])]

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        code = _Code(context, builder)
        pairs = zip(values, signature.args, strict=True)
        return write(code, *(code.argument(value, kind, spread) for value, kind in pairs))

    extending.type_callable(function)(lambda context: typer)
    for form in forms:
        extending.lower_builtin(function, *form)(lower)


_L, _N, _I = LanesType, types.Number, types.Integer
_PAIRS = [(_L, _L), (_L, _N), (_N, _L)]

for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(
            _operator, _lanes, _PAIRS, lambda c, x, y, f=_instruction: getattr(c.builder, f)(x, y)
        )
for _operator, _sign in {operator.lt: "<", operator.le: "<=", operator.gt: ">"}.items():
    _define(_operator, _mask, _PAIRS, lambda c, x, y, s=_sign: c.builder.fcmp_ordered(s, x, y))
_define(operator.ne, _mask, _PAIRS, lambda c, x, y: c.builder.fcmp_unordered("!=", x, y))
_define(operator.and_, _mask, [(MaskType, MaskType)], lambda c, x, y: c.builder.and_(x, y))
_define(operator.neg, _lanes, [(_L,)], lambda c, x: c.builder.fneg(x))
_define(abs, _lanes, [(_L,)], lambda c, x: c.call("fabs.v8f64", x))


def _either_bits(c: _Code, x: Any, y: Any) -> Any:
    bits = c.builder.or_(c.builder.bitcast(x, _INTEGERS), c.builder.bitcast(y, _INTEGERS))
    return c.builder.bitcast(bits, _DOUBLES)


_define(operator.or_, _lanes, [(_L, _L)], _either_bits)


def _get_strip(c: _Code, strips: Any, strip: Any) -> Any:
    return c.builder.load(c.strip(strips, strip), align=8)


def _set_strip(c: _Code, strips: Any, strip: Any, lanes: Any) -> Any:
    c.builder.store(lanes, c.strip(strips, strip), align=8)
    return c.context.get_dummy_value()


def _set_number(c: _Code, strips: Any, place: Any, number: Any) -> Any:
    c.builder.store(number, c.number(strips, place))
    return c.context.get_dummy_value()


def _get_number(c: _Code, strips: Any, place: Any) -> Any:
    return c.builder.load(c.number(strips, place))


_define(operator.getitem, _lanes, [(StripsType, _I)], _get_strip, spread=False)
_define(operator.setitem, types.none, [(StripsType, _I, _L)], _set_strip, spread=False)
_define(operator.getitem, types.float64, [(StripsType, types.BaseTuple)], _get_number, spread=False)
_define(
    operator.setitem,
    types.none,
    [(StripsType, types.BaseTuple, types.Float)],
    _set_number,
    spread=False,
)


def _primitive(
    write: Callable[..., Any], result: Any, *forms: tuple[Any, ...], spread: bool = True
) -> Callable[[Function], Function]:
    """Compiled code runs the instructions that `write` writes in place of this function."""

    def decorate(function: Function) -> Function:
        _define(function, result, list(forms), write, spread)
        return function

    return decorate


def _library(name: str) -> Callable[[Lanes], Lanes]:
    on_lanes = _primitive(lambda c, x: c.call(f"{name}.v8f64", x), _lanes, (_L,))
    return on_lanes(lambda x: getattr(np, name)(x))


sqrt, sin, cos = _library("sqrt"), _library("sin"), _library("cos")


@_primitive(lambda c, number: number, _lanes, (_N,))
def spread(number: float) -> Lanes:
    """The same number in every lane."""
    return number


@_primitive(
    lambda c, mask, yes, no: c.builder.select(mask, yes, no),
    _lanes,
    *((MaskType, *pair) for pair in [*_PAIRS, (_N, _N)]),
)
def where(mask: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    return np.where(mask, yes, no)


@_primitive(
    lambda c, mask: c.call("vector.reduce.and.v8i1", mask, result=ir.IntType(1)),
    types.boolean,
    (MaskType,),
)
def everywhere(mask: Lanes) -> bool:
    return bool(np.all(mask))


def _count(c: _Code, mask: Any) -> Any:
    return c.builder.ctpop(_bits_of(c, mask))


@_primitive(_count, types.int64, (MaskType,))
def how_many(mask: Lanes) -> int:
    return int(np.count_nonzero(mask))


@inlined
def divided(x: Lanes, by: float) -> Lanes:
    """x / by, for a whole number. Multiplying is quicker, and as exact for a power of two."""
    return x / by if int(by) & (int(by) - 1) else x * (1.0 / by)


def _shift_bits(c: _Code, x: Any) -> Any:
    bits = c.builder.shl(c.builder.bitcast(x, _INTEGERS), _INTEGERS([52] * LANES))
    return c.builder.bitcast(bits, _DOUBLES)


@_primitive(_shift_bits, _lanes, (_L,))
def low_bits_as_exponent(x: Lanes) -> Lanes:
    """The power of two whose exponent field is the low bits of x."""
    return (np.asarray(x).view(np.uint64) << np.uint64(52)).view(np.float64)


@_primitive(
    lambda c, strips, i: c.builder.load(c.address(strips, _INT64(0), i, 1)),
    types.float64,
    (StripsType, _I),
    spread=False,
)
def number_at(strips: Strips, i: int) -> float:
    return float(strips[i])


@_primitive(_keep_loops_rolled, types.none, ())
def keep_loops_rolled() -> None:
    """Our loops are short, so unrolling makes them slower to run and to compile. Any function that
    reads Strips says this by itself; one that only has such functions inlined must call it."""


def groups(strips: int) -> Iterable[Any]:
    """Indices that cover a table: each strip in turn, or for numpy one slice of them all."""
    return [slice(strips)]


when_compiled(groups)(lambda strips: lambda strips: range(strips))


# Only compiled code calls the rest.


def _gather(c: _Code, strips: Any, start: Any, step: Any) -> Any:
    lanes = _DOUBLES(None)
    for k in range(LANES):
        number = c.address(strips, c.builder.mul(step, _INT64(k)), start, 1)
        lanes = c.builder.insert_element(lanes, c.builder.load(number), _INT32(k))
    return lanes


@_primitive(_gather, _lanes, (StripsType, _I, _I), spread=False)
def gather(strips: Strips, i: int, step: int) -> Lanes:
    """Number i and seven more, each `step` strips after the one before."""


@inlined
def across(strips: Strips, k: int, lane: int) -> Lanes:
    """The same lane of eight strips, from strip k on."""
    return gather(strips, k * LANES + lane, 1)


def _take(c: _Code, strips: Any, start: Any, count: Any) -> Any:
    b = c.builder
    if c.context.enable_boundscheck:
        used = b.select(b.icmp_signed("<", count, _INT64(LANES)), count, _INT64(LANES))
        c.address(strips, _INT64(0), b.add(start, b.sub(used, _INT64(1))), 1)
    numbers = b.bitcast(c.address(strips, _INT64(0), start, 1), _DOUBLES.as_pointer())
    return c.call("masked.load.v8f64.p0", numbers, _INT32(8), c.first(count), _DOUBLES(None))


@_primitive(_take, _lanes, (StripsType, _I, _I), spread=False)
def take(numbers: Strips, start: int, count: int) -> Lanes:
    """Up to eight numbers from any place. The other lanes are 0."""


def _keep_out_of_line(c: _Code) -> Any:
    c.builder.function.attributes.add("noinline")
    return c.context.get_dummy_value()


@_primitive(_keep_out_of_line, types.none, ())
def keep_out_of_line() -> None:
    """This function's loops need all the registers, so no caller should take it in."""


def _has_minus_zero(c: _Code, x: Any) -> Any:
    found = c.builder.icmp_signed("==", c.builder.bitcast(x, _INTEGERS), c.repeat(_INT64(-(2**63))))
    return c.call("vector.reduce.or.v8i1", found, result=ir.IntType(1))


@_primitive(_has_minus_zero, types.boolean, (_L,))
def has_minus_zero(x: Lanes) -> bool:
    """Whether some lane is −0, which no comparison of floats can tell from 0."""


@_primitive(lambda c, x: c.builder.bitcast(x, ir.DoubleType()), types.float64, (_I,), spread=False)
def as_float(bits: int) -> float:
    """The same 64 bits, so that Strips can hold an integer."""


@_primitive(lambda c, x: c.builder.bitcast(x, _INT64), types.int64, (types.Float,), spread=False)
def as_integer(bits: float) -> int:
    """Undoes `as_float`."""


def _bits_of(c: _Code, mask: Any) -> Any:
    return c.builder.zext(c.builder.bitcast(mask, ir.IntType(LANES)), _INT64)


@_primitive(_bits_of, types.int64, (MaskType,))
def bits_of(mask: Lanes) -> int:
    """Bit n is set if lane n is true."""


@_primitive(lambda c, n: c.builder.cttz(n, ir.IntType(1)(1)), types.int64, (_I,), spread=False)
def lowest_bit(n: int) -> int:
    """The place of the lowest bit that is set. There must be one."""


def _rest_of(c: _Code, strips: Any, strip: Any) -> Any:
    b = c.builder
    start = b.bitcast(b.extract_value(strips, 0), _DOUBLES.as_pointer())
    size = b.sub(b.extract_value(strips, 1), b.mul(strip, _INT64(LANES)))
    start = b.bitcast(b.gep(start, [strip]), ir.DoubleType().as_pointer())
    return cgutils.make_anonymous_struct(b, [start, size])


@_primitive(_rest_of, _strips, (StripsType, _I), spread=False)
def rest_of(strips: Strips, k: int) -> Strips:
    """The same table from strip k on."""


def _same_place(c: _Code, *tables: Any) -> Any:
    return c.builder.icmp_unsigned("==", *(c.builder.extract_value(table, 0) for table in tables))


@_primitive(_same_place, types.boolean, (StripsType, StripsType))
def same_place(one: Strips, other: Strips) -> bool:
    """Whether they start at the same address."""
