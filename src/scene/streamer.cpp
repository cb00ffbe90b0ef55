#include "scene/streamer.h"

#include <numeric>
#include <utility>

#include "core/fail.h"
#include "core/parallel.h"

namespace orogen {

Streamer::Streamer(SceneRef scene, Report& report) : scene_(std::move(scene)), report_(report) {
  const SceneInfo& info = scene_->info();
  if (info.streaming_tile_size > 0) {
    for (RegionId id = 0; id < info.regions.size(); ++id) tiles_[tile_at(info.regions[id].centre())] = id;
  } else {
    wanted_.resize(info.regions.size());
    std::iota(wanted_.begin(), wanted_.end(), 0);
  }
}

Streamer::~Streamer() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

Streamer::Tile Streamer::tile_at(Vec2 point) const {
  constexpr int reach = 1 << 20;
  const SceneInfo& info = scene_->info();
  const Vec2 place = (point - Vec2(info.regions.front().min)) / info.streaming_tile_size;
  return {floor_within(place.x, -reach, reach), floor_within(place.y, -reach, reach)};
}

void Streamer::follow(const Vec3& eye, const StreamingSettings& settings) {
  if (tiles_.empty()) return;
  const std::tuple place(tile_at(eye), settings.radius, settings.cache);
  if (followed_ == place) return;
  followed_ = place;
  horizon_wanted_at_ = eye;

  const auto distance = [&](RegionId id) { return glm::length(Vec2(scene_->info().regions[id].centre() - eye)); };
  const auto nearer = [&](RegionId a, RegionId b) { return std::pair(distance(a), a) < std::pair(distance(b), b); };
  const Tile centre = std::get<0>(place);
  const size_t side = 2 * settings.radius + 1;
  std::vector<RegionId> ids;
  if (tiles_.contains(centre) && tiles_.size() > side * side) {
    for (int y = -settings.radius; y <= settings.radius; ++y) {
      for (int x = -settings.radius; x <= settings.radius; ++x) {
        const auto tile = tiles_.find({centre.first + x, centre.second + y});
        if (tile != tiles_.end()) ids.push_back(tile->second);
      }
    }
  } else {  // Off the map, as many tiles are kept, but the nearest.
    for (const auto& [tile, id] : tiles_) ids.push_back(id);
  }
  std::ranges::sort(ids, nearer);
  ids.resize(std::min(ids.size(), side * side));
  want(std::move(ids), settings);
}

void Streamer::cover(const Box& area, const StreamingSettings& settings) {
  if (tiles_.empty()) return;
  followed_.reset();
  horizon_wanted_at_.reset();
  horizon_.reset();
  const Tile low = tile_at(area.min);
  const Tile high = tile_at(area.max);
  std::vector<RegionId> ids;
  for (const auto& [tile, id] : tiles_) {
    if (tile.first >= low.first && tile.first <= high.first && tile.second >= low.second && tile.second <= high.second)
      ids.push_back(id);
  }
  want(std::move(ids), settings);
}

void Streamer::want(std::vector<RegionId> ids, const StreamingSettings& settings) {
  wanted_ = std::move(ids);
  cache_size_ = settings.cache;
  publish();
}

void Streamer::publish() {
  regions_.clear();
  std::vector<bool> is_wanted(scene_->info().regions.size());
  for (const RegionId id : wanted_) is_wanted[id] = true;
  for (const auto& [id, region] : loaded_) {
    if (is_wanted[id]) {
      regions_.push_back(region);
      cache_.remove(id);
    } else if (std::ranges::find(cache_, id) == cache_.end()) {
      cache_.push_front(id);
    }
  }
  const std::scoped_lock lock(mutex_);
  for (; cache_.size() > cache_size_; cache_.pop_back()) {
    auto entry = loaded_.extract(cache_.back());
    if (!workers_.empty()) discarded_.push_back(std::move(entry.mapped()));
  }
  queue_.clear();
}

void Streamer::wait_for_workers() {
  {
    std::unique_lock lock(mutex_);
    queue_.clear();
    changed_.wait(lock, [&] { return finished_.size() == loading_.size(); });
  }
  take_finished();
}

bool Streamer::update(SceneRef newer) {
  std::optional<std::vector<RegionId>> changed = newer->changed_regions(*scene_);
  if (!changed) return false;
  wait_for_workers();
  // What is only cached is not worth building again.
  const auto is_cached = [&](RegionId id) { return std::ranges::find(cache_, id) != cache_.end(); };
  std::vector<RegionId> shown;
  std::ranges::copy_if(*changed, std::back_inserter(shown),
                       [&](RegionId id) { return loaded_.contains(id) && !is_cached(id); });
  std::vector<RegionRef> rebuilt(shown.size());
  parallel_for(shown.size(), [&](size_t i) {
    rebuilt[i] = finished_region(newer->reload(shown[i], *scene_, *loaded_.at(shown[i]), report_));
  });

  for (const RegionId id : *changed) {
    if (cache_.remove(id) > 0) loaded_.erase(id);
  }
  for (size_t i = 0; i < shown.size(); ++i) {
    RegionRef& held = loaded_.at(shown[i]);
    *std::ranges::find(regions_, held) = rebuilt[i];
    held = std::move(rebuilt[i]);
  }
  // The horizon shows the tiles that are not loaded.
  if (shown.size() < changed->size()) followed_.reset();
  const std::scoped_lock lock(mutex_);
  scene_ = std::move(newer);
  return true;
}

void Streamer::take_finished() {
  std::unique_lock lock(mutex_);
  if (horizon_finished_) horizon_ = *std::exchange(horizon_finished_, std::nullopt);
  if (finished_.empty()) return;
  for (auto& [id, region] : finished_) {
    loaded_[id] = std::move(region);
    loading_.erase(id);
  }
  finished_.clear();
  lock.unlock();
  publish();
}

void Streamer::poll() {
  take_finished();
  const std::scoped_lock lock(mutex_);
  if (horizon_wanted_at_) horizon_queued_ = std::exchange(horizon_wanted_at_, std::nullopt);
  if (queue_.empty()) {
    for (const RegionId id : wanted_) {
      if (!loaded_.contains(id) && !loading_.contains(id)) queue_.push_back(id);
    }
  }
  if (queue_.empty() && !horizon_queued_ && discarded_.empty()) return;
  // One core is left to the drawing thread.
  while (std::ssize(workers_) < std::clamp(thread_count() - 1, 1, 4)) workers_.emplace_back([this] { work(); });
  changed_.notify_all();
}

void Streamer::settle() {
  wait_for_workers();
  if (settled()) return;
  std::vector<RegionId> missing;
  std::ranges::copy_if(wanted_, std::back_inserter(missing), [&](RegionId id) { return !loaded_.contains(id); });
  if (missing.empty() && !horizon_wanted_at_) return;
  std::vector<RegionRef> regions(missing.size());
  std::atomic<size_t> built = 0;
  parallel_for(missing.size() + 1, [&](size_t i) {
    if (i < missing.size()) {
      regions[i] = finished_region(scene_->load(missing[i], report_));
      if (missing.size() > 1 && !report_.cancelled())
        report_.progress("Building the scene", static_cast<double>(++built) / static_cast<double>(missing.size()));
    } else if (horizon_wanted_at_) {
      horizon_ = scene_->horizon(*horizon_wanted_at_, report_);
    }
  });
  horizon_wanted_at_.reset();
  for (size_t i = 0; i < missing.size(); ++i) loaded_[missing[i]] = std::move(regions[i]);
  publish();
}

void Streamer::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !queue_.empty() || horizon_queued_ || !discarded_.empty(); });
    if (stopping_) return;
    std::vector<RegionRef> discarded = std::exchange(discarded_, {});
    const std::optional<Vec3> around = std::exchange(horizon_queued_, std::nullopt);
    std::optional<RegionId> id;
    if (!queue_.empty()) {
      id = queue_.front();
      queue_.pop_front();
      loading_.insert(*id);
    }
    const SceneRef scene = scene_;
    lock.unlock();
    discarded.clear();
    RegionRef region = std::make_shared<const Region>();
    ModelRef horizon;
    try {
      if (id) region = finished_region(scene->load(*id, report_));
      if (around) horizon = scene->horizon(*around, report_);
    } catch (const std::exception& error) {
      warn(report_, "streaming_failed", "{}", error.what());
    }
    lock.lock();
    if (id) finished_.emplace_back(*id, std::move(region));
    if (around) horizon_finished_ = std::move(horizon);
    changed_.notify_all();
  }
}

}  // namespace orogen
