#include "games/wow/edit/derived.h"
#include "games/wow/scene/build.h"

namespace orogen::wow {

ModelRef build_horizon(const Wdl& wdl, const Continent& continent, TileId centre) {
  constexpr int reach = 5;       // Tiles.
  constexpr int fine_reach = 2;  // Beyond it, the chunks' centres are left out.
  const auto material = std::make_shared<const Material>(Material{"horizon"});
  Mesh mesh;
  std::vector<Part> parts;
  for (int south = -reach; south <= reach; ++south) {
    for (int east = -reach; east <= reach; ++east) {
      const TileId id{centre.row + south, centre.column + east};
      const std::optional<HorizonHeights> stored = wdl.heights(id);
      if (!stored || south * south + east * east > reach * (reach + 1)) continue;
      const HorizonHeights heights = edited_horizon(continent, id, *stored);
      const bool fine = std::max(std::abs(south), std::abs(east)) <= fine_reach;
      const auto first = static_cast<uint32_t>(mesh.positions.size());
      for (int i = 0; i < (fine ? static_cast<int>(heights.size()) : horizon_corners); ++i) {
        mesh.positions.emplace_back(to_world(corner_of(id) + horizon_place(i)), heights[i]);
      }
      const size_t first_index = mesh.indices.size();
      for (uint32_t chunk = 0; chunk < chunks_per_tile; ++chunk) {
        const uint32_t north_west = first + chunk + chunk / tile_chunks;
        const CellCorners corners{north_west, north_west + 1, north_west + 17, north_west + 18};
        if (fine) {
          add_four_triangles(mesh.indices, corners, first + horizon_corners + chunk);
        } else {
          add_two_triangles(mesh.indices, corners);
        }
      }
      parts.push_back({material, range_from(mesh, first_index)});
    }
  }
  return parts.empty() ? nullptr : make_model("horizon", std::move(mesh), std::move(parts));
}

}  // namespace orogen::wow
