#include "games/wc3/edit/objects.h"

#include <unordered_map>
#include <unordered_set>

#include "core/text.h"
#include "games/wc3/edit/leavers.h"
#include "games/wc3/edit/object_types.h"
#include "games/wc3/edit/starts.h"

namespace orogen::wc3 {
namespace {

// Some tools give many records one serial. Each of those is numbered from here up, by its type and place.
constexpr uint32_t first_derived_number = 1U << 30;
constexpr double same_yaw = 1e-3;  // Degrees.

std::string id_prefix(List list, std::string_view name) {
  if (list == List::caves) return fmt::format("special-{}-", printable_name(name));
  return list == List::units ? "unit-" : "doodad-";
}

std::vector<uint32_t> numbers_of(std::span<const Placement> records) {
  std::unordered_map<uint32_t, uint32_t> uses;
  for (const Placement& record : records) ++uses[record.serial];
  std::vector<uint32_t> numbers;
  std::unordered_map<uint32_t, uint32_t> stacked;  // How many came before with the same hash.
  for (const Placement& record : records) {
    uint32_t number = record.serial;
    if (uses[number] > 1) {
      const uint32_t type = Reader(as_bytes(record.id), "").u32();
      const uint32_t start = hash(std::bit_cast<int>(record.position.x), std::bit_cast<int>(record.position.y), type);
      do {
        number = first_derived_number | (start + stacked[start]++) % first_derived_number;
      } while (!uses.try_emplace(number, 1).second);
    }
    numbers.push_back(number);
  }
  return numbers;
}

// A record keeps a serial that it shares only as long as that still leads to its number.
void settle_serials(std::span<Placement> records, std::span<const uint32_t> wanted) {
  constexpr int most_rounds = 8;  // Each change can upset another record; after these, all get their numbers.
  for (int round = 0; round <= most_rounds; ++round) {
    const std::vector<uint32_t> found = numbers_of(records);
    if (std::ranges::equal(found, wanted)) return;
    for (size_t i = 0; i < records.size(); ++i) {
      if (found[i] != wanted[i] || round == most_rounds) records[i].serial = static_cast<int>(wanted[i]);
    }
  }
}

// To a ten-thousandth of a degree, which is about what a float of radians holds.
double yaw_of(float angle) {
  const double degrees = std::fmod(std::round(glm::degrees(double{angle}) * 1e4) / 1e4, 360);
  return std::isfinite(degrees) ? degrees + (degrees < 0 ? 360 : 0) : 0;
}

bool faces_alike(double a, double b) { return std::abs(std::remainder(a - b, 360)) < same_yaw; }

float angle_of(const Object& stored) {
  const float read = record_of(stored).placement.angle;
  return faces_alike(stored.yaw, yaw_of(read)) ? read : static_cast<float>(glm::radians(stored.yaw));
}

Vec2 cell_of(const Object& object, const Ground& ground) { return ground.land.terrain().to_cell(object.place()); }

// Notes the ground that it now stands on.
void anchor(Record& record, const Object& object, const Ground& ground) {
  record.relief = ground.land.relief_at(cell_of(object, ground));
  record.steps = ground.land.steps_at(cell_of(object, ground));
}

Cave cave_of(const Object& stored, const Ground& ground) {
  const Record& record = record_of(stored);
  const DVec2 corner = ground.frame().to_cell(stored.place()) - DVec2(record.footprint) / 2.0 + 0.5;
  const auto whole = [](double cells) { return floor_within(cells, INT32_MIN, INT32_MAX); };
  return {{stored.name, record.placement.variation, {whole(corner.x), whole(corner.y)}}, record.footprint};
}

void list_caves(Contents& contents) {
  std::vector<Cave> caves;
  for (const Object* object : contents.objects.within(Extent::everywhere())) {
    if (record_of(*object).list == List::caves) caves.push_back(cave_of(*object, contents.ground));
  }
  contents.caves = std::make_shared<std::vector<Cave>>(std::move(caves));
}

// From its pathing texture, which has four pixels to a cell.
glm::ivec2 cave_footprint(const DoodadType& type, const Assets& assets) {
  constexpr int usual_side = 4;
  Report unheard;  // Drawing it says what is missing.
  const std::optional<Texture> path =
      type.path_texture.empty() ? std::nullopt : assets.texture(type.path_texture, "", unheard);
  return path ? glm::ivec2(path->image.width, path->image.height) / 4 : glm::ivec2(usual_side);
}

ObjectKind kind_of(List list, std::string_view name) {
  return list != List::units ? ObjectKind::doodad : name == start_location ? ObjectKind::start : ObjectKind::unit;
}

// In cells.
double radius_of(const Record& record, std::string_view name) {
  if (record.list == List::caves) return std::max(record.footprint.x, record.footprint.y) / 2.0;
  if (name == start_location || name == gold_mine) return 3;
  return is_neutral_building(name) ? 2 : 0.5;
}

// With all that follows from its record and its name.
Object completed(Object object, Record record) {
  object.kind = kind_of(record.list, object.name);
  object.traits = traits_of(record.placement);
  object.radius = radius_of(record, object.name);
  object.bounds.reset();
  object.record = std::make_shared<Record>(std::move(record));
  return object;
}

Object posed_as(const Placement& placement) {
  Object object;
  object.name = placement.id;
  object.position = {placement.position.x, placement.position.y, placement.position.z};
  object.yaw = yaw_of(placement.angle);
  object.scale = placement.scale.x;
  return object;
}

void put(Version& version, Object object, Record record) {
  object.id = id_prefix(record.list, object.name) + std::to_string(record.number);
  if (record.list != List::caves && record.number < first_derived_number) {
    uint32_t& next = version.next_serials[static_cast<size_t>(record.list)];
    next = std::max(next, record.number + 1);
  }
  version.objects.put(completed(std::move(object), std::move(record)));
}

class ObjectChanger {
 public:
  ObjectChanger(Version& version, Report& report) : version_(version), ground_(version.ground), report_(report) {}

  void remove(const std::string& id) {
    const Object& old = existing(id);
    note(record_of(old).list);
    if (old.kind == ObjectKind::start) vacated_.push_back(record_of(old).placement.player);
    version_.objects.remove(id);
  }

  void change(Object object) {
    const Object stored = existing(object.id);
    const Object old = shown(stored, ground_);
    const Record& old_record = record_of(stored);
    note(old_record.list);
    const auto* given = dynamic_cast<const Record*>(object.record.get());
    Record record = given != nullptr && given->list == old_record.list ? adopted(*given) : old_record;
    record.number = old_record.number;
    record.placement.serial = old_record.placement.serial;
    if (object.position == old.position) {
      object.position = stored.position;
      record.relief = old_record.relief;
      record.steps = old_record.steps;
    } else {
      seat(object, record);
    }
    if (record.list == List::caves) object.name = stored.name;
    check_name(object.name);
    if (object.name == start_location) move_start(version_, record.placement.player, object.place());
    version_.objects.put(completed(std::move(object), std::move(record)));
  }

  void add(Object object) {
    std::optional<Record> record = record_for(object);
    if (!record || version_.document->form == Form::terrain_file) {
      ++lost_;
      return;
    }
    note(record->list);
    seat(object, *record);
    if (object.name == start_location && !give_player(object, *record)) return;
    const std::optional<uint32_t> kept = free_number_in(object, record->list);
    if (!kept || *kept != record->number) {
      record->number = kept ? *kept : new_number(record->list, object.name);
      record->placement.serial = static_cast<int>(record->number);
    }
    // The game leaves a doodad without this flag for the script to create, and no line there creates a copy.
    constexpr uint8_t not_in_script = 2;
    if (!kept && record->list == List::doodads) record->placement.flags |= not_in_script;
    put(version_, std::move(object), std::move(*record));
  }

  void finish() {
    if (has_changed_caves_) list_caves(version_);
    if (lost_ > 0) {
      warn(report_, "lost", "{} objects were left out: {}", lost_,
           version_.document->form == Form::terrain_file ? "a terrain file holds none"
                                                         : "Warcraft III has no such types");
    }
    for (const int player : vacated_) {
      if (version_.is_draft() || players_with_starts(version_).contains(player) || !leavers_of(version_).empty())
        continue;
      warn(report_, "start_kept", "player {} lost its start location but keeps its slot, and starts where it did",
           int64_t{player} + 1);
    }
  }

 private:
  [[nodiscard]] const Object& existing(const std::string& id) const {
    const Object* object = version_.objects.find(id);
    if (object == nullptr) fail(ErrorCode::not_found, "the map has no object '{}'", id);
    return *object;
  }

  static void check_name(const std::string& name) {
    if (name.size() != 4)
      fail(ErrorCode::bad_argument, "'{}' is no type of Warcraft III, whose ids have 4 letters", name);
  }

  void note(List list) {
    has_changed_caves_ = has_changed_caves_ || list == List::caves;
    const auto& damage = version_.document->damage;
    const auto found = damage.find(list == List::units ? member::units : member::doodads);
    if (found != damage.end()) fail(ErrorCode::unsupported, "{}; so no object can be added to it", found->second);
  }

  // A record from another map, with the numbers that this one has for the neutral players.
  [[nodiscard]] Record adopted(Record record) const {
    int& player = record.placement.player;
    const int most = version_.most_players();
    if (record.list == List::units && record.most_players != most && player < record.most_players + 4) {
      player = player >= record.most_players ? player - record.most_players + most : player % most;
    }
    record.most_players = most;
    return record;
  }

  [[nodiscard]] std::optional<Record> record_for(Object& object) const {
    if (const auto* given = dynamic_cast<const Record*>(object.record.get())) {
      check_name(object.name);
      return adopted(*given);
    }
    const std::vector<ObjectType> types = find_object_types(version_, object.name, report_);
    if (types.empty()) return std::nullopt;
    object.name = types[0].model.name;
    return record_of(types[0].model);
  }

  // At a place that the file can hold.
  void seat(Object& object, Record& record) const {
    for (double& coordinate : object.position) coordinate = static_cast<float>(std::clamp(coordinate, -1e30, 1e30));
    if (record.list == List::caves) {
      const DVec2 half = DVec2(record.footprint) / 2.0;
      const DVec2 place = ground_.frame().to_world(glm::round(ground_.frame().to_cell(object.place()) - half) + half);
      object.position = {place.x, place.y, 0};
      if (!faces_alike(object.yaw, 0)) {
        warn(report_, "lost", "special doodads cannot be turned or mirrored, so {} faces as it did", object.name);
      }
    }
    anchor(record, object, ground_);
  }

  [[nodiscard]] bool give_player(const Object& object, Record& record) const {
    const std::optional<int> player = take_start(version_, record.placement.player, object.place());
    if (!player)
      warn(report_, "lost", "a start location was left out: all {} players have one", version_.most_players());
    record.placement.player = player.value_or(0);
    return player.has_value();
  }

  [[nodiscard]] std::optional<uint32_t> free_number_in(const Object& object, List list) const {
    const std::string prefix = id_prefix(list, object.name);
    if (!object.id.starts_with(prefix) || version_.objects.find(object.id) != nullptr) return std::nullopt;
    const auto number = static_cast<uint32_t>(parse_integer(object.id.substr(prefix.size())).value_or(0));
    return object.id == prefix + std::to_string(number) ? std::optional(number) : std::nullopt;
  }

  [[nodiscard]] uint32_t new_number(List list, std::string_view name) const {
    uint32_t number = list == List::caves ? 1 : version_.next_serials[static_cast<size_t>(list)];
    while (version_.objects.find(id_prefix(list, name) + std::to_string(number)) != nullptr) ++number;
    return number;
  }

  Version& version_;
  const Ground& ground_;
  Report& report_;
  std::vector<int> vacated_;
  size_t lost_ = 0;
  bool has_changed_caves_ = false;
};

bool is_only_carried(const Object& was, const Object& now, const Motion& motion) {
  constexpr double same_place = 0.01;  // World units; more than a float's rounding at the edge of any map.
  const bool turns = record_of(now).list != List::caves;
  return was.name == now.name && was.traits == now.traits && !(std::abs(was.scale - now.scale) > 0) &&
         !(glm::distance(motion(was.place()), now.place()) > same_place) &&
         (!turns || faces_alike(motion.yaw(was.yaw), now.yaw));
}

}  // namespace

Vec3 position_of(const Object& stored, const Ground& ground) {
  const Record& record = record_of(stored);
  const Vec2 point = cell_of(stored, ground);
  if (record.list == List::caves) return {Vec2(stored.place()), ground.land.height_at(point)};
  Vec3 position = record.placement.position;
  for (int axis = 0; axis < 3; ++axis) {
    const auto now = static_cast<float>(stored.position[axis]);
    if (now != position[axis] && !std::isnan(now)) position[axis] = now;
  }
  const float rise = (ground.land.relief_at(point) - record.relief) + (ground.land.steps_at(point) - record.steps);
  if (std::abs(rise) > 0) position.z += rise;
  return position;
}

Object shown(const Object& stored, const Ground& ground) {
  Object object = stored;
  const Vec3 position = position_of(stored, ground);
  const bool is_cave = record_of(stored).list == List::caves;
  object.position = {position.x, position.y, position.z};
  object.yaw = is_cave ? 0 : yaw_of(angle_of(stored));
  object.scale = is_cave ? 1 : static_cast<float>(stored.scale);
  return object;
}

Placement placement_of(const Object& stored, const Ground& ground) {
  Placement placement = record_of(stored).placement;
  placement.id = stored.name;
  placement.position = position_of(stored, ground);
  placement.angle = angle_of(stored);
  const auto scale = static_cast<float>(stored.scale);
  if (std::abs(scale - placement.scale.x) > 0) {
    placement.scale = placement.scale.x != 0 ? placement.scale / placement.scale.x * scale : Vec3(scale);
  }
  return placement;
}

Placements placements_of(const Contents& contents, List list) {
  Placements placements;
  std::vector<uint32_t> numbers;
  for (const Object* object : contents.objects.within(Extent::everywhere())) {
    if (record_of(*object).list != list) continue;
    placements.placed.push_back(placement_of(*object, contents.ground));
    numbers.push_back(record_of(*object).number);
  }
  settle_serials(placements.placed, numbers);
  if (list == List::doodads) placements.special.assign(contents.caves->begin(), contents.caves->end());
  return placements;
}

Object object_from(List list, Placement placement, int most_players) {
  Object object = posed_as(placement);
  Record record;
  record.list = list;
  record.placement = std::move(placement);
  record.most_players = most_players;
  return completed(std::move(object), std::move(record));
}

bool is_tree(const Object& object) { return object.kind == ObjectKind::doodad && is_stock_tree(object.name); }

bool is_neutral_building(std::string_view id) {
  constexpr std::string_view buildings = "ntav ngme ngad nmrk nmer nfoh nmoo nwgt nshp ndrk ndru ndrr ndrg ndrz ndro";
  const bool is_mercenary_camp =
      id.size() == 4 && id.starts_with("nmr") && (id[3] <= '9' || (id[3] >= 'a' && id[3] <= 'f'));
  return is_mercenary_camp ||
         (id.size() == 4 && id.find(' ') == std::string_view::npos && buildings.find(id) != std::string_view::npos);
}

void take_placements(Version& version, Placements doodads, Placements units, Report& report) {
  const auto take = [&](List list, std::vector<Placement>& records) {
    const std::vector<uint32_t> numbers = numbers_of(records);
    for (size_t i = 0; i < records.size(); ++i) {
      Object object = posed_as(records[i]);
      Record record;
      record.list = list;
      record.placement = std::move(records[i]);
      record.number = numbers[i];
      record.most_players = version.most_players();
      anchor(record, object, version.ground);
      put(version, std::move(object), std::move(record));
    }
  };
  take(List::doodads, doodads.placed);
  take(List::units, units.placed);
  if (doodads.special.empty()) return;

  const DoodadTypes types(version.ground.assets(), report);
  std::map<std::string, std::pair<glm::ivec2, uint32_t>> seen;  // The footprint of each type, and how many there are.
  for (const SpecialDoodad& special : doodads.special) {
    auto& [footprint, count] = seen[special.id];
    if (count == 0) footprint = cave_footprint(types.find(special.id), version.ground.assets());
    Record record;
    record.list = List::caves;
    record.placement = {.id = special.id, .variation = special.variation};
    record.number = ++count;
    record.footprint = footprint;
    Object object = posed_as(record.placement);
    const DVec2 middle = version.ground.frame().to_world(DVec2(special.cell) + DVec2(footprint) / 2.0);
    object.position = {middle.x, middle.y, 0};
    put(version, std::move(object), std::move(record));
  }
  list_caves(version);
}

void change_objects(Version& version, const ObjectChanges& changes, Report& report) {
  ObjectChanger changer(version, report);
  for (const std::string& id : changes.removed) changer.remove(id);
  for (const Object& object : changes.changed) changer.change(object);
  for (const Object& object : changes.added) changer.add(object);
  changer.finish();
}

void carry_objects(Version& version, const Contents& before, const Motion& motion) {
  for (const Object* old : before.objects.within(Extent::everywhere())) {
    Object object = std::isnan(glm::length(old->place())) ? *old : moved(*old, motion);
    object.position[2] = position_of(*old, before.ground).z;
    Record record = record_of(*old);
    anchor(record, object, version.ground);
    object.record = std::make_shared<Record>(std::move(record));
    version.objects.put(std::move(object));
  }
  list_caves(version);
}

std::vector<DVec2> changed_places(const Contents& now, const Contents& other) {
  std::vector<DVec2> places;
  // By id, since maps that were opened apart may list the same objects in other slots.
  const auto compare = [&](const Object* stored, const Contents& own, const Contents& rest) {
    if (stored == nullptr) return;
    const Object object = shown(*stored, own.ground);
    if (const Object* found = rest.objects.find(object.id)) {
      const Object twin = shown(*found, rest.ground);
      const auto look = [](const Object& one) {
        return std::tie(one.name, one.position, one.yaw, one.scale, one.traits);
      };
      if (look(object) == look(twin)) return;
    }
    if (!std::isnan(glm::length(object.place()))) places.push_back(object.place());
  };
  now.objects.for_each_difference(other.objects, [&](const Object* own, const Object* old) {
    compare(own, now, other);
    compare(old, other, now);
  });
  return places;
}

std::vector<Fate> fates_since(const Follower& follower, const Contents& now) {
  const Contents& then = *follower.true_of;
  std::vector<Fate> fates;
  std::unordered_set<std::string_view> seen;
  const auto shown_in = [](const Contents& contents, std::string_view id) {
    const Object* stored = contents.objects.find(id);
    return stored != nullptr ? std::optional(shown(*stored, contents.ground)) : std::nullopt;
  };
  now.objects.for_each_difference(then.objects, [&](const Object* own, const Object* old) {
    for (const Object* object : {old, own}) {
      if (object == nullptr || !seen.insert(object->id).second) continue;
      Fate fate{shown_in(then, object->id), shown_in(now, object->id)};
      if (!fate.was || !fate.now || !is_only_carried(*fate.was, *fate.now, follower.motion)) {
        fates.push_back(std::move(fate));
      }
    }
  });
  return fates;
}

}  // namespace orogen::wc3
