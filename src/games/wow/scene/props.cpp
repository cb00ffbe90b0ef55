#include "games/wow/scene/props.h"

#include <glm/gtc/matrix_transform.hpp>
#include <unordered_map>

#include "art/art.h"
#include "games/wow/edit/models.h"
#include "games/wow/edit/objects.h"
#include "games/wow/scene/prop_models.h"

namespace orogen::wow {
namespace {

ModelRef built_in_model(StandIn::Kind kind, int variation) {
  using Kind = StandIn::Kind;
  switch (kind) {
    case Kind::broadleaf: return art::tree_model(art::Tree::broadleaf, variation);
    case Kind::conifer: return art::tree_model(art::Tree::conifer, variation);
    case Kind::snowy_conifer: return art::tree_model(art::Tree::snowy_conifer, variation);
    case Kind::palm: return art::tree_model(art::Tree::palm, variation);
    case Kind::dead_tree: return art::tree_model(art::Tree::dead, variation);
    case Kind::bush: return art::tree_model(art::Tree::shrub, variation);
    default: return art::boulder_model(variation);
  }
}

void add_object(ModelRef model, const Mat4& transform, Region& region) {
  if (model->parts.empty() || !(glm::determinant(transform) > 0) || is_absurd(transform[3])) return;
  region.instances.push_back(
      {.model = std::move(model), .transform = transform, .role = Role::prop, .is_object = true});
}

void add_stand_in(const Placement& placement, const std::optional<StandIn>& stand_in, Region& region) {
  if (placement.building) {
    const Box box = placement.world_box();
    if (is_absurd(box.size())) return;
    add_object(plain_block(), glm::scale(glm::translate(Mat4(1), box.centre()), box.size()), region);
  } else if (stand_in) {
    const auto variation = static_cast<int>(placement.unique_id % art::prop_variations);
    add_object(built_in_model(stand_in->kind, variation), glm::scale(placement.transform(), Vec3(stand_in->height)),
               region);
  }
}

// In the order of first use. A renderer then gets each model ready once, and not once for each object.
void group_by_model(std::span<Instance> instances) {
  std::unordered_map<const Model*, size_t> ranks;
  for (const Instance& instance : instances) ranks.try_emplace(instance.model.get(), ranks.size());
  std::ranges::stable_sort(instances, {}, [&](const Instance& instance) { return ranks.at(instance.model.get()); });
}

// What a tile shows of the objects whose origin lies in other tiles.
std::vector<Listed> guests_of(const Continent& continent, TileId id, const Tile& stored) {
  const auto is_guest = [&](const Placement& placement) { return tile_at(to_cells(placement.position())) != id; };
  std::vector<Placement> guests;
  std::ranges::copy_if(stored.placements, std::back_inserter(guests), is_guest);
  return listing_of(continent, id, guests);
}

}  // namespace

std::shared_ptr<const Props::Built> Props::find(const Edition& edition, const std::string& name, Materials& materials,
                                                Report& report) {
  const GamePath file = model_file(name);
  std::unique_lock table_lock(mutex_);
  Entry& entry = entries_[file];
  table_lock.unlock();
  const std::lock_guard lock(entry.mutex);
  std::shared_ptr<const Built> built = entry.built.lock();
  if (built) return built;
  if (const ShapeRef shape = edition.shapes().find(file)) {
    const std::string title(file.with_extension("").filename());
    entry.built = built = std::make_shared<const Built>(Built{shape, build_prop(title, *shape, materials, report)});
  }
  if (const std::string fault = edition.shapes().fault(file); !fault.empty() && !has_warned_.exchange(true))
    warn(report, "missing_model", "{}; `check` lists all models that are missing or damaged", fault);
  return built;
}

void Props::warn_of_absent(const Edition& edition, std::span<const std::string> names, Report& report) {
  std::set<GamePath> absent;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    if (!edition.shapes().has_file(name)) absent.insert(model_file(name));
  }
  if (absent.empty() || has_warned_.exchange(true)) return;
  if (edition.lacks_all_models()) {
    return report.warn("missing_model",
                       "the map's models are not in the game data, so built-in trees, rocks and blocks stand in");
  }
  warn(report, "missing_model",
       "{}{} not in the game data, and not drawn; `check` lists all that are missing or damaged",
       absent.begin()->text(), absent.size() > 1 ? fmt::format(" and {} more models are", absent.size() - 1) : " is");
}

void Props::add(const Continent& continent, TileId id, const Tile& stored, Materials& materials, Region& region,
                Report& report) {
  struct Known {
    std::shared_ptr<const Built> built;
    std::optional<StandIn> stand_in;
  };
  const Edition& edition = continent.edition();
  std::unordered_map<std::string, Known> by_name;
  const auto known_as = [&](const std::string& name) -> const Known& {
    const auto [entry, is_new] = by_name.try_emplace(name);
    if (is_new) entry->second = {find(edition, name, materials, report), stand_in_for(name)};
    return entry->second;
  };
  const auto add_built = [&](const std::shared_ptr<const Built>& built, const Mat4& transform) {
    if (built) add_object(ModelRef(built, built->model.get()), transform, region);
  };
  const size_t first = region.instances.size();
  for (const Listed& listed : listing_of(continent, id, stored.placements)) {
    const Placement& placement = listed.placement;
    const Known& known = known_as(placement.model);
    if (!known.built) {
      if (edition.lacks_all_models()) add_stand_in(placement, known.stand_in, region);
      continue;
    }
    const Mat4 transform = placement.transform();
    add_built(known.built, transform);
    const Shape& shape = *known.built->shape;
    for (size_t set = 0; set < shape.furnishing_sets.size(); ++set) {
      if (set != 0 && set != placement.doodad_set) continue;
      const IndexRange range = shape.furnishing_sets[set];
      for (const Shape::Furnishing& piece : std::span(shape.furnishings).subspan(range.first, range.count)) {
        if (!piece.model.empty()) add_built(known_as(piece.model).built, transform * piece.transform);
      }
    }
  }
  group_by_model(std::span(region.instances).subspan(first));
}

std::set<TileId> tiles_with_changed_objects(const Continent& continent, const Continent& older, const Extents& reshaped,
                                            const std::set<TileId>& known) {
  const auto tiles_in = [&](const Extents& extents) {
    std::set<TileId> tiles;
    for (const glm::ivec2 tile : blocks_reached(extents, tile_cells, glm::ivec2(map_tiles)))
      tiles.insert({tile.y, tile.x});
    return tiles;
  };
  const std::set<TileId> homes = tiles_in(changed_objects(continent, older));
  // Tiles around may hold copies of what was moved, or rose with the ground.
  double reach = tile_cells / 2.0;
  for (const Continent* version : {&continent, &older})
    reach = std::max(reach, version->object_edits ? version->object_edits->widest_reach : 0);
  Extents around;
  for (const TileId id : homes) around.push_back(extent_of(id).grown(reach));
  for (const TileId id : tiles_in(reshaped)) around.push_back(extent_of(id).grown(reach));

  std::set<TileId> changed;
  for (const TileId id : tiles_in(around)) {
    if (known.contains(id) || !continent.files().has(id)) continue;
    const auto guests_differ = [&] {
      const TileRef stored = continent.edition().tile(id, Detail::inventory);
      const auto is_same = [](const Listed& a, const Listed& b) { return a.placement.same_record(b.placement); };
      return stored && !std::ranges::equal(guests_of(continent, id, *stored), guests_of(older, id, *stored), is_same);
    };
    if (homes.contains(id) || guests_differ()) changed.insert(id);
  }
  return changed;
}

}  // namespace orogen::wow
