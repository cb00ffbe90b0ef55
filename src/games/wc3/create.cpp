#include "games/wc3/create.h"

#include <numeric>

#include "core/text.h"
#include "games/wc3/bases.h"
#include "games/wc3/minimap.h"
#include "games/wc3/script.h"
#include "image/blp.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

constexpr size_t max_new_tiles = 16;
constexpr Margins editor_margins{6, 6, 4, 8};
constexpr float facing_south = 1.5F * pi;

const Tileset& chosen_tileset(const ShapeOptions& options) {
  const char letter = options.tileset >= 'a' && options.tileset <= 'z' ? options.tileset - 'a' + 'A' : options.tileset;
  if (const Tileset* set = find_tileset(letter)) return *set;
  std::string known;
  for (const Tileset& set : tilesets())
    known += fmt::format("{}{} {}", known.empty() ? "" : ", ", set.letter, set.name);
  fail(ErrorCode::bad_argument, "there is no tileset '{}'; choose one of {}", options.tileset, known);
}

const StockTile& tile_for(const Surface& surface, const Tileset& tileset, const ShapeOptions& options) {
  if (const StockTile* named = find_stock_tile(surface.name)) return *named;
  const auto tile_in = [&](const Tileset& set) -> const StockTile& {
    return *find_stock_tile(set.tile_of_class[static_cast<size_t>(surface.kind)]);
  };
  // A desert's peaks are sand, unless a paint rule asks for snow by name.
  const bool asked_for = std::ranges::any_of(options.paint, [&](const std::string& rule) {
    return parse_surface_class(trim(split(rule, ':')[0])) == surface.kind;
  });
  return tile_in(asked_for && tile_in(tileset).kind != surface.kind ? tileset_or_default('L') : tileset);
}

// Returns the place in the map's list of each surface of the palette.
std::vector<uint16_t> list_tiles(const Terrain& terrain, const ShapeOptions& options, W3e& w3e, Report& report) {
  const Tileset& tileset = chosen_tileset(options);
  std::vector<size_t> counts(terrain.palette.size());
  for (const uint16_t surface : terrain.surfaces) ++counts[surface];
  std::vector<size_t> by_count(counts.size());
  std::iota(by_count.begin(), by_count.end(), 0);
  std::ranges::stable_sort(by_count, std::greater(), [&](size_t i) { return counts[i]; });

  std::vector<std::string>& list = w3e.ground_tiles;
  const auto add = [&](const std::string& id) {
    if (list.size() < max_new_tiles && std::ranges::count(list, id) == 0) list.push_back(id);
  };
  for (const StockCliff& cliff : tileset.cliffs) add(cliff.ground_tile);
  for (const size_t i : by_count) {
    if (counts[i] > 0) add(tile_for(terrain.palette[i], tileset, options).id);
  }
  for (const StockTile& tile : tileset.tiles) add(tile.id);
  // Later tiles lie over earlier ones. The tileset keeps its order, with borrowed sand under its grass.
  const auto rank = [&](const std::string& id) -> size_t {
    const size_t own = std::ranges::find(tileset.tiles, id, &StockTile::id) - tileset.tiles.begin();
    return own == tileset.tiles.size() && find_stock_tile(id)->kind == SurfaceClass::sand ? 1 : own * 2;
  };
  std::ranges::stable_sort(list, {}, rank);
  w3e.custom_tiles = list.size() != tileset.tiles.size() ? 1 : 0;

  std::vector<uint16_t> places;
  for (size_t i = 0; i < counts.size(); ++i) {
    const StockTile& tile = tile_for(terrain.palette[i], tileset, options);
    auto found = std::ranges::find(list, tile.id);
    if (found == list.end()) {
      found =
          std::ranges::max_element(list, {}, [&](const auto& id) { return find_stock_tile(id)->kind == tile.kind; });
      if (counts[i] > 0) warn(report, "lost", "a map holds 16 tiles, so {} became {}", tile.id, *found);
    }
    places.push_back(found - list.begin());
  }
  return places;
}

// As often as the World Editor picks each: some variations are plain, and others have features that should be rare.
uint8_t pick_variation(glm::ivec2 at, uint64_t seed) {
  constexpr std::array<int, 18> weights{85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 85};
  int left = static_cast<int>(hash(at.x, at.y, seed) % 570);
  uint8_t variation = 0;
  while ((left -= weights[variation]) >= 0) ++variation;
  return variation;
}

// A vertex of the terrain's only sea, if all that lies lower is under it.
std::optional<size_t> vertex_of_sole_sea(const Terrain& terrain) {
  const size_t first = std::ranges::find(terrain.liquids, LiquidKind::ocean) - terrain.liquids.begin();
  if (first == terrain.liquids.size()) return std::nullopt;
  const float level = terrain.liquid_heights[first];
  for (size_t i = 0; i < terrain.liquids.size(); ++i) {
    if (terrain.liquids[i] == LiquidKind::none ? terrain.heights[i] < level : terrain.liquid_heights[i] != level)
      return std::nullopt;
  }
  return first;
}

uint16_t raw_height(double world) { return floor_within(world * 4 + ground_level + 0.5, 0, max_raw_height); }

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

W3e make_terrain(const Terrain& terrain, const ShapeOptions& options, Report& report) {
  const Tileset& tileset = chosen_tileset(options);
  W3e w3e = blank_w3e(terrain.cells);
  w3e.tileset = tileset.letter;
  for (const StockCliff& cliff : tileset.cliffs) w3e.cliff_tiles.push_back(cliff.id);
  const std::vector<uint16_t> places = list_tiles(terrain, options, w3e, report);
  const float water_offset = stock_water_style(tileset.letter).offset;
  const GridSize cells = terrain.cells;
  // It runs on under the land, so that ground which is lowered later is flooded.
  const std::optional<size_t> sea = vertex_of_sole_sea(terrain);
  size_t holes = 0;
  size_t other_liquids = 0;
  for_each_corner(cells, [&](glm::ivec2 at) {
    const size_t index = terrain.index(at.x, at.y);
    Corner& corner = w3e.corners[index];
    corner.height = raw_height(double{terrain.heights[index]} * cell_size);
    corner.flags = places[terrain.surfaces[index]];
    corner.variations = pick_variation(at, options.seed);
    holes += terrain.holes[index];
    other_liquids += terrain.liquids[index] > LiquidKind::ocean ? 1 : 0;
    // A cell's water is drawn through all four of its corners, so dry ones take the level of a wet neighbour.
    std::optional<size_t> wet = sea;
    for_each_point(glm::max(at - 1, 0), glm::min(at + 2, {cells.width + 1, cells.height + 1}), [&](glm::ivec2 near) {
      const size_t other = terrain.index(near.x, near.y);
      if (terrain.liquids[other] != LiquidKind::none && wet != index) wet = other;
    });
    if (wet) corner.water = raw_height(double{terrain.liquid_heights[*wet]} * cell_size - water_offset);
    if (sea || wet == index) corner.flags |= Corner::water_bit;
    const bool playable = (at.x >= editor_margins.left && at.x < cells.width - editor_margins.right &&
                           at.y >= editor_margins.bottom && at.y < cells.height - editor_margins.top);
    if (!playable && at.x < cells.width && at.y < cells.height) corner.water |= Corner::margin_bit;
  });
  if (holes > 0) warn(report, "lost", "Warcraft III has no holes: {} vertices were filled", holes);
  if (other_liquids > 0) warn(report, "lost", "lava and slime became water at {} vertices", other_liquids);
  return w3e;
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

void create_map(const TerrainSource& source, const Path& path, const ShapeOptions& options, Report& report) {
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
