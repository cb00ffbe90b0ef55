#include "games/wc3/melee/sculpt.h"

#include "core/text.h"
#include "games/wc3/cliffs/mend.h"
#include "games/wc3/create/make_terrain.h"

namespace orogen::wc3 {
namespace {

constexpr float ford_depth = 0.26F;  // Cells; well short of where wading ends.
constexpr float bank_height = 0.22F;

enum class Coat { turf, lush, worn, path, rough, rock, paved, bed };

// The tiles of each tileset, by Coat.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> coats_by_tileset{{
    {"LF", "grs grd drg drt dro rok dro drt"},
    {"A", "grs grd drg drt drd rck drd drt"},
    {"B", "drg grr drt dsd drh flr drr dsr"},
    {"C", "grs lvg drd drt drd rck vin pos"},
    {"DG", "drt dkr drt grs rds lvc sqd dkr"},
    {"I", "snw dki dtr drt ice bkb rbk dki"},
    {"J", "gsb hdg dtr drt dtr dtr rtl drt"},
    {"K", "drt dtr fsl fst dtr dkt smb dtr"},
    {"N", "snw grs drd drt ice snr rck drd"},
    {"O", "drt smb dtr fst smb rok fsl smb"},
    {"QV", "grs grt drr drt drr rck cbp drt"},
    {"XY", "gsb hdg dtr btl drt dtr wmb drt"},
    {"W", "snw sng sng drt dro rok dro dro"},
    {"Z", "grs vin drg drt dtr bks til san"},
}};

std::vector<int> coat_places(const Tileset& tileset) {
  const auto row = std::ranges::find_if(
      coats_by_tileset, [&](const auto& entry) { return entry.first.find(tileset.letter) != std::string_view::npos; });
  std::vector<int> places;
  for (const std::string_view id : split_words(row->second)) {
    const auto found = std::ranges::find(tileset.tiles, tileset.letter + std::string(id), &StockTile::id);
    places.push_back(static_cast<int>(found - tileset.tiles.begin()));
  }
  return places;
}

// Rolling ground that swells under the woods and dips into the rivers.
Raster invented_relief(const Arena& arena, const Zones& zones, bool has_fords) {
  Raster relief(arena.cells);
  const float water = has_fords ? arena.water : -0.7F;
  for (size_t i = 0; i < relief.size(); ++i) {
    const float wild = smoothstep(-2, 4, zones.clearings[i]);
    const float rolling = 0.7F + 0.2F * arena.broad[i] + (0.1F * arena.patches[i] + 0.03F * arena.medium[i]) * wild;
    const float land = std::max(rolling, bank_height) + 0.3F * smoothstep(0, 5, zones.to_open[i]);
    const float shore = std::min(
        land, bank_height + 0.11F * std::max(zones.shallows[i] - 1.5F, 0.0F) + smoothstep(4, 7, zones.shallows[i]));
    relief[i] = water + glm::mix(-ford_depth, shore, smoothstep(-1.6F, 1.6F, zones.shallows[i]));
  }
  return relief;
}

// The land as it is, but level under halls, dry in clearings and woods, and shallow where lanes cross water.
Raster kept_relief(const Arena& arena, const Layout& layout, const Zones& zones) {
  Raster relief = arena.heights;
  for (const Site& site : layout.sites) {
    if (!site.has_hall() && !site.is_raised) continue;
    const Disc level{site.at, site.clearing().radius};
    const auto height = static_cast<float>(std::max<double>(arena.heights.between(site.at), arena.water + 0.5));
    const GridWindow window = window_around(Extent::around(level.middle, level.radius + 9), arena.cells);
    for_each_corner(window.cells, [&](glm::ivec2 local) {
      const glm::ivec2 at = local + glm::ivec2(window.x, window.y);
      const float share = smoothstep(9, -2, static_cast<float>(glm::distance(DVec2(at), level.middle) - level.radius));
      relief.at(at.x, at.y) = glm::mix(relief.at(at.x, at.y), height, 0.8F * share);
    });
  }
  for (size_t i = 0; i < relief.size(); ++i) {
    const float outside = std::min({zones.clearings[i], zones.backs[i], zones.plateaus[i] - 1});
    const float dry = outside < 6 ? bank_height - 0.25F * std::max(outside, 0.0F) : -infinity;
    const float ford = -ford_depth - 0.35F * std::max(zones.to_open[i] - 1, 0.0F);
    relief[i] = std::max(relief[i], arena.water + std::max(dry, ford));
  }
  return relief;
}

// No cell spans more than two: the higher corner steps down.
Raster layers_of(const Zones& zones) {
  constexpr std::array<float, 5> by_zone{2, 2, 0, 3, 4};
  Raster wanted(zones.plateaus.cells);
  for (size_t i = 0; i < wanted.size(); ++i)
    wanted[i] = zones.plateaus[i] < 0 ? 3 : by_zone.at(static_cast<size_t>(zones.zones[i]));
  Raster layers = wanted;
  for_each_cell(wanted.cells, [&](glm::ivec2 cell) {
    float lowest = top_layer;
    for (const glm::ivec2 step : cell_corners) lowest = std::min(lowest, wanted.at(cell.x + step.x, cell.y + step.y));
    for (const glm::ivec2 step : cell_corners) {
      float& layer = layers.at(cell.x + step.x, cell.y + step.y);
      layer = std::min(layer, lowest + tallest_cliff);
    }
  });
  return layers;
}

// `depth` is in cells, and negative on land.
Coat natural_coat(const Arena& arena, const Zones& zones, size_t i, float depth) {
  const float fray = 0.45F * arena.fine[i] + 0.3F * arena.medium[i];
  if (depth > -0.02F) return arena.fine[i] > 1 ? Coat::rough : Coat::bed;
  if (depth > -0.17F + 0.05F * fray) return Coat::worn;
  if (zones.zones[i] >= Zone::highland) {
    const float bareness = -arena.patches[i] + fray + (zones.zones[i] == Zone::summit ? 0.4F : 0);
    return bareness > 1.1F ? Coat::rock : bareness > 0.5F ? Coat::worn : bareness > -0.2F ? Coat::turf : Coat::lush;
  }
  if (zones.zones[i] != Zone::open) return arena.patches[i] + fray < -1 && zones.backs[i] > 0 ? Coat::rock : Coat::lush;
  const float road = zones.roads[i] + fray;
  if (road < 0) return arena.fine[i] < -0.9F ? Coat::rough : Coat::path;
  if (road < 1.2F) return Coat::worn;
  if (zones.to_closed[i] + fray < 1.9F) return Coat::lush;
  const float bareness = arena.patches[i] + fray;
  return bareness > 1.9F ? Coat::rough : bareness > 1 ? Coat::worn : bareness < -1.3F ? Coat::lush : Coat::turf;
}

// Trodden ground round halls, mines and camps, and paving round shops.
void coat_sites(std::vector<Coat>& coats, const Arena& arena, const Layout& layout) {
  const auto dab = [&](const Disc& disc, Coat coat) {
    const GridWindow window = window_around(Extent::around(disc.middle, disc.radius + 3), arena.cells);
    for_each_corner(window.cells, [&](glm::ivec2 local) {
      const glm::ivec2 at = local + glm::ivec2(window.x, window.y);
      const size_t i = arena.fine.index(at.x, at.y);
      const double outside = glm::distance(DVec2(at), disc.middle) - disc.radius + 0.4 * arena.fine[i];
      if (coats[i] == Coat::bed) return;
      if (outside < 0) coats[i] = coat;
      if (outside >= 0 && outside < 1 && coats[i] < Coat::worn) coats[i] = Coat::worn;
    });
  };
  for (const Site& site : layout.sites) {
    if (site.has_hall()) dab({site.at, site.kind == Site::Kind::base ? 2.8 : 1.5}, Coat::path);
    if (site.has_hall()) dab({(site.at + site.building_place()) / 2.0, 1.2}, Coat::path);
    const bool is_shop = site.kind == Site::Kind::shop && site.building != gold_mine;
    dab({site.building_place(), site.building.empty() ? 1.7 : 2.4}, is_shop ? Coat::paved : Coat::rough);
  }
}

}  // namespace

Ground sculpted_ground(const Ground& old, const Arena& arena, const Layout& layout, const Zones& zones,
                       Report& report) {
  const Tileset& tileset = old.tileset();
  W3e terrain = blank_w3e(arena.cells);
  terrain.origin = old.land.terrain().origin;
  terrain.tileset = tileset.letter;
  for (const StockTile& tile : tileset.tiles) terrain.ground_tiles.push_back(tile.id);
  for (const StockCliff& cliff : tileset.cliffs) terrain.cliff_tiles.push_back(cliff.id);

  const bool is_abyss = old.water().is_abyss();  // Outland's rivers are dry beds.
  Raster relief = arena.keeps_land() ? kept_relief(arena, layout, zones) : invented_relief(arena, zones, !is_abyss);
  arena.even_out(relief.values);
  const Raster layers = layers_of(zones);
  std::vector<float> depths;
  std::vector<Coat> coats;
  for (size_t i = 0; i < relief.size(); ++i) {
    if (zones.zones[i] == Zone::sea)
      relief[i] = glm::mix(std::min(relief[i], is_abyss ? -0.3F : 0.3F), -1.0F, smoothstep(2, 12, zones.to_open[i]));
    depths.push_back(arena.water - relief[i] - (layers[i] - 2));
    coats.push_back(natural_coat(arena, zones, i, depths[i]));
  }
  coat_sites(coats, arena, layout);
  arena.even_out(coats);

  const std::vector<int> places = coat_places(tileset);
  const uint16_t water = raw_height(arena.water * cell_size - old.water().offset);
  for_each_corner(arena.cells, [&](glm::ivec2 at) {
    const size_t i = terrain.index(at.x, at.y);
    Corner& corner = terrain.corners[i];
    corner.height = raw_height(relief[i] * cell_size);
    corner.set_layer(static_cast<int>(layers[i]));
    // Bare cliffs and walls show a plateau best. Outland's second kind is the edge of its abyss.
    const bool is_coast = zones.plateaus[i] >= 2.5F && zones.zones[i] < Zone::highland;
    corner.set_cliff((tileset.cliffs[1].masonry ? zones.plateaus[i] < 2.5F : is_coast) ? 1 : 0);
    corner.set_raw_water(water);
    corner.set_flag(Corner::water_bit, depths[i] > -0.1F);
    const int tile = places[static_cast<size_t>(coats[i])];
    const bool is_built_on = zones.zones[i] == Zone::open && zones.clearings[i] < 1 && coats[i] != Coat::paved;
    corner.set_tile(is_built_on && !tileset.tiles[tile].buildable ? places[0] : tile);
    corner.variations = pick_variation(at, 0);
  });
  mark_margins(terrain, arena.margins);

  Ground ground(terrain, old.legend->assets, report);
  Tiers tiers(ground.land);
  lay_ramps(tiers, zones.ramps);
  finish_cliffs(tiers, ground, report);
  return ground;
}

}  // namespace orogen::wc3
