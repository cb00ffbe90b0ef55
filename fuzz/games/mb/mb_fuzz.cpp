#include "games/mb/check.h"
#include "games/mb/formats/obj.h"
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
  (void)mb::shape_waters(ground);
  Region region;
  mb::add_bridges(ground, module.parties, region);
}

void read_world_text(ByteView bytes) {
  mb::MapText text;
  mb::WorldMesh mesh = mb::read_map_text({bytes.begin(), bytes.end()}, "map.txt", text);
  if (!std::ranges::equal(mb::patch_map_text(text, mesh), bytes)) throw std::logic_error("an untouched map changed");
  use_world(mesh);
}

void read_world_obj(ByteView bytes) {
  Report report;
  const mb::WorldMesh mesh = mb::read_obj(bytes, "map.obj", ObjAxes::y_up, report);
  use_world(mesh);
  mb::WorldMesh raised = mesh;
  for (DVec3& vertex : raised.vertices) vertex.z += 1;
  const std::string text = decode_text(bytes);
  (void)mb::patch_obj(text, mesh, raised, ObjAxes::y_up);
  (void)mb::material_file_of(text);
}

const Registration map_text_target({"map_txt", read_world_text,
                                    [] { return std::vector<Bytes>{mb::write_map_text(small_world())}; }});
const Registration obj_target({"obj", read_world_obj, [] {
                                 return std::vector<Bytes>{
                                     to_bytes(mb::write_obj(small_world(), ObjAxes::y_up, "a.mtl"))};
                               }});
const Registration parties_target(
    {"parties", [](ByteView bytes) { use_world(small_world(), {mb::read_parties(bytes, "parties.txt")}); },
     [] {
       return std::vector<Bytes>{to_bytes(
           "partiesfile version 1\n1 1\n 1 0 0 p_a A_b 9216 0 0 3 0 0 0 0 0 5.0 2 5 2 5 2 0.0 1 4 2 0 0\n1.5\n")};
     }});
const Registration module_ini_target({"module_ini",
                                      [](ByteView bytes) { use_world(small_world(), {{}, mb::read_play_area(bytes)}); },
                                      [] {
                                        return std::vector<Bytes>{to_bytes(
                                            "map_min_x = -1 # west\nmap_max_x = 9\nmap_min_y = 0\nmap_max_y = 4.5\n")};
                                      }});

}  // namespace
}  // namespace orogen::fuzz
