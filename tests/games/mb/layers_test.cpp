#include "world_maps.h"

namespace orogen::mb {
namespace {

using MeshLayers = WorldMaps;

// Two sheets of faces over the same square, one of snow above one of plain.
constexpr std::string_view two_sheets = "6\n0 0 1\n8 0 1\n0 8 1\n0 0 5\n8 0 5\n0 8 5\n2\n3 0 3 0 1 2\n4 0 3 3 4 5\n";

TEST_F(MeshLayers, SpacingIsTheUsualEdgeInCells) {
  const MapRef map = open(as_text(write_map_text(grid_mesh(8, 3))), "map.txt", {.cell_size = 2});
  EXPECT_DOUBLE_EQ(map->layer_info(Layer::height).value().spacing, 1.5);
  EXPECT_THAT(test::error_of([&] { std::ignore = map->read(Layer::tint, report); }), HasSubstr("has no tint"));
}

TEST_F(MeshLayers, ReadingAndWritingBackChangesNoByte) {
  for (const std::string_view text : {small_map, two_sheets}) {
    const MapRef first = open(text);
    MapRef map = open(text);
    for (const LayerInfo& info : map->layers())
      map = map->with({info.layer, first->read(info.layer, report), all_over()}, report);
    EXPECT_EQ(saved(map), text);
  }
}

TEST_F(MeshLayers, TwinsOverOnePointAreToldApart) {
  const MapRef map = open(two_sheets);
  EXPECT_EQ(saved(map->with(heights([](DVec2, double z) { return 2 * z; }, disc({0, 0}, 1)), report)),
            replaced(replaced(two_sheets, "\n0 0 1", "\n0 0 2.000000"), "\n0 0 5", "\n0 0 10.000000"));
  const FieldRef height = map->field(Layer::height, report);
  EXPECT_EQ(height->at({0, 0}), 5);
  EXPECT_EQ(height->values(PointList{{0}, {0}, {1.2}})[0], 1);
  EXPECT_EQ(height->values(PointList{{0}, {0}, {}, {0}})[0], 1);
  EXPECT_EQ(height->values(PointList{{0}, {0}, {}, {1}})[0], 5);  // That site lies elsewhere.
  EXPECT_FALSE(has_value(height->at({7, 7})));
}

TEST_F(MeshLayers, HeightsMixByWeightAndAreClamped) {
  const MapRef map = open(grid_mesh(4, 1));
  EXPECT_EQ(at(map->with(raising(2, constant_field(0.25)), report), 1, 1).height, 1.5);
  EXPECT_EQ(at(map->with(raising(INFINITY), report), 1, 1).height, 1e6);
  EXPECT_THAT(test::warnings_of(report, "clamped"), HasSubstr("25 vertices"));
}

TEST_F(MeshLayers, PaintLeavesWaterUnlessItIsWater) {
  const MapRef map = open(small_map);
  const MapRef snowy =
      map->with({Layer::surface, constant_field(SurfaceMix(interned({SurfaceClass::snow}))), all_over()}, report);
  EXPECT_EQ(saved(snowy),
            replaced(replaced(replaced(small_map, "  3 0  3", "  4 0  3"), "\n3 0 3", "\n4 0 3"), "2 7 4", "4 7 4"));
  const MapRef bridged = map->with(painting(bridge, disc({11, 5}, 2)), report);
  EXPECT_EQ(saved(bridged), replaced(small_map, "8 0 3", "7 0 3"));
  EXPECT_EQ(at(bridged->with(painting(snow), report), 11, 5).surface, "bridge");
  EXPECT_EQ(at(map, 11, 5).walkable, false);
  EXPECT_EQ(at(bridged, 11, 5).walkable, true);
}

TEST_F(MeshLayers, PaintingHalfOfAPolygonCutsItInTwo) {
  const MapRef map = open(small_map)->with(painting(desert, disc({18, 2}, 3)), report);
  EXPECT_THAT(saved(map), testing::EndsWith("8 0 3 1 6 5\r\n5 7 3 2 3 7\r\n2 0 3 2 7 6\r\n "));
  EXPECT_EQ(mesh_of(map).faces.size(), 6U);
}

TEST_F(MeshLayers, SurfacesAreKnownByTheGamesNames) {
  const MapRef map = open(small_map);
  EXPECT_EQ(map->surface_named("Snow_Forest", report), surface_of(snow_forest));
  EXPECT_FALSE(map->surface_named("moss", report));
}

TEST_F(MeshLayers, ChangesAreFoundTightlyInAnotherVersionAndInAnotherFile) {
  const MapRef map = open(grid_mesh(40, 1));
  const MapRef edited =
      map->with(raising(1, disc({10, 10}, 0.5)), report)->with(painting(snow, disc({30, 20}, 1)), report);
  for (const MapRef& after : {edited, open(saved(edited), "other.txt")}) {
    const Extents changed = after->changed_since(*map, report);
    ASSERT_EQ(changed.size(), 2U);
    EXPECT_LT(glm::distance(changed[0].low, DVec2(9, 9)) + glm::distance(changed[0].high, DVec2(11, 11)), 1e-4);
    EXPECT_LT(glm::distance(changed[1].low, DVec2(29, 19)) + glm::distance(changed[1].high, DVec2(31, 21)), 1e-4);
  }
  EXPECT_THAT(map->with(raising(0), report)->changed_since(*map, report), testing::IsEmpty());
}

TEST_F(MeshLayers, MirrorsKeepFacesUpAndUndoThemselves) {
  const MapRef map = open(small_map);
  const MapRef mirrored = map->reoriented(mirror_x, report);
  EXPECT_EQ(at(mirrored, 9, 5).surface, "river");
  EXPECT_THAT(test::codes_of(mirrored->check(report)), testing::ElementsAre("polygon_face"));
  EXPECT_EQ(saved(mirrored->reoriented(mirror_x, report)), small_map);

  MapRef turned = map->reoriented(quarter_turn, report);
  EXPECT_EQ(turned->cells(), (GridSize{10, 20}));
  EXPECT_EQ(at(turned, 15, 15).height, 3);
  for (int i = 0; i < 3; ++i) turned = turned->reoriented(quarter_turn, report);
  EXPECT_EQ(saved(turned), small_map);
}

TEST_F(MeshLayers, AnObjKeepsItsTextureCoordinatesWhenPaintedOrMirrored) {
  constexpr std::string_view obj =
      "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\nvt 0 0\nusemtl water\nf 1/1 2/1 3/1\nusemtl Plain.001\nf 1/1 3/1 4/1 # "
      "west\n";
  const MapRef map = open(obj, "a.obj");
  EXPECT_EQ(saved(map->with(painting(water), report), "b.obj"),
            replaced(obj, "f 1/1 3/1 4/1", "usemtl water\nf 1/1 3/1 4/1\nusemtl Plain.001"));
  const MapRef mirrored = map->reoriented(mirror_x, report);
  EXPECT_THAT(saved(mirrored, "b.obj"),
              HasSubstr("v 0.000000 0 -4\nv 4.000000 0 -4\nvt 0 0\nusemtl water\nf 1/1 3/1 2/1\n"));
  EXPECT_EQ(saved(mirrored->reoriented(mirror_x, report), "b.obj"), obj);
}

TEST_F(MeshLayers, ALakeCutIntoAnObjOpensAgain) {
  const MapRef map = open(saved(open(grid_mesh(8, 3)), "a.obj"), "a.obj")->with(flooding(2, disc({12, 12}, 5)), report);
  const MapRef again = open(saved(map, "b.obj"), "b.obj");
  EXPECT_EQ(again->info(report).details, map->info(report).details);
  EXPECT_EQ(at(again, 16.5, 12).liquid.value().height, 2);
  EXPECT_FALSE(at(again, 17.5, 12).liquid);
}

}  // namespace
}  // namespace orogen::mb
