#include <map>
#include <set>

#include "world_maps.h"

namespace orogen::mb {
namespace {

class MeshWater : public WorldMaps {
 protected:
  // Every face is up and no sliver, and every edge inside the square has two.
  static void expect_sound(const WorldMesh& mesh, double side) {
    std::map<uint64_t, int> uses;
    double area = 0;
    double least_angle = 180;
    for (const Triangle& triangle : mesh.triangles()) {
      area += mesh.area_vector(triangle.corners).z / 2;
      for (int i = 0; i < 3; ++i) {
        const auto corner = [&](int step) { return DVec2(mesh.vertices[triangle.corners[(i + step) % 3]]); };
        const DVec2 a = corner(1) - corner(0);
        const DVec2 b = corner(2) - corner(0);
        least_angle = std::min(least_angle, glm::degrees(std::atan2(cross_2d(a, b), glm::dot(a, b))));
        ++uses[edge_key(triangle.corners[i], triangle.corners[(i + 1) % 3])];
      }
    }
    EXPECT_NEAR(area, side * side, 1e-3);
    EXPECT_GT(least_angle, 5);
    for (const auto& [edge, count] : uses) {
      const DVec2 middle = (mesh.vertices[edge >> 32] + mesh.vertices[edge & UINT32_MAX]) / 2.0;
      const bool is_outline = std::min({middle.x, middle.y, side - middle.x, side - middle.y}) == 0;
      ASSERT_EQ(count, is_outline ? 1 : 2);
    }
  }

  // How far from the true bank a point can be and yet be on its wrong side. `depth` is the distance inside the water.
  double worst_miss(const MapRef& map, double side, const std::function<double(DVec2)>& depth) {
    constexpr int steps = 400;
    double worst = 0;
    for (int i = 0; i < steps * steps; ++i) {
      const DVec2 place = (DVec2(glm::ivec2(i % steps, i / steps)) + 0.5) * (side / steps);
      if (at(map, place.x, place.y).liquid.has_value() != (depth(place) > 0))
        worst = std::max(worst, std::abs(depth(place)));
    }
    return worst;
  }

  static Edit stream(const std::function<double(DVec2)>& depth) {
    const auto level = field_by_point([](DVec2 at) { return LiquidFill::of(LiquidKind::water, 0.9 - at.x / 100); });
    return {Layer::liquid, level, field_by_point([depth](DVec2 at) { return std::clamp(0.5 + depth(at), 0.0, 1.0); })};
  }

  // Both sides against `base`, as the merge of maps does it.
  MapRef merged(const MapRef& base, const MapRef& ours, const MapRef& theirs) {
    return ours->merged_rest(*base, *theirs, conflicts, report);
  }

  std::vector<Conflict> conflicts;
};

TEST_F(MeshWater, ARoundLakeHasARoundBankAndItsLevel) {
  for (const double radius : {0.8, 2.0, 7.3, 20.0}) {
    const DVec2 middle(29.3, 31.1);
    const MapRef map = open(grid_mesh(20, 3))->with(flooding(1.5, disc(middle, radius)), report);
    expect_sound(mesh_of(map), 60);
    EXPECT_LT(worst_miss(map, 60, [&](DVec2 at) { return radius - glm::distance(at, middle); }), 0.35) << radius;
    EXPECT_EQ(at(map, middle.x + 0.8 * radius, middle.y).liquid.value().height, 1.5);
  }
}

TEST_F(MeshWater, StillWaterEndsWhereTheGroundCrossesItsLevel) {
  const MapRef map = open(grid_mesh(20, 3, [](DVec2 at) { return at.x / 10 + at.y / 23; }));
  const MapRef sea = map->with(flooding(3.1, all_over(), LiquidKind::ocean), report);
  expect_sound(mesh_of(sea), 60);
  EXPECT_LT(worst_miss(sea, 60, [](DVec2 at) { return (3.1 - at.x / 10 - at.y / 23) / 0.109; }), 0.35);
  EXPECT_EQ(at(sea, 5, 5).surface, "water");
  EXPECT_EQ(saved(sea->with(flooding(3.1, all_over(), LiquidKind::ocean), report)), saved(sea));
  EXPECT_EQ(at(sea->with(flooding(4), report), 5, 5).surface, "water");
}

TEST_F(MeshWater, ARiverIsOneSmoothStripEvenWhenNarrowerThanAFace) {
  for (const double width : {0.6, 1.0, 1.7, 3.0, 6.0}) {
    const auto depth = [width](DVec2 at) {
      return width / 2 - std::abs(at.y - 30.4 - 9 * std::sin(at.x / 7)) / std::hypot(1, 9 * std::cos(at.x / 7) / 7);
    };
    const MapRef map = open(grid_mesh(20, 3))->with(stream(depth), report);
    const WorldMesh mesh = mesh_of(map);
    expect_sound(mesh, 60);
    EXPECT_LT(worst_miss(map, 60, depth), 0.35) << width;
    // The land is parted, and the water is not.
    for (const auto& [belongs, count] : {std::pair(
                                             +[](int32_t code) { return code == river; }, 1),
                                         {+[](int32_t code) { return code == plain; }, 2}}) {
      const std::vector<int> groups = connected_groups(mesh.triangles(), belongs);
      EXPECT_EQ(std::set(groups.begin(), groups.end()).size() - 1, count) << width;
    }
    EXPECT_NEAR(at(map, 44, 30.4).liquid.value().height, 0.46, 1e-5);
  }
}

TEST_F(MeshWater, ALakeInsideOneVastFaceIsFound) {
  WorldMesh mesh = grid_mesh(4, 1);
  mesh.vertices.insert(mesh.vertices.end(), {{10, 0, 1}, {400, 0, 1}, {10, 400, 1}});
  mesh.add_face(plain, std::array<uint32_t, 3>{25, 26, 27});
  const MapRef map = open(mesh)->with(flooding(2, disc({83, 61}, 3)), report);
  EXPECT_TRUE(at(map, 85.5, 61).liquid);
  EXPECT_FALSE(at(map, 86.5, 61).liquid);
  EXPECT_LT(mesh_of(map).faces.size(), 400U);
}

TEST_F(MeshWater, LinesAwayFromALakeKeepTheirText) {
  const std::string text = replaced(replaced(as_text(write_map_text(grid_mesh(20, 3))), ".000000", ""), "\r\n", " \n");
  const std::string after = saved(open(text)->with(flooding(2, disc({30, 30}, 4)), report));
  const std::vector<std::string_view> old_lines = split_lines(text);
  const std::vector<std::string_view> lines = split_lines(after);
  const size_t added = std::stoul(after) - 441;
  size_t changed = 0;
  for (size_t i = 0; i < old_lines.size(); ++i) changed += old_lines[i] != lines[i <= 441 ? i : i + added] ? 1 : 0;
  EXPECT_GT(changed, 10U);
  EXPECT_LT(changed, 70U);
  EXPECT_EQ(after.find('\r'), std::string::npos);
}

TEST_F(MeshWater, DriedFacesBecomeTheLandAround) {
  const MapRef land =
      open(grid_mesh(20, 3))->with(painting(snow), report)->with(painting(desert, disc({0, 30}, 31)), report);
  const MapRef dried = land->with(flooding(2, disc({30, 30}, 15)), report)->with(drying(), report);
  EXPECT_EQ(at(dried, 20, 30).surface, "desert");
  EXPECT_EQ(at(dried, 40, 30).surface, "snow");
  EXPECT_THAT(dried->info(report).details["faces_by_code"].to_json(), testing::Not(HasSubstr("\"8\"")));

  const MapRef island = land->with(flooding(2), report)->with(drying(disc({30, 30}, 7)), report);
  EXPECT_LT(worst_miss(island, 60, [](DVec2 at) { return glm::distance(at, DVec2(30)) - 7; }), 0.35);
  EXPECT_EQ(at(island, 30, 30).surface, "plain");
}

TEST_F(MeshWater, LavaBecomesMountainWithAWarning) {
  EXPECT_EQ(at(open(grid_mesh(4, 3))->with(flooding(2, all_over(), LiquidKind::lava), report), 5, 5).surface,
            "mountain");
  EXPECT_THAT(test::warnings_of(report, "lost"), HasSubstr("lava"));
}

TEST_F(MeshWater, ACopiedLakeKeepsItsBankOnOtherFaces) {
  const MapRef source = open(grid_mesh(20, 3))->with(flooding(1.5, disc({20, 20}, 9)), report);
  const auto liquid = source->field<LiquidFill>(Layer::liquid, report);
  const auto shifted = field_by_point([liquid](DVec2 at) { return liquid->at(at - DVec2(16.3, 17.9)); });
  const MapRef map = open(grid_mesh(20, 3))->with({Layer::liquid, shifted, all_over()}, report);
  EXPECT_LT(worst_miss(map, 60, [](DVec2 at) { return 9 - glm::distance(at, DVec2(36.3, 37.9)); }), 0.5);
}

TEST_F(MeshWater, AMergeTakesTheirCutFacesBesideOurs) {
  const MapRef base = open(grid_mesh(20, 3));
  const Edit our_lake = flooding(2, disc({14, 15}, 6));
  const Edit their_lake = flooding(3, disc({44, 41}, 7));
  const MapRef ours = open(saved(base->with(our_lake, report)), "ours.txt");
  const MapRef theirs = open(saved(base->with(their_lake, report)), "theirs.txt");
  const MapRef map = merged(base, ours, theirs);
  const MapRef both = ours->with(their_lake, report);
  EXPECT_THAT(conflicts, testing::IsEmpty());
  expect_sound(mesh_of(map), 60);
  EXPECT_EQ(map->info(report).details["faces"], both->info(report).details["faces"]);
  EXPECT_EQ(map->info(report).details["vertices"], both->info(report).details["vertices"]);
  EXPECT_EQ(at(map, 50.5, 41).surface, "river");
  EXPECT_EQ(saved(merged(base, base, theirs)), saved(theirs));
  EXPECT_EQ(saved(merged(base, theirs, theirs)), saved(theirs));
  EXPECT_THAT(conflicts, testing::IsEmpty());
}

TEST_F(MeshWater, TwoCutsOfTheSameFacesConflict) {
  const MapRef base = open(grid_mesh(20, 3));
  const MapRef ours = base->with(flooding(2, disc({30, 30}, 7)), report);
  EXPECT_EQ(saved(merged(base, ours, base->with(flooding(2, disc({32, 30}, 7)), report))), saved(ours));
  ASSERT_FALSE(conflicts.empty());
  EXPECT_EQ(conflicts[0].kind, "grid");
}

}  // namespace
}  // namespace orogen::mb
