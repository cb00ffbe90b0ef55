// Between placements and the objects that the verbs see, and what the names of models stand for.
#pragma once

#include "games/wow/edit/survey.h"
#include "map/object.h"

namespace orogen::wow {

Object object_of(const Placement& placement, std::string id);
// Null for an object that comes from no map of this game.
const Placement* placement_in(const Object& object);
// The nearest that the format holds, with no unique id of its own. What the object does not say comes from its record,
// or else from `old`, which may be null. A new building's box is looked for in `data`.
Placement placement_for(const Object& object, const Placement* old, const Vfs& data, Report& report);

// For a path, the file name of one of the map's own models, `trees` or `rocks`. A new map has an empty survey.
std::vector<ObjectType> types_named(std::string_view name, const Survey& survey);
bool model_is_of_family(std::string_view model, std::string_view family);
std::vector<std::string> model_names(const Survey& survey);

// What a doodad's name says that it is, for when its model is not at hand.
struct StandIn {
  enum class Kind : uint8_t { broadleaf, conifer, snowy_conifer, palm, dead_tree, bush, rock };
  Kind kind = Kind::broadleaf;
  float height = 1;  // Yards, at scale 1.
};
std::optional<StandIn> stand_in_for(const GamePath& model);

}  // namespace orogen::wow
