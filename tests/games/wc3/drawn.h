// A fixture that builds a map's scene over the stand-in install, and looks down on it.
#pragma once

#include "games/wc3/fixtures.h"
#include "games/wc3/stand_in.h"
#include "scene/pick.h"

namespace orogen::wc3 {

using stand_in::Files;

inline const Path& install() {
  static const ScratchFolder folder;
  static const bool written = (stand_in::write_install(folder.path()), true);
  EXPECT_TRUE(written);
  return folder.path();
}

inline const Stage& stage_of(const Hit& hit, size_t index = 0) {
  return std::get<Stages>(hit.part->material->shading).stages.at(index);
}

inline void flood(W3e& terrain) {
  for (Corner& corner : terrain.corners) corner.flags |= Corner::water_bit;
}

class Drawn : public testing::Test {
 protected:
  Drawn() { mount_install(install(), data, report); }

  void show(const W3e& terrain, Files imports = {}) {
    imports["war3map.w3e"] = write_w3e(terrain);
    const Path path = folder / fmt::format("{}.w3x", ++maps);
    stand_in::write_archive(path, imports);
    show(open_map(path, report, data));
  }
  void show(MapRef shown) {
    map = std::move(shown);
    scene = map->scene(report);
    regions.clear();
    for (RegionId id = 0; id < scene->info().regions.size(); ++id) {
      regions.push_back(std::make_shared<Region>(scene->load(id, report)));
    }
  }
  // From above, at a point in cells.
  std::vector<Hit> hits(Vec2 point, bool props = false) {
    return pick_all(regions, {{Vec2(map->frame().to_world(point)), 5000}}, {.props = props});
  }
  Hit hit(Vec2 point) { return hits(point).at(0); }
  Hit layer(Vec2 point, std::string_view tile) {
    const std::vector<Hit> all = hits(point);
    return all.at(std::ranges::find(all, tile, [](const Hit& at) { return at.part->material->name; }) - all.begin());
  }
  // The atlas cell, counted row by row within its block, and 16 more in the second block.
  int atlas_cell(Vec2 point, std::string_view tile) {
    const Hit at = layer(point, tile);
    const glm::ivec2 cell = at.uv(0) * Vec2(stage_of(at).frames[0]->columns, 4);
    return cell.x / 4 * 16 + cell.y * 4 + cell.x % 4;
  }
  std::vector<const Instance*> instances(std::string_view name) {
    std::vector<const Instance*> found;
    for (const RegionRef& region : regions) {
      for (const Instance& instance : region->instances) {
        if (instance.model->name.find(name) != std::string::npos) found.push_back(&instance);
      }
    }
    return found;
  }

  ScratchFolder folder;
  Report report;
  Vfs data;
  int maps = 0;
  MapRef map;
  SceneRef scene;
  std::vector<RegionRef> regions;
};

inline W3e outland(W3e terrain) {
  terrain.tileset = 'O';
  terrain.ground_tiles = {"Odrt", "Osmb", "Oaby"};
  terrain.cliff_tiles = {"COrd"};
  return terrain;
}

}  // namespace orogen::wc3
