"""Small maps of each game, made once. The tests run on an installed wheel; see packaging/python/test."""
import functools
import itertools
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
import warnings
from pathlib import Path

import orogen

HILLS = "3*xt + yt + 0.5*sin(9*xt)*cos(7*yt)"
FILES = {"wc3": "land.w3x", "wow": "World/Maps/Land/Land.wdt", "mb": "map.txt"}
EDITABLE = ["wc3", "wow", "mb"]

_scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
_numbers = itertools.count()


def new_folder():
    folder = Path(_scratch.name, str(next(_numbers)))
    folder.mkdir()
    return folder


@functools.cache
def map_path(game):
    path = new_folder() / FILES[game]
    with orogen.Report():
        orogen.generate(HILLS, path, cells=(128, 128) if game == "wow" else (64, 32), sea_level=-2,
                        cell_size=1 if game == "mb" else None)
    return path


@functools.cache
def world_of(game):
    with orogen.Report():
        return orogen.open(map_path(game))


def saved_files(world):
    """The bytes of each file that saving writes."""
    folder = new_folder()
    with orogen.Report():
        world.save(folder / FILES[world.info().game])
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def run_python(program, *arguments):
    """In a process and a folder of its own."""
    return subprocess.run([sys.executable, "-X", "faulthandler", "-c", textwrap.dedent(program), *map(str, arguments)],
                          capture_output=True, text=True, cwd=new_folder(), timeout=300)


class Case(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("ignore", orogen.OrogenWarning)
        self.folder = new_folder()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def assert_refused(self, kind, words, function, *arguments, **keywords):
        with self.assertRaises(kind) as caught:
            function(*arguments, **keywords)
        self.assertIsInstance(caught.exception, orogen.Error)
        self.assertIn(words, str(caught.exception))
