"""Writes a seeded random table with pyarrow or Polars, and prints filters with the ids that match.

usage: random_tables.py WRITER SEED FILE
Each line is a filter, a tab, and the ids. They are worked out here, from the values written.
"""
import datetime
import decimal
import math
import operator
import random
import sys

import polars
import pyarrow as pa
import pyarrow.parquet as pq

writer, seed, file = sys.argv[1:]
rng = random.Random(int(seed))
ROWS = rng.randint(3000, 6000)
RANKS = 50
decimal.getcontext().prec = 40


def real(rank):
    special = {-RANKS: -math.inf, RANKS: math.inf, -1: -0.0}
    return special.get(rank, math.nan if rank % 9 == 2 else rank / 8)


def text(rank):
    return ("b" if rank < 0 else "ü") * (5000 if rank == 7 else abs(rank) % 3) + str(rank)


# Each column's type, and its value for a rank.
COLUMNS = {
    "i": (pa.int16(), int),
    "u": (pa.uint32(), lambda rank: rank % 2**32),
    "big": (pa.uint64(), lambda rank: rank % 2**64),
    "f": (pa.float64(), real),
    "g": (pa.float32(), real),
    "d": (pa.decimal128(9, 2), lambda rank: decimal.Decimal(rank * 41).scaleb(-2)),
    "w": (pa.decimal128(38, 3), lambda rank: decimal.Decimal(rank**15).scaleb(-3)),
    "s": (pa.string(), text),
    "category": (pa.dictionary(pa.int32(), pa.string()), text),
    "t": (pa.timestamp("us"), lambda rank: datetime.datetime(1970, 1, 1) + datetime.timedelta(hours=rank)),
    "l": (pa.list_(pa.int32()), lambda rank: [rank, None, rank + 1][: rank % 4]),
    "r": (pa.struct([("x", pa.float64())]), lambda rank: {"x": real(rank) if rank % 5 else None}),
}


def stretches(value_of):
    """Runs of NULL, of one value and of nearby values, so that pages differ."""
    values = []
    while len(values) < ROWS:
        centre, spread, nulls = rng.randint(-RANKS, RANKS), rng.choice([0, 2, 9]), rng.choice([0, 0, 0.3, 1])
        for _ in range(4 << rng.randrange(9)):
            rank = max(-RANKS, min(RANKS, centre + rng.randint(-spread, spread)))
            values.append(None if rng.random() < nulls else value_of(rank))
    return values[:ROWS]


data = {name: stretches(value_of) for name, (_, value_of) in COLUMNS.items()}
# In several chunks, each with a dictionary of its own.
table = pa.table(
    {"id": pa.array(range(ROWS), pa.int64())}
    | {
        name: pa.chunked_array([pa.array(data[name][at : at + 1700], kind) for at in range(0, ROWS, 1700)])
        for name, (kind, _) in COLUMNS.items()
    }
)
group_rows, page_bytes = rng.choice([500, 2500]), rng.choice([1, 300, 1 << 20])
if writer == "polars":
    polars.from_arrow(table).write_parquet(file, row_group_size=group_rows, data_page_size=max(64, page_bytes))
else:
    pq.write_table(
        table,
        file,
        row_group_size=group_rows,
        data_page_size=page_bytes,
        write_batch_size=rng.choice([7, 100]),
        write_page_index=rng.random() < 0.8,
        use_dictionary=rng.random() < 0.5,
        data_page_version=rng.choice(["1.0", "2.0"]),
        store_decimal_as_integer=rng.random() < 0.5,
        bloom_filter_options={name: {"ndv": 200, "fpp": 0.01} for name in ("i", "u", "s", "category")},
    )

COMPARISONS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}


def is_special(value):
    return isinstance(value, float) and not math.isfinite(value)


def sort_key(value):
    """NaN is the greatest number. Text sorts by code point, as its UTF-8 does."""
    return (1, 0) if isinstance(value, float) and math.isnan(value) else (0, value)


def spell(value):
    if isinstance(value, datetime.datetime):
        return f"TIMESTAMP '{value}'"
    if isinstance(value, decimal.Decimal):
        return f"{value:f}"
    return f"'{value}'" if isinstance(value, str) else str(value)


def term():
    """A filter, and the set of the ids that pass it."""
    name = rng.choice(list(COLUMNS))
    values = data[name]
    if name == "l":
        sought = next((items[0] for items in values[rng.randrange(ROWS) :] if items), 0)
        return f"array_contains(l, {sought})", {id for id, items in enumerate(values) if sought in (items or [])}
    if name == "r":
        name, values = "r.x", [struct and struct["x"] for struct in values]
    constant = rng.choice(values)
    if constant is None or is_special(constant):
        null = rng.random() < 0.6
        return f"{name} IS {'' if null else 'NOT '}NULL", {id for id in range(ROWS) if (values[id] is None) == null}
    symbol = rng.choice(["=", *COMPARISONS])
    passes = COMPARISONS[symbol]
    return f"{name} {symbol} {spell(constant)}", {
        id for id, value in enumerate(values) if value is not None and passes(sort_key(value), sort_key(constant))
    }


sys.stdout.reconfigure(encoding="utf-8")
for _ in range(40):
    condition, ids = term()
    if rng.random() < 0.3:
        other, other_ids = term()
        word, ids = rng.choice([("AND", ids & other_ids), ("OR", ids | other_ids)])
        condition = f"{condition} {word} {other}"
    print(condition, sorted(ids), sep="\t")
