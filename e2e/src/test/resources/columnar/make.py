"""Writes the files beside it with Apache Arrow, a writer that owes nothing to SeaTunnel."""
from datetime import date, datetime, time, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.orc as orc
import pyarrow.parquet as pq

at = datetime(2024, 3, 10, 2, 30, 0, 123456)  # New York's clocks skip this half hour.
columns = {
    "id": pa.array([1, 2], pa.int64()),
    "name": ["Zoë", None],
    "price": pa.array([Decimal("12345678901.23"), None], pa.decimal128(13, 2)),
    "day": [date(1969, 12, 31), None],
    "tags": [["a", "b"], None],
    "local": pa.array([at, None], pa.timestamp("us")),
    "zoned": pa.array([at.replace(tzinfo=timezone.utc), None], pa.timestamp("ns", "UTC")),
    "clock": pa.array([time(1, 2, 3, 4), None], pa.time64("us")),
    "big": pa.array([2**64 - 1, None], pa.uint64()),
}
pq.write_table(pa.table(columns), "typed.parquet", store_decimal_as_integer=True)
pq.write_table(pa.table({"name": ["Al"], "extra": pa.array([1], pa.uint32()), "id": [3]}), "reordered.parquet")
pq.write_table(pa.table({"id": [1], "local": [at]}), "int96.parquet", use_deprecated_int96_timestamps=True)
orc.write_table(pa.table({"id": [1, 2, 3], "raw": [b"ok", b"\xff", None], "local": [datetime(2024, 6, 1, 1, 2, 3, 4), None, at]}), "lossy.orc")
