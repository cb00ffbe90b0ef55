// A region for each tile of the layout, and a last one for what surrounds the map.
#include <map>
#include <mutex>
#include <numeric>

#include "games/mb/codes.h"
#include "games/mb/scene/build.h"

namespace orogen::mb {
namespace {

// Over the settlements, else the play area, else all the land.
Camera first_view(const Ground& ground, const SceneInfo& info, const Module& module, bool island) {
  Box area;
  for (const Place& place : info.places) area.add(place.position);
  if (info.places.size() < 8 && module.play_area) {
    area.add(glm::clamp(Vec3(module.play_area->x0, module.play_area->y0, 0), info.bounds.min, info.bounds.max));
    area.add(glm::clamp(Vec3(module.play_area->x1, module.play_area->y1, 0), info.bounds.min, info.bounds.max));
  }
  if (!area.empty() && area.size().x > info.bounds.size().x / 10) return overview_camera(area, 90, 42);
  std::vector<Vec3> points;
  for (uint32_t i = 0; i < ground.triangle_count(); ++i) {
    if (!island || !is_sea(ground.code(i))) points.emplace_back(ground.vertex(ground.corners(i)[0]));
  }
  if (island && points.size() > 50) return framing_camera(points, 90, 24);
  for (int i = 0; i < 4; ++i) points.emplace_back(Vec2(info.bounds.corner(i)), cut_bottom(info.bounds));
  return framing_camera(points, 90, 42);
}

// Made when first drawn, and shared by the versions in which the codes around its tile are the same.
struct LazyCover {
  std::once_flag made;
  std::optional<Cover> cover;
};

struct TileState {
  Numbers added;  // Triangles that were cut from its original ones.
  Box bounds;
  double wooded = 0;  // Area.
  std::shared_ptr<LazyCover> cover;
};

// The plan of some triangles, a rectangle for each tile that has any.
using TilePlaces = std::map<uint32_t, Extent>;

class WorldScene final : public Scene {
 public:
  WorldScene(const Ground& ground, ModuleRef module, std::string name)
      : ground_(ground),
        module_(std::move(module)),
        layout_(std::make_shared<const Layout>(ground.original())),
        shore_(shore_distances(ground)),
        info_{std::move(name)} {
    std::vector<TileState> states(layout_->tiles.size());
    Numbers bridges;
    for (uint32_t i = 0; i < ground.triangle_count(); ++i) {
      if (i >= layout_->tile_of.size()) states[tile_of(i)].added.push_back(i);
      if (ground.code(i) == bridge) bridges.push_back(i);
    }
    for (uint32_t tile = 0; tile < states.size(); ++tile) {
      states[tile].cover = std::make_shared<LazyCover>();
      tiles_.push_back(measured(tile, std::move(states[tile])));
    }
    set_bridges(std::move(bridges));
    sum_up();

    info_.units_per_metre = units_per_metre;
    info_.is_miniature = true;
    info_.near_plane = 0.2F;
    info_.default_camera = first_view(ground, info_, *module_, island_sea_level(rim()).has_value());
    // By the plan alone, since the open sea reaches as far as the fog and must not change with a hill.
    Daylight& day = info_.daylight.emplace();
    day.fog_start = 0.4F * static_cast<float>(glm::length(ground.plan().size()));
    day.fog_end = 7 * day.fog_start + 1;
  }

  WorldScene(const Ground& ground, ModuleRef module, const WorldScene& older)
      : ground_(ground),
        module_(std::move(module)),
        layout_(older.layout_),
        shore_(older.shore_),
        tiles_(older.tiles_),
        bridges_(older.bridges_),
        crossings_(older.crossings_),
        info_(older.info_) {
    const Ground::Difference difference = ground.difference(older.ground_);
    const Numbers recut = joined(difference.codes, difference.shapes);
    if (!recut.empty())
      shore_ = shore_distances(ground, older.shore_, joined(ground.corners_of(recut), older.ground_.corners_of(recut)));
    update_tiles(older, difference, recut);
    update_bridges(older, recut);
    sum_up();
  }

  [[nodiscard]] const SceneInfo& info() const override { return info_; }
  [[nodiscard]] const Ground& ground() const { return ground_; }

  [[nodiscard]] Region load(RegionId id, Report& /*report*/) const override {
    return id < tiles_.size() ? load_tile(static_cast<uint32_t>(id)) : load_surround();
  }

  [[nodiscard]] std::optional<std::vector<RegionId>> changed_regions(const Scene& other) const override {
    const auto* older = dynamic_cast<const WorldScene*>(&other);
    if (older == nullptr || older->layout_ != layout_) return std::nullopt;
    const Ground::Difference difference = ground_.difference(older->ground_);
    const Numbers moved = moved_triangles(*older, difference);
    Numbers changed;
    // A moved triangle turns the normals at its corners, which the next tile may share.
    for (const uint32_t triangle : ground_.triangles_around(ground_.corners_of(moved))) {
      if (changed.empty() || changed.back() != tile_of(triangle)) changed.push_back(tile_of(triangle));
    }
    for (uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      const bool is_shared = tiles_[tile] == older->tiles_[tile];
      const bool repainted = !is_shared && tiles_[tile]->cover != older->tiles_[tile]->cover;
      if (repainted || (thinning_ != older->thinning_ && tiles_[tile]->wooded > 0)) changed.push_back(tile);
    }
    for (const Extent& place : places_of_changed_props(*older, moved)) {
      for (uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        if (plan_of(tile).overlaps(place)) changed.push_back(tile);
      }
    }
    const auto is_on_rim = [&](uint32_t triangle) { return layout_->on_rim[ground_.root(triangle)]; };
    if (info_.bounds.min.z != older->info_.bounds.min.z || std::ranges::any_of(moved, is_on_rim))
      changed.push_back(static_cast<uint32_t>(tiles_.size()));
    tidy(changed);
    return std::vector<RegionId>(changed.begin(), changed.end());
  }

 private:
  static Numbers joined(Numbers first, const Numbers& second) {
    first.insert(first.end(), second.begin(), second.end());
    tidy(first);
    return first;
  }

  [[nodiscard]] uint32_t tile_of(uint32_t triangle) const { return layout_->tile_of[ground_.root(triangle)]; }

  [[nodiscard]] Extent plan_of(uint32_t tile) const {
    // The margin is for the rounding to floats.
    const Box& bounds = tiles_[tile]->bounds;
    return Extent{DVec2(bounds.min), DVec2(bounds.max)}.grown(ground_.usual_edge() / 100);
  }

  [[nodiscard]] Numbers triangles_of(uint32_t tile, const TileState& state) const {
    Numbers triangles = layout_->tiles[tile].triangles;
    triangles.insert(triangles.end(), state.added.begin(), state.added.end());
    return triangles;
  }

  [[nodiscard]] std::shared_ptr<const TileState> measured(uint32_t tile, TileState state) const {
    state.bounds = {};
    state.wooded = 0;
    for (const uint32_t triangle : triangles_of(tile, state)) {
      state.wooded += wooded_area(ground_, triangle);
      const bool has_bed = is_wet(ground_.code(triangle));
      for (const uint32_t corner : ground_.corners(triangle)) {
        const Vec3 at = ground_.vertex(corner);
        state.bounds.add(at);
        if (has_bed) state.bounds.add(at - Vec3(0, 0, depth_at(shore_[corner])));
      }
    }
    return std::make_shared<const TileState>(std::move(state));
  }

  // What follows from the tiles and the parties.
  void sum_up() {
    info_.bounds = {};
    info_.regions.clear();
    double wooded = 0;
    for (const auto& tile : tiles_) {
      info_.bounds.add(tile->bounds);
      info_.regions.push_back(tile->bounds);
      wooded += tile->wooded;
    }
    info_.regions.push_back(info_.bounds);
    // In steps, so that a new wood seldom changes all the others.
    thinning_ = 1;
    while (wooded / (layout_->area_per_tree * thinning_) > 2 * most_trees) thinning_ *= 2;
    info_.places.clear();
    for (const Party& party : module_->parties) {
      const std::optional<GroundHit> hit = party.rank() > 0 ? ground_.at(party.position) : std::nullopt;
      if (hit) info_.places.push_back({party.name, {party.position, hit->height}, 90, party.rank()});
    }
  }

  // ---- Going on from another version

  void add_places(const Numbers& triangles, TilePlaces& places) const {
    for (const uint32_t triangle : triangles) {
      if (triangle < ground_.triangle_count()) places[tile_of(triangle)].add(ground_.extent(triangle));
    }
  }

  // Those with a corner whose height, depth or faces differ.
  [[nodiscard]] Numbers moved_triangles(const WorldScene& older, const Ground::Difference& difference) const {
    const Numbers recut = joined(difference.codes, difference.shapes);
    Numbers vertices = joined(ground_.corners_of(recut), older.ground_.corners_of(recut));
    shore_.for_each_difference(older.shore_, [&](uint32_t vertex) { vertices.push_back(vertex); });
    return ground_.triangles_around(joined(std::move(vertices), difference.heights));
  }

  void update_tiles(const WorldScene& older, const Ground::Difference& difference, const Numbers& recut) {
    std::map<uint32_t, TileState> changed;
    const auto state_of = [&](uint32_t tile) -> TileState& {
      return changed.try_emplace(tile, *tiles_[tile]).first->second;
    };
    for (const uint32_t triangle : moved_triangles(older, difference)) state_of(tile_of(triangle));
    for (const uint32_t triangle : difference.shapes) {
      if (triangle < layout_->tile_of.size()) continue;
      if (triangle < older.ground_.triangle_count()) std::erase(state_of(older.tile_of(triangle)).added, triangle);
      if (triangle < ground_.triangle_count()) state_of(tile_of(triangle)).added.push_back(triangle);
    }
    TilePlaces repainted;
    add_places(recut, repainted);
    older.add_places(recut, repainted);
    for (uint32_t tile = 0; tile < tiles_.size() && !repainted.empty(); ++tile) {
      const Extent reach = layout_->cover.reach_of(layout_->tiles[tile].extent);
      if (std::ranges::any_of(repainted, [&](const auto& place) { return place.second.overlaps(reach); }))
        state_of(tile).cover = std::make_shared<LazyCover>();
    }
    for (auto& [tile, state] : changed) {
      tidy(state.added);
      tiles_[tile] = measured(tile, std::move(state));
    }
  }

  void set_bridges(Numbers bridges) {
    crossings_ = find_crossings(ground_, bridges, module_->parties);
    bridges_ = std::make_shared<const Numbers>(std::move(bridges));
  }

  void update_bridges(const WorldScene& older, const Numbers& recut) {
    const auto is_bridge_in = [](const Ground& ground) {
      return [&ground](uint32_t triangle) {
        return triangle < ground.triangle_count() && ground.code(triangle) == bridge;
      };
    };
    Numbers built;
    std::ranges::copy_if(recut, std::back_inserter(built), is_bridge_in(ground_));
    if (built.empty() && module_ == older.module_ && std::ranges::none_of(recut, is_bridge_in(older.ground_))) return;
    std::ranges::copy_if(*older.bridges_, std::back_inserter(built), is_bridge_in(ground_));
    tidy(built);
    set_bridges(std::move(built));
  }

  // Of settlements with their clearings, and of bridges.
  [[nodiscard]] Extents places_of_changed_props(const WorldScene& older, const Numbers& moved) const {
    Extents places;
    TilePlaces changed_ground;
    add_places(moved, changed_ground);
    for (const auto& [one, other] : {std::pair(this, &older), std::pair(&older, this)}) {
      const std::vector<Party>& parties = one->module_->parties;
      const std::vector<Party>& others = other->module_->parties;
      for (size_t i = 0; i < parties.size() && module_ != older.module_; ++i) {
        if (i >= others.size() || parties[i] != others[i])
          places.push_back(Extent::around(parties[i].position, widest_clearing));
      }
      for (const DVec2 crossing : one->crossings_) {
        const Extent banks = Extent::around(crossing, longest_bridge);
        if (std::ranges::count(other->crossings_, crossing) == 0 ||
            std::ranges::any_of(changed_ground, [&](const auto& place) { return place.second.overlaps(banks); }))
          places.push_back({crossing, crossing});
      }
    }
    return places;
  }

  // ---- Regions

  [[nodiscard]] Region load_tile(uint32_t tile) const {
    const TileState& state = *tiles_[tile];
    std::call_once(state.cover->made,
                   [&] { state.cover->cover.emplace(ground_, layout_->cover, layout_->tiles[tile].extent); });
    TileFaces faces{triangles_of(tile, state)};
    Numbers fan;
    for (const uint32_t vertex : ground_.corners_of(faces.own)) {
      ground_.triangles_around(vertex, fan);
      std::ranges::copy_if(fan, std::back_inserter(faces.around), [&](uint32_t next) { return tile_of(next) != tile; });
    }
    tidy(faces.around);

    Waters waters = shape_waters(ground_, shore_, faces);
    Region region{{{build_land(ground_, faces, waters, *state.cover->cover)}}};
    if (ModelRef water = build_water(std::move(waters))) region.instances.push_back({std::move(water)});
    std::vector<Party> near;
    const Extent plan = plan_of(tile);
    std::ranges::copy_if(module_->parties, std::back_inserter(near),
                         [&](const Party& party) { return plan.grown(widest_clearing).contains(party.position); });
    add_trees(ground_, *layout_, faces.own, thinning_, near, region);
    add_settlements(ground_, faces.own, near, region);
    for (const DVec2 crossing : crossings_) {
      const std::optional<GroundHit> hit = plan.contains(crossing) ? ground_.at(crossing) : std::nullopt;
      if (hit && tile_of(hit->triangle) == tile) add_bridge(ground_, crossing, region);
    }
    return region;
  }

  [[nodiscard]] std::vector<RimEdge> rim() const {
    Numbers triangles = layout_->rim_triangles;
    for (auto i = static_cast<uint32_t>(layout_->tile_of.size()); i < ground_.triangle_count(); ++i) {
      if (layout_->on_rim[ground_.root(i)]) triangles.push_back(i);
    }
    return trace_rim(ground_, shore_, triangles);
  }

  [[nodiscard]] Region load_surround() const {
    const std::vector<RimEdge> edges = rim();
    const bool is_wet_rim = std::ranges::any_of(edges, [](const RimEdge& edge) { return edge[0].depth > 0; });
    Region region;
    add_surround(edges, info_, is_wet_rim ? open_sea() : OpenSea(), region);
    return region;
  }

  Ground ground_;
  ModuleRef module_;
  std::shared_ptr<const Layout> layout_;
  ShoreDistances shore_;
  std::vector<std::shared_ptr<const TileState>> tiles_;
  std::shared_ptr<const Numbers> bridges_;  // The triangles of that code.
  std::vector<DVec2> crossings_;
  double thinning_ = 1;  // Of the trees.
  SceneInfo info_;
};

}  // namespace

SceneRef build_scene(const Ground& ground, ModuleRef module, std::string name, const Scene* older) {
  const auto* earlier = dynamic_cast<const WorldScene*>(older);
  if (earlier != nullptr && ground.is_version_of(earlier->ground()))
    return std::make_shared<WorldScene>(ground, std::move(module), *earlier);
  return std::make_shared<WorldScene>(ground, std::move(module), std::move(name));
}

}  // namespace orogen::mb
