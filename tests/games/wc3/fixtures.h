// Small maps for the Warcraft III tests.
#pragma once

#include "games/wc3/game.h"
#include "games/wc3/landform.h"
#include "support/rules.h"
#include "support/support.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {

using test::error_of;
using test::HasSubstr;
using test::ScratchFolder;
using test::warnings_of;

// Grass, with a sea at height 0.
inline Terrain landscape(int side, const test::HeightFunction& function) {
  return test::terrain_of({side, side}, function, 0);
}

// Rows run from north to south. A digit is a layer, and the letters a, b, c... are ramp corners on layers 0, 1, 2...
inline W3e layered(const std::vector<std::string>& rows) {
  W3e terrain = blank_w3e({static_cast<int>(rows[0].size()) - 1, static_cast<int>(rows.size()) - 1});
  terrain.ground_tiles = {"Ldrt", "Lrok", "Lgrs"};
  terrain.cliff_tiles = {"CLdi", "CLgr"};
  terrain.origin = {0, 0};
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    const char mark = rows[rows.size() - 1 - at.y][at.x];
    terrain.at(at.x, at.y) = {.flags = mark >= 'a' ? Corner::ramp_bit : uint16_t{0},
                              .cliff_and_layer = static_cast<uint8_t>(mark - (mark >= 'a' ? 'a' : '0'))};
  });
  return terrain;
}

// Every height, from its place in cells and the height that was there.
inline Edit reshaping(test::HeightFunction function) {
  const auto fill = [function = std::move(function)](const Points& points, std::span<double> out) {
    for (size_t i = 0; i < out.size(); ++i) out[i] = function(points.x[i], points.y[i], points.z[i]);
  };
  return {Layer::height, make_field<double>(fill), constant_field(1.0)};
}

// A weight of 1 in a rectangle of cells, edges included.
inline FieldRef box(DVec2 low, DVec2 high) {
  const Extent extent{low, high};
  return field_by_point([extent](DVec2 at) { return extent.contains(at) ? 1.0 : 0.0; }, {extent});
}

inline Edit setting(Layer layer, double value, FieldRef weight) {
  return {layer, constant_field(value), std::move(weight)};
}
inline Edit painting(const Surface& surface, FieldRef weight) {
  return {Layer::surface, constant_field(SurfaceMix(interned(surface))), std::move(weight)};
}
inline Edit flooding(double level, FieldRef weight) {
  return {Layer::liquid, constant_field(LiquidFill::of(LiquidKind::water, level)), std::move(weight)};
}

inline MapRef open_map(const Path& path, Report& report, const Vfs& data = {}) {
  return game().open(path, data, {}, report);
}

inline std::map<GamePath, Bytes> members_of(const ArchiveRef& archive) {
  std::map<GamePath, Bytes> members;
  for (const ArchiveEntry& entry : archive->list({})) {
    if (entry.name[0] != '(') members[entry.name] = archive->read(entry.name).value();
  }
  return members;
}

using MemberBytes = std::map<GamePath, Bytes>;

// Makes, edits, saves and reopens maps in a folder of its own.
class MapTest : public testing::Test {
 protected:
  // Level grass at one cell, with two starts and their mines.
  MapRef meadow(GridSize cells = {64, 64}, const ShapeOptions& options = {}) {
    const Path path = fresh();
    const Terrain terrain = test::terrain_of(cells, [](double, double, double) { return 1; });
    ShapeOptions named = options;
    named.name = "Meadow";
    game().create(*plane_for(game(), terrain, named), path, named, report);
    return open_map(path, report);
  }
  MapRef of_terrain(const W3e& terrain) {
    const Path path = fresh(".w3e");
    write_file(path, write_w3e(terrain));
    return open_map(path, report);
  }
  MapRef reopened(const MapRef& map) {
    const Path path = fresh(map->files().at(0).extension().string());
    map->save(path, report);
    return open_map(path, report);
  }
  MapRef with_members(const MapRef& map, const std::vector<NewMember>& members,
                      const std::vector<std::string>& removed = {}) {
    const Path path = fresh();
    write_mpq(path, reopened(map)->files().at(0), members, {}, removed);
    return open_map(path, report);
  }
  MemberBytes saved(const MapRef& map) { return members_of(reopened(map)->container()); }
  std::string saved_text(const MapRef& map, const GamePath& name) { return std::string(as_text(saved(map).at(name))); }
  // The names of the members that the two save differently, each with a space after it.
  std::string differing(const MapRef& one, const MapRef& other) {
    MemberBytes all = saved(one);
    const MemberBytes others = saved(other);
    for (const auto& [name, bytes] : others) all.try_emplace(name, to_bytes("absent"));
    std::string names;
    for (const auto& [name, bytes] : all) {
      if (!others.contains(name) || others.at(name) != bytes) names += name.text() + " ";
    }
    return names;
  }

  // A new object of a type, on the ground.
  Object object_at(const MapRef& map, std::string_view name, DVec2 place) {
    Object object = map->object_types(name, report).at(0).model;
    object.position = {place.x, place.y, map->probe(place, {}, report).height.value()};
    return object;
  }
  MapRef with_placed(const MapRef& map, std::string_view name, DVec2 place) {
    return map->with_objects({.added = {object_at(map, name, place)}}, report);
  }
  MapRef with_moved(const MapRef& map, const std::string& id, DVec2 place) {
    Object object = map->find_object(id, report).value();
    object.position = {place.x, place.y, map->probe(place, {}, report).height.value()};
    return map->with_objects({.changed = {object}}, report);
  }
  std::vector<Object> named(const MapRef& map, std::string_view name) {
    std::vector<Object> objects = map->objects(report);
    std::erase_if(objects, [&](const Object& object) { return object.name != name; });
    return objects;
  }
  double value_at(const MapRef& map, Layer layer, DVec2 cell) { return map->field(layer, report)->at(cell); }
  std::string tile_at(const MapRef& map, DVec2 cell) {
    return map->probe(map->frame().to_world(cell), {}, report).surface;
  }

  Path fresh(const std::string& extension = ".w3x") { return folder / fmt::format("{}{}", ++files_, extension); }

  ScratchFolder folder;
  Report report;

 private:
  int files_ = 0;
};

}  // namespace orogen::wc3
