#include "games/mb/create/create.h"

#include "core/output.h"
#include "games/mb/codes.h"
#include "games/mb/create/campaign.h"
#include "games/mb/formats/map_text.h"
#include "games/mb/formats/module.h"

namespace orogen::mb {
namespace {

// The smallest quarter of a unit at which the mesh reaches past the stock play area.
double covering_cell_size(GridSize cells) {
  return (std::floor(8 * std::max(stock_play_area.x1 / cells.width, stock_play_area.y1 / cells.height)) + 1) / 4;
}

class MeshMaker {
 public:
  // With `cuts_rivers`, faces are split along the banks of fresh water. Otherwise those follow the grid.
  MeshMaker(const Terrain& terrain, const GridFrame& frame, bool cuts_rivers)
      : terrain_(terrain),
        cuts_rivers_(cuts_rivers),
        cell_size_(frame.cell_size),
        middle_(frame.middle(terrain.cells)) {
    std::vector<int32_t> palette;
    palette.reserve(terrain.palette.size());
    for (const Surface& surface : terrain.palette) palette.push_back(code_for(surface));
    for (size_t i = 0; i < terrain.heights.size(); ++i) {
      codes_.push_back(palette[terrain.surfaces[i]]);
      // A surface that is named as water already lies at the water's level.
      flooded_.push_back(terrain.liquids[i] != LiquidKind::none && terrain.liquid_heights[i] > terrain.heights[i] &&
                         !is_wet(codes_[i]));
    }
  }

  WorldMesh make() {
    for (int y = 0; y <= terrain_.cells.height; ++y) {
      for (int x = 0; x <= terrain_.cells.width; ++x) add_vertex(x, y);
    }
    for (int y = 0; y < terrain_.cells.height; ++y) {
      for (int x = 0; x < terrain_.cells.width; ++x) add_cell(x, y);
    }
    return std::move(mesh_);
  }

  [[nodiscard]] bool floods() const { return std::ranges::any_of(flooded_, std::identity()); }

 private:
  // Water is part of the mesh, so flooded vertices rise to its surface. Those next to land also slide towards the true
  // waterline, which rounds the coast; under a third of a cell, that can never turn a face over.
  void add_vertex(int x, int y) {
    const size_t index = terrain_.index(x, y);
    DVec3 vertex(x - terrain_.cells.width / 2.0, y - terrain_.cells.height / 2.0, terrain_.heights[index]);
    if (flooded_[index]) vertex.z = terrain_.liquid_heights[index];
    if (flooded_[index] && !is_cut_out(index) && x > 0 && y > 0 && x < terrain_.cells.width &&
        y < terrain_.cells.height) {
      DVec2 slide(0);
      for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(-1, 0), glm::ivec2(0, 1), glm::ivec2(0, -1)}) {
        const double bank = terrain_.heights[terrain_.index(x + step.x, y + step.y)];
        if (bank > vertex.z)
          slide +=
              DVec2(step) * (vertex.z - terrain_.heights[index]) / (bank - terrain_.heights[index]) - DVec2(step) * 0.5;
      }
      vertex += DVec3(slide * std::min(1.0, 0.33 / std::max(glm::length(slide), 1e-9)), 0);
    }
    vertex *= cell_size_;
    if (glm::length(middle_) > least_change) vertex += DVec3(middle_, 0);
    mesh_.vertices.push_back(vertex);
  }

  // The diagonal follows a border between codes, and elsewhere the more level way.
  void add_cell(int x, int y) {
    const auto at = [&](int east, int north) { return static_cast<uint32_t>(terrain_.index(x + east, y + north)); };
    const auto mismatch = [&](uint32_t a, uint32_t b) {
      return std::tuple(flooded_[a] != flooded_[b], !flooded_[a], codes_[a] != codes_[b],
                        std::abs(mesh_.vertices[a].z - mesh_.vertices[b].z));
    };
    if (mismatch(at(0, 0), at(1, 1)) <= mismatch(at(1, 0), at(0, 1))) {
      add_triangle({at(0, 0), at(1, 0), at(1, 1)});
      add_triangle({at(0, 0), at(1, 1), at(0, 1)});
    } else {
      add_triangle({at(0, 0), at(1, 0), at(0, 1)});
      add_triangle({at(1, 0), at(1, 1), at(0, 1)});
    }
  }

  [[nodiscard]] bool is_cut_out(size_t vertex) const {
    return cuts_rivers_ && flooded_[vertex] && terrain_.liquids[vertex] == LiquidKind::water;
  }

  // Where the water meets the ground along an edge. Both faces of the edge get the same vertex.
  uint32_t waterline(uint32_t wet, uint32_t other) {
    constexpr double least_share = 0.15;  // Of the edge, which keeps the pieces from being slivers.
    const auto [entry, is_new] = waterlines_.try_emplace({wet, other}, mesh_.vertices.size());
    if (!is_new) return entry->second;
    const double level = terrain_.liquid_heights[wet];
    const double far_level = terrain_.liquids[other] == LiquidKind::water ? terrain_.liquid_heights[other] : level;
    const double depth = level - terrain_.heights[wet];
    const double bank = std::max(terrain_.heights[other] - far_level, 0.0);
    const double share = std::clamp(depth / (depth + bank), least_share, 1 - least_share);
    const DVec2 place = glm::mix(DVec2(mesh_.vertices[wet]), DVec2(mesh_.vertices[other]), share);
    mesh_.vertices.emplace_back(place, std::lerp(level, far_level, share) * cell_size_);
    return entry->second;
  }

  // A triangle or a quadrilateral, which is cut along its shorter diagonal.
  void add_polygon(int32_t code, const std::vector<uint32_t>& corners) {
    const auto length = [&](size_t a, size_t b) {
      return glm::distance(mesh_.vertices[corners[a]], mesh_.vertices[corners[b]]);
    };
    const size_t first = corners.size() == 4 && length(1, 3) < length(0, 2) ? 1 : 0;
    for (size_t i = 1; i + 1 < corners.size(); ++i)
      mesh_.add_face(code, std::array{corners[first], corners[first + i], corners[(first + i + 1) % corners.size()]});
  }

  // One that has river at some corners and land or a bridge at others. A corner in the sea goes with both pieces.
  void add_bank(const std::array<uint32_t, 3>& corners, int32_t dry_code) {
    std::vector<uint32_t> wet;
    std::vector<uint32_t> dry;
    for (size_t i = 0; i < corners.size(); ++i) {
      const uint32_t own = corners[i];
      const uint32_t next = corners[(i + 1) % corners.size()];
      if (flooded_[own]) wet.push_back(own);
      if (!is_cut_out(own)) dry.push_back(own);
      const bool leaves = is_cut_out(own) && !flooded_[next];
      const bool enters = !flooded_[own] && is_cut_out(next);
      if (!leaves && !enters) continue;
      wet.push_back(leaves ? waterline(own, next) : waterline(next, own));
      dry.push_back(wet.back());
    }
    add_polygon(river, wet);
    add_polygon(dry_code, dry);
  }

  void add_triangle(const std::array<uint32_t, 3>& corners) {
    std::vector<int32_t> dry;
    for (const uint32_t corner : corners) {
      if (!flooded_[corner]) dry.push_back(codes_[corner]);
    }
    if (!dry.empty() && std::ranges::any_of(corners, [&](uint32_t corner) { return is_cut_out(corner); })) {
      // A bridge must reach the land, or no party could step onto it.
      add_bank(corners, std::ranges::count(dry, bridge) > 0 ? bridge : dry[0]);
      return;
    }
    const LiquidKind liquid = terrain_.liquids[corners[0]];
    const int32_t wet = liquid == LiquidKind::ocean ? water : liquid == LiquidKind::lava ? mountain : river;
    mesh_.add_face(dry.empty() ? wet : dry.size() == 3 && dry[1] == dry[2] ? dry[1] : dry[0], corners);
  }

  const Terrain& terrain_;
  bool cuts_rivers_;
  double cell_size_;
  DVec2 middle_;
  std::vector<int32_t> codes_;
  std::vector<bool> flooded_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> waterlines_;  // By the edge's wet end and its other.
  WorldMesh mesh_;
};

}  // namespace

// An adaptive mesh picks its vertices from a finer grid.
GameLimits limits(const ShapeOptions& options) { return {144, 1, 1024, options.max_faces ? 432 : 144, -1e5, 1e5}; }

GridFrame new_frame(GridSize cells, const ShapeOptions& options) {
  const double cell_size = options.cell_size.value_or(covering_cell_size(cells));
  if (!(cell_size >= 1e-3 && cell_size <= 1e3))
    fail(ErrorCode::bad_argument, "a Mount&Blade cell is from 0.001 to 1000 units, not {}", cell_size);
  return GridFrame::centred(cells, cell_size);
}

void create(const Map& source, const Path& path, const ShapeOptions& options, Report& report) {
  constexpr size_t most_faces_seen = 100000;
  const Terrain terrain = source.sample_all(report);
  MeshMaker maker(terrain, source.frame(), !options.scripts.empty() || options.max_faces);
  const WorldMesh mesh = campaign_mesh(maker.make(), fs::absolute(path).parent_path(), options, report);
  write_file(path, write_map_text(mesh));

  if (mesh.faces.size() > most_faces_seen) {
    warn(report, "large_map",
         "{} faces are more than any map that the game is known to load; 144x144 cells give the usual 41472",
         mesh.faces.size());
  }
  if (mesh.bounds().min[2] == mesh.bounds().max[2])
    report.warn("flat_map", "the map is quite flat, and parties have been seen to get stuck on such a map");
  if (maker.floods()) report.warn("lost", "the ground under water is lost, since water is part of the mesh");
  if (std::ranges::any_of(terrain.holes, std::identity())) report.warn("lost", "holes were closed");
  if (std::ranges::any_of(terrain.liquids,
                          [](LiquidKind kind) { return kind == LiquidKind::lava || kind == LiquidKind::slime; })) {
    report.warn("lost", "lava became mountain and slime became river");
  }
}

}  // namespace orogen::mb
