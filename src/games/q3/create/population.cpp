#include "games/q3/create/population.h"

#include "core/fail.h"
#include "games/q3/viewpoint.h"

namespace orogen::q3 {
namespace {

constexpr size_t spawn_count = 12;
constexpr float body_reach = 16;  // From a player's or an item's middle.
constexpr float least_spacing = 96;

constexpr std::array<std::string_view, 24> pickups{
    "weapon_rocketlauncher", "weapon_railgun",    "weapon_shotgun",         "weapon_plasmagun",
    "weapon_lightning",      "item_armor_body",   "weapon_grenadelauncher", "item_health_mega",
    "item_armor_combat",     "item_quad",         "ammo_rockets",           "ammo_slugs",
    "ammo_shells",           "ammo_cells",        "ammo_bullets",           "ammo_lightning",
    "item_health_large",     "item_health_large", "weapon_rocketlauncher",  "weapon_shotgun",
    "item_health",           "item_health",       "ammo_grenades",          "item_armor_combat"};

struct Site {
  Vec3 position;              // Over all the ground that a body there would touch.
  int fault = 0;              // Higher is worse: sloping, steep, too steep to stand on, in water, in what hurts.
  float distance = infinity;  // To the nearest site that is taken.
  bool is_clear = true;       // Of props.
};
constexpr int fault_wet = 4;

Site site_at(const Land& land, GridPoint cell) {
  const Vec2 margin = glm::min(Vec2(body_reach + 1) / land.cell_size(), Vec2(land.cells()) / 2.0F);
  const Vec2 place = glm::clamp(Vec2(cell) + 0.5F, margin, Vec2(land.cells()) - margin);
  Site site{{land.to_world(place), -infinity}};
  float steepest = 0;
  for_each_cell(
      {GridPoint(place - margin), glm::min(GridPoint(place + margin) + 1, land.cells())}, [&](GridPoint under) {
        for (const auto& [a, b, c] : land.triangles(under)) {
          const Vec3 normal = glm::cross(land.position(b) - land.position(a), land.position(c) - land.position(a));
          const Vec2 slope = -Vec2(normal) / normal.z;
          steepest = std::max(steepest, glm::length(slope));
          const float middle = land.height(a) + glm::dot(slope, Vec2(site.position) - land.to_world(a));
          const float peak = std::max({land.height(a), land.height(b), land.height(c)});
          site.position.z =
              std::max(site.position.z, std::min(peak, middle + body_reach * (std::abs(slope.x) + std::abs(slope.y))));
        }
        if (const LiquidKind kind = land.pool(under).kind; kind != LiquidKind::none)
          site.fault = std::max(site.fault, fault_wet + (kind == LiquidKind::water ? 0 : 1));
      });
  const bool at_wall = std::min({cell.x, cell.y, land.cells().x - 1 - cell.x, land.cells().y - 1 - cell.y}) <
                       std::min(land.cells().x, land.cells().y) / 10;
  site.fault = std::max(site.fault, steepest > 0.95F ? 3 : steepest > 0.55F ? 2 : steepest > 0.3F || at_wall ? 1 : 0);
  return site;
}

// Of the best sites that still have room, each next one is the farthest from all before it.
std::vector<Site> spread_out(std::vector<Site> sites, size_t count, float wanted_spacing) {
  std::vector<Site> chosen;
  const int best_fault = std::ranges::min(sites, {}, &Site::fault).fault;
  const auto rank = [&](const Site& site) {
    const bool usable = site.distance >= least_spacing && site.fault <= std::max(best_fault, 2);
    return std::tuple(usable, site.distance >= wanted_spacing, site.is_clear, -site.fault, site.distance,
                      site.position.z);
  };
  while (chosen.size() < count) {
    const Site next = std::ranges::max(sites, {}, rank);
    if (!std::get<0>(rank(next))) break;
    chosen.push_back(next);
    for (Site& site : sites)
      site.distance = std::min(site.distance, glm::distance(Vec2(site.position), Vec2(next.position)));
  }
  return chosen;
}

// From its middle: room to stand and to walk off, which under a conifer is not among its boughs.
float clearing_of(const Prop& prop) { return std::max(prop.solid_radius, prop.height / 4) + 3 * body_reach; }

bool is_in_the_way(const Prop& prop, const Site& site) {
  return glm::distance(Vec2(prop.foot), Vec2(site.position)) < clearing_of(prop);
}

// `sites` has one for each cell, row by row.
void mark_crowded(const Land& land, std::span<const Prop> props, std::vector<Site>& sites) {
  for (const Prop& prop : props) {
    const Vec2 place = (Vec2(prop.foot) - Vec2(land.bounds().min)) / land.cell_size();
    const float reach = (clearing_of(prop) + body_reach) / land.cell_size() + 1;
    const CellBlock near{glm::max(GridPoint(place - reach), 0), glm::min(GridPoint(place + reach) + 1, land.cells())};
    for_each_cell(near, [&](GridPoint cell) {
      Site& site = sites[static_cast<size_t>(cell.y) * land.cells().x + cell.x];
      site.is_clear = site.is_clear && !is_in_the_way(prop, site);
    });
  }
}

Entity entity_at(std::string_view class_name, const Vec3& origin) {
  return {{{"classname", std::string(class_name)},
           {"origin", fmt::format("{} {} {}", origin.x, origin.y, std::ceil(origin.z))}}};
}

}  // namespace

std::vector<Entity> populate(const Land& land, std::vector<Prop>& props, Report& report) {
  std::vector<Site> sites;
  for_each_cell({{0, 0}, land.cells()}, [&](GridPoint cell) { sites.push_back(site_at(land, cell)); });
  mark_crowded(land, props, sites);
  const Vec3 size = land.bounds().size();
  sites = spread_out(std::move(sites), spawn_count + pickups.size(), std::sqrt(size.x * size.y) / 12);
  if (sites[0].fault >= fault_wet)
    warn(report, "wet_spawns", "the map has no dry ground, so players start in the liquid; lower the sea");
  const size_t cleared = std::erase_if(props, [&](const Prop& prop) {
    return std::ranges::any_of(sites, [&](const Site& site) { return is_in_the_way(prop, site); });
  });
  if (cleared > 0)
    warn(report, "cleared", "{} trees or rocks were left out, to make room for spawns and items", cleared);
  const size_t spawns = std::min(spawn_count, (sites.size() + 1) / 2);
  std::vector<Entity> entities;
  for (size_t i = 0; i < sites.size(); ++i) {
    const Vec3& ground = sites[i].position;
    entities.push_back(
        entity_at(i < spawns ? "info_player_deathmatch" : pickups[i - spawns], ground + Vec3(0, 0, origin_height + 1)));
    if (i < spawns)
      entities.back().fields.emplace_back(
          "angle", fmt::format("{}", std::lround(glm::degrees(std::atan2(-ground.y, -ground.x)))));
  }
  entities.push_back(entity_at("info_player_intermission", {Vec2(size) * -0.4F, land.bounds().max.z - 256}));
  entities.back().fields.emplace_back("angles", "25 45 0");
  return entities;
}

}  // namespace orogen::q3
