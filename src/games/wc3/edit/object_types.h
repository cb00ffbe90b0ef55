// What can be placed in a map.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

inline constexpr int stock_variations = 5;  // Every stock tree and rock has at least these.
inline constexpr int usual_gold = 12500;

std::string stock_rock(char tileset);

// As Map::object_types. Without the game's tables, any id of a doodad's or a unit's form is believed, with a warning.
std::vector<ObjectType> find_object_types(const Version& version, std::string_view name, Report& report);
bool type_is_of_family(const Version& version, std::string_view type, std::string_view family, Report& report);
std::vector<std::string> list_object_names(const Version& version);

}  // namespace orogen::wc3
