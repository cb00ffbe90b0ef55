// Triangulating a grid beside meshoptimizer, and how conversions grow with the area.
#include <meshoptimizer.h>

#include <ctime>

#include "harness.h"
#include "orogen/formula.h"
#include "orogen/value.h"
#include "terrain/triangulate.h"

namespace orogen::bench {
namespace {

constexpr GridSize raced_grid{2048, 2048};
constexpr const char* mountains = "40*ridged(x/500.0, y/500.0, 8) + 25*fbm(x/700.0, y/700.0, 3)";

// The greatest vertical distance of a grid vertex from a triangle over it.
double vertical_error(std::span<const Vec3> grid, std::span<const uint32_t> indices) {
  double worst = 0;
  for (size_t i = 0; i < indices.size(); i += 3) {
    const std::array<DVec3, 3> corners{grid[indices[i]], grid[indices[i + 1]], grid[indices[i + 2]]};
    const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const glm::ivec2 low = glm::min(corners[0], glm::min(corners[1], corners[2]));
    const glm::ivec2 high = glm::max(corners[0], glm::max(corners[1], corners[2]));
    for (int y = low.y; y <= high.y && normal.z > 0; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const DVec3 point = grid[y * (raced_grid.width + 1) + x];
        const auto inside = [&](int k) {
          return glm::cross(corners[(k + 1) % 3] - corners[k], point - corners[k]).z >= 0;
        };
        if (inside(0) && inside(1) && inside(2))
          worst = std::max(worst, std::abs(glm::dot(point - corners[0], normal)) / normal.z);
      }
    }
  }
  return worst;
}

void race_triangulation() {
  Report report;
  std::vector<double> values(raced_grid.vertex_count());
  Formula::parse(mountains, report).evaluate(raced_grid, {0, 0, raced_grid}, values);
  const std::vector<float> heights(values.begin(), values.end());
  const GridMesh whole = whole_grid(raced_grid);
  std::vector<Vec3> grid;
  grid.reserve(heights.size());
  for (const glm::ivec2 vertex : whole.vertices) grid.emplace_back(vertex, heights[grid.size()]);
  const size_t triangles = whole.indices.size() / 3 / 20;

  GridMesh ours;
  const double seconds = measure([&] { ours = triangulate(heights, raced_grid, 0, triangles); }).cpu_seconds;
  for (uint32_t& index : ours.indices) index = ours.vertices[index].y * (raced_grid.width + 1) + ours.vertices[index].x;
  std::vector<uint32_t> theirs(whole.indices.size());
  const std::clock_t start = std::clock();  // Once is long enough.
  theirs.resize(meshopt_simplify(theirs.data(), whole.indices.data(), whole.indices.size(), &grid[0].x, grid.size(),
                                 sizeof(Vec3), 3 * triangles, 1, 0, nullptr));
  const double their_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  figure("Triangulate 2049x2049 to 5% of its triangles", seconds, "s");
  at_least("... against meshoptimizer", their_seconds / seconds, 5, "x");
  at_most("... greatest vertical error, over meshoptimizer's",
          vertical_error(grid, ours.indices) / vertical_error(grid, theirs), 1, "x");
}

void measure_growth() {
  std::vector<std::string> maps;
  for (const char* cells : {"512x512", "2048x1280"}) {
    maps.push_back((scratch() / fmt::format("convert{0}/convert{0}.wdt", maps.size())).string());
    run_orogen({"generate", mountains, "--cells", cells, "--sea-level", "-30", "-o", maps.back()});
  }
  for (const std::string out : {"heights.r32", "map.txt", "mesh.glb"}) {
    const Cost small = run_orogen({"convert", maps[0], "-o", (scratch() / out).string()});
    const Cost large = run_orogen({"convert", maps[1], "-o", (scratch() / out).string()});
    at_most(fmt::format("WoW to {}, 160 tiles against 16: time", out), large.cpu_seconds / small.cpu_seconds, 12, "x");
    if (out != "map.txt") at_most("... peak memory", large.peak_mib / small.peak_mib, 1.5, "x");
  }
}

void weigh_forest() {
  const std::string map = (scratch() / "forest.w3x").string();
  const Path mesh = scratch() / "forest.glb";
  run_orogen({"generate", "0", "--cells", "256x256", "--do", "scatter trees spacing=2", "-o", map});
  const size_t trees = Value::from_json(run_orogen({"objects", map, "--json"}).output, map)["objects"].items().size();
  run_orogen({"convert", map, "-o", mesh.string()});
  const auto with_trees = static_cast<double>(std::filesystem::file_size(mesh));
  run_orogen({"convert", map, "--do", "remove doodad", "-o", mesh.string()});
  const double added = with_trees - static_cast<double>(std::filesystem::file_size(mesh));
  at_most("What 10,000 trees add to a .glb", added / static_cast<double>(trees) * 1e4 / 1e6, 2, "MB");
}

const Registration forest_weight_benchmark("glb-forest", weigh_forest);
const Registration triangulate_benchmark("triangulate", race_triangulation);
const Registration convert_benchmark("convert", measure_growth);

}  // namespace
}  // namespace orogen::bench
