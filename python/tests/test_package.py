"""The package agrees with its native module and with its manual."""
import ast
import importlib.metadata
import inspect
import re
import typing
from pathlib import Path

import orogen
from support import Case, run_python, world_of

MANUAL = Path(__file__).resolve().parents[2] / "docs/python.md"


class Package(Case):
    def listed_in_error(self, pattern, function, *arguments, **keywords):
        with self.assertRaises(orogen.Error) as caught:
            function(*arguments, **keywords)
        return re.findall(r"\w+", re.search(pattern, str(caught.exception))[1])

    def test_names_are_the_librarys(self):
        world = world_of("wc3")
        self.assertCountEqual(self.listed_in_error("there are (.*)", world.convert, "a.w3x", x=1),
                              orogen.ShapeOptions.__annotations__)
        self.assertCountEqual(self.listed_in_error("there are (.*)", world.render, x=1),
                              orogen.RenderOptions.__annotations__)
        self.assertSequenceEqual(self.listed_in_error("one of (.*), not", world.layer, ""),
                                 typing.get_args(orogen.Layer))
        terrain = orogen.Terrain([[0, 0], [0, 0]], palette=[orogen.Surface("")])
        self.assertSequenceEqual(self.listed_in_error("one of (.*), not", orogen.create, terrain, "a.w3x"),
                                 orogen.SURFACE_CLASSES)
        self.assertEqual(orogen.__version__, importlib.metadata.version("orogen"))

    def test_types_are_installed(self):
        folder = Path(orogen.__file__).parent
        self.assertTrue((folder / "py.typed").exists())
        stub = ast.parse((folder / "_native.pyi").read_text("utf-8"))
        self.assertCountEqual([node.name for node in stub.body if isinstance(node, ast.FunctionDef)],
                              [name for name in dir(orogen._native) if not name.startswith("_")])

    def test_all_is_documented(self):
        manual = MANUAL.read_text("utf-8")
        for name in orogen.__all__:
            thing = getattr(orogen, name)
            if inspect.isfunction(thing):
                self.assertTrue(thing.__doc__, name)
                self.assertRegex(manual, rf"\b{name}\b")
            elif inspect.isclass(thing):
                self.assertTrue(thing.__doc__, name)
                for member, value in vars(thing).items():
                    if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property)):
                        self.assertTrue(value.__doc__, f"{name}.{member}")

    def test_the_manuals_examples_run(self):
        blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
        self.assertGreater(len(blocks), 3)
        done = run_python("".join(blocks))
        self.assertEqual(done.returncode, 0, done.stderr)
