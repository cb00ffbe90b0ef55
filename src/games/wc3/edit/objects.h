// Doodads, units and special doodads as objects.
//
// A version's table holds each at the height that it had when it was last placed, with the ground of that time in its
// record. So an edit of the ground touches no object, and yet each keeps its distance from the ground.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

enum class List { doodads, units, caves };

struct Record final : ObjectRecord {
  List list = List::doodads;
  Placement placement;  // Its pose is the one that was read, whose bytes are kept where the object's is the same.
  uint32_t number = 0;  // In its id.
  float relief = 0;     // Under it, when it was last placed.
  float steps = 0;
  int most_players = 12;    // In its map, which tells the neutral owners.
  glm::ivec2 footprint{0};  // Of a cave, in cells.
};

// Of an object in a version's table, or one that shown() gave.
inline const Record& record_of(const Object& object) { return static_cast<const Record&>(*object.record); }

// As the verbs see it: with the pose that saving would give it.
Object shown(const Object& stored, const Ground& ground);
Vec3 position_of(const Object& stored, const Ground& ground);
Placement placement_of(const Object& stored, const Ground& ground);
// The records of one file, with serials that give every object the same id when it is read again.
Placements placements_of(const Contents& contents, List list);

// One with no id, whose record is a copy of `placement`.
Object object_from(List list, Placement placement, int most_players);
bool is_tree(const Object& object);
bool is_neutral_building(std::string_view id);

// Fills the table of a version that is being opened.
void take_placements(Version& version, Placements doodads, Placements units, Report& report);
// As Map::with_objects. The players' starts follow their start locations.
void change_objects(Version& version, const ObjectChanges& changes, Report& report);
// Puts every object where `motion` takes it from `before`, which `version` was until its ground was moved likewise.
void carry_objects(Version& version, const Contents& before, const Motion& motion);

// Where an object stands, or stood, that the two do not have alike. One that only followed the ground is left out.
std::vector<DVec2> changed_places(const Contents& now, const Contents& other);

// What became of one object between the time of a follower and now. Each is as shown(), and one may be missing.
struct Fate {
  std::optional<Object> was;
  std::optional<Object> now;
};
// Of those that were added or removed, or changed by more than their height and the motion of the whole map.
std::vector<Fate> fates_since(const Follower& follower, const Contents& now);

}  // namespace orogen::wc3
