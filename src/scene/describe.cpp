#include "scene/describe.h"

#include <fmt/format.h>

#include "core/text.h"

namespace orogen {
namespace {

template <class Enum>
Value name_among(Enum value, std::initializer_list<const char*> names) {
  return static_cast<size_t>(value) < names.size() ? Value(names.begin()[static_cast<size_t>(value)]) : Value();
}

Value describe(float value) { return shortest_decimal(value); }
using orogen::describe;

Value describe(const TextureRef& texture) {
  if (!texture) return {};
  return Value::object({{"name", texture->name},
                        {"source", texture->source},
                        {"size", Value::array({texture->image.width, texture->image.height})},
                        {"wrap", texture->wrap_u == Wrap::clamp ? "clamp" : "repeat"},
                        {"cube", texture->cube}});
}

Value describe(const Wave& wave) {
  return Value::object(
      {{"shape", name_among(wave.shape, {"sine", "square", "triangle", "sawtooth", "inverse_sawtooth", "noise"})},
       {"base", describe(wave.base)},
       {"amplitude", describe(wave.amplitude)},
       {"phase", describe(wave.phase)},
       {"frequency", describe(wave.frequency)}});
}

Value describe(const glm::mat3x2& matrix) {
  return Value::array({describe(matrix[0]), describe(matrix[1]), describe(matrix[2])});
}

Value describe(const CoordMotion& motion) {
  using Kind = CoordMotion::Kind;
  Value result =
      Value::object({{"kind", name_among(motion.kind, {"transform", "scroll", "rotate", "stretch", "turbulence"})}});
  if (motion.kind == Kind::transform) return result.set("matrix", describe(motion_matrix(motion, 0)));
  if (motion.kind == Kind::scroll) return result.set("per_second", describe(motion.offset));
  if (motion.kind == Kind::rotate) return result.set("degrees_per_second", describe(motion.degrees_per_second));
  return result.set("wave", describe(motion.wave));
}

template <class T>
Value describe(const Channel<T>& channel) {
  Value result = Value::object(
      {{"source", name_among(channel.kind, {"one", "vertex", "one_minus_vertex", "specular", "distance"})},
       {"scale", describe(channel.scale)}});
  if (channel.wave) result.set("wave", describe(*channel.wave));
  return result;
}

Value describe(BlendFactor factor) {
  return name_among(factor, {"zero", "one", "source_color", "one_minus_source_color", "source_alpha",
                             "one_minus_source_alpha", "target_color", "one_minus_target_color"});
}

Value describe(const Lightmap& lightmap) {
  return Value::object({{"colors", describe(lightmap.colors)},
                        {"directions", describe(lightmap.directions)},
                        {"flickers", !lightmap.levels.empty()}});
}

template <class T>
Value describe_each(const std::vector<T>& items) {
  Value result = Value::array();
  for (const T& item : items) result.push(describe(item));
  return result;
}

Value describe_stage(const Stage& stage, std::optional<double> seconds) {
  Value result = Value::object(
      {{"textures", describe_each(stage.frames)},
       {"frames_per_second", describe(stage.frames_per_second)},
       {"coords", name_among(stage.coords.kind, {"uv_set", "planar", "environment", "reflection", "normal", "view"})},
       {"uv_set", stage.coords.uv_set},
       {"motions", describe_each(stage.motions)},
       {"color", describe(stage.color)},
       {"alpha", describe(stage.alpha)},
       {"blend", Value::array({describe(stage.blend.source), describe(stage.blend.target)})},
       {"alpha_test", name_among(stage.alpha_test.kind, {"none", "greater", "less", "at_least"})},
       {"alpha_threshold", describe(stage.alpha_test.threshold)},
       {"depth_write", stage.depth_write},
       {"depth_test", stage.depth_equal ? "equal" : "less_or_equal"},
       {"sunlit", stage.sunlit}});
  if (const auto& light = stage.baked_light) {
    result.set("baked_light", Value::object({{"normal_map", describe(light->normal_map)},
                                             {"gloss_map", describe(light->gloss_map)},
                                             {"decals", describe_each(light->decals)},
                                             {"lightmaps", describe_each(light->lightmaps)}}));
  }
  if (seconds) {
    glm::mat3 transform(1);
    for (const CoordMotion& motion : stage.motions) transform = glm::mat3(motion_matrix(motion, *seconds)) * transform;
    result.set("transform", describe(glm::mat3x2(transform)));
    const TextureRef& frame = frame_at(stage, *seconds);
    result.set("frame", frame ? Value(frame->name) : Value());
  }
  return result;
}

void describe_stages(const Stages& stages, std::optional<double> seconds, Value& result) {
  Value list = Value::array();
  for (const Stage& stage : stages.stages) list.push(describe_stage(stage, seconds));
  Value deforms = Value::array();
  for (const Deform& deform : stages.deforms) {
    deforms.push(Value::object(
        {{"kind", name_among(deform.kind, {"wave", "bulge", "move", "normal", "billboard", "axial_billboard"})},
         {"wave", describe(deform.wave)}}));
  }
  result.set("shading", "stages").set("stages", std::move(list)).set("deforms", std::move(deforms));
  if (stages.fog) {
    result.set("fog",
               Value::object({{"color", describe(stages.fog->color)}, {"distance", describe(stages.fog->distance)}}));
  }
}

}  // namespace

Value describe(const Material& material, std::optional<double> seconds) {
  Value result = Value::object({{"name", material.name},
                                {"sort", shortest_decimal(material.sort)},
                                {"sides", name_among(material.sides, {"front", "back", "both"})},
                                {"depth_offset", material.depth_offset},
                                {"liquid", material.liquid ? Value(to_string(material.liquid->kind)) : Value()}});
  if (const auto* stages = std::get_if<Stages>(&material.shading)) {
    describe_stages(*stages, seconds, result);
  } else if (const auto* splat = std::get_if<Splat>(&material.shading)) {
    Value layers = Value::array();
    for (const Splat::Layer& layer : splat->layers) layers.push(describe(layer.texture));
    result.set("shading", "splat").set("layers", std::move(layers));
  } else {
    Value parts = Value::array();
    if (const auto& model = std::get<Backdrop>(material.shading).model) {
      for (const Part& part : model->parts) parts.push(describe(*part.material, seconds));
    }
    result.set("shading", "backdrop").set("materials", std::move(parts));
  }
  return result;
}

}  // namespace orogen
