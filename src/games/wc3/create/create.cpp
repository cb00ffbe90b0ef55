#include "games/wc3/create/create.h"

#include "core/output.h"
#include "games/wc3/create/bases.h"
#include "games/wc3/create/script.h"
#include "games/wc3/edit/minimap.h"
#include "image/blp.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

constexpr float facing_south = 1.5F * pi;

W3i make_info(const Path& path, const W3e& terrain, const Settlement& settlement, bool expansion) {
  const glm::ivec2 first(editor_margins.left, editor_margins.bottom);
  const glm::ivec2 last(terrain.cells.width - editor_margins.right, terrain.cells.height - editor_margins.top);
  const Vec2 low = terrain.to_world(first) + Vec2(512, 256);
  const Vec2 high = terrain.to_world(last) - Vec2(512, 256);
  constexpr uint32_t editor_flags = 0x9C10;  // Dimmed rather than black mask, and waves on all shores.
  W3i info{.version = expansion ? w3i_frozen_throne : w3i_reign_of_chaos,
           .name = path.stem().string(),
           .author = "Unknown",
           .description = "Made with Orogen.",
           .suggested_players = std::to_string(settlement.bases.size()),
           .camera_bounds = {low, high, Vec2(low.x, high.y), Vec2(high.x, low.y)},
           .margins = editor_margins,
           .playable = last - first,
           .flags = editor_flags | W3i::melee_flag,
           .tileset = terrain.tileset};
  for (const Base& base : settlement.bases) {
    info.players.push_back({.number = static_cast<int>(info.players.size()), .start = terrain.to_world(base.start)});
  }
  return info;
}

// On a third of the dry, gentle cells that are painted as forest, in clumps.
Placements plant_trees(const Terrain& terrain, const Ground& ground, const Settlement& settlement, uint32_t seed) {
  constexpr int tree_variations = 5;
  constexpr float most_trees = 8000;  // The classic editor refuses many more.
  const Landform& land = ground.land;
  std::vector<glm::ivec2> sites;
  for_each_cell(land.cells(), [&](glm::ivec2 at) {
    const size_t index = terrain.index(at.x, at.y);
    const Surface& surface = terrain.palette[terrain.surfaces[index]];
    if (surface.kind != SurfaceClass::forest || find_stock_tile(surface.name) != nullptr) return;
    if (settlement.keep_clear[index] != 0 || ground.depth(at) > -16 * land.corner(at).has_water()) return;
    if (at.x > 0 && at.y > 0 && land.normal(at).z > 0.7F) sites.push_back(at);
  });
  const float density = std::min(0.42F, most_trees / std::max<size_t>(sites.size(), 1));
  Placements trees;
  for (const glm::ivec2 at : sites) {
    if (hash01(at.x, at.y, seed + 1) > density * (1 + 0.9F * value_noise(Vec2(at) / 4.0F, seed))) continue;
    const uint32_t bits = hash(at.x, at.y, seed + 2);
    const Vec2 point = Vec2(at) - Vec2(bits & 1, bits >> 1 & 1) / 2.0F;  // Trees snap to half cells.
    trees.placed.push_back({.id = tileset_or_default(land.terrain().tileset).tree,
                            .variation = static_cast<int>((bits >> 2) % tree_variations),
                            .position = {land.terrain().to_world(point), land.height_at(point)},
                            .angle = facing_south,
                            .scale = Vec3(0.8F + 0.4F * hash01(at.x, at.y, seed + 3)),
                            .serial = static_cast<int>(trees.placed.size())});
  }
  return trees;
}

Bytes map_prefix(const W3i& info) {
  Writer writer;
  writer.tag("HM3W");
  writer.u32(0);
  writer.c_string(info.name.substr(0, 255));
  writer.u32(info.flags);
  writer.u32(info.players.size());
  writer.zeros(512 - writer.size());
  return writer.take();
}

void write_whole_map(const Terrain& terrain, W3e w3e, const Path& path, uint32_t seed, Report& report) {
  constexpr int neutral_passive = 15;
  const bool expansion = extension_of(path) != ".w3m";
  if (!expansion && tileset_or_default(w3e.tileset).expansion_only) {
    warn(report, "expansion_tileset", "tileset {} needs The Frozen Throne, whose maps end in .w3x", w3e.tileset);
  }
  const Assets no_game(nullptr, w3e.tileset, {}, report);
  const Ground ground(std::move(w3e), no_game, report);
  const W3e& stored = ground.land.terrain();
  const Samples pathing = bake_pathing(ground);
  const Settlement settlement =
      place_bases(ground, pathing, std::min(stored.cells.width, stored.cells.height) > 64 ? 4 : 2);
  if (!settlement.walkable) {
    warn(report, "no_land", "no ground can be walked on, so the players start in deep water; lower the sea level");
  }
  const W3i info = make_info(path, stored, settlement, expansion);

  Placements units;
  std::vector<Vec2> starts;
  std::vector<Vec2> mines;
  const auto place = [&](std::vector<Vec2>& points, glm::ivec2 at, Placement unit) {
    points.emplace_back(at);
    unit.position = {stored.to_world(at), ground.land.height(at)};
    unit.angle = facing_south;
    unit.serial = static_cast<int>(units.placed.size());
    units.placed.push_back(std::move(unit));
  };
  for (const Base& base : settlement.bases) {
    place(mines, base.mine, {.id = "ngol", .player = neutral_passive, .gold = 12500});
  }
  for (const Base& base : settlement.bases) {
    place(starts, base.start, {.id = "sloc", .player = static_cast<int>(starts.size())});
  }

  const std::vector<NewMember> members{
      {"war3map.w3e", write_w3e(stored)},
      {"war3map.w3i", write_w3i(info)},
      {"war3map.wtg", write_triggers(expansion)},
      {"war3map.wct", write_custom_triggers(expansion)},
      {"war3map.wts", to_bytes("STRING 0\r\n{\r\nMade with Orogen.\r\n}\r\n")},
      {"war3map.j", to_bytes(write_script(info, std::span(units.placed).first(mines.size())))},
      {"war3map.shd", bake_shadows(ground.land).bytes},
      {"war3mapMap.blp", encode_blp1(draw_minimap(ground, info.margins), 90)},
      {"war3map.mmp", write_minimap_icons(stored.cells, info.margins, starts, mines)},
      {"war3map.wpm", write_pathing(pathing)},
      {"war3map.doo", write_doodads(plant_trees(terrain, ground, settlement, seed), expansion)},
      {"war3mapUnits.doo", write_units(units, expansion)},
      {"war3map.w3r", {5, 0, 0, 0, 0, 0, 0, 0}},  // A version, and no regions.
      {"war3map.w3c", Bytes(8)},                  // The same for cameras.
  };
  write_mpq(path, std::nullopt, members, map_prefix(info));
}

}  // namespace

GameLimits map_limits(const ShapeOptions& /*options*/) {
  return {.cell_multiple = 32,
          .max_cells = 480,
          .comfortable_cells = 256,
          .min_height = -ground_level / (4.0 * cell_size),
          .max_height = ground_level / (4.0 * cell_size)};  // A quarter of a unit more than it holds.
}

Bytes prefix_for(std::span<const NewMember> members, Report& report) {
  const auto bytes_of = [&](const GamePath& name) {
    const auto found =
        std::ranges::find_if(members, [&](const NewMember& member) { return GamePath(member.name) == name; });
    return found == members.end() ? ByteView() : ByteView(found->bytes);
  };
  if (bytes_of("war3map.w3i").empty()) return {};
  try {
    W3i info = read_w3i(bytes_of("war3map.w3i"), "war3map.w3i");
    info.name = resolve_string(info.name, as_text(bytes_of("war3map.wts")));
    return map_prefix(info);
  } catch (const Error& error) {
    warn(report, "bad_side_file", "{}; the map gets no header, which patches before 1.31 need", error.what());
    return {};
  }
}

void create_map(const Map& source, const Path& path, const ShapeOptions& options, Report& report) {
  if (options.cell_size.value_or(cell_size) != cell_size) {
    warn(report, "fixed_cell_size", "a Warcraft III cell is always 128 units, so the cell size is ignored");
  }
  const Terrain terrain = source.sample_all(report);
  W3e w3e = make_terrain(terrain, options, report);
  if (extension_of(path) == ".w3e") {
    write_file(path, write_w3e(w3e));
  } else {
    write_whole_map(terrain, std::move(w3e), path, static_cast<uint32_t>(options.seed), report);
  }
}

}  // namespace orogen::wc3
