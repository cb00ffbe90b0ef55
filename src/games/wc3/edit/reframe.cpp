#include "games/wc3/edit/reframe.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

constexpr int editor_size_step = 32;  // Cells.

Extent world_extent(const Ground& ground) { return ground.frame().motion()(Extent::of(ground.land.cells())); }

// With the same legend.
Ground ground_like(const Ground& old, const W3e& terrain) {
  Ground ground = old;
  ground.land = Landform(terrain);
  return ground;
}

// `old_corner` gives the corner that each one was.
template <class OldCorner>
void carry_plan(Version& version, const Version& before, const OldCorner& old_corner) {
  if (!version.is_draft()) return;
  for_each_corner(version.ground.land.cells(),
                  [&](glm::ivec2 at) { version.plan.edit(at) = before.plan.at(old_corner(at)); });
}

void carry_followers(Version& version, const Motion& motion) {
  Members members = *version.members;
  for (auto& [name, follower] : members.followers) {
    follower.motion = follower.motion.then(motion);
    if (!follower.kept.empty()) follower.kept = motion(follower.kept).within(world_extent(version.ground));
  }
  version.members = std::make_shared<Members>(std::move(members));
}

W3e reoriented_terrain(const Landform& land, const Orientation& orientation) {
  const glm::ivec2 size = orientation.size(land.size());
  W3e terrain{land.terrain(), {}};
  terrain.cells = {size.x, size.y};
  terrain.origin += Vec2(land.size() - size) * (cell_size / 2);
  terrain.corners.resize(terrain.cells.vertex_count());
  for_each_corner(land.cells(), [&](glm::ivec2 at) {
    const glm::ivec2 to = orientation.index(at, land.size());
    terrain.at(to.x, to.y) = land.corner(at);
  });
  // A corner also holds what belongs to the cell north-east of it, and that goes where the cell goes. The last row and
  // column start no cell, and stay last.
  for_each_corner(land.cells(), [&](glm::ivec2 at) {
    glm::ivec2 to = orientation.index(at, land.size() - 1);
    for (int axis = 0; axis < 2; ++axis) to[axis] = to[axis] < 0 ? size[axis] : to[axis];
    Corner& corner = terrain.at(to.x, to.y);
    corner.variations = land.corner(at).variations;
    corner.set_margin(land.corner(at).margin());
    corner.set_flag(Corner::boundary_bit, land.corner(at).boundary());
  });
  return terrain;
}

W3i reoriented_info(W3i info, const Orientation& orientation, const Motion& motion) {
  const Margins old = info.margins;
  const auto margin_towards = [&](glm::ivec2 side) {
    const glm::ivec2 was = orientation.inverse().direction(side);
    return was.x < 0 ? old.left : was.x > 0 ? old.right : was.y < 0 ? old.bottom : old.top;
  };
  info.margins = {margin_towards({-1, 0}), margin_towards({1, 0}), margin_towards({0, -1}), margin_towards({0, 1})};
  if (orientation.swaps_axes()) std::swap(info.playable.x, info.playable.y);
  const Extent playable = motion(Extent{info.camera_bounds[0] - camera_inset, info.camera_bounds[1] + camera_inset});
  info.set_camera_bounds(Vec2(playable.low) + camera_inset, Vec2(playable.high) - camera_inset);
  for (Player& player : info.players) player.start = Vec2(motion(DVec2(player.start))) + 0.0F;
  return info;
}

// Narrower where they would leave too little between them.
Margins fitted_margins(const Margins& margins, GridSize cells) {
  constexpr int least_playable = 8;
  const auto fit = [](int one, int other, int side) {
    const int room = std::max(side - least_playable, 0);
    one = std::clamp(one, 0, max_grid_side);
    other = std::clamp(other, 0, max_grid_side);
    return one + other <= room ? one : one * room / (one + other);
  };
  return {fit(margins.left, margins.right, cells.width), fit(margins.right, margins.left, cells.width),
          fit(margins.bottom, margins.top, cells.height), fit(margins.top, margins.bottom, cells.height)};
}

void check_new_size(const Version& before, const Growth& growth, Report& report) {
  const GridSize old = before.ground.land.cells();
  const int64_t width = int64_t{old.width} + growth.west + growth.east;
  const int64_t height = int64_t{old.height} + growth.south + growth.north;
  const bool keeps_ground = std::min(growth.west, 0) + int64_t{std::min(growth.east, 0)} > -old.width &&
                            std::min(growth.south, 0) + int64_t{std::min(growth.north, 0)} > -old.height;
  if (!keeps_ground) fail(ErrorCode::bad_argument, "that would cut off all of the {}x{} cells", old.width, old.height);
  if (width > std::max(max_side, old.width) || height > std::max(max_side, old.height)) {
    fail(ErrorCode::limit, "{}x{} cells are past Warcraft III's limit of {} a side", width, height, max_side);
  }
  if (width % editor_size_step != 0 || height % editor_size_step != 0) {
    warn(report, "odd_size",
         "the map is now {}x{} cells; the World Editor makes only multiples of {}, and the game may refuse others",
         width, height, editor_size_step);
  }
}

// Objects past the new edge go, but a player must start somewhere.
void crop_objects(Version& version, const Extent& old_map, const Extent& playable, Report& report) {
  const Ground& ground = version.ground;
  const Extent map = world_extent(ground);
  const auto nearest_inside = [&](DVec2 place) { return glm::min(glm::max(place, playable.low), playable.high); };
  ObjectChanges changes;
  for (const Object* stored : version.objects.within(Extent::everywhere())) {
    const bool is_start = stored->kind == ObjectKind::start;
    if (map.contains(stored->place()) || !old_map.contains(stored->place())) continue;
    if (!is_start) {
      changes.removed.push_back(stored->id);
      continue;
    }
    const DVec2 place = nearest_inside(stored->place());
    Object& start = changes.changed.emplace_back(shown(*stored, ground));
    start.position = {place.x, place.y, ground.land.height_at(ground.frame().to_cell(place))};
  }
  if (version.info) {
    W3i info = *version.info;
    for (Player& player : info.players) {
      if (map.contains(player.start) || !old_map.contains(player.start)) continue;
      player.start = nearest_inside(player.start);
      warn(report, "start_moved", "player {} started on ground that was cut off, and now starts at {:.0f},{:.0f}",
           int64_t{player.number} + 1, player.start.x, player.start.y);
    }
    version.info = std::make_shared<W3i>(std::move(info));
  }
  change_objects(version, changes, report);
}

}  // namespace

Margins margins_of(const Contents& contents) {
  if (contents.info) return contents.info->margins;
  const Landform& land = contents.ground.land;
  const glm::ivec2 middle = land.size() / 2;
  const auto width_from = [&](glm::ivec2 cell, glm::ivec2 step) {
    int width = 0;
    for (; cell != middle && land.corner(cell).margin(); cell += step) ++width;
    return width;
  };
  return {width_from({0, middle.y}, {1, 0}), width_from({land.size().x - 1, middle.y}, {-1, 0}),
          width_from({middle.x, 0}, {0, 1}), width_from({middle.x, land.size().y - 1}, {0, -1})};
}

Version reoriented_version(const Version& before, const Orientation& orientation, Report& report) {
  const Landform land = before.ground.land.focused();
  const Motion motion = orientation.motion().about(before.ground.frame().middle(land.cells()));
  Version version = before;
  version.ground = ground_like(before.ground, reoriented_terrain(land, orientation));
  if (before.info) version.info = std::make_shared<W3i>(reoriented_info(*before.info, orientation, motion));
  carry_objects(version, before, motion);
  carry_followers(version, motion);
  carry_plan(version, before,
             [&](glm::ivec2 at) { return orientation.inverse().index(at, version.ground.land.size()); });
  if (!version.caves->empty()) {
    warn(report, "lost", "{} special doodads were moved, but the format cannot turn or mirror them",
         version.caves->size());
  }
  return version;
}

Version resized_version(const Version& before, const Growth& growth, Report& report) {
  if (growth == Growth()) return before;
  check_new_size(before, growth, report);
  const Landform land = before.ground.land.focused();
  const glm::ivec2 shift(growth.west, growth.south);
  const auto old_corner = [&](glm::ivec2 at) { return glm::clamp(at - shift, {0, 0}, land.size()); };
  W3e terrain{land.terrain(), {}};
  terrain.cells = growth.of(land.cells());
  terrain.origin -= Vec2(shift) * cell_size;
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    Corner& corner = terrain.corners.emplace_back(land.corner(old_corner(at)));
    if (land.has_corner(at - shift)) return;
    corner.set_flag(Corner::ramp_bit | Corner::boundary_bit, false);
    // The old ground's own variations, over and over, so that the new shows no stripes.
    corner.variations = land.corner(((at - shift) % land.size() + land.size()) % land.size()).variations;
  });
  const Margins margins = fitted_margins(margins_of(before), terrain.cells);
  mark_margins(terrain, margins);

  Version version = before;
  version.ground = ground_like(before.ground, terrain);
  const glm::ivec2 first(margins.left, margins.bottom);
  const glm::ivec2 last = version.ground.land.size() - glm::ivec2(margins.right, margins.top);
  const Extent playable{terrain.to_world(first), terrain.to_world(last)};
  if (before.info) {
    W3i info = *before.info;
    info.margins = margins;
    info.playable = last - first;
    info.set_camera_bounds(Vec2(playable.low) + camera_inset, Vec2(playable.high) - camera_inset);
    version.info = std::make_shared<W3i>(std::move(info));
  }
  carry_objects(version, before, {});
  carry_followers(version, {});
  carry_plan(version, before, old_corner);
  constexpr double room_for_a_hall = 3 * cell_size;
  crop_objects(version, world_extent(before.ground), playable.grown(-room_for_a_hall), report);
  return version;
}

}  // namespace orogen::wc3
