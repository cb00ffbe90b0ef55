#include <sstream>

#include "core/text.h"
#include "games/q3/game.h"
#include "plane/plane.h"
#include "support/support.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;

struct SourceSide {
  DVec3 point;
  DVec3 normal;
  std::string shader;
  int flags = 0;
};
using SourceBrush = std::vector<SourceSide>;

// A slope that rises to the east, out of the sea and from sand to grass, with a tree.
struct Source {
  explicit Source(const ShapeOptions& options = {}) {
    Terrain terrain({12, 8});
    for (size_t i = 0; i < terrain.heights.size(); ++i) {
      terrain.heights[i] = 0.25F * static_cast<float>(i % 13) - 0.5F;
      terrain.surfaces[i] = terrain.surface_index({i % 13 < 4 ? SurfaceClass::sand : SurfaceClass::grass});
      terrain.liquids[i] = LiquidKind::ocean;
    }
    write_file(folder / "scripts/shaderlist.txt", std::string("mine"));
    const Object tree{{"", ObjectKind::doodad, "conifer", {-350, -220, -24}}};
    game().create(*plane_for(game(), terrain, options)->with_objects({.added = {tree}}, report),
                  folder / "maps/slope.map", options, report);
    text = read_text_file(folder / "maps/slope.map");
    for (const std::string_view line : split_lines(text)) {
      if (line.starts_with("// brush")) brushes.emplace_back();
      if (line.starts_with("(")) brushes.back().push_back(side_of(line));
    }
  }

  // Coordinates that are not whole fail to be read.
  static SourceSide side_of(std::string_view line) {
    std::istringstream words{std::string(line)};
    std::array<glm::ivec3, 3> points{};
    std::string skipped;
    for (glm::ivec3& point : points) words >> skipped >> point.x >> point.y >> point.z >> skipped;
    SourceSide side{points[0], glm::cross(DVec3(points[2] - points[0]), DVec3(points[1] - points[0]))};
    words >> side.shader >> skipped >> skipped >> skipped >> skipped >> skipped >> side.flags;
    EXPECT_FALSE(words.fail()) << line;
    return side;
  }

  // The shaders of the sides of the brushes around a point.
  [[nodiscard]] std::set<std::string> shaders_at(const DVec3& point, bool structural_only = false) const {
    std::set<std::string> shaders;
    for (const SourceBrush& brush : brushes) {
      const auto holds = [&](const SourceSide& side) { return glm::dot(side.normal, point - side.point) <= 0; };
      if (!std::ranges::all_of(brush, holds) || (structural_only && brush[0].flags != 0)) continue;
      for (const SourceSide& side : brush) shaders.insert(side.shader);
    }
    return shaders;
  }

  test::ScratchFolder folder;
  Report report;
  std::string text;
  std::vector<SourceBrush> brushes;
};

TEST(MapSource, HasDetailGroundBlendsAndWaterInASealedHull) {
  using testing::ElementsAre;
  const Source source;
  EXPECT_THAT(source.shaders_at({10, 20, 64}), ElementsAre("common/caulk", "slope/grass"));
  EXPECT_THAT(source.shaders_at({10, 20, 70}), ElementsAre());
  EXPECT_THAT(source.shaders_at({10, 20, 64}, true), ElementsAre());
  EXPECT_THAT(source.shaders_at({-160, 20, 0}), ElementsAre("common/caulk", "slope/sand_on_grass"));
  EXPECT_THAT(source.shaders_at({-128, 0, 33}), ElementsAre("slope/alpha_0"));
  EXPECT_THAT(source.shaders_at({-192, 0, 17}), ElementsAre());
  EXPECT_THAT(source.shaders_at({-370, 20, -5}), ElementsAre("slope/water_body", "slope/water_surface"));
  for (int corner = 0; corner < 27; ++corner) {
    const glm::ivec3 way(corner % 3 - 1, corner / 3 % 3 - 1, corner / 9 - 1);
    const DVec3 point(way.x * 390, way.y * 262, way.z < 0 ? -100 : way.z > 0 ? 1190 : 500);
    EXPECT_EQ(source.shaders_at(point, true).empty(), corner == 13) << corner;
  }
  EXPECT_THAT(source.text, testing::AllOf(HasSubstr("info_player_deathmatch"), HasSubstr("models/slope/conifer1.md3")));

  const Bytes model = read_file(source.folder / "models/slope/conifer1.md3");
  EXPECT_EQ(Reader(model, "md3").at(104, 4).u32(), model.size());
  EXPECT_EQ(read_text_file(source.folder / "scripts/shaderlist.txt"), "mine\nslope\n");
  const std::string script = read_text_file(source.folder / "scripts/slope.shader");
  EXPECT_THAT(script, HasSubstr("q3map_sun"));
  for (const SourceBrush& brush : source.brushes)
    EXPECT_TRUE(brush[0].shader == "common/caulk" || script.find("textures/" + brush[0].shader + "\n") != script.npos);
  for (const std::string_view word : split_words(script)) {
    if (!word.ends_with(".jpg") && !word.ends_with(".tga")) continue;
    EXPECT_TRUE(std::filesystem::exists(source.folder / word)) << word;
  }
}

TEST(MapSource, IsThinnedByAGreatestError) {
  const Source source({.max_error = 2});
  EXPECT_LT(source.brushes.size(), 20U);
  EXPECT_FALSE(source.shaders_at({10, 20, 64}).empty());
  EXPECT_TRUE(source.shaders_at({10, 20, 70}).empty());
}

}  // namespace
}  // namespace orogen::q3
