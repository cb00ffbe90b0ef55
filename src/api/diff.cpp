#include "api/diff.h"

#include "core/parallel.h"

namespace orogen {
namespace {

constexpr int most_squares = 512;   // A side.
constexpr int window_side = 128;    // Vertices, or a little more.
constexpr size_t most_listed = 20;  // Of one kind; the rest are summed up.

struct Extent {
  DVec3 min{infinity};
  DVec3 max{-infinity};

  void add(const DVec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  [[nodiscard]] Bounds bounds() const { return {{min.x, min.y, min.z}, {max.x, max.y, max.z}}; }
};

std::string counted(size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

// Appends the first few, and one change that stands for the rest.
void list_some(std::vector<Change> found, std::string_view rest_are, std::vector<Change>& changes) {
  if (found.size() > most_listed + 1) {
    Change rest{found[0].kind, fmt::format("{} more {}", found.size() - most_listed, rest_are), 0};
    Extent extent;
    for (const Change& change : std::span(found).subspan(most_listed)) {
      rest.count += change.count;
      if (!change.where) continue;
      for (const Point& point : {change.where->min, change.where->max}) extent.add({point[0], point[1], point[2]});
      rest.where = extent.bounds();
    }
    found.resize(most_listed);
    found.push_back(std::move(rest));
  }
  std::ranges::move(found, std::back_inserter(changes));
}

// Where the second map's south-west corner lies on the first one's grid, if the two grids line up.
std::optional<glm::ivec2> grid_offset(const GridFrame& before, const GridFrame& after) {
  const DVec2 offset = before.to_cell(after.origin);
  const DVec2 whole = glm::round(offset);
  const bool lines_up = before.east == after.east && before.north == after.north &&
                        glm::length(offset - whole) < 1e-3 && glm::length(whole) < 1e6;
  return lines_up ? std::optional(glm::ivec2(whole)) : std::nullopt;
}

void compare_window(const Terrain& was, const Terrain& now, glm::ivec2 first, ChangeGrid& grid) {
  std::vector<size_t> renumbered;  // Each window has a palette of its own.
  renumbered.reserve(was.palette.size());
  for (const Surface& surface : was.palette)
    renumbered.push_back(std::ranges::find(now.palette, surface) - now.palette.begin());
  for (int y = 0; y <= now.cells.height; ++y) {
    for (int x = 0; x <= now.cells.width; ++x) {
      const size_t i = now.index(x, y);
      const bool solid = was.holes[i] == 0 && now.holes[i] == 0;
      const float rise = solid ? now.heights[i] - was.heights[i] : 0;
      const bool wet = now.liquids[i] != LiquidKind::none;
      const std::array changed{
          rise != 0, solid && renumbered[was.surfaces[i]] != now.surfaces[i],
          was.liquids[i] != now.liquids[i] || (wet && was.liquid_heights[i] != now.liquid_heights[i]),
          was.holes[i] != now.holes[i]};
      if (changed == std::array<bool, ground_change_count>{}) continue;
      const glm::ivec2 at = (first + glm::ivec2(x, y)) / grid.side;
      ChangeGrid::Square& square = grid.squares[static_cast<size_t>(at.y) * grid.size.x + at.x];
      for (size_t kind = 0; kind < changed.size(); ++kind) square.vertices[kind] += changed[kind] ? 1 : 0;
      square = {square.vertices, std::min(square.sunk, rise), std::max(square.risen, rise),
                std::min(square.low, now.heights[i]), std::max(square.high, now.heights[i])};
    }
  }
}

ChangeGrid compare_ground(const Map& before, const Map& after, glm::ivec2 offset, Report& report) {
  const auto size_of = [](const Map& map) { return glm::ivec2(map.cells().width, map.cells().height); };
  const glm::ivec2 first = glm::max(-offset, 0);  // On the second map's grid.
  const glm::ivec2 vertices = glm::min(size_of(after), size_of(before) - offset) - first + 1;
  if (std::min(vertices.x, vertices.y) < 1) return {};
  ChangeGrid grid{
      after.frame(), {vertices.x - 1, vertices.y - 1}, (std::max(vertices.x, vertices.y) - 1) / most_squares + 1};
  grid.frame.origin = grid.frame.to_world(first);
  grid.size = (vertices + grid.side - 1) / grid.side;
  grid.squares.resize(static_cast<size_t>(grid.size.x) * grid.size.y);
  // Windows hold whole squares, so no two write to the same one.
  const int step = (window_side + grid.side - 1) / grid.side * grid.side;
  const glm::ivec2 windows = (vertices + step - 1) / step;
  for (int row = 0; row < windows.y; ++row) {
    parallel_for(windows.x, [&](size_t column) {
      const glm::ivec2 corner = glm::ivec2(column, row) * step;
      const glm::ivec2 cells = glm::min(vertices - corner, step) - 1;
      const auto sample = [&](const Map& map, glm::ivec2 at) {
        return map.sample({at.x, at.y, {cells.x, cells.y}}, report);
      };
      compare_window(sample(before, first + corner + offset), sample(after, first + corner), corner, grid);
    });
    report.progress("Comparing", static_cast<double>(row + 1) / windows.y);
  }
  return grid;
}

// Takes the squares that lie within two of each other out of `left`, starting at `seed`.
Change gather_area(const ChangeGrid& grid, size_t kind, size_t seed, std::vector<bool>& left) {
  constexpr std::array<std::string_view, ground_change_count> kinds{"heights", "surfaces", "water", "holes"};
  constexpr std::array<std::string_view, ground_change_count> verbs{
      "moved", "painted anew", "flooded, drained or set to a new level", "opened or closed"};
  size_t count = 0;
  Vec2 moves(infinity, -infinity);
  Extent extent;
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

std::vector<ObjectChange> compare_objects(const Map& before, const Map& after, Report& report) {
  using Kind = ObjectChange::Kind;
  const auto place = [](const PlacedObject& object) {
    return DVec3(object.position[0], object.position[1], object.position[2]);
  };
  std::vector<PlacedObject> was = before.objects(report);
  std::vector<PlacedObject> now = after.objects(report);
  // Editors renumber objects when they save, so those of the same kind in the same place are set aside first.
  const auto by_look = [](const PlacedObject& a, const PlacedObject& b) {
    return std::tie(a.name, a.position) < std::tie(b.name, b.position);
  };
  for (std::vector<PlacedObject>* objects : {&was, &now}) {
    std::erase_if(*objects, [&](const PlacedObject& object) { return std::isnan(glm::length(place(object))); });
    std::ranges::stable_sort(*objects, by_look);
  }
  std::vector<PlacedObject> gone;
  std::vector<PlacedObject> come;
  std::ranges::set_difference(was, now, std::back_inserter(gone), by_look);
  std::ranges::set_difference(now, was, std::back_inserter(come), by_look);
  std::multimap<std::pair<std::string, std::string>, DVec3> unmatched;
  for (const PlacedObject& object : gone) unmatched.emplace(std::pair(object.name, object.key), place(object));
  std::vector<ObjectChange> changes;
  for (const PlacedObject& object : come) {
    const auto old = unmatched.extract({object.name, object.key});
    changes.push_back({old ? Kind::moved : Kind::added, object.name, place(object),
                       old ? glm::distance(old.mapped(), place(object)) : 0});
  }
  for (const auto& [names, position] : unmatched) changes.push_back({Kind::removed, names.first, position});
  return changes;
}

void list_objects(std::span<const ObjectChange> objects, std::vector<Change>& changes) {
  constexpr std::array<std::string_view, 3> verbs{"added", "removed", "moved"};
  for (size_t kind = 0; kind < verbs.size(); ++kind) {
    std::vector<Change> found;
    for (const ObjectChange& object : objects) {
      if (object.kind != ObjectChange::Kind(kind)) continue;
      const std::string distance = object.distance > 0 ? fmt::format(" by {:.4g}", object.distance) : "";
      found.push_back({"object", fmt::format("{} {}{}", object.name, verbs[kind], distance), 1,
                       Extent{object.position, object.position}.bounds()});
    }
    list_some(std::move(found), verbs[kind], changes);
  }
}

// One member is held at a time.
void list_members(const Archive& before, const Archive& after, std::vector<Change>& changes, Report& report) {
  const auto is_unnamed = [](const GamePath& name) {
    return name.text().starts_with("file0") && name.text().find('.') == 12;
  };
  const auto content = [&](const Archive& archive, const GamePath& name) -> std::optional<size_t> {
    try {
      const std::optional<Bytes> bytes = archive.read(name);
      return bytes ? std::optional(std::hash<std::string_view>()(as_text(*bytes))) : std::nullopt;
    } catch (const Error& error) {
      warn(report, "bad_member", "{}; it is not compared", error.what());
      return 0;
    }
  };
  std::map<GamePath, std::string> names;
  std::map<size_t, int> unnamed;  // By content, as their numbers mean nothing: how many more the second has.
  for (const auto& [archive, sign] : {std::pair{&before, -1}, {&after, 1}}) {
    for (const ArchiveEntry& entry : archive->list({})) {
      if (is_unnamed(entry.name)) {
        unnamed[content(*archive, entry.name).value_or(0)] += sign;
      } else if (!entry.name.starts_with('(') && !entry.name.starts_with('.')) {  // An MPQ's own lists, and .git.
        names[entry.name] = entry.name;
      }
    }
  }
  std::vector<Change> found;
  for (const auto& [name, spelling] : names) {
    const std::optional<size_t> was = content(before, name);
    const std::optional<size_t> now = content(after, name);
    // A name that one archive does not list may be one of its unnamed members.
    if (was && unnamed.contains(*was) && was == now) unnamed[*was] = 0;
    if (was != now)
      found.push_back({"member", fmt::format("{} {}", spelling, !was ? "added" : !now ? "removed" : "changed")});
  }
  size_t others = 0;
  for (const auto& [bytes, more] : unnamed) others += std::abs(more);
  if (others > 0)
    found.push_back({"member", counted(others, "member", "members") + " of unknown name added or removed", others});
  list_some(std::move(found), "members", changes);
}

std::string describe_grid(const Map& map) {
  const GridFrame frame = map.frame();
  return fmt::format("{}x{} cells of {:.6g} from {:.6g},{:.6g}", map.cells().width, map.cells().height, frame.cell_size,
                     frame.origin.x, frame.origin.y);
}

}  // namespace

Difference compare_maps(const OpenMap& before, const OpenMap& after, Report& report) {
  if (before.game != after.game) {
    fail(ErrorCode::bad_argument, "{} is a map of {} and {} one of {}; convert one to compare them",
         before.path.string(), before.game->title, after.path.string(), after.game->title);
  }
  const Map& was = *before.map;
  const Map& now = *after.map;
  Difference difference;
  const std::optional<glm::ivec2> offset = grid_offset(was.frame(), now.frame());
  if (offset != glm::ivec2(0) || was.cells() != now.cells()) {
    difference.changes.push_back(
        {"grid", fmt::format("{} became {}; {}", describe_grid(was), describe_grid(now),
                             offset ? "the part that both have is compared" : "the ground is not compared")});
  }
  if (offset) difference.ground = compare_ground(was, now, *offset, report);
  list_areas(difference.ground, difference.changes);
  difference.objects = compare_objects(was, now, report);
  list_objects(difference.objects, difference.changes);
  if (was.container() && now.container()) {
    list_members(*was.container(), *now.container(), difference.changes, report);
  } else if (!was.container() && !now.container() && difference.changes.empty() &&
             std::filesystem::is_regular_file(before.path) && std::filesystem::is_regular_file(after.path) &&
             read_file(before.path) != read_file(after.path)) {
    difference.changes.push_back({"file", "the files differ, but not in ground, water or objects"});
  }
  return difference;
}

}  // namespace orogen
