#include "games/q3/formats/lexer.h"
#include "games/q3/sample_level.h"
#include "support/support.h"

namespace orogen::q3 {
namespace {

using test::HasSubstr;
using testing::ElementsAre;

// One script file, with the image "i" beside it.
class Script {
 public:
  explicit Script(std::string_view text, ShaderDialect dialect = ShaderDialect::q3, std::map<GamePath, Bytes> more = {})
      : data_(files(text, std::move(more))), index(data_, dialect) {}

  [[nodiscard]] Shader shader(std::string_view name = "a", bool deluxe = true) const {
    return find_shader(name, index, data_, {.qfusion = index.is_qfusion(), .deluxe = deluxe});
  }

 private:
  static Vfs files(std::string_view text, std::map<GamePath, Bytes> more) {
    more.insert({{"scripts/s.shader", to_bytes(text)}, {"i.tga", test::plain_tga(Rgba(255))}});
    return test::game_files(std::move(more));
  }
  Vfs data_;

 public:
  ScriptIndex index;
};

ScriptStage stage_of(std::string_view lines, ShaderDialect dialect = ShaderDialect::q3) {
  return Script(fmt::format("a\n{{\n{{\nmap i\n{}\n}}\n}}", lines), dialect).shader().script.stages.at(0);
}

TEST(Lexer, CommentsGoFirstEvenWhenGluedButNotInsideQuotes) {
  EXPECT_EQ(strip_comments("a//b\r\nc/* d\ne */f \"g // h\"\ri"), "a\nc\nf \"g // h\"\ni");
}

TEST(Lexer, NumbersReadLikeAtof) {
  EXPECT_EQ(leading_number(".5x"), 0.5F);
  EXPECT_EQ(leading_number("+2e1"), 20);
  for (const char* junk : {"sin", "", "nan", "inf", "1e99"}) EXPECT_EQ(leading_number(junk), 0) << junk;
}

TEST(Script, ReadsTheSameHoweverItWasSaved) {
  const std::string plain = "Textures\\A\n{\n cull none // two sides\n {\n map i\n }\n}\n";
  const Value expected = describe(Script(plain).shader("textures/a").script);
  EXPECT_EQ(expected["cull"].text(), "none");
  std::string crlf, cr, utf16 = "\xFF\xFE";
  for (const char c : plain) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    cr += c == '\n' ? '\r' : c;
    utf16 += {c, '\0'};
  }
  for (const std::string& text : {crlf, cr, utf16, "\xEF\xBB\xBF" + plain})
    EXPECT_EQ(describe(Script(text).shader("textures/a").script), expected);
  EXPECT_THAT(Script(utf16).index.problems().at(0).cause, HasSubstr("UTF-16"));
}

TEST(Script, TheWeakestArchivesFileWinsAndInAFileTheFirstDefinition) {
  Vfs data;
  data.mount(memory_archive(
      "pak0", {{"scripts/old.shader", to_bytes("a { }\n\na { }")}, {"scripts/same.shader", to_bytes("gone { }")}}));
  data.mount(
      memory_archive("pak1", {{"scripts/new.shader", to_bytes("a { }")}, {"scripts/same.shader", to_bytes("b { }")}}));
  const auto places = [&](ShaderDialect dialect) {
    const ScriptIndex index(data, dialect);
    EXPECT_EQ(index.file_count(), 3U);
    EXPECT_TRUE(index.find("gone").empty());
    std::vector<std::string> found;
    for (const Definition& definition : index.find("a")) found.push_back(definition.place());
    return found;
  };
  EXPECT_THAT(places(ShaderDialect::q3),
              ElementsAre("scripts/old.shader:1", "scripts/old.shader:3", "scripts/new.shader:1"));
  EXPECT_THAT(places(ShaderDialect::qfusion),
              ElementsAre("scripts/old.shader:3", "scripts/old.shader:1", "scripts/new.shader:1"));
}

TEST(Script, BadBracesDiscardTheWholeFileOnlyInQuake) {
  for (const char* text : {"good { }\nbad {\n {\n }\n", "good { }\nbad{ }"}) {
    const Script quake(text);
    EXPECT_TRUE(quake.index.all().empty());
    EXPECT_EQ(quake.index.problems().at(0).place, "scripts/s.shader:2");
    EXPECT_FALSE(Script(text, ShaderDialect::qfusion).index.find("good").empty());
  }
}

TEST(Script, AFaultSpoilsOneShaderInQuakeAndOneLineInQfusion) {
  for (const char* line : {"rbgGen identity", "rgbGen const (1 0 0)", "map nowhere"}) {
    const std::string text = fmt::format("a\n{{\n{{\nmap i\n{}\n}}\n}}\nb\n{{\n{{\nmap i\n}}\n}}", line);
    EXPECT_TRUE(Script(text).shader("a").stand_in) << line;
    EXPECT_FALSE(Script(text).shader("b").stand_in);
    EXPECT_FALSE(Script(text, ShaderDialect::qfusion).shader("a").stand_in);
  }
  Report report;
  const Script script("a\n{\n\nsutfaceparm x\n}");
  report_problems(script.shader(), report);
  EXPECT_EQ(report.warnings().at(0).message,
            "scripts/s.shader:4: a: unknown keyword 'sutfaceparm'; the stand-in is drawn");
  EXPECT_THAT(stage_of("rgbGen const (1 0.5 0)", ShaderDialect::qfusion).rgb_gen.numbers, ElementsAre(1, 0.5, 0));
}

TEST(Script, OnlySkyAndFogMayHaveNoStages) {
  EXPECT_TRUE(Script("a\n{\nsurfaceparm sky\n}").shader().stand_in);
  EXPECT_FALSE(Script("a\n{\nskyParms none 0 -\n}").shader().stand_in);
  EXPECT_FALSE(Script("a\n{\nsurfaceparm fog\nfogParms ( 1 0 0 ) 100\n}").shader().stand_in);
}

TEST(Script, SomeKeywordsTakeTheRestOfTheirLine) {
  const ScriptStage two = stage_of("blendfunc filter rgbGen vertex");
  EXPECT_EQ(two.source_factor, GlFactor::dst_color);
  EXPECT_EQ(two.rgb_gen.kind, RgbGen::vertex);
  EXPECT_EQ(stage_of("tcMod scale 7 7 alphaGen vertex").alpha_gen.kind, AlphaGen::identity);
  EXPECT_THAT(stage_of("tcMod turb sin 1 2 3 4").tc_mods.at(0).numbers, ElementsAre(0, 1, 2, 3));
}

TEST(Script, StagesHaveTheEnginesDefaults) {
  EXPECT_EQ(stage_of("").rgb_gen.kind, RgbGen::identity_lighting);
  EXPECT_EQ(stage_of("blendFunc filter").rgb_gen.kind, RgbGen::identity);
  EXPECT_EQ(stage_of("rgbGen vertex").alpha_gen.kind, AlphaGen::vertex);
  EXPECT_FALSE(stage_of("blendFunc add").depth_write);
  EXPECT_TRUE(stage_of("depthWrite\nblendFunc add").depth_write);
  EXPECT_TRUE(stage_of("blendFunc GL_ONE GL_ZERO").depth_write);
  EXPECT_EQ(stage_of("blendFunc GL_SRC_COLOR GL_ZERO").source_factor, GlFactor::one);
  EXPECT_EQ(stage_of("map $lightmap").tc_gen.kind, TcGen::lightmap);
  EXPECT_EQ(stage_of("rgbGen wave odd 0 1 0 1").rgb_gen.wave, WaveForm::sin);
}

TEST(Script, ImagesAreFoundUnderOtherExtensionsInEachEnginesOrder) {
  const Vfs data = test::game_files({{"x.ktx", {}}, {"x.jpg", {}}, {"x.png", {}}});
  EXPECT_EQ(find_image(data, "X.tga", {}), GamePath("x.jpg"));
  EXPECT_EQ(find_image(data, "x.png", {}), GamePath("x.png"));
  EXPECT_EQ(find_image(data, "x.png", {.qfusion = true}), GamePath("x.ktx"));
}

TEST(Script, LiquidsGoByContentsAndParmsAndNeverByName) {
  const Script script(
      "watershore\n{\n{\nmap i\n}\n}\ntele\n{\nsurfaceparm water\n}\nhell\n{\nsurfaceparm water\nsurfaceparm lava\n}");
  EXPECT_EQ(liquid_kind(script.shader("watershore").script, contents_solid), LiquidKind::none);
  EXPECT_EQ(liquid_kind(script.shader("watershore").script, contents_slime), LiquidKind::slime);
  EXPECT_EQ(liquid_kind(script.shader("tele").script, 0), LiquidKind::water);
  EXPECT_EQ(liquid_kind(script.shader("hell").script, contents_water), LiquidKind::lava);
}

TEST(Qfusion, TheDialectIsGuessedFromItsWords) {
  EXPECT_TRUE(Script("a\n{\n{\nmaterial\n}\n}", ShaderDialect::guess).index.is_qfusion());
  EXPECT_FALSE(Script("a\n{\nmaterial Rock\n{\nmap i\n}\n}", ShaderDialect::guess).index.is_qfusion());
}

TEST(Qfusion, ConditionsNestAndGoLeftToRight) {
  const auto holds = [](std::string_view condition, bool deluxe = true) {
    const Script script(fmt::format("a\n{{\nif {}\nif 0\nendif\n{{\nmap i\n}}\nendif\ncull none\n}}", condition),
                        ShaderDialect::qfusion);
    const ShaderScript parsed = script.shader("a", deluxe).script;
    EXPECT_EQ(parsed.cull, Cull::none);
    return !parsed.stages.empty();
  };
  for (const char* yes : {"deluxe", "textureCubeMap", "! portalMaps", "maxTextureSize >= 1024 && GLSL", "0 && 0 || 1"})
    EXPECT_TRUE(holds(yes)) << yes;
  for (const char* no : {"! deluxe", "1 || 1 && 0", "maxTextureUnits < 2", "&& &&", ""}) EXPECT_FALSE(holds(no)) << no;
  EXPECT_TRUE(holds("! deluxe", false));
}

TEST(Qfusion, TemplatesFillMarksInPathsAndInPlaceOfKeywords) {
  const Script script(
      "t\n{\n$2 none\n{\nmap x/$1_$12.tga\n}\n}\na\n{\ntemplate absent\ntemplate T one cull 3 4 5 6 7 8 9 10 11 "
      "twelve\n}",
      ShaderDialect::qfusion);
  const ShaderScript parsed = script.shader().script;
  EXPECT_EQ(parsed.cull, Cull::none);
  EXPECT_THAT(parsed.stages.at(0).images, ElementsAre("x/one_twelve.tga"));
  EXPECT_THAT(parsed.problems.at(0).cause, HasSubstr("no template 'absent'"));
}

TEST(Qfusion, ATemplateThatIncludesItselfIsRefusedAtTheLimit) {
  const Script script("a\n{\ntemplate a $1$1$1$1\n}", ShaderDialect::qfusion);
  const Shader shader = script.shader();
  EXPECT_TRUE(shader.stand_in);
  EXPECT_THAT(shader.script.problems.at(0).cause, HasSubstr("limit of 16"));
}

TEST(Qfusion, AMaterialFindsItsMapsBySuffixUnlessItNamesThem) {
  const Script script("a\n{\n{\nmaterial i\n}\n}\nb\n{\n{\nmaterial i 3 i_gloss - i_add\n}\n}", ShaderDialect::qfusion,
                      {{"i_norm.jpg", {}}, {"i_gloss.tga", {}}, {"i_add.png", {}}});
  const auto roles = [&](std::string_view name) {
    std::string text;
    for (const ImageUse& use : script.shader(name).images) text += fmt::format("{}={} ", to_string(use.role), use.name);
    return text;
  };
  EXPECT_EQ(roles("a"), "color=i normal=i_norm gloss=i_gloss decal=i_add ");
  EXPECT_EQ(roles("i"), roles("a"));
  EXPECT_EQ(roles("b"), "color=i normal=i_gloss decal=i_add ");
}

}  // namespace
}  // namespace orogen::q3
