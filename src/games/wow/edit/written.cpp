#include "games/wow/edit/written.h"

#include "games/wow/edit/derived.h"
#include "games/wow/edit/objects.h"

namespace orogen::wow {
namespace {

// Normals and shadows depend on the ground of the tiles around.
bool ground_may_differ(const Continent& continent, TileId id) {
  for (int i = 0; i < 9; ++i) {
    if (continent.has_edits(aspect::heights, {id.row + i / 3 - 1, id.column + i % 3 - 1})) return true;
  }
  return continent.has_ground_edits(id);
}

void write_ground(const Continent& continent, TileId id, TileFiles& files) {
  std::array<TileRef, 9> in_use;  // Held, so that other threads cannot push them out of the cache.
  for (int i = 0; i < 9; ++i)
    in_use[i] = continent.edition().tile({id.row + i / 3 - 1, id.column + i % 3 - 1}, Detail::inventory);
  const Tile before = read_adt(files, Detail::all, continent.files().deep_alpha());
  Tile after = before;
  continent.apply_edits(id, after);
  for (int i = 0; i < chunks_per_tile; ++i) refresh_plants(before.chunks[i], after.chunks[i]);
  refresh_normals(continent, id, after);
  refresh_shadows(continent, id, after);
  update_ground(files, before, after);
}

void write_objects(const Continent& continent, TileId id, TileFiles& files) {
  const std::vector<Placement> stored = read_placements(files);
  const std::vector<Listed> listed = listing_of(continent, id, stored);
  const auto is_as_stored = [](const Listed& entry, const Placement& placement) {
    return !entry.relisted && entry.placement.same_record(placement);
  };
  if (!std::ranges::equal(listed, stored, is_as_stored)) update_placements(files, id, listed);
}

bool objects_may_differ(const Continent& continent) {
  return continent.object_edits || continent.has_edits(aspect::heights);
}

void write_edits(const Continent& continent, TileId id, TileFiles& files) {
  // No edit reached a damaged tile, or it would have failed. Such a tile is passed on as it is.
  if (!continent.edition().tile(id, Detail::inventory)) return;
  if (ground_may_differ(continent, id)) write_ground(continent, id, files);
  if (objects_may_differ(continent)) write_objects(continent, id, files);
}

}  // namespace

FileContents contents_of(TileFiles files, const std::string& stem) {
  FileContents contents;
  contents[stem + ".adt"] = std::move(files.root.bytes);
  if (files.textures) contents[stem + "_tex0.adt"] = std::move(files.textures->bytes);
  if (files.objects) contents[stem + "_obj0.adt"] = std::move(files.objects->bytes);
  return contents;
}

TileFiles written_tile(const Continent& continent, TileId id) {
  TileFiles files = continent.files().read(id);
  write_edits(continent, id, files);
  return files;
}

FileContents changed_tile_files(const Continent& continent, TileId id) {
  if (!objects_may_differ(continent) && !continent.has_ground_edits(id)) return {};
  const std::string stem = continent.files().stem(id);
  TileFiles files = continent.files().read(id);
  const FileContents before = contents_of(files, stem);
  write_edits(continent, id, files);
  FileContents after = contents_of(std::move(files), stem);
  for (const auto& [ending, bytes] : before) {
    if (after.at(ending) == bytes) after.erase(ending);
  }
  return after;
}

FileContents changed_map_files(const Continent& continent, Report& report) {
  const MapFiles& files = continent.files();
  FileContents contents;
  if (files.is_lone_tile()) return contents;
  if (continent.has_edits(aspect::colors) && (files.wdt().flags & Wdt::flag_colors) == 0) {
    Bytes& bytes = contents[".wdt"] = files.read(".wdt").value().bytes;
    update_wdt(bytes, {files.wdt().flags | Wdt::flag_colors, files.wdt().tiles});
  }
  if (!continent.has_edits(aspect::heights) && !continent.has_edits(aspect::holes)) return contents;
  if (std::optional<Wdl> wdl = files.read_wdl(report)) {
    const Bytes before = wdl->bytes();
    for (const TileId id : files.tiles()) refresh_horizon(continent, id, *wdl);
    if (wdl->bytes() != before) contents[".wdl"] = wdl->bytes();
  }
  return contents;
}

void NextEdition::put(const FileContents& contents) {
  for (const auto& [ending, bytes] : contents) {
    const ScratchFile::Piece piece = files_.scratch().append(bytes);
    const std::lock_guard lock(mutex_);
    replacements_[ending] = piece;
  }
}

void NextEdition::remove(const std::string& ending) {
  const std::lock_guard lock(mutex_);
  replacements_.try_emplace(ending);
}

Continent baked(const Continent& continent, Report& report) {
  NextEdition next(continent.files());
  for_each_tile(continent.files().tiles(), "Writing tiles", report,
                [&](size_t, TileId id) { next.put(changed_tile_files(continent, id)); });
  next.put(changed_map_files(continent, report));
  return next.finish();
}

}  // namespace orogen::wow
