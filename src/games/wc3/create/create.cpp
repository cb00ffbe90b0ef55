#include "games/wc3/create/create.h"

#include "core/output.h"
#include "core/typed_text.h"
#include "games/wc3/create/bases.h"
#include "games/wc3/create/members.h"
#include "games/wc3/create/script.h"
#include "games/wc3/create/woods.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/reframe.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/map.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

Version draft_of(const Terrain& terrain, const W3e& w3e, std::span<const double> undecided, Report& report) {
  Version version = draft_version(w3e, blank_info(w3e, editor_margins), report);
  std::vector<uint8_t> plans;
  for (const Surface& surface : terrain.palette) {
    const bool is_wooded = surface.kind == SurfaceClass::forest && find_stock_tile(surface.name) == nullptr;
    plans.push_back(is_wooded ? plan_bit::wooded : 0);
  }
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    const size_t index = terrain.index(at.x, at.y);
    const bool is_open = !undecided.empty() && undecided[index] > 0;
    const uint8_t plan = plans[terrain.surfaces[index]] | (is_open ? plan_bit::undecided : 0);
    if (plan != 0) version.plan.edit(at) = plan;
  });
  return version;
}

// Steps add tiles as they need them, and may paint over them again.
void tidy_tiles(Ground& ground, Report& report) {
  W3eHeader header = ground.land.terrain();
  const Tileset& tileset = ground.tileset();
  header.ground_tiles.clear();
  for (size_t i = 0; i < ground.tiles().size(); ++i) {
    const std::string& id = ground.tiles()[i].id;
    const bool is_own = std::ranges::count(tileset.tiles, id, &StockTile::id) > 0;
    if (is_own || ground.land.tile_uses()[i] > 0) header.ground_tiles.push_back(id);
  }
  sort_tiles(header.ground_tiles, tileset);
  header.custom_tiles = std::ranges::equal(header.ground_tiles, tileset.tiles, {}, {}, &StockTile::id) ? 0 : 1;
  std::vector<int> places;
  for (const Tile& tile : ground.tiles()) {
    const auto found = std::ranges::find(header.ground_tiles, tile.id);
    places.push_back(found == header.ground_tiles.end() ? 0 : static_cast<int>(found - header.ground_tiles.begin()));
  }
  relist_tiles(ground, std::move(header), places, ground.legend->assets, report);
}

// The editor's own leave more in the north than in the south.
void even_margins(Version& draft, Report& report) {
  constexpr Margins even{6, 6, 6, 6};
  W3e terrain = draft.ground.land.to_w3e();
  mark_margins(terrain, even);
  draft.ground = Ground(terrain, draft.ground.legend->assets, report);
  draft.info = std::make_shared<W3i>(blank_info(terrain, even));
}

// Calls visit(point) for the points of a grid, `per_cell` to a cell, that lie within the room that an object takes.
template <class Visit>
void for_each_point_under(const Object& object, const Ground& ground, double margin, int per_cell, const Visit& visit) {
  const DVec2 middle = ground.frame().to_cell(object.place()) * static_cast<double>(per_cell);
  const double reach = (object.radius + margin) * per_cell;
  const glm::ivec2 size = ground.land.size() * per_cell;
  const GridWindow window = window_around(Extent::around(middle, reach), {size.x - 1, size.y - 1});
  for_each_corner(window.cells, [&](glm::ivec2 local) {
    const glm::ivec2 at = local + glm::ivec2(window.x, window.y);
    if (glm::distance(DVec2(at), middle) <= reach) visit(at);
  });
}

// The bases that steps have begun, and the rest; all clear of what steps placed.
Settlement settle(const Version& draft, const Ground& ground, Samples pathing) {
  constexpr double own_mine_reach = 10 * cell_size;
  const auto corner_of = [&](const Object& object) {
    return ground.land.nearest_corner(ground.frame().to_cell(object.place()));
  };
  const std::vector<const Object*> objects = draft.objects.within(Extent::everywhere());
  std::vector<Base> given;
  for (const Object* object : objects) {
    for_each_point_under(*object, ground, 0, samples_per_cell,
                         [&](glm::ivec2 at) { pathing.bytes[pathing.index(at)] |= path_bit::no_building; });
    if (object->kind != ObjectKind::start) continue;
    Base& base = given.emplace_back(Base{.start = corner_of(*object), .has_start = true});
    for (const Object* near : draft.objects.within(Extent::around(object->place(), own_mine_reach))) {
      if (near->name == gold_mine) base = {base.start, corner_of(*near), true, true};
    }
  }
  const size_t usual = std::min(ground.land.cells().width, ground.land.cells().height) > 64 ? 4 : 2;
  Settlement settlement =
      place_bases(ground, pathing, given, given.empty() ? usual : std::max<size_t>(given.size(), 2), draft.symmetry);
  for (const Object* object : objects) {
    constexpr double tree_room = 1;  // Cells; a tree stands up to half a cell from its corner each way.
    for_each_point_under(*object, ground, tree_room, 1,
                         [&](glm::ivec2 at) { settlement.keep_clear[ground.land.terrain().index(at.x, at.y)] = 1; });
  }
  return settlement;
}

// A zero byte would end the text, and the rest would be read as the next field.
std::string without_zeros(std::string text) {
  std::erase(text, '\0');
  return text;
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

void write_whole_map(const Version& draft, const Path& path, const ShapeOptions& options, Report& report) {
  constexpr int neutral_passive = 15;
  const Ground ground = draft.ground.focused();
  const W3eHeader& stored = ground.land.terrain();
  const bool expansion = extension_of(path) != ".w3m";
  if (!expansion && ground.tileset().expansion_only) {
    warn(report, "expansion_tileset", "tileset {} needs The Frozen Throne, whose maps end in .w3x", stored.tileset);
  }
  if (!expansion && draft.is_laid_out)
    warn(report, "expansion_tileset", "the tavern and many creeps need The Frozen Throne, whose maps end in .w3x");
  const Samples pathing = bake_pathing(ground);
  const Settlement settlement = settle(draft, ground, pathing);
  if (!settlement.walkable) {
    warn(report, "no_land", "no ground can be walked on, so the players start in deep water; lower the sea level");
  } else if (settlement.breaks_symmetry) {
    warn(report, "not_symmetric",
         "the land has no room for a base on every copy, so the starts are not symmetric; `symmetrize` it");
  }

  Placements units = placements_of(draft, List::units);
  const std::vector<NewUnit> others = scripted_units(units.placed);
  std::vector<Placement> new_mines;
  int serial = static_cast<int>(draft.next_serials[1]);
  const auto place = [&](glm::ivec2 at, Placement unit) {
    unit.position = {stored.to_world(at), ground.land.height(at)};
    unit.angle = facing_south;
    unit.serial = serial++;
    return units.placed.emplace_back(std::move(unit));
  };
  for (const Base& base : settlement.bases) {
    if (!base.has_mine) new_mines.push_back(place(base.mine, {.id = "ngol", .player = neutral_passive, .gold = 12500}));
  }
  for (const Base& base : settlement.bases) {
    if (!base.has_start) place(base.start, {.id = "sloc"});
  }

  W3i info = *draft.info;
  info.version = expansion ? w3i_frozen_throne : w3i_reign_of_chaos;
  info.name = without_zeros(as_utf8(options.name.empty() ? path.stem().string() : options.name));
  info.author = without_zeros(!options.author.empty() ? as_utf8(options.author)
                              : draft.is_laid_out     ? "Orogen"
                                                      : "Unknown");
  if (info.suggested_players.empty()) info.suggested_players = std::to_string(settlement.bases.size());
  info.players.clear();
  for (Placement& unit : units.placed) {
    if (unit.id != start_location) continue;
    unit.player = static_cast<int>(info.players.size());
    info.players.push_back({.number = unit.player, .start = unit.position});
  }
  const auto seed = static_cast<uint32_t>(options.seed);

  const NewMap map{
      ground, info, with_default_trees(draft, ground, settlement, seed), units, write_script(info, new_mines, others),
      pathing};
  std::vector<NewMember> members = new_members(map);
  if (draft.is_laid_out) std::ranges::move(preview_members(map), std::back_inserter(members));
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

GridFrame new_map_frame(GridSize cells, const ShapeOptions& /*options*/) {
  return GridFrame::centred(cells, cell_size);
}

MapRef draft_map(const Map& plane, const ShapeOptions& options, Report& report) {
  const Terrain terrain = plane.sample_all(report);
  W3e w3e = make_terrain(terrain, options, report);
  if (options.sea_level && std::ranges::none_of(w3e.corners, &Corner::has_water)) {
    // A sea that lies under all the land still floods what steps dig.
    const uint16_t level = raw_height(*options.sea_level * cell_size - stock_water_style(w3e.tileset).offset);
    for (Corner& corner : w3e.corners) {
      corner.set_flag(Corner::water_bit, true);
      corner.set_raw_water(level);
    }
  }
  const std::vector<double> undecided =
      plane.field(Layer::undecided, report)->values(PointList::of({0, 0, terrain.cells}));
  return make_map(draft_of(terrain, w3e, undecided, report));
}

void create_map(const Map& source, const Path& path, const ShapeOptions& options, Report& report) {
  if (options.cell_size.value_or(cell_size) != cell_size) {
    warn(report, "fixed_cell_size", "a Warcraft III cell is always 128 units, so the cell size is ignored");
  }
  const auto finished_draft = [&] {
    const Version* given = version_of(source);
    if (given != nullptr && given->is_draft()) {
      Version draft = *given;
      tidy_tiles(draft.ground, report);
      if (draft.symmetry.size() > 1 && draft.info->margins == editor_margins) even_margins(draft, report);
      return draft;
    }
    const Terrain terrain = source.sample_all(report);
    return draft_of(terrain, make_terrain(terrain, options, report), {}, report);
  };
  const Version draft = finished_draft();
  if (extension_of(path) != ".w3e") {
    write_whole_map(draft, path, options, report);
    return;
  }
  if (draft.objects.size() > 0)
    warn(report, "lost", "a terrain file holds no objects: {} were left out", draft.objects.size());
  write_file(path, write_w3e(draft.ground.land.to_w3e()));
}

}  // namespace orogen::wc3
