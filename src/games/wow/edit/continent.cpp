#include "games/wow/edit/continent.h"

namespace orogen::wow {

bool Continent::has_ground_edits(TileId id) const {
  bool found = false;
  aspect::for_each([&](const auto& aspect) { found = found || has_edits(aspect, id); });
  return found;
}

TileRef Continent::stored_tile(TileId id, Detail detail, Report& report) const {
  if (TileRef stored = edition_->tile(id, detail)) {
    if (const std::vector<std::string>& faults = stored->damage; !faults.empty())
      warn(report, "bad_chunk", "{}{}", faults[0],
           faults.size() > 1 ? fmt::format(", as are {} more parts", faults.size() - 1) : "");
    return stored;
  }
  if (const std::optional<Error> damage = edition_->damage(id)) {
    if (files().is_lone_tile()) throw Error(*damage);
    warn(report, "bad_tile", "{}; the tile is left out", damage->what());
  }
  return nullptr;
}

TileRef Continent::tile(TileId id, Detail detail, Report& report) const {
  TileRef stored = stored_tile(id, detail, report);
  if (!stored || !has_ground_edits(id)) return stored;
  const auto tile = std::make_shared<Tile>(*stored);
  apply_edits(id, *tile);
  return tile;
}

void Continent::apply_edits(TileId id, Tile& tile) const {
  aspect::for_each([&](const auto& aspect) {
    for (int i = 0; i < chunks_per_tile; ++i) {
      if (edited(aspect, chunk_of(id, i)) != nullptr) tile.chunks[i].*aspect.member = *block(aspect, chunk_of(id, i));
    }
  });
}

}  // namespace orogen::wow
