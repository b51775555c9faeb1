"""Conversions by LibreOffice, each in a process and a profile of its own."""

import contextlib
import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from lxml import etree

from legomem.errors import ToolError
from legomem.tools.archive import is_office_file, open_office_zip
from legomem.tools.pdf.pages import page_count
from legomem.tools.pdf.writing import ending

TIMEOUT_SECONDS = 180

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    "C:/Program Files/LibreOffice/program/soffice.exe",
)
_SETTINGS = (
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Calc/Content/Update", "Link", "1"),  # "never", which the two programs number differently
    ("Writer/Content/Update", "Link", "2"),
)


def find() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def export(name: str, data: bytes, to: str) -> bytes:
    """The file as a `.pdf`, `.docx` or `.xlsx`."""
    if (program := find()) is None:
        raise ToolError(f"Converting {name} needs LibreOffice, which is not installed.")
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise ToolError(f"{name} is protected by a password; save a copy without one.")
    # LibreOffice would take anything else for text or a web page, and convert that.
    if not is_office_file(data) and not data.startswith(b"{\\rtf"):
        raise ToolError(f"{name} is not an Office file, despite its name.")
    with tempfile.TemporaryDirectory(prefix="legomem-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        source, output = folder / f"file{ending(name)}", folder / "out" / f"file{to}"
        source.write_bytes(_unlinked(name, data) if data.startswith(b"PK") else data)
        options = "--headless", "--norestore", "--convert-to", to[1:], "--outdir", output.parent
        try:
            _run(name, [program, f"-env:UserInstallation={_profile(folder)}", *options, source])
        except OSError as error:
            raise ToolError(f"LibreOffice could not be started: {error.strerror}.") from None
        if not output.is_file():
            raise ToolError(f"LibreOffice could not open {name}: it is damaged or has a password.")
        converted = output.read_bytes()
    if to == ".pdf":
        page_count(f"The conversion of {name}", converted)
    else:
        open_office_zip(f"The conversion of {name}", converted).close()
    return converted


def _profile(folder: Path) -> str:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}">'
        f'<prop oor:name="{key}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, key, value in _SETTINGS
    )
    settings = folder / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    return (folder / "profile").as_uri()


def _unlinked(name: str, data: bytes) -> bytes:
    """A copy that points at no outside picture or file, whatever this LibreOffice would allow."""
    copy = io.BytesIO()
    with open_office_zip(name, data) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.namelist():
            content = source.read(member)
            if member.endswith(".rels"):
                try:
                    links = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
                except etree.XMLSyntaxError:
                    raise ToolError(f"{name} is damaged: {member} cannot be read.") from None
                for link in links.findall("*[@TargetMode='External']"):
                    if not link.get("Type", "").endswith("/hyperlink"):
                        link.set("Target", "")
                content = etree.tostring(links)
            target.writestr(member, content)
    return copy.getvalue()


def _run(name: str, command: list[str | Path]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            process.wait(TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise ToolError(f"LibreOffice took over {TIMEOUT_SECONDS} s for {name}.") from None
        finally:
            if process.returncode is None:
                _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """The launcher leaves the work to a child, which must end too."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
