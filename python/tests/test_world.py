"""Questions, edits, files and pictures."""
import copy
import struct
from pathlib import Path

import numpy as np
import orogen
from support import EDITABLE, HILLS, Case, map_path, saved_files, world_of


class Questions(Case):
    def test_info_and_grid(self):
        world = world_of("wc3")
        self.assertEqual((world.info().game, world.cells, world.files), ("wc3", (64, 32), [map_path("wc3")]))
        self.assertEqual(world.info().bounds.max[:2], (4096, 2048))
        self.assertIsInstance(world.info().details, dict)
        self.assertEqual(world.placement, ((-4096, -2048), (128, 0), (0, 128), 128))
        self.assertEqual(repr(world), "<orogen.World 'land.w3x' of 64x32 cells>")

    def test_probe(self):
        sea = world_of("wc3").probe(-3800, -1800)
        self.assertEqual(sea.liquid.kind, "water")
        self.assertAlmostEqual(sea.liquid.height, -256, delta=1)
        self.assertLess(sea.height, -256)
        self.assertEqual((sea.hole, len(sea.surface)), (False, 4))
        self.assertIsNone(world_of("wc3").probe(1e6, 0).height)

    def test_objects(self):
        world = world_of("wc3").do("remove all\nplace LTlt at=256,128 yaw=90 scale=1.25")
        [tree] = [entry for entry in world.objects() if entry.name == "LTlt"]
        self.assertEqual((tree.kind, tree.position[:2], tree.scale), ("doodad", (256, 128), 1.25))
        self.assertAlmostEqual(tree.yaw, 90, places=3)

    def test_check_and_starts(self):
        orogen.generate("0", "duel.w3x", cells=(96, 96), steps="melee 2")
        duel = orogen.open("duel.w3x")
        self.assertEqual([start.player for start in duel.starts()], [0, 1])
        self.assertTrue(all(0 < start.mine < start.rival for start in duel.starts()))
        findings = duel.do("water 30").check()
        self.assertTrue(any(it.severity == "error" and it.code.islower() and it.fix for it in findings), findings)

    def test_meshes_and_rays(self):
        world = world_of("wc3")
        meshes = world.meshes()
        self.assertEqual({mesh.is_liquid for mesh in meshes}, {False, True})
        for mesh in meshes:
            self.assertEqual(mesh.triangles.max() + 1, len(mesh.positions))
            self.assertEqual((len(mesh.uvs), len(mesh.normals)), (len(mesh.positions),) * 2)
            np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-3)
        self.assertLess(len(world.meshes((0, 0, 10, 10))), len(meshes))
        hit = world.cast_ray(np.array([1280, 640, 5000]), (0, 0, -1))
        self.assertAlmostEqual(hit.position[2], world.probe(1280, 640).height, delta=0.5)
        self.assertAlmostEqual(hit.distance, 5000 - hit.position[2], delta=0.01)
        self.assertIsNone(world.cast_ray((0, 0, 5000), (0, 0, 1)))


class Edits(Case):
    def test_steps_in_every_form(self):
        world = world_of("wc3")
        Path("steps.txt").write_bytes(b"\xef\xbb\xbfraise 1\r\n")
        for steps in ["raise 1\nraise 1", ["raise 1", Path("steps.txt")], orogen.Script("raise 2"),
                      (orogen.read_script("steps.txt") for _ in range(2))]:
            np.testing.assert_allclose(world.do(steps).heights(), world.heights() + 2, atol=0.01)
        self.assert_refused(ValueError, "mine.txt, line 2", world.do, orogen.Script("raise 1\nrise 1", "mine.txt"))

    def test_seed(self):
        one, again, other = (world_of("wc3").do('raise "noise(x/9, y/9)"', seed=seed).heights() for seed in (1, 1, -1))
        self.assertTrue((one == again).all() and (one != other).any())

    def test_formula_and_heightmap(self):
        world = world_of("wc3")
        np.testing.assert_allclose(world.with_formula("z", z_scale=0.5).heights(), world.heights() / 2, atol=0.01)
        world.do("raise 1").convert("heights.r32")
        np.testing.assert_allclose(world.with_heightmap("heights.r32").heights(), world.heights() + 1, atol=0.01)

    def test_diff_and_merge(self):
        base = world_of("wc3")
        ours, theirs = base.do("raise 1 at=2000,0 radius=3"), base.do("raise 2 at=-2000,0 radius=3")
        [change] = [change for change in base.diff(ours) if change.kind == "heights"]
        self.assertTrue(change.count > 9 and change.where.min[0] < 2000 < change.where.max[0])
        merged, conflicts = orogen.merge(base, ours, theirs)
        self.assertEqual(conflicts, [])
        np.testing.assert_allclose(merged.heights(), ours.heights() + theirs.heights() - base.heights(), atol=0.01)
        clash = orogen.merge(base, ours, base.do("raise 2 at=2000,0 radius=3"))
        self.assertGreater(clash.conflicts[0].where.min[0], 1000)

    def test_history(self):
        start = world_of("wc3")
        history = orogen.History(start, seed=5)
        for step in ["symmetry turn-2", 'raise "noise(x/5, y/5)" at=900,300 radius=4', "smooth"]:
            last = history.do(step)
        fork = copy.copy(history)
        self.assertEqual((history.undo(), history.position, len(history), history.symmetry), (True, 2, 3, "turn-2"))
        self.assertEqual((history.redo(), history.redo()), (True, False))
        history.join()
        self.assertEqual((len(history), len(fork)), (2, 3))
        self.assertTrue(history.entries[1].endswith("\nsmooth"))
        self.assertEqual(saved_files(start.do(history.script())), saved_files(last))
        history.go_to(0)
        self.assertEqual(history.world.diff(start), [])
        self.assert_refused(ValueError, "no position -1", history.go_to, -1)

    def test_references(self):
        self.assertIn("wc3", {step.game for step in orogen.step_reference() if step.name == "melee"})
        [fjord] = [entry for entry in orogen.gallery() if entry.name == "fjord"]
        self.assertEqual(fjord.script, orogen.gallery_script("fjord"))
        self.assert_refused(LookupError, "fjord", orogen.gallery_script, "fiord")


class Files(Case):
    def test_save_over_itself_under_any_name(self):
        for game in EDITABLE:
            with self.subTest(game):
                path = Path(f"Карта é {game}", world_of(game).files[0].name)
                world_of(game).save(path)
                world = orogen.open(path)
                world.do("raise 1").save(path)
                np.testing.assert_allclose(orogen.open(str(path)).heights(), world.heights() + 1, atol=0.01)

    def test_options_arrive(self):
        result = orogen.generate(HILLS, "a.w3x", cells=(32, 64), z_scale=0.5, name="Mine", paint={"rock": "xn < 16"})
        self.assertEqual((result["format"], result["cells"]), ("wc3", [32, 64]))
        world = orogen.open("a.w3x")
        self.assertIn("Mine", str(world.info().details))
        self.assertLess(world.heights().max(), 2.3)
        self.assertTrue((world.layer("surface")[:, :15] == orogen.SURFACE_CLASSES.index("rock")).all())

    def test_every_height_format(self):
        """Each passes through one of the libraries that the wheel carries."""
        for name in ["a.png", "a.tif", "a.r16"]:
            world_of("wc3").convert(name)
            orogen.convert(name, "back.w3x", input_size=(65, 33) if name == "a.r16" else None)
            np.testing.assert_allclose(orogen.open("back.w3x").heights(), world_of("wc3").heights(), atol=0.01)
        self.assertGreater(world_of("wc3").convert("a.glb", region=(0, 0, 512, 512))["triangles"], 30)

    def test_earth(self):
        metres = np.add.outer(np.zeros(1201), np.arange(1201)).astype(">i2")  # It rises to the east.
        Path("N46E007.hgt").write_bytes(metres.tobytes())
        orogen.convert_earth("N46E007.hgt", "alps.r32", degrees=(46.2, 7.5, 46.3, 7.9), cells=(32, 32))
        heights = np.fromfile("alps.r32", "<f4").reshape(33, 33)
        self.assertTrue((np.diff(heights, axis=1) > 0).all() and np.ptp(heights, axis=0).max() < 1e-3)

    def test_archives_and_shaders(self):
        Path("mod/scripts").mkdir(parents=True)
        script = b"textures/a/glow\n{\n{\nmap textures/a/glow.tga\nblendFunc add\n}\n}\n"
        Path("mod/scripts/a.shader").write_bytes(script)
        for name in ["mod.mpq", "mod.pk3"]:
            self.assertEqual(list(orogen.pack_archive("mod", name).values()), [len(script)])
            self.assertIn(len(script), orogen.list_archive(name).values())
            self.assertEqual(orogen.read_member(Path(name), "scripts/a.shader"), script)
            self.assertIn(name, orogen.find_in_data("scripts/a.shader", data=name)["winner"])
        shaders = orogen.ShaderLibrary(["mod.pk3"], dialect="q3")
        self.assertEqual((shaders.names("glow"), shaders.count()["files"]), (["textures/a/glow"], 1))
        self.assertIn("a.shader", str(shaders.info("TEXTURES\\a\\glow")))
        self.assertIn("stages", str(shaders.resolve("textures/a/glow")))
        self.assertIn("textures/a/glow", str(shaders.deps("textures/a/glow")))


class Pictures(Case):
    def test_render(self):
        world = world_of("wc3")
        with orogen.Renderer() as renderer:
            picture = renderer.render(world, size=(96, 48), top=True, settings={"r_labels": False})
            snowy = renderer.render(world.do("paint snow region=0,0,4096,2048"), size=(96, 48), top=True)
        self.assert_refused(ValueError, "closed", renderer.render, world)
        self.assertEqual((picture.size, np.asarray(picture).shape), ((96, 48), (48, 96, 4)))
        changed = np.abs(np.asarray(snowy, int) - picture.pixels).sum(axis=2)
        self.assertGreater(changed[:24, 48:].mean(), 5 * changed[26:, :46].mean() + 1)  # North is up.

        png = picture._repr_png_()
        self.assertEqual((png[1:4], struct.unpack(">II", png[16:24])), (b"PNG", (96, 48)))
        picture.save("picture.png")
        self.assertEqual(Path("picture.png").read_bytes(), png)

    def test_render_diff(self):
        world = world_of("wc3")
        same, other = (world.render_diff(after, size=(64, 32)).pixels for after in (world, world.do("raise 1")))
        self.assertGreater((same != other).any(axis=2).mean(), 0.5)
