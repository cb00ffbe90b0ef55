#include "games/mb/edit/versions.h"

#include <map>

#include "games/mb/edit/sites.h"

namespace orogen::mb {
namespace {

// Many small rectangles as a few.
class ExtentGatherer {
 public:
  explicit ExtentGatherer(double side) : side_(side) {}

  void add(const Extent& extent) {
    const DVec2 square = glm::floor(extent.middle() / side_);
    squares_[{square.y, square.x}].add(extent);
  }

  [[nodiscard]] Extents extents() const {
    Extents all;
    for (const auto& [square, extent] : squares_) all.push_back(extent);
    return all;
  }

 private:
  double side_;
  std::map<std::pair<double, double>, Extent> squares_;
};

// By number, as the files list them.
Ground::Difference difference_by_number(const Ground& ground, const Ground& other) {
  Ground::Difference found;
  for (uint32_t i = 0; i < std::max(ground.vertex_count(), other.vertex_count()); ++i) {
    const bool in_both = i < std::min(ground.vertex_count(), other.vertex_count());
    if (!in_both || ground.vertex(i) != other.vertex(i)) found.heights.push_back(i);
  }
  for (uint32_t i = 0; i < std::max(ground.triangle_count(), other.triangle_count()); ++i) {
    const bool in_both = i < std::min(ground.triangle_count(), other.triangle_count());
    if (!in_both || ground.corners(i) != other.corners(i) || ground.code(i) != other.code(i)) found.shapes.push_back(i);
  }
  return found;
}

// The file with every party in one place, so that only what else differs is left.
Bytes parties_without_places(const Module& module) {
  if (!module.parties_file) return {};
  if (module.parties.empty()) return module.parties_file->bytes;
  const std::vector<Party> nowhere(module.parties.size(), {.position = DVec2(coordinate_limit), .yaw = 0.1234});
  return patch_parties(module.parties_file->bytes, nowhere);
}

Bytes settings_of(const Module& module) {
  if (!module.settings_file) return {};
  const Bytes& bytes = module.settings_file->bytes;
  return module.play_area ? patch_play_area(bytes, *module.play_area) : bytes;
}

}  // namespace

Extents changed_places(const Ground& ground, const Ground& other) {
  const Ground::Difference difference =
      ground.is_version_of(other) ? ground.difference(other) : difference_by_number(ground, other);
  ExtentGatherer gatherer(8 * ground.usual_edge());
  for (const Ground* side : {&ground, &other}) {
    const Numbers raised = side->triangles_around(difference.heights);
    for (const Numbers* triangles : {&raised, &difference.codes, &difference.shapes}) {
      for (const uint32_t triangle : *triangles) {
        if (triangle < side->triangle_count()) gatherer.add(side->extent(triangle));
      }
    }
    for (const uint32_t vertex : difference.heights) {
      if (vertex < side->vertex_count()) gatherer.add(Extent::around(side->place(vertex), 0));
    }
  }
  return gatherer.extents();
}

DVec2 moved_exactly(DVec2 place, const Motion& motion) { return glm::round(motion(place) * 1e9) / 1e9 + 0.0; }

Ground moved_ground(const Ground& ground, const Motion& motion) {
  WorldMesh mesh = ground.whole();
  for (DVec3& vertex : mesh.vertices) vertex = {moved_exactly(vertex, motion), vertex.z};
  if (motion.mirrors()) {
    for (const Face& face : mesh.faces)
      std::ranges::reverse(std::span(mesh.corners).subspan(face.first + 1, face.count - 1));
  }
  return Ground(mesh);
}

Module moved_module(Module module, const Motion& motion) {
  for (Party& party : module.parties) {
    party.position = moved_exactly(party.position, motion);
    party.yaw = party_yaw(motion.yaw(party.yaw));
  }
  if (std::optional<Area>& area = module.play_area) {
    Extent moved;
    moved.add(moved_exactly({area->x0, area->y0}, motion));
    moved.add(moved_exactly({area->x1, area->y1}, motion));
    area = {moved.low.x, moved.low.y, moved.high.x, moved.high.y};
  }
  return module;
}

Module merged_module(const Module& base, Module ours, const Module& theirs, std::vector<std::string>& clashes) {
  const auto takes_theirs = [&](Bytes (*content)(const Module&), const char* name) {
    const Bytes wanted = content(theirs);
    const Bytes old = content(base);
    const Bytes own = content(ours);
    // A side that was saved without the file has not deleted it.
    if (wanted.empty() || wanted == old || wanted == own) return false;
    if (own != old && !own.empty()) clashes.emplace_back(name);
    return own == old || own.empty();
  };
  if (takes_theirs(settings_of, "module.ini")) {
    ours.settings_file = theirs.settings_file;
    ours.play_area = theirs.play_area;
  }
  if (takes_theirs(parties_without_places, "parties.txt")) {
    std::vector<Party> parties = theirs.parties;
    for (Party& party : parties) {
      const auto own = std::ranges::find(ours.parties, party.id, &Party::id);
      if (own != ours.parties.end()) std::tie(party.position, party.yaw) = std::tie(own->position, own->yaw);
    }
    ours.parties = std::move(parties);
    ours.parties_file = theirs.parties_file;
    ours.damage = theirs.damage;
  }
  return ours;
}

void find_site_changes(const Ground& old, const Ground& now, const FineChangeSink& found) {
  // Editors renumber, so a vertex is known by its place and a face by its middle. Each may have twins there.
  using Spot = std::pair<double, double>;
  const auto spot_of = [](const DVec3& at) { return Spot(std::round(at.x * 1e4), std::round(at.y * 1e4)); };
  // By how much it differs from the nearest twin; nothing if it has none.
  const auto change_at = [&](const std::multimap<Spot, double>& was, const DVec3& at, double value) {
    std::optional<double> least;
    const auto [x, y] = spot_of(at);
    // Rounding may have put a twin in the next spot.
    for (const double east : {0, -1, 1}) {
      for (const double north : {0, -1, 1}) {
        for (auto [twin, end] = was.equal_range({x + east, y + north}); twin != end; ++twin) {
          if (!least || std::abs(value - twin->second) < std::abs(*least)) least = value - twin->second;
        }
        if (least == 0) return least;
      }
    }
    return least;
  };
  std::multimap<Spot, double> heights;
  for (uint32_t i = 0; i < old.vertex_count(); ++i) heights.emplace(spot_of(old.vertex(i)), old.height(i));
  for (uint32_t i = 0; i < now.vertex_count(); ++i) {
    const DVec3 at = now.vertex(i);
    std::optional<double> rise = change_at(heights, at, at.z);
    if (const std::optional<GroundHit> hit = rise ? std::nullopt : old.at(at)) {
      // A new vertex is rounded in all three axes, which on a slope adds up.
      if (std::abs(at.z - hit->height) > 100 * height_precision) rise = at.z - hit->height;
    }
    if (std::abs(rise.value_or(0)) > height_precision) found({at, rise.value_or(0)});
  }
  std::multimap<Spot, double> codes;
  for (uint32_t i = 0; i < old.triangle_count(); ++i) codes.emplace(spot_of(old.middle(i)), old.code(i));
  for (uint32_t i = 0; i < now.triangle_count(); ++i) {
    const DVec3 at = now.middle(i);
    const std::optional<double> change = change_at(codes, at, now.code(i));
    const std::optional<GroundHit> hit = change ? std::nullopt : old.at(at);
    if (change.value_or(0) != 0 || (hit && hit->code != now.code(i))) found({at});
  }
}

}  // namespace orogen::mb
