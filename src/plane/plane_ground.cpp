#include "plane/plane_ground.h"

#include "core/parallel.h"
#include "terrain/grid_walk.h"

namespace orogen {
namespace {

glm::ivec2 last_vertex(GridSize cells) { return {cells.width, cells.height}; }

// Calls visit(index in the window's terrain, entry) for the vertices of the blocks that hold anything.
template <class Grid, class Visit>
void for_each_laid(const Grid& grid, const GridWindow& window, const Visit& visit) {
  const glm::ivec2 first(window.x, window.y);
  const glm::ivec2 end = first + last_vertex(window.cells) + 1;
  for_each_point(first / Grid::side, (end - 1) / Grid::side + 1, [&](glm::ivec2 square) {
    const auto* block = grid.block(square);
    if (block == nullptr) return;
    const glm::ivec2 corner = square * Grid::side;
    for_each_point(glm::max(corner, first), glm::min(corner + Grid::side, end), [&](glm::ivec2 at) {
      const size_t index = static_cast<size_t>(at.y - first.y) * (window.cells.width + 1) + (at.x - first.x);
      visit(index, (*block)[Grid::index_in_block(at)]);
    });
  });
}

// The sea reaches one vertex up the shore, and leaves alone a lake that stands higher.
void flood(Terrain& terrain, float level) {
  const glm::ivec2 end = last_vertex(terrain.cells) + 1;
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    if (terrain.heights[terrain.index(at.x, at.y)] >= level) return;
    for_each_point(glm::max(at - 1, 0), glm::min(at + 2, end), [&](glm::ivec2 near) {
      const size_t index = terrain.index(near.x, near.y);
      if (terrain.liquids[index] != LiquidKind::none && terrain.liquid_heights[index] >= level) return;
      terrain.liquids[index] = LiquidKind::ocean;
      terrain.liquid_heights[index] = level;
    });
  });
}

void classify(Terrain& terrain, const GridWindow& window, const Landscape& landscape) {
  std::array<int, surface_class_count> places{};
  places.fill(-1);
  for_each_corner(window.cells, [&](glm::ivec2 at) {
    const size_t index = terrain.index(at.x, at.y);
    const Vec2 vertex(window.x + at.x, window.y + at.y);
    const SurfaceClass kind = natural_surface(landscape, vertex, terrain.heights[index], slope_at(terrain, at.x, at.y));
    int& place = places[static_cast<size_t>(kind)];
    if (place < 0) place = terrain.surface_index({kind});
    terrain.surfaces[index] = place;
  });
}

class RemappedSource final : public TerrainSource {
 public:
  RemappedSource(TerrainSourceRef old, GridSize cells, std::function<glm::ivec2(glm::ivec2)> old_vertex)
      : old_(std::move(old)), cells_(cells), old_vertex_(std::move(old_vertex)) {}

  [[nodiscard]] GridSize cells() const override { return cells_; }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    const glm::ivec2 first(window.x, window.y);
    const glm::ivec2 one_corner = old_vertex_(first);
    const glm::ivec2 other_corner = old_vertex_(first + last_vertex(window.cells));
    const glm::ivec2 low = glm::min(one_corner, other_corner);
    const glm::ivec2 size = glm::abs(one_corner - other_corner);
    const Terrain old = old_->sample({low.x, low.y, {size.x, size.y}}, report);
    Terrain terrain(window.cells);
    terrain.palette = old.palette;
    for_each_corner(window.cells, [&](glm::ivec2 at) {
      const glm::ivec2 there = old_vertex_(first + at) - low;
      const size_t from = old.index(there.x, there.y);
      const size_t to = terrain.index(at.x, at.y);
      terrain.heights[to] = old.heights[from];
      terrain.surfaces[to] = old.surfaces[from];
      terrain.liquids[to] = old.liquids[from];
      terrain.liquid_heights[to] = old.liquid_heights[from];
      terrain.holes[to] = old.holes[from];
    });
    return terrain;
  }

 private:
  TerrainSourceRef old_;
  GridSize cells_;
  std::function<glm::ivec2(glm::ivec2)> old_vertex_;
};

}  // namespace

Terrain PlaneGround::sample(const GridWindow& window, Upto upto, const Landscape& landscape, bool classifies,
                            Report& report) const {
  const bool floods = upto >= Upto::liquids && landscape.sea_level;
  const bool paints = upto == Upto::surfaces && classifies;
  // One more vertex all round, so that slopes and shores are the same in every window.
  const Extent wanted{DVec2(window.x, window.y), DVec2(window.x + window.cells.width, window.y + window.cells.height)};
  const GridWindow wide = floods || paints ? window_around(wanted.grown(1), cells()) : window;

  Terrain terrain = source_->sample(wide, report);
  for_each_laid(heights_, wide, [&](size_t index, float height) {
    if (has_value(height)) terrain.heights[index] = height;
  });
  for_each_laid(holes_, wide, [&](size_t index, float hole) {
    if (has_value(hole)) terrain.holes[index] = hole != 0 ? 1 : 0;
  });
  if (floods) flood(terrain, *landscape.sea_level);
  if (upto >= Upto::liquids) lay_liquids(terrain, wide);
  if (paints) classify(terrain, wide, landscape);
  if (upto == Upto::surfaces) lay_surfaces(terrain, wide);
  if (wide.cells == window.cells) return terrain;
  return window_of(terrain, {window.x - wide.x, window.y - wide.y, window.cells});
}

void PlaneGround::lay_liquids(Terrain& terrain, const GridWindow& window) const {
  for_each_laid(liquids_, window, [&](size_t index, const StoredLiquid& liquid) {
    if (!liquid.is_set) return;
    terrain.liquids[index] = liquid.kind;
    terrain.liquid_heights[index] = liquid.level;
  });
}

void PlaneGround::lay_surfaces(Terrain& terrain, const GridWindow& window) const {
  std::vector<uint16_t> places;
  places.reserve(palette_.size());
  for (const Surface* surface : palette_) places.push_back(terrain.surface_index(*surface));
  for_each_laid(surfaces_, window, [&](size_t index, uint16_t surface) {
    if (surface != unset_surface) terrain.surfaces[index] = places[surface];
  });
}

double PlaneGround::number_at(Layer layer, glm::ivec2 vertex) const {
  if (layer == Layer::undecided) return is_painted(vertex) ? 0 : 1;
  return areas_.at(vertex);
}

Tint PlaneGround::tint_at(glm::ivec2 vertex) const { return tints_.at(vertex); }

uint16_t PlaneGround::palette_index(const Surface* surface) {
  const size_t place = std::ranges::find(palette_, surface) - palette_.begin();
  if (place == unset_surface) fail(ErrorCode::limit, "a new world holds at most {} surfaces", place);
  if (place == palette_.size()) palette_.push_back(surface);
  return static_cast<uint16_t>(place);
}

// Calls store(vertex, old height, value, weight) on one thread, for each vertex that the edit reaches.
template <class T, class Store>
void PlaneGround::apply_blockwise(const Edit& edit, Mixing mixing, Report& report, const Store& store) {
  constexpr int batch_side = 4 * block_side;  // Vertices.
  constexpr size_t batches_at_once = 64;
  const Extents support = edit.weight->support();
  const Extent reach = hull_of(support);
  const std::vector<glm::ivec2> squares = blocks_reached(support, batch_side, last_vertex(cells()) / batch_side + 1);
  struct Batch {
    PointList sites;
    Reached<T> reached;
  };
  for (size_t first = 0; first < squares.size(); first += batches_at_once) {
    std::vector<Batch> batches(std::min(batches_at_once, squares.size() - first));
    parallel_for(batches.size(), [&](size_t i) {
      const DVec2 corner(squares[first + i] * batch_side);
      const Extent square{corner, corner + (batch_side - 1.0)};
      const GridWindow window = window_around(square.within(reach.grown(1)), cells());
      Batch& batch = batches[i];
      batch.sites = PointList::of(window);
      const Terrain old = sample(window, Upto::heights, {}, false, report);
      batch.sites.z.assign(old.heights.begin(), old.heights.end());
      batch.reached = reached_by<T>(edit, batch.sites, mixing);
    });
    for (const auto& [sites, reached] : batches) {
      for (size_t i = 0; i < reached.size(); ++i) {
        const uint32_t site = reached.indices[i];
        store(glm::ivec2(sites.x[site], sites.y[site]), sites.z[site], reached.values[i], reached.weights[i]);
      }
    }
    if (first > 0) report.progress("Editing", static_cast<double>(first) / static_cast<double>(squares.size()));
  }
}

size_t PlaneGround::apply(const Edit& edit, const GameLimits& limits, Report& report) {
  size_t clamped = 0;
  const auto store_height = [&](glm::ivec2 at, double old, double value, double weight) {
    const double wanted = mixed(old, value, weight);
    if (wanted == old) return;
    const double held = std::clamp(wanted, limits.min_height, limits.max_height);
    clamped += held != wanted ? 1 : 0;
    heights_.edit(at) = static_cast<float>(held);
    has_new_heights_ = true;
  };
  const auto store_number = [&](glm::ivec2 at, double /*old*/, double value, double /*weight*/) {
    (edit.layer == Layer::hole ? holes_ : areas_).edit(at) = static_cast<float>(value);
  };
  const auto store_surface = [&](glm::ivec2 at, double /*old*/, const SurfaceMix& mix, double /*weight*/) {
    surfaces_.edit(at) = palette_index(mix.strongest());
  };
  const auto store_liquid = [&](glm::ivec2 at, double /*old*/, const LiquidFill& fill, double /*weight*/) {
    const double level =
        fill.kind == LiquidKind::none ? 0 : std::clamp(fill.level, limits.min_height, limits.max_height);
    liquids_.edit(at) = {static_cast<float>(level), fill.kind, true};
  };
  const auto store_tint = [&](glm::ivec2 at, double /*old*/, const Tint& tint, double weight) {
    tints_.edit(at) = mixed(tint_at(at), tint, weight);
  };
  switch (edit.layer) {
    case Layer::height: apply_blockwise<double>(edit, Mixing::gradual, report, store_height); break;
    case Layer::surface: apply_blockwise<SurfaceMix>(edit, Mixing::at_half, report, store_surface); break;
    case Layer::liquid: apply_blockwise<LiquidFill>(edit, Mixing::at_half, report, store_liquid); break;
    case Layer::tint: apply_blockwise<Tint>(edit, Mixing::gradual, report, store_tint); break;
    default: apply_blockwise<double>(edit, Mixing::at_half, report, store_number); break;
  }
  return clamped;
}

PlaneGround PlaneGround::remapped(GridSize cells, const std::function<glm::ivec2(glm::ivec2)>& old_vertex) const {
  PlaneGround ground(std::make_shared<RemappedSource>(source_, cells, old_vertex));
  ground.palette_ = palette_;
  ground.has_new_heights_ = true;  // A crop changes their range.
  for_each_corner(cells, [&](glm::ivec2 at) {
    const glm::ivec2 from = old_vertex(at);
    const auto carry = [&](const auto& old, auto& fresh) {
      if (old.block(from / block_side) != nullptr) fresh.edit(at) = old.at(from);
    };
    carry(heights_, ground.heights_);
    carry(holes_, ground.holes_);
    carry(areas_, ground.areas_);
    carry(tints_, ground.tints_);
    carry(liquids_, ground.liquids_);
    carry(surfaces_, ground.surfaces_);
  });
  return ground;
}

Extents PlaneGround::changed_since(const PlaneGround& other) const {
  if (source_ != other.source_) return {Extent::everywhere()};
  Extents extents;
  // Two cells more: one to the next vertex, and one for the shore and the slope there.
  const auto add = [&](glm::ivec2 square) {
    const DVec2 corner(square * block_side);
    extents.push_back(Extent{corner, corner + (block_side - 1.0)}.grown(2));
  };
  heights_.for_each_unshared(other.heights_, add);
  holes_.for_each_unshared(other.holes_, add);
  areas_.for_each_unshared(other.areas_, add);
  tints_.for_each_unshared(other.tints_, add);
  liquids_.for_each_unshared(other.liquids_, add);
  surfaces_.for_each_unshared(other.surfaces_, add);
  return extents;
}

}  // namespace orogen
