"""Uses build/dist/orogen-windows.zip as a user would. packaging/windows/test runs this under Wine."""
import json
import os
import re
import shutil
import struct
import subprocess
import unittest
import zipfile
from pathlib import Path
from typing import Any

from mpq_writer import mpq

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
HOME = DRIVE / "Мои файлы"
PROGRAMS = HOME / "Orogen"
WINDOWS_OWN = r"api-ms-win-crt-.*|(advapi|gdi|imm|kernel|ole|oleaut|opengl|shell|user)32|ntdll|setupapi|version|winmm"


def setUpModule() -> None:
    shutil.rmtree(HOME, ignore_errors=True)
    with zipfile.ZipFile("build/dist/orogen-windows.zip") as package:
        package.extractall(HOME)


def on_windows(path: Path) -> str:
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = HOME / self.id().split(".")[-1]
        self.folder.mkdir()
        self.orogen("generate", "2", "--cells", "32x32", "-o", "a.w3x")

    def run_wine(self, *words: str, status: int = 0, **variables: str) -> str:
        done = subprocess.run(["wine", *words], cwd=self.folder, env={**os.environ, **variables}, timeout=120,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = done.stdout.decode(errors="replace")
        self.assertEqual(done.returncode, status, f"{words}\n{output}")
        return output

    def orogen(self, *words: str, status: int = 0, **variables: str) -> str:
        return self.run_wine(str(PROGRAMS / "orogen.exe"), *words, status=status, **variables)

    def answer(self, *words: str, **variables: str) -> Any:
        return json.loads(self.orogen(*words, "--json", status=0, **variables))

    def height(self, path: str) -> float:
        return float(self.answer("probe", path, "--at", "0,0")["points"][0]["height"])

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())


class Package(unittest.TestCase):
    def test_the_programs_need_only_windows(self) -> None:
        for name, subsystem in (("orogen.exe", 3), ("orogen-view.exe", 2)):  # With a console, and with none.
            image = (PROGRAMS / name).read_bytes()
            self.assertEqual(image[struct.unpack_from("<I", image, 0x3C)[0] + 92], subsystem)
            headers = subprocess.run(["objdump", "-p", PROGRAMS / name], check=True, capture_output=True, text=True)
            libraries = re.findall(r"DLL Name: (.*)\.dll", headers.stdout)
            self.assertIn("KERNEL32", libraries)
            self.assertEqual([each for each in libraries if not re.fullmatch(WINDOWS_OWN, each.lower())], [])

    def test_every_library_has_its_licence(self) -> None:
        built = {path.stem.removeprefix("liblib_") for path in Path("build/windows/libraries").glob("*.a")}
        licensed = {path.stem for path in (PROGRAMS / "licences").iterdir() if path.stat().st_size > 300}
        self.assertIn("storm", built)
        self.assertEqual((built | {"gcc-runtime", "mingw-w64"}) - licensed, set())

    def test_the_manuals_links_lead_to_files(self) -> None:
        for page in (PROGRAMS / "Manual.html", *PROGRAMS.glob("docs/*.html")):
            for link in re.findall(r'(?:href|src)="([^"#:]+)["#]', page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")


class Files(Case):
    def use_every_format(self, folder: Path, spelling: str) -> None:
        for name in ("a.w3x", r"World\Maps\a\a.wdt", "a.pk3", "map.txt", "a.tif", "a.png"):
            self.orogen("convert", "a.w3x", "-o", rf"{spelling}\{name}")
            self.orogen("convert", rf"{spelling}\{name}", "--cells", "32x32", "-o", "back.w3e")
            self.assertTrue((folder / name.replace("\\", "/")).is_file())
        for name in ("maps/b.map", "a.obj", "a.glb", "patch-X.MPQ"):
            self.orogen("convert", "a.w3x", "--name", "Isle", "-o", f"{spelling}/{name}")
            self.assertTrue((folder / name).is_file())
        for name in ("a.w3x", "World/Maps/a", "map.txt"):
            before = self.height(f"{spelling}/{name}")
            self.orogen("edit", f"{spelling}/{name}", "--formula", "z + 1", "--in-place")
            self.assertGreater(self.height(f"{spelling}/{name}"), before)
        self.assertIn("a.pk3", self.orogen("archive", "find", "maps/a.bsp", OROGEN_DATA=f"a.w3x;{spelling}/a.pk3"))

    def test_a_long_path_in_any_script(self) -> None:
        deep = self.folder.joinpath(*["Длинное имя папки 地图"] * 14)
        self.assertGreater(len(on_windows(deep)), 300)
        self.use_every_format(deep, on_windows(deep))

    def test_a_shared_folder(self) -> None:
        share = DRIVE.parent / "dosdevices/unc/server/share"  # Wine's stand-in for another machine.
        shutil.rmtree(share, ignore_errors=True)
        share.mkdir(parents=True)
        self.use_every_format(share / "maps here", r"\\server\share\maps here")

    def test_an_input_is_replaced_whole(self) -> None:
        self.orogen("edit", "a.w3x", "--formula", "z + 1", "--in-place")
        self.assertEqual(self.height("A.W3X"), 3 * 128)
        self.assertIn("input", self.orogen("edit", "a.w3x", "--formula", "0", "-o", ".\\A.w3x", status=2))
        self.assertEqual(self.files(), ["a.w3x"])

    def test_a_map_that_the_game_holds_is_left_alone(self) -> None:
        before = (self.folder / "a.w3x").read_bytes()
        # cmd holds what it redirects as a game does: others may only read it.
        line = r"..\Orogen\orogen edit a.w3x --formula 0 --in-place < a.w3x"
        output = self.run_wine("cmd", "/c", line, status=2)
        self.assertIn("a.w3x: cannot write: another program, such as the game", output)
        self.assertEqual((self.folder / "a.w3x").read_bytes(), before)
        self.assertEqual(self.files(), ["a.w3x"])

    def test_one_held_tile_keeps_a_whole_world_as_it_was(self) -> None:
        self.orogen("generate", "2", "--cells", "256x256", "-o", "w/w.wdt")
        before = {path.name: path.read_bytes() for path in (self.folder / "w").iterdir()}
        line = r"..\Orogen\orogen edit w --formula 0 --in-place < w\w_32_32.adt"
        self.assertIn("w_32_32.adt: cannot write: another program", self.run_wine("cmd", "/c", line, status=2))
        self.assertEqual({path.name: path.read_bytes() for path in (self.folder / "w").iterdir()}, before)

    def test_bytes_reach_a_pipe_unchanged(self) -> None:
        (self.folder / "b.mpq").write_bytes(mpq({"text": b"a\nb\r\n\x1ac"}))
        self.assertEqual(self.orogen("archive", "cat", "b.mpq", "text"), "a\nb\r\n\x1ac")

    def test_a_packed_sound_is_refused(self) -> None:
        huffman = b"\x01"
        (self.folder / "b.mpq").write_bytes(mpq({"a.wav": huffman + bytes(99)}, packed="a.wav"))
        self.assertIn("only on Linux", self.orogen("archive", "cat", "b.mpq", "a.wav", status=2))

    def test_no_name_leads_out_of_a_folder(self) -> None:
        self.orogen("archive", "cat", "a.w3x", "war3map.w3e", "-o", "base/war3map.w3e")
        terrain = {"war3map.w3e": (self.folder / "base/war3map.w3e").read_bytes()}
        self.orogen("edit", "base", "--formula", "z + 1", "-o", "ours")

        def merge(name: str, output: str, status: int) -> str:
            (self.folder / "theirs.w3x").write_bytes(mpq({**terrain, name: b"stray"}))
            return self.orogen("merge", "base", "ours", "theirs.w3x", "-o", output, status=status)

        for name in ("C:x", "CON", "a\\nul.txt", "x.", "war3map.w3e:x"):
            self.assertIn("the name", merge(name, "refused", status=2))
            self.assertFalse((self.folder / "refused").exists())
        for number, name in enumerate(("/x", "\\x", "..\\x", "..\\..\\x")):
            merge(name, f"out/{number}", status=0)
            self.assertEqual((self.folder / f"out/{number}/x").read_bytes(), b"stray")
        for folder in (DRIVE, HOME, self.folder, self.folder / "out"):
            self.assertFalse((folder / "x").exists())


class Pictures(Case):
    def test_a_map_is_drawn(self) -> None:
        drawn = self.answer("render", "a.w3x", "--size", "96x64", "-o", "a.png")
        self.assertGreater(drawn["stats"]["triangles"], 2000)
        self.assertGreater((self.folder / "a.png").stat().st_size, 3000)  # One colour would take 300 bytes.

    def test_with_no_driver_the_message_says_so(self) -> None:
        old = {"MESA_GL_VERSION_OVERRIDE": "2.1"}
        self.assertIn("graphics driver", self.orogen("render", "a.w3x", "-o", "a.png", status=2, **old))
        self.assertIn("graphics driver", self.orogen("view", "a.w3x", status=2, **old))
        self.orogen("convert", "a.w3x", "-o", "a.glb", status=0, **old)

    def test_the_editor_saves_a_map_and_its_settings(self) -> None:
        settings = next(DRIVE.glob("users/*/AppData/Roaming")) / "orogen/settings.json"
        settings.unlink(missing_ok=True)
        self.orogen("view", "a.w3x", "--size", "320x240", "--exec", "raise 1; save; raise 1; save; quit")
        self.assertEqual(self.height("a.w3x"), 4 * 128)
        self.assertEqual(json.loads(settings.read_text())["recent_files"], [on_windows(self.folder / "a.w3x")])
        self.assertEqual(self.files(), ["a.w3x", "a.w3x.bak"])


if __name__ == "__main__":
    unittest.main()
