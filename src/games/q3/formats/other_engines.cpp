#include "games/q3/formats/other_engines.h"

#include "core/text.h"

namespace orogen::q3 {
namespace {

// Those that change the picture come first in each.
constexpr auto other_general_words = std::to_array<std::string_view>({"implicitmap",
                                                                      "implicitmask",
                                                                      "implicitblend",
                                                                      "diffusemap",
                                                                      "glowmap",
                                                                      "twosided",
                                                                      "normalmap",
                                                                      "bumpmap",
                                                                      "specularmap",
                                                                      "heightmap",
                                                                      "normalheightmap",
                                                                      "physicalmap",
                                                                      "lightfalloffimage",
                                                                      "parallax",
                                                                      "reliefmapping",
                                                                      "translucent",
                                                                      "noshadows",
                                                                      "nofragment",
                                                                      "imagemindimension",
                                                                      "imagemaxdimension",
                                                                      "when",
                                                                      "fogvars",
                                                                      "skyfogvars",
                                                                      "waterfogvars",
                                                                      "sunshader",
                                                                      "lightgridmulamb",
                                                                      "lightgridmuldir",
                                                                      "distancecull",
                                                                      "nofog",
                                                                      "allowcompress",
                                                                      "noglfog",
                                                                      "notc",
                                                                      "hitlocation",
                                                                      "hitmaterial"});
constexpr auto other_stage_words = std::to_array<std::string_view>({"lightmap",
                                                                    "diffusemap",
                                                                    "glowmap",
                                                                    "stage",
                                                                    "blend",
                                                                    "alphatest",
                                                                    "map32",
                                                                    "mapnocomp",
                                                                    "clampanimmap",
                                                                    "oneshotanimmap",
                                                                    "animmapnocomp",
                                                                    "surfacesprites",
                                                                    "normalmap",
                                                                    "bumpmap",
                                                                    "specularmap",
                                                                    "heightmap",
                                                                    "normalheightmap",
                                                                    "physicalmap",
                                                                    "normalscale",
                                                                    "normalformat",
                                                                    "normalintensity",
                                                                    "specularexponent",
                                                                    "specularexponentmin",
                                                                    "specularexponentmax",
                                                                    "specularintensity",
                                                                    "specularreflectance",
                                                                    "parallaxdepth",
                                                                    "depthfade",
                                                                    "rawcolormap",
                                                                    "rawspecularmap",
                                                                    "glow",
                                                                    "fog",
                                                                    "map16",
                                                                    "mapcomp",
                                                                    "animmapcomp"});

// Dæmon names a stage's part in lighting, after `stage` or `blend`.
bool read_stage_kind(std::string_view kind, ScriptStage& stage) {
  if (kind == "diffusemap") {
    stage.lit = true;
  } else if (kind == "glowmap" || kind == "add") {
    stage.target_factor = GlFactor::one;
  } else if (kind.ends_with("map") && kind != "colormap") {
    stage.unseen = true;
  } else {
    return false;
  }
  return true;
}

// Where most scripts are plainly Quake 3's, its player would see the stand-in.
bool takes_word(ScriptReader& reader, const std::string& word, bool in_stage) {
  if (reader.rules().strict || reader.rules().qfusion || !is_other_engines_word(word, in_stage)) return false;
  if (!reader.rules().derived_engine)
    reader.problem(fmt::format("'{}' is another engine's word; Quake 3 itself would discard the shader", word));
  return true;
}

void read_implicit(ScriptReader& reader, std::string_view word, ShaderScript& script) {
  // A - or no name stands for the image of the shader's own name.
  ScriptStage stage{.source = ScriptStage::Source::map, .images = {std::string(reader.argument())}, .lit = true};
  if (word == "implicitmask") stage.alpha_func = AlphaFunc::ge128;
  if (word == "implicitblend") {
    stage.source_factor = GlFactor::src_alpha;
    stage.target_factor = GlFactor::one_minus_src_alpha;
  }
  if (stage.blends() || stage.alpha_func != AlphaFunc::none)
    script.cull = script.cull == Cull::front ? Cull::none : script.cull;
  script.stages.insert(script.stages.begin(), std::move(stage));
}

ScriptStage glow_stage(std::string image) {
  return {.source = ScriptStage::Source::map,
          .images = {std::move(image)},
          .target_factor = GlFactor::one,
          .depth_write = false};
}

}  // namespace

bool is_other_engines_word(std::string_view word, bool in_stage) {
  const auto is_it = [&](std::string_view known) { return equals_ignoring_case(word, known); };
  const bool is_of_darkplaces = word.size() > 4 && equals_ignoring_case(word.substr(0, 2), "dp");
  return in_stage ? std::ranges::any_of(other_stage_words, is_it)
                  : is_of_darkplaces || std::ranges::any_of(other_general_words, is_it);
}

bool read_other_general_word(ScriptReader& reader, const std::string& word, ShaderScript& script) {
  if (!takes_word(reader, word, false)) return false;
  if (word.starts_with("implicit") || word == "diffusemap") read_implicit(reader, word, script);
  if (word == "glowmap") script.stages.push_back(glow_stage(std::string(reader.argument())));
  if (word == "twosided") script.cull = Cull::none;
  reader.skip_line();
  return true;
}

bool read_other_stage_word(ScriptReader& reader, const std::string& word, ScriptStage& stage) {
  using Source = ScriptStage::Source;
  if (!takes_word(reader, word, true)) return false;
  if (word == "lightmap" || word == "diffusemap" || word == "map32" || word == "mapnocomp") {
    stage.source = Source::map;
    stage.images = {std::string(reader.argument())};
    stage.lit = word == "diffusemap";
    if (word == "lightmap") stage.tc_gen = {TcGen::lightmap, "lightmap"};
    if (equals_ignoring_case(stage.images[0], "$lightmap")) {
      stage.source = Source::lightmap;
      stage.images.clear();
    }
  } else if (word == "clampanimmap" || word == "oneshotanimmap" || word == "animmapnocomp") {
    stage.clamp = word == "clampanimmap";
    stage.frames_per_second = reader.number();
    stage.images = reader.remaining_arguments();
    stage.source = stage.images.empty() ? Source::none : Source::map;
  } else if (word == "glowmap") {
    stage.glow = reader.argument();
  } else if (word == "alphatest") {
    stage.alpha_func = reader.number() > 0.1F ? AlphaFunc::ge128 : AlphaFunc::gt0;
  } else if (word == "stage" || word == "blend") {
    const std::string kind = reader.lower_argument();
    if (!read_stage_kind(kind, stage) && word == "blend") {
      stage.source_factor = kind == "filter"  ? GlFactor::dst_color
                            : kind == "blend" ? GlFactor::src_alpha
                                              : GlFactor::one;
      stage.target_factor = kind == "blend" ? GlFactor::one_minus_src_alpha : GlFactor::zero;
    }
  } else if (word == "surfacesprites") {
    stage.unseen = true;
  } else if (word.ends_with("map") && stage.source == Source::none) {
    stage.lit = true;  // A normal map or the like, whose stage is drawn only if a colour follows.
  }
  reader.skip_line();
  return true;
}

void settle_other_stages(ShaderScript& script) {
  std::vector<ScriptStage> drawn;
  for (ScriptStage& stage : script.stages) {
    const std::string glow = stage.glow;
    const bool has_no_image = stage.source == ScriptStage::Source::none && (stage.lit || !glow.empty());
    if (stage.lit && !stage.blends() && !drawn.empty() && drawn.back().source == ScriptStage::Source::lightmap) {
      stage.source_factor = GlFactor::dst_color;
      stage.depth_write = false;
    }
    if (!stage.unseen && !has_no_image) drawn.push_back(std::move(stage));
    if (!glow.empty()) drawn.push_back(glow_stage(glow));
  }
  script.stages = std::move(drawn);
}

}  // namespace orogen::q3
