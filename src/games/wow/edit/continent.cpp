#include "games/wow/edit/continent.h"

#include "core/parallel.h"

namespace orogen::wow {

Continent::Continent(MapFiles files) : disk_(std::make_shared<Disk>(std::move(files))) {
  const std::vector<TileId>& tiles = disk_->files.tiles();
  if (tiles.empty()) return;
  const auto [west, east] = std::ranges::minmax(tiles, {}, &TileId::column);
  first_ = {tiles.front().row, west.column};
  cells_ = {(east.column - west.column + 1) * tile_cells, (tiles.back().row - first_.row + 1) * tile_cells};
}

Continent Continent::with(HeightRuleRef rule) const {
  Continent edited = *this;
  edited.rules_.push_back(std::move(rule));
  return edited;
}

GridFrame Continent::frame() const {
  return {to_world(corner_of(first_) + Cells(0, cells_.height)), {0, -cell_size}, {cell_size, 0}, cell_size};
}

std::span<const HeightRuleRef> Continent::unsaved_rules() const {
  const auto& saved = disk_->saved_rules;
  const auto same = [](const auto& then, const HeightRuleRef& now) { return then.lock() == now; };
  if (saved.size() > rules_.size() || !std::equal(saved.begin(), saved.end(), rules_.begin(), same)) {
    fail(ErrorCode::unsupported, "{}: a later version was saved over this one's files; open the map again",
         files().name());
  }
  return std::span(rules_).subspan(saved.size());
}

void Continent::apply_rules(std::span<const Cells> places, std::span<double> heights, Report& report) const {
  std::vector<double> x(places.size()), y(places.size()), in_cells(places.size());
  for (size_t i = 0; i < places.size(); ++i) {
    const Cells place = places[i] - corner_of(first_);
    x[i] = std::clamp<double>(place.x, 0, cells_.width);
    y[i] = std::clamp<double>(cells_.height - place.y, 0, cells_.height);
    in_cells[i] = heights[i] / cell_size;
  }
  for (const HeightRuleRef& rule : unsaved_rules()) rule->apply(x, y, in_cells, report);
  for (size_t i = 0; i < places.size(); ++i) {
    if (in_cells[i] != heights[i] / cell_size) heights[i] = in_cells[i] * cell_size;
  }
}

TileFiles Continent::edited_files(TileId id, Report& report, ReshapeResult* result) const {
  const std::shared_lock lock(disk_->mutex);
  TileFiles found = files().read(id);
  if (unsaved_rules().empty()) return found;
  const auto rule = [&](std::span<const Cells> places, std::span<double> heights) {
    apply_rules(places, heights, report);
  };
  const auto original = [&](TileId other) -> TileRef {
    if (!files().has(other)) return nullptr;
    try {
      return disk_->heights.get(other, [&] {
        return std::make_shared<Tile>(read_adt(files().read(other, Detail::heights), Detail::heights));
      });
    } catch (const Error&) {
      return nullptr;  // It is reported when it is read for its own sake.
    }
  };
  const ReshapeResult outcome = reshape_tile(found, id, {rule, original});
  if (result != nullptr) *result = outcome;
  return found;
}

TileRef Continent::tile(TileId id, Detail detail, Report& report) const {
  if (!files().has(id)) return nullptr;
  {
    const std::shared_lock lock(disk_->mutex);
    (void)unsaved_rules();  // A version that was saved over is a failure, and no damaged tile.
  }
  try {
    return std::make_shared<Tile>(read_adt(edited_files(id, report), detail, files().deep_alpha()));
  } catch (const Error& error) {
    if (files().is_lone_tile() || error.code() == ErrorCode::cancelled) throw;
    warn(report, "bad_tile", "{}; the tile is left out", error.what());
    return nullptr;
  }
}

HorizonHeights Continent::edited_horizon(TileId id, HorizonHeights heights, Report& report) const {
  if (rules_.empty() || !files().has(id)) return heights;
  std::vector<Cells> places(heights.size());
  for (size_t i = 0; i < places.size(); ++i) places[i] = corner_of(id) + horizon_place(static_cast<int>(i));
  std::vector<double> yards(heights.begin(), heights.end());
  const std::shared_lock lock(disk_->mutex);
  apply_rules(places, yards, report);
  std::ranges::transform(yards, heights.begin(), [](double height) {
    return static_cast<int16_t>(floor_within(height + 0.5, INT16_MIN, INT16_MAX));
  });
  return heights;
}

void Continent::for_each_tile(std::string_view task, Report& report,
                              const std::function<void(size_t, TileId)>& work) const {
  // Workers take the tiles in order, so that they share the neighbours that they read.
  const std::vector<TileId>& tiles = files().tiles();
  std::atomic<size_t> next = 0;
  parallel_for(tiles.size(), [&](size_t) {
    const size_t index = next++;
    work(index, tiles[index]);
    if (tiles.size() > 1) report.progress(task, static_cast<double>(index + 1) / static_cast<double>(tiles.size()));
  });
}

void Continent::overwrite(const std::function<void()>& commit) const {
  const std::unique_lock lock(disk_->mutex);
  commit();
  disk_->saved_rules.assign(rules_.begin(), rules_.end());
  disk_->heights.clear();
}

}  // namespace orogen::wow
