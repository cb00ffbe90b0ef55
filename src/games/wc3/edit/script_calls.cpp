#include "games/wc3/edit/script_calls.h"

#include <algorithm>
#include <array>

namespace orogen::wc3 {
namespace {

using Makes = PlacingCall::Makes;

constexpr std::array<PlacingCall, 17> placing_calls{{
    {"CreateUnit", Makes::unit, 2, 1, -1, 4},
    {"BlzCreateUnitWithSkin", Makes::unit, 2, 1, -1, 4},
    {"CreateBlightedGoldmine", Makes::unit, 1, -1, -1, 3},
    {"CreateItem", Makes::item, 1, 0},
    {"BlzCreateItemWithSkin", Makes::item, 1, 0},
    {"CreateDestructable", Makes::doodad, 1, 0, -1, 3},
    {"CreateDeadDestructable", Makes::doodad, 1, 0, -1, 3},
    {"BlzCreateDestructableWithSkin", Makes::doodad, 1, 0, -1, 3},
    {"BlzCreateDeadDestructableWithSkin", Makes::doodad, 1, 0, -1, 3},
    {"CreateDestructableZ", Makes::doodad, 1, 0, 3, 4},
    {"CreateDeadDestructableZ", Makes::doodad, 1, 0, 3, 4},
    {"BlzCreateDestructableZWithSkin", Makes::doodad, 1, 0, 3, 4},
    {"BlzCreateDeadDestructableZWithSkin", Makes::doodad, 1, 0, 3, 4},
    {"SetSoundPosition", Makes::nothing, 1},
    {"WaygateSetDestination", Makes::nothing, 1},
    {"CameraSetupSetDestPosition", Makes::nothing, 1},
    {"DefineStartLocation", Makes::nothing, 1},
}};

}  // namespace

const PlacingCall* find_placing_call(std::string_view name) {
  const auto found = std::ranges::find(placing_calls, name, &PlacingCall::name);
  return found == placing_calls.end() ? nullptr : &*found;
}

Language language_of(std::string_view member_name) {
  return member_name.ends_with(".lua") ? Language::lua : Language::jass;
}

bool is_unit_function(std::string_view name) {
  constexpr std::array<std::string_view, 10> whole_names{
      "CreateAllUnits",       "CreateAllItems",        "CreateNeutralHostile",  "CreateNeutralHostileBuildings",
      "CreateNeutralPassive", "CreatePlayerUnits",     "CreatePlayerBuildings", "CreateNeutralPassiveBuildings",
      "CreateNeutralUnits",   "CreateNeutralBuildings"};
  const bool drops = name.starts_with("Unit") && name.ends_with("_DropItems");
  return drops || name.starts_with("CreateUnitsForPlayer") || name.starts_with("CreateBuildingsForPlayer") ||
         name.starts_with(added_units_function) || std::ranges::count(whole_names, name) > 0;
}

bool is_generated_function(std::string_view name) {
  return name == "main" || name == "config" || name == "CreateRegions" || name == "CreateCameras" ||
         name == "CreateAllDestructables" || is_unit_function(name);
}

std::vector<std::string_view> script_skeleton(std::string_view script, Language language) {
  const ScriptOutline outline(script, language, [](std::string_view name) {
    return is_unit_function(name) || name == "DefineStartLocation" || name == "SetCameraBounds" ||
           name.starts_with("SetStartLocPrio");
  });
  std::vector<std::string_view> left_out;
  for (const ScriptFunction& function : outline.functions) {
    if (is_unit_function(function.name)) left_out.push_back(function.text);
  }
  for (const ScriptCall& call : outline.calls) {
    if (is_generated_function(call.caller)) left_out.push_back(call.text);
  }
  std::ranges::sort(left_out, {}, &std::string_view::data);

  std::vector<std::string_view> words;
  auto next = left_out.begin();
  for (const std::string_view token : outline.tokens) {
    while (next != left_out.end() && next->data() + next->size() <= token.data()) ++next;
    const bool is_left_out = next != left_out.end() && next->data() <= token.data();
    if (!is_left_out && token != "call") words.push_back(token);
  }
  return words;
}

}  // namespace orogen::wc3
