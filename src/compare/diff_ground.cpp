// Compares heights, surfaces, water and holes, a window at a time.
#include "compare/diff_parts.h"
#include "core/parallel.h"
#include "terrain/grid_walk.h"

namespace orogen {
namespace {

constexpr int most_squares = 512;  // A side.
constexpr int window_side = 128;   // Vertices, or a little more.

// What a format cannot store is no change.
class Tolerance {
 public:
  explicit Tolerance(const Map& map) {
    for (const LayerInfo& info : map.layers()) {
      if (info.layer == Layer::height || info.layer == Layer::relief) height_ = info.precision;
      if (info.layer == Layer::liquid) level_ = info.precision;
    }
  }

  // In cells; 0 if it is too small to tell.
  [[nodiscard]] float rise(double from, double to) const {
    return beyond(height_, from, to) ? static_cast<float>(to - from) : 0;
  }
  [[nodiscard]] bool levels_differ(double a, double b) const { return beyond(level_, a, b); }

 private:
  // A Terrain holds floats, which may round the other way.
  static bool beyond(double precision, double a, double b) { return differ(a, b, precision + 0x1p-23 * std::abs(a)); }

  double height_ = 0;
  double level_ = 0;
};

using Changed = std::array<bool, ground_change_count>;

// A mesh editor holds coordinates as floats, which moves every vertex a hair's breadth sideways. On a slope or at the
// edge of a face, that is seen as other ground. This clears the changes for which the old ground was so close by.
void forgive_rounding(const Map& before, const Map& after, DVec2 cell, const Tolerance& tolerance, Changed& changed,
                      Report& report) {
  constexpr int directions = 12;
  const GridFrame frame = after.frame();
  const DVec2 place = frame.to_world(cell);
  const DVec2 far_corner = frame.to_world({after.cells().width, after.cells().height});
  const double reach = 4e-6 + 0x1p-21 * std::max(glm::length(frame.origin), glm::length(far_corner));
  const Probe now = after.probe(place, std::nullopt, report);
  const auto level_of = [&](const Probe& probe) { return probe.height.value_or(0) / frame.cell_size; };
  std::array<bool, 2> sides{};  // Whether some of the old ground is lower, and some higher.
  for (int i = 0; i < directions && changed != Changed{}; ++i) {
    const double angle = 0.1 + glm::radians(360.0 * i / directions);
    const Probe was = before.probe(place + reach * DVec2(std::cos(angle), std::sin(angle)), std::nullopt, report);
    if (was.height.has_value() == now.height.has_value()) changed[3] = false;
    if (was.surface == now.surface) changed[1] = false;
    if (!was.height || !now.height) {
      if (!was.height && !now.height) changed[2] = false;
      continue;
    }
    const float rise = tolerance.rise(level_of(was), level_of(now));
    sides = {sides[0] || rise >= 0, sides[1] || rise <= 0};
    // At the map's edge the old ground lies on one side only.
    if ((sides[0] && sides[1]) || std::abs(rise) * frame.cell_size < reach) changed[0] = false;
    if (!changed[0] && was.surface == now.surface) changed[2] = false;
    if (std::abs(rise) * frame.cell_size > 1e4 * reach) return;  // No slope is so steep.
  }
}

void compare_window(const Terrain& was, const Terrain& now, glm::ivec2 first, const Tolerance& tolerance,
                    const std::function<void(glm::ivec2, Changed&)>& forgive, ChangeGrid& grid) {
  std::vector<size_t> renumbered;  // Each window has a palette of its own.
  renumbered.reserve(was.palette.size());
  for (const Surface& surface : was.palette)
    renumbered.push_back(std::ranges::find(now.palette, surface) - now.palette.begin());
  for (int y = 0; y <= now.cells.height; ++y) {
    for (int x = 0; x <= now.cells.width; ++x) {
      const size_t i = now.index(x, y);
      const bool solid = was.holes[i] == 0 && now.holes[i] == 0;
      const float rise = solid ? tolerance.rise(was.heights[i], now.heights[i]) : 0;
      const bool wet = now.liquids[i] != LiquidKind::none;
      Changed changed{rise != 0, solid && renumbered[was.surfaces[i]] != now.surfaces[i],
                      was.liquids[i] != now.liquids[i] ||
                          (wet && tolerance.levels_differ(was.liquid_heights[i], now.liquid_heights[i])),
                      was.holes[i] != now.holes[i]};
      if (changed == Changed{}) continue;
      forgive(first + glm::ivec2(x, y), changed);
      const glm::ivec2 at = (first + glm::ivec2(x, y)) / grid.side;
      ChangeGrid::Square& square = grid.squares[static_cast<size_t>(at.y) * grid.size.x + at.x];
      for (size_t kind = 0; kind < changed.size(); ++kind) {
        if (changed[kind]) square.add(GroundChange(kind), now.heights[i], rise);
      }
    }
  }
}

Terrain probed(const Map& map, const GridFrame& frame, const GridWindow& window, Report& report) {
  Terrain terrain(window.cells);
  for_each_corner(window.cells, [&](glm::ivec2 at) {
    const Probe probe = map.probe(frame.to_world(at + glm::ivec2(window.x, window.y)), std::nullopt, report);
    const size_t i = terrain.index(at.x, at.y);
    terrain.holes[i] = probe.height ? 0 : 1;
    terrain.heights[i] = static_cast<float>(probe.height.value_or(0) / frame.cell_size);
    terrain.surfaces[i] = terrain.surface_index({.name = probe.surface});
    if (!probe.liquid) return;
    terrain.liquids[i] = probe.liquid->kind;
    terrain.liquid_heights[i] = static_cast<float>(probe.liquid->height / frame.cell_size);
  });
  return terrain;
}

// Those beside a change that the grid already shows are part of that one.
void add_fine_changes(const Map& before, const Map& after, ChangeGrid& grid, Report& report) {
  const auto index_of = [&](DVec2 cell) {
    const glm::ivec2 at =
        glm::ivec2(floor_within(cell.x, 0, grid.cells.width), floor_within(cell.y, 0, grid.cells.height)) / grid.side;
    return static_cast<size_t>(at.y) * grid.size.x + at.x;
  };
  std::vector<std::array<bool, 2>> seen;  // Heights and surfaces.
  seen.reserve(grid.squares.size());
  for (const ChangeGrid::Square& square : grid.squares)
    seen.push_back({square.vertices[0] > 0, square.vertices[1] > 0});
  const Tolerance tolerance(after);
  const auto add = [&](const FineChange& change) {
    const double height = change.position.z / grid.frame.cell_size;
    if (change.rise != 0 && tolerance.rise(height - change.rise / grid.frame.cell_size, height) == 0) return;
    const size_t kind = change.rise != 0 ? 0 : 1;
    const DVec2 cell = grid.frame.to_cell(change.position);
    if (std::ranges::any_of(cell_corners, [&](glm::ivec2 step) { return seen[index_of(cell + DVec2(step))][kind]; }))
      return;
    grid.squares[index_of(cell + 0.5)].add(GroundChange(kind),
                                           static_cast<float>(change.position.z / grid.frame.cell_size),
                                           static_cast<float>(change.rise / grid.frame.cell_size));
  };
  after.find_fine_changes(before, add, report);
}

// Takes the squares that lie within two of each other out of `left`, starting at `seed`.
Change gather_area(const ChangeGrid& grid, size_t kind, size_t seed, std::vector<bool>& left) {
  constexpr std::array<std::string_view, ground_change_count> kinds{"heights", "surfaces", "water", "holes"};
  constexpr std::array<std::string_view, ground_change_count> verbs{
      "moved", "painted anew", "flooded, drained or set to a new level", "opened or closed"};
  size_t count = 0;
  Vec2 moves(infinity, -infinity);
  Spread extent;
  left[seed] = false;
  for (std::vector waiting{seed}; !waiting.empty();) {
    const ChangeGrid::Square& square = grid.squares[waiting.back()];
    const glm::ivec2 at(waiting.back() % grid.size.x, waiting.back() / grid.size.x);
    waiting.pop_back();
    count += square.vertices[kind];
    for (const float move : {square.sunk, square.risen}) {
      if (move != 0) moves = {std::min(moves.x, move), std::max(moves.y, move)};
    }
    const glm::ivec2 last = glm::min((at + 1) * grid.side - 1, {grid.cells.width, grid.cells.height});
    extent.add({grid.frame.to_world(at * grid.side), square.low * grid.frame.cell_size});
    extent.add({grid.frame.to_world(last), square.high * grid.frame.cell_size});
    for (int y = std::max(at.y - 2, 0); y <= std::min(at.y + 2, grid.size.y - 1); ++y) {
      for (int x = std::max(at.x - 2, 0); x <= std::min(at.x + 2, grid.size.x - 1); ++x) {
        const size_t near = static_cast<size_t>(y) * grid.size.x + x;
        if (left[near]) waiting.push_back(near);
        left[near] = false;
      }
    }
  }
  std::string message = fmt::format("{} {}", counted(count, "vertex", "vertices"), verbs[kind]);
  if (GroundChange(kind) == GroundChange::heights) {
    const std::string least = fmt::format("{:+.4g}", moves.x * grid.frame.cell_size);
    const std::string most = fmt::format("{:+.4g}", moves.y * grid.frame.cell_size);
    message += least == most ? " by " + most : fmt::format(" by {} to {}", least, most);
  }
  return {std::string(kinds[kind]), message, count, extent.bounds()};
}

}  // namespace

ChangeGrid compare_ground(const Map& before, const Map& after, std::optional<glm::ivec2> lined_up, Report& report) {
  const glm::ivec2 offset = lined_up.value_or(glm::ivec2(0));
  const auto size_of = [](const Map& map) { return glm::ivec2(map.cells().width, map.cells().height); };
  const glm::ivec2 first = glm::max(-offset, 0);  // On the second map's grid.
  const glm::ivec2 vertices = glm::min(size_of(after), size_of(lined_up ? before : after) - offset) - first + 1;
  if (std::min(vertices.x, vertices.y) < 1) return {};
  ChangeGrid grid{
      after.frame(), {vertices.x - 1, vertices.y - 1}, (std::max(vertices.x, vertices.y) - 1) / most_squares + 1};
  grid.frame.origin = grid.frame.to_world(first);
  grid.size = (vertices + grid.side - 1) / grid.side;
  grid.squares.resize(static_cast<size_t>(grid.size.x) * grid.size.y);
  const Tolerance tolerance(after);
  const auto forgive = [&](glm::ivec2 vertex, Changed& changed) {
    if (after.is_mesh()) forgive_rounding(before, after, first + vertex, tolerance, changed, report);
  };
  // Windows hold whole squares, so no two write to the same one.
  const int step = (window_side + grid.side - 1) / grid.side * grid.side;
  const glm::ivec2 windows = (vertices + step - 1) / step;
  for (int row = 0; row < windows.y; ++row) {
    parallel_for(windows.x, [&](size_t column) {
      const glm::ivec2 corner = glm::ivec2(column, row) * step;
      const glm::ivec2 cells = glm::min(vertices - corner, step) - 1;
      const auto sample = [&](const Map& map, glm::ivec2 at) {
        const GridWindow window{at.x, at.y, {cells.x, cells.y}};
        return lined_up ? map.sample(window, report) : probed(map, after.frame(), window, report);
      };
      compare_window(sample(before, first + corner + offset), sample(after, first + corner), corner, tolerance, forgive,
                     grid);
    });
    report.progress("Comparing", static_cast<double>(row + 1) / windows.y);
  }
  add_fine_changes(before, after, grid, report);
  return grid;
}

void list_areas(const ChangeGrid& grid, std::vector<Change>& changes) {
  for (size_t kind = 0; kind < ground_change_count; ++kind) {
    std::vector<bool> left(grid.squares.size());
    for (size_t i = 0; i < left.size(); ++i) left[i] = grid.squares[i].vertices[kind] > 0;
    std::vector<Change> areas;
    for (size_t i = 0; i < left.size(); ++i) {
      if (left[i]) areas.push_back(gather_area(grid, kind, i, left));
    }
    std::ranges::stable_sort(areas, std::greater(), &Change::count);
    list_some(std::move(areas), "areas", changes);
  }
}

}  // namespace orogen
