#include "render/water/bodies.h"

#include "core/files.h"
#include "scene/water/own_look.h"
#include "scene/water/units.h"

namespace orogen::water {
namespace {

PoolLook look_on_pool(const Look& usual, const Region& region, const Material& material, const Box& pool) {
  const Liquid::OwnLook own = measure_own_look(region, material, pool);
  const Vec3 gain = own.gain / glm::max(mean_light(region, material, pool), 0.01F);
  if (lightmap_stage(material) == nullptr || std::max({gain.r, gain.g, gain.b}) < 1) return {with_own_look(usual, own)};
  return {with_own_look(usual, {own.light, Vec3(1)}), gain};
}

}  // namespace

void Bodies::configure(const WaterSettings& settings, Report& report) {
  if (settings.overrides == overrides_path_) return;
  overrides_path_ = settings.overrides;
  overrides_ = {};
  matched_scene_.reset();
  looks_ = {};
  regions_ = {};
  try {
    if (!overrides_path_.empty()) overrides_ = Overrides(read_text_file(overrides_path_), overrides_path_, report);
  } catch (const Error& error) {
    warn(report, "water_override", "{}; no overrides are used", error.what());
  }
}

void Bodies::match_overrides(const Surroundings& surroundings, Report& report) {
  if (overrides_path_.empty() || surroundings.regions.empty() || matched_scene_ == surroundings.scene->name) return;
  matched_scene_ = surroundings.scene->name;
  std::set<std::string> names;
  for (const RegionRef& region : surroundings.regions) {
    for (const Instance& instance : region->instances) {
      for (const Part& part : instance.model->parts) names.insert(part.material->name);
    }
  }
  overrides_.warn_of_unmatched(std::vector(names.begin(), names.end()), report);
}

const Look* Bodies::look_of(const MaterialRef& material) {
  if (!material->liquid && overrides_path_.empty()) return nullptr;
  Judged& judged = looks_[material];
  if (!std::exchange(judged.done, true)) judged.look = overrides_.look(*material);
  return judged.look ? &*judged.look : nullptr;
}

Bodies::RegionWater& Bodies::water_of(const RegionRef& region, float unit) {
  RegionWater& water = regions_[region];
  if (std::exchange(water.done, true)) return water;
  Pools found = find_pools(region, unit, [&](const MaterialRef& material) { return look_of(material) != nullptr; });
  water.runs = std::move(found.runs);
  for (const Pool& pool : found.pools) water.bodies.push_back({pool, region});
  pools = water.bodies.size();
  rooms_captured = 0;
  return water;
}

std::span<Batch> Bodies::gather(const Painter& painter, std::span<const Draw> draws) {
  batches_.clear();
  ranges_.clear();
  const Surroundings& surroundings = painter.surroundings();
  for (const Draw& draw : draws) {
    const Look* look = look_of(*draw.material);
    if (look == nullptr) continue;
    RegionWater* water = nullptr;
    for (const RegionRef& region : surroundings.daylight ? std::span<const RegionRef>() : surroundings.regions) {
      if (std::ranges::any_of(region->instances, [&](const Instance& own) { return &own == draw.instances[0]; }))
        water = &water_of(region, unit_of(*surroundings.scene));
    }
    split(draw, *look, water);
  }
  for (size_t i = 0; i < batches_.size(); ++i) {
    const size_t end = i + 1 < batches_.size() ? batches_[i + 1].first_range : ranges_.size();
    batches_[i].draw.ranges = std::span(ranges_).subspan(batches_[i].first_range, end - batches_[i].first_range);
  }
  return batches_;
}

void Bodies::split(const Draw& draw, const Look& look, RegionWater* water) {
  pieces_.clear();
  const std::span<const PoolRun> runs = water != nullptr ? water->runs : std::span<const PoolRun>();
  for (const IndexRange& range : draw.ranges) {
    uint32_t at = range.first;
    const uint32_t end = range.first + range.count;
    auto run = std::ranges::upper_bound(runs, std::pair(draw.instances[0], at), {}, [](const PoolRun& each) {
      return std::pair(each.instance, each.indices.first + each.indices.count);
    });
    for (; run != runs.end() && run->instance == draw.instances[0] && run->indices.first < end; ++run) {
      const uint32_t start = std::max(at, run->indices.first);
      if (start > at) pieces_.emplace_back(-1, IndexRange{at, start - at});
      at = std::min(end, run->indices.first + run->indices.count);
      pieces_.emplace_back(run->pool, IndexRange{start, at - start});
    }
    if (at < end) pieces_.emplace_back(-1, IndexRange{at, end - at});
  }
  std::ranges::sort(pieces_, {}, [](const auto& piece) { return std::pair(piece.first, piece.second.first); });
  for (size_t i = 0; i < pieces_.size(); ++i) {
    const auto& [pool, range] = pieces_[i];
    if (i == 0 || pool != pieces_[i - 1].first) {
      batches_.push_back({draw, &look, pool >= 0 ? &water->bodies[pool] : nullptr, ranges_.size()});
      if (pool >= 0) {
        const Box& own = water->bodies[pool].pool.bounds;
        batches_.back().draw.bounds = {glm::clamp(draw.bounds.min, own.min, own.max),
                                       glm::clamp(draw.bounds.max, own.min, own.max)};
      }
    }
    ranges_.push_back(range);
  }
}

bool Bodies::needs_capture(const Batch& batch, const WaterSettings& settings) {
  return batch.body != nullptr && batch.body->pool.has_room && batch.body->lift != settings.probe_height;
}

Environment& Bodies::sky(Painter& painter) {
  const Surroundings& surroundings = painter.surroundings();
  std::array<Vec3, 4> lighting{};
  if (const auto& day = surroundings.daylight)
    lighting = {day->to_sun, day->sun_light, day->zenith_color, day->fog_color};
  const RegionRef level = surroundings.daylight || surroundings.regions.empty() ? nullptr : surroundings.regions[0];
  if (!sky_.is_captured() || lighting != sky_lighting_ || level != sky_region_.lock()) sky_.capture_sky(painter);
  sky_lighting_ = lighting;
  sky_region_ = level;
  return sky_;
}

void Bodies::make_ready(Painter& painter, Batch& batch, const WaterSettings& settings) {
  const float unit = unit_of(*painter.surroundings().scene);
  Body* body = batch.body;
  if (needs_capture(batch, settings)) {
    body->lift = settings.probe_height;
    body->room = measure_room(body->region.lock(), body->pool, body->lift, unit);
    body->reflection.capture_room(painter, body->room.probe);
    ++rooms_captured;
  }
  if (body != nullptr && body->pool.has_room) {
    batch.environment = &body->reflection;
  } else if (const TextureRef& cube = batch.look->environment; cube && cube->cube) {
    batch.environment = &authored_[cube];
    batch.environment->use_authored(cube);
  } else {
    batch.environment = &sky(painter);
  }
  batch.environment->filter(painter, settings.blur);
  if (body == nullptr) return;
  const Material& material = **batch.draw.material;
  if (material.liquid && material.liquid->own_look) {
    const auto [own, is_new] = body->looks.try_emplace(&material);
    if (is_new) {
      const RegionRef region = body->region.lock();
      own->second = look_on_pool(*batch.look, *region, material, body->pool.bounds);
      body->has_two_faces = is_drawn_twice(*region, material, body->pool.bounds);
    }
    batch.look = &own->second.look;
    batch.gain_in_full_light = own->second.gain_in_full_light;
  }
  if (body->lights) return;
  body->lights = choose_lights(body->region.lock(), body->pool, unit);
  for (Light& light : body->lights->lights) {
    // A panel shines as the room shows it, so one that is dark or hidden adds nothing.
    if (light.normal != Vec3(0) && body->pool.has_room)
      light.color = body->reflection.color_towards(normalize_or(light.position - body->room.probe, {0, 0, 1}));
  }
}

void Bodies::drop_unused() {
  looks_.drop_unused();
  regions_.drop_unused();
  authored_.drop_unused();
}

}  // namespace orogen::water
