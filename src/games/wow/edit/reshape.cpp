#include "games/wow/edit/reshape.h"

#include <map>

#include "games/wow/edit/relief.h"
#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

// Heights that go through the rule together, and are taken back in the order that they were added.
class HeightBatch {
 public:
  void add(Cells place, double height) {
    places_.push_back(place);
    before_.push_back(height);
  }
  void apply(const Reshaping& reshaping) {
    after_ = before_;
    if (!places_.empty()) reshaping.rule(places_, after_);
  }
  // The next height as the file will hold it.
  float take() {
    const double wanted = after_[next_];
    if (wanted == before_[next_++]) return static_cast<float>(wanted);
    return snapped_height(std::clamp(wanted, -height_limit, height_limit));
  }
  double take_change() {
    const double before = static_cast<float>(before_[next_]);
    return take() - before;
  }
  [[nodiscard]] double last_wanted() const { return after_[next_ - 1]; }

 private:
  std::vector<Cells> places_;
  std::vector<double> before_;
  std::vector<double> after_;
  size_t next_ = 0;
};

class TileReshaper {
 public:
  TileReshaper(TileFiles& files, TileId id, const Reshaping& reshaping)
      : files_(files), id_(id), reshaping_(reshaping), tile_(read_adt(files, Detail::inventory)) {}

  ReshapeResult run() {
    find_new_heights();
    for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
      patch_heights(chunk);
      patch_normals(chunk);
    }
    move_objects();
    return result_;
  }

 private:
  [[nodiscard]] bool is_welded(int chunk, int vertex) const {
    return std::abs(tile_.chunks[chunk].heights[vertex] - before_[half_cells_of(chunk, vertex)]) <= weld_distance;
  }

  // Every tile reads a shared vertex from the same one of its copies, or a rule such as floor(z) would open cracks.
  // A copy across a real crack goes through the rule on its own.
  void find_new_heights() {
    for (int south = -1; south <= 1; ++south) {
      for (int east = -1; east <= 1; ++east) {
        if (south == 0 && east == 0) {
          before_.add(tile_);
        } else if (const auto neighbour = reshaping_.original({id_.row + south, id_.column + east})) {
          before_.add(*neighbour, {east, south});
        }
      }
    }
    Relief::for_each_place([&](glm::ivec2 at) {
      if (!std::isnan(before_[at])) heights_.add(corner_of(id_) + Cells(at) * 0.5, before_[at]);
    });
    for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
      for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
        if (!is_welded(chunk, vertex))
          heights_.add(corner_of(id_) + cells_of(chunk, vertex), tile_.chunks[chunk].heights[vertex]);
      }
    }
    heights_.apply(reshaping_);
    Relief::for_each_place([&](glm::ivec2 at) {
      if (std::isnan(before_[at])) return;
      after_[at] = heights_.take();
      if (after_[at] == before_[at] || std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > 2 * tile_cells) return;
      result_.extreme = std::max(result_.extreme, std::abs(heights_.last_wanted()));
      result_.clamped += std::abs(heights_.last_wanted()) > height_limit ? 1 : 0;
    });
  }

  void patch_heights(int index) {
    const Chunk& chunk = tile_.chunks[index];
    auto heights = chunk.heights;
    std::array<bool, chunk_vertices> moved{};
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      const glm::ivec2 at = half_cells_of(index, vertex);
      const bool welded = is_welded(index, vertex);
      heights[vertex] = welded ? after_[at] : heights_.take();
      moved[vertex] = heights[vertex] != (welded ? before_[at] : chunk.heights[vertex]);
    }
    if (std::ranges::none_of(moved, std::identity())) return;
    result_.changed = true;
    // Heights are stored above a base. A chunk that moves as a whole takes one on which they are exact.
    Bytes& bytes = files_.root.bytes;
    if (std::ranges::all_of(moved, std::identity())) patch(bytes, chunk.base_offset, std::round(heights[0]));
    const float base = Reader(bytes, {}).at(chunk.base_offset, 4).f32();
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      if (moved[vertex]) patch(bytes, chunk.heights_offset + 4 * vertex, heights[vertex] - base);
    }
  }

  // Where the slope stays the same, so does the author's normal.
  void patch_normals(int index) {
    constexpr float least_change = 1e-3F;
    const size_t offset = tile_.chunks[index].normals_offset;
    for (int vertex = 0; vertex < chunk_vertices && offset != 0; ++vertex) {
      const glm::ivec2 at = half_cells_of(index, vertex);
      const Vec2 gradient = after_.gradient(at);
      const Vec2 change = glm::abs(gradient - before_.gradient(at));
      if (change.x + change.y < least_change) continue;
      patch(files_.root.bytes, offset + 3 * vertex, packed(normal_of(gradient)));
      result_.changed = true;
    }
  }

  // An object rises with the triangle under its origin, whichever tile that is in, so its copies all move alike.
  // With no tile there, the rule is asked about the object's own height.
  void move_objects() {
    HeightBatch ground;
    std::vector<std::array<double, 3>> weights;
    std::map<TileId, std::shared_ptr<const Tile>> holders;
    std::erase_if(tile_.placements, [](const Placement& object) { return !(glm::length(object.position) < 1e6); });
    for (const Placement& object : tile_.placements) {
      const Cells place = to_cells(object.position);
      const TileId holder{floor_within(place.y / tile_cells, -1, map_tiles),
                          floor_within(place.x / tile_cells, -1, map_tiles)};
      if (holder != id_ && !holders.contains(holder)) holders[holder] = reshaping_.original(holder);
      const Tile* tile = holder == id_ ? &tile_ : holders[holder].get();
      const Footing footing = footing_at(place - corner_of(holder));
      weights.push_back(footing.weights);
      for (const int vertex : footing.vertices) {
        ground.add(tile != nullptr ? corner_of(holder) + cells_of(footing.chunk, vertex) : place,
                   tile != nullptr ? tile->chunks[footing.chunk].heights[vertex] : object.position.z);
      }
    }
    ground.apply(reshaping_);
    for (size_t i = 0; i < weights.size(); ++i) {
      double rise = 0;
      for (const double weight : weights[i]) rise += weight * ground.take_change();
      if (rise != 0) raise(tile_.placements[i], rise);
    }
  }

  void raise(const Placement& object, double rise) {
    Bytes& bytes = tile_.objects_apart ? files_.objects->bytes : files_.root.bytes;
    constexpr std::array<size_t, 3> height_fields{12, 36, 48};  // The position, then a building's box.
    for (const size_t field : std::span(height_fields).first(object.building ? 3 : 1)) {
      patch(bytes, object.offset + field,
            static_cast<float>(Reader(bytes, {}).at(object.offset + field, 4).f32() + rise));
    }
    result_.changed = true;
  }

  TileFiles& files_;
  TileId id_;
  const Reshaping& reshaping_;
  Tile tile_;
  Relief before_;
  Relief after_;
  HeightBatch heights_;
  ReshapeResult result_;
};

}  // namespace

ReshapeResult reshape_tile(TileFiles& files, TileId id, const Reshaping& reshaping) {
  return TileReshaper(files, id, reshaping).run();
}

}  // namespace orogen::wow
