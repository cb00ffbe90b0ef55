#include "games/wow/edit/relief.h"
#include "games/wow/fixture.h"
#include "games/wow/formats/wdl.h"
#include "image/blp.h"

namespace orogen::wow {
namespace {

using test::codes_of;

TEST_F(WowMaps, ANewMapKeepsHeightsCompassPaintSeaAndHoles) {
  const MapRef map = create();
  const Bounds bounds = map->info(report).bounds;
  EXPECT_NEAR(bounds.max[1], tile_size, 1e-9);
  EXPECT_NEAR(bounds.min[0], -tile_size, 1e-9);
  EXPECT_NEAR(map->probe({0, -tile_size}, {}, report).height.value(), 31 * cell_size, 1e-3);  // The north-east corner.
  EXPECT_NEAR(probe(map, {77.3, 20.9}).height.value(), (77.3 / 8 + 20.9 / 32 - 5) * cell_size, 1e-3);
  EXPECT_THAT(probe(map, {200, 64}).surface, test::HasSubstr("Rock"));
  EXPECT_EQ(probe(map, {10, 10}).liquid.value().kind, LiquidKind::ocean);
  EXPECT_FALSE(probe(map, {38, 10}).liquid);
  EXPECT_TRUE(probe(map, {100.2, 51.9}).hole);
  EXPECT_FALSE(probe(map, {-0.1, 5}).height);
  EXPECT_THAT(codes_of(map->check(report)), testing::ElementsAre("no_area"));
  const PackedNormal normal = tile_in(tile_path(32, 32)).chunks[0].normals[0];
  EXPECT_EQ(normal, PackedNormal(-4, 16, 126));  // Leans south and west.

  const Terrain back = map->sample({100, 50, {40, 2}}, report);
  EXPECT_NEAR(back.heights[back.index(28, 0)], 16 + 50.0 / 32 - 5, 1e-5);
  EXPECT_EQ(std::ranges::count(back.holes, 1), 1);
  EXPECT_EQ(back.palette[back.surfaces.back()].kind, SurfaceClass::rock);
}

TEST_F(WowMaps, AnEditThatChangesNothingSavesTheSameBytes) {
  write_file(folder / "World/Maps/Isle/Isle_occ.wdt", "kept");
  write_file(folder / "World/Maps/Isle/Isle_old.wdt", "another map");
  create()
      ->with(height_edit([](double, double, double z) { return z; }), report)
      ->save(folder / "out/Copy.wdt", report);
  for (const char* ending : {".wdt", ".wdl", "_31_32.adt", "_32_32.adt", "_occ.wdt"}) {
    EXPECT_EQ(read_file(folder / fmt::format("out/Copy{}", ending)),
              read_file(wdt.parent_path() / fmt::format("Isle{}", ending)));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "out/Copy_old.wdt"));
}

TEST_F(WowMaps, AStepFunctionOpensNoCrackBetweenCopiesThatDifferByRounding) {
  create_with_objects();
  TileFiles east = samples::tile_files();
  for (const Chunk& chunk : read_adt(east).chunks) patch(east.root.bytes, chunk.base_offset, 9.5001F);
  write_file(tile_path(33, 32), east.root.bytes);
  const auto cliff = [](double x, double y, double z) {
    return z * cell_size > 10.00005 ? 30 + std::sin(x + y) : 0.1 * y;
  };
  open(wdt)->with(height_edit(cliff), report)->save(wdt, report);
  const Tile a = tile_in(tile_path(32, 32));
  const Tile b = tile_in(tile_path(33, 32));
  for (int row = 0; row < tile_cells; ++row) {
    const Chunk& west = a.chunks[row / 8 * 16 + 15];
    EXPECT_EQ(west.heights[corner_vertex(8, row % 8)], b.chunks[row / 8 * 16].heights[corner_vertex(0, row % 8)]);
    EXPECT_EQ(west.normals[corner_vertex(8, row % 8)], b.chunks[row / 8 * 16].normals[corner_vertex(0, row % 8)]);
  }
}

TEST_F(WowMaps, AnObjectsTraitsFollowItsTiltAndFlags) {
  const size_t before = create_with_objects()->objects(report).at(0).traits;
  const Bytes original = read_file(tile_path(32, 32));
  const size_t record = Sections(Reader(original, "")).require("MDDF").file_offset();
  for (const size_t field : {23, 31, 34}) {
    Bytes bytes = original;
    bytes[record + field] = 0x41;
    write_file(tile_path(32, 32), bytes);
    EXPECT_NE(open(wdt)->objects(report).at(0).traits, before);
  }
}

TEST_F(WowMaps, ObjectsRiseWithTheGroundAlikeInEveryTile) {
  const MapRef map = create_with_objects();
  EXPECT_EQ(map->info(report).details["doodads"].number(), 1);
  map->with(height_edit([](double x, double, double z) { return z + x; }), report)->save(wdt, report);
  for (const int column : {32, 33}) {
    const Tile tile = tile_in(tile_path(column, 32));
    EXPECT_NEAR(tile.placements[0].position().z, 12 + 30, 0.01);
    EXPECT_NEAR(tile.placements[1].position().z, 10 + 540, 0.01);
    EXPECT_NEAR(tile.placements[1].box.max.y, 30 + 540, 0.01);
  }
}

TEST_F(WowMaps, RaisingASplitTileTouchesOnlyHeights) {
  const TileFiles files = samples::tile_files({.fine_holes = 1}, true);
  write_file(folder / "a_32_32.adt", files.root.bytes);
  write_file(folder / "a_32_32_tex0.adt", files.textures->bytes);
  write_file(folder / "a_32_32_obj0.adt", files.objects->bytes);
  open(folder / "a_32_32.adt")
      ->with(height_edit([](double, double, double z) { return z + 6; }), report)
      ->save(folder / "b.adt", report);
  Bytes expected = files.root.bytes;
  for (const Chunk& chunk : read_adt(files).chunks) {
    patch(expected, chunk.base_offset, 35.0F);
    patch(expected, chunk.heights_offset, std::array<float, chunk_vertices>{});
  }
  EXPECT_TRUE(read_file(folder / "b.adt") == expected);
  EXPECT_EQ(read_file(folder / "b_tex0.adt"), files.textures->bytes);
  EXPECT_NEAR(open(folder / "b.adt")->objects(report).at(0).position[2], 37, 1e-3);
}

TEST_F(WowMaps, SavingInPlaceRebuildsTheHorizonAndAppliesEditsOnce) {
  const MapRef raised = create()->with(height_edit([](double, double, double z) { return z + 24; }), report);
  raised->save(wdt, report);
  raised->save(wdt, report);
  EXPECT_NEAR(probe(raised, {40, 0}).height.value(), 100, 1e-3);
  EXPECT_EQ(Wdl(read_file(Path(wdt).replace_extension(".wdl")), "").heights({32, 31}).value()[16 * 17 + 5], 100);
}

TEST_F(WowMaps, HeightsPastTheFormatAreClamped) {
  create({128, 128})
      ->with(height_edit([](double x, double y, double z) { return x + y == 0 ? 1e9 : z; }), report)
      ->save(wdt, report);
  EXPECT_THAT(test::warnings_of(report, "clamped"), test::HasSubstr("1 vertices"));
  EXPECT_EQ(open(wdt)->info(report).bounds.max[2], height_limit);
}

TEST_F(WowMaps, ADamagedTileIsAGapButStopsAnEditWhole) {
  create({384, 128});
  std::filesystem::resize_file(tile_path(33, 32), 50000);
  std::filesystem::remove(tile_path(32, 32));
  const Bytes before = read_file(tile_path(31, 32));
  const MapRef map = open(wdt);
  const SceneRef scene = map->scene(report);
  EXPECT_FALSE(scene->load(0, report).instances.empty());
  EXPECT_TRUE(scene->load(1, report).instances.empty());
  EXPECT_THAT(test::warnings_of(report, "bad_tile"), test::HasSubstr("Isle_33_32.adt at 0x"));
  EXPECT_THAT(test::warnings_of(report, "missing_tile"), test::HasSubstr("Isle_32_32.adt"));
  EXPECT_THAT(codes_of(map->check(report)), testing::ElementsAre("missing_tile", "bad_tile", "no_area"));
  EXPECT_THROW(open(tile_path(33, 32)), Error);
  EXPECT_THROW(map->with(height_edit([](double, double, double) { return 1; }), report)->save(wdt, report), Error);
  EXPECT_EQ(read_file(tile_path(31, 32)), before);
}

TEST_F(WowMaps, CheckFindsCracksAndAStaleHorizon) {
  create();
  const Path east = tile_path(32, 32);
  open(east)->with(height_edit([](double, double, double z) { return z + 5; }), report)->save(east, report);
  EXPECT_THAT(codes_of(open(wdt)->check(report)), testing::ElementsAre("stale_wdl", "seam", "no_area"));
}

TEST_F(WowMaps, OpensByNameWithPaddedNumbersInAnyCase) {
  Vfs data;
  data.mount(memory_archive("patch.mpq", {{"world\\maps\\AZ\\az.wdt", write_wdt({0, {{1, 2}}})},
                                          {"World/Maps/Az/Az_02_01.ADT", samples::tile_files().root.bytes}}));
  EXPECT_EQ(game().open_named("Az", data, {}, report)->info(report).details["tiles"].number(), 1);
  EXPECT_EQ(game().open_named("Kalimdor", data, {}, report), nullptr);
}

TEST_F(WowMaps, BothIndexSetsLeaveOutHolesAndGlossComesFromTheTwin) {
  write_file(folder / "T/GRASS.blp", encode_blp2(Image(4, 4, {0, 255, 0, 255}), false));
  write_file(folder / "T/rock_S.blp", encode_blp2(Image(4, 4, {90, 90, 90, 60}), true));
  const MapRef map = create_with_objects(
      {.holes = 0x100, .layers = {{}, {1, 0x100, 0}}, .alpha = Bytes(4096, 50), .mclq = samples::mclq_record()});
  const Region region = map->scene(report)->load(0, report);
  const Model& ground = *region.instances.at(0).model;
  EXPECT_EQ(ground.parts[0].indices.count, 60U * 4 * 3);
  EXPECT_EQ(ground.parts[0].coarse.count, 60U * 2 * 3);
  EXPECT_EQ(ground.parts[1].indices.count, 256U * 3);
  for (size_t i = 0; i < ground.mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return ground.mesh.positions[ground.mesh.indices[i + k]]; };
    ASSERT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
  }
  EXPECT_EQ(ground.mesh.uv_sets[0][8], Vec2(8, 0));  // Eight repeats a chunk.
  const auto& splat = std::get<Splat>(ground.parts[0].material->shading);
  EXPECT_EQ(splat.layers.at(0).texture->image.pixels[0].a, 0);
  EXPECT_EQ(splat.layers.at(1).texture->image.pixels[0].a, 60);
  EXPECT_EQ(splat.weights->image.at(3, 3), Rgba(50, 0, 0, 255));

  const Model& liquids = *region.instances.at(16).model;
  EXPECT_EQ(std::get<Stages>(liquids.parts.at(0).material->shading).stages[0].frames.size(), 30U);
  EXPECT_EQ(liquids.parts.at(1).material->liquid->kind, LiquidKind::lava);
  EXPECT_EQ(liquids.mesh.depths[0], 2);
  EXPECT_EQ(probe(map, {0.5, 127.5}).liquid.value().height, 12);
  EXPECT_FALSE(probe(map, {2.5, 127.5}).liquid);
}

TEST_F(WowMaps, TheGamesOwnRipplesAreAddedOverATint) {
  for (int frame = 1; frame <= 3; ++frame)
    write_file(folder / fmt::format("XTextures/river/lake_a.{}.blp", frame),
               encode_blp2(Image(4, 4, Rgba(frame)), true));
  const Region region = create_with_objects({.mclq = samples::mclq_record()})->scene(report)->load(0, report);
  const auto& stages = std::get<Stages>(region.instances.at(16).model->parts.at(0).material->shading).stages;
  ASSERT_EQ(stages.size(), 2U);
  EXPECT_TRUE(stages[0].frames.empty());
  EXPECT_EQ(stages[1].blend, blend_add);
  ASSERT_EQ(stages[1].frames.size(), 3U);
  EXPECT_EQ(frame_at(stages[1], 1.5 / 24)->name, "xtextures/river/lake_a.2.blp");
}

TEST_F(WowMaps, ProbeFollowsTheFourTrianglesOfACell) {
  const auto spike = [](double x, double y, double) { return x == 0.5 && y == 0.5 ? 6 : 0; };
  const MapRef map = create({128, 128})->with(height_edit(spike), report);
  EXPECT_NEAR(probe(map, {0.5, 0.5}).height.value(), 25, 1e-6);
  EXPECT_NEAR(probe(map, {0.4, 0.1}).height.value(), 5, 1e-6);
  EXPECT_NEAR(probe(map, {0.8, 0.6}).height.value(), 10, 1e-6);
  EXPECT_FALSE(map->probe(map->frame().to_world({0.5, 0.5}), 24, report).height);
}

TEST_F(WowMaps, AWideMapStreamsAndHasAHorizon) {
  const SceneRef scene = create({384, 128})->scene(report);
  EXPECT_FLOAT_EQ(scene->info().streaming_tile_size, static_cast<float>(tile_size));
  EXPECT_LT(scene->info().detail.fine_distance, scene->info().detail.shaded_distance);
  EXPECT_EQ(scene->horizon({0, 0, 0}, report)->parts.size(), 3U);
}

TEST_F(WowMaps, RealTilesMatchAnIndependentReader) {
  SKIP_WITHOUT_CORPUS();
  const Value expected = Value::from_json(read_text_file(test::corpus() / "wow/expected.json"), "expected.json");
  for (const auto& [name, want] : expected["adt"].members()) {
    const MapInfo info = open(test::corpus() / "wow" / name)->info(report);
    EXPECT_NEAR(info.bounds.max[2], want["max_height"].number(), 0.002) << name;
    EXPECT_EQ(info.details["hole_cells"], want["hole_cells"]) << name;
    EXPECT_EQ(info.details["doodads"], want["doodads"]) << name;
    EXPECT_EQ(info.details["buildings"], want["wmos"]) << name;
    EXPECT_EQ(info.details["liquid_chunks"], want["liquid"]["chunks"]) << name;
  }
}

}  // namespace
}  // namespace orogen::wow
