"""A LangGraph store that keeps items in SQLite and searches them with FAISS.

Processes share one file. Every write makes a new row with a higher number, so a process brings
its index up to date by reading the rows above the last one that it has seen.
"""

import asyncio
import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from langchain_core.embeddings import Embeddings
from langgraph.store.base import (
    BaseStore,
    GetOp,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
)

from legomem.errors import LegomemError
from legomem.memory.database import connect
from legomem.memory.filters import filter_sql
from legomem.memory.vectors import Vector, VectorIndex, unit

FORMAT = 1
INDEXED_FIELD = "text"
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS items (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    namespace TEXT NOT NULL,  -- each label followed by a dot
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    text TEXT,
    vector BLOB,
    UNIQUE (namespace, key)
);
CREATE TABLE IF NOT EXISTS embedding (  -- at most one row: what made the vectors
    generation INTEGER PRIMARY KEY AUTOINCREMENT,
    model TEXT NOT NULL,
    dimensions INTEGER NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ITEM = "SELECT row, namespace, key, value, created_at, updated_at FROM items"
_BELOW = "namespace >= ? AND namespace < ?"


class SqliteFaissStore(BaseStore):
    def __init__(self, path: Path, embeddings: Embeddings) -> None:
        self.path = path
        self.embeddings = embeddings
        self.model = model_name(embeddings)
        self._lock = threading.RLock()
        self._indexes: dict[tuple[str, ...], VectorIndex] = {}
        self._generation = 0
        self._db = connect(path)
        self._db.isolation_level = None
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise LegomemError(f"{path} was written by a newer legomem. Upgrade to open it.")
        if version < FORMAT:
            self._db.executescript(_TABLES)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """One transaction. Texts are embedded before it starts, so other writers never wait."""
        ops = list(ops)
        texts = [text for op in ops if isinstance(op, PutOp) and (text := _indexed_text(op))]
        stored = dict(zip(texts, self._embed(texts), strict=True))
        queries = {
            op.query: unit(self.embeddings.embed_query(op.query))
            for op in ops
            if isinstance(op, SearchOp) and op.query
        }
        results: list[Result] = []
        with self._transaction(write=any(isinstance(op, PutOp) for op in ops)):
            for op in ops:
                if isinstance(op, PutOp):
                    self._put(op, stored)
                    results.append(None)
                elif isinstance(op, GetOp):
                    results.append(self._get(op))
                elif isinstance(op, SearchOp):
                    results.append(
                        self._rank(op, queries[op.query]) if op.query else self._list(op)
                    )
                else:
                    results.append(self._namespaces(op))
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def indexed_with(self) -> str | None:
        """The embedding model that made the stored vectors."""
        with self._lock:
            row = self._db.execute("SELECT model FROM embedding").fetchone()
        return row[0] if row else None

    def reindex(self) -> int:
        """Embed every item again with this store's model, all or nothing. Returns their number."""
        with self._transaction(write=True):
            rows = self._db.execute("SELECT row, text FROM items WHERE text NOT NULL").fetchall()
            self._db.execute("DELETE FROM embedding")
            for (row, _), vector in zip(rows, self._embed([text for _, text in rows]), strict=True):
                self._check_model(vector, record=True)
                self._db.execute("UPDATE items SET vector = ? WHERE row = ?", (vector.data, row))
        return len(rows)

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[None]:
        with self._lock:
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._db.commit()
            except BaseException:
                self._db.rollback()
                if write:
                    self._indexes.clear()  # they may have seen rows that were rolled back
                raise

    def _embed(self, texts: list[str]) -> list[Vector]:
        return [unit(each) for each in self.embeddings.embed_documents(texts)] if texts else []

    def _check_model(self, vector: Vector, *, record: bool) -> None:
        row = self._db.execute("SELECT generation, model, dimensions FROM embedding").fetchone()
        if row is None:
            if record:
                insert = "INSERT INTO embedding (model, dimensions) VALUES (?, ?)"
                self._db.execute(insert, (self.model, len(vector)))
        elif row[1:] != (self.model, len(vector)):
            raise LegomemError(
                f"{self.path} is indexed with {row[1]} ({row[2]} dimensions), not {self.model} "
                f"({len(vector)}). Go back to that model, or run `legomem memory reindex`."
            )
        elif row[0] != self._generation:
            self._generation = row[0]
            self._indexes.clear()

    def _put(self, op: PutOp, vectors: dict[str, Vector]) -> None:
        address = (_join(op.namespace), op.key)
        now = datetime.now(UTC).isoformat()
        old = self._db.execute(
            "DELETE FROM items WHERE namespace = ? AND key = ? RETURNING created_at", address
        ).fetchall()
        if op.value is None:
            return
        if text := _indexed_text(op):
            self._check_model(vectors[text], record=True)
        vector = vectors[text].tobytes() if text else None
        self._db.execute(
            "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (*address, json.dumps(op.value), old[0][0] if old else now, now, text or None, vector),
        )

    def _get(self, op: GetOp) -> SearchItem | None:
        address = (_join(op.namespace), op.key)
        row = self._db.execute(f"{_ITEM} WHERE namespace = ? AND key = ?", address).fetchone()
        return _item(row) if row else None

    def _list(self, op: SearchOp) -> list[SearchItem]:
        condition, values = filter_sql(op.filter)
        rows = self._db.execute(
            f"{_ITEM} WHERE {_BELOW} AND {condition} ORDER BY row DESC LIMIT ? OFFSET ?",
            (*_bounds(op.namespace_prefix), *values, op.limit, op.offset),
        )
        return list(map(_item, rows))

    def _rank(self, op: SearchOp, query: Vector) -> list[SearchItem]:
        self._check_model(query, record=False)
        index = self._index(op.namespace_prefix, len(query))
        condition, values = filter_sql(op.filter)
        wanted = op.offset + op.limit
        count = 2 * wanted + 1
        while True:  # look further until enough hits are still there and pass the filter
            scores = dict(index.nearest(query, count))
            rows = self._db.execute(
                f"{_ITEM} WHERE row IN (SELECT value FROM json_each(?)) AND {condition}",
                (json.dumps(list(scores)), *values),
            ).fetchall()
            if len(rows) >= wanted or len(scores) < count:
                rows.sort(key=lambda row: -scores[row[0]])
                return [_item(row, scores[row[0]]) for row in rows[op.offset : wanted]]
            count *= 8

    def _index(self, prefix: tuple[str, ...], dimensions: int) -> VectorIndex:
        if prefix not in self._indexes:
            self._indexes[prefix] = VectorIndex(self.embeddings, dimensions)
        index = self._indexes[prefix]
        # NOT INDEXED: walking the few new rows beats walking the whole namespace.
        new = self._db.execute(
            f"SELECT row, vector FROM items NOT INDEXED "
            f"WHERE row > ? AND {_BELOW} AND vector NOT NULL ORDER BY row",
            (index.last_row, *_bounds(prefix)),
        )
        while rows := new.fetchmany(4096):
            index.add(rows)
        (index.last_row,) = self._db.execute("SELECT coalesce(max(row), 0) FROM items").fetchone()
        return index

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        every = (
            _split(name) for (name,) in self._db.execute("SELECT DISTINCT namespace FROM items")
        )
        found = {
            namespace[: op.max_depth]
            for namespace in every
            if all(_matches(namespace, condition) for condition in op.match_conditions or ())
        }
        return sorted(found)[op.offset : op.offset + op.limit]


def model_name(embeddings: Embeddings) -> str:
    names = (getattr(embeddings, attribute, None) for attribute in ("model", "model_name"))
    return next((name for name in names if isinstance(name, str)), type(embeddings).__name__)


def _indexed_text(op: PutOp) -> str:
    if op.value is None or op.index is False:
        return ""
    fields = op.index or [INDEXED_FIELD]
    return "\n".join(text for field in fields for text in get_text_at_path(op.value, field))


def _join(namespace: Sequence[str]) -> str:
    return "".join(f"{label}." for label in namespace)


def _split(namespace: str) -> tuple[str, ...]:
    return tuple(namespace.split(".")[:-1])


def _bounds(prefix: Sequence[str]) -> tuple[str, str]:
    """The range of joined names that start with the prefix. A slash sorts right after a dot."""
    return _join(prefix), f"{_join(prefix)[:-1]}/" if prefix else "\U0010ffff"


def _matches(namespace: tuple[str, ...], condition: MatchCondition) -> bool:
    size = len(condition.path)
    part = namespace[:size] if condition.match_type == "prefix" else namespace[::-1][:size][::-1]
    return len(part) == size and all(
        wanted in ("*", label) for wanted, label in zip(condition.path, part, strict=True)
    )


def _item(row: Sequence[Any], score: float | None = None) -> SearchItem:
    _, namespace, key, value, created, updated = row
    times = datetime.fromisoformat(created), datetime.fromisoformat(updated)
    return SearchItem(_split(namespace), key, json.loads(value), *times, score=score)
