#include "compare/diff.h"

#include "compare/diff_parts.h"
#include "core/text.h"

namespace orogen {
namespace {

// Where the second map's south-west corner lies on the first one's grid, if the two grids line up.
std::optional<glm::ivec2> grid_offset(const GridFrame& before, const GridFrame& after) {
  const DVec2 offset = before.to_cell(after.origin);
  const DVec2 whole = glm::round(offset);
  // A mesh's grid follows from its bounds, which may have been rounded.
  const double stretch = glm::distance(before.east, after.east) + glm::distance(before.north, after.north);
  const bool lines_up =
      stretch < 1e-6 * before.cell_size && glm::length(offset - whole) < 1e-3 && glm::length(whole) < 1e6;
  return lines_up ? std::optional(glm::ivec2(whole)) : std::nullopt;
}

// The main files are compared whatever their names, and the others by name. That of a mesh holds nothing but its
// ground.
void list_differing_files(std::span<const Path> before, std::span<const Path> after, bool is_mesh,
                          std::vector<Change>& changes) {
  for (size_t i = is_mesh ? 1 : 0; i < after.size() && !before.empty(); ++i) {
    const std::string name = after[i].filename().string();
    const auto twin = std::ranges::find_if(
        before, [&](const Path& path) { return i == 0 || equals_ignoring_case(path.filename().string(), name); });
    if (twin != before.end() && read_file(*twin) != read_file(after[i]))
      changes.push_back({"file", fmt::format("{} differs, but not in ground, water or objects", name)});
  }
}

std::string describe_grid(const Map& map) {
  const GridFrame frame = map.frame();
  return fmt::format("{}x{} cells of {:.6g} from {:.6g},{:.6g}", map.cells().width, map.cells().height, frame.cell_size,
                     frame.origin.x, frame.origin.y);
}

}  // namespace

void list_some(std::vector<Change> found, std::string_view rest_are, std::vector<Change>& changes) {
  constexpr size_t most_listed = 20;
  if (found.size() > most_listed + 1) {
    Change rest{found[0].kind, fmt::format("{} more {}", found.size() - most_listed, rest_are), 0};
    Spread extent;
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
                             offset ? "the part that both have is compared" : "both are compared on the second grid")});
  }
  difference.ground = compare_ground(was, now, offset, report);
  list_areas(difference.ground, difference.changes);
  difference.objects = compare_objects(was, now, report);
  list_objects(difference.objects, difference.changes);
  if (was.container() && now.container()) {
    list_members(*was.container(), *now.container(), difference.changes, report);
  } else if (!was.container() && !now.container() && difference.changes.empty()) {
    list_differing_files(was.files(), now.files(), now.is_mesh(), difference.changes);
  }
  return difference;
}

}  // namespace orogen
