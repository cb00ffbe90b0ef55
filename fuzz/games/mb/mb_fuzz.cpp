#include "games/mb/check.h"
#include "games/mb/codes.h"
#include "games/mb/edit/edits.h"
#include "games/mb/edit/versions.h"
#include "games/mb/formats/obj.h"
#include "games/mb/formats/party_source.h"
#include "games/mb/scene/build.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

mb::WorldMesh small_world() {
  mb::WorldMesh mesh{{{0, 0, 0}, {4, 0, 0.5}, {4, 4, 1}, {0, 4, 0}, {8, 2, 0}}};
  mesh.add_face(11, std::array<uint32_t, 4>{0, 1, 2, 3});
  mesh.add_face(7, std::array<uint32_t, 3>{1, 4, 2});
  return mesh;
}

void use_world(const mb::WorldMesh& mesh, const mb::Module& module = {}) {
  const mb::Ground ground(mesh);
  (void)mb::check_file(mesh, nullptr, "map.txt");
  (void)mb::check_play(ground, module, "map.txt");
  mb::TileFaces faces{ground.triangles_in({ground.plan()})};
  const mb::ShoreDistances shore = mb::shore_distances(ground);
  (void)mb::shape_waters(ground, shore, faces);
  (void)mb::trace_rim(ground, shore, faces.own);
  std::erase_if(faces.own, [&](uint32_t triangle) { return ground.code(triangle) != mb::bridge; });
  Region region;
  for (const DVec2 crossing : mb::find_crossings(ground, faces.own, module.parties))
    mb::add_bridge(ground, crossing, region);
}

// With a round lake cut into its middle, and then mirrored.
mb::WorldMesh reworked(const mb::WorldMesh& mesh) {
  mb::Ground ground(mesh);
  const mb::Grid grid(ground.plan(), 1);
  const Extent all = Extent::of(grid.cells);
  const auto disc = [=](DVec2 at) { return glm::distance(at, all.middle()) < all.size().x / 4 ? 1.0 : 0.0; };
  Report report;
  const Edit lake{Layer::liquid, constant_field(LiquidFill::of(LiquidKind::water, 2)), field_by_point(disc)};
  mb::apply_edit(ground, grid, lake, report);
  return mb::moved_ground(ground, mirror_x.motion().about(ground.plan().middle())).whole();
}

// What was written must be read again, with as many faces.
void expect_faces(const std::function<mb::WorldMesh()>& read, size_t count) {
  try {
    if (read().faces.size() == count) return;
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
  throw std::logic_error("an edited map lost faces");
}

void read_world_text(ByteView bytes) {
  mb::MapText text;
  mb::WorldMesh mesh = mb::read_map_text({bytes.begin(), bytes.end()}, "map.txt", text);
  if (!std::ranges::equal(mb::patch_map_text(text, mesh), bytes)) throw std::logic_error("an untouched map changed");
  use_world(mesh);
  const mb::WorldMesh changed = reworked(mesh);
  mb::MapText again;
  expect_faces([&] { return mb::read_map_text(mb::patch_map_text(text, changed), "map.txt", again); },
               changed.faces.size());
}

void read_world_obj(ByteView bytes) {
  Report report;
  const std::string text = decode_text(bytes);
  const mb::WorldMesh mesh = mb::read_obj(text, "map.obj", ObjAxes::y_up, report);
  use_world(mesh);
  if (mb::patch_obj(text, mesh, ObjAxes::y_up).text != text) throw std::logic_error("an untouched map changed");
  (void)mb::patch_obj(text, reworked(mesh), ObjAxes::y_up);
  (void)mb::material_file_of(text);
}

void read_world_parties(ByteView bytes) {
  std::vector<mb::Party> parties = mb::read_parties(bytes, "parties.txt");
  use_world(small_world(), {parties});
  if (!std::ranges::equal(mb::patch_parties(bytes, parties), bytes))
    throw std::logic_error("untouched parties changed");
  for (mb::Party& party : parties) party = {.position = {1, 2}, .yaw = 90};
  (void)mb::patch_parties(bytes, parties);
}

void patch_world_party_source(ByteView bytes) {
  const std::string source(bytes.begin(), bytes.end());
  const std::vector<mb::Party> before{{.id = "p_inn", .position = {1, 2}}, {.id = "p_camp", .number = 1}};
  Report report;
  if (mb::patch_party_source(source, "parties.py", before, before, report) != source)
    throw std::logic_error("the source of untouched parties changed");
  std::vector<mb::Party> after = before;
  for (mb::Party& party : after) {
    party.position = {-9.25, 30};
    party.yaw = 45;
  }
  (void)mb::patch_party_source(source, "parties.py", before, after, report);
}

void read_world_settings(ByteView bytes) {
  use_world(small_world(), {{}, mb::read_play_area(bytes)});
  (void)mb::patch_play_area(bytes, {-1, -2, 3.5, 4});
}

const Registration map_text_target({"map_txt", read_world_text,
                                    [] { return std::vector<Bytes>{mb::write_map_text(small_world())}; }});
const Registration obj_target({"obj", read_world_obj, [] {
                                 return std::vector<Bytes>{
                                     to_bytes(mb::write_obj(small_world(), ObjAxes::y_up, "a.mtl"))};
                               }});
const Registration parties_target(
    {"parties", read_world_parties, [] {
       return std::vector<Bytes>{to_bytes(
           "partiesfile version 1\n1 1\n 1 0 0 p_a A_b 9216 0 0 3 0 0 0 0 0 5.0 2 5 2 5 2 0.0 1 4 2 0 0\n1.5\n")};
     }});
const Registration party_source_target({"party_source", patch_world_party_source, [] {
                                          return std::vector<Bytes>{to_bytes(
                                              "parties = [('inn','Inn',a|b,0,0,0,0,0,0,(1, 2),[(c,1,0)], 170), # (x\n"
                                              "  (\"camp\",\"A \\\" camp\",0,0,0,0,0,0,0,(0.0,-0),[])]\n")};
                                        }});
const Registration module_ini_target({"module_ini", read_world_settings, [] {
                                        return std::vector<Bytes>{to_bytes(
                                            "map_min_x = -1 # west\nmap_max_x = 9\nmap_min_y = 0\nmap_max_y = 4.5\n")};
                                      }});

}  // namespace
}  // namespace orogen::fuzz
