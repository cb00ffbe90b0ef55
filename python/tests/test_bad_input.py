"""Mistakes get errors that say what was wanted, and nothing crashes."""
import inspect
import pickle
import warnings
from pathlib import Path

import numpy as np
import orogen
from orogen import Field
from support import Case, map_path, world_of

ODD_VALUES = [None, True, -1, 0, 2**31, -2**70, 1e300, float("nan"), float("inf"), 1j, "", "\0", "\ud800", "é", b"\xff",
              (), (0, 0), (-1, -1), (2**29, 2**29), (float("nan"),) * 3, (float("inf"),) * 4, (-5, 2**29, 3, 3),
              [[1, 2], [3]], [None], {"a": 1}, object(), lambda *any: None, np.zeros((1, 1, 2)),
              np.zeros((33, 65), object), np.full((33, 65), 1e300), np.full((33, 65), np.nan)]


class Messages(Case):
    def test_an_array_of_the_wrong_shape_or_type(self):
        world = world_of("wc3")
        self.assert_refused(ValueError, "shape (33, 65), not (65, 33)", world.with_heights, np.zeros((65, 33)))
        self.assert_refused(ValueError, "shape (3, 5), not (33, 65)", world.with_heights, world.heights(), (0, 0, 4, 2))
        self.assert_refused(ValueError, "shape (33, 65), not (3,)", world.with_surface, "rock", where=[1, 2, 3])
        self.assert_refused(ValueError, "(129, 129, 3), not (129, 129)", world_of("wow").with_tint, np.ones((129, 129)))
        for wrong in [np.zeros((33, 65), complex), np.full((33, 65), "1"), None, [[1, 2], [3]]]:
            self.assert_refused(TypeError, "real numbers of shape (33, 65)", world.with_heights, wrong)
        self.assert_refused(ValueError, "finite", world.with_heights, np.full((33, 65), np.inf))
        self.assert_refused(ValueError, "from 0 to 11, not 12", world.with_layer, "surface", np.full((33, 65), 12))
        self.assert_refused(ValueError, "(rows, columns)", orogen.create, np.zeros(9), "a.w3x")
        self.assert_refused(ValueError, "shape (2, 3), not (2,)", orogen.Formula("z").evaluate, (2, 1), z=[1, 2])
        self.assert_refused(ValueError, "a field's function must have the shape", world.with_layer, "height",
                            lambda x, y: x[:1])
        self.assert_refused(TypeError, "uint8", orogen.Picture, np.zeros((2, 2, 4)))

    def test_any_layout_of_an_array_is_fine(self):
        world = world_of("wc3")
        wanted = np.add.outer(np.arange(33), np.arange(65)) // 20
        for array in [np.asfortranarray(wanted), wanted.astype(">f4"), wanted[::-1].copy()[::-1], wanted.tolist()]:
            np.testing.assert_allclose(world.with_heights(array).heights(), wanted, atol=0.01)

    def test_a_terrain_that_was_spoilt(self):
        for member, value, words in [("surfaces", np.full((33, 65), 70000), "places in the palette"),
                                     ("liquids", np.full((33, 65), 9), "from 0 to 4"),
                                     ("holes", np.zeros((2, 2)), "(33, 65)"),
                                     ("heights", np.full((33, 65), np.nan), "not finite"),
                                     ("palette", [orogen.Surface("moss")] * 16, "'grass'")]:
            terrain = world_of("wc3").terrain()
            setattr(terrain, member, value)
            self.assert_refused(ValueError, words, orogen.create, terrain, "a.w3x")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_arguments_are_named(self):
        world = world_of("wc3")
        self.assert_refused(TypeError, "y must be a number, not str", world.probe, 0, "1")
        self.assert_refused(TypeError, "no option 'cell'; there are cells", orogen.generate, "0", "a.w3x", cell=(8, 8))
        self.assert_refused(ValueError, "size must be (width, height), not (1, 2, 3)", world.render, size=(1, 2, 3))
        self.assert_refused(ValueError, "`z_scale` cannot be", world.with_formula, "z", z_scale=float("inf"))
        self.assert_refused(ValueError, "one of 'height', 'surface'", world.layer, "hieght")
        self.assert_refused(ValueError, "within (0, 0, 64, 32)", world.heights, (60, 0, 5, 5))
        self.assert_refused(TypeError, "after must be an orogen.World, not str", world.diff, "land.w3x")

    def test_kinds_of_error(self):
        Path("cut.w3x").write_bytes(map_path("wc3").read_bytes()[:700])
        self.assert_refused(orogen.BadFileError, "cut.w3x", orogen.open, "cut.w3x")
        self.assert_refused(FileNotFoundError, "absent.w3x", orogen.open, "absent.w3x")
        self.assert_refused(orogen.FormulaError, "^", orogen.Formula, "1 +")
        self.assert_refused(orogen.UnsupportedError, "has no hole", world_of("wc3").layer, "hole")
        self.assert_refused(OSError, "cut.w3x", world_of("wc3").save, "cut.w3x/inside.w3x")
        error = pickle.loads(pickle.dumps(orogen.NotFoundError("gone")))
        self.assertEqual((error.code, str(error)), ("not_found", "gone"))

    def test_warnings_point_at_the_callers_line(self):
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            world_of("wc3").do("raise 1 at=1e6,0 radius=1")
            warnings.simplefilter("error")
            self.assertRaises(orogen.OrogenWarning, world_of("wc3").do, "raise 1 at=1e6,0 radius=1")
        [warning] = heard
        self.assertEqual((warning.message.code, warning.filename), ("no_effect", __file__))


class Crashes(Case):
    def try_odd_values(self, function, **sound):
        """Puts each odd value in the place of each argument. Anything but a result or an orogen.Error fails."""
        function(**sound)
        names = {it.name for it in inspect.signature(function).parameters.values() if it.kind != it.VAR_KEYWORD}
        for name in sorted(names | set(sound)):
            for value in ODD_VALUES:
                with self.subTest(function=function.__name__, name=name, value=value), np.errstate(all="ignore"):
                    try:
                        function(**{**sound, name: value})
                    except orogen.Error as error:
                        self.assertNotEqual(error.code, "internal", error)

    def test_questions(self):
        for game in ["wc3", "wow", "mb"]:
            world = world_of(game)
            self.try_odd_values(world.probe, x=0, y=0)
            self.try_odd_values(world.layer, layer="height")
            self.try_odd_values(world.terrain)
            self.try_odd_values(world.meshes)
            self.try_odd_values(world.cast_ray, origin=(0, 0, 99), direction=(0, 0, -1))
        self.try_odd_values(orogen.open, path=map_path("wc3"))
        self.try_odd_values(orogen.read_member, archive=map_path("wc3"), member="war3map.w3e")

    def test_edits(self):
        world = world_of("wc3")
        self.try_odd_values(world.do, steps="raise 1")
        self.try_odd_values(world.with_heights, heights=world.heights() + 1)
        self.try_odd_values(world.with_formula, formula="z + 1")
        self.try_odd_values(world.with_surface, surface="rock")
        for layer in set(world.layers) - {"surface"}:
            self.try_odd_values(world.with_layer, layer=layer, value=1)
        self.try_odd_values(world_of("wow").with_tint, color=(1, 2, 3), window=(0, 0, 4, 4))
        self.try_odd_values(orogen.merge, base=world, ours=world, theirs=world)
        self.try_odd_values(orogen.History(world).go_to, position=0)

    def test_fields_and_formulas(self):
        self.try_odd_values(Field.brush, path=(0, 0), radius=1)
        self.try_odd_values(Field.rectangle, region=(0, 0, 1, 1))
        self.try_odd_values(Field.samples, values=np.zeros((2, 2)))
        self.try_odd_values(orogen.Formula, text="wx")
        for formula in map(orogen.Formula, ["noise(x, y) + z", "blur(xn, 2)"]):
            self.try_odd_values(formula.at, cells=(4, 4), xn=0, yn=0)
            self.try_odd_values(formula.evaluate, cells=(4, 4))
            self.try_odd_values(formula.evaluate_points, cells=(4, 4), xn=0, yn=0)
            self.try_odd_values(formula.statistics, cells=(4, 4))

    def test_options(self):
        keywords = dict.fromkeys(orogen.ShapeOptions.__annotations__) | {"cells": (8, 8)}
        self.try_odd_values(orogen.create, terrain=np.zeros((9, 9)), out="a.r32", **keywords)
        self.try_odd_values(orogen.Picture, pixels=np.zeros((2, 2, 4), np.uint8))

    def test_a_class_around_the_wrong_thing(self):
        for inner in [None, "land.w3x", orogen.Formula("1")._handle]:
            self.assert_refused(TypeError, "orogen.World", orogen.World(inner).heights)
