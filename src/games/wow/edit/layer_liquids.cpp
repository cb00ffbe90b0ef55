// A cell is wet or dry by its middle. The level is stored at its corners, so a sheet can slope, as a river does.
#include "games/wow/edit/layers.h"
#include "games/wow/edit/sweep.h"

namespace orogen::wow {
namespace {

// A chunk's cells with one more all round, since those too decide the corners on its edge.
constexpr int ring_side = chunk_cells + 2;
int ring_index(glm::ivec2 cell) { return (cell.y + 1) * ring_side + cell.x + 1; }
glm::ivec2 ring_cell(int index) { return glm::ivec2(index % ring_side, index / ring_side) - 1; }

bool is_wet(const LiquidFill& fill) { return fill.kind != LiquidKind::none && has_value(fill.level); }
bool is_of(const LiquidFill& fill, const LiquidLayer& layer) {
  return is_wet(fill) && fill.kind == layer.kind && fill.variety == layer.variety;
}
float level_in_yards(double cells) {
  return static_cast<float>(std::clamp(cells * cell_size, -height_limit, height_limit));
}

class ChunkFlood {
 public:
  ChunkFlood(const Continent& continent, const Edit& edit, ChunkId id, bool old_form, Report& report)
      : continent_(continent), edit_(edit), id_(id), old_form_(old_form), report_(report) {}

  std::optional<LiquidLayers> run() {
    const BlockRef<LiquidLayers> old = continent_.block(aspect::liquids, id_);
    if (!ask_cells() && old->empty()) return std::nullopt;
    layers_ = *old;
    gained_.resize(layers_.size());
    for (int i = 0; i < chunk_cells * chunk_cells; ++i) fill_cell({i % chunk_cells, i / chunk_cells});
    set_levels(*old);
    if (layers_ == *old) return std::nullopt;
    std::erase_if(layers_, [](const LiquidLayer& layer) { return layer.wet == 0; });
    for (LiquidLayer& layer : layers_) level_dry_corners(layer);
    return std::move(layers_);
  }

 private:
  // The nearest that the tile can hold.
  [[nodiscard]] LiquidFill storable(LiquidFill fill) const {
    if (!is_wet(fill)) return fill.known ? LiquidFill::dry() : fill;
    if (old_form_ || fill.variety > UINT16_MAX) fill.variety = 0;
    if (!old_form_ && fill.kind == LiquidKind::ocean && fill.variety == 0 && fill.level != 0)
      fill.kind = LiquidKind::water;
    return fill;
  }

  // Returns whether any cell changes.
  bool ask_cells() {
    PointList middles;
    for (int i = 0; i < ring_side * ring_side; ++i)
      middles.add(continent_.placing().to_grid(corner_of(id_) + Cells(ring_cell(i)) + 0.5));
    const Reached<LiquidFill> reached = reached_by<LiquidFill>(edit_, middles, Mixing::at_half);
    BlockReader<LiquidLayers> blocks(continent_, aspect::liquids);
    bool any = false;
    for (size_t i = 0; i < reached.size(); ++i) {
      const int index = static_cast<int>(reached.indices[i]);
      const Holder<LiquidLayers> holder = holder_of(blocks, corner_of(id_) + Cells(ring_cell(index)) + 0.5);
      if (holder.block == nullptr) continue;
      const LiquidFill old = liquid_at(*holder.block, holder.at);
      const LiquidFill wanted = storable(reached.values[i]);
      constexpr double same_level = 1e-6;  // Cells.
      if (!differ(old, reached.values[i], same_level) || !differ(old, wanted, same_level)) continue;
      if (is_wet(wanted) && wanted.kind != reached.values[i].kind)
        report_.warn("lost", "the game's ocean lies at level 0, so at any other it became lake water");
      cells_[index] = wanted;
      any = true;
    }
    return any;
  }

  void fill_cell(glm::ivec2 cell) {
    const LiquidFill& fill = cells_[ring_index(cell)];
    if (!fill.known) return;
    const uint64_t bit = cell_bit(cell.x, cell.y);
    const auto fits = [&](const LiquidLayer& layer) { return is_of(fill, layer); };
    auto target =
        std::ranges::find_if(layers_, [&](const LiquidLayer& layer) { return fits(layer) && layer.covers(cell); });
    if (target == layers_.end()) target = std::ranges::find_if(layers_, fits);
    const size_t index = target - layers_.begin();
    const bool was_wet = std::ranges::any_of(layers_, [&](const LiquidLayer& layer) { return layer.covers(cell); });
    for (LiquidLayer& layer : layers_) layer.wet &= ~bit;
    if (!is_wet(fill)) return;
    if (index == layers_.size()) {
      LiquidLayer fresh{.kind = fill.kind, .variety = static_cast<uint16_t>(fill.variety)};
      if (!layers_.empty()) fresh.attributes = layers_[0].attributes;
      layers_.push_back(fresh);
      gained_.push_back(0);
    }
    layers_[index].wet |= bit;
    gained_[index] |= bit;
    for (LiquidLayer& layer : layers_) {
      if (layer.attributes && !was_wet) layer.attributes->fishable |= bit;
    }
  }

  // The mean level of the cells around a corner that were just filled with this liquid.
  [[nodiscard]] std::optional<double> level_around(glm::ivec2 corner, const LiquidLayer& layer) const {
    double mean = 0;
    int count = 0;
    for (int i = 0; i < 4; ++i) {
      const LiquidFill& fill = cells_[ring_index(corner - glm::ivec2(i % 2, i / 2))];
      if (is_of(fill, layer)) mean += (fill.level - mean) / ++count;
    }
    return count > 0 ? std::optional(mean) : std::nullopt;
  }

  // A corner changes if the edit reaches it or a cell beside it. Both chunks at a seam see the same of those.
  void set_levels(const LiquidLayers& old) {
    SiteBatch corners(continent_, Layer::liquid);
    for (int i = 0; i < liquid_vertices; ++i) corners.add({id_, i}, glm::ivec2(i % 9, i / 9));
    const std::vector<double> weights = edit_.weight->values(corners.points);
    const std::vector<LiquidFill> values = std::get<FieldRefOf<LiquidFill>>(edit_.value)->values(corners.points);
    const BlockRef<Heights> ground = continent_.block(aspect::heights, id_);
    for (int i = 0; i < liquid_vertices; ++i) {
      const glm::ivec2 corner(i % 9, i / 9);
      const uint64_t around = cells_around(corner);
      const LiquidLayer* shown = top_liquid(old, around, footing_in_chunk(corner));
      for (size_t k = 0; k < layers_.size(); ++k) {
        LiquidLayer& layer = layers_[k];
        const bool has_new_cell = (gained_[k] & around) != 0;
        if (!has_new_cell && (k >= old.size() || shown != &old[k] || (layer.wet & around) == 0)) continue;
        std::optional<double> level = level_around(corner, layer);
        if (is_of(storable(values[i]), layer) && (level || weights[i] >= half_weight)) level = values[i].level;
        if (!level || (!has_new_cell && level_in_yards(*level) == layer.heights[i])) continue;
        layer.heights[i] = level_in_yards(*level);
        layer.depths[i] = depth_byte(layer.heights[i] - (*ground)[corner_vertex(corner.x, corner.y)]);
      }
    }
  }

  // The file gives the range of all corners, so those that mean nothing must not widen it.
  static void level_dry_corners(LiquidLayer& layer) {
    const auto is_used = [&](int i) { return (layer.wet & cells_around({i % 9, i / 9})) != 0; };
    float lowest = infinity;
    for (int i = 0; i < liquid_vertices; ++i) lowest = is_used(i) ? std::min(lowest, layer.heights[i]) : lowest;
    for (int i = 0; i < liquid_vertices; ++i) layer.heights[i] = is_used(i) ? layer.heights[i] : lowest;
  }

  const Continent& continent_;
  const Edit& edit_;
  ChunkId id_;
  bool old_form_;
  Report& report_;
  std::array<LiquidFill, ring_side * ring_side> cells_{};  // With no value where the cell stays as it is.
  LiquidLayers layers_;
  std::vector<uint64_t> gained_;  // For each layer, the cells that the edit gave it.
};

}  // namespace

Continent with_liquids(const Continent& continent, const Edit& edit, Report& report) {
  constexpr double corner_reach = 0.5;  // Cells, from the middle of a cell.
  return Sweep(continent, edit, corner_reach, report)
      .changed(aspect::liquids, [&](const TileReach& reach, const Tile& tile) {
        NewBlocks<LiquidLayers> blocks;
        for (const ChunkReach& chunk : reach.chunks) {
          if (std::optional<LiquidLayers> layers =
                  ChunkFlood(continent, edit, chunk.id, tile.has_old_liquids, report).run())
            blocks.emplace_back(chunk.id, std::move(*layers));
        }
        return blocks;
      });
}

}  // namespace orogen::wow
