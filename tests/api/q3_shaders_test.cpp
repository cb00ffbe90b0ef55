#include "games/q3/sample_level.h"
#include "orogen/shaders.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen {
namespace {

using test::HasSubstr;

class Shaders : public testing::Test {
 protected:
  void SetUp() override {
    const std::string pool =
        "\ntextures/Liquids/Pool\n{\nsurfaceparm water\ncull none\n{\nmap textures/ripple.tga\ntcMod scroll 0.1 "
        "0\nblendFunc add\n}\n}\n"
        "textures/broken { { map textures/gone.tga } }";
    write_file(folder / "pak0.pk3", encode_zip(std::vector<NewMember>{{"scripts/a.shader", to_bytes(pool)}}));
    write_file(folder / "pak1.pk3",
               encode_zip(std::vector<NewMember>{{"scripts/b.shader", to_bytes("textures/liquids/pool { }")},
                                                 {"textures/ripple.png", test::plain_tga(Rgba(99))}}));
  }
  ShaderLibrary library() { return ShaderLibrary::open({.data = {folder.path()}}, report); }

  test::ScratchFolder folder;
  Report report;
};

TEST_F(Shaders, AreCountedAndListed) {
  EXPECT_EQ(library().count().to_json(), R"({"files":2,"names":2,"dialect":"q3"})");
  EXPECT_THAT(library().list("\\LIQ"), testing::ElementsAre("textures/liquids/pool"));
}

TEST_F(Shaders, InfoGivesThePlaceAndTheLosers) {
  const Value info = library().info("Textures\\liquids\\pool.tga", report);
  EXPECT_EQ(info["file"].text(), "scripts/a.shader");
  EXPECT_EQ(info["line"].number(), 2);
  EXPECT_EQ(info["losers"][0]["file"].text(), "scripts/b.shader");
  EXPECT_EQ(info["stages"][0]["tc_mods"][0]["arguments"][0].number(), 0.1);
  EXPECT_THAT(test::error_of([&] { (void)library().info("textures/liquids/poll", report); }),
              HasSubstr("did you mean"));
}

TEST_F(Shaders, ResolveAndDepsFollowTheImages) {
  EXPECT_THAT(library().resolve("textures/liquids/pool", report).to_json(), HasSubstr("textures/ripple.png"));
  EXPECT_THAT(library().deps("textures/liquids/pool", report)["images"][0]["archive"].text(),
              testing::EndsWith("pak1.pk3"));
  EXPECT_EQ(library().deps("textures/broken", report)["images"][0]["missing"], Value(true));
  EXPECT_EQ(library().resolve("textures/broken", report)["stand_in"], Value(true));
}

}  // namespace
}  // namespace orogen
