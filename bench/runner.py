"""Many trials: in parallel, resumable, and apart from the user's own data."""

import json
import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from legomem.bench.arms import Arm, grid
from legomem.bench.cases import Case
from legomem.bench.results import Row, append_row, read_rows
from legomem.bench.trial import Conditions, trial
from legomem.errors import LegomemError
from legomem.graph.build import Graph, build_curator, build_team
from legomem.graph.storage import BANK_FILE, open_store, shared_store
from legomem.memory.bank import Bank
from legomem.memory.units import TaskMemory
from legomem.nodes.context import Context, Settings

Trial = tuple[Case, Arm, int]


@dataclass(frozen=True)
class Runner:
    conditions: Conditions
    jobs: int = 1
    progress: Callable[[Row, int, int], None] = lambda row, done, total: None

    def evaluate(
        self,
        out: Path,
        cases: Sequence[Case],
        arms: Sequence[Arm],
        seeds: int = 1,
        bank: Path | None = None,
    ) -> list[Row]:
        """The team recalls from a copy of the bank, and nothing is curated."""
        memories = _read_bank(bank) if bank else []
        trials = [(case, arm, seed) for arm in arms for seed in range(seeds) for case in cases]
        with self._claim(out, arms, memories), _scratch_home():
            if any(arm.variant != "none" for arm in arms):
                for user in {case.settings["user"] for case in cases}:
                    self._lend(user, memories)
            return self._run(out, trials, self._trial)

    def train(self, out: Path, cases: Sequence[Case], teacher: str) -> Path:
        """Run without memory, and curate the runs that pass. Returns the bank that holds them."""
        (arm,) = grid(["none"], models=[teacher])
        curating = threading.Lock()

        def learn(team: Graph, case: Case, arm: Arm, seed: int) -> Row:
            row = self._trial(team, case, arm, seed)
            if row.passed and row.status == "done":
                with curating:  # the curator takes every run that has a verdict
                    for memory in _curated(row.run_id, case.settings["user"], teacher):
                        bank.add(memory)
            return row

        with self._claim(out, [arm], []), _scratch_home():
            bank = Bank(open_store(out / BANK_FILE))
            self._run(out, [(case, arm, 0) for case in cases], learn)
        return out / BANK_FILE

    def _lend(self, user: str, memories: Sequence[TaskMemory]) -> None:
        settings = Settings(user=user, paper=self.conditions.paper, starter=self.conditions.starter)
        bank = settings.bank(shared_store())
        for memory in memories:
            bank.add(memory)
        bank.similar_tasks("Warm up.")  # so that no task's time includes the indexing

    def _trial(self, team: Graph, case: Case, arm: Arm, seed: int) -> Row:
        return trial(team, case, arm, seed, self.conditions)

    def _run(
        self, out: Path, trials: Sequence[Trial], run: Callable[[Graph, Case, Arm, int], Row]
    ) -> list[Row]:
        wanted = {(case.id, arm.name, seed): (case, arm, seed) for case, arm, seed in trials}
        rows = {key: row for row in read_rows(out) if (key := _key(row)) in wanted}
        team, pool = build_team(), ThreadPoolExecutor(self.jobs)
        try:
            due = [pool.submit(run, team, *wanted[key]) for key in wanted if key not in rows]
            for future in as_completed(due):
                append_row(out, row := future.result())
                rows[_key(row)] = row
                self.progress(row, len(rows), len(wanted))
        finally:
            # Running trials end first: once the scratch home is gone they would use the real one.
            pool.shutdown(cancel_futures=True)
        return [rows[key] for key in wanted]

    @contextmanager
    def _claim(self, out: Path, arms: Sequence[Arm], bank: Sequence[TaskMemory]) -> Iterator[None]:
        """A folder takes more tasks, arms and seeds, but only under the same conditions."""
        now = {
            "models": sorted({name for arm in arms for name in (arm.model, arm.agent_model)}),
            "paper": self.conditions.paper,
            "starter": self.conditions.starter,
            "max_steps": self.conditions.max_steps,
            "bank": sorted(memory.id for memory in bank),
        }
        out.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(out / "lock").acquire(blocking=False)
        except Timeout:
            raise LegomemError(f"Another measurement is writing to {out}.") from None
        with held:
            path = out / "conditions.json"
            before = json.loads(path.read_bytes()) if path.exists() and read_rows(out) else now
            if changed := [name for name in now if before.get(name) != now[name]]:
                raise LegomemError(
                    f"The results in {out} differ in {' and '.join(changed)}. Give another --out."
                )
            path.write_text(json.dumps(now))
            yield


def _key(row: Row) -> tuple[str, str, int]:
    return row.id, row.arm, row.seed


def _curated(run_id: str, user: str, model: str) -> list[TaskMemory]:
    verdict = {"run_id": run_id, "ok": True, "by": "checker"}
    report = build_curator().invoke({"verdicts": [verdict]}, context=Context(model=model))
    for run in report["runs"]:
        if run["outcome"] == "error":
            raise LegomemError(f"Run {run['run_id']} could not be curated: {run['why']}")
    return [
        memory
        for memory in Bank(shared_store(), user).memories()
        if isinstance(memory, TaskMemory) and any(s.run_id == run_id for s in memory.sources)
    ]


def _read_bank(path: Path) -> list[TaskMemory]:
    """Through a copy, since opening a store may write to it."""
    with tempfile.TemporaryDirectory(prefix="legomem-") as scratch:
        try:
            with (
                closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
                closing(sqlite3.connect(Path(scratch, BANK_FILE))) as copy,
            ):
                source.backup(copy)
        except sqlite3.DatabaseError as error:
            raise LegomemError(f"{path} cannot be read as a bank: {error}.") from error
        memories = Bank(open_store(scratch)).memories()
    return [memory for memory in memories if isinstance(memory, TaskMemory)]


@contextmanager
def _scratch_home() -> Iterator[None]:
    """Runs, checkpoints and journals go to a folder that is removed afterwards."""
    before = os.environ.get("LEGOMEM_HOME", "")
    with tempfile.TemporaryDirectory(prefix="legomem-") as scratch:
        os.environ["LEGOMEM_HOME"] = scratch
        try:
            yield
        finally:
            os.environ["LEGOMEM_HOME"] = before
