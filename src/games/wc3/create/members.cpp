#include "games/wc3/create/members.h"

#include "games/wc3/create/script.h"
#include "games/wc3/edit/minimap.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/save.h"
#include "image/blp.h"
#include "image/tga.h"

namespace orogen::wc3 {

W3i blank_info(const W3eHeader& terrain, const Margins& margins) {
  const glm::ivec2 first(margins.left, margins.bottom);
  const glm::ivec2 last(terrain.cells.width - margins.right, terrain.cells.height - margins.top);
  constexpr uint32_t editor_flags = 0x9C10;  // Dimmed rather than black mask, and waves on all shores.
  W3i info{.description = "Made with Orogen.",
           .margins = margins,
           .playable = last - first,
           .flags = editor_flags | W3i::melee_flag,
           .tileset = terrain.tileset};
  info.set_camera_bounds(terrain.to_world(first) + camera_inset, terrain.to_world(last) - camera_inset);
  return info;
}

std::vector<NewMember> new_members(const NewMap& map) {
  const bool expansion = map.info.version >= w3i_frozen_throne;
  const Ground& ground = map.ground;
  return {
      {"war3map.w3e", write_w3e(ground.land.to_w3e())},
      {"war3map.w3i", write_w3i(map.info)},
      {"war3map.wtg", write_triggers(expansion)},
      {"war3map.wct", write_custom_triggers(expansion)},
      {"war3map.wts", to_bytes("STRING 0\r\n{\r\nMade with Orogen.\r\n}\r\n")},
      {"war3map.j", to_bytes(map.script)},
      {"war3map.shd", bake_shadows(ground.land).bytes},
      {"war3mapMap.blp", encode_blp1(draw_minimap(ground, map.info.margins, map.doodads.placed), 90)},
      {"war3map.mmp", write_minimap_icons(ground, map.info.margins, map.units.placed)},
      {"war3map.wpm", write_pathing(map.pathing)},
      {"war3map.doo", write_doodads(map.doodads, expansion)},
      {"war3mapUnits.doo", write_units(map.units, expansion)},
      {"war3map.w3r", {5, 0, 0, 0, 0, 0, 0, 0}},  // A version, and no regions.
      {"war3map.w3c", Bytes(8)},                  // The same for cameras.
  };
}

std::vector<NewMember> preview_members(const NewMap& map) {
  constexpr const char* name = "war3mapPreview.tga";
  constexpr uint8_t full_path = 13;
  Image preview = draw_minimap(map.ground, map.info.margins, map.doodads.placed);
  draw_minimap_icons(preview, map.ground, map.info.margins, map.units.placed);
  Writer imports;
  imports.array(std::array{1, 1});  // The version, and one file.
  imports.u8(full_path);
  imports.c_string(name);
  return {{name, encode_tga(preview, true)}, {"war3map.imp", imports.take()}};
}

void renew_members(Version& version) {
  NewMap map{version.ground.focused(),
             *version.info,
             placements_of(version, List::doodads),
             placements_of(version, List::units),
             "",
             bake_pathing(version.ground)};
  map.script = write_script(map.info, {}, scripted_units(map.units.placed));
  const auto members = std::make_shared<Members>(*version.members);
  const auto contents = std::make_shared<Contents>(version);
  members->doodad_layout = members->unit_layout = classic_layout(true);
  members->followers.clear();
  std::vector<NewMember> all = new_members(map);
  if (version.document->original("war3mapPreview.tga")) all.push_back(preview_members(map)[0]);
  for (NewMember& one : all) {
    const std::vector<std::string_view> names = worked_out_names();
    const auto followed = std::ranges::find(names, one.name);
    if (one.name == member::terrain || one.name == "war3map.wts") continue;
    members->dropped.erase(one.name);
    if (followed == names.end()) {
      members->taken[one.name] = one;
      continue;
    }
    members->followers[*followed] = {.file = std::make_shared<File>(File{std::move(one.bytes), one.name}),
                                     .true_of = contents,
                                     .kept = map.ground.frame().motion()(Extent::of(map.ground.land.cells()))};
  }
  version.members = members;
}

}  // namespace orogen::wc3
