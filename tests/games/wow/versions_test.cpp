// Whole maps: turns, new sizes, merges, saves over older versions, and scenes that follow edits.
#include <random>

#include "games/wow/fixture.h"
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/wdl.h"

namespace orogen::wow {
namespace {

class WowVersions : public WowMaps {
 protected:
  std::vector<std::string> names_on_disk() {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files_on_disk()) names.push_back(name);
    return names;
  }
};

bool same_material(const Part& a, const Part& b) {
  const auto* one = std::get_if<Splat>(&a.material->shading);
  const auto* other = std::get_if<Splat>(&b.material->shading);
  return a.material->name == b.material->name && a.indices.count == b.indices.count &&
         (one == nullptr || one->weights->image.pixels == other->weights->image.pixels);
}

bool same_model(const Instance& a, const Instance& b) {
  const auto fields = [](const Mesh& mesh) {
    return std::tie(mesh.positions, mesh.normals, mesh.uv_sets, mesh.colors, mesh.depths, mesh.indices);
  };
  return fields(a.model->mesh) == fields(b.model->mesh) &&
         std::ranges::equal(a.model->parts, b.model->parts, same_material);
}

TEST_F(WowVersions, EveryVersionCanBeReadAndSavedAfterASaveInPlace) {
  const MapRef first = create();
  const auto original = files_on_disk();
  const MapRef raised = first->with(raising(24), report);
  const MapRef wider = raised->resized({.west = -128, .east = 256}, report);
  raised->save(wdt, report);
  const auto once_raised = files_on_disk();
  wider->save(wdt, report);
  EXPECT_THAT(names_on_disk(),
              testing::ElementsAre("Isle.wdl", "Isle.wdt", "Isle_32_32.adt", "Isle_33_32.adt", "Isle_34_32.adt"));
  first->save(folder / "out/Isle.wdt", report);
  EXPECT_EQ(read_file(folder / "out/Isle_31_32.adt"), original.at("Isle_31_32.adt"));
  first->save(wdt, report);
  EXPECT_TRUE(files_on_disk() == original);
  raised->save(wdt, report);
  EXPECT_TRUE(files_on_disk() == once_raised);
}

TEST_F(WowVersions, TwoMirrorsAndFourTurnsGiveTheSameTiles) {
  MapRef map = saved(create()->with(painting({SurfaceClass::ice}, disc({30, 40}, 9, true)), report));
  auto before = files_on_disk();
  saved(map->reoriented(mirror_x, report)->reoriented(mirror_x, report));
  EXPECT_TRUE(files_on_disk() == before);
  for (int i = 0; i < 4; ++i) map = map->reoriented(quarter_turn, report);
  saved(map);
  auto after = files_on_disk();
  EXPECT_EQ(Wdl(after["Isle.wdl"], "").heights({32, 31}), Wdl(before["Isle.wdl"], "").heights({32, 31}));
  after["Isle.wdl"] = before["Isle.wdl"];
  EXPECT_TRUE(after == before);
  EXPECT_THAT(test::warnings_of(report, "moved"), test::HasSubstr("266.7"));
}

TEST_F(WowVersions, ATurnTakesAllThatATileHolds) {
  for (const bool split : {false, true}) {
    const FieldRef brush = disc({5, 122}, 2.5, true);
    const std::array<Edit, 4> edits{{raising(0.5, brush),
                                     painting({SurfaceClass::snow}, brush),
                                     flooding(LiquidFill::of(LiquidKind::water, 9), brush),
                                     {Layer::tint, constant_field(Tint(20)), brush}}};
    const MapRef map = create_with_objects({.holes = 2}, split)->edited(edits, report);
    for (const Orientation& turn : {mirror_y, half_turn, quarter_turn}) {
      const Path out = folder / fmt::format("{}{}{}/Isle.wdt", split, turn.x_to.x, turn.y_to.y);
      map->reoriented(turn, report)->save(out, report);
      const MapRef turned = open(out);
      const Motion motion =
          turn.motion()
              .about(map->frame().middle(map->cells()))
              .then(Motion::shifting(turned->frame().middle(turned->cells()) - map->frame().middle(map->cells())));
      for (const DVec2 cell : {DVec2(5.2, 122.3), DVec2(6.6, 121.3), DVec2(2.5, 127.3), DVec2(3.3, 123.6)}) {
        const DVec2 world = motion(map->frame().to_world(cell));
        const Probe was = probe(map, cell);
        const Probe now = turned->probe(world, {}, report);
        EXPECT_NEAR(now.height.value_or(0), was.height.value_or(0), 1e-4);
        EXPECT_EQ(std::tuple(now.hole, now.surface, now.liquid.has_value()),
                  std::tuple(was.hole, was.surface, was.liquid.has_value()));
        EXPECT_NEAR(turned->field<Tint>(Layer::tint, report)->at(turned->frame().to_cell(world)).x,
                    map->field<Tint>(Layer::tint, report)->at(cell).x, 1e-4);
      }
      const Object tree = map->find_object("7", report).value();
      EXPECT_LT(glm::distance(turned->find_object("7", report).value().place(), motion(tree.place())), 0.01);
      EXPECT_EQ(turned->find_object("7", report).value().yaw, motion.yaw(tree.yaw));
      // The flood has no banks, and the samples' chunks list no objects.
      EXPECT_THAT(test::codes_of(turned->check(report)),
                  testing::ElementsAre("hanging_water", "stale_object_list", "no_area"));
    }
  }
}

TEST_F(WowVersions, NormalsAndTheHorizonTurnWithTheGround) {
  const MapRef map = saved(create({128, 128})->reoriented(quarter_turn, report));
  EXPECT_EQ(tile_in(tile_path(32, 32)).chunks[70].normals[30], PackedNormal(-16, -4, 126));  // Leans south and east.
  EXPECT_THAT(test::codes_of(map->check(report)), testing::ElementsAre("no_area"));
}

TEST_F(WowVersions, NewTilesGoOnFromTheOldEdge) {
  const MapRef map = create({128, 128});
  const MapRef grown = saved(map->resized({.west = 128, .north = 128}, report));
  EXPECT_EQ(grown->cells(), (GridSize{256, 256}));
  EXPECT_NEAR(probe(grown, {20, 50}).height.value(), probe(map, {0, 50}).height.value(), 1e-4);
  EXPECT_NEAR(probe(grown, {228, 250}).height.value(), probe(map, {100, 128}).height.value(), 1e-4);
  EXPECT_EQ(probe(grown, {20, 200}).liquid.value().kind, LiquidKind::ocean);
  EXPECT_THAT(test::codes_of(grown->check(report)), testing::ElementsAre("no_area"));
  EXPECT_THAT(test::error_of([&] { (void)map->resized({.east = 5}, report); }), test::HasSubstr("whole tiles"));
  EXPECT_THAT(test::error_of([&] { (void)map->resized({.east = -128}, report); }), test::HasSubstr("no tile"));
  EXPECT_THAT(test::error_of([&] { (void)map->resized({.east = 32 * 128}, report); }), test::HasSubstr("64x64"));
}

TEST_F(WowVersions, ADroppedTileTakesItsObjectsAndFilesAlong) {
  const MapRef map = saved(create_with_objects({}, true)->resized({.east = -128}, report));
  EXPECT_THAT(names_on_disk(),
              testing::ElementsAre("Isle.wdt", "Isle_32_32.adt", "Isle_32_32_obj0.adt", "Isle_32_32_tex0.adt"));
  EXPECT_TRUE(map->find_object("7", report));
  EXPECT_FALSE(map->find_object("8", report));
}

TEST_F(WowVersions, AMergeTakesOverOtherFilesAndSections) {
  const MapRef base = create({128, 128});
  const auto side = [&](const std::string& name, const char* lights) {
    base->save(folder / name / "Isle.wdt", report);
    write_file(folder / name / "Isle_lgt.wdt", lights);
    return folder / name;
  };
  const Path ours = side("ours", "mine");
  const Path theirs = side("theirs", "yours");
  write_file(theirs / "Isle_occ.wdt", "new");
  TileFiles tile{{read_file(theirs / "Isle_32_32.adt"), "a.adt"}};
  TileEditor editor(tile);
  editor.root().set("MFBO", Bytes(36, 1));
  editor.finish();
  write_file(theirs / "Isle_32_32.adt", tile.root.bytes);

  std::vector<Conflict> conflicts;
  open(ours / "Isle.wdt")
      ->merged_rest(*base, *open(theirs / "Isle.wdt"), conflicts, report)
      ->save(ours / "Isle.wdt", report);
  ASSERT_EQ(conflicts.size(), 1U);
  EXPECT_THAT(conflicts[0].message, test::HasSubstr("Isle_lgt.wdt"));
  EXPECT_EQ(read_text_file(ours / "Isle_lgt.wdt"), "mine");
  EXPECT_EQ(read_text_file(ours / "Isle_occ.wdt"), "new");
  EXPECT_TRUE(read_file(ours / "Isle_32_32.adt") == tile.root.bytes);
}

TEST_F(WowVersions, AReloadKeepsTheModelsAndTexturesThatADabMisses) {
  const MapRef map = create();
  const SceneRef scene = map->scene(report);
  const Region before = scene->load(1, report);
  const SceneRef next = map->with(raising(1, disc({176, 80}, 4)), report)->scene_after(*scene, report);
  EXPECT_THAT(next->changed_regions(*scene).value(), testing::ElementsAre(1));
  const Region after = next->reload(1, *scene, before, report);
  ASSERT_EQ(after.instances.size(), before.instances.size());
  for (size_t i = 0; i < after.instances.size(); ++i)
    EXPECT_EQ(after.instances[i].model != before.instances[i].model, i == 5);
  EXPECT_EQ(after.instances[5].model->parts[0].material, before.instances[5].model->parts[0].material);
  EXPECT_FALSE(map->reoriented(mirror_x, report)->scene_after(*scene, report)->changed_regions(*scene));
}

TEST_F(WowVersions, AReloadedSceneEqualsAFreshOne) {
  MapRef map = create();
  SceneRef scene = map->scene(report);
  std::array regions{scene->load(0, report), scene->load(1, report)};
  std::mt19937 chance(3);  // NOLINT(bugprone-random-generator-seed)
  for (int step = 0; step < 15; ++step) {
    // Near the seams of patches and tiles, and the rim.
    const DVec2 at = DVec2(chance() % 9 * 32, chance() % 5 * 32) + DVec2(chance() % 13, chance() % 13) / 2.0 - 3.0;
    const FieldRef brush = disc(at, 2.6, true);
    const std::array<Edit, 5> edits{{raising(-9, brush),
                                     painting({SurfaceClass::ice}, brush),
                                     flooding(LiquidFill::of(LiquidKind::water, 40), brush),
                                     raising(40, brush),
                                     {Layer::tint, constant_field(Tint(9)), brush}}};
    map = map->with(edits[step % 5], report);
    const SceneRef next = map->scene_after(*scene, report);
    const std::vector<RegionId> changed = next->changed_regions(*scene).value();
    for (const RegionId id : changed) regions.at(id) = next->reload(id, *scene, regions.at(id), report);
    scene = next;
    const SceneRef fresh = map->scene(report);
    for (const RegionId id : {0, 1})
      ASSERT_TRUE(std::ranges::equal(regions.at(id).instances, fresh->load(id, report).instances, same_model)) << step;
  }
}

}  // namespace
}  // namespace orogen::wow
