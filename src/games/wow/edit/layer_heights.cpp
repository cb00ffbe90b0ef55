#include "games/wow/edit/layers.h"
#include "games/wow/edit/objects.h"
#include "games/wow/edit/relief.h"
#include "games/wow/edit/sweep.h"

namespace orogen::wow {
namespace {

// The height that the file is to hold, from one that is wanted in cells.
float stored_height(double cells) { return snapped_height(std::clamp(cells * cell_size, -height_limit, height_limit)); }

class HeightEdit {
 public:
  HeightEdit(const Continent& continent, const Edit& edit) : continent_(continent), edit_(edit) {}

  NewBlocks<Heights> change(const TileReach& reach, const StoredTile& stored) {
    BlockReader<Heights> old(continent_, aspect::heights);
    const SiteBatch sites = gather(reach, old);
    const Reached<double> reached = reached_by<double>(edit_, sites.points, Mixing::gradual);
    NewBlocks<Heights> blocks;
    blocks.reserve(reach.chunks.size());
    size_t clamped = 0;
    double extreme = 0;
    for (size_t i = 0; i < reached.size(); ++i) {
      const uint32_t site = reached.indices[i];
      const double before = sites.points.z[site];
      const double wanted = mixed(before, reached.values[i], reached.weights[i]);
      if (wanted == before || !has_value(wanted)) continue;
      const float height = stored_height(wanted);
      if (height == static_cast<float>(before * cell_size)) continue;
      const auto [chunk, vertex] = sites.slots[site];
      block_in(blocks, chunk, *old(chunk))[vertex] = height;
      extreme = std::max(extreme, std::abs(wanted) * cell_size);
      const bool is_first_copy = sites.points.sites[site] == SiteName(Layer::height, chunk).number();
      clamped += is_first_copy && std::abs(wanted) * cell_size > height_limit ? 1 : 0;
    }
    const std::lock_guard lock(mutex_);
    clamped_ += clamped;
    extreme_ = std::max(extreme_, extreme);
    const Extents support = stored.strays.empty() ? Extents() : edit_.weight->support();
    for (const size_t stray : stored.strays) note_stray(stored.placements[stray], support);
    return blocks;
  }

  // An object with no ground under it goes by the nearest point of the grid.
  [[nodiscard]] Continent with_strays_lifted(const Continent& next, Report& report) const {
    if (strays_.empty()) return next;
    std::vector<Object> objects;
    PointList places;
    for (const uint64_t identity : strays_) {
      std::optional<Object> object = object_stored_as(continent_, identity);
      if (!object || continent_.files().has(tile_at(to_cells(object->place())))) continue;
      places.add(place_on_grid(object->place()));
      places.z.push_back(object->position[2] / cell_size);
      objects.push_back(std::move(*object));
    }
    const std::vector<double> heights = stray_heights(places, report);
    ObjectChanges changes;
    for (size_t i = 0; i < objects.size(); ++i) {
      if (heights[i] != places.z[i] && has_value(heights[i]))
        changes.changed.emplace_back(objects[i]).position[2] = stored_height(heights[i]);
    }
    return changes.empty() ? next : with_objects(next, changes, report);
  }

  void warn_of_clamping(Report& report) const {
    if (clamped_ == 0) return;
    warn(report, "clamped", "{} vertices were clamped to {} yards from sea level; heights scaled by {:.3g} would fit",
         clamped_, height_limit, 0.99 * height_limit / extreme_);
  }

 private:
  // Copies of a vertex that nearly agree are asked about as one. A copy across a real crack is asked about on its own.
  SiteBatch gather(const TileReach& reach, BlockReader<Heights>& old) const {
    SiteBatch sites(continent_, Layer::height);
    sites.reserve(reach.chunks.size() * chunk_vertices);
    sites.points.z.reserve(reach.chunks.size() * chunk_vertices);
    for (const auto& [chunk, part] : reach.chunks) {
      const Heights& heights = *old(chunk);
      for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
        const Cells at = cells_of(0, vertex);
        if (!part.contains(at)) continue;
        float height = heights[vertex];
        ChunkId answering = chunk;
        if (std::max(at.x, at.y) == chunk_cells) {
          const Holder<Heights> holder = holder_of(old, corner_of(chunk) + at);
          const float shared = (*holder.block)[vertex_at(holder.at * 2.0)];
          if (std::abs(shared - height) <= weld_distance) std::tie(height, answering) = std::pair(shared, holder.chunk);
        }
        sites.add({chunk, vertex}, at, answering);
        sites.points.z.push_back(height / cell_size);
      }
    }
    return sites;
  }

  // A formula is asked about the object's own height. A value that comes from the ground itself, as in smoothing or
  // pasting, would pull the object down to the map's edge, so it then only rises as that edge does.
  [[nodiscard]] std::vector<double> stray_heights(const PointList& places, Report& report) const {
    constexpr double near_ground = 0.5;  // Cells. Smoothing moves most of the ground by less.
    const FieldOf<double>& value = *std::get<FieldRef>(edit_.value);
    const std::vector<double> ground =
        std::get<FieldRef>(read_layer(continent_, Layer::height, report))->values({places.x, places.y});
    const std::vector<double> for_object = value.values(places);
    const std::vector<double> for_ground = value.values({places.x, places.y, ground});
    const std::vector<double> weights = edit_.weight->values(places);
    size_t far_from_ground = 0;
    for (size_t i = 0; i < ground.size(); ++i) far_from_ground += differ(for_ground[i], ground[i], near_ground) ? 1 : 0;
    const bool is_new_land =
        hull_of(edit_.weight->support()) == Extent::everywhere() && 2 * far_from_ground > ground.size();
    std::vector<double> heights = places.z;
    for (size_t i = 0; i < heights.size(); ++i) {
      if (for_object[i] != for_ground[i] || is_new_land) {
        heights[i] = mixed(heights[i], for_object[i], weights[i]);
      } else {
        heights[i] += weights[i] * (for_ground[i] - ground[i]);
      }
    }
    return heights;
  }

  [[nodiscard]] DVec2 place_on_grid(DVec2 world) const {
    return glm::clamp(continent_.placing().to_grid(to_cells(world)), DVec2(0), Extent::of(continent_.cells()).high);
  }

  void note_stray(const Placement& placement, const Extents& support) {
    if (!(glm::length(placement.position()) < 1e6)) return;
    const DVec2 place = place_on_grid(placement.position());
    if (std::ranges::any_of(support, [&](const Extent& extent) { return extent.contains(place); }))
      strays_.insert(placement.identity());
  }

  const Continent& continent_;
  const Edit& edit_;
  std::mutex mutex_;
  size_t clamped_ = 0;         // Vertices.
  double extreme_ = 0;         // The greatest distance from 0 that was asked for, in yards.
  std::set<uint64_t> strays_;  // Their identities.
};

}  // namespace

// Objects over the ground need no change here: their rise is worked out when they are read.
Continent with_heights(const Continent& continent, const Edit& edit, Report& report) {
  HeightEdit change(continent, edit);
  const Continent next =
      Sweep(continent, edit, 0, report).changed(aspect::heights, std::bind_front(&HeightEdit::change, &change));
  change.warn_of_clamping(report);
  return change.with_strays_lifted(next, report);
}

}  // namespace orogen::wow
