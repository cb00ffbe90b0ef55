// Reads the stock map.txt, or without it a generated one of the same size, beside a plain stream reader.
#include <fstream>

#include "games/mb/formats/map_text.h"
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
  at_least("... against ifstream >>", measure([&] { read_with_stream(path); }).cpu_seconds / seconds, 5, "x");
}

const Registration mb_benchmark("mb", race_map_readers);

}  // namespace
}  // namespace orogen::bench
