// Edits of each layer: what is read afterwards, and what the files then hold.
#include <random>

#include "games/wow/edit/relief.h"
#include "games/wow/fixture.h"
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

using test::HasSubstr;
using test::warnings_of;

constexpr DVec2 in_first_chunk(4, 124);

class WowLayers : public WowMaps {
 protected:
  float share(const MapRef& map, DVec2 at, SurfaceClass kind) {
    const SurfaceMix mix = map->field<SurfaceMix>(Layer::surface, report)->at(at);
    float sum = 0;
    for (size_t i = 0; i < SurfaceMix::capacity; ++i)
      sum += mix.surfaces[i] != nullptr && mix.surfaces[i]->kind == kind ? mix.shares[i] : 0;
    return sum;
  }

  // Whether a layer reads the same in both, at points that fall between the sites too.
  bool reads_alike(const MapRef& a, const MapRef& b, Layer layer, const Extent& where) {
    PointList points;
    for (int i = 0; i < 60 * 60; ++i) points.add(where.low + where.size() * DVec2(glm::ivec2(i % 60, i / 60)) / 59.0);
    const double precision = a->layer_info(layer)->precision;
    const auto alike = [&]<class Field>(const Field& field) {
      return std::ranges::equal(field->values(points), std::get<Field>(b->read(layer, report))->values(points),
                                [&](const auto& x, const auto& y) { return !differ(x, y, precision); });
    };
    return std::visit(alike, a->read(layer, report));
  }

  MapRef copied_onto_itself(const MapRef& map, const FieldRef& weight) {
    MapRef copy = map;
    for (const LayerInfo& info : map->layers())
      copy = copy->with({info.layer, map->read(info.layer, report), weight}, report);
    return copy;
  }

  static Bytes chunk_bytes(const Path& path, int index) {
    File file{read_file(path), "a.adt"};
    return AdtEditor(file, AdtForm::single).original_chunk(index).bytes();
  }
};

TEST(Alpha, WeightsSurviveFourBitsOnceTheyHaveBeenThroughThem) {
  std::mt19937 chance(1);  // NOLINT(bugprone-random-generator-seed)
  std::vector<AlphaMap> maps(3);
  for (AlphaMap& map : maps) std::ranges::generate(map, [&] { return chance() % 16 * 17; });
  opacities_to_weights(maps);
  std::vector<AlphaMap> again = maps;
  weights_to_opacities(again);
  for (AlphaMap& map : again) decode_4_bit_alpha(encode_4_bit_alpha(map), map);
  opacities_to_weights(again);
  EXPECT_TRUE(again == maps);
}

TEST(Alpha, RunsReadBackAndStayInTheirRow) {
  AlphaMap map{};
  for (int i = 100; i < 400; ++i) map[i] = static_cast<uint8_t>(i % 7 < 3 ? i : 9);
  AlphaMap back;
  decode_run_length_alpha(encode_run_length_alpha(map), back);
  EXPECT_TRUE(back == map);
  EXPECT_EQ(encode_run_length_alpha(AlphaMap()).size(), 2U * alpha_side);
}

TEST_F(WowLayers, WritingBackWhatWasReadChangesNoByte) {
  samples::FirstChunk first{.holes = 3,
                            .layers = {{}, {1, 0x100, 0}},
                            .alpha = Bytes(2048, 0x3A),
                            .colors = Bytes(580, 90),
                            .mclq = samples::mclq_record()};
  create_with_objects(first);
  TileFiles east = samples::tile_files(first);  // One seam is welded and one is a crack.
  patch(east.root.bytes, read_adt(east).chunks[0].base_offset, 9.5001F);
  patch(east.root.bytes, read_adt(east).chunks[16].base_offset, 12.0F);
  write_file(tile_path(33, 32), east.root.bytes);
  const auto before = files_on_disk();
  const MapRef map = open(wdt);
  const MapRef copy = copied_onto_itself(map, disc({128, 120}, 20));
  EXPECT_THAT(copy->changed_since(*map, report), testing::IsEmpty());
  copy->save(wdt, report);
  EXPECT_TRUE(files_on_disk() == before);
}

TEST_F(WowLayers, ACrackStaysAsWideAsItWas) {
  create_with_objects();
  TileFiles east = samples::tile_files();
  patch(east.root.bytes, read_adt(east).chunks[0].base_offset, 11.5F);
  write_file(tile_path(33, 32), east.root.bytes);
  saved(open(wdt)->with(raising(6), report));
  EXPECT_EQ(tile_in(tile_path(32, 32)).chunks[15].heights[8], 35);
  EXPECT_EQ(tile_in(tile_path(33, 32)).chunks[0].heights[0], 37);
}

TEST_F(WowLayers, NoLayerHasAValueOffTheMap) {
  const MapRef map = create({128, 128});
  for (const LayerInfo& info : map->layers()) {
    const auto check = [&](const auto& field) {
      EXPECT_TRUE(has_value(field->at({128, 0}))) << to_string(info.layer);
      EXPECT_FALSE(has_value(field->at({128.01, 5}))) << to_string(info.layer);
    };
    std::visit(check, map->read(info.layer, report));
  }
  EXPECT_THAT(test::error_of([&] { (void)map->read(Layer::cliff, report); }), HasSubstr("no cliff"));
}

TEST_F(WowLayers, EveryLayerIsSavedAsItIsReadInEveryFormOfTile) {
  for (const bool split : {false, true}) {
    const FieldRef brush = disc({126, 122}, 7, true);
    const auto slope = [](DVec2 at) { return LiquidFill::of(LiquidKind::water, 4 + at.x / 100); };
    const std::array<Edit, 6> edits{{raising(1, brush),
                                     painting({SurfaceClass::snow}, brush),
                                     {Layer::liquid, field_by_point(slope), brush},
                                     {Layer::hole, constant_field(1.0), disc({125, 121}, 1)},
                                     {Layer::tint, constant_field(Tint(200, 90, 10)), brush},
                                     {Layer::area, constant_field(40.0), brush}}};
    const MapRef plain = create_with_objects({}, split);
    const MapRef map = plain->edited(edits, report);
    const MapRef back = saved(map);
    for (const LayerInfo& info : map->layers()) {
      EXPECT_TRUE(reads_alike(map, back, info.layer, Extent::around({128, 118}, 10))) << to_string(info.layer) << split;
      EXPECT_FALSE(reads_alike(plain, back, info.layer, Extent::around({128, 118}, 10)))
          << to_string(info.layer) << split;
    }
    EXPECT_EQ(read_wdt(read_file(wdt), "").flags, Wdt::flag_colors);
  }
}

TEST_F(WowLayers, PaintMixesGraduallyAndLeavesOtherChunksTheirBytes) {
  const MapRef map = create();
  const Bytes far_chunk = chunk_bytes(tile_path(31, 32), 200);
  const Bytes other_tile = read_file(tile_path(32, 32));
  const MapRef painted = saved(map->with(painting({SurfaceClass::snow}, disc({64, 100}, 8, true)), report));
  EXPECT_EQ(share(painted, {64, 100}, SurfaceClass::snow), 1);
  EXPECT_NEAR(share(painted, {70, 100}, SurfaceClass::snow), 0.5, 0.01);
  EXPECT_EQ(share(painted, {72.5, 100}, SurfaceClass::snow), 0);
  EXPECT_EQ(chunk_bytes(tile_path(31, 32), 200), far_chunk);
  EXPECT_EQ(read_file(tile_path(32, 32)), other_tile);

  const Chunk chunk = tile_in(tile_path(31, 32)).chunks[3 * 16 + 8];
  EXPECT_FALSE(chunk.paint.opacities);
  EXPECT_EQ(chunk.paint.layers.at(1).ground_effect, stock_ground_effect(SurfaceClass::snow));
  EXPECT_EQ(chunk.strongest_layers[4], 0x0555);  // Snow in the six western cells.
}

TEST_F(WowLayers, AClassTakesTheMapsOwnTextureWithItsPlants) {
  const MapRef map = create_with_objects({.layers = {{}, {1, 0x100, 0, 77}}, .alpha = Bytes(2048, 0x11)});
  const MapRef painted = saved(map->with(painting({SurfaceClass::rock}, disc({60, 60}, 3)), report));
  EXPECT_EQ(probe(painted, {60, 60}).surface, "t\\Rock.blp");
  const Tile tile = tile_in(tile_path(32, 32));
  EXPECT_EQ(tile.textures.size(), 2U);
  const Paint& paint = tile.chunks[8 * 16 + 7].paint;
  EXPECT_TRUE(paint.opacities);
  EXPECT_EQ(paint.layers.at(1).ground_effect, 77U);
  EXPECT_EQ(map->surface_named("ROCK", report).value().name, "t\\Rock.blp");
  EXPECT_FALSE(map->surface_named("Rok.blp", report));
}

TEST_F(WowLayers, RunLengthAlphaStaysRunLength) {
  const MapRef map = create_with_objects({.layers = {{}, {1, 0x300, 0}}, .alpha = encode_run_length_alpha({50, 50})});
  const MapRef painted = saved(map->with(painting({SurfaceClass::sand}, disc(in_first_chunk, 2)), report));
  EXPECT_EQ(share(painted, in_first_chunk, SurfaceClass::sand), 1);
  const Paint paint = tile_in(tile_path(32, 32)).chunks[0].paint;
  EXPECT_EQ(paint.layers.at(2).flags, 0x300U);
  EXPECT_EQ(paint.weights[0][1], 50);
}

TEST_F(WowLayers, AFifthTextureReplacesTheRarestAndSaysSo) {
  MapRef map = create({128, 128});
  map = map->with(painting({SurfaceClass::sand}, disc({2, 122}, 1.8)), report);
  map = map->with(painting({SurfaceClass::mud}, disc({6, 122}, 0.7)), report);
  map = map->with(painting({SurfaceClass::road}, disc({2, 126}, 1.8)), report);
  EXPECT_EQ(warnings_of(report, "lost"), "");
  map = saved(map->with(painting({SurfaceClass::snow}, disc({6, 126}, 0.5)), report));
  EXPECT_THAT(warnings_of(report, "lost"), HasSubstr("four textures"));
  EXPECT_EQ(share(map, {6, 126}, SurfaceClass::snow), 1);
  EXPECT_EQ(share(map, {6, 122}, SurfaceClass::grass), 1);
  EXPECT_EQ(share(map, {2, 122}, SurfaceClass::sand), 1);
}

TEST_F(WowLayers, ALayerThatIsPaintedOverFreesItsPlace) {
  saved(create({128, 128})->with(painting({SurfaceClass::sand}, disc(in_first_chunk, 7)), report));
  const Paint paint = tile_in(tile_path(32, 32)).chunks[0].paint;
  ASSERT_EQ(paint.layers.size(), 1U);
  EXPECT_EQ(paint.layers[0].surface->kind, SurfaceClass::sand);
  EXPECT_EQ(paint.layers[0].flags, 0U);
}

TEST_F(WowLayers, GroundWithNoTextureCanBePainted) {
  const MapRef map = create_with_objects({.layers = {}});
  EXPECT_EQ(probe(map, in_first_chunk).surface, "");
  EXPECT_EQ(
      probe(saved(map->with(painting({SurfaceClass::grass}, disc(in_first_chunk, 2)), report)), in_first_chunk).surface,
      "t\\Grass.blp");
}

TEST_F(WowLayers, AnOldTileKeepsItsLiquidsInMclq) {
  const MapRef map = create_with_objects({.mclq = samples::mclq_record()});
  const MapRef wet = saved(map->with(flooding(LiquidFill::of(LiquidKind::slime, 6), disc({6, 122}, 1)), report));
  EXPECT_EQ(probe(wet, {6, 122}).liquid.value().kind, LiquidKind::slime);
  EXPECT_EQ(probe(wet, {6, 122}).liquid.value().height, 25);
  EXPECT_EQ(probe(wet, {1.5, 127.5}).liquid.value().kind, LiquidKind::lava);
  File file{read_file(tile_path(32, 32)), "a.adt"};
  const AdtEditor sections(file, AdtForm::single);
  EXPECT_FALSE(sections.has("MH2O"));
  EXPECT_EQ(sections.original_chunk(0).header.flags, 0x34U);
  EXPECT_EQ(sections.original_chunk(0).header.mclq_size, 3U * 804 + 8);
}

TEST_F(WowLayers, FloodingAndDryingAgainGivesTheFirstFiles) {
  const MapRef map = create();
  const auto before = files_on_disk();
  const FieldRef ponds = disc({128, 60}, 6);
  const MapRef wet = saved(map->with(flooding(LiquidFill::of(LiquidKind::water, 30), ponds), report));
  EXPECT_NEAR(probe(wet, {130, 60}).liquid.value().height, 125, 1e-4);
  EXPECT_EQ(probe(wet, {10, 10}).liquid.value().kind, LiquidKind::ocean);
  EXPECT_NE(tile_in(tile_path(32, 32)).chunks[8 * 16].no_clutter[4], 0);
  saved(wet->with(flooding(LiquidFill::dry(), ponds), report));
  EXPECT_TRUE(files_on_disk() == before);
}

TEST_F(WowLayers, ARiverSlopesWithoutAStepAtSeams) {
  const auto river = [](DVec2 at) { return LiquidFill::of(LiquidKind::water, 20 + at.x / 10); };
  const MapRef map = saved(create()->with({Layer::liquid, field_by_point(river), disc({128, 60}, 9)}, report));
  for (const double x : {120.5, 127.999, 128.001, 136.7})
    EXPECT_NEAR(probe(map, {x, 60.3}).liquid.value().height, river({x, 0}).level * cell_size, 1e-3);
}

TEST_F(WowLayers, AnOceanAboveSeaLevelBecomesALake) {
  const MapRef map = create()->with(flooding(LiquidFill::of(LiquidKind::ocean, 30), disc({100, 90}, 3)), report);
  EXPECT_EQ(probe(map, {100, 90}).liquid.value().kind, LiquidKind::water);
  EXPECT_THAT(warnings_of(report, "lost"), HasSubstr("ocean"));
}

TEST_F(WowLayers, AHoleTakesFourCellsUnlessTheChunkHasFineOnes) {
  const MapRef map = create_with_objects({.fine_holes = cell_bit(7, 7)}, true);
  const auto cut = [](DVec2 at) { return Edit{Layer::hole, constant_field(1.0), disc(at, 0.4)}; };
  const MapRef holed = saved(map->with(cut({2.5, 125.5}), report)->with(cut({21, 21}), report));
  EXPECT_EQ(holed->info(report).details["hole_cells"].number(), 2 + 1 + 4);
  EXPECT_TRUE(probe(holed, {2.5, 125.5}).hole);
  EXPECT_TRUE(probe(holed, {20.1, 21.9}).hole);
}

TEST_F(WowLayers, TheHorizonChangesOnlyWhereTheGroundDid) {
  create();
  const Path path = Path(wdt).replace_extension(".wdl");
  Wdl authors(read_file(path), "");
  authors.set_heights({32, 31}, {});
  write_file(path, authors.bytes());
  const MapRef map = open(wdt)->with(raising(24, disc({40, 0}, 1)), report);
  saved(map->with({Layer::hole, constant_field(1.0), disc({12, 124}, 4.5)}, report));
  HorizonHeights expected{};
  expected[16 * 17 + 5] = 100;
  const Wdl wdl(read_file(path), "");
  EXPECT_TRUE(wdl.heights({32, 31}) == expected);
  EXPECT_EQ(wdl.holes({32, 31}), HorizonHoles{2});
}

TEST_F(WowLayers, ANewHillCastsABakedShadowToTheSouthEast) {
  const MapRef map = create_with_objects({.flags = McnkHeader::flag_whole_alpha, .shadow = Bytes(512, 0x0F)});
  const std::optional<ShadowMap> of_trees = tile_in(tile_path(32, 32)).chunks[0].shadow;
  const auto shaded = [&](Cells at) {
    const Footing footing = footing_at(at);
    const glm::ivec2 texel = footing.in_chunk() * 8.0;
    return (tile_in(tile_path(32, 32)).chunks[footing.chunk].shadow.value_or(ShadowMap())[texel.y] >> texel.x & 1) != 0;
  };
  const MapRef hill = saved(map->with(raising(20, disc({60, 68}, 4)), report));
  EXPECT_TRUE(shaded({68, 68}));
  EXPECT_FALSE(shaded({52, 52}));
  EXPECT_FALSE(shaded({82, 82}));
  EXPECT_EQ(tile_in(tile_path(32, 32)).chunks[0].shadow, of_trees);
  saved(hill->with(raising(-20, disc({60, 68}, 4)), report));
  EXPECT_FALSE(shaded({68, 68}));
}

TEST_F(WowLayers, UnknownSectionsSurviveAndOffsetsAreMended) {
  create({128, 128});
  TileFiles files{{read_file(tile_path(32, 32)), "a.adt"}};
  TileEditor editor(files);
  editor.root().set("XTRA", to_bytes("kept"));
  editor.finish();
  write_file(tile_path(32, 32), files.root.bytes);
  const FieldRef brush = disc({60, 60}, 5);
  const std::array<Edit, 3> edits{{painting({SurfaceClass::ice}, brush),
                                   flooding(LiquidFill::of(LiquidKind::lava, 9), brush),
                                   {Layer::tint, constant_field(Tint(0)), brush}}};
  saved(open(wdt)->edited(edits, report));

  const Bytes bytes = read_file(tile_path(32, 32));
  const Reader file(bytes, "a.adt");
  const Sections sections(file);
  EXPECT_EQ(as_text(sections.require("XTRA").rest()), "kept");
  const Reader header = sections.require("MHDR");
  for (const size_t slot : {1, 2, 3, 4, 5, 6, 7, 8, 10})
    EXPECT_TRUE(has_tag(file, header.file_offset() + header.at(4 * slot, 4).u32(), mhdr_slots[slot])) << slot;
  Reader index = sections.require("MCIN");
  for (const size_t offset : sections.offsets_of("MCNK")) {
    const auto entry = index.read<McinEntry>();
    ASSERT_EQ(std::pair(entry.offset, entry.size),
              std::pair(uint32_t(offset), uint32_t(section_at(file, offset).size() + 8)));
    const auto chunk = section_at(file, offset).read<McnkHeader>();
    ASSERT_TRUE(has_tag(file, offset + chunk.mcnr, "MCNR") && has_tag(file, offset + chunk.mcrf, "MCRF") &&
                has_tag(file, offset + chunk.mcse, "MCSE"));
  }
}

TEST_F(WowLayers, ChangesAreFoundInVersionsAndInMapsOpenedApart) {
  const MapRef map = create();
  const MapRef next = map->with(raising(1, disc({40, 40}, 2)), report)
                          ->with(painting({SurfaceClass::ice}, disc({204, 100}, 2)), report);
  next->save(folder / "out/Isle.wdt", report);
  for (const MapRef& other : {next, open(folder / "out/Isle.wdt")})
    EXPECT_EQ(hull_of(other->changed_since(*map, report)), (Extent{{37.5, 37.5}, {208, 104}}));
}

TEST_F(WowLayers, FineChangesCoverWhatATerrainDoesNotShow) {
  const MapRef map = create({128, 128});
  const FieldRef spot = disc({20.5, 20.5}, 0.3);
  for (const Edit& edit :
       {raising(1, spot), painting({SurfaceClass::ice}, spot), Edit{Layer::tint, constant_field(Tint(9)), spot},
        Edit{Layer::area, constant_field(3.0), disc({20, 20}, 1)}}) {
    int found = 0;
    const auto count = [&](const FineChange& change) {
      found += (change.rise != 0) == (edit.layer == Layer::height) ? 1 : -1000;
    };
    map->with(edit, report)->find_fine_changes(*map, count, report);
    EXPECT_EQ(found, edit.layer == Layer::area ? 64 : 1) << to_string(edit.layer);
  }
}

TEST_F(WowLayers, SteepGroundIsNotWalkable) {
  const MapRef map = create({128, 128})->with(raising(9, disc({60, 60}, 3, true)), report);
  EXPECT_EQ(probe(map, {62.2, 60.1}).walkable, false);
  EXPECT_EQ(probe(map, {70, 60}).walkable, true);
}

TEST_F(WowLayers, RealTilesTakeEveryEditAndComeBackFromACopyUnchanged) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name :
       {"northrend/World/Maps/Northrend/Northrend_37_25.adt", "wowser/World/Maps/continent/continent_42_29.adt",
        "wowser/World/Maps/pvpzone/pvpzone_34_30.adt", "aeven/World/Maps/Aeven/Aeven_9_9.adt"}) {
    const MapRef map = open(test::corpus() / "wow" / name);
    EXPECT_THAT(copied_onto_itself(map, everywhere())->changed_since(*map, report), testing::IsEmpty()) << name;
    const FieldRef brush = disc({60, 60}, 14, true);
    const std::array<Edit, 4> edits{{raising(3, brush),
                                     painting({SurfaceClass::lava}, brush),
                                     flooding(LiquidFill::of(LiquidKind::water, 200), brush),
                                     {Layer::tint, constant_field(Tint(30)), brush}}};
    const MapRef edited = map->edited(edits, report);
    const Path out = folder / Path(name).filename();
    edited->save(out, report);
    for (const LayerInfo& info : map->layers())
      EXPECT_TRUE(reads_alike(edited, open(out), info.layer, Extent::of({128, 128}))) << name << to_string(info.layer);
  }
}

}  // namespace
}  // namespace orogen::wow
