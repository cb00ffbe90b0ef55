#include "support/support.h"
#include "terrain/decimate.h"
#include "terrain/triangulate.h"

namespace orogen {
namespace {

constexpr GridSize hill_cells{48, 33};

float hill_at(glm::ivec2 at) {
  return 6 * value_noise(Vec2(at) / 13.0F) + 0.3F * value_noise(Vec2(at) / 2.0F) + (at.x > 30 ? 4.0F : 0.0F);
}

std::vector<Vec3> on_hills(std::span<const glm::ivec2> vertices) {
  std::vector<Vec3> positions;
  for (const glm::ivec2 at : vertices) positions.emplace_back(at, hill_at(at));
  return positions;
}

struct Fit {
  float area = 0;
  float error = 0;
};

// Measures a mesh against every vertex of the grid under it.
Fit fit_of(std::span<const Vec3> positions, std::span<const uint32_t> indices) {
  Fit fit;
  for (size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 a = positions[indices[i]];
    const Vec3 normal = glm::cross(positions[indices[i + 1]] - a, positions[indices[i + 2]] - a);
    EXPECT_GT(normal.z, 0);
    fit.area += normal.z / 2;
    Box box;
    for (size_t k = 0; k < 3; ++k) box.add(positions[indices[i + k]]);
    for (int y = static_cast<int>(box.min.y); y <= static_cast<int>(box.max.y); ++y) {
      for (int x = static_cast<int>(box.min.x); x <= static_cast<int>(box.max.x); ++x) {
        const Vec3 point(x, y, hill_at({x, y}));
        const auto left_of = [&](size_t k) {
          return glm::cross(positions[indices[i + (k + 1) % 3]] - positions[indices[i + k]],
                            point - positions[indices[i + k]])
                     .z >= 0;
        };
        if (left_of(0) && left_of(1) && left_of(2))
          fit.error = std::max(fit.error, std::abs(glm::dot(point - a, normal)) / normal.z);
      }
    }
  }
  return fit;
}

TEST(Triangulate, CoversTheGridWithinTheErrorThatItStates) {
  std::vector<float> heights;
  for (const glm::ivec2 at : whole_grid(hill_cells).vertices) heights.push_back(hill_at(at));
  for (const float limit : {0.0F, 0.1F, 0.7F, 100.0F}) {
    const GridMesh mesh = triangulate(heights, hill_cells, limit);
    const Fit fit = fit_of(on_hills(mesh.vertices), mesh.indices);
    EXPECT_EQ(fit.area, 48 * 33);
    EXPECT_LE(mesh.error, limit);
    EXPECT_NEAR(fit.error, mesh.error, 1e-4);
  }
  EXPECT_THAT(triangulate(heights, hill_cells, 0, 200).indices.size() / 3,
              testing::AllOf(testing::Ge(198U), testing::Le(200U)));
  EXPECT_EQ(triangulate(std::vector<float>(heights.size(), 7), hill_cells, 0).indices.size(), 6U);
}

TEST(Decimate, KeepsHolesAndOutlineAndStaysWithinTheError) {
  GridMesh grid = whole_grid(hill_cells);
  grid.indices.erase(grid.indices.begin() + 6 * 500, grid.indices.begin() + 6 * 503);
  const std::vector<Vec3> positions = on_hills(grid.vertices);
  for (const float limit : {0.05F, 0.6F}) {
    const std::vector<uint32_t> kept = decimate(positions, grid.indices, limit);
    const Fit fit = fit_of(positions, kept);
    EXPECT_EQ(fit.area, 48 * 33 - 3);
    EXPECT_LE(fit.error, limit + 1e-4F);
    EXPECT_LT(kept.size(), grid.indices.size() / (limit > 0.5F ? 5 : 1));
    for (uint32_t edge = 0; edge <= 48; ++edge) EXPECT_THAT(kept, testing::Contains(edge));
  }
}

}  // namespace
}  // namespace orogen
