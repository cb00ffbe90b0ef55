#include "games/wow/edit/edition.h"

#include "core/parallel.h"
#include "games/wow/formats/client.h"
#include "games/wow/formats/map_tables.h"

namespace orogen::wow {

Edition::Edition(MapFiles files) : files_(std::move(files)), entries_(files_.tiles().size()) {
  Report unheard;  // A scene reads the table again, and says what is wrong with it.
  liquid_types_ = read_liquid_types(files_.data(), unheard);
  const std::vector<TileId>& tiles = files_.tiles();
  if (tiles.empty()) return;
  const auto [west, east] = std::ranges::minmax(tiles, {}, &TileId::column);
  first_ = {tiles.front().row, west.column};
  cells_ = {(east.column - west.column + 1) * tile_cells, (tiles.back().row - first_.row + 1) * tile_cells};
}

Edition::Entry& Edition::entry_of(TileId id) const {
  return entries_.at(std::ranges::lower_bound(files_.tiles(), id) - files_.tiles().begin());
}

std::shared_ptr<const StoredTile> Edition::decoded(TileId id, Detail detail) const {
  Entry& entry = entry_of(id);
  const std::lock_guard lock(entry.mutex);
  std::weak_ptr<const StoredTile>& known = detail == Detail::all ? entry.whole : entry.outline;
  if (std::shared_ptr<const StoredTile> held = known.lock()) return held;
  if (std::shared_ptr<const StoredTile> held = entry.whole.lock()) return held;
  if (entry.damage) return nullptr;
  try {
    const auto tile = std::make_shared<StoredTile>(StoredTile{read_adt(files_.read(id), detail, files_.deep_alpha())});
    for (size_t i = 0; i < tile->placements.size(); ++i) {
      if (!files_.has(tile_at(to_cells(tile->placements[i].position())))) tile->strays.push_back(i);
    }
    for (Chunk& chunk : tile->chunks) {
      for (LiquidLayer& layer : chunk.liquids) {
        if (const auto type = liquid_types_.find(layer.variety); type != liquid_types_.end())
          layer.kind = type->second.kind;
      }
    }
    known = tile;
    return tile;
  } catch (const Error& error) {
    entry.damage = error;
    return nullptr;
  }
}

std::shared_ptr<const StoredTile> Edition::tile(TileId id, Detail detail) const {
  if (!files_.has(id)) return nullptr;
  if (detail == Detail::all) return wholes_.get(id, [this, id] { return decoded(id, Detail::all); });
  return outlines_.get(id, [this, id] { return decoded(id, Detail::inventory); });
}

std::optional<Error> Edition::damage(TileId id) const {
  if (!files_.has(id)) return std::nullopt;
  Entry& entry = entry_of(id);
  const std::lock_guard lock(entry.mutex);
  return entry.damage;
}

const Survey& Edition::survey() const {
  return survey_.get(0, [&] { return survey_of(*this); });
}

bool Edition::lacks_all_models() const {
  return lacks_all_models_.get(0, [&] {
    constexpr size_t most_tiles = 9;
    if (holds_client(files_.data())) return false;
    const std::vector<TileId>& tiles = files_.tiles();
    const size_t count = files_.data().archives().empty() ? 0 : std::min(tiles.size(), most_tiles);
    const auto is_found = [&](const Placement& placement) { return shapes_.has_file(placement.model); };
    for (size_t i = 0; i < count; ++i) {
      const TileRef sample = decoded(tiles[(2 * i + 1) * tiles.size() / (2 * count)], Detail::inventory);
      if (sample && std::ranges::any_of(sample->placements, is_found)) return false;
    }
    return true;
  });
}

std::string Edition::area_name(uint32_t area) const {
  if (area == 0) return {};
  const auto& names = area_names_.get(0, [&] { return names_of_areas(files_.data()); });
  const auto found = names.find(area);
  return found != names.end() ? found->second : std::string();
}

void for_each_tile(std::span<const TileId> tiles, std::string_view task, Report& report,
                   const std::function<void(size_t, TileId)>& work) {
  // Workers take the tiles in order, so that they share the neighbours that they read.
  std::atomic<size_t> next = 0;
  parallel_for(tiles.size(), [&](size_t) {
    const size_t index = next++;
    work(index, tiles[index]);
    if (tiles.size() > 1) report.progress(task, static_cast<double>(index + 1) / static_cast<double>(tiles.size()));
  });
}

}  // namespace orogen::wow
