#include <set>

#include "games/q3/check.h"
#include "games/q3/map.h"
#include "games/q3/sample_level.h"
#include "games/q3/scene/build_scene.h"
#include "games/q3/scene/patches.h"
#include "support/support.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;
using test::plain_tga;
using test::SampleLevel;

Region region_of(const SampleLevel& sample, std::map<GamePath, Bytes> files, Report& report) {
  return build_scene(sample.load(std::move(files), report), report)->load(0, report);
}

const std::vector<Stage>& stages_of(const Region& region, size_t part = 0) {
  return std::get<Stages>(region.instances.at(0).model->parts.at(part).material->shading).stages;
}

std::vector<Vec3> arch(float y0, float y1, float lift0, float lift1) {
  std::vector<Vec3> points;
  for (const float t : {0.0F, 0.5F, 1.0F}) {
    for (const float x : {-64, 0, 64})
      points.emplace_back(x, glm::mix(y0, y1, t), x == 0 ? glm::mix(lift0, lift1, t) : 0);
  }
  return points;
}

TEST(Bsp, EveryFormatComesBackAsItWasWritten) {
  for (const auto& [magic, version] : {std::pair("IBSP", 46), {"IBSP", 47}, {"FBSP", 1}, {"RBSP", 1}}) {
    SampleLevel sample(magic);
    sample.bsp.version = version;
    sample.add_floor(sample.shader("floor"), 8);
    sample.add_brush(0, {Vec3(0), Vec3(9)});
    sample.bsp.light_grid = {{{1, 2, 3}, {4, 5, 6}, 7, 8}};
    const Bytes bytes = write_bsp(sample.bsp);
    const Bsp read = read_bsp(bytes, "a.bsp");
    EXPECT_EQ(write_bsp(read), bytes) << magic;
    EXPECT_EQ(read.vertices.at(2).position, Vec3(128, -128, 8));
    EXPECT_EQ(read.light_grid.at(0).directed, Rgb(4, 5, 6));
    EXPECT_EQ(read.page_count(), 1U);
  }
}

TEST(Bsp, EachBadIndexIsNamed) {
  const auto error_after = [](const std::function<void(Bsp&)>& damage) {
    SampleLevel sample;
    sample.add_floor(sample.shader("floor"), 0);
    damage(sample.bsp);
    return test::error_of([&] { read_bsp(write_bsp(sample.bsp), "a.bsp"); });
  };
  EXPECT_THAT(error_after([](Bsp& bsp) { bsp.indices[1] = 4; }),
              testing::MatchesRegex("a.bsp at 0x.*record 0 of the surfaces lump names vertex 4, but there are 4"));
  EXPECT_THAT(error_after([](Bsp& bsp) { bsp.surfaces[0].vertices.first = INT32_MAX; }), HasSubstr("lists 4 vertices"));
  EXPECT_THAT(error_after([](Bsp& bsp) { bsp.nodes[0].children[1] = 0; }), HasSubstr("leads back to node 0"));
  EXPECT_THAT(error_after([](Bsp& bsp) { bsp.surfaces[0].type = SurfaceType::patch; }), HasSubstr("patch of 0x0"));
  EXPECT_THAT(error_after([](Bsp& bsp) { bsp.version = 38; }), HasSubstr("IBSP version 38"));
  EXPECT_EQ(error_after([](Bsp& bsp) { bsp.vertices[0].lightmap_uv[0].x = NAN; }), "(no error)");
}

TEST(Entities, TextStaysText) {
  Report report;
  const std::string text = write_entities(std::vector<Entity>{{{{"message", "a\" }\n{ \"classname // b"}}}});
  const std::vector<Entity> entities = parse_entities(text + "{ \"cut", "a.bsp", report);
  ASSERT_EQ(entities.size(), 1U);
  EXPECT_EQ(entities[0].text("MESSAGE"), "a' } { 'classname // b");
  EXPECT_THAT(test::warnings_of(report, "bad_entities"), HasSubstr("line 4"));
}

TEST(Patches, StayWithinAUnitOfTheCurveAndShareEveryEdgeVertex) {
  SampleLevel sample;
  sample.add_patch(0, 3, arch(0, 64, 16, 16));
  sample.add_patch(0, 3, arch(64, 128, 16, 900));
  const std::map<size_t, Triangles> patches = tessellate_patches(sample.bsp, sample.bsp.vertices);
  std::array<std::set<float>, 2> on_edge;
  for (size_t i = 0; i < 2; ++i) {
    for (const Vertex& vertex : patches.at(i).vertices) {
      if (vertex.position.y != 64) continue;
      on_edge[i].insert(vertex.position.x);
      EXPECT_NEAR(vertex.position.z, 8 * (1 - vertex.position.x * vertex.position.x / 4096), 1e-4);
    }
  }
  EXPECT_GT(on_edge[0].size(), 9U);
  EXPECT_EQ(on_edge[0], on_edge[1]);
}

TEST(Light, IsFourTimesAsBrightAndKeepsItsHue) {
  SampleLevel sample;
  sample.bsp.lightmaps[0] = {10, 20, 30};
  sample.bsp.lightmaps[1] = {128, 64, 32};
  sample.add_floor(sample.shader("floor"), 0);
  Report report;
  const Region region = region_of(sample, {{"floor.tga", plain_tga(Rgba(255))}}, report);
  const Image& page = stages_of(region).at(1).frames.at(0)->image;
  EXPECT_EQ(page.pixels[0], Rgba(40, 80, 120, 255));
  EXPECT_EQ(page.pixels[1], Rgba(255, 127, 63, 255));
  EXPECT_EQ(region.instances[0].model->mesh.colors[0], Rgba(64, 128, 192, 64));
}

TEST(Light, ComesFromVerticesOnSoupsAndPastTheLastPage) {
  SampleLevel sample;
  sample.add_floor(sample.shader("floor"), 0).type = SurfaceType::triangles;
  sample.add_floor(0, 9).lightmaps[0] = 1;
  Report report;
  const Region region = region_of(sample, {{"floor.tga", plain_tga(Rgba(255))}}, report);
  for (const size_t part : {0, 1}) {
    ASSERT_EQ(stages_of(region, part).size(), 1U);
    EXPECT_EQ(stages_of(region, part)[0].color.kind, ColorSource::Kind::vertex);
  }
}

TEST(Light, MayLieOutsideTheMapWithDirectionsAndStyles) {
  SampleLevel sample("FBSP");
  sample.bsp.lightmaps.clear();
  sample.bsp.entities = R"({ "classname" "worldspawn" "_lightingIntensity" "1.5" })";
  BspSurface& floor = sample.add_floor(sample.shader("floor"), 0);
  floor.lightmap_styles[1] = 4;
  floor.lightmaps[1] = 0;
  Report report;
  const Region region = region_of(sample,
                                  {{"maps/sample/lm_0000.tga", plain_tga({9, 9, 9, 255})},
                                   {"maps/sample/lm_0001.tga", plain_tga({128, 128, 255, 255})}},
                                  report);
  const BakedLight& light = *stages_of(region).at(0).baked_light;
  EXPECT_EQ(light.light_scale, 1.5F);
  ASSERT_EQ(light.lightmaps.size(), 2U);
  EXPECT_EQ(light.lightmaps[0].colors->image.pixels[0].r, 9);
  EXPECT_EQ(light.lightmaps[0].directions->image.pixels[0].b, 255);
  EXPECT_EQ(light.lightmaps[1].level_at(0), 1);
  EXPECT_NEAR(light.lightmaps[1].level_at(0.1), 0, 1e-5);
}

TEST(Textures, AreRoundedDownAndADamagedOneIsTheStandIn) {
  SampleLevel sample;
  sample.add_floor(sample.shader("odd"), 0);
  sample.add_floor(sample.shader("cut"), 9);
  Report report;
  const Region region =
      region_of(sample, {{"odd.tga", plain_tga(Rgba(255), 13)}, {"cut.jpg", {0xFF, 0xD8, 0xFF}}}, report);
  EXPECT_EQ(stages_of(region, 0)[0].frames[0]->image.width, 8);
  EXPECT_EQ(stages_of(region, 1)[0].frames[0]->image.at(1, 1), Rgba(32));
  EXPECT_THAT(test::warnings_of(report, "bad_texture"), HasSubstr("cut.jpg"));
}

TEST(Scene, HasMoversLightsSpawnsAndLiquidsButNoTriggers) {
  SampleLevel sample;
  sample.add_floor(sample.shader("lamp"), 0, 16);
  sample.add_floor(sample.shader("pool", contents_water), 9);
  sample.add_floor(0, 20);
  sample.bsp.models[0].surfaces.count = 2;
  sample.bsp.models.push_back({{}, {2, 1}});
  sample.add_entity({{{"classname", "func_door"}, {"model", "*1"}, {"origin", "1 2 3"}}});
  sample.add_entity({{{"classname", "trigger_push"}, {"model", "*1"}}});
  sample.add_entity({{{"classname", "light"}, {"_color", "0.5 0 0"}, {"light", "120"}}});
  sample.add_entity({{{"classname", "info_player_deathmatch"}, {"origin", "5 6 40"}, {"angle", "90"}}});
  Report report;
  const SceneRef scene =
      build_scene(sample.load({{"lamp.tga", plain_tga({0, 0, 99, 255})},
                               {"pool.tga", plain_tga({0, 99, 0, 255})},
                               {"scripts/s.shader", to_bytes("lamp\n{\nq3map_surfacelight 500\n{\nmap lamp\n}\n}")}},
                              report),
                  report);
  const Region region = scene->load(0, report);
  ASSERT_EQ(region.instances.size(), 2U);
  EXPECT_EQ(region.instances[1].role, Role::entity);
  EXPECT_EQ(region.instances[1].transform[3], Vec4(1, 2, 3, 1));
  ASSERT_EQ(region.lights.size(), 2U);
  EXPECT_EQ(region.lights[0].color, Vec3(1, 0, 0));
  EXPECT_EQ(region.lights[1].color, Vec3(0, 0, 1));
  EXPECT_EQ(region.lights[1].normal, Vec3(0, 0, 1));
  const Liquid& pool = *region.instances[0].model->parts.at(1).material->liquid;
  EXPECT_GT(pool.color.g, 4 * pool.color.b);
  EXPECT_EQ(scene->info().default_camera.eye, Vec3(5, 6, 66));
}

TEST(Scene, BlendedSurfacesKeepTheEnginesOrder) {
  SampleLevel sample;
  sample.add_floor(sample.shader("a"), 0);
  sample.add_floor(sample.shader("b"), 1);
  sample.add_floor(0, 2);
  const auto order = [&] {
    Report report;
    const std::string stage = "\n{\n{\nmap $whiteimage\nblendFunc add\n}\n}\n";
    std::string names;
    const Region region = region_of(sample, {{"scripts/s.shader", to_bytes("a" + stage + "b" + stage)}}, report);
    for (const Part& part : region.instances.at(0).model->parts) names += part.material->name;
    return names;
  };
  EXPECT_EQ(order(), "aba");
  for (BspSurface& surface : sample.bsp.surfaces) surface.lightmaps[0] = -1;
  EXPECT_EQ(order(), "aab");
}

TEST(Scene, AMapWithoutItsGameGetsLitPlasterSkyAndWater) {
  SampleLevel sample;
  sample.add_floor(sample.shader("wall"), 0);
  sample.add_floor(sample.shader("pool", contents_water), 1);
  sample.add_floor(sample.shader("flame", contents_translucent), 2);
  Report report;
  EXPECT_EQ(stages_of(region_of(sample, {}, report)).at(0).frames.at(0)->name, "built-in/stand-in");
  sample.add_floor(sample.shader("clouds", contents_solid, surface_sky), 3);
  const Region region = region_of(sample, {}, report);
  EXPECT_EQ(stages_of(region).at(0).frames.at(0)->name, "built-in/plaster");
  EXPECT_EQ(stages_of(region).at(1).coords.uv_set, 1);
  EXPECT_EQ(stages_of(region, 1).at(0).blend, blend_alpha);
  EXPECT_TRUE(stages_of(region, 2).empty());
  EXPECT_EQ(std::get<Backdrop>(region.instances[0].model->parts.at(3).material->shading).model->parts.size(), 6U);
}

TEST(Scene, ALiquidKeepsItsCubeAsAHint) {
  SampleLevel sample("FBSP");
  sample.add_floor(sample.shader("pool"), 0);
  std::map<GamePath, Bytes> files{
      {"scripts/s.shader", to_bytes("pool\n{\nsurfaceparm water\nif textureCubeMap\n{\ncubemap room\n}\nendif\n}")}};
  for (const char* side : {"px", "nx", "py", "ny", "pz", "nz"})
    files[fmt::format("room_{}.tga", side)] = plain_tga(Rgba(9));
  Report report;
  const Region region = region_of(sample, files, report);
  const TextureRef& cube = region.instances.at(0).model->parts.at(0).material->liquid.value().environment;
  EXPECT_TRUE(cube->cube);
  EXPECT_EQ(cube->image.height, 24);
}

TEST(Scene, HidesWhatTheEyesClusterCannotSee) {
  SampleLevel sample;
  sample.add_floor(sample.shader("floor"), 0);
  sample.add_floor(0, -2000);
  sample.bsp.leaves = {{.cluster = 0, .surfaces = {0, 1}}, {.cluster = 1, .surfaces = {1, 1}}};
  sample.bsp.cluster_count = 2;
  sample.bsp.cluster_row_size = 1;
  sample.bsp.visibility = {0b01, 0b11};
  Report report;
  const auto visibility = build_scene(sample.load({}, report), report)->info().visibility;
  std::vector<uint8_t> groups;
  visibility->mark_visible(visibility->cell_at({0, 0, 50}), groups);
  EXPECT_THAT(groups, testing::ElementsAre(1, 0));
  visibility->mark_visible(visibility->cell_at({0, 0, -1500}), groups);
  EXPECT_THAT(groups, testing::ElementsAre(1, 1));
}

TEST(Probe, FindsFloorsAndTheirLiquidButNotSkyOrCeilings) {
  SampleLevel sample;
  sample.add_floor(sample.shader("bed"), -40);
  sample.add_floor(sample.shader("bridge"), 100, 32);
  sample.add_floor(sample.shader("sky", contents_solid, surface_sky), 200);
  sample.add_quad(sample.shader("ceiling"), {-128, -128, 150}, {256, 0, 0}, {0, 256, 0});
  const int32_t water = sample.shader("pool", contents_water);
  sample.add_floor(water, 0);
  sample.add_brush(water, {{-128, -128, -40}, {128, 128, -20}});
  sample.add_brush(water, {{-128, -128, -20}, {128, 128, 0}});
  Report report;
  const MapRef map = make_map(sample.load({}, report), {}, {});
  const Probe top = map->probe({0, 0}, {}, report);
  EXPECT_EQ(top.height, 100);
  EXPECT_FALSE(top.liquid);
  const Probe under = map->probe({0, 0}, 99, report);
  EXPECT_EQ(under.surface, "bed");
  EXPECT_EQ(under.liquid.value().height, 0);
  EXPECT_EQ(map->probe({128, -128}, {}, report).height, -40);
  EXPECT_TRUE(map->probe({200, 0}, {}, report).hole);
  EXPECT_FALSE(map->probe({900, 0}, {}, report).hole);
  EXPECT_THAT(test::error_of([&] { (void)map->edited({}, report); }), HasSubstr("convert"));
}

TEST(Check, OnlyMissingImagesAreErrors) {
  SampleLevel sample;
  for (const char* name : {"absent", "staged", "sky", "typo", "twice"}) sample.add_floor(sample.shader(name), 0);
  sample.shader("unused");
  sample.add_brush(0, {Vec3(-64), Vec3(0)});
  sample.add_entity({{{"classname", "info_player_deathmatch"}, {"origin", "-32 -32 24"}}});
  sample.add_entity({{{"classname", "info_player_deathmatch"}, {"origin", "10 -32 -32"}}});
  const std::string script =
      "staged\n{\n{\nmap gone.tga\n}\n}\nsky\n{\nskyParms env/x - -\n}\ntypo\n{\noops\n}\n"
      "twice\n{\n{\nmap $whiteimage\n}\n}\ntwice\n{\n}\n";
  Report report;
  std::string said;
  for (const Finding& finding : check_level(
           *sample.load({{"scripts/s.shader", to_bytes(script)}, {"scripts/t.shader", to_bytes("x")}}, report))) {
    said += fmt::format("{} {} {}\n", to_string(finding.severity), finding.code, finding.file);
    EXPECT_FALSE(finding.fix.empty());
  }
  EXPECT_EQ(said,
            "error missing_texture maps/sample.bsp\nerror missing_image scripts/s.shader:1\n"
            "warning missing_sky_box scripts/s.shader:7\nwarning shader_discarded scripts/s.shader:13\n"
            "warning script_discarded scripts/t.shader:1\nwarning spawn_in_solid maps/sample.bsp\n"
            "note hidden_definition scripts/s.shader:21\n");
}

TEST(Check, FindsDamagedImagesAndEntities) {
  SampleLevel sample;
  for (const char* name : {"sound", "cut"}) sample.add_floor(sample.shader(name), 0);
  sample.add_entity({{{"classname", "info_player_deathmatch"}, {"origin", "900 0 24"}}});
  sample.add_entity({{{"classname", "func_door"}, {"model", "*9"}, {"noise", "creak.wav"}}});
  sample.add_entity({{{"classname", "target_speaker"}, {"noise", "wind.wav"}}});
  sample.bsp.entities += "{ cut";
  Report report;
  std::string said;
  for (const Finding& finding : check_level(
           *sample.load({{"sound.tga", plain_tga(Rgba(9))}, {"cut.tga", {0, 0, 2}}, {"wind.ogg", {1}}}, report)))
    said += fmt::format("{} {}\n", to_string(finding.severity), finding.code);
  EXPECT_EQ(said,
            "error bad_image\nerror bad_entities\nerror bad_entities\nwarning missing_sound\nwarning spawn_outside\n");
}

}  // namespace
}  // namespace orogen::q3
