#include "games/wc3/edit/layers.h"

#include "core/parallel.h"
#include "games/wc3/cliffs/levelled.h"
#include "games/wc3/cliffs/mend.h"
#include "games/wc3/edit/paint.h"
#include "map/terrain_fields.h"

namespace orogen::wc3 {
namespace {

constexpr double raw_step = 0.25 / cell_size;  // Of a height or a water level, in cells.
constexpr int batch_side = 64;                 // Sites.

bool lies_on_cells(Layer layer) { return layer == Layer::variation || layer == Layer::boundary; }

[[noreturn]] void refuse_layer(Layer layer) {
  fail(ErrorCode::unsupported, "Warcraft III has no {}", to_string(layer));
}

// ---- Reading

// With no value off the map.
template <class Function>
auto field_over(std::shared_ptr<const Version> version, Function function) {
  using T = std::invoke_result_t<Function, const Version&, DVec2>;
  const Extent grid = Extent::of(version->ground.land.cells()).grown(edge_slack);
  return field_by_point([version = std::move(version), grid, function](DVec2 at) {
    return grid.contains(at) ? function(*version, at) : no_value<T>();
  });
}

// Calls visit(corner, share) for the corners that have a part in a point. A rounding error away from one, it alone has.
template <class Visit>
void for_each_share(const Landform& land, DVec2 at, const Visit& visit) {
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(at[axis] - std::round(at[axis])) < edge_slack) at[axis] = std::round(at[axis]);
  }
  const glm::ivec2 cell = glm::clamp(glm::ivec2(at), {0, 0}, land.size() - 1);
  const DVec2 along = glm::clamp(at - DVec2(cell), 0.0, 1.0);
  for (const glm::ivec2 step : cell_corners) {
    const double share = (step.x == 1 ? along.x : 1 - along.x) * (step.y == 1 ? along.y : 1 - along.y);
    if (share > 0) visit(cell + step, share);
  }
}

double height_of(const Landform& land, glm::ivec2 at, Layer layer) {
  return (layer == Layer::height ? land.height(at) : land.corner(at).relief()) / cell_size;
}

// In doubles, so that it gives the same raw level when it is written back.
double level_of(const Ground& ground, glm::ivec2 at) {
  return (double{ground.land.corner(at).water_level()} + ground.water().offset) / cell_size;
}

LiquidFill liquid_at(const Version& version, DVec2 at) {
  LiquidFill fill = LiquidFill::of(LiquidKind::none, 0);
  for_each_share(version.ground.land, at, [&](glm::ivec2 corner, double share) {
    fill.level += share * level_of(version.ground, corner);
    if (version.ground.land.corner(corner).has_water()) fill.kind = LiquidKind::water;
  });
  return fill;
}

int whole_number_of(const Corner& corner, Layer layer) {
  switch (layer) {
    case Layer::cliff: return corner.stored_layer();
    case Layer::cliff_kind: return corner.cliff();
    case Layer::ramp: return corner.ramp() ? 1 : 0;
    case Layer::blight: return corner.blight() ? 1 : 0;
    case Layer::boundary: return corner.boundary() ? 1 : 0;
    default: return corner.variations;
  }
}

// It has a type of its own, so that the paint that finishes a draft can be told by its weight.
class Undecided final : public FieldOf<double> {
 public:
  explicit Undecided(std::shared_ptr<const Version> version)
      : marks_(field_over(std::move(version), [](const Version& of, DVec2 at) {
          return (of.plan.at(of.ground.land.nearest_corner(at)) & plan_bit::undecided) != 0 ? 1.0 : 0.0;
        })) {}

  void sample(const Points& points, std::span<double> out) const override { marks_->sample(points, out); }

 private:
  FieldRef marks_;
};

// ---- Editing

// A site that an edit reaches.
template <class T>
struct Wish {
  glm::ivec2 at{0};  // The corner that stores it.
  double weight = 0;
  T value;
};

// The sites within a weight's support, once each, in batches of neighbours.
std::vector<GridWindow> batches_of(const Extents& support, glm::ivec2 last, double offset) {
  Extents sites;
  for (const Extent& extent : support) {
    const Extent whole{glm::ceil(extent.low - offset - edge_slack), glm::floor(extent.high - offset + edge_slack)};
    if (!extent.empty()) sites.push_back(whole.within({DVec2(0), DVec2(last)}));
  }
  std::vector<GridWindow> batches;
  for (const glm::ivec2 square : blocks_reached(sites, batch_side, last / batch_side + 1)) {
    const Extent all{DVec2(square * batch_side), DVec2((square + 1) * batch_side - 1)};
    Extent reached;
    for (const Extent& extent : sites) {
      if (extent.overlaps(all)) reached.add(extent.within(all));
    }
    if (!reached.empty()) batches.push_back(window_around(reached, {last.x, last.y}));
  }
  return batches;
}

template <class T>
std::vector<Wish<T>> wishes_of(const Edit& edit, const Landform& land) {
  const bool is_height = edit.layer == Layer::height || edit.layer == Layer::relief;
  const double offset = lies_on_cells(edit.layer) ? 0.5 : 0;
  const std::vector<GridWindow> batches =
      batches_of(edit.weight->support(), land.size() - (offset > 0 ? 1 : 0), offset);
  std::vector<std::vector<Wish<T>>> found(batches.size());
  const auto ask = [&](size_t batch) {
    PointList sites = PointList::of(batches[batch]);
    for (size_t i = 0; i < sites.size(); ++i) {
      if (is_height) sites.z.push_back(height_of(land, {sites.x[i], sites.y[i]}, Layer::height));
      sites.x[i] += offset;
      sites.y[i] += offset;
    }
    const Reached<T> reached = reached_by<T>(edit, sites, is_height ? Mixing::gradual : Mixing::at_half);
    found[batch].reserve(reached.size());
    for (size_t i = 0; i < reached.size(); ++i) {
      const uint32_t index = reached.indices[i];
      found[batch].push_back({{sites.x[index], sites.y[index]}, reached.weights[i], reached.values[i]});
    }
  };
  constexpr size_t most_for_a_dab = 4;  // Waking other threads would take longer than the work.
  if (batches.size() > most_for_a_dab) {
    parallel_for(batches.size(), ask);
  } else {
    for (size_t batch = 0; batch < batches.size(); ++batch) ask(batch);
  }
  std::vector<Wish<T>> wishes;
  for (const std::vector<Wish<T>>& some : found) wishes.insert(wishes.end(), some.begin(), some.end());
  return wishes;
}

void edit_heights(Ground& ground, const Edit& edit, Report& report) {
  Landform& land = ground.land;
  const Landform before = land;
  std::vector<glm::ivec2> edited;
  std::vector<CornerChange> changes;
  size_t clamped = 0;
  for (const auto& [at, weight, value] : wishes_of<double>(edit, land)) {
    edited.push_back(at);
    const double old = height_of(land, at, edit.layer);
    const double steps = std::round((mixed(old, std::clamp(value, -1e30, 1e30), weight) - old) / raw_step);
    if (steps == 0) continue;
    Corner corner = land.corner(at);
    const double raw = corner.height + steps;
    corner.height = floor_within(raw, 0, max_raw_height);
    clamped += raw < 0 || raw > max_raw_height ? 1 : 0;
    changes.push_back({at, corner});
  }
  land.change(changes);
  if (edit.layer == Layer::height) dissolve_levelled_cliffs(ground, before, edited, report);
  if (clamped > 0) {
    warn(report, "clamped", "{} heights were clamped: Warcraft III holds 16 cells above or below a cliff layer",
         clamped);
  }
}

void edit_whole_numbers(Ground& ground, const Edit& edit, Report& report) {
  const int kinds = static_cast<int>(ground.cliffs().size());
  std::vector<CornerChange> changes;
  for (const Wish<double>& wish : wishes_of<double>(edit, ground.land)) {
    Corner corner = ground.land.corner(wish.at);
    const int value = floor_within(wish.value + 0.5, -1, 256);
    if (value == whole_number_of(corner, edit.layer)) continue;
    if (edit.layer == Layer::cliff_kind) {
      const bool is_listed = value == no_cliff || (value >= 0 && value < kinds);
      if (!is_listed && !ground.land.is_ground(ground.land.cell_at(wish.at))) {
        warn(report, "lost", "the map lists {} kinds of cliff, so others became the last of those", kinds);
      }
      corner.set_cliff(is_listed ? value : kinds - 1);
    } else if (edit.layer == Layer::variation) {
      corner.variations = std::clamp(value, 0, 255);
    } else {
      corner.set_flag(edit.layer == Layer::blight ? Corner::blight_bit : Corner::boundary_bit, value > 0);
    }
    changes.push_back({wish.at, corner});
  }
  ground.land.change(changes);
}

template <class Visit>
void for_each_neighbour(const Landform& land, glm::ivec2 at, const Visit& visit) {
  for_each_point(glm::max(at - 1, 0), glm::min(at + 1, land.size()) + 1, visit);
}

// A cell's water is drawn through all four of its corners, so the dry ones round new water take its level. That is not
// done where the edit itself says that they are dry, as a copy of another ground does, or where other water needs them.
void level_shores(Landform& land, const Edit& edit, std::span<const CornerChange> flooded) {
  const auto key_of = [](glm::ivec2 at) { return std::pair(at.y, at.x); };
  std::set<std::pair<int, int>> is_new;
  for (const CornerChange& wet : flooded) is_new.insert(key_of(wet.at));
  // Beside a river the levels differ, and the lowest keeps the sheet under the bank.
  std::map<std::pair<int, int>, float> levels;
  for (const CornerChange& wet : flooded) {
    for_each_neighbour(land, wet.at, [&](glm::ivec2 at) {
      if (land.corner(at).has_water()) return;
      float& level = levels.try_emplace(key_of(at), infinity).first->second;
      level = std::min(level, wet.corner.water_level());
    });
  }
  PointList points;
  std::vector<CornerChange> shores;
  for (const auto& entry : levels) {
    const glm::ivec2 at(entry.first.second, entry.first.first);
    const float level = entry.second;
    // Older water beside it must not be drawn up the bank.
    bool is_free = land.corner(at).water_level() != level;
    for_each_neighbour(land, at, [&](glm::ivec2 near) {
      const Corner& other = land.corner(near);
      const bool is_older = other.has_water() && !is_new.contains(key_of(near));
      is_free = is_free && !(is_older && level > other.water_level());
    });
    if (!is_free) continue;
    shores.push_back({at, land.corner(at)});
    shores.back().corner.set_raw_water(raw_height(level));
    points.add(at);
  }
  const std::vector<LiquidFill> said = std::get<FieldRefOf<LiquidFill>>(edit.value)->values(points);
  std::vector<CornerChange> changes;
  for (size_t i = 0; i < shores.size(); ++i) {
    if (!has_value(said[i]) || said[i].kind != LiquidKind::none) changes.push_back(shores[i]);
  }
  land.change(changes);
}

void edit_water(Ground& ground, const Edit& edit, Report& report) {
  std::vector<CornerChange> changes;
  for (const Wish<LiquidFill>& wish : wishes_of<LiquidFill>(edit, ground.land)) {
    const LiquidFill& fill = wish.value;
    Corner corner = ground.land.corner(wish.at);
    corner.set_flag(Corner::water_bit, fill.kind != LiquidKind::none);
    if (has_value(fill.level)) {
      const double stored = fill.level * cell_size - ground.water().offset;
      corner.set_raw_water(raw_height(stored));
      if (corner.has_water() && std::abs(corner.water_level() - stored) > 1) {
        warn(report, "clamped", "water levels were clamped: Warcraft III holds 16 cells above or below zero");
      }
    }
    if (fill.kind > LiquidKind::ocean) warn(report, "lost", "{} became the tileset's water", to_string(fill.kind));
    if (corner != ground.land.corner(wish.at)) changes.push_back({wish.at, corner});
  }
  ground.land.change(changes);
  std::erase_if(changes, [](const CornerChange& change) { return !change.corner.has_water(); });
  level_shores(ground.land, edit, changes);
}

void edit_surfaces(Version& version, const Edit& edit, Report& report) {
  std::vector<Dab> dabs;
  for (const Wish<SurfaceMix>& wish : wishes_of<SurfaceMix>(edit, version.ground.land)) {
    dabs.push_back({wish.at, wish.value.strongest()});
  }
  const auto is_other = [&](const Dab& dab) { return dab.surface != dabs[0].surface; };
  const bool is_landscape =
      dynamic_cast<const Undecided*>(edit.weight.get()) != nullptr || std::ranges::any_of(dabs, is_other);
  paint_corners(version, dabs, is_landscape, report);
}

void set_layers(Tiers& tiers, const Edit& edit, bool brings_ramps, Report& report) {
  for (const Wish<double>& wish : wishes_of<double>(edit, tiers.land())) {
    const int value = floor_within(wish.value + 0.5, -1, 16);
    if (value < 0 || value > 15) warn(report, "clamped", "cliff layers were clamped: they run from 0 to 14");
    const bool had_ramp = tiers.ramp(wish.at);
    tiers.set_layer(wish.at, value > 15 ? top_layer : std::max(value, 0));
    if (brings_ramps) tiers.set_ramp(wish.at, had_ramp);
    if (!brings_ramps) tiers.pin(wish.at);
  }
}

// Whether the corners round a cell are as in the ground that the edits copy.
bool is_as_copied(const Tiers& tiers, std::span<const Edit> edits, glm::ivec2 cell) {
  PointList corners;
  for_each_point(glm::max(cell - 2, 0), glm::min(cell + 3, tiers.size()) + 1, [&](glm::ivec2 at) { corners.add(at); });
  const auto agrees = [&](Layer layer) {
    return std::ranges::any_of(edits, [&](const Edit& edit) {
      if (edit.layer != layer) return false;
      const std::vector<double> values = std::get<FieldRef>(edit.value)->values(corners);
      for (size_t i = 0; i < values.size(); ++i) {
        if (values[i] != whole_number_of(tiers.corner({corners.x[i], corners.y[i]}), layer)) return false;
      }
      return true;
    });
  };
  return agrees(Layer::ramp) && agrees(Layer::cliff);
}

// What a copy of layers and ramps has left illegal along its seams. It keeps the faults that its original has.
// Neither side of a seam has the say: the higher one steps down, so a symmetric copy stays symmetric.
void mend_seams(Ground& ground, std::span<const glm::ivec2> changed, std::span<const Edit> edits, Report& report) {
  Tiers tiers(ground.land);
  for (const glm::ivec2 at : changed) tiers.touch(at);
  const Excuse is_copied = [&](glm::ivec2 cell) { return is_as_copied(tiers, edits, cell); };
  mend(tiers, is_copied);
  name_cliffs(tiers, ground, report, is_copied);
  ground.land.change(tiers.changes());
}

void apply_edit(Version& version, const Edit& edit, Report& report) {
  switch (edit.layer) {
    case Layer::height:
    case Layer::relief: edit_heights(version.ground, edit, report); break;
    case Layer::surface: edit_surfaces(version, edit, report); break;
    case Layer::liquid: edit_water(version.ground, edit, report); break;
    case Layer::hole:
    case Layer::tint:
    case Layer::area:
    case Layer::undecided: refuse_layer(edit.layer);
    default: edit_whole_numbers(version.ground, edit, report);
  }
}

}  // namespace

std::vector<LayerInfo> terrain_layers() {
  return {{.layer = Layer::relief, .precision = raw_step / 2},
          {Layer::cliff},
          {Layer::cliff_kind},
          {Layer::ramp},
          {Layer::surface},
          {Layer::variation},
          {.layer = Layer::liquid, .precision = raw_step / 2, .shore = 1},
          {Layer::blight},
          {Layer::boundary}};
}

LayerField read_layer(std::shared_ptr<const Version> version, Layer layer) {
  switch (layer) {
    case Layer::height:
    case Layer::relief:
      return field_over(std::move(version), [layer](const Version& of, DVec2 at) {
        double sum = 0;
        for_each_share(of.ground.land, at, [&](glm::ivec2 corner, double share) {
          sum += share * height_of(of.ground.land, corner, layer);
        });
        return sum;
      });
    case Layer::surface:
      return field_over(std::move(version), [](const Version& of, DVec2 at) {
        return SurfaceMix(of.ground.surface(of.ground.land.nearest_corner(at)));
      });
    case Layer::liquid: return field_over(std::move(version), liquid_at);
    case Layer::hole: return field_over(std::move(version), [](const Version& /*of*/, DVec2 /*at*/) { return 0.0; });
    case Layer::undecided: return std::make_shared<Undecided>(std::move(version));
    case Layer::tint:
    case Layer::area: refuse_layer(layer);
    default:
      return field_over(std::move(version), [layer](const Version& of, DVec2 at) -> double {
        const Landform& land = of.ground.land;
        return whole_number_of(land.corner(lies_on_cells(layer) ? land.cell_at(at) : land.nearest_corner(at)), layer);
      });
  }
}

void apply_edits(Version& version, std::span<const Edit> edits, Report& report) {
  Ground& ground = version.ground;
  const bool is_copy = std::ranges::count(edits, Layer::ramp, &Edit::layer) > 0;
  std::vector<glm::ivec2> changed;
  for (const Edit& edit : edits) {
    if (edit.layer != Layer::cliff && edit.layer != Layer::ramp) {
      apply_edit(version, edit, report);
      continue;
    }
    Tiers tiers(ground.land);
    if (edit.layer == Layer::cliff) {
      set_layers(tiers, edit, is_copy, report);
    } else {
      for (const Wish<double>& wish : wishes_of<double>(edit, ground.land)) tiers.set_ramp(wish.at, wish.value >= 0.5);
    }
    if (is_copy) {
      std::ranges::copy(tiers.touched(), std::back_inserter(changed));
      ground.land.change(tiers.changes());
    } else {
      finish_cliffs(tiers, ground, report);
    }
  }
  if (!changed.empty()) mend_seams(ground, changed, edits, report);
}

std::vector<glm::ivec2> corners_under(const FieldRef& weight, const Landform& land) {
  std::vector<glm::ivec2> corners;
  for (const Wish<double>& wish : wishes_of<double>({Layer::cliff, constant_field(0.0), weight}, land))
    corners.push_back(wish.at);
  return corners;
}

}  // namespace orogen::wc3
