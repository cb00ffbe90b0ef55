// Reads the stock map.txt, or without it a generated one of the same size, beside a plain stream reader; and cuts a
// river into it.
#include <fstream>

#include "games/mb/create/thin.h"
#include "games/mb/formats/map_text.h"
#include "games/mb/game.h"
#include "games/mb/ground.h"
#include "harness.h"

namespace orogen::bench {
namespace {

mb::WorldMesh read_with_stream(const Path& path) {
  std::ifstream file(path);
  mb::WorldMesh mesh;
  size_t count = 0;
  file >> count;
  mesh.vertices.resize(count);
  for (DVec3& vertex : mesh.vertices) file >> vertex.x >> vertex.y >> vertex.z;
  file >> count;
  mesh.faces.resize(count);
  mesh.corners.reserve(3 * count);
  for (mb::Face& face : mesh.faces) {
    file >> face.code >> face.first >> face.count;
    for (uint32_t i = 0; i < face.count; ++i) file >> mesh.corners.emplace_back();
  }
  return mesh;
}

// One face wide, winding over 300 units.
void cut_river(const Path& path) {
  Report report;
  const MapRef map = mb::game().open(path, {}, {}, report);
  const DVec2 middle = Extent::of(map->cells()).middle();
  const auto band = [middle](DVec2 at) {
    return std::abs(at.y - middle.y - 12 * std::sin(at.x / 15)) < 1.5 ? 1.0 : 0.0;
  };
  const auto level = [](DVec2 at) { return LiquidFill::of(LiquidKind::water, at.x / 1000); };
  const Edit river{Layer::liquid, field_by_point(level),
                   field_by_point(band, {{middle - DVec2(150, 14), middle + DVec2(150, 14)}})};
  figure("Cut a river of 300 units into it", measure([&] { std::ignore = map->with(river, report); }).cpu_seconds * 1e3,
         "ms");
}

void race_map_readers() {
  Path path = corpus() / "mb/warband-native/map.txt";
  const bool stock = std::filesystem::exists(path);
  if (!stock) {
    path = scratch() / "map.txt";
    run_orogen({"generate", "4*fbm(2*xt, 2*yt, 5)", "-o", path.string()});
  }
  const auto read = [&] {
    mb::MapText text;
    return mb::read_map_text(read_file(path), "map.txt", text);
  };
  if (read().vertices != read_with_stream(path).vertices) fail(ErrorCode::bad_file, "the two readers disagree");
  const double seconds = measure(read).cpu_seconds;
  figure(stock ? "Read the stock map.txt" : "Read a generated map.txt", seconds * 1e3, "ms");
  figure("... against ifstream >>", measure([&] { read_with_stream(path); }).cpu_seconds / seconds, "x");
  cut_river(path);
}

// Both meshes take their vertices from the same fine one: the grid every third.
void race_adaptive_mesh() {
  constexpr uint32_t cells = 423;
  const Path tile = corpus() / "dem/N44W072.hgt";
  if (!std::filesystem::exists(tile)) return skipped("Adaptive mesh of real elevation data", "no corpus");
  const Path path = scratch() / "fine/map.txt";
  run_orogen({"convert", tile.string(), "--cells", fmt::format("{0}x{0}", cells), "-o", path.string()});
  mb::MapText text;
  const mb::WorldMesh fine = mb::read_map_text(read_file(path), "map.txt", text);
  mb::WorldMesh grid{fine.vertices};
  constexpr uint32_t north = 3 * (cells + 1);
  for (uint32_t i = 0; i < cells * cells / 9; ++i) {
    const uint32_t corner = i / (cells / 3) * north + i % (cells / 3) * 3;
    grid.add_face(0, std::array{corner, corner + 3, corner + north + 3});
    grid.add_face(0, std::array{corner, corner + north + 3, corner + north});
  }
  const auto worst_error = [&](const mb::Ground& ground) {
    double worst = 0;
    for (const DVec3& vertex : fine.vertices) worst = std::max(worst, std::abs(ground.at(vertex)->height - vertex.z));
    return worst;
  };
  Report report;
  at_most("Adaptive mesh of 40,000 faces: greatest vertical error, over the grid's",
          worst_error(mb::Ground(mb::thinned(fine, grid.faces.size(), report))) / worst_error(mb::Ground(grid)), 0.5,
          "x");
}

const Registration adaptive_benchmark("adaptive", race_adaptive_mesh);
const Registration mb_benchmark("mb", race_map_readers);

}  // namespace
}  // namespace orogen::bench
