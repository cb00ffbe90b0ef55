"""The add-on from its zip, in Blender with no window. See packaging/python/test."""
import os
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import bmesh
import bpy
import numpy as np

bpy.ops.preferences.addon_install(filepath=sys.argv[sys.argv.index("--") + 1])
bpy.ops.preferences.addon_enable(module="orogen_blender")
orogen = sys.modules["orogen_blender"].orogen

FILES = {"wc3": "Карта é.w3x", "wow": "World/Maps/Land/Land.wdt", "mb": "mod/map.txt"}
STEPS = {"wc3": ["cliff 4 at=25%,25% radius=3", "place LTlt at=75%,75%", "place hfoo at=30%,70%"],
         "wow": ["hole on at=25%,25% radius=4", "place World\\tree.m2 at=75%,75%"], "mb": []}
CORPUS = Path(os.environ.get("OROGEN_CORPUS", Path(__file__).resolve().parents[3] / "shared/corpus"))


def positions(thing):
    values = np.empty(3 * len(thing.data.vertices), np.float32)
    thing.data.vertices.foreach_get("co", values)
    return values.reshape(-1, 3)


def move(thing, values):
    thing.data.vertices.foreach_set("co", values.ravel())
    thing.data.update()


def hill(x, y, half_width):
    """One high, in the middle of the quarter in which X and Y are positive."""
    return np.cos(np.minimum(np.hypot(x / half_width - 0.5, y / half_width - 0.5) / 0.3, 1) * np.pi / 2) ** 2


def files_under(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


class Case(unittest.TestCase):
    def setUp(self):
        warnings.simplefilter("ignore", orogen.OrogenWarning)
        bpy.ops.wm.read_homefile(use_empty=True)
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def import_new(self, game="wc3", **options):
        self.path = self.folder / FILES[game]
        orogen.generate("1 + xt + 0.5*yt", self.path, cells=(32, 32), steps=STEPS[game],
                        cell_size=1 if game == "mb" else None)
        self.before = orogen.open(self.path)
        self.heights = self.before.heights()  # Now, as a WoW map reads its tiles only when they are needed.
        self.assertEqual(bpy.ops.orogen.import_map(filepath=str(self.path), **options), {"FINISHED"})
        return bpy.context.object

    def sculpt_hill(self, ground, metres):
        values = positions(ground)
        values[:, 2] += metres * hill(values[:, 0], values[:, 1], values[:, 0].max())
        move(ground, values)

    def assert_hill(self, path, cells, tolerance=0.01):
        x, y = (axis - axis.mean() for axis in self.before.positions())
        rise = np.nan_to_num(orogen.open(path).heights() - self.heights)
        np.testing.assert_allclose(rise, cells * hill(x, y, x.max()), atol=tolerance)


class RoundTrip(Case):
    def test_each_game(self):
        for game, metres_per_unit in [("wc3", 1 / 64), ("wow", 0.9144), ("mb", 1)]:
            with self.subTest(game):
                ground = self.import_new(game)
                cell = self.before.placement.cell_size * metres_per_unit
                self.assertAlmostEqual(ground.dimensions.x, self.before.cells[0] * cell, delta=cell / 10)
                self.assertTrue(all(face.normal.z > 0 for face in ground.data.polygons))
                self.assertTrue(all("Image Texture" in it.node_tree.nodes for it in ground.data.materials))

                untouched = files_under(self.folder)
                bpy.ops.orogen.send_heights()
                self.assertEqual(files_under(self.folder), untouched)
                self.sculpt_hill(ground, 2 * cell)
                bpy.ops.orogen.send_heights()
                self.assert_hill(self.path, 2, 0.1 if game == "mb" else 0.01)
                sent = files_under(self.folder)
                bpy.ops.orogen.send_heights()
                self.assertEqual(files_under(self.folder), sent)

    def test_a_hole_stays_open(self):
        ground = self.import_new("wow")
        self.assertEqual(len(ground.data.polygons), 128 * 128 - 4 * 4)
        middle = np.array(self.before.placement.position(64, 64))
        places = (middle + np.array(face.center[:2]) / 0.9144 for face in ground.data.polygons)
        self.assertFalse(any(self.before.probe(*place).hole for place in places))
        self.assertEqual(sys.modules["orogen_blender.sending"].send_heights(bpy.context, ground).uncovered, 0)

    def test_all_else_is_kept(self):
        ground = self.import_new()
        original = self.folder / "original.w3x"
        original.write_bytes(self.path.read_bytes())
        self.before = orogen.open(original)
        self.sculpt_hill(ground, 1)
        bpy.ops.orogen.send_heights()
        after = orogen.open(self.path)
        for layer in ["surface", "cliff", "variation"]:
            np.testing.assert_array_equal(after.layer(layer), self.before.layer(layer))
        self.assertEqual([(it.id, it.position[:2]) for it in after.objects()],
                         [(it.id, it.position[:2]) for it in self.before.objects()])
        for member in ["war3map.j", "war3map.w3i"]:
            self.assertEqual(orogen.read_member(self.path, member), orogen.read_member(original, member))

    def test_objects_are_there_and_follow_the_ground(self):
        ground = self.import_new()
        self.sculpt_hill(ground, 4)
        bpy.ops.orogen.send_heights()
        things = {thing["orogen_id"]: thing for thing in bpy.data.objects if "orogen_id" in thing}
        entries = orogen.open(self.path).objects()
        self.assertCountEqual(things, [entry.id for entry in entries])
        for entry in entries:
            np.testing.assert_allclose(things[entry.id].location, np.array(entry.position) / 64, atol=0.5)
        self.assertEqual({thing.type for thing in things.values() if thing["orogen_name"] == "LTlt"}, {"MESH"})

    def test_the_picture_lies_as_in_the_map(self):
        self.path = self.folder / "a.w3x"
        orogen.generate("0", self.path, cells=(32, 32), tileset="N", paint=["dirt: 1", "snow: xt > 0 && yt > 0"])
        bpy.ops.orogen.import_map(filepath=str(self.path))
        mesh = bpy.context.object.data
        image = mesh.materials[0].node_tree.nodes["Image Texture"].image
        pixels = np.array(image.pixels).reshape(image.size[1], image.size[0], 4)
        light = {}
        for face in mesh.polygons:
            u, v = sum(np.array(mesh.uv_layers[0].data[loop].uv) for loop in face.loop_indices) / 4 * image.size
            light.setdefault((face.center.x > 0, face.center.y > 0), []).append(pixels[int(v), int(u), :3].mean())
        snow = np.mean(light.pop((True, True)))
        self.assertTrue(all(snow > np.mean(others) + 0.1 for others in light.values()))

    def test_a_region(self):
        ground = self.import_new(use_region=True, region_from=(2048, 0), region_to=(0, 1024))
        self.assertEqual(len(ground.data.vertices), 17 * 9)
        move(ground, positions(ground) + np.float32([0, 0, 2]))
        bpy.ops.orogen.send_heights()
        x, y = self.before.positions()
        np.testing.assert_allclose(orogen.open(self.path).heights() - self.before.heights(),
                                   (x >= 0) & (y >= 0) & (y <= 1024), atol=0.01)

    def test_a_copy_leaves_the_map(self):
        self.sculpt_hill(self.import_new(), 2)
        bpy.ops.orogen.save_copy(filepath=str(self.folder / "copy.w3x"))
        self.assert_hill(self.folder / "copy.w3x", 1)
        self.assert_hill(self.path, 0)

    @unittest.skipUnless(CORPUS.is_dir(), "needs the corpus")
    def test_a_quake_map_is_only_imported(self):
        bpy.ops.orogen.import_map(filepath=str(CORPUS / "q3/warsow/maps/wda3.bsp"))
        self.assertGreater(sum(len(mesh.polygons) for mesh in bpy.data.meshes), 1000)
        self.assertFalse(bpy.ops.orogen.send_heights.poll())


class Sculpting(Case):
    def test_a_mesh_that_was_divided_and_pushed_sideways(self):
        ground = self.import_new()
        mesh = bmesh.new()
        mesh.from_mesh(ground.data)
        bmesh.ops.subdivide_edges(mesh, edges=mesh.edges, cuts=3, use_grid_fill=True)
        mesh.to_mesh(ground.data)
        values = positions(ground)
        inner = (values[:, :2] > 1).all(axis=1) & (values[:, :2] < 31).all(axis=1)
        values[inner] += (0.2, 0, 0.2 / 16)  # Along the slope.
        move(ground, values)
        self.sculpt_hill(ground, 2)
        bpy.ops.orogen.send_heights()
        self.assert_hill(self.path, 1, 0.02)

    def test_from_edit_mode_and_sculpt_mode_with_a_modifier(self):
        ground = self.import_new()
        bpy.ops.object.mode_set(mode="EDIT")
        for vertex in bmesh.from_edit_mesh(ground.data).verts:
            vertex.co.z += 2 * hill(vertex.co.x, vertex.co.y, 32)
        bpy.ops.orogen.send_heights()
        self.assertEqual(ground.mode, "EDIT")
        self.assert_hill(self.path, 1)

        bpy.ops.orogen.sculpt()
        self.assertTrue(ground.mode == "SCULPT" and bpy.context.tool_settings.sculpt.lock_x)
        lift = ground.modifiers.new("lift", "DISPLACE")
        lift.direction, lift.mid_level, lift.strength = "Z", 0, 2
        bpy.ops.orogen.send_heights()
        self.assertAlmostEqual(orogen.open(self.path).heights()[-1, -1], self.before.heights()[-1, -1] + 1, delta=0.01)

    def test_placing_the_whole_map_is_no_edit(self):
        ground = self.import_new()
        ground.parent.location, ground.parent.rotation_euler.z, ground.parent.scale = (50, 9, 7), 1, (0.1, 0.1, 0.1)
        self.sculpt_hill(ground, 2)
        bpy.ops.orogen.send_heights()
        self.assert_hill(self.path, 1)

    def test_another_day_after_another_editor(self):
        self.sculpt_hill(self.import_new(), 2)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "work.blend"))
        self.before = self.before.do("raise 1 at=-1500,1500 radius=3\npaint rock")
        self.heights = self.before.heights()
        self.before.save(self.path)
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / "work.blend"))
        self.assertTrue(all(image.packed_file for image in bpy.data.images))
        bpy.ops.orogen.send_heights()
        self.assert_hill(self.path, 1)
        np.testing.assert_array_equal(orogen.open(self.path).layer("surface"), self.before.layer("surface"))

    def test_going_back_after_sending(self):
        """Reverting takes back what undo does, which needs a window."""
        self.import_new()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "work.blend"))
        self.sculpt_hill(bpy.context.object, 2)
        bpy.ops.orogen.send_heights()
        bpy.ops.wm.revert_mainfile()
        bpy.ops.orogen.send_heights()
        self.assert_hill(self.path, 0)


class Mistakes(Case):
    def test_a_bad_file_leaves_the_scene_alone(self):
        (self.folder / "cut.w3x").write_bytes(b"HM3W")
        with self.assertRaisesRegex(RuntimeError, "^Error: [^\n]*cut.w3x"):
            bpy.ops.orogen.import_map(filepath=str(self.folder / "cut.w3x"))
        self.assertEqual((len(bpy.data.objects), len(bpy.data.collections)), (0, 0))

    def test_a_map_that_cannot_take_the_heights(self):
        ground = self.import_new()
        self.sculpt_hill(ground, 2)
        self.before.do("resize 32,0,0,0").save(self.path)
        resized = self.path.read_bytes()
        self.assertRaisesRegex(RuntimeError, "Import it again", bpy.ops.orogen.send_heights)
        self.assertEqual(self.path.read_bytes(), resized)
        ground["orogen_map"] = str(self.folder / "gone.w3x")
        self.assertRaisesRegex(RuntimeError, "^Error: [^\n]*gone.w3x", bpy.ops.orogen.send_heights)
        ground["orogen_origin"] = '{"version": 2}'
        self.assertRaisesRegex(RuntimeError, "later Orogen", bpy.ops.orogen.send_heights)

    def test_it_can_be_turned_off_and_on(self):
        bpy.ops.preferences.addon_disable(module="orogen_blender")
        self.assertNotIn("import_map", dir(bpy.ops.orogen))
        bpy.ops.preferences.addon_enable(module="orogen_blender")
        self.assertIn("import_map", dir(bpy.ops.orogen))


if not unittest.main(argv=["blender", *sys.argv[sys.argv.index("--") + 2:]], exit=False).result.wasSuccessful():
    sys.exit(1)
