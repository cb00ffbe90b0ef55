// Water is part of the mesh: a flooded face takes a wet code and moves to the level, and a dried one becomes land.
#include <map>
#include <utility>

#include "core/fail.h"
#include "games/mb/codes.h"
#include "games/mb/edit/cut.h"
#include "games/mb/edit/edits.h"

namespace orogen::mb {
namespace {

bool is_from_mesh(const LiquidFill& fill) {
  if (fill.variety == 0 || fill.variety > variety_of(deep_water)) return false;
  const auto code = static_cast<int32_t>(fill.variety - 1);
  return is_wet(code) && fill.kind == (is_sea(code) ? LiquidKind::ocean : LiquidKind::water);
}

// Plain water leaves a sea a sea, and a bridge standing.
int32_t flooded_code(const LiquidFill& fill, int32_t old) {
  if (is_from_mesh(fill)) return static_cast<int32_t>(fill.variety - 1);
  if (fill.kind == LiquidKind::lava) return mountain;
  if (fill.kind == LiquidKind::ocean) return is_sea(old) || old == bridge ? old : water;
  return is_wet(old) ? old : river;
}

class LiquidEditor {
 public:
  LiquidEditor(Ground& ground, const Grid& grid, const Edit& edit)
      : ground_(ground), grid_(grid), edit_(edit), support_(grid.places_of(edit.weight->support())) {}

  void run(Report& report) {
    cuts_channel_ = slopes();
    const auto zone = [this](bool wet) {
      const auto holds = [this, wet](const PointList& places) {
        std::vector<bool> inside;
        for (const LiquidFill& fill : fills_at(places)) inside.push_back(fill.known && is_liquid(fill) == wet);
        return inside;
      };
      return Zone{support_, holds, [wet](int32_t code) { return is_wet(code) != wet; }};
    };
    cut_along_edge(ground_, zone(true));
    cut_along_edge(ground_, zone(false));

    const Numbers triangles = ground_.triangles_in(support_);
    PointList middles;
    for (const uint32_t triangle : triangles) {
      middles.add(ground_.middle(triangle));
      middles.sites.push_back(triangle_site(triangle));
    }
    const std::vector<LiquidFill> fills = fills_at(middles);
    Numbers dried;
    for (size_t i = 0; i < triangles.size(); ++i) {
      if (is_liquid(fills[i])) flood(triangles[i], fills[i], report);
      if (fills[i].known && !is_liquid(fills[i]) && is_wet(ground_.code(triangles[i]))) dried.push_back(triangles[i]);
    }
    move_to_levels();
    dry(dried);
  }

 private:
  static bool is_liquid(const LiquidFill& fill) { return fill.known && fill.kind != LiquidKind::none; }

  [[nodiscard]] PointList in_cells(const PointList& places) const {
    PointList points{.sites = places.sites};
    for (size_t i = 0; i < places.size(); ++i) points.add(grid_.cell_of({places.x[i], places.y[i]}));
    return points;
  }

  // Whether the edit is a river: plain water whose level is not one and the same.
  [[nodiscard]] bool slopes() const {
    const PointList sites = triangle_sites(ground_, grid_, ground_.triangles_in(support_));
    if (std::ranges::none_of(edit_.weight->values(sites), [](double weight) { return weight > 0; })) return false;
    std::optional<double> first;
    for (const LiquidFill& fill : std::get<FieldRefOf<LiquidFill>>(edit_.value)->values(sites)) {
      if (!fill.known || fill.kind != LiquidKind::water || !has_value(fill.level)) continue;
      if (first && *first != fill.level) return true;
      first = fill.level;
    }
    return false;
  }

  // What the edit wants at these places, which are in game units. It is unknown where nothing changes. Still water
  // that lies under the ground does not show. A river cuts its own bed, since the mesh may be too coarse to hold one.
  [[nodiscard]] std::vector<LiquidFill> fills_at(const PointList& places) const {
    const PointList points = in_cells(places);
    const auto reached = reached_by<LiquidFill>(edit_, points, Mixing::at_half);
    std::vector<LiquidFill> fills(places.size());
    for (size_t i = 0; i < reached.size(); ++i) {
      const LiquidFill& fill = reached.values[i];
      const uint32_t index = reached.indices[i];
      if (is_liquid(fill) && !has_value(fill.level)) continue;
      const bool always_shows = is_from_mesh(fill) || (cuts_channel_ && fill.kind == LiquidKind::water);
      fills[index] = is_liquid(fill) && !always_shows ? shown(fill, places, index) : fill;
    }
    return fills;
  }

  [[nodiscard]] LiquidFill shown(const LiquidFill& fill, const PointList& places, size_t index) const {
    const DVec2 place(places.x[index], places.y[index]);
    std::optional<GroundHit> hit;
    if (!places.sites.empty()) hit = ground_.on(static_cast<uint32_t>(places.sites[index]), place);
    if (!hit) hit = ground_.at(place);
    if (!hit) return {};
    const double depth = fill.level * grid_.frame.cell_size - hit->height;
    const double least_depth = is_wet(hit->code) ? -2 * height_precision : 0;
    return depth > least_depth ? fill : LiquidFill::dry();
  }

  void flood(uint32_t triangle, const LiquidFill& fill, Report& report) {
    if (fill.kind == LiquidKind::lava || fill.kind == LiquidKind::slime) {
      if (!std::exchange(warned_, true)) report.warn("lost", "lava became mountain and slime became river");
    }
    ground_.set_code(triangle, flooded_code(fill, ground_.code(triangle)));
    const double level = fill.level * grid_.frame.cell_size;
    // A face of a mesh may slope any way, and is right as it is if its middle is.
    if (is_from_mesh(fill) && std::abs(level - ground_.middle(triangle).z) <= 2 * height_precision) return;
    for (const uint32_t corner : ground_.corners(triangle)) levels_around_[corner] += DVec2(fill.level, 1);
  }

  // Each corner takes the level at its own place, or else that of the faces around it.
  void move_to_levels() {
    Numbers vertices;
    for (const auto& [vertex, sum] : levels_around_) vertices.push_back(vertex);
    const std::vector<LiquidFill> fills =
        std::get<FieldRefOf<LiquidFill>>(edit_.value)->values(vertex_sites(ground_, grid_, vertices));
    for (size_t i = 0; i < vertices.size(); ++i) {
      const DVec2 sum = levels_around_[vertices[i]];
      const double level = is_liquid(fills[i]) && has_value(fills[i].level) ? fills[i].level : sum.x / sum.y;
      if (has_value(level)) store_height(ground_, vertices[i], level * grid_.frame.cell_size);
    }
  }

  // The commonest code of the dry faces that share a corner with it, of those that parties can cross if there are any.
  [[nodiscard]] std::optional<int32_t> land_around(uint32_t triangle) const {
    std::map<int32_t, int> counts;
    for (const uint32_t other : ground_.triangles_around(ground_.corners(triangle))) {
      if (!is_wet(ground_.code(other))) ++counts[ground_.code(other)];
    }
    const auto merit = [](const auto& entry) { return std::pair(!blocks_parties(entry.first), entry.second); };
    return counts.empty() ? std::nullopt : std::optional(std::ranges::max_element(counts, {}, merit)->first);
  }

  // The land grows in from the shore, a ring of faces at a time.
  void dry(const Numbers& dried) {
    for (Numbers ring = dried; !ring.empty();) {
      std::vector<std::pair<uint32_t, int32_t>> decided;
      for (const uint32_t triangle : ring) {
        if (const std::optional<int32_t> code = land_around(triangle)) decided.emplace_back(triangle, *code);
      }
      ring.clear();
      for (const auto& [triangle, code] : decided) {
        ground_.set_code(triangle, code);
        ring.push_back(triangle);
      }
      ring = ground_.triangles_around(ground_.corners_of(ring));
      std::erase_if(ring, [&](uint32_t triangle) {
        return !is_wet(ground_.code(triangle)) || !std::ranges::binary_search(dried, triangle);
      });
    }
    for (const uint32_t triangle : dried) {
      if (is_wet(ground_.code(triangle))) ground_.set_code(triangle, plain);  // Out at sea.
    }
  }

  Ground& ground_;
  const Grid& grid_;
  const Edit& edit_;
  Extents support_;  // In game units.
  bool cuts_channel_ = false;
  bool warned_ = false;
  std::map<uint32_t, DVec2> levels_around_;  // By vertex: the sum of the levels of its flooded faces, and their count.
};

}  // namespace

void edit_liquid(Ground& ground, const Grid& grid, const Edit& edit, Report& report) {
  LiquidEditor(ground, grid, edit).run(report);
}

}  // namespace orogen::mb
