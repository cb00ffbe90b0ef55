#include "games/q3/formats/script.h"

#include <array>

#include "scene/describe.h"

namespace orogen::q3 {
namespace {

Value written_number(float value) { return shortest_decimal(value); }

template <class Kind>
Value describe_call(const Call<Kind>& call) {
  Value result = Value::object({{"kind", call.name}});
  const size_t plain = call.numbers.size() - (call.wave ? 4 : 0);
  if (plain > 0) {
    Value arguments;
    for (size_t i = 0; i < plain; ++i) arguments.push(written_number(call.numbers[i]));
    result.set("arguments", arguments);
  }
  if (call.wave) {
    result.set("wave", Value::object({{"function", to_string(*call.wave)},
                                      {"base", written_number(call.numbers[plain])},
                                      {"amplitude", written_number(call.numbers[plain + 1])},
                                      {"phase", written_number(call.numbers[plain + 2])},
                                      {"frequency", written_number(call.numbers[plain + 3])}}));
  }
  return result;
}

template <class Kind>
Value describe_calls(const std::vector<Call<Kind>>& calls) {
  Value result = Value::array();
  for (const Call<Kind>& call : calls) result.push(describe_call(call));
  return result;
}

Value describe_stage(const ScriptStage& stage) {
  static constexpr std::array sources{"none",    "map",      "lightmap",   "video",      "material",
                                      "cubemap", "celshade", "distortion", "portal_view"};
  static constexpr std::array alpha_funcs{"none", "GT0", "LT128", "GE128"};
  Value result =
      Value::object({{"source", sources.at(static_cast<size_t>(stage.source))},
                     {"images", Value::array_of(stage.images)},
                     {"clamp", stage.clamp},
                     {"blend_func", Value::array({to_string(stage.source_factor), to_string(stage.target_factor)})},
                     {"alpha_func", alpha_funcs.at(static_cast<size_t>(stage.alpha_func))},
                     {"depth_func", stage.depth_equal ? "equal" : "lequal"},
                     {"depth_write", stage.depth_write},
                     {"rgb_gen", describe_call(stage.rgb_gen)},
                     {"alpha_gen", describe_call(stage.alpha_gen)},
                     {"tc_gen", describe_call(stage.tc_gen)},
                     {"tc_mods", describe_calls(stage.tc_mods)}});
  if (stage.frames_per_second != 0) result.set("frames_per_second", written_number(stage.frames_per_second));
  if (stage.detail) result.set("detail", true);
  if (stage.grayscale) result.set("grayscale", true);
  return result;
}

}  // namespace

std::string_view to_string(WaveForm form) {
  static constexpr std::array names{"sin",   "square",      "triangle", "sawtooth", "inversesawtooth",
                                    "noise", "distanceramp"};
  return names.at(static_cast<size_t>(form));
}

std::string_view to_string(GlFactor factor) {
  static constexpr std::array names{"GL_ZERO",
                                    "GL_ONE",
                                    "GL_SRC_COLOR",
                                    "GL_ONE_MINUS_SRC_COLOR",
                                    "GL_SRC_ALPHA",
                                    "GL_ONE_MINUS_SRC_ALPHA",
                                    "GL_DST_COLOR",
                                    "GL_ONE_MINUS_DST_COLOR",
                                    "GL_DST_ALPHA",
                                    "GL_ONE_MINUS_DST_ALPHA",
                                    "GL_SRC_ALPHA_SATURATE"};
  return names.at(static_cast<size_t>(factor));
}

Value describe(const ShaderScript& script) {
  static constexpr std::array culls{"front", "back", "none"};
  Value result = Value::object({{"surface_parms", Value::array_of(script.surface_parms)},
                                {"cull", culls.at(static_cast<size_t>(script.cull))},
                                {"polygon_offset", script.polygon_offset},
                                {"mipmaps", script.mipmaps},
                                {"portal", script.portal},
                                {"deforms", describe_calls(script.deforms)}});
  for (const auto& [key, number] : {std::pair("sort", script.sort),
                                    {"clamp_time", script.clamp_time},
                                    {"gloss_exponent", script.gloss_exponent},
                                    {"gloss_intensity", script.gloss_intensity}}) {
    if (number) result.set(key, written_number(*number));
  }
  if (!script.editor_image.empty()) result.set("editor_image", script.editor_image);
  if (script.surface_light != 0) result.set("surface_light", written_number(script.surface_light));
  if (const auto& sky = script.sky) {
    result.set("sky", Value::object({{"box", sky->sides.empty() ? Value(sky->prefix) : Value::array_of(sky->sides)},
                                     {"cloud_height", written_number(sky->cloud_height)}}));
  }
  if (const auto& fog = script.fog) {
    const Value color =
        Value::array({written_number(fog->color.r), written_number(fog->color.g), written_number(fog->color.b)});
    result.set("fog", Value::object({{"color", color},
                                     {"distance", written_number(fog->distance)},
                                     {"clear_distance", written_number(fog->clear_distance)}}));
  }
  Value stages = Value::array();
  for (const ScriptStage& stage : script.stages) stages.push(describe_stage(stage));
  return result.set("stages", stages);
}

}  // namespace orogen::q3
