#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/script_calls.h"
#include "games/wc3/edit/script_writer.h"
#include "games/wc3/fixtures.h"
#include "games/wc3/map.h"

namespace orogen::wc3 {
namespace {

using testing::Not;

constexpr std::string_view editor_jass = R"(function Own takes nothing returns nothing
    call CreateUnit(p, 'nogr', 100.0, 200.0, 0) // CreateUnit(p, 'nogr', 100.0, 200.0, 0)
    set r = Rect(1, 2, 3, 4)
endfunction
function CreateNeutralHostile takes nothing returns nothing
    set u=BlzCreateUnitWithSkin(p, 'nogr', 100.0, 200.0, 30.000, 'nogr')
    call SetUnitAcquireRange(u, 200.0)
    set t=CreateTrigger()
    call TriggerRegisterUnitEvent(t, u, EVENT_UNIT_DEATH)
    call TriggerAddAction(t, function Unit000001_DropItems)
    set gg_unit_nftr_0002 = CreateUnit( p, 'nftr', - 300.5, 0.0, 90.000 )
    call SetUnitColor( gg_unit_nftr_0002, ConvertPlayerColor(1) )
endfunction
function CreateAllDestructables takes nothing returns nothing
    set gg_dest_LTlt_0000 = CreateDestructableZ( 'LTlt', 640.0, 0.0, 128.0, 270.000, 1.000, 0 )
endfunction
function CreateRegions takes nothing returns nothing
    set gg_rct_A=Rect(-512., 64., $100, 128.)
endfunction
function main takes nothing returns nothing
    call CreateNeutralHostile()
    call InitBlizzard()
endfunction
)";

constexpr std::string_view editor_lua = R"(--[[ function main() ]]
function CreateNeutralHostile()
if true then print("end") end
u = BlzCreateUnitWithSkin(p, FourCC("nogr"), 100.0, 200.0, 30.000, FourCC("nogr"))
SetUnitAcquireRange(u, 200.0)
end
function CreateCameras()
CameraSetupSetField(gg_cam_A, CAMERA_FIELD_ROTATION, 80.0, 0.0)
CameraSetupSetDestPosition(gg_cam_A, 10.0, 20.0, 0.0)
end
function main()
SetCameraBounds(-3328.0 + GetCameraMargin(L), -3584.0 + GetCameraMargin(B), 3328.0 - GetCameraMargin(R), 3072.0 - GetCameraMargin(T), -3328.0 + GetCameraMargin(L), 3072.0 - GetCameraMargin(T), 3328.0 - GetCameraMargin(R), -3584.0 + GetCameraMargin(B))
InitBlizzard()
end
)";

class Scripts : public MapTest {
 protected:
  MapRef scripted(const std::string& name, std::string_view script) {
    const Placements units{{{.id = "nogr",
                             .position = {100.03, 200, 128},
                             .angle = pi / 6,
                             .player = 12,
                             .serial = 1,
                             .drops = {{{{'Y', 'i', 'I', '2'}, 60}}}},
                            {.id = "nftr", .position = {-300.5, 0, 128}, .angle = pi / 2, .player = 12, .serial = 2}}};
    const Placements doodads{{{.id = "LTlt", .position = {640, 0, 128}, .angle = facing_south, .flags = 4}}};
    return with_members(meadow(),
                        {{name, to_bytes(script)},
                         {"war3mapUnits.doo", write_units(units, true)},
                         {"war3map.doo", write_doodads(doodads, true)}},
                        {"war3map.j"});
  }
  static std::string replaced(std::string_view text, std::string_view old, std::string_view now) {
    std::string result(text);
    return result.replace(result.find(old), old.size(), now);
  }
  // How often the script creates each type at each place, to one decimal.
  static std::multiset<std::string> creations(std::string_view script, Language language) {
    std::multiset<std::string> all;
    for (const ScriptCall& call : ScriptOutline(script, language, [](std::string_view name) {
                                    return find_placing_call(name) != nullptr;
                                  }).calls) {
      const PlacingCall& placing = *find_placing_call(call.name);
      if (placing.makes == PlacingCall::Makes::nothing || !is_unit_function(call.caller)) continue;
      all.insert(fmt::format("{} {:.1f} {:.1f}", literal_id(call.arguments.at(placing.type)).value_or("?"),
                             literal_number(call.arguments.at(placing.x)).value(),
                             literal_number(call.arguments.at(placing.x + 1)).value()));
    }
    return all;
  }
};

TEST_F(Scripts, AMovedUnitChangesOnlyItsNumbersAndHandWrittenCodeStays) {
  for (const char* name : {"war3map.j", "scripts/war3map.j"}) {
    const MapRef moved = with_moved(scripted(name, editor_jass), "unit-1", {-64, 200});
    EXPECT_EQ(saved_text(moved, name), replaced(editor_jass, "100.0, 200.0, 30", "-64.0, 200.0, 30"));
  }
  EXPECT_THAT(warnings_of(report, "hand_written_coordinates"), HasSubstr("scripts/war3map.j"));
}

TEST_F(Scripts, ARemovedUnitTakesItsOwnLinesAlong) {
  const MapRef map = scripted("war3map.j", editor_jass);
  const size_t first = editor_jass.find("    set u=");
  const std::string_view block = editor_jass.substr(first, editor_jass.find("    set gg_unit") - first);
  EXPECT_EQ(saved_text(map->with_objects({.removed = {"unit-1"}}, report), "war3map.j"),
            replaced(editor_jass, block, ""));
  EXPECT_THAT(saved_text(map->with_objects({.removed = {"unit-2"}}, report), "war3map.j"), Not(HasSubstr("nftr")));
  EXPECT_THAT(warnings_of(report, "script_refers"), HasSubstr("gg_unit_nftr_0002"));
}

TEST_F(Scripts, ACopyIsCreatedWithItsDropsBeforeTheGameStarts) {
  for (const auto& [name, script] : {std::pair{"war3map.j", editor_jass}, {"war3map.lua", editor_lua}}) {
    const MapRef map = scripted(name, script);
    const Object copy = moved(map->find_object("unit-1", report).value(), Motion::shifting({28, 0}));
    const MapRef more = reopened(map->with_objects({.added = {copy}}, report));
    const std::string text = saved_text(more, name);
    EXPECT_TRUE(creations(text, language_of(name)).contains("nogr 128.0 200.0")) << text;
    EXPECT_THAT(text, HasSubstr("CreateUnit(Player(PLAYER_NEUTRAL_AGGRESSIVE), "));
    EXPECT_THAT(text, HasSubstr("RandomDistAddItem(ChooseRandomItemEx(ITEM_TYPE_PERMANENT, 2), 60)"));
    EXPECT_THAT(text, HasSubstr("RandomDistAddItem(-1, 40)"));
    EXPECT_THAT(text, testing::ContainsRegex("CreateAddedUnits\\(\\)\n[ a-z]*InitBlizzard"));
    EXPECT_EQ(text.find("endfunction") == std::string::npos, language_of(name) == Language::lua);
    EXPECT_EQ(script_skeleton(text, language_of(name)), script_skeleton(script, language_of(name)));
    // What was added can be removed, and a second addition gets a function of its own.
    const std::string later =
        saved_text(with_placed(more->with_objects({.removed = {"unit-3"}}, report), "ngol", {0, 0}), name);
    EXPECT_THAT(later, Not(HasSubstr("TriggerRegisterUnitEvent(t, u, EVENT_UNIT_CHANGE_OWNER)")));
    EXPECT_THAT(later, HasSubstr("function CreateAddedUnits2"));
    EXPECT_THAT(later, HasSubstr("SetResourceAmount(u, 12500)"));
  }
}

TEST_F(Scripts, AUnitThatOnlyGotAnotherIdKeepsItsLineAndItsGlobal) {
  const MapRef map = scripted("war3map.j", editor_jass);
  Object usurper = object_at(map, "ntav", {0, 512});
  usurper.id = "unit-2";
  const ObjectChanges changes{.removed = {"unit-2"}, .added = {usurper, map->find_object("unit-2", report).value()}};
  const std::string text = saved_text(map->with_objects(changes, report), "war3map.j");
  EXPECT_THAT(text, testing::StartsWith(editor_jass.substr(0, editor_jass.find("function main"))));
  EXPECT_EQ(creations(text, Language::jass),
            (std::multiset<std::string>{"nftr -300.5 0.0", "nogr 100.0 200.0", "ntav 0.0 512.0"}));
}

TEST_F(Scripts, ATurnMovesUnitsRegionsCamerasAndBounds) {
  const std::string jass =
      saved_text(scripted("war3map.j", editor_jass)->reoriented(quarter_turn, report), "war3map.j");
  EXPECT_THAT(jass, HasSubstr("'nogr', -200.0, 100.0, 120.000, 'nogr'"));
  EXPECT_THAT(jass, HasSubstr("Rect(-128.0, -512.0, -64.0, 256.0)"));
  EXPECT_THAT(jass, HasSubstr("'LTlt', 0.0, 640.0, 128.0, 0.000, 1.000"));
  EXPECT_THAT(jass, testing::StartsWith(editor_jass.substr(0, editor_jass.find("function CreateNeutral"))));
  const std::string lua =
      saved_text(scripted("war3map.lua", editor_lua)->reoriented(quarter_turn, report), "war3map.lua");
  EXPECT_THAT(lua, HasSubstr("CAMERA_FIELD_ROTATION, 170.0, 0.0"));
  EXPECT_THAT(lua, HasSubstr("gg_cam_A, -20.0, 10.0, 0.0"));
  EXPECT_THAT(
      lua,
      HasSubstr("(-3072.0 + GetCameraMargin(L), -3328.0 + GetCameraMargin(B), 3584.0 - GetCameraMargin(R), 3328.0 - "));
}

TEST_F(Scripts, ADestructableThatTheScriptCreatesFollowsTheGround) {
  const MapRef raised =
      scripted("war3map.j", editor_jass)->with(setting(Layer::height, 2, constant_field(1.0)), report);
  EXPECT_EQ(saved_text(raised, "war3map.j"), replaced(editor_jass, "0.0, 128.0, 270", "0.0, 256.0, 270"));
}

TEST_F(Scripts, AUnitThatSharesItsLineBecomesNilAndOneWithNoLineIsAWarning) {
  const MapRef map = scripted("war3map.lua", "function a() u = CreateUnit(p, 1852794738, 100.0, 200.0, 30) b(u) end");
  EXPECT_EQ(saved_text(map->with_objects({.removed = {"unit-1", "unit-2"}}, report), "war3map.lua"),
            "function a() u = nil b(u) end");
  EXPECT_THAT(warnings_of(report, "script_not_updated"), HasSubstr("creates 1 of"));
}

TEST_F(Scripts, AStartMovesItsPlayerAndItsIconAndANewOneAddsAPlayer) {
  const MapRef map = meadow();
  const MapRef moved = reopened(with_moved(map, named(map, "sloc").at(1).id, {0, -256}));
  EXPECT_EQ(version_of(*moved)->info->players.at(1).start, Vec2(0, -256));
  EXPECT_THAT(saved_text(moved, "war3map.j"), HasSubstr("DefineStartLocation(1, 0.0, -256.0)"));
  const Bytes icons = saved(moved).at(member::icons);
  EXPECT_EQ(Reader(ByteView(icons).last(16), "").read<glm::ivec3>(), glm::ivec3(2, 128, 128));
  EXPECT_EQ(icons.size(), 8U + 4 * 16);

  const MapRef three = reopened(with_placed(moved, "start", {512, 512}));
  EXPECT_EQ(version_of(*three)->info->players.at(2), (Player{2, true, {512, 512}}));
  EXPECT_THAT(saved_text(three, "war3map.j"),
              testing::AllOf(HasSubstr("SetPlayers(3)"), HasSubstr("DefineStartLocation(2, 512.0, 512.0)")));
  // As symmetrize does it.
  const Object copy = orogen::moved(named(map, "sloc").at(0), Motion::turning(180));
  const MapRef fair = reopened(map->with_objects({.removed = {named(map, "sloc").at(1).id}, .added = {copy}}, report));
  ASSERT_EQ(version_of(*fair)->info->players.size(), 2U);
  EXPECT_EQ(version_of(*fair)->info->players[1].start, -version_of(*fair)->info->players[0].start);
  EXPECT_EQ(saved(fair).at(member::icons).size(), icons.size());
  EXPECT_EQ(warnings_of(report, "start_kept"), "");
}

TEST_F(Scripts, AnIdStaysTextWhateverItHolds) {
  EXPECT_EQ(ScriptWriter().id("a')\n"), "1629956362");
  EXPECT_EQ(script_number(-0.04), "0.0");
  EXPECT_EQ(script_number(no_number), "0.0");
}

TEST_F(Scripts, OnRealMapsTheScriptCreatesExactlyTheUnitsThatAreLeft) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& [path, name] : {std::pair{"wc3/maps/ponds.w3x", "war3map.j"},
                                   {"wc3/maps/justice.w3x", "war3map.j"},
                                   {"wc3-melee/white_shore.w3x", "war3map.lua"}}) {
    const MapRef map = open_map(test::corpus() / path, report)->reoriented(quarter_turn, report);
    ObjectChanges changes;
    for (const Object& unit : map->objects(report)) {
      if (unit.kind != ObjectKind::unit) continue;
      const uint32_t lot = record_of(unit).number % 4;
      if (lot == 0) changes.removed.push_back(unit.id);
      if (lot == 1) changes.changed.push_back(moved(unit, Motion::shifting({64, 0})));
      if (lot == 2) changes.added.push_back(moved(unit, Motion::shifting({0, 64})));
    }
    const MapRef edited = reopened(map->with_objects(changes, report));
    std::multiset<std::string> wanted;
    for (const Object& unit : edited->objects(report)) {
      if (unit.kind != ObjectKind::unit) continue;
      wanted.insert(
          fmt::format("{} {} {}", unit.name, script_number(unit.position[0]), script_number(unit.position[1])));
    }
    EXPECT_GT(wanted.size(), 50U);
    EXPECT_EQ(creations(as_text(*edited->container()->read(name)), language_of(name)), wanted) << path;
  }
  EXPECT_EQ(warnings_of(report, "script_not_updated"), "");
}

}  // namespace
}  // namespace orogen::wc3
