// Reads the stock map.txt, or without it a generated one of the same size, beside a plain stream reader; and cuts a
// river into it.
#include <fstream>

#include "games/mb/formats/map_text.h"
#include "games/mb/game.h"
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

const Registration mb_benchmark("mb", race_map_readers);

}  // namespace
}  // namespace orogen::bench
