#include "games/wow/edit/reframe.h"

#include "games/wow/edit/extend.h"
#include "games/wow/edit/objects.h"
#include "games/wow/edit/written.h"

namespace orogen::wow {
namespace {

glm::ivec2 place_of(TileId id) { return {id.column, id.row}; }
TileId tile_in_place(glm::ivec2 place) { return {place.y, place.x}; }
glm::ivec2 size_in_tiles(const Continent& continent) {
  return glm::ivec2(continent.cells().width, continent.cells().height) / tile_cells;
}

void remove_tile_files(const MapFiles& files, TileId id, NextEdition& next) {
  for (const char* ending : tile_endings) next.remove(files.stem(id) + ending);
}

// The WDT with these tiles present. Those that it lists and the map never had stay listed.
Bytes wdt_listing(const MapFiles& files, std::span<const TileId> present) {
  std::set<TileId> listed(present.begin(), present.end());
  for (const TileId id : files.absent_tiles()) listed.insert(id);
  Bytes bytes = files.read(".wdt").value().bytes;
  update_wdt(bytes, {files.wdt().flags, {listed.begin(), listed.end()}});
  return bytes;
}

// Where each tile goes in a turn or mirror.
class TileShuffle {
 public:
  TileShuffle(const Continent& continent, const Orientation& orientation, Report& report)
      : turn(on_columns_and_rows(orientation.motion())),
        first_(place_of(continent.first_tile())),
        size_(size_in_tiles(continent)) {
    // Rounding towards zero lets the next quarter turn undo the step aside.
    const glm::ivec2 slack = size_ - turn.size(size_);
    new_first_ = glm::clamp(first_ + slack / 2, glm::ivec2(0), map_tiles - turn.size(size_));
    const auto middle = [](glm::ivec2 first, glm::ivec2 size) {
      return to_world(Cells(2 * first + size) * (tile_cells / 2.0));
    };
    const DVec2 step = middle(new_first_, turn.size(size_)) - middle(first_, size_);
    in_world = orientation.motion().about(middle(first_, size_)).then(Motion::shifting(step));
    if (step == DVec2(0)) return;
    warn(report, "moved",
         "the turned map would not lie on the game's tiles, so it was also moved by {:.1f},{:.1f} yards", step.x,
         step.y);
  }

  TileId operator()(TileId id) const {
    return tile_in_place(new_first_ + turn.index(place_of(id) - first_, size_ - 1));
  }

  Orientation turn;
  Motion in_world;

 private:
  glm::ivec2 first_;
  glm::ivec2 size_;
  glm::ivec2 new_first_{0};
};

void shuffle_horizon(Wdl& wdl, std::span<const TileId> tiles, const TileShuffle& shuffle) {
  const Wdl old = wdl;
  std::set<TileId> filled;
  for (const TileId id : tiles) {
    std::optional<HorizonHeights> heights = old.heights(id);
    if (!heights) continue;
    reorient_square(std::span<int16_t>(*heights).first(horizon_corners), tile_chunks + 1, shuffle.turn);
    reorient_square(std::span<int16_t>(*heights).last(chunks_per_tile), tile_chunks, shuffle.turn);
    HorizonHoles holes = old.holes(id);
    reorient_bits(holes, shuffle.turn);
    wdl.set_heights(shuffle(id), *heights);
    wdl.set_holes(shuffle(id), holes);
    filled.insert(shuffle(id));
  }
  for (const TileId id : tiles) {
    if (!filled.contains(id)) wdl.remove(id);
    if (!filled.contains(shuffle(id))) wdl.remove(shuffle(id));
  }
  wdl.move_buildings(shuffle.in_world);
}

// The rectangle of tiles that a map is to have.
struct TileRange {
  glm::ivec2 first;
  glm::ivec2 last;

  [[nodiscard]] bool holds(TileId id) const { return glm::clamp(place_of(id), first, last) == place_of(id); }
};

TileRange range_after(const Continent& continent, const Growth& growth) {
  if (continent.files().is_lone_tile())
    fail(ErrorCode::unsupported, "{} is a tile alone; open its map's WDT to resize that", continent.files().name());
  for (const int side : {growth.west, growth.south, growth.east, growth.north}) {
    if (side % tile_cells != 0) {
      fail(ErrorCode::bad_argument,
           "World of Warcraft is resized by whole tiles of {} cells, and {} is no multiple of that", tile_cells, side);
    }
  }
  const glm::ivec2 first = place_of(continent.first_tile());
  const TileRange range{first - glm::ivec2(growth.west, growth.north) / tile_cells,
                        first + size_in_tiles(continent) - 1 + glm::ivec2(growth.east, growth.south) / tile_cells};
  const bool is_empty = range.first.x > range.last.x || range.first.y > range.last.y;
  if (is_empty || std::ranges::none_of(continent.files().tiles(), [&](TileId id) { return range.holds(id); }))
    fail(ErrorCode::bad_argument, "no tile of {} would be left", continent.files().name());
  if (!tile_in_place(range.first).valid() || !tile_in_place(range.last).valid())
    fail(ErrorCode::limit, "the map would reach past the limit of {0}x{0} tiles", map_tiles);
  return range;
}

Continent without_objects_outside(const Continent& continent, const TileRange& range, Report& report) {
  ObjectChanges changes;
  for (const TileId id : continent.files().tiles()) {
    if (range.holds(id)) continue;
    for (const Object& object : objects_in(continent, continent.placing().to_grid(extent_of(id)), report)) {
      if (tile_at(to_cells(object.place())) == id) changes.removed.push_back(object.id);
    }
  }
  return changes.empty() ? continent : with_objects(continent, changes, report);
}

}  // namespace

Continent reoriented(const Continent& continent, const Orientation& orientation, Report& report) {
  if (orientation == Orientation()) return continent;
  const MapFiles& files = continent.files();
  const TileShuffle shuffle(continent, orientation, report);
  NextEdition next(files);
  std::vector<TileId> moved(files.tiles().size());
  for_each_tile(files.tiles(), "Turning tiles", report, [&](size_t index, TileId id) {
    TileFiles tile = written_tile(continent, id);
    moved[index] = shuffle(id);
    move_tile(tile, shuffle.in_world, moved[index], files.deep_alpha());
    remove_tile_files(files, id, next);
    next.put(contents_of(std::move(tile), files.stem(moved[index])));
  });
  if (has_distant_copies(files))
    report.warn("lost", "the low-detail files of split tiles (_tex1, _obj1, _lod) cannot be turned, and were left out");
  if (files.is_lone_tile()) return next.finish();

  if (!files.absent_tiles().empty())
    report.warn("missing_tile", "the tiles that are listed but absent were not turned, and may no longer fit");
  const MapFiles updated = [&] {
    NextEdition tables(files);
    tables.put(changed_map_files(continent, report));
    return tables.finish().files();
  }();
  next.put({{".wdt", wdt_listing(updated, moved)}});
  if (std::optional<Wdl> wdl = updated.read_wdl(report)) {
    shuffle_horizon(*wdl, files.tiles(), shuffle);
    next.put({{".wdl", wdl->bytes()}});
  }
  return next.finish();
}

Continent resized(const Continent& continent, const Growth& growth, Report& report) {
  if (growth == Growth()) return continent;
  const TileRange range = range_after(continent, growth);
  const Continent old = baked(without_objects_outside(continent, range, report), report);
  const MapFiles& files = old.files();
  const glm::ivec2 old_first = place_of(old.first_tile());
  const auto edge_tile = [&](TileId id) {
    return tile_in_place(glm::clamp(place_of(id), old_first, old_first + size_in_tiles(old) - 1));
  };
  std::vector<TileId> present;
  std::vector<TileId> added;
  for (int row = range.first.y; row <= range.last.y; ++row) {
    for (int column = range.first.x; column <= range.last.x; ++column) {
      if (!files.has(edge_tile({row, column}))) continue;
      present.push_back({row, column});
      if (!files.has(present.back())) added.push_back(present.back());
    }
  }

  NextEdition next(files);
  std::vector<HorizonHeights> horizons(added.size());
  for_each_tile(added, "Adding tiles", report, [&](size_t index, TileId id) {
    TileFiles tile = extended_tile(old, edge_tile(id), id);
    horizons[index] = horizon_of(read_adt(tile, Detail::heights));
    next.put(contents_of(std::move(tile), files.stem(id)));
  });
  std::optional<Wdl> wdl = files.read_wdl(report);
  for (size_t i = 0; i < added.size() && wdl; ++i) wdl->set_heights(added[i], horizons[i]);
  for (const TileId id : files.tiles()) {
    if (range.holds(id)) continue;
    remove_tile_files(files, id, next);
    if (wdl) wdl->remove(id);
  }
  next.put({{".wdt", wdt_listing(files, present)}});
  if (wdl) next.put({{".wdl", wdl->bytes()}});
  return next.finish();
}

}  // namespace orogen::wow
