"""Layers, terrains, fields and formulas as NumPy arrays."""
import gc
import tracemalloc

import numpy as np
import orogen
from orogen import Field
from support import EDITABLE, Case, map_path, saved_files, world_of


def bump(world):
    rows, columns = np.indices(world.heights().shape)
    return np.maximum(0, 1 - np.hypot(rows - 10, columns - 44) / 8)


class Layers(Case):
    def test_north_comes_first(self):
        for game in EDITABLE:
            with self.subTest(game):
                world = world_of(game)
                heights = world.heights()
                self.assertTrue(heights.flags.c_contiguous and heights.flags.writeable)
                self.assertGreater(heights[2, -3], heights[-3, -3] + 1)
                np.testing.assert_array_equal(world.heights((8, 4, 20, 10)), heights[-15:-4, 8:29])
                x, y = world.positions()
                self.assertAlmostEqual(world.probe(x[5, 50], y[5, 50]).height / world.placement.cell_size,
                                       heights[5, 50], delta=0.01)

    def test_a_layer_is_not_copied_and_outlives_its_world(self):
        world = orogen.open(map_path("wow"))
        tracemalloc.start()  # It sees what NumPy allocates, and not what the library does.
        row = world.heights()[3]
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        self.assertLess(peak, 129 * 129)
        del world
        gc.collect()
        np.testing.assert_array_equal(row, world_of("wow").heights()[3])

    def test_every_layer_goes_back_without_a_change(self):
        for game in EDITABLE:
            world = world_of(game)
            for layer in world.layers:
                with self.subTest(game=game, layer=layer):
                    values = world.layer(layer)
                    self.assertEqual(values.shape[:2], (world.cells[1] + 1, world.cells[0] + 1))
                    self.assertIs(world.with_layer(layer, values.astype(np.float32)), world)

    def test_heights_change_only_where_they_differ(self):
        for game in EDITABLE:
            with self.subTest(game):
                world = world_of(game)
                edited = world.with_heights(world.heights() + bump(world))
                np.testing.assert_allclose(edited.heights() - world.heights(), bump(world), atol=0.15)
                terrain = world.terrain()
                terrain.heights += bump(world)
                np.testing.assert_allclose(world.with_heights(terrain).heights(), edited.heights(), atol=0.01)
                self.assertEqual(saved_files(world.with_heights(np.where(bump(world) > 0, edited.heights(), np.nan))),
                                 saved_files(world.with_heights(np.ma.array(edited.heights(), mask=bump(world) == 0))))

    def test_cliffs_stay(self):
        world = world_of("wc3").do("cliff 4 at=2000,0 radius=5")
        edited = world.with_heights(world.heights((30, 0, 34, 32)) + 1, (30, 0, 34, 32))
        np.testing.assert_array_equal(edited.layer("cliff"), world.layer("cliff"))
        np.testing.assert_allclose((edited.heights() - world.heights())[7], np.arange(65) >= 30, atol=0.01)

    def test_surfaces_as_an_array(self):
        for game in EDITABLE:
            with self.subTest(game):
                surfaces = world_of(game).layer("surface")
                surfaces[2:12, 40:60] = orogen.SURFACE_CLASSES.index("snow" if game != "wc3" else "dirt")
                painted = world_of(game).with_layer("surface", surfaces).layer("surface")
                np.testing.assert_array_equal(painted[4:10, 42:58], surfaces[4:10, 42:58])
                np.testing.assert_array_equal(painted[15:], surfaces[15:])

    def test_liquid_as_an_array(self):
        for game in EDITABLE:
            with self.subTest(game):
                world = world_of(game)
                self.assertTrue(np.isfinite(world.layer("liquid")).any())
                dry = world.with_layer("liquid", np.full(world.heights().shape, -np.inf))
                self.assertFalse(np.isfinite(dry.layer("liquid")).any())
                levels = dry.layer("liquid")
                levels[2:14, 40:60] = 6
                np.testing.assert_allclose(dry.with_layer("liquid", levels).layer("liquid")[5:11, 43:57], 6, atol=0.01)

    def test_tint(self):
        world = world_of("wow")
        tint = world.layer("tint")
        tint[10:20, 30:40] = (200, 100, 50)
        np.testing.assert_allclose(world.with_tint(tint).layer("tint"), tint, atol=0.51)
        mixed = world.with_tint((255, "xn", np.full((129, 129), 9))).layer("tint")
        np.testing.assert_allclose(mixed[7, 20], (255, 20, 9), atol=0.51)

    def test_create(self):
        terrain = orogen.Terrain(np.add.outer(np.linspace(2, 0, 33), np.zeros(65)))
        terrain.surfaces[:10] = terrain.surface_index("rock")
        terrain.liquids[-8:] = orogen.LIQUID_KINDS.index("water")
        terrain.liquid_heights[-8:] = 1
        orogen.create(terrain, "new.w3x")
        back = orogen.open("new.w3x").terrain()
        np.testing.assert_allclose(back.heights, terrain.heights, atol=0.01)
        self.assertEqual(back.palette[back.surfaces[3, 30]].kind, "rock")
        self.assertEqual((back.liquids[-3, 30], back.liquids[3, 30]), (1, 0))
        self.assertAlmostEqual(back.liquid_heights[-3, 30], 1, delta=0.01)


class Fields(Case):
    def heights_of(self, value, **keywords):
        return world_of("wc3").with_formula("0").with_layer("height", value, **keywords).heights()

    def test_arithmetic(self):
        x, y = world_of("wc3").positions()
        field = 1 - np.float64(2) * Field("wx / 4096") + (lambda x, y: y / 2048)
        np.testing.assert_allclose(self.heights_of(field), 1 - x / 2048 + y / 2048, atol=0.01)

    def test_weights(self):
        x, y = world_of("wc3").positions()
        inside = (x >= 0) & (x <= 1024) & (y >= 0) & (y <= 512)
        for keywords in [dict(where=inside), dict(where=Field.rectangle((0, 0, 1024, 512))),
                         dict(window=(32, 16, 8, 4)), dict(where=Field.samples(np.ones((5, 9)), corner=(32, 16)))]:
            np.testing.assert_allclose(self.heights_of(2, **keywords), 2 * inside, atol=0.01)
        np.testing.assert_allclose(self.heights_of(2, where=Field.brush((0, 0), 3.5, fade=0)),
                                   2 * (np.hypot(x, y) < 3.5 * 128), atol=0.01)

    def test_a_long_sum_is_fine_and_a_deep_one_is_refused(self):
        np.testing.assert_allclose(self.heights_of(sum(Field(0.001) for _ in range(2000))), 2, atol=0.01)
        deep = Field(1)
        for _ in range(2000):
            deep = deep * 1 + 1
        self.assert_refused(orogen.LimitError, "deep", self.heights_of, deep)
        with self.assertRaises(orogen.LimitError):
            for _ in range(100):
                deep += deep


class Formulas(Case):
    def test_evaluate(self):
        formula = orogen.Formula("xn + 10*yn + z")
        self.assertEqual((formula.uses_z, formula.uses_grid_functions), (True, False))
        self.assertEqual(formula.evaluate((2, 1), z=[[0.5, 0, 0], [0, 0, 0]]).tolist(), [[10.5, 11, 12], [0, 1, 2]])
        self.assertEqual(formula.evaluate((8, 8), (3, 4, 1, 0)).tolist(), [[43, 44]])
        self.assertEqual(formula.evaluate_points((8, 8), [[1, 2]], [[1], [2]], z=1).tolist(), [[12, 13], [22, 23]])
        self.assertEqual(formula.statistics((2, 1)), (0, 12, 6))

    def test_whole_numbers_stay_exact(self):
        self.assertEqual(orogen.Formula("9007199254740992 + xn").at((4, 4), 1, 0), 2**53 + 1)

    def test_options(self):
        formula = orogen.Formula("wx + slope", has_slope=True, placement=world_of("wc3").placement)
        self.assertEqual(formula.evaluate_points((64, 32), 1, 0, slope=0.5), -4096 + 128 + 0.5)

    def test_every_example_parses(self):
        self.assertGreater(len([orogen.Formula(text) for text in orogen.formula_examples().values()]), 5)
        self.assertTrue(any(signature.startswith("fbm(") for signature in orogen.formula_reference()))
