// Fuzz targets for Warcraft III's files. What parses is also put to use, since a bad number often strikes later.
#include "games/question.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/save.h"
#include "games/wc3/edit/script_calls.h"
#include "games/wc3/map.h"
#include "games/wc3/stand_in.h"
#include "target.h"

namespace orogen::wc3 {
namespace {

using fuzz::Registration;

Bytes small_terrain(int version) {
  W3e terrain = blank_w3e({3, 3});
  terrain.version = version;
  terrain.ground_tiles = {"Ldrt"};
  terrain.cliff_tiles = {"CLdi"};
  terrain.at(1, 1) = {.flags = Corner::water_bit | Corner::ramp_bit, .cliff_and_layer = 1};
  return write_w3e(terrain);
}

// Opens, checks and edits a small map in which `bytes` is the member `name`, and works out what saving would write.
void use_member(std::string_view name, ByteView bytes) {
  std::map<GamePath, Bytes> members{
      {member::terrain, small_terrain(11)},
      {member::info, write_w3i({.players = {{0}}})},
      {member::units, write_units({{{.id = "hfoo"}, {.id = "ngol", .serial = 1}}}, true)}};
  members[name].assign(bytes.begin(), bytes.end());
  Report report;
  const Version opened = open_version(Form::archive, "fuzz", memory_archive("fuzz", members), {}, report);
  MapRef map = make_map(opened);
  fuzz::question(*map);
  (void)opened.document->types(report).find("B000");
  bake_shadows(opened.ground.land);
  script_skeleton(as_text(bytes), language_of(name));

  map = map->with({Layer::height, constant_field(1.0), constant_field(0.5)}, report)->reoriented(quarter_turn, report);
  ObjectChanges changes{.added = map->objects(report)};
  if (!changes.added.empty()) changes.removed.push_back(changes.added[0].id);
  if (!changes.added.empty()) changes.added.push_back(object_from(List::units, {.id = "sloc"}, 12));
  map = map->with_objects(changes, report);
  for (const auto& [each, follower] : opened.members->followers) member_of(*version_of(*map), each, report);
}

// One region or camera, whose numbers and texts are all zero.
std::vector<Bytes> one_record(size_t size) {
  Writer writer;
  writer.array(std::array{5, 1});
  writer.zeros(size);
  return {writer.take()};
}

std::vector<Bytes> jass_seeds() {
  return {to_bytes(
      "function CreateAllUnits takes nothing returns nothing\n set u=CreateUnit(p,'hfoo',- 0.,$0,0)\n"
      " set t=CreateTrigger()\n call A(t,u) // a\nendfunction\nfunction main takes nothing returns nothing\n"
      " call SetCameraBounds(1+GetCameraMargin(A),2,3,4,5,6,7,8)\n set r=Rect(1,2,3,4)\n call InitBlizzard()\n"
      "endfunction\nfunction config takes nothing returns nothing\n call DefineStartLocation(0,0,0)\nendfunction")};
}

std::vector<Bytes> lua_seeds() {
  return {
      to_bytes("--[==[ a ]==]\nfunction main()\n if a then u = CreateUnit(p, FourCC(\"hfoo\"), 0, 0, 0) end\n"
               " CreateDestructableZ(1, 0, 0, 0, 0, 1, 0)\nend\nfunction config() SetPlayers(1) end")};
}

Registration member_target(std::string target, std::string_view name, std::function<std::vector<Bytes>()> seeds) {
  return Registration({std::move(target), [name](ByteView bytes) { use_member(name, bytes); }, std::move(seeds)});
}

Placements one_of_each() { return {{{.id = "LTlt"}}, {{"YCr2"}}}; }

std::vector<Bytes> info_seeds() {
  W3i info{.name = "TRIGSTR_1", .flags = W3i::melee_flag, .players = {{0}, {1}}};
  std::vector<Bytes> seeds{write_w3i(info)};
  info.version = w3i_reign_of_chaos;
  seeds.push_back(write_w3i(info));
  return seeds;
}

std::vector<Bytes> object_seeds() {
  Writer writer;
  writer.array(std::array{3, 0, 1});
  writer.tag("LTltB000");
  writer.array(std::array{1, 0, 1});
  writer.tag("bvar");
  writer.array(std::array{0, 3, 0});
  return {writer.take()};
}

void use_model(ByteView bytes) {
  Report report;
  const Assets assets(nullptr, 'L', {}, report);
  static const TextureRef cliff = make_texture({.name = "cliff"});
  ModelLibrary(assets).convert(read_mdx(bytes, "fuzz"), "fuzz", {cliff}, report);
}

std::vector<Bytes> model_seeds() {
  std::vector<Bytes> seeds;
  Mdx model = stand_in::cliff("AABB", 0);
  for (const int version : {800, 1000, 1100}) {
    model.version = version;
    seeds.push_back(stand_in::mdx(model));
  }
  return seeds;
}

const std::array wc3_targets{
    member_target("w3e", member::terrain, [] { return std::vector<Bytes>{small_terrain(11), small_terrain(12)}; }),
    member_target("w3i", member::info, info_seeds),
    member_target(
        "doo", member::doodads,
        [] { return std::vector<Bytes>{write_doodads(one_of_each(), true), write_doodads(one_of_each(), false)}; }),
    member_target(
        "units", member::units,
        [] { return std::vector<Bytes>{write_units(one_of_each(), true), write_units(one_of_each(), false)}; }),
    member_target("wpm", member::pathing, [] { return std::vector<Bytes>{write_pathing(Samples({3, 3}))}; }),
    member_target("w3r", member::regions, [] { return one_record(30); }),
    member_target("w3c", member::cameras, [] { return one_record(41); }),
    member_target("mmp", member::icons, [] { return one_record(16); }),
    member_target("jass", "war3map.j", jass_seeds),
    member_target("lua", "war3map.lua", lua_seeds),
    member_target("w3b", "war3map.w3b", object_seeds),
    member_target("skins", "Doodads/DoodadSkins.txt",
                  [] { return std::vector<Bytes>{to_bytes("[B000]\nfile=a\nnumVar=2\n")}; }),
    member_target("slk", "TerrainArt/Water.slk",
                  [] {
                    return std::vector<Bytes>{
                        stand_in::slk({"waterID height numTex cells Smin_A shoreSFile", "LSha -1 2 2 9 a"})};
                  }),
    Registration({"wts", [](ByteView bytes) { resolve_string("TRIGSTR_1", as_text(bytes)); },
                  [] { return std::vector<Bytes>{to_bytes("STRING 1\n{\nName\n}\n")}; }}),
    Registration({"mdx", use_model, model_seeds}),
};

}  // namespace
}  // namespace orogen::wc3
