#include "games/q3/gather.h"
#include "games/q3/map.h"
#include "games/q3/sample_level.h"
#include "games/q3/scene/build_material.h"
#include "games/question.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

constexpr std::string_view quake_script = R"(wall
{
 q3map_surfacelight 100
 deformVertexes wave 100 sin 0 1 0 1
 { map $lightmap rgbGen const ( 1 0.5 0 ) }
 { animMap 2 i.tga i.tga
   blendFunc GL_DST_COLOR GL_ONE alphaFunc GE128 tcGen vector ( 1 0 0 ) ( 0 1 0 )
   tcMod stretch square 1 1 0 1
   alphaGen portal 9 }
}
sprite { deformVertexes autosprite2 { videoMap a.roq rgbGen lightingDiffuse } }
sky { skyParms i 512 - /* clouds */ { clampMap i } }
mist { surfaceparm fog fogParms ( 1 1 1 ) 100
}
)";

constexpr std::string_view qfusion_script = R"(t
{
 skyParmsSides i rt rt rt i - 512 -
 if ! deluxe || maxTextureSize >= 2
 { $2 $1 i - i
 }
 endif
 { cubemap i
   rgbGen colorWave 1 1 1 distanceramp 0 1 10 20 }
 { celshade i i
 }
}
a { template t i material
}
)";

void build_every_shader(ByteView bytes) {
  const Vfs data = test::game_files(
      {{"scripts/a.shader", Bytes(bytes.begin(), bytes.end())}, {"i.tga", test::plain_tga(Rgba(9), 1)}});
  for (const ShaderDialect dialect : {ShaderDialect::q3, ShaderDialect::qfusion}) {
    const q3::ScriptIndex index(data, dialect);
    const q3::Rules rules{.qfusion = index.is_qfusion()};
    Report report;
    for (const auto& [name, definitions] : index.all()) {
      const q3::Shader shader = q3::find_shader(name, index, data, rules);
      q3::report_problems(shader, report);
      (void)describe(shader.script);
      (void)q3::preview_material(shader, data, rules, report);
    }
  }
}

void use_whole_level(ByteView bytes) {
  static const Vfs data =
      test::game_files({{"scripts/a.shader", to_bytes(quake_script)}, {"i.tga", test::plain_tga(Rgba(9), 1)}});
  Report report;
  const MapRef map = q3::make_map(
      q3::load_level("a", {Bytes(bytes.begin(), bytes.end()), "a.bsp"}, data, ShaderDialect::guess, report), {}, {});
  question(*map);
  const SceneRef scene = map->scene(report);
  std::vector<uint8_t> groups;
  if (const auto& visibility = scene->info().visibility) visibility->mark_visible(visibility->cell_at(Vec3(0)), groups);
}

Bytes sample_bsp(const char* magic) {
  test::SampleLevel sample(magic);
  sample.bsp.lightmaps.clear();
  sample.add_floor(sample.shader("wall"), 0, 256).fog = 0;
  sample.add_patch(
      sample.shader("sky"), 3,
      {{0, 0, 0}, {9, 0, 30}, {18, 0, 0}, {0, 9, 0}, {9, 9, 30}, {18, 9, 0}, {0, 18, 0}, {9, 18, 0}, {18, 18, 0}});
  sample.add_floor(sample.shader("sprite"), 9);
  sample.bsp.fogs = {
      {q3::name_field("mist"), sample.add_brush(sample.shader("pool", q3::contents_water), {Vec3(-256), Vec3(64)}), 5}};
  sample.bsp.models.push_back({{}, {2, 1}});
  sample.bsp.light_grid.resize(1);
  sample.bsp.cluster_count = sample.bsp.cluster_row_size = 1;
  sample.bsp.visibility = {1};
  sample.add_entity({{{"classname", "func_door"}, {"model", "*1"}, {"model2", "m.md3"}}});
  sample.add_entity({{{"classname", "info_player_start"}, {"origin", "0 0 30"}}});
  return q3::write_bsp(sample.bsp);
}

void gather_with_model(ByteView bytes) {
  static const Bytes bsp = sample_bsp("IBSP");
  Report report;
  q3::gather_map_files("a", test::game_files({{"maps/a.bsp", bsp}, {"m.md3", Bytes(bytes.begin(), bytes.end())}}), {},
                       ShaderDialect::q3, report);
}

std::vector<Bytes> sample_md3() {
  Writer out;
  out.tag("IDP3");
  out.zeros(104 + 108);
  out.padded_string("wall", 68);
  for (const auto& [offset, value] : {std::pair(84, 1), {100, 108}, {108 + 76, 1}, {108 + 92, 108}, {108 + 104, 176}})
    out.patch<int32_t>(offset, value);
  return {out.take()};
}

const Registration shader_script_target({"shader_script", build_every_shader,
                                         [] { return std::vector{to_bytes(quake_script), to_bytes(qfusion_script)}; }});
const Registration bsp_target({"bsp", use_whole_level,
                               [] { return std::vector{sample_bsp("IBSP"), sample_bsp("FBSP")}; }});
const Registration md3_target({"md3", gather_with_model, sample_md3});

}  // namespace
}  // namespace orogen::fuzz
