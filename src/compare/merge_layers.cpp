// A layer is merged by an ordinary edit, whose weight is 1 where only theirs differs from the base.

#include <deque>

#include "compare/merge_parts.h"

namespace orogen {
namespace {

// The sites where both sides differ, gathered into patches. Safe on any thread.
class Clashes {
 public:
  explicit Clashes(double spacing) : square_(std::max(8.0, 2 * spacing)) {}

  void add(DVec2 site) {
    const std::scoped_lock lock(mutex_);
    squares_[{floor_within(site.y / square_, -1, max_grid_side), floor_within(site.x / square_, -1, max_grid_side)}]
        .add(site);
  }

  // One for each group of squares that touch.
  std::vector<Extent> take_patches() {
    std::vector<Extent> patches;
    while (!squares_.empty()) {
      Extent& patch = patches.emplace_back();
      for (std::vector waiting{squares_.begin()->first}; !waiting.empty();) {
        const auto [row, column] = waiting.back();
        waiting.pop_back();
        const auto square = squares_.extract({row, column});
        if (!square) continue;
        patch.add(square.mapped());
        for (int near = 0; near < 9; ++near) waiting.emplace_back(row + near / 3 - 1, column + near % 3 - 1);
      }
    }
    return patches;
  }

 private:
  double square_;  // Cells.
  std::mutex mutex_;
  std::map<std::pair<int, int>, Extent> squares_;
};

// A site's own height is that of the map being edited, which must not stand in for another version's.
Points without_heights(const Points& sites) { return {sites.x, sites.y, {}, sites.sites}; }

template <class T>
Edit edit_towards_theirs(const LayerInfo& info, const FieldRefOf<T>& theirs, const MergeSides& sides,
                         const Extents& changed, Clashes& clashes, Report& report) {
  const FieldRefOf<T> base = sides.base->field<T>(info.layer, report);
  const FieldRefOf<T> ours = sides.ours->field<T>(info.layer, report);
  const auto weight = [=, &clashes](const Points& all_sites, std::span<double> out) {
    const Points sites = without_heights(all_sites);
    const std::vector<T> old = base->values(sites);
    const std::vector<T> wanted = theirs->values(sites);
    const std::vector<T> own = ours->values(sites);
    for (size_t i = 0; i < out.size(); ++i) {
      const bool is_news = differ(wanted[i], old[i], info.precision) && differ(wanted[i], own[i], info.precision);
      const bool clashes_here = is_news && differ(own[i], old[i], info.precision);
      if (clashes_here) clashes.add(sites[i]);
      out[i] = is_news && !clashes_here ? 1 : 0;
    }
  };
  const auto value = [theirs](const Points& sites, std::span<T> out) { theirs->sample(without_heights(sites), out); };
  return {info.layer, make_field<T>(value), make_field<double>(weight, changed)};
}

Bounds bounds_on(const Map& map, const Extent& patch, Report& report) {
  const GridFrame frame = map.frame();
  const Extent plan = frame.motion()(patch);
  const double height = map.field(Layer::height, report)->at(patch.middle()) * frame.cell_size;
  const double z = has_value(height) ? height : 0;
  return {{plan.low.x, plan.low.y, z}, {plan.high.x, plan.high.y, z}};
}

}  // namespace

MapRef merge_layers(MapRef merged, const MergeSides& sides, std::vector<Conflict>& conflicts, Report& report) {
  const Extents changed = sides.theirs->changed_since(*sides.base, report);
  const std::vector<LayerInfo> layers = merged->layers();
  std::deque<Clashes> all_clashes;
  std::vector<Edit> edits;
  for (const LayerInfo& info : layers) {
    Clashes& clashes = all_clashes.emplace_back(info.spacing);
    const auto edit_for = [&](const auto& theirs) {
      return edit_towards_theirs(info, theirs, sides, changed, clashes, report);
    };
    edits.push_back(std::visit(edit_for, sides.theirs->read(info.layer, report)));
  }
  // At once, so that a game whose layers must fit each other mends only the result.
  merged = merged->edited(edits, report);
  for (size_t i = 0; i < layers.size(); ++i) {
    const LayerInfo& info = layers[i];
    Clashes& clashes = all_clashes[i];
    // To a mapper, relief is height.
    const std::string kind(to_string(info.layer == Layer::relief ? Layer::height : info.layer));
    for (const Extent& patch : clashes.take_patches())
      conflicts.push_back({kind, fmt::format("both changed the {}", kind), bounds_on(*sides.ours, patch, report)});
  }
  return merged;
}

bool layers_differ(const Map& a, const Map& b, Report& report) {
  const Extents changed = a.changed_since(b, report);
  std::atomic<bool> found = false;
  for (const LayerInfo& info : a.layers()) {
    // An edit of weight 0 is how to visit a layer's sites.
    const auto looking = [&]<class T>(const FieldRefOf<T>& own) {
      const auto compare = [&, other = b.field<T>(info.layer, report)](const Points& sites, std::span<double> out) {
        std::ranges::fill(out, 0);
        const auto alike = [&](const T& one, const T& another) { return !differ(one, another, info.precision); };
        if (!found &&
            !std::ranges::equal(own->values(without_heights(sites)), other->values(without_heights(sites)), alike))
          found = true;
      };
      std::ignore = a.with({info.layer, own, make_field<double>(compare, changed)}, report);
    };
    if (!found) std::visit(looking, a.read(info.layer, report));
  }
  return found;
}

}  // namespace orogen
