#include "games/q3/formats/stage_parser.h"

#include "core/text.h"
#include "games/q3/formats/other_engines.h"

namespace orogen::q3 {
namespace {

using Source = ScriptStage::Source;

constexpr CallSyntax<RgbGen> rgb_gens[] = {{"identity", RgbGen::identity},
                                           {"identityLighting", RgbGen::identity_lighting},
                                           {"const", RgbGen::constant, "v"},
                                           {"wave", RgbGen::wave, "w"},
                                           {"vertex", RgbGen::vertex},
                                           {"exactVertex", RgbGen::exact_vertex},
                                           {"oneMinusVertex", RgbGen::one_minus_vertex},
                                           {"entity", RgbGen::entity},
                                           {"oneMinusEntity", RgbGen::one_minus_entity},
                                           {"lightingDiffuse", RgbGen::lighting_diffuse},
                                           {"constant", RgbGen::constant, "v", true},
                                           {"colorWave", RgbGen::color_wave, "vw", true},
                                           {"entityColorWave", RgbGen::color_wave, "vw", true},
                                           {"teamColor", RgbGen::team_color, "n", true},
                                           {"custom", RgbGen::team_color, "n", true},
                                           {"teamColorWave", RgbGen::team_color_wave, "nw", true},
                                           {"customColorWave", RgbGen::team_color_wave, "nw", true}};

constexpr CallSyntax<AlphaGen> alpha_gens[] = {{"identity", AlphaGen::identity},
                                               {"const", AlphaGen::constant, "n"},
                                               {"wave", AlphaGen::wave, "w"},
                                               {"vertex", AlphaGen::vertex},
                                               {"oneMinusVertex", AlphaGen::one_minus_vertex},
                                               {"entity", AlphaGen::entity},
                                               {"oneMinusEntity", AlphaGen::one_minus_entity},
                                               {"portal", AlphaGen::portal, "o"},
                                               {"lightingSpecular", AlphaGen::lighting_specular},
                                               {"constant", AlphaGen::constant, "n", true}};

constexpr CallSyntax<TcGen> tc_gens[] = {{"base", TcGen::base},
                                         {"texture", TcGen::base},
                                         {"lightmap", TcGen::lightmap},
                                         {"vector", TcGen::vector, "vv"},
                                         {"environment", TcGen::environment},
                                         {"reflection", TcGen::reflection, "", true},
                                         {"celshade", TcGen::celshade, "", true},
                                         {"surround", TcGen::surround, "", true}};

constexpr CallSyntax<TcMod> tc_mods[] = {{"scale", TcMod::scale, "nn"},
                                         {"scroll", TcMod::scroll, "nn"},
                                         {"rotate", TcMod::rotate, "n"},
                                         {"stretch", TcMod::stretch, "w"},
                                         {"transform", TcMod::transform, "nnnnnn"},
                                         {"turb", TcMod::turb, "nnnn"},
                                         {"entityTranslate", TcMod::entity_translate}};

class StageParser {
 public:
  explicit StageParser(ScriptReader& reader) : reader_(reader) {}

  ScriptStage parse() {
    while (!reader_.at_end()) {
      const std::string word = reader_.keyword();
      if (word.starts_with('}')) break;
      const bool known = read_source(word) || read_state(word) || read_generator(word) ||
                         (reader_.rules().qfusion && read_qfusion_word(word)) ||
                         read_other_stage_word(reader_, word, stage_);
      if (!known) reader_.unknown_keyword();
    }
    stage_.depth_write = !stage_.blends() || depth_write_asked_;
    if (stage_.source == Source::lightmap && !has_tc_gen_) stage_.tc_gen = {TcGen::lightmap, "lightmap"};
    const bool lit_by_default = stage_.source_factor == GlFactor::one || stage_.source_factor == GlFactor::src_alpha;
    if (!has_rgb_gen_ && lit_by_default) stage_.rgb_gen = {RgbGen::identity_lighting, "identityLighting"};
    if (!has_rgb_gen_ && stage_.source == Source::distortion) stage_.rgb_gen = {RgbGen::constant, "const", {0, 0, 0}};
    // Quake 3 cannot tell `alphaGen identity` from none at all.
    const RgbGen colors = stage_.rgb_gen.kind;
    const bool takes_vertex_alpha =
        reader_.rules().qfusion ? !has_alpha_gen_ && (colors == RgbGen::vertex || colors == RgbGen::exact_vertex)
                                : stage_.alpha_gen.kind == AlphaGen::identity && colors == RgbGen::vertex;
    if (takes_vertex_alpha) stage_.alpha_gen = {AlphaGen::vertex, "vertex"};
    return stage_;
  }

 private:
  void read_image(Source source) {
    stage_.source = source;
    stage_.images = {std::string(reader_.argument())};
    if (stage_.images[0].empty()) reader_.problem("the image's name is missing", true);
  }

  void read_frames(bool clamp) {
    const size_t most_frames = reader_.rules().qfusion ? 16 : 8;
    stage_.source = Source::map;
    stage_.clamp = clamp;
    stage_.frames_per_second = reader_.number();
    stage_.images = reader_.remaining_arguments();
    if (stage_.images.size() > most_frames) {
      reader_.problem(fmt::format("only the first {} frames are shown", most_frames));
      stage_.images.resize(most_frames);
    }
    if (stage_.images.empty()) stage_.source = Source::none;
  }

  bool read_source(const std::string& word) {
    if (word == "map" || word == "clampmap") {
      read_image(Source::map);
      stage_.clamp = word == "clampmap";
      const std::string name = to_lower(stage_.images[0]);
      if (name == "$lightmap") stage_.source = Source::lightmap;
      if (reader_.rules().qfusion && (name == "$portalmap" || name == "$mirrormap"))
        stage_.source = Source::portal_view;
      if (stage_.source != Source::map) stage_.images.clear();
    } else if (word == "animmap") {
      read_frames(false);
    } else if (word == "videomap") {
      read_image(Source::video);
    } else {
      return false;
    }
    return true;
  }

  GlFactor factor(std::string_view name, bool of_source) {
    for (int i = 0; i <= static_cast<int>(GlFactor::src_alpha_saturate); ++i) {
      const auto candidate = static_cast<GlFactor>(i);
      const bool target_only = candidate == GlFactor::src_color || candidate == GlFactor::one_minus_src_color;
      const bool source_only = candidate == GlFactor::dst_color || candidate == GlFactor::one_minus_dst_color ||
                               candidate == GlFactor::src_alpha_saturate;
      if (equals_ignoring_case(name, to_string(candidate)) && !(of_source ? target_only : source_only))
        return candidate;
    }
    reader_.problem(fmt::format("'{}' is not a {} blend factor, and is read as GL_ONE", name,
                                of_source ? "source" : "destination"));
    return GlFactor::one;
  }

  void read_blend() {
    const auto set = [&](GlFactor source, GlFactor target) {
      stage_.source_factor = source;
      stage_.target_factor = target;
    };
    const std::string first = reader_.lower_argument();
    if (first == "add") return set(GlFactor::one, GlFactor::one);
    if (first == "filter") return set(GlFactor::dst_color, GlFactor::zero);
    if (first == "blend") return set(GlFactor::src_alpha, GlFactor::one_minus_src_alpha);
    const std::string second = reader_.lower_argument();
    if (second.empty()) return reader_.unknown_argument(first);
    const GlFactor source = factor(first, true);
    set(source, factor(second, false));
  }

  bool read_state(const std::string& word) {
    if (word == "blendfunc") {
      read_blend();
    } else if (word == "alphafunc") {
      const std::string name = reader_.lower_argument();
      stage_.alpha_func = name == "gt0"     ? AlphaFunc::gt0
                          : name == "lt128" ? AlphaFunc::lt128
                          : name == "ge128" ? AlphaFunc::ge128
                                            : AlphaFunc::none;
      if (stage_.alpha_func == AlphaFunc::none) reader_.unknown_argument(name);
    } else if (word == "depthfunc") {
      const std::string name = reader_.lower_argument();
      stage_.depth_equal = name == "equal";
      if (!stage_.depth_equal && name != "lequal") reader_.unknown_argument(name);
    } else if (word == "depthwrite") {
      depth_write_asked_ = true;
    } else if (word == "detail") {
      stage_.detail = true;
    } else {
      return false;
    }
    return true;
  }

  template <class Kind, size_t Size>
  void read_into(Call<Kind>& call, bool& given, const CallSyntax<Kind> (&syntax)[Size]) {
    if (const std::optional<Call<Kind>> read = reader_.call(syntax)) {
      call = *read;
      given = true;
    }
  }

  bool read_generator(const std::string& word) {
    constexpr size_t most_tc_mods = 4;
    if (word == "rgbgen") {
      read_into(stage_.rgb_gen, has_rgb_gen_, rgb_gens);
    } else if (word == "alphagen") {
      read_into(stage_.alpha_gen, has_alpha_gen_, alpha_gens);
    } else if (word == "tcgen" || word == "texgen") {
      read_into(stage_.tc_gen, has_tc_gen_, tc_gens);
    } else if (word == "tcmod") {
      const std::optional<Call<TcMod>> call = reader_.call(tc_mods);
      const std::vector<std::string> lost = reader_.remaining_arguments();
      if (call && !lost.empty()) reader_.problem(fmt::format("tcMod ignores the rest of its line, from '{}'", lost[0]));
      if (stage_.tc_mods.size() == most_tc_mods * (reader_.rules().qfusion ? 2 : 1)) {
        reader_.problem(fmt::format("a stage takes at most {} tcMods", stage_.tc_mods.size()), true);
      } else if (call) {
        stage_.tc_mods.push_back(*call);
      }
    } else {
      return false;
    }
    return true;
  }

  void read_slots(Source source) {
    stage_.source = source;
    stage_.images = reader_.remaining_arguments();
    std::erase_if(stage_.images, [](const std::string& name) { return parse_number(name).has_value(); });
  }

  void read_cube(Call<TcGen> coordinates) {
    read_image(Source::cube);
    stage_.tc_gen = std::move(coordinates);
  }

  bool read_qfusion_word(const std::string& word) {
    if (word == "material") {
      read_slots(Source::material);
    } else if (word == "celshade") {
      read_slots(Source::celshade);
    } else if (word == "distortion") {
      read_slots(Source::distortion);
    } else if (word == "cubemap") {
      read_cube({TcGen::reflection, "reflection"});
    } else if (word == "shadecubemap") {
      read_cube({TcGen::celshade, "celshade"});
    } else if (word == "surroundmap") {
      read_cube({TcGen::surround, "surround"});
    } else if (word == "animclampmap") {
      read_frames(true);
    } else if (word == "grayscale" || word == "greyscale") {
      stage_.grayscale = true;
    } else if (word == "skip") {
      reader_.skip_line();
    } else {
      return false;
    }
    return true;
  }

  ScriptReader& reader_;
  ScriptStage stage_;
  bool depth_write_asked_ = false;
  bool has_rgb_gen_ = false;
  bool has_alpha_gen_ = false;
  bool has_tc_gen_ = false;
};

}  // namespace

ScriptStage parse_stage(ScriptReader& reader) { return StageParser(reader).parse(); }

}  // namespace orogen::q3
