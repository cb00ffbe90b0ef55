"""Writes Orogen's wheels. It is also the backend with which pip builds one from source, against the system's libraries.

    orogen_wheel.py PLATFORM BINARIES LICENCES OUT    packs the files of two folders with python/orogen
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(orogen VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
NAME = f"orogen-{VERSION}"
SOURCES = ["CMakeLists.txt", "CMakePresets.json", "LICENSE", "README.md", "pyproject.toml", "cmake", "docs", "gallery",
           "include", "packaging", "python", "scripts", "src"]


def metadata() -> bytes:
    return f"""\
Metadata-Version: 2.1
Name: orogen
Version: {VERSION}
Summary: Opens, draws, edits and converts the maps of Warcraft III, World of Warcraft, Quake 3 and Mount&Blade
License: MIT
Classifier: Typing :: Typed
Requires-Python: >=3.10
Requires-Dist: numpy>=1.21
Description-Content-Type: text/markdown

""".encode() + (ROOT / "docs/python.md").read_bytes()


def files_of(folder: Path, under: str) -> dict[str, bytes]:
    return {f"{under}/{file.name}": file.read_bytes() for file in sorted(folder.iterdir()) if file.is_file()}


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """The same files give the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(platform: str, binaries: Path, licences: Path | None, out: Path) -> Path:
    tag = f"cp310-abi3-{platform}"
    about = f"{NAME}.dist-info"
    files = files_of(ROOT / "python/orogen", "orogen") | files_of(binaries, "orogen")
    files[f"{about}/licenses/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    if licences is not None:
        files |= files_of(licences, f"{about}/licenses")
    files[f"{about}/METADATA"] = metadata()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: orogen\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    wheel = out / f"{NAME}-{tag}.whl"
    write_zip(wheel, files)
    return wheel


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """So that pip finds out whether it can have NumPy before minutes of compiling."""
    about = Path(metadata_directory, f"{NAME}.dist-info")
    about.mkdir()
    (about / "METADATA").write_bytes(metadata())
    return about.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """CMAKE_ARGS and CMAKE_BUILD_PARALLEL_LEVEL of the environment go to CMake."""
    if sys.platform != "linux":
        sys.exit("Orogen builds from source only on Linux. On Windows, install the wheel whose name ends in win_amd64.")
    headers = Path(sysconfig.get_path("include"))
    groups = ["build"] if (headers / "Python.h").exists() else ["build", "wheel"]
    subprocess.run(["bash", ROOT / "scripts/packages", *groups], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "--preset", "release", "-B", build, "-DOROGEN_TESTS=OFF", "-DOROGEN_VIEWER=OFF",
                        "-DOROGEN_PYTHON=ON", f"-DOROGEN_PYTHON_HEADERS={headers}",
                        *shlex.split(os.environ.get("CMAKE_ARGS", ""))], cwd=ROOT, check=True)
        subprocess.run(["cmake", "--build", build, "--parallel", jobs, "--target", "orogen_python_module"], check=True)
        platform = sysconfig.get_platform().replace("-", "_")
        return write_wheel(platform, Path(build, "python/module"), None, Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}", filter=lambda it: None if "__pycache__" in it.name else it)
        about = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        about.size = len(metadata())
        archive.addfile(about, io.BytesIO(metadata()))
    return path.name


if __name__ == "__main__":
    print(write_wheel(sys.argv[1], *map(Path, sys.argv[2:])))
