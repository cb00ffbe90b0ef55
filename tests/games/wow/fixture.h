// Maps in a scratch folder, and edits from plain functions.
#pragma once

#include "games/wow/formats/wdt.h"
#include "games/wow/game.h"
#include "games/wow/sample_tiles.h"
#include "support/rules.h"
#include "support/support.h"

namespace orogen::wow {

inline FieldRef everywhere() { return constant_field(1.0); }

// 1 in the middle and, if it fades, less and less out to the radius.
inline FieldRef disc(DVec2 middle, double radius, bool fades = false) {
  const auto weight = [=](DVec2 at) {
    const double inside = std::max(1 - glm::distance(at, middle) / radius, 0.0);
    return fades ? std::min(2 * inside, 1.0) : std::ceil(inside);
  };
  return field_by_point(weight, {Extent::around(middle, radius)});
}

inline Edit height_edit(const test::HeightFunction& function, FieldRef weight = everywhere()) {
  const auto fill = [function](const Points& points, std::span<double> out) {
    for (size_t i = 0; i < out.size(); ++i) out[i] = function(points.x[i], points.y[i], points.z[i]);
  };
  return {Layer::height, make_field<double>(fill), std::move(weight)};
}

inline Edit raising(double cells, FieldRef weight = everywhere()) {
  return height_edit([cells](double, double, double z) { return z + cells; }, std::move(weight));
}

inline Edit painting(const Surface& surface, FieldRef weight) {
  return {Layer::surface, constant_field(SurfaceMix(interned(surface))), std::move(weight)};
}

inline Edit flooding(const LiquidFill& fill, FieldRef weight) {
  return {Layer::liquid, constant_field(fill), std::move(weight)};
}

class WowMaps : public testing::Test {
 protected:
  // Rises to the east and, more gently, to the north; the sea covers its western end.
  MapRef create(GridSize cells = {256, 128}) {
    Terrain terrain = test::terrain_of(cells, [](double x, double y, double) { return x / 8 + y / 32 - 5; }, 0);
    const uint16_t rock = terrain.surface_index({SurfaceClass::rock});
    for (size_t i = 0; i < terrain.heights.size(); ++i) terrain.surfaces[i] = terrain.heights[i] > 12 ? rock : 0;
    terrain.holes[terrain.index(101, 51)] = 1;
    game().create(*plane_for(game(), std::move(terrain)), wdt, {}, report);
    return open(wdt);
  }

  // Two tiles side by side with the same objects in both. The first chunk of each is `first`.
  MapRef create_with_objects(const samples::FirstChunk& first = {}, bool split = false) {
    write_file(wdt, write_wdt({0, {{32, 32}, {32, 33}}}));
    const TileFiles files = samples::tile_files(first, split);
    for (const int column : {32, 33}) {
      write_file(tile_path(column, 32), files.root.bytes);
      if (files.textures) write_file(tile_path(column, 32, "_tex0"), files.textures->bytes);
      if (files.objects) write_file(tile_path(column, 32, "_obj0"), files.objects->bytes);
    }
    return open(wdt);
  }

  MapRef open(const Path& path) { return game().open(path, {}, {}, report); }
  // Saved over the map's own files, and opened again.
  MapRef saved(const MapRef& map) {
    map->save(wdt, report);
    return open(wdt);
  }
  Probe probe(const MapRef& map, DVec2 cell) { return map->probe(map->frame().to_world(cell), {}, report); }

  [[nodiscard]] Path tile_path(int column, int row, std::string_view part = "") const {
    return wdt.parent_path() / fmt::format("Isle_{}_{}{}.adt", column, row, part);
  }
  static Tile tile_in(const Path& path) { return read_adt({{read_file(path), path.string()}}); }
  [[nodiscard]] std::map<std::string, Bytes> files_on_disk() const {
    std::map<std::string, Bytes> files;
    for (const auto& entry : std::filesystem::directory_iterator(wdt.parent_path()))
      files[entry.path().filename().string()] = read_file(entry.path());
    return files;
  }

  test::ScratchFolder folder;
  Path wdt = folder / "World/Maps/Isle/Isle.wdt";
  Report report;
};

}  // namespace orogen::wow
