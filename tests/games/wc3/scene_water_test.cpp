// Water, and the sea or the cut sides at a map's edge.
#include "games/wc3/drawn.h"
#include "games/wc3/formats/w3i.h"
#include "games/wc3/scene/build_edge.h"

namespace orogen::wc3 {
namespace {

TEST_F(Drawn, WaterFollowsItsRowOfTheTable) {
  W3e terrain = layered({"1112", "1112"});
  flood(terrain);
  show(terrain, {{"war3map.w3i", write_w3i({.flags = W3i::water_tint_flag, .water_tint = {255, 0, 255, 255}})}});
  const Hit water = hit({0.5F, 0.4F});
  EXPECT_EQ(water.position.z, -64);
  EXPECT_EQ(map->probe({64, 64}, {}, report).liquid->height, -64);
  EXPECT_EQ(water.instance->model->mesh.depths.at(water.corners[0]), 64);
  EXPECT_EQ(water.instance->model->mesh.colors.at(water.corners[0]), Rgba(100, 0, 200, 200));
  EXPECT_FALSE(water.part->material->liquid.value().keeps_own_look);
  const Stage& stage = stage_of(water);
  EXPECT_TRUE(stage.blend == blend_alpha && stage.sunlit && !stage.depth_write);
  for (const auto& [seconds, frame] : {std::pair{0.0, "00"}, {0.15, "01"}, {0.39, "03"}, {0.41, "00"}}) {
    EXPECT_THAT(frame_at(stage, seconds)->name, testing::EndsWith(frame));
  }
  EXPECT_EQ(hits({2.1F, 0.4F}, true).at(0).part->material->name, "built-in/foam");

  const WaterStyle style = read_water_style(Assets(nullptr, 'L', data, report), 'L', report);
  EXPECT_EQ(to_rgba(style.color_at(-5)), Rgba(250, 250, 250, 0));
  EXPECT_EQ(to_rgba(style.color_at(10)), Rgba(250, 250, 250, 0));
  EXPECT_EQ(to_rgba(style.color_at(37)), Rgba(175, 200, 225, 100));
  EXPECT_EQ(to_rgba(style.color_at(68)), Rgba(30, 80, 130, 230));
  EXPECT_EQ(to_rgba(style.color_at(900)), Rgba(10, 60, 110, 250));
}

TEST_F(Drawn, OutlandsWaterIsTheBlackAbyss) {
  W3e terrain = outland(layered({"00", "00"}));
  flood(terrain);
  for (const bool has_table : {true, false}) {
    if (!has_table) data = {};
    show(terrain);
    const Hit abyss = hit({0.5F, 0.4F});
    EXPECT_EQ(abyss.position.z, -192);
    EXPECT_EQ(abyss.instance->model->mesh.colors.at(0), Rgba(0, 0, 0, 255));
    EXPECT_EQ(stage_of(abyss).frames.size(), 1U);
    EXPECT_TRUE(abyss.part->material->liquid->keeps_own_look);
  }
}

TEST_F(Drawn, WithNoRowOrNoFramesThereIsNoWater) {
  W3e terrain = layered({"11", "11"});
  flood(terrain);
  for (const char* row : {"ASha 45", "LSha 0"}) {
    show(terrain, {{"TerrainArt/Water.slk", stand_in::slk({"waterID numTex", row})}});
    EXPECT_FALSE(hit({0.5F, 0.4F}).part->material->liquid);
    EXPECT_EQ(map->probe({64, 64}, {}, report).liquid->height, 0);
  }
  EXPECT_THAT(warnings_of(report, "no_water"), testing::AllOf(HasSubstr("LSha is missing"), HasSubstr("numTex 0")));
}

TEST_F(Drawn, AMissingWaterColumnOrFrameFallsBackAlone) {
  W3e terrain = layered({"1112", "1112"});
  flood(terrain);
  Mdx shore = stand_in::tree();
  shore.textures[0] = {.path = "Trees\\Summer.blp"};
  show(terrain, {{"TerrainArt/Water.slk",
                  stand_in::slk({"waterID alphaMode lighting numTex shoreDir shoreSFile", "LSha 1 0 5 Own Surf"})},
                 {"Own/Surf/Surf0.mdx", stand_in::mdx(shore)}});
  const Hit water = hit({0.5F, 0.4F});
  EXPECT_NEAR(water.position.z, -89.6, 0.001);
  EXPECT_EQ(stage_of(water).frames_per_second, 15);
  EXPECT_EQ(stage_of(water).frames.at(4), stage_of(water).frames.at(3));
  EXPECT_THAT(warnings_of(report, "missing_texture"), HasSubstr("water04"));
  EXPECT_TRUE(stage_of(water).blend.target == BlendFactor::one && !stage_of(water).sunlit);
  EXPECT_EQ(hits({2.45F, 0.4F}, true).at(0).part->material->name, "trees/summer.blp");
}

TEST_F(Drawn, AnIslandGetsOpenSeaAndOtherLandGetsCutSides) {
  W3e terrain = layered({"0000", "0330", "0330", "0000"});
  flood(terrain);
  show(terrain);
  EXPECT_NEAR(hits({-12.2F, 1.4F}, true).at(0).position.z, -64, 0.01);
  EXPECT_TRUE(hits({-3.2F, 1.4F}).empty());  // It is no part of an export.
  show(layered({"22", "22"}));
  EXPECT_TRUE(hits({-3.2F, 0.4F}, true).empty());
  EXPECT_NEAR(pick(regions, {{50, -100, -1}, {0, 1, 0}}).value().position.y, 0, 0.01);
}

}  // namespace
}  // namespace orogen::wc3
