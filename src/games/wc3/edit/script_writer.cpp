#include "games/wc3/edit/script_writer.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

std::string_view letters_of(const FourLetters& id) { return {id.data(), id.size()}; }

// The World Editor writes a level as a figure from '0' on, and any level as the sign before that.
int random_level(char figure) { return figure - '0'; }

std::string random_item(int item_class, int level) {
  constexpr std::array<std::string_view, 8> classes{"ANY",      "PERMANENT",   "CHARGED",  "POWERUP",
                                                    "ARTIFACT", "PURCHASABLE", "CAMPAIGN", "MISCELLANEOUS"};
  const bool is_known = item_class > 0 && item_class < std::ssize(classes);
  return fmt::format("ChooseRandomItemEx(ITEM_TYPE_{}, {})", classes[is_known ? item_class : 0], level);
}

// An outcome of a roll: a type, nothing, or "YiI3" for any permanent item of level 3 and "YYU3" for any such creep.
std::string outcome(const ScriptWriter& script, const FourLetters& id) {
  if (id[0] == 0) return "-1";
  if (id[0] == 'Y' && id[2] == 'I') return random_item(id[1] - 'i' + 1, random_level(id[3]));
  if (id[0] == 'Y' && id[2] == 'U') return fmt::format("ChooseRandomCreep({})", random_level(id[3]));
  return script.id(letters_of(id));
}

void write_roll(ScriptWriter& script, std::span<const Chance> chances) {
  int64_t total = 0;
  script.call("RandomDistReset()");
  for (const Chance& chance : chances) {
    script.call("RandomDistAddItem({}, {})", outcome(script, chance.id), chance.percent);
    total += chance.percent;
  }
  if (total < 100) script.call("RandomDistAddItem(-1, {})", 100 - total);
}

void write_drops(ScriptWriter& script, std::string_view name, const Placement& unit) {
  script.begin(name);
  script.begin_if(
      fmt::format("not IsUnitHidden(GetTriggerUnit()) and (GetChangingUnit() == {} or "
                  "GetChangingUnitPrevOwner() == Player(PLAYER_NEUTRAL_AGGRESSIVE))",
                  script.null()));
  for (const ItemSet& set : unit.drops) {
    write_roll(script, set);
    script.call("UnitDropItem(GetTriggerUnit(), RandomDistChoose())");
  }
  script.end_if();
  script.call("DestroyTrigger(GetTriggeringTrigger())");
  script.end();
}

std::string owner_expression(int player, int most_players) {
  constexpr std::array<std::string_view, 4> neutrals{"PLAYER_NEUTRAL_AGGRESSIVE", "bj_PLAYER_NEUTRAL_VICTIM",
                                                     "bj_PLAYER_NEUTRAL_EXTRA", "PLAYER_NEUTRAL_PASSIVE"};
  if (player >= 0 && player < most_players) return fmt::format("Player({})", player);
  const bool is_neutral = player >= most_players && player < most_players + 4;
  return fmt::format("Player({})", neutrals[is_neutral ? player - most_players : 3]);
}

bool is_random(const Placement& unit) { return unit.id.ends_with("DNR"); }

// Leaves the choice in unitID.
void write_random_choice(ScriptWriter& script, const Placement& unit) {
  const UnitDetails& details = unit.details();
  constexpr int any_level = 0xFF;
  const int stored_level = details.random_keys[0] & any_level;
  const int level = stored_level == any_level ? -1 : stored_level;
  if (details.random_mode == 2) {
    write_roll(script, details.random_list);
    script.set("unitID", "RandomDistChoose()");
  } else if (unit.id[0] == 'i') {
    script.set("unitID", "{}", random_item(details.random_keys[0] >> 24, level));
  } else if (unit.id[0] == 'b') {
    script.set("unitID", "ChooseRandomNPBuilding()");
  } else {
    script.set("unitID", "ChooseRandomCreep({})", details.random_mode == 0 ? level : -1);
  }
}

void write_hero(ScriptWriter& script, std::string_view u, const UnitDetails& details) {
  constexpr std::array<std::string_view, 3> attributes{"Str", "Agi", "Int"};
  constexpr int most_levels = 100;
  if (details.hero_level > 1) script.call("SetHeroLevel({}, {}, false)", u, details.hero_level);
  for (size_t i = 0; i < attributes.size(); ++i) {
    if (details.attributes[i] > 0) script.call("SetHero{}({}, {}, true)", attributes[i], u, details.attributes[i]);
  }
  for (const Ability& ability : details.abilities) {
    for (int level = 0; level < std::min(ability.level, most_levels); ++level) {
      script.call("SelectHeroSkill({}, {})", u, script.id(letters_of(ability.id)));
    }
  }
}

void write_unit_state(ScriptWriter& script, std::string_view u, const Placement& placement, std::string_view on_death) {
  constexpr double camp_acquisition = 200;
  const UnitDetails& details = placement.details();
  if (placement.id.ends_with("gol")) script.call("SetResourceAmount({}, {})", u, placement.gold);
  if (placement.id[0] >= 'A' && placement.id[0] <= 'Z') write_hero(script, u, details);
  if (details.life >= 0) {
    script.call("SetUnitState({0}, UNIT_STATE_LIFE, {1} * GetUnitState({0}, UNIT_STATE_LIFE))", u,
                script_number(details.life / 100.0, 2));
  }
  if (details.mana >= 0) script.call("SetUnitState({}, UNIT_STATE_MANA, {})", u, details.mana);
  if (details.acquisition == UnitDetails::camp_range || details.acquisition >= 0) {
    script.call("SetUnitAcquireRange({}, {})", u,
                script_number(details.acquisition < 0 ? camp_acquisition : details.acquisition));
  }
  if (details.color >= 0) script.call("SetUnitColor({}, ConvertPlayerColor({}))", u, details.color);
  for (const CarriedItem& item : details.inventory) {
    script.call("UnitAddItemToSlotById({}, {}, {})", u, script.id(letters_of(item.id)), item.slot);
  }
  if (on_death.empty()) return;
  script.set("t", "CreateTrigger()");
  script.call("TriggerRegisterUnitEvent(t, {}, EVENT_UNIT_DEATH)", u);
  script.call("TriggerRegisterUnitEvent(t, {}, EVENT_UNIT_CHANGE_OWNER)", u);
  script.call("TriggerAddAction(t, {})", script.code(on_death));
}

void write_new_unit(ScriptWriter& script, const NewUnit& unit, std::string_view on_death, int most_players) {
  const Placement& placement = unit.placement;
  if (is_random(placement)) {
    write_random_choice(script, placement);
    script.begin_if(fmt::format("unitID {} -1", script.unequal()));
  }
  const std::string type = is_random(placement) ? "unitID" : script.id(placement.id);
  const std::string place = script_number(placement.position.x) + ", " + script_number(placement.position.y);
  if (unit.is_item && unit.variable.empty()) {
    script.call("CreateItem({}, {})", type, place);
  } else if (unit.is_item) {
    script.set(unit.variable, "CreateItem({}, {})", type, place);
  } else {
    const std::string u = unit.variable.empty() ? "u" : unit.variable;
    script.set(u, "CreateUnit({}, {}, {}, {})", owner_expression(placement.player, most_players), type, place,
               script_number(glm::degrees(double{placement.angle}), 3));
    write_unit_state(script, u, placement, on_death);
  }
  if (is_random(placement)) script.end_if();
}

}  // namespace

void ScriptWriter::local(std::string_view type, std::string_view name) {
  line("    local {}{}", is_lua() ? "" : fmt::format("{} ", type), name);
}

void ScriptWriter::begin(std::string_view function) {
  line("{}function {}{}", line_end_, function, is_lua() ? "()" : " takes nothing returns nothing");
}

std::string ScriptWriter::id(std::string_view letters) const {
  const auto is_plain = [](char c) { return (c >= '0' && c <= '9') || (to_lower(c) >= 'a' && to_lower(c) <= 'z'); };
  if (std::ranges::all_of(letters, is_plain)) {
    return is_lua() ? fmt::format("FourCC(\"{}\")", letters) : fmt::format("'{}'", letters);
  }
  uint32_t number = 0;
  for (const char letter : letters) number = number << 8 | static_cast<uint8_t>(letter);
  return std::to_string(static_cast<int32_t>(number));
}

std::string ScriptWriter::code(std::string_view function) const {
  return fmt::format("{}{}", is_lua() ? "" : "function ", function);
}

std::string script_number(double value, int decimals) {
  const bool is_zero = !std::isfinite(value) || std::abs(value) * std::pow(10, decimals) <= 0.5;
  return fmt::format("{:.{}f}", is_zero ? 0 : value, decimals);
}

std::string script_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += static_cast<uint8_t>(c) < ' ' ? ' ' : c;
  }
  return result + '"';
}

void write_player_slot(ScriptWriter& script, const Player& player, size_t location) {
  constexpr std::array<std::string_view, 4> races{"HUMAN", "ORC", "UNDEAD", "NIGHTELF"};
  const int number = player.number;
  script.call("DefineStartLocation({}, {}, {})", location, script_number(player.start.x),
              script_number(player.start.y));
  script.call("SetPlayerStartLocation(Player({}), {})", number, location);
  script.call("SetPlayerColor(Player({0}), ConvertPlayerColor({0}))", number);
  script.call("SetPlayerRacePreference(Player({}), RACE_PREF_{})", number, races[static_cast<size_t>(number) % 4]);
  script.call("SetPlayerRaceSelectable(Player({}), true)", number);
  script.call("SetPlayerController(Player({}), MAP_CONTROL_USER)", number);
  script.call("SetPlayerSlotAvailable(Player({}), MAP_CONTROL_USER)", number);
}

void write_unit_function(ScriptWriter& script, std::string_view name, std::span<const NewUnit> units,
                         int most_players) {
  std::vector<std::string> on_deaths;
  for (const NewUnit& unit : units) {
    on_deaths.push_back(unit.on_death);
    if (unit.placement.drops.empty() || unit.is_item) continue;
    on_deaths.back() = fmt::format("{}_{}_DropItems", name, on_deaths.size());
    write_drops(script, on_deaths.back(), unit.placement);
  }
  script.begin(name);
  script.local("unit", "u");
  script.local("integer", "unitID");
  script.local("trigger", "t");
  for (size_t i = 0; i < units.size(); ++i) write_new_unit(script, units[i], on_deaths[i], most_players);
  script.end();
}

}  // namespace orogen::wc3
