#include "games/wc3/edit/retile.h"

#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/paint.h"

namespace orogen::wc3 {
namespace {

// The place in `header`'s list for each tile of the ground. Tiles that look different stay different where they can,
// and one that was borrowed stays if the tileset has none of its class.
std::vector<int> kin_places(const Ground& ground, const Tileset& tileset, W3eHeader& header) {
  constexpr float sharing_cost = 2.5F;
  const std::vector<Tile>& old = ground.tiles();
  std::vector<size_t> by_use(old.size());
  for (size_t i = 0; i < old.size(); ++i) by_use[i] = i;
  std::ranges::stable_sort(by_use, std::greater(), [&](size_t i) { return ground.land.tile_uses()[i]; });
  std::vector<int> places(old.size());
  std::vector<float> takers(tileset.tiles.size());
  for (const size_t i : by_use) {
    const Tile& tile = old[i];
    const auto merit = [&](const StockTile& kin) {
      if (kin.id == tile.id) return static_cast<float>(infinity);
      const bool stands_for_class = tileset.tile_of_class[static_cast<size_t>(tile.kind)] == kin.id;
      const bool is_abyss = kin.look.color == 0;  // Nothing can walk on it.
      return likeness(tile, kin) + (stands_for_class ? 2.0F : 0) - (is_abyss ? 20.0F : 0) -
             sharing_cost * takers[&kin - tileset.tiles.data()];
    };
    const auto kin = std::ranges::max_element(tileset.tiles, {}, merit);
    const bool is_borrowed = tile.id[0] != ground.land.terrain().tileset && tile.id[0] != 'c';
    const bool has_class = std::ranges::count(tileset.tiles, tile.kind, &StockTile::kind) > 0;
    const bool is_used = ground.land.tile_uses()[i] > 0;
    if (is_borrowed && !has_class && is_used && header.ground_tiles.size() < header.most_tiles()) {
      places[i] = static_cast<int>(header.ground_tiles.size());
      header.ground_tiles.push_back(tile.id);
    } else {
      places[i] = static_cast<int>(kin - tileset.tiles.begin());
      takers[places[i]] = 1;
    }
  }
  return places;
}

// The first of a tileset's cliffs is its bare one, and the second is grown over or built.
std::vector<int> kin_cliffs(const Ground& ground, const Tileset& tileset) {
  std::vector<int> kinds;
  for (const CliffType& cliff : ground.cliffs()) {
    const auto same = std::ranges::find(tileset.cliffs, cliff.id, &StockCliff::id);
    kinds.push_back(same != tileset.cliffs.end()                 ? static_cast<int>(same - tileset.cliffs.begin())
                    : cliff.texture == tileset.cliffs[0].texture ? 0
                                                                 : 1);
  }
  return kinds;
}

void replant(Version& version, const Tileset& tileset, Report& report) {
  constexpr int variations_of_all_trees = 5;
  ObjectChanges changes;
  for (const Object* stored : version.objects.within(Extent::everywhere())) {
    if (!is_tree(*stored) || stored->name == tileset.tree) continue;
    Record record = record_of(*stored);
    record.placement.variation %= variations_of_all_trees;
    record.placement.skin.clear();
    Object& tree = changes.changed.emplace_back(shown(*stored, version.ground));
    tree.name = tileset.tree;
    tree.record = std::make_shared<Record>(std::move(record));
  }
  change_objects(version, changes, report);
}

}  // namespace

void relist_tiles(Ground& ground, W3eHeader header, std::span<const int> places, std::shared_ptr<const Assets> assets,
                  Report& report) {
  std::vector<CornerChange> changes;
  for_each_corner(ground.land.cells(), [&](glm::ivec2 at) {
    Corner corner = ground.land.corner(at);
    corner.set_tile(places[corner.tile() < std::ssize(places) ? corner.tile() : 0]);
    if (corner != ground.land.corner(at)) changes.push_back({at, corner});
  });
  ground.land.change(changes);
  ground.set_header(std::move(header), std::move(assets), report);
}

Version retiled_version(const Version& before, const Tileset& tileset, Report& report) {
  W3eHeader header = before.ground.land.terrain();
  if (header.tileset == tileset.letter) return before;
  header.tileset = tileset.letter;
  header.ground_tiles.clear();
  header.cliff_tiles.clear();
  for (const StockTile& tile : tileset.tiles) header.ground_tiles.push_back(tile.id);
  for (const StockCliff& cliff : tileset.cliffs) header.cliff_tiles.push_back(cliff.id);
  const std::vector<int> places = kin_places(before.ground, tileset, header);
  header.custom_tiles = header.ground_tiles.size() > tileset.tiles.size() ? 1 : 0;

  Version version = before;
  Ground& ground = version.ground;
  const Document& document = *version.document;
  relist_tiles(ground, std::move(header), places,
               std::make_shared<Assets>(document.archive, tileset.letter, document.data, report), report);
  const std::vector<int> cliffs = kin_cliffs(before.ground, tileset);
  const float water_rise = before.ground.water().offset - ground.water().offset;
  std::vector<CornerChange> changes;
  for_each_corner(ground.land.cells(), [&](glm::ivec2 at) {
    Corner corner = ground.land.corner(at);
    if (corner.cliff() != no_cliff) corner.set_cliff(listed(cliffs, corner.cliff()));
    corner.set_raw_water(raw_height(corner.water_level() + water_rise));
    changes.push_back({at, corner});
  });
  ground.land.change(changes);

  replant(version, tileset, report);
  if (version.info) {
    W3i info = *version.info;
    info.tileset = tileset.letter;
    if (info.version <= w3i_reign_of_chaos && tileset.expansion_only) {
      warn(report, "expansion_tileset", "tileset {} needs The Frozen Throne, whose maps end in .w3x", tileset.letter);
    }
    version.info = std::make_shared<W3i>(std::move(info));
  }
  return version;
}

}  // namespace orogen::wc3
