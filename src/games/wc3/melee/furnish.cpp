#include "games/wc3/melee/furnish.h"

#include "games/wc3/edit/object_types.h"
#include "games/wc3/melee/creeps.h"

namespace orogen::wc3 {
namespace {

Placement standing(const Ground& ground, std::string_view id, DVec2 at, float angle = facing_south) {
  return {.id = std::string(id),
          .position = {ground.land.terrain().to_world(at), ground.land.height_at(at)},
          .angle = angle};
}

bool can_hold_tree(const Ground& ground, glm::ivec2 at) {
  const Landform& land = ground.land;
  if (!land.has_cell(at) || !land.has_cell(at - 1) || ground.water_height(at) > land.height(at) - 6) return false;
  int level_cells = 0;
  for (const glm::ivec2 step : cell_corners) {
    const CellKind kind = land.kind(at - step);
    if (kind == CellKind::slope || kind == CellKind::flank) return false;
    level_cells += kind == CellKind::level ? 1 : 0;
  }
  return level_cells > 0;
}

// A stock type that grows in a tileset, and how many variations it has.
struct Plant {
  std::string_view tilesets;
  std::string_view id;
  int variations = 1;
};

Plant plant_for(char tileset, std::initializer_list<Plant> plants) {
  const auto found = std::ranges::find_if(
      plants, [&](const Plant& plant) { return plant.tilesets.find(tileset) != std::string_view::npos; });
  return found != plants.end() ? *found : Plant();
}

void add_camp(std::vector<Placement>& units, const Ground& ground, const Site& site, std::span<const std::string> band,
              const std::vector<ItemSet>& drops) {
  // Ahead of the leader, and to its left.
  constexpr std::array<DVec2, 5> ranks{{{0, 0}, {0.7, 1.25}, {0.7, -1.25}, {1.6, 0}, {1.9, 1.5}}};
  static const auto camping = std::make_shared<const UnitDetails>(UnitDetails{.acquisition = UnitDetails::camp_range});
  const DVec2 leader = site.building_place() + site.front * (site.building.empty() ? 0.2 : 2.8);
  const DVec2 left(-site.front.y, site.front.x);
  for (size_t i = 0; i < band.size(); ++i) {
    const DVec2 at = glm::round((leader + site.front * ranks.at(i).x + left * ranks.at(i).y) * 16.0) / 16.0;
    const DVec2 gaze = site.front + left * (0.25 * ranks.at(i).y);
    const double degrees = std::round(glm::degrees(std::atan2(-gaze.y, -gaze.x))) + 180;
    Placement& creep = units.emplace_back(standing(ground, band[i], at, static_cast<float>(glm::radians(degrees))));
    creep.player = creep_owner;
    creep.gold = usual_gold;
    creep.unit = camping;
    if (i == 0) creep.drops = drops;
  }
}

}  // namespace

std::vector<Placement> melee_trees(const Ground& ground, const Arena& arena, const Zones& zones) {
  constexpr size_t many_trees = 6500;  // The classic editor takes 8192 doodads.
  enum class Stand : uint8_t { none, wall, depth };
  std::vector<Stand> stands(zones.zones.size());
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    const size_t i = arena.fine.index(at.x, at.y);
    if (zones.zones[i] == Zone::open || arena.room(at) < -9 || !can_hold_tree(ground, at)) return;
    // What can be seen and cut is solid. Behind it, and on the heights, the trees stand in loose clumps.
    const bool is_near = zones.zones[i] == Zone::wood && zones.to_open[i] < 5.5F;
    const float thickness = smoothstep(-0.5F, 0.3F, arena.patches[i] + 0.5F * arena.medium[i]);
    if (zones.backs[i] < 0 || (is_near && zones.to_open[i] < 2.3F)) {
      stands[i] = Stand::wall;
    } else if (is_near || hash01(at.x, at.y, 7) < 0.02F + 0.8F * thickness) {
      stands[i] = Stand::depth;
    }
  });
  arena.even_out(stands);
  const auto walls = static_cast<float>(std::ranges::count(stands, Stand::wall));
  const float kept =
      std::max((many_trees - walls) / static_cast<float>(std::ranges::count(stands, Stand::depth) + 1), 0.2F);
  std::vector<Placement> trees;
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    const size_t i = arena.fine.index(at.x, at.y);
    if (stands[i] == Stand::none ||
        (stands[i] == Stand::depth && hash01(static_cast<int>(arena.first_twins[i]), 8) > kept))
      return;
    Placement& tree = trees.emplace_back(standing(ground, ground.tileset().tree, at));
    tree.variation = static_cast<int>(hash(at.x, at.y, 9) % stock_variations);
    // The edge of a wood is its youngest part.
    tree.scale = Vec3(0.8F + 0.25F * hash01(at.x, at.y, 10) + 0.15F * smoothstep(1, 3, zones.to_open[i]));
  });
  return trees;
}

std::vector<Placement> melee_units(const Ground& ground, const Layout& layout, Dice& dice) {
  std::vector<Placement> units;
  for (const Site& site : layout.sites) {
    if (site.kind != Site::Kind::base) continue;
    units.push_back(standing(ground, start_location, site.at));
    units.back().player = static_cast<int>(units.size()) - 1;
  }
  Bestiary bestiary(ground.tileset().letter, dice);
  std::vector<std::string> band;
  std::vector<ItemSet> drops;
  const Site* last = nullptr;
  for (const Site& site : layout.sites) {
    const Site* before = std::exchange(last, &site);
    if (before != nullptr && before->at == site.at) continue;  // The middle site, which faces several ways.
    if (!site.building.empty()) {
      Placement& building = units.emplace_back(standing(ground, site.building, site.building_place()));
      building.player = creep_owner + 3;
      building.gold = usual_gold;
    }
    if (site.level == 0) continue;
    if (before->group != site.group) {
      band = bestiary.camp(site.level, ground.depth_at(site.at) > 0);
      drops = drops_for(site.level, dice);
    }
    add_camp(units, ground, site, band, drops);
  }
  return units;
}

std::vector<Placement> melee_ornaments(const Ground& ground, const Arena& arena, const Zones& zones, Dice& dice) {
  const char tileset = ground.tileset().letter;
  const Plant shrub = plant_for(tileset, {{"ZLFACXJYVQ", "ZPsh", 3}, {"G", "APms", 4}});
  const Plant flower = plant_for(tileset, {{"AG", "APms", 4}, {"C", "CPms", 4}, {"ZLFXJYVQ", "ZPfw", 5}});
  const Plant rush = plant_for(tileset, {{"LFWVQ", "LPrs", 4}, {"AYXJ", "APct", 1}, {"Z", "ZPru", 2}});
  const std::string rock = stock_rock(tileset);
  const float plenty = std::min(1.0F, 14000 / static_cast<float>(arena.playable_cells()));
  std::vector<Placement> ornaments;
  const auto add = [&](const Plant& plant, DVec2 at, float chance) {
    if (plant.id.empty() || !dice.chance(chance * plenty)) return;
    const auto angle = static_cast<float>(dice.between(0, 2 * pi));
    Placement& one = ornaments.emplace_back(standing(ground, plant.id, at, angle));
    one.variation = dice.whole(0, plant.variations - 1);
    one.scale = Vec3(static_cast<float>(dice.between(0.8, 1.2)));
  };
  for_each_cell(arena.cells, [&](glm::ivec2 cell) {
    const size_t i = arena.fine.index(cell.x, cell.y);
    if (arena.room(cell) < -2) return;
    const CellKind kind = ground.land.kind(cell);
    // A rock blocks one cell, so it stands where a cliff already does.
    if (kind == CellKind::cliff && ground.depth_at(Vec2(cell) + 0.5F) < 60)
      add({"", rock, stock_variations}, DVec2(cell) + 0.5, arena.fine[i] > 0.3F ? 0.3F : 0.03F);
    if (kind != CellKind::level || zones.to_open[i] > 1.5F) return;
    const DVec2 at = DVec2(cell) + 0.5 + dice.within({0.45, 0.45});
    const float depth = ground.depth_at(at);
    if (depth > 0) {
      const bool is_at_bank = depth < 24 || zones.to_closed[i] < 2;
      if (depth < 45) add(rush, at, arena.fine[i] > 0.2F ? (is_at_bank ? 0.5F : 0.06F) : 0.01F);
    } else if (zones.roads[i] > 0.5F && zones.to_closed[i] == 1) {
      add(shrub, at, arena.fine[i] > 0 ? 0.4F : 0.06F);
    } else if (zones.roads[i] > 1.5F && zones.clearings[i] > -2 && zones.zones[i] == Zone::open) {
      add(flower, at, arena.fine[i] - arena.medium[i] > 1.7F ? 0.5F : 0.005F);
    }
  });
  return ornaments;
}

}  // namespace orogen::wc3
