"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.required import require


def programs_with_pgvector():
    """A machine may have several servers, and not all with the extension."""
    for folder in [*os.get_exec_path(), *Path("/usr/lib/postgresql").glob("*/bin")]:
        programs = Path(folder, "initdb").resolve().parent
        if (programs / "initdb").exists() and (programs / "pg_config").exists():
            shared = subprocess.check_output([programs / "pg_config", "--sharedir"], text=True)
            if Path(shared.strip(), "extension/vector.control").exists():
                return programs
    return None


class Postgres:
    def __init__(self):
        self.programs = programs_with_pgvector()
        require("PostgreSQL with pgvector", self.programs)
        self.folder = Path(tempfile.mkdtemp(prefix="legomem-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.run("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def run(self, program, *args):
        command = [self.programs / program, *args]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def new_database(self):
        name, address = f"db{uuid.uuid4().hex}", f"postgresql://test@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"
