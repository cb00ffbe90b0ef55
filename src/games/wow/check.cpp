#include "games/wow/check.h"

#include <set>

#include "core/parallel.h"
#include "games/wow/banks.h"
#include "games/wow/check_play.h"
#include "games/wow/edit/derived.h"
#include "games/wow/edit/relief.h"
#include "games/wow/formats/client.h"

namespace orogen::wow {
namespace {

constexpr float visible_gap = 0.1F;      // Yards. The sky shows through a crack this wide.
constexpr double horizon_tolerance = 8;  // Yards, on average. Tools sample the ground for a WDL in different ways.

using Edge = std::array<float, tile_chunks*(chunk_cells + 1)>;

// What the check keeps of a tile.
struct TileNotes {
  TileId id;
  bool readable = false;
  std::array<Edge, 2> near_edges{};                     // West and north.
  std::array<Edge, 2> far_edges{};                      // East and south.
  std::vector<std::pair<std::string, Point>> textures;  // Those in use, each with a place.
  std::vector<Finding> findings;
};

Point point_at(TileId tile, Cells place, double height) {
  const DVec2 world = to_world(corner_of(tile) + place);
  return {world.x, world.y, height};
}

// A line of vertices across a tile, on the near or the far side of one column (axis 0) or row (axis 1) of chunks.
std::pair<int, int> edge_vertex(int axis, int line, bool far, int index) {
  glm::ivec2 chunk(index / 9);
  glm::ivec2 vertex(index % 9);
  chunk[axis] = line;
  vertex[axis] = far ? chunk_cells : 0;
  return {chunk.y * tile_chunks + chunk.x, corner_vertex(vertex.x, vertex.y)};
}

Edge edge_of(const Tile& tile, int axis, int line, bool far) {
  Edge edge{};
  for (int i = 0; i < static_cast<int>(edge.size()); ++i) {
    const auto [chunk, vertex] = edge_vertex(axis, line, far, i);
    edge[i] = tile.chunks[chunk].heights[vertex];
  }
  return edge;
}

class Cracks {
 public:
  // `near` is the near side of this line of `tile`, and `far` what should meet it.
  void compare(const Edge& near, const Edge& far, TileId tile, int axis, int line) {
    for (int i = 0; i < static_cast<int>(near.size()); ++i) {
      const float gap = std::abs(near[i] - far[i]);
      count_ += gap > weld_distance ? 1 : 0;
      if (gap <= widest_) continue;
      widest_ = gap;
      const auto [chunk, vertex] = edge_vertex(axis, line, false, i);
      place_ = point_at(tile, cells_of(chunk, vertex), near[i]);
    }
  }

  void report(std::string_view between, const std::string& file, std::vector<Finding>& findings) const {
    if (count_ == 0) return;
    findings.push_back({widest_ >= visible_gap ? Severity::error : Severity::warning, "seam",
                        fmt::format("the ground cracks open between {} at {} vertices, by up to {:.2f} yards", between,
                                    count_, widest_),
                        "Give both sides the same heights, as Noggit's \"Fix gaps\" does.", file, place_});
  }

 private:
  int count_ = 0;
  float widest_ = 0;
  Point place_{};
};

class Checker {
 public:
  Checker(const Continent& continent, Report& report)
      : continent_(continent), files_(continent.files()), report_(report), has_client_(holds_client(files_.data())) {}

  std::vector<Finding> run() {
    check_listing();
    std::vector<TileNotes> above;
    for (std::span<const TileId> rest = files_.tiles(); !rest.empty();) {
      std::vector<TileNotes> row(std::ranges::count(rest, rest.front().row, &TileId::row));
      parallel_for(row.size(), [&](size_t i) { row[i] = examine(rest[i]); });
      for (const TileNotes& tile : row) {
        findings_.insert(findings_.end(), tile.findings.begin(), tile.findings.end());
        check_border(tile, row, 0, {tile.id.row, tile.id.column - 1});
        check_border(tile, above, 1, {tile.id.row - 1, tile.id.column});
        check_textures(tile);
      }
      rest = rest.subspan(row.size());
      above = std::move(row);
      report_.progress("Checking", 1 - static_cast<double>(rest.size()) / static_cast<double>(files_.tiles().size()));
    }
    play_.report(findings_);
    return std::move(findings_);
  }

 private:
  void check_listing() {
    if (files_.is_lone_tile()) return;
    if (const std::vector<TileId> absent = files_.absent_tiles(); !absent.empty()) {
      findings_.push_back({has_client_ ? Severity::error : Severity::warning, "missing_tile",
                           describe_absent_tiles(files_),
                           has_client_ ? "Add the tiles, or take them out of the WDT."
                                       : "Add the tiles, or give the client that has them with --data.",
                           files_.spelling(".wdt"), point_at(absent[0], Cells(tile_cells / 2.0), 0)});
    }
    for (const auto& [tile, name] : unlisted_tiles(files_)) {
      findings_.push_back({Severity::warning, "unlisted_tile",
                           fmt::format("the WDT does not list {}, so the game never loads it", name),
                           "Switch the tile on in the WDT, or delete its file.", name,
                           point_at(tile, Cells(tile_cells / 2.0), 0)});
    }
    Report complaints;
    wdl_ = files_.read_wdl(complaints);
    if (!wdl_ && !files_.tiles().empty()) {
      const std::vector<Warning> damage = complaints.warnings();
      findings_.push_back({damage.empty() ? Severity::note : Severity::warning,
                           damage.empty() ? "missing_wdl" : "bad_wdl",
                           damage.empty() ? "the map has no WDL, so its land ends at the fog" : damage[0].message,
                           "Have your editor write the WDL.", files_.spelling(".wdl")});
    }
  }

  [[nodiscard]] TileNotes examine(TileId id) {
    TileNotes notes{id};
    const std::string file = files_.file_name(id);
    Report complaints;
    const TileRef tile = continent_.tile(id, Detail::inventory, complaints);
    if (!tile) {
      notes.findings.push_back({Severity::error, "bad_tile", complaints.warnings().back().message,
                                "Restore the tile from a good copy.", file, point_at(id, Cells(tile_cells / 2.0), 0)});
      return notes;
    }
    notes.readable = true;
    for (const std::string& fault : tile->damage) {
      notes.findings.push_back({Severity::error, "bad_chunk", fault,
                                "Paint or flood the chunk again, or restore the tile.", file,
                                point_at(id, Cells(tile_cells / 2.0), 0)});
    }
    Cracks cracks;
    for (int axis = 0; axis < 2; ++axis) {
      notes.near_edges[axis] = edge_of(*tile, axis, 0, false);
      notes.far_edges[axis] = edge_of(*tile, axis, tile_chunks - 1, true);
      for (int line = 1; line < tile_chunks; ++line) {
        cracks.compare(edge_of(*tile, axis, line, false), edge_of(*tile, axis, line - 1, true), id, axis, line);
      }
    }
    cracks.report("chunks", file, notes.findings);
    if (!(glm::distance(tile->stored_corner, to_world(corner_of(id))) < 1)) {
      notes.findings.push_back({Severity::error, "misplaced_tile",
                                "the tile's chunks say that they lie elsewhere, as after a tile is copied or renamed",
                                "Save the tile in an editor that corrects its offsets.", file,
                                point_at(id, Cells(0), tile->chunks[0].heights[0])});
    }
    check_banks(*tile, id, file, notes.findings);
    note_textures(*tile, notes);
    check_horizon(*tile, notes);
    play_.examine(id, *tile);
    return notes;
  }

  void note_textures(const Tile& tile, TileNotes& notes) const {
    std::set<uint32_t> seen;
    std::set<const Surface*> painted;  // By an edit, and not yet listed.
    for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
      const int middle = corner_vertex(4, 4);
      const Point place = point_at(notes.id, cells_of(chunk, middle), tile.chunks[chunk].heights[middle]);
      for (const PaintLayer& layer : tile.chunks[chunk].paint.layers) {
        const uint32_t texture = layer.texture;
        if (texture == PaintLayer::unlisted) {
          if (painted.insert(layer.surface).second) notes.textures.emplace_back(layer.surface->name, place);
          continue;
        }
        if (!seen.insert(std::min(texture, static_cast<uint32_t>(tile.textures.size()))).second) continue;
        if (texture < tile.textures.size()) {
          notes.textures.emplace_back(tile.textures[texture].path, place);
          continue;
        }
        notes.findings.push_back(
            {Severity::error, "bad_layer",
             fmt::format("a layer uses texture {}, but the tile lists {}", texture, tile.textures.size()),
             "Paint the chunk again.", files_.file_name(notes.id), place});
      }
    }
  }

  void check_horizon(const Tile& tile, TileNotes& notes) const {
    if (!wdl_) return;
    Finding finding{Severity::warning,
                    "stale_wdl",
                    fmt::format("the horizon lacks {}", files_.file_name(notes.id)),
                    "An edit rebuilds the horizon of every tile that it changes; try the step 'raise 0.001'.",
                    files_.spelling(".wdl"),
                    point_at(notes.id, Cells(0), tile.chunks[0].heights[0])};
    if (const std::optional<HorizonHeights> stored = wdl_->heights(notes.id)) {
      const HorizonHeights far = edited_horizon(continent_, notes.id, *stored);
      const HorizonHeights near = horizon_of(tile);
      int worst = 0;
      double total = 0;
      for (int i = 0; i < horizon_corners; ++i) {
        total += std::abs(far[i] - near[i]);
        if (std::abs(far[i] - near[i]) > std::abs(far[worst] - near[worst])) worst = i;
      }
      if (total / horizon_corners <= horizon_tolerance) return;
      finding.message = fmt::format("the horizon is up to {} yards off the ground of {}",
                                    std::abs(far[worst] - near[worst]), files_.file_name(notes.id));
      finding.position = point_at(notes.id, horizon_place(worst), near[worst]);
    }
    notes.findings.push_back(std::move(finding));
  }

  void check_border(const TileNotes& tile, const std::vector<TileNotes>& candidates, int axis, TileId neighbour) {
    const auto other = std::ranges::find(candidates, neighbour, &TileNotes::id);
    if (other == candidates.end() || !other->readable || !tile.readable) return;
    Cracks cracks;
    cracks.compare(tile.near_edges[axis], other->far_edges[axis], tile.id, axis, 0);
    cracks.report(fmt::format("this tile and {}", files_.file_name(neighbour)), files_.file_name(tile.id), findings_);
  }

  // Without the client's files there is no telling whether a player has a texture.
  void check_textures(const TileNotes& tile) {
    for (const auto& [texture, place] : tile.textures) {
      if (!textures_.insert(texture).second || files_.data().holder(texture) != nullptr) continue;
      findings_.push_back({has_client_ ? Severity::error : Severity::note, "missing_texture",
                           fmt::format("{} is not in the game data", texture),
                           has_client_ ? "Ship the texture with the map, or paint with another."
                                       : "Give the client with --data to see whether it has the texture.",
                           files_.file_name(tile.id), place});
    }
  }

  const Continent& continent_;
  const MapFiles& files_;
  Report& report_;
  bool has_client_;
  PlayCheck play_{continent_};
  std::optional<Wdl> wdl_;
  std::set<GamePath> textures_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_continent(const Continent& continent, Report& report) {
  return Checker(continent, report).run();
}

}  // namespace orogen::wow
