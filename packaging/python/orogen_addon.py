"""Writes the add-on for Blender: orogen_addon.py ZIP WHEEL...

The Python package goes inside it, with the native module of each wheel, so that one zip serves all those systems.
"""
import sys
import zipfile
from pathlib import Path

from orogen_wheel import ROOT, VERSION, files_of, write_zip

ADDON = "orogen_blender"


def write_addon(path: Path, wheels: list[Path]) -> None:
    files = files_of(ROOT / "blender" / ADDON, ADDON)
    version = f'"version": ({VERSION.replace(".", ", ")}),'
    if version.encode() not in files[f"{ADDON}/__init__.py"]:
        sys.exit(f"blender/{ADDON}/__init__.py must say {version}")
    files[f"{ADDON}/README.md"] = (ROOT / "docs/blender.md").read_bytes()
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                folder, rest = name.split("/", 1)
                if folder == "orogen":
                    files[f"{ADDON}/{name}"] = archive.read(name)
                elif rest.startswith("licenses/"):
                    files[f"{ADDON}/{rest}"] = archive.read(name)
    write_zip(path, files)
    print(path)


if __name__ == "__main__":
    write_addon(Path(sys.argv[1]), [Path(wheel) for wheel in sys.argv[2:]])
