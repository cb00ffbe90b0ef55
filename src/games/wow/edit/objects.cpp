#include "games/wow/edit/objects.h"

#include "core/text.h"
#include "games/wow/edit/models.h"

namespace orogen::wow {
namespace {

// One that an edit changed or added.
struct Placed : PlacementRecord {
  using PlacementRecord::PlacementRecord;

  double ground = no_number;         // Under its origin, at that time.
  std::optional<uint64_t> replaces;  // The identity of its copies in the files.
  bool relisted = true;              // It covers other ground than those.
};

const Placed& placed_in(const Object& object) { return static_cast<const Placed&>(*object.record); }

double ground_under(const Continent& continent, const Placement& placement) {
  const Cells at = to_cells(placement.position());
  const BlockRef<Heights> heights = continent.block(aspect::heights, chunk_at(at));
  return heights ? height_at(*heights, footing_in_chunk(at - corner_of(chunk_at(at)))) : no_number;
}

// An object rises with the triangle under its origin, whichever tile that is in, so its copies all move alike.
Placement risen(const Continent& continent, Placement stored) {
  if (continent.edited(aspect::heights, chunk_at(to_cells(stored.position()))) != nullptr)
    stored.raise(ground_under(continent, stored) - ground_under(continent.as_stored(), stored));
  return stored;
}

Placement risen(const Continent& continent, const Placed& placed) {
  Placement placement = placed.placement;
  if (has_value(placed.ground)) placement.raise(ground_under(continent, placement) - placed.ground);
  return placement;
}

const ObjectEdits::Taken* taken_as(const Continent& continent, uint64_t identity) {
  const auto* all = continent.object_edits ? continent.object_edits->taken.find(identity >> 32) : nullptr;
  if (all == nullptr) return nullptr;
  const auto found = std::ranges::find(*all, identity, &ObjectEdits::Taken::identity);
  return found != all->end() ? &*found : nullptr;
}

const Object* placed_as(const Continent& continent, std::string_view id) {
  return continent.object_edits ? continent.object_edits->placed.find(id) : nullptr;
}

Object object_of_entry(const Continent& continent, const Survey::Entry& entry, const Tile& tile) {
  return object_of(risen(continent, tile.placements.at(entry.index)), entry.id());
}

Object object_of_placed(const Continent& continent, const Object& placed) {
  return object_of(risen(continent, placed_in(placed)), placed.id);
}

std::optional<uint32_t> unique_id_in(std::string_view id) {
  const std::optional<int64_t> number = parse_integer(id.substr(0, id.find('.')));
  return number && *number >= 0 && *number <= UINT32_MAX ? std::optional<uint32_t>(*number) : std::nullopt;
}

// Null too for one that an edit has changed.
const Survey::Entry* stored_entry(const Continent& continent, std::string_view id) {
  const std::optional<uint32_t> unique_id = unique_id_in(id);
  if (!unique_id) return nullptr;
  for (const Survey::Entry& entry : continent.edition().survey().numbered(*unique_id)) {
    if (entry.id() == id && taken_as(continent, entry.identity) == nullptr) return &entry;
  }
  return nullptr;
}

// In the world's axes.
Extent in_world(const Extent& cells) { return {to_world(cells.high), to_world(cells.low)}; }

bool covers_same_ground(const Placement& a, const Placement& b) {
  return a.building == b.building && a.model == b.model && a.reach() == b.reach();
}

class ObjectEditor {
 public:
  ObjectEditor(const Continent& continent, Report& report)
      : next_(continent),
        edits_(std::make_shared<ObjectEdits>(continent.object_edits ? *continent.object_edits : ObjectEdits())),
        report_(report) {
    next_.object_edits = edits_;
  }

  void remove(std::string_view id) {
    take(id);
    edits_->placed.remove(id);
  }

  void change(const Object& object) {
    const std::optional<Object> old = find_object(next_, object.id);
    if (!old) fail(ErrorCode::not_found, "{} has no object {}", next_.files().name(), object.id);
    const Placement& before = *placement_in(*old);
    Placed placed(placement_for(object, &before, next_.files().data(), report_));
    placed.placement.unique_id = before.unique_id;
    if (placed.placement.same_record(before)) return;
    placed.relisted = !covers_same_ground(placed.placement, before);
    if (placed.relisted && !reaches_a_tile(placed.placement)) {
      fail(ErrorCode::bad_argument, "object {} would lie off the tiles of {}, where nothing can be stored", object.id,
           next_.files().name());
    }
    if (const Object* earlier = placed_as(next_, object.id)) {
      placed.replaces = placed_in(*earlier).replaces;
      placed.relisted = placed.relisted || placed_in(*earlier).relisted;
    } else {
      placed.replaces = take(object.id);
    }
    put(std::move(placed), object.id);
  }

  void add(const Object& object) {
    Placed placed(placement_for(object, nullptr, next_.files().data(), report_));
    if (!reaches_a_tile(placed.placement))
      return warn(report_, "lost", "objects that lie off the tiles of {} were left out", next_.files().name());
    const std::optional<uint32_t> wish = unique_id_in(object.id);
    const bool keeps_id = wish && std::to_string(*wish) == object.id && is_free(*wish);
    placed.placement.unique_id = keeps_id ? *wish : new_unique_id();
    const std::string id = std::to_string(placed.placement.unique_id);
    put(std::move(placed), id);
  }

  [[nodiscard]] const Continent& result() const { return next_; }

 private:
  // Hides the copies that the files have of an object, and returns their identity.
  std::optional<uint64_t> take(std::string_view id) {
    const Survey::Entry* entry = stored_entry(next_, id);
    if (entry == nullptr) return std::nullopt;
    edits_->taken.edit(entry->unique_id()).push_back({entry->identity, std::string(id)});
    return entry->identity;
  }

  void put(Placed placed, const std::string& id) {
    const Placement& placement = placed.placement;
    placed.ground = ground_under(next_, placement);
    const DVec2 size = placement.reach().size();
    edits_->widest_reach = std::max({edits_->widest_reach, size.x, size.y});
    Object object = object_of(placement, id);
    object.record = std::make_shared<Placed>(std::move(placed));
    edits_->placed.put(std::move(object));
  }

  [[nodiscard]] bool reaches_a_tile(const Placement& placement) const {
    return std::ranges::any_of(blocks_reached({placement.reach()}, tile_cells, glm::ivec2(map_tiles)),
                               [&](glm::ivec2 tile) { return next_.files().has({tile.y, tile.x}); });
  }

  [[nodiscard]] bool is_free(uint32_t unique_id) const {
    const auto is_in_use = [&](const Survey::Entry& entry) {
      return taken_as(next_, entry.identity) == nullptr || placed_as(next_, entry.id()) != nullptr;
    };
    return placed_as(next_, std::to_string(unique_id)) == nullptr &&
           std::ranges::none_of(next_.edition().survey().numbered(unique_id), is_in_use);
  }

  uint32_t new_unique_id() {
    uint32_t& last = edits_->last_id;
    if (last == 0) {
      const std::vector<Survey::Entry>& stored = next_.edition().survey().objects;
      last = stored.empty() ? 0 : stored.back().unique_id();
      // Tiles that are not at hand have ids too, so a part of a map takes a range far above those of the game.
      constexpr uint32_t far_range = 0x40000000;
      if (next_.files().is_lone_tile() || !next_.files().absent_tiles().empty())
        last = std::max(last, far_range + (static_cast<uint32_t>(next_.first_tile().index()) << 16));
    }
    do ++last;
    while (last == 0 || !is_free(last));
    return last;
  }

  Continent next_;
  std::shared_ptr<ObjectEdits> edits_;
  Report& report_;
};

}  // namespace

std::vector<Object> objects_in(const Continent& continent, const Extent& extent, Report& report) {
  const Survey& survey = continent.edition().survey();
  const Extent cells = continent.placing().to_map(extent);
  const bool all = extent == Extent::everywhere();  // A damaged file may place an object at NaN.
  std::vector<const Survey::Entry*> entries;
  const TileId first = tile_at(cells.low);
  const TileId last = tile_at(cells.high);
  for (auto tile = survey.by_origin.lower_bound(first); tile != survey.by_origin.end() && tile->first <= last; ++tile) {
    if (tile->first.column < first.column || tile->first.column > last.column) continue;
    for (const uint32_t index : tile->second) {
      const Survey::Entry& entry = survey.objects[index];
      const bool inside = all || cells.contains(to_cells(world_of_stored(entry.stored)));
      if (inside && taken_as(continent, entry.identity) == nullptr) entries.push_back(&entry);
    }
  }
  std::ranges::sort(entries, {}, [](const Survey::Entry* entry) { return std::pair(entry->tile, entry->index); });

  std::vector<Object> objects;
  objects.reserve(entries.size());
  for (const Survey::Entry* entry : entries) {
    if (const TileRef tile = continent.stored_tile(entry->tile, Detail::inventory, report))
      objects.push_back(object_of_entry(continent, *entry, *tile));
  }
  if (continent.object_edits) {
    for (const Object* placed : continent.object_edits->placed.within(in_world(cells)))
      objects.push_back(object_of_placed(continent, *placed));
  }
  for (const TileId id : all ? std::span(continent.files().tiles()) : std::span<const TileId>()) {
    if (continent.edition().damage(id)) (void)continent.stored_tile(id, Detail::inventory, report);  // It warns.
  }
  return objects;
}

std::optional<Object> find_object(const Continent& continent, std::string_view id) {
  if (const Object* placed = placed_as(continent, id)) return object_of_placed(continent, *placed);
  const Survey::Entry* entry = stored_entry(continent, id);
  const TileRef tile = entry != nullptr ? continent.edition().tile(entry->tile, Detail::inventory) : nullptr;
  return tile ? std::optional(object_of_entry(continent, *entry, *tile)) : std::nullopt;
}

std::optional<Object> object_stored_as(const Continent& continent, uint64_t identity) {
  const std::span<const Survey::Entry> entries = continent.edition().survey().numbered(identity >> 32);
  const auto entry = std::ranges::find(entries, identity, &Survey::Entry::identity);
  return entry != entries.end() ? find_object(continent, entry->id()) : std::nullopt;
}

Continent with_objects(const Continent& continent, const ObjectChanges& changes, Report& report) {
  ObjectEditor editor(continent, report);
  for (const std::string& id : changes.removed) editor.remove(id);
  for (const Object& object : changes.changed) editor.change(object);
  for (const Object& object : changes.added) editor.add(object);
  return editor.result();
}

std::vector<Listed> listing_of(const Continent& continent, TileId id, std::span<const Placement> stored) {
  const auto reaches = [&](const Placed& placed) { return placed.placement.reach().overlaps(extent_of(id)); };
  std::vector<Listed> listed;
  listed.reserve(stored.size());
  std::set<const Object*> seen;
  for (size_t i = 0; i < stored.size(); ++i) {
    const ObjectEdits::Taken* taken = taken_as(continent, stored[i].identity());
    if (taken == nullptr) {
      listed.push_back({risen(continent, stored[i]), i, false});
      continue;
    }
    const Object* object = placed_as(continent, taken->id);
    if (object == nullptr) continue;
    const Placed& placed = placed_in(*object);
    if (placed.replaces != taken->identity || placed.placement.building != stored[i].building) continue;
    if (placed.relisted && (!reaches(placed) || !seen.insert(object).second)) continue;
    listed.push_back({risen(continent, placed), i, placed.relisted});
  }
  if (!continent.object_edits) return listed;
  const ObjectEdits& edits = *continent.object_edits;
  for (const Object* object : edits.placed.within(in_world(extent_of(id).grown(edits.widest_reach)))) {
    const Placed& placed = placed_in(*object);
    if (placed.relisted && reaches(placed) && !seen.contains(object)) listed.push_back({risen(continent, placed)});
  }
  return listed;
}

Extents changed_objects(const Continent& continent, const Continent& other) {
  if (continent.object_edits == other.object_edits) return {};
  const ObjectEdits none;
  const ObjectEdits& own = continent.object_edits ? *continent.object_edits : none;
  const ObjectEdits& old = other.object_edits ? *other.object_edits : none;
  Extents places;
  const auto add = [&](DVec2 world) { places.push_back(Extent::around(to_cells(world), 1e-6)); };
  own.placed.for_each_difference(old.placed, [&](const Object* now, const Object* was) {
    if (now != nullptr) add(now->place());
    if (was != nullptr) add(was->place());
  });
  own.taken.for_each_difference(old.taken, [&](uint32_t unique_id, const auto* /*now*/, const auto* /*was*/) {
    for (const Survey::Entry& entry : continent.edition().survey().numbered(unique_id))
      add(world_of_stored(entry.stored));
  });
  return places;
}

}  // namespace orogen::wow
