// Doodads and buildings: their files, and what the scene, `probe` and `check` make of them.
#include "games/wow/fixture.h"
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/adt_update.h"
#include "games/wow/formats/shape_store.h"
#include "games/wow/sample_models.h"
#include "scene/draw_list.h"

namespace orogen::wow {
namespace {

Vfs with_files(std::map<GamePath, Bytes> files) {
  Vfs data;
  data.mount(memory_archive("models.mpq", std::move(files)));
  return data;
}

TEST(M2, EveryVersionGivesTheSameShape) {
  for (const uint32_t version : {256U, 260U, 264U}) {
    const ShapeStore store(with_files({{"a.m2", samples::m2_file(version)}, {"a00.skin", samples::skin_file()}}));
    const ShapeRef shape = store.find("A.MDX");
    ASSERT_TRUE(shape) << store.fault("a.m2");
    EXPECT_THAT(shape->mesh.positions, testing::ElementsAre(Vec3(0), Vec3(4, 0, 0), Vec3(0, 2, 6)));
    const Coating& coating = shape->batches.at(0).coating;
    EXPECT_EQ(coating.texture, "leaf.blp");
    EXPECT_EQ(coating.blending, Coating::Blending::cut_out);
    EXPECT_TRUE(coating.two_sided && coating.clamps_v && !coating.clamps_u);
    EXPECT_NEAR(coating.color.a, 0.5, 0.01);
  }
}

TEST(M2, AFaultNamesItsCause) {
  const ShapeStore store(with_files({{"a.m2", samples::m2_file(264)}, {"b.m2", samples::m2_file(274)}}));
  EXPECT_THAT(store.fault("a.m2"), test::HasSubstr("00.skin"));
  EXPECT_THAT(store.fault("b.m2"), test::HasSubstr("version 274"));
  EXPECT_THAT(store.fault("c.m2"), test::HasSubstr("not in the game data"));
}

TEST(Wmo, HoldsItsBatchesItsLightAndItsLiquid) {
  const ShapeRef shape = ShapeStore(with_files(samples::model_files())).find("World\\Bridge.wmo");
  ASSERT_TRUE(shape);
  EXPECT_EQ(shape->bounds.max, Vec3(20, 3, 8));
  const Coating& coating = shape->batches.at(0).coating;
  EXPECT_EQ(coating.texture, "plank.blp");
  EXPECT_EQ(coating.light, Coating::Light::vertex);
  EXPECT_EQ(shape->mesh.colors.at(0), Rgba(13, 22, 31, 255));
  EXPECT_EQ(shape->pools.at(0).kind, LiquidKind::lava);
  EXPECT_EQ(shape->pools[0].corners.size(), 4U);
  EXPECT_EQ(shape->pools[0].corners[0], Vec3(cell_size, 0, 2));
}

TEST(RealModels, AllThatAreLooseCanBeRead) {
  SKIP_WITHOUT_CORPUS();
  Vfs data;
  data.mount(open_folder(test::corpus() / "wow-objects/loose"));
  const ShapeStore store(data);
  for (const char* name :
       {"Rabbit.m2", "tank.m2", "KruulCone.m2", "ArcaneConsecration_Impact_Base_Q.m2", "trolltent.wmo", "inn.wmo"}) {
    const ShapeRef shape = store.find(name);
    ASSERT_TRUE(shape) << store.fault(name);
    EXPECT_FALSE(shape->batches.empty()) << name;
  }
  EXPECT_THAT(store.fault("inn.wmo"), test::HasSubstr("group 1"));
}

class WowModels : public WowMaps {
 protected:
  // Two level tiles at height 0, whose border is Y = 0.
  MapRef level_map(bool with_models = true) {
    game().create(*plane_for(game(), Terrain({256, 128})), wdt, {}, report);
    if (with_models) {
      for (const auto& [name, bytes] : samples::model_files()) write_file(folder / name.text(), bytes);
    }
    return open(wdt);
  }

  static Object object_at(const std::string& model, const Point& position, double yaw = 0) {
    return {{.name = model, .position = position, .yaw = yaw}};
  }
  MapRef with(const MapRef& map, std::vector<Object> objects) {
    return map->with_objects({.added = std::move(objects)}, report);
  }

  std::vector<Instance> objects_of(const Scene& scene, RegionId region) {
    std::vector<Instance> found = scene.load(region, report).instances;
    std::erase_if(found, [](const Instance& instance) { return !instance.is_object; });
    return found;
  }
};

TEST_F(WowModels, AnObjectHasTheBoxOfItsTurnedModel) {
  const MapRef map = with(level_map(), {object_at("tree.m2", {-100, 50, 1}, 90), object_at("gone.m2", {-9, 9, 0})});
  const Bounds box = map->find_object("1", report).value().bounds.value();
  EXPECT_THAT(box.min, testing::Pointwise(testing::DoubleNear(0.01), Point{-102, 50, 1}));
  EXPECT_THAT(box.max, testing::Pointwise(testing::DoubleNear(0.01), Point{-100, 54, 7}));
  EXPECT_FALSE(map->find_object("2", report).value().bounds);
  const Value details = map->info(report).details;
  EXPECT_EQ(details["models_found"].integer(), 1);
  EXPECT_EQ(details["models_missing"].integer(), 1);
}

TEST_F(WowModels, WhatTwoTilesShareIsDrawnOnceAndCanBeHidden) {
  const SceneRef scene = saved(with(level_map(), {object_at("tree.m2", {-100, 1, 0})}))->scene(report);
  const std::array regions{finished_region({objects_of(*scene, 0)}), finished_region({objects_of(*scene, 1)})};
  ASSERT_EQ(regions[0]->instances.size() + regions[1]->instances.size(), 2U);
  Culling culling{.clip_from_world = Mat4(glm::mat3(1e-3F))};
  DrawList list;
  list.build(regions, culling);
  EXPECT_EQ(list.counts().props, 1U);
  culling.entities = false;
  list.build(regions, culling);
  EXPECT_EQ(list.counts().props, 0U);
}

TEST_F(WowModels, ABuildingShowsItsFirstSetOfDoodadsAndTheOneThatIsNamed) {
  saved(with(level_map(), {object_at("World\\Bridge.wmo", {-100, 200, 10})}));
  TileFiles files{{read_file(tile_path(31, 32)), "a.adt"}};
  Placement bridge = read_placements(files).at(0);
  bridge.doodad_set = 2;
  update_placements(files, {32, 31}, std::array{Listed{bridge}});
  write_file(tile_path(31, 32), files.root.bytes);
  std::vector<float> heights;
  for (const Instance& instance : objects_of(*open(wdt)->scene(report), 0)) heights.push_back(instance.transform[3].z);
  EXPECT_THAT(heights, testing::ElementsAre(10, 11, 13));
}

TEST_F(WowModels, BuiltInModelsStandInOnlyWhereNoneIsFound) {
  const std::vector objects{object_at("x/OldPine01.m2", {-100, 200, 0}), object_at("x/Barrel.m2", {-90, 200, 0}),
                            object_at("x/Hut.wmo", {-200, 200, 0})};
  const std::vector<Instance> bare = objects_of(*saved(with(level_map(false), objects))->scene(report), 0);
  ASSERT_EQ(bare.size(), 2U);
  EXPECT_TRUE(bare[0].model->is_one_of_many);
  EXPECT_NEAR(world_bounds(bare[1].model->bounds, bare[1].transform).size().x, 80, 0.01);

  const MapRef mixed = saved(with(with(level_map(), objects), {object_at("tree.m2", {-50, 200, 0})}));
  report.clear();
  EXPECT_EQ(objects_of(*mixed->scene(report), 0).size(), 1U);
  EXPECT_EQ(std::ranges::count(report.warnings(), "missing_model", &Warning::code), 1);
}

TEST_F(WowModels, ASceneReloadsEachTileThatShowsAChangedObject) {
  const MapRef map =
      saved(with(level_map(), {object_at("tree.m2", {-100, 10, 0}), object_at("tree.m2", {-9, 300, 0})}));
  const SceneRef scene = map->scene(report);
  const auto changed_by = [&](const MapRef& next) {
    return next->scene_after(*scene, report)->changed_regions(*scene).value();
  };
  EXPECT_THAT(changed_by(map->with_objects({.removed = {"2"}}, report)), testing::ElementsAre(0));
  EXPECT_THAT(changed_by(map->with_objects({.removed = {"1"}}, report)), testing::ElementsAre(0, 1));
  EXPECT_THAT(changed_by(map->with(raising(0.5, disc(map->frame().to_cell({-100, 10}), 0.7)), report)),
              testing::ElementsAre(0, 1));
}

TEST_F(WowModels, AProbeFromAboveStandsOnABridge) {
  const MapRef map = with(level_map(), {object_at("World\\Bridge.wmo", {-100, 200, 10}, 90)});
  EXPECT_NEAR(map->probe({-100, 215}, 50, report).height.value(), 18, 0.01);
  EXPECT_EQ(map->probe({-100, 215}, 50, report).surface, "plank.blp");
  EXPECT_EQ(map->probe({-100, 215}, 17, report).height, 0);
  EXPECT_EQ(map->probe({-100, 215}, {}, report).height, 0);
  EXPECT_EQ(map->probe({-115, 200}, 50, report).height, 0);
}

TEST_F(WowModels, CheckFindsWhatWouldSpoilPlay) {
  const MapRef zoned = level_map()->with({Layer::area, constant_field(12.0), everywhere()}, report);
  const MapRef sound = saved(with(zoned, {object_at("tree.m2", {-100, 200, 0}), object_at("tree.m2", {-50, 200, 0})}));
  const auto codes = [&](const MapRef& map) { return test::codes_of(map->check(report)); };
  EXPECT_THAT(codes(sound), testing::IsEmpty());
  EXPECT_THAT(codes(with(sound, {object_at("tree.m2", {-9, 99, 5})})), testing::ElementsAre("floating_object"));
  EXPECT_THAT(codes(with(sound, {object_at("tree.m2", {-9, 99, -7})})), testing::ElementsAre("buried_object"));
  EXPECT_THAT(codes(with(sound, {object_at("gone.m2", {-9, 99, 0})})), testing::ElementsAre("missing_model"));
  EXPECT_THAT(codes(sound->with(raising(-121, disc({200, 64}, 2)), report)), testing::ElementsAre("below_kill_plane"));

  // As by a tool that knows only the records: the second tree moves away, and takes the id of the first.
  TileFiles files{{read_file(tile_path(31, 32)), "a.adt"}};
  const size_t second = AdtFile(files.root).find("MDDF").value().file_offset() + Placement::record_size(false);
  patch(files.root.bytes, second + 4, uint32_t{1});
  patch(files.root.bytes, second + 8, read_placements(files).at(1).stored.x + 100);
  write_file(tile_path(31, 32), files.root.bytes);
  write_file(folder / "tree00.skin", "SKIN");
  EXPECT_THAT(codes(open(wdt)), testing::ElementsAre("bad_model", "repeated_id", "stale_object_list"));
}

}  // namespace
}  // namespace orogen::wow
