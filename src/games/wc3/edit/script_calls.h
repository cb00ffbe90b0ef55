// The calls in which the World Editor writes places into a script, and the functions that it makes for them.
#pragma once

#include "games/wc3/formats/script_outline.h"

namespace orogen::wc3 {

// The function that we add for new units. A script that has one already gets a number after the name.
inline constexpr std::string_view added_units_function = "CreateAddedUnits";

// A call with a point among its arguments. -1 stands for an argument that it lacks.
struct PlacingCall {
  enum class Makes { nothing, unit, item, doodad };

  std::string_view name;
  Makes makes = Makes::nothing;
  int x = 0;  // Y follows it.
  int type = -1;
  int z = -1;
  int facing = -1;  // A doodad's scale and variation follow it.
};

// Null for any other name.
const PlacingCall* find_placing_call(std::string_view name);

Language language_of(std::string_view member_name);

// One that holds nothing but units or items, and what they drop.
bool is_unit_function(std::string_view name);
// One that the editor writes anew with each save, and that may hold places.
bool is_generated_function(std::string_view name);

// The script's words without what follows from its units, starts and camera bounds. Two scripts that differ only in
// those have the same.
std::vector<std::string_view> script_skeleton(std::string_view script, Language language);

}  // namespace orogen::wc3
