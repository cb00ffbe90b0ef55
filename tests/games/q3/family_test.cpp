// Quake 3's relatives, as they are really packed.
#include "games/q3/game.h"
#include "games/q3/sample_level.h"
#include "games/q3/scene/build_scene.h"
#include "image/decode.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;

class Family : public testing::Test {
 protected:
  Family() { sample.add_floor(sample.shader("a"), 0); }

  // The shader "a", with a semicolon for each line break. The images a, i and glow exist.
  LevelRef with_script(std::string body, const std::string& file = "scripts/s.shader") {
    std::ranges::replace(body, ';', '\n');
    const Bytes image = test::plain_tga(Rgba(255));
    return sample.load(
        {{file, to_bytes("a\n{\n" + body + "\n}")}, {"a.tga", image}, {"i.tga", image}, {"glow.tga", image}}, report);
  }
  Material material(const std::string& body) {
    return *build_scene(with_script(body), report)->load(0, report).instances.at(0).model->parts.at(0).material;
  }
  // The image of each stage, or "light".
  std::vector<std::string> drawn(const std::string& body) {
    std::vector<std::string> names;
    const Material made = material(body);
    for (const Stage& stage : std::get<Stages>(made.shading).stages)
      names.push_back(stage.coords.uv_set == 1 ? "light" : stage.frames.at(0)->name);
    return names;
  }

  test::SampleLevel sample;
  test::ScratchFolder folder;
  Report report;
};

TEST_F(Family, EachEnginesWayToALitImage) {
  using testing::ElementsAre;
  for (const char* body : {"implicitMap i", "diffuseMap i;normalMap n", "{;normalMap n;diffuseMap i;}",
                           "{;stage diffuseMap;map i;};{;blend bumpmap;map n;}"})
    EXPECT_THAT(drawn(body), ElementsAre("i.tga", "light")) << body;
  EXPECT_THAT(drawn("implicitMap -"), ElementsAre("a.tga", "light"));
  EXPECT_THAT(drawn("{;diffuseMap i;glowMap glow;}"), ElementsAre("i.tga", "light", "glow.tga"));
  EXPECT_THAT(drawn("dpglossintensitymod 3;{;lightmap $lightmap;};{;map i;blendFunc filter;};{;map glow;surfaceSprites "
                    "vertical 1;}"),
              ElementsAre("light", "i.tga"));
  EXPECT_TRUE(report.warnings().empty());
}

TEST_F(Family, AMaskIsTwoSidedAndLitOnlyWhereItShows) {
  const Material mask = material("implicitMask i");
  EXPECT_EQ(mask.sides, Sides::both);
  EXPECT_EQ(std::get<Stages>(mask.shading).stages.at(0).alpha_test.kind, AlphaTest::Kind::at_least);
  EXPECT_TRUE(std::get<Stages>(mask.shading).stages.at(1).depth_equal);
}

TEST_F(Family, ScriptsAreFoundInShadersAndAMisspeltWordStillSpoilsOne) {
  EXPECT_NE(with_script("{;map i;}", "shaders/s.shader")->shaders[0].definition, nullptr);
  EXPECT_TRUE(with_script("sufraceparm water;{;map i;}")->shaders[0].stand_in);
}

TEST_F(Family, NumbersAreMisreadAsInTheGameAndNamed) {
  sample.add_entity({{{"classname", "light"}, {"origin", "1,5 2 3"}}});
  const LevelRef level = with_script("{;map i;tcMod scroll 1,5 −2;}");
  EXPECT_THAT(level->shaders[0].script.stages.at(0).tc_mods.at(0).numbers, testing::ElementsAre(1, 2));
  EXPECT_EQ(level->entities.at(1).origin(), Vec3(1, 0, 0));
  report_problems(level->shaders[0], report);
  EXPECT_THAT(test::warnings_of(report, "bad_script"),
              testing::AllOf(HasSubstr("'1,5' as 1"), HasSubstr("s.shader:5: a: the game does not read −")));
  EXPECT_THAT(test::warnings_of(report, "misread_number"), HasSubstr("as 1 0 0"));
}

TEST_F(Family, WebpAndTheDdsFolder) {
  const Bytes webp{82, 73, 70, 70, 30, 0, 0, 0,  87,  69, 66, 80,  86,  80,  56,  76,  17,  0, 0,
                   0,  47, 1,  64, 0,  0, 7, 80, 178, 34, 23, 165, 255, 129, 136, 232, 127, 0, 0};
  EXPECT_EQ(decode_image(webp, "a").at(1, 1), Rgba(200, 100, 40, 255));
  const Vfs data = test::game_files({{"a.webp", webp}, {"dds/t/b.dds", {}}});
  EXPECT_EQ(find_image(data, "a.tga", {}), "a.webp");
  EXPECT_EQ(find_image(data, "t/b", {}), "dds/t/b.dds");
}

TEST_F(Family, AMapInASubfolderWithItsEntityFile) {
  const std::vector<NewMember> files{
      {"maps/mp/duel.bsp", write_bsp(sample.bsp)},
      {"maps/mp/duel.ent", to_bytes("{ classname worldspawn } { classname info_player_start }")},
      {"a.tga", test::plain_tga(Rgba(255))}};
  write_zip(folder / "game/pkg/duel_1.0.dpk", {}, files);
  for (const NewMember& file : files) write_file(folder / "loose" / file.name, file.bytes);
  Vfs data;
  ASSERT_TRUE(game().mount(folder / "game", data, report));
  for (const MapRef& map :
       {game().open_named("duel", data, {}, report), game().open(folder / "loose/maps/mp/duel.bsp", {}, {}, report)}) {
    ASSERT_NE(map, nullptr);
    EXPECT_EQ(map->info(report).details["spawns"].items().size(), 1U);
    EXPECT_TRUE(map->check(report).empty());
  }
}

TEST_F(Family, FromOutsideNothingIsHidden) {
  sample.bsp.cluster_count = sample.bsp.cluster_row_size = 1;
  sample.bsp.visibility = {1};
  const SceneRef scene = build_scene(sample.load({}, report), report);
  EXPECT_EQ(scene->info().visibility->cell_at({0, 0, 100}), 0);
  EXPECT_EQ(scene->info().visibility->cell_at({0, 0, 900}), -1);
}

}  // namespace
}  // namespace orogen::q3
