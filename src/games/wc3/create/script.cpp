#include "games/wc3/create/script.h"

#include "games/wc3/edit/script_calls.h"
#include "games/wc3/formats/tilesets.h"

namespace orogen::wc3 {
namespace {

constexpr std::array<std::string_view, 8> melee_actions{
    "MeleeStartingVisibility", "MeleeStartingHeroLimit", "MeleeGrantHeroItems", "MeleeStartingResources",
    "MeleeClearExcessUnits",   "MeleeStartingUnits",     "MeleeStartingAI",     "MeleeInitVictoryDefeat"};

void write_main(ScriptWriter& jass, const W3i& info) {
  const Tileset& tileset = tileset_or_default(info.tileset);
  const std::array<Vec2, 4>& bounds = info.camera_bounds;
  jass.begin("main");
  jass.line("    local trigger melee = CreateTrigger()");
  jass.call("SetCameraBounds({:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f})", bounds[0].x, bounds[0].y,
            bounds[1].x, bounds[1].y, bounds[2].x, bounds[2].y, bounds[3].x, bounds[3].y);
  const auto light = [&](std::string_view of) {
    return script_string(fmt::format(R"(Environment\DNC\DNC{0}\DNC{0}{1}\DNC{0}{1}.mdl)", tileset.lighting, of));
  };
  jass.call("SetDayNightModels({}, {})", light("Terrain"), light("Unit"));
  if (info.version >= w3i_frozen_throne) jass.call(R"(NewSoundEnvironment("Default"))");
  jass.call(R"(SetAmbientDaySound("{}Day"))", tileset.ambience);
  jass.call(R"(SetAmbientNightSound("{}Night"))", tileset.ambience);
  jass.call(R"(SetMapMusic("Music", true, 0))");
  jass.call("CreateAllUnits()");
  jass.call("InitBlizzard()");
  jass.call("TriggerAddAction(melee, function StartMelee)");
  jass.call("ConditionalTriggerExecute(melee)");
  jass.end();
}

void write_config(ScriptWriter& jass, const W3i& info) {
  jass.begin("config");
  jass.call("SetMapName({})", script_string(info.name));
  jass.call("SetMapDescription({})", script_string(info.description));
  jass.call("SetPlayers({})", info.players.size());
  jass.call("SetTeams({})", info.players.size());
  jass.call("SetGamePlacement(MAP_PLACEMENT_TEAMS_TOGETHER)");
  for (size_t i = 0; i < info.players.size(); ++i) write_player_slot(jass, info.players[i], i);
  jass.call("InitGenericPlayerSlots()");
  jass.end();
}

}  // namespace

std::vector<NewUnit> scripted_units(std::span<const Placement> units) {
  std::vector<NewUnit> scripted;
  for (const Placement& unit : units) {
    if (unit.id != start_location) scripted.push_back({.placement = unit, .is_item = is_item_by_form(unit.id)});
  }
  return scripted;
}

std::string write_script(const W3i& info, std::span<const Placement> mines, std::span<const NewUnit> others) {
  ScriptWriter jass;
  jass.line("globals\r\nendglobals");
  if (!others.empty()) write_unit_function(jass, added_units_function, others, info.most_players());
  jass.begin("CreateAllUnits");
  if (!others.empty()) jass.call("{}()", added_units_function);
  for (const Placement& mine : mines) {
    jass.call("SetResourceAmount(CreateUnit(Player(PLAYER_NEUTRAL_PASSIVE), '{}', {:.1f}, {:.1f}, 270.0), {})", mine.id,
              mine.position.x, mine.position.y, mine.gold);
  }
  jass.end();
  jass.begin("StartMelee");
  for (const std::string_view action : melee_actions) jass.call("{}()", action);
  jass.end();
  write_main(jass, info);
  write_config(jass, info);
  return jass.take();
}

Bytes write_triggers(bool expansion) {
  constexpr int event = 0;
  constexpr int action = 2;
  Writer writer;
  const auto expansion_field = [&] { writer.zeros(expansion ? 4 : 0); };
  const auto write_step = [&](int kind, std::string_view name) {
    writer.i32(kind);
    writer.c_string(name);
    writer.i32(1);      // Enabled.
    expansion_field();  // Nested steps.
  };
  writer.tag("WTG!");
  writer.array(std::array{expansion ? 7 : 4, 1, 0});  // The version, and one category, number 0.
  writer.c_string("Initialization");
  expansion_field();                                  // Not a comment.
  writer.array(std::array{expansion ? 2 : 1, 0, 1});  // The variables' version, no variables, one trigger.
  writer.c_string("Melee Initialization");
  writer.c_string("");
  expansion_field();                        // Not a comment.
  writer.array(std::array{1, 0, 0, 0, 0});  // Enabled, in category 0.
  writer.u32(melee_actions.size() + 1);
  write_step(event, "MapInitializationEvent");
  for (const std::string_view name : melee_actions) write_step(action, name);
  return writer.take();
}

Bytes write_custom_triggers(bool expansion) {
  Writer writer;
  writer.i32(expansion ? 1 : 0);
  writer.zeros(expansion ? 5 : 0);  // The map's own code and its comment.
  writer.array(std::array{1, 0});   // One trigger, with no text.
  return writer.take();
}

}  // namespace orogen::wc3
