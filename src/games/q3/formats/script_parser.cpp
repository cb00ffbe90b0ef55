#include "games/q3/formats/script_parser.h"

#include <array>

#include "core/typed_text.h"
#include "games/q3/formats/lexer.h"
#include "games/q3/formats/other_engines.h"
#include "games/q3/formats/stage_parser.h"

namespace orogen::q3 {
namespace {

constexpr size_t max_stages = 8;

constexpr CallSyntax<DeformKind> deform_kinds[] = {{"wave", DeformKind::wave, "nw"},
                                                   {"bulge", DeformKind::bulge, "nnn"},
                                                   {"move", DeformKind::move, "nnnw"},
                                                   {"normal", DeformKind::normal, "nn"},
                                                   {"autosprite", DeformKind::autosprite},
                                                   {"autosprite2", DeformKind::autosprite2},
                                                   {"autoparticle", DeformKind::autosprite, "", true},
                                                   {"projectionShadow", DeformKind::for_entities},
                                                   {"text0", DeformKind::for_entities},
                                                   {"text1", DeformKind::for_entities},
                                                   {"text2", DeformKind::for_entities},
                                                   {"text3", DeformKind::for_entities},
                                                   {"text4", DeformKind::for_entities},
                                                   {"text5", DeformKind::for_entities},
                                                   {"text6", DeformKind::for_entities},
                                                   {"text7", DeformKind::for_entities}};

// QFusion's words that change nothing in the picture of a world.
constexpr std::array<std::string_view, 14> inert_qfusion_words{
    "nocompress",  "nofiltering",        "smallestmipmapsize", "softparticle", "stenciltest", "forceworldoutlines",
    "skip",        "offsetmappingscale", "forceoverlays",      "noshadow",     "flareshader", "nomodulativedlights",
    "nodepthtest", "alphashadows"};

std::optional<float> read_sort(ScriptReader& reader) {
  static constexpr std::array<std::pair<std::string_view, float>, 9> names{{{"portal", 1},
                                                                            {"sky", 2},
                                                                            {"opaque", 3},
                                                                            {"decal", 4},
                                                                            {"seethrough", 5},
                                                                            {"banner", 6},
                                                                            {"underwater", 8},
                                                                            {"additive", 10},
                                                                            {"nearest", 16}}};
  const std::string word = reader.lower_argument();
  const bool qfusion = reader.rules().qfusion;
  for (const auto& [name, sort] : names) {
    if (word == name) return qfusion && name == "additive" ? 9 : sort;
  }
  const float sort = leading_number(word);
  if (sort == 0) return std::nullopt;
  if (!qfusion) return sort;
  return sort == 2 ? 3 : sort == 3 ? 2 : sort >= 14 ? 16 : sort;
}

void read_cull(ScriptReader& reader, ShaderScript& script) {
  const std::string word = reader.lower_argument();
  if (word == "none" || word == "disable" || word == "twosided") {
    script.cull = Cull::none;
  } else if (word == "back" || word == "backside" || word == "backsided") {
    script.cull = Cull::back;
  } else if (word != "front") {
    reader.unknown_argument(word);
  }
}

void read_sky(ScriptReader& reader, std::string_view keyword, ShaderScript& script) {
  SkyParms sky;
  if (keyword == "skyparmssides") {
    for (int side = 0; side < 6; ++side) sky.sides.emplace_back(reader.argument());
  } else if (const std::string_view box = reader.argument(); box != "-" && !box.empty()) {
    sky.prefix = std::string(box) + (keyword == "skyparms" ? "_" : "");
  }
  if (const float height = reader.number(); height != 0) sky.cloud_height = height;
  if (reader.argument().empty() && !reader.rules().qfusion) {
    return reader.problem("skyParms takes three arguments; with fewer the shader is not a sky");
  }
  script.sky = sky;
}

void read_fog(ScriptReader& reader, ShaderScript& script) {
  FogParms fog{.color = reader.vector()};
  fog.distance = std::max(reader.number(), 1.0F);
  if (reader.rules().qfusion) fog.clear_distance = std::max(std::min(reader.number(), fog.distance - 128), 0.0F);
  reader.skip_line();
  script.fog = fog;
}

void read_deform(ScriptReader& reader, ShaderScript& script) {
  const std::optional<Call<DeformKind>> deform = reader.call(deform_kinds);
  if (script.deforms.size() == (reader.rules().qfusion ? 8 : 3)) {
    reader.problem(fmt::format("a shader takes at most {} deforms", script.deforms.size()));
  } else if (deform) {
    script.deforms.push_back(*deform);
  }
}

// Words for editors and compilers.
bool read_tool_word(ScriptReader& reader, const std::string& word, ShaderScript& script) {
  if (word == "qer_editorimage") {
    script.editor_image = reader.argument();
  } else if (word == "q3map_surfacelight") {
    script.surface_light = reader.number();
  } else if (word == "q3map_lightrgb") {
    script.light_color = Vec3{reader.number(), reader.number(), reader.number()};
  } else if (!word.starts_with("qer") && !word.starts_with("q3map") && word != "tesssize") {
    return false;
  }
  reader.skip_line();
  return true;
}

bool read_general_word(ScriptReader& reader, const std::string& word, ShaderScript& script) {
  if (word == "surfaceparm") {
    script.surface_parms.push_back(reader.lower_argument());
  } else if (word == "cull") {
    read_cull(reader, script);
  } else if (word == "sort") {
    script.sort = read_sort(reader);
  } else if (word == "polygonoffset") {
    script.polygon_offset = true;
  } else if (word == "nomipmaps") {
    script.mipmaps = false;
  } else if (word == "skyparms") {
    read_sky(reader, word, script);
  } else if (word == "fogparms") {
    read_fog(reader, script);
  } else if (word == "deformvertexes") {
    read_deform(reader, script);
  } else if (word == "portal") {
    script.portal = true;
    script.sort = 1;
  } else if (word == "clamptime") {
    script.clamp_time = reader.number();
  } else if (word == "light") {
    reader.argument();
  } else {
    return word == "nopicmip" || word == "entitymergable";
  }
  return true;
}

bool read_qfusion_general_word(ScriptReader& reader, const std::string& word, ShaderScript& script) {
  if (word == "skyparms2" || word == "skyparmssides") {
    read_sky(reader, word, script);
  } else if (word == "glossexponent") {
    script.gloss_exponent = reader.number();
  } else if (word == "glossintensity") {
    script.gloss_intensity = reader.number();
  } else if (std::ranges::find(inert_qfusion_words, word) != inert_qfusion_words.end()) {
    reader.skip_line();
  } else {
    return false;
  }
  return true;
}

// The engine takes every byte past ASCII for a space, and so never sees a typographic minus.
void note_lost_signs(const Definition& definition, ShaderScript& script) {
  int line = definition.body_line;
  for (std::string_view rest = definition.body; !rest.empty();) {
    const auto [code, size] = first_character(rest);
    const std::string_view sign = rest.substr(0, size);
    rest.remove_prefix(size);
    if (code == '\n') ++line;
    if (plain_spelling(code) != "-" || rest.find_first_of("0123456789.") != 0) continue;
    script.problems.push_back(
        {fmt::format("{}:{}", definition.file->path.text(), line),
         fmt::format("the game does not read {} as a minus, so the number is positive; type -", sign)});
    return;
  }
}

}  // namespace

ShaderScript parse_shader(const Definition& definition, const ScriptIndex& scripts, const Rules& rules) {
  ShaderScript script;
  ScriptReader reader(expand(definition, scripts, rules, script.problems), rules, script.problems);
  while (!reader.at_end()) {
    const std::string word = reader.keyword();
    if (word.starts_with('}')) break;
    if (word.starts_with('{')) {
      if (script.stages.size() == max_stages)
        reader.problem(fmt::format("a shader takes at most {} stages", max_stages), true);
      ScriptStage stage = parse_stage(reader);
      if (script.stages.size() < max_stages) script.stages.push_back(std::move(stage));
    } else if (!read_tool_word(reader, word, script) && !read_general_word(reader, word, script) &&
               !(rules.qfusion && read_qfusion_general_word(reader, word, script)) &&
               !read_other_general_word(reader, word, script)) {
      reader.unknown_keyword();
    }
  }
  settle_other_stages(script);
  note_lost_signs(definition, script);
  return script;
}

}  // namespace orogen::q3
