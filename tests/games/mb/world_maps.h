// Maps and edits for the tests of Mount&Blade.
#pragma once

#include "games/mb/codes.h"
#include "games/mb/formats/map_text.h"
#include "games/mb/game.h"
#include "games/mb/ground.h"
#include "support/rules.h"
#include "support/support.h"

namespace orogen::mb {

using test::HasSubstr;

// Plain in the west, a river in the middle and a steppe quad in the east, spelt in every way that real files are.
inline constexpr std::string_view small_map =
    "8\r\n0 0 1\r\n10.0 -0.000000 1.00 \r\n12 0 1\r\n20 0 3\r\n0 10 1\r\n10 10 1\r\n12 10 1\r\n20 10 3.0000001\r\n"
    "5\r\n  3 0  3  0  1  5 \r\n3 0 3 0 5 4\r\n8 0 3 1 2 6\r\n8 0 3 1 6 5\r\n2 7 4 2 3 7 6\r\n ";

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size())
    result.replace(at, from.size(), to);
  return result;
}

inline std::string party(std::string_view name, int flags, double x) {
  return fmt::format(" 1 0 0 p_{0} {0} {1} 0 0 3 0 0 0 0 0 {2} 5 {2} 5 {2} 5 0.0 1 4 2 0 0\n1.5\n", name, flags, x);
}

// Plains from 0,0 with two triangles to a square, on ground that is 1 high unless a function says otherwise.
inline WorldMesh grid_mesh(uint32_t squares, double side, const std::function<double(DVec2)>& height = {}) {
  WorldMesh mesh;
  const uint32_t row = squares + 1;
  for (uint32_t i = 0; i < row * row; ++i) {
    const DVec2 at = DVec2(glm::uvec2(i % row, i / row)) * side;
    mesh.vertices.emplace_back(at, height ? six_decimals(height(at)) : 1);
    if (i % row == squares || i / row == squares) continue;
    mesh.add_face(plain, std::array{i, i + 1, i + row + 1});
    mesh.add_face(plain, std::array{i, i + row + 1, i + row});
  }
  return mesh;
}

inline FieldRef disc(DVec2 middle, double radius) {
  return field_by_point([=](DVec2 at) { return glm::distance(at, middle) <= radius ? 1.0 : 0.0; },
                        {Extent::around(middle, radius)});
}

inline FieldRef all_over() { return constant_field(1.0); }

inline Edit heights(const std::function<double(DVec2 at, double z)>& function, FieldRef weight = all_over()) {
  const auto fill = [function](const Points& points, std::span<double> out) {
    for (size_t i = 0; i < out.size(); ++i) out[i] = function(points[i], points.z[i]);
  };
  return {Layer::height, make_field<double>(fill), std::move(weight)};
}

inline Edit raising(double rise, FieldRef weight = all_over()) {
  return heights([rise](DVec2, double z) { return z + rise; }, std::move(weight));
}

inline Edit painting(int32_t code, FieldRef weight = all_over()) {
  return {Layer::surface, constant_field(SurfaceMix(interned(surface_of(code)))), std::move(weight)};
}

inline Edit flooding(double level, FieldRef weight = all_over(), LiquidKind kind = LiquidKind::water) {
  return {Layer::liquid, constant_field(LiquidFill::of(kind, level)), std::move(weight)};
}

inline Edit drying(FieldRef weight = all_over()) {
  return {Layer::liquid, constant_field(LiquidFill::dry()), std::move(weight)};
}

class WorldMaps : public testing::Test {
 protected:
  MapRef open(std::string_view text, const Path& name = "map.txt", const OpenOptions& options = {}) {
    write_file(folder / name, text);
    return game().open(folder / name, {}, options, report);
  }
  MapRef open(const WorldMesh& mesh, const Path& name = "map.txt") { return open(as_text(write_map_text(mesh)), name); }
  WorldMesh mesh_of(const MapRef& map) {
    MapText text;
    return read_map_text(to_bytes(saved(map)), "out.txt", text);
  }
  Probe at(const MapRef& map, double x, double y) { return map->probe({x, y}, {}, report); }
  std::string saved(const MapRef& map, const Path& name = "out.txt") {
    map->save(folder / name, report);
    return std::string(as_text(read_file(folder / name)));
  }
  std::string refusal(std::string_view text, const Path& name = "map.txt") {
    return test::error_of([&] { open(text, name); });
  }

  test::ScratchFolder folder;
  Report report;
};

}  // namespace orogen::mb
