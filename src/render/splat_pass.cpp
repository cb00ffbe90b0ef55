#include "render/splat_pass.h"

#include <fmt/format.h>

namespace orogen {
namespace {

// The places of splat.glsl's u_parameters. The layers' own come first.
enum SplatSlot : size_t {
  sheet_slot = Splat::max_layers,
  look_slot,
  side_slot,
  more_side_slot,
  height_scale_slot,
  height_offset_slot,
  splat_slots,
};

void add_layer(const Splat::Layer& layer, size_t index, Pass& pass) {
  pass.samplers.push_back({fmt::format("u_layer{}", index), &layer.texture});
  pass.parameters[index].z = layer.scale;
  if (layer.scroll == Vec2(0)) return;
  const auto scroll = [&layer](double seconds, Vec4* slot) {
    *slot = Vec4(glm::fract(DVec2(layer.scroll) * seconds), layer.scale, 0);
  };
  pass.motions.push_back({index, scroll});
}

// Only the first such layer, so that one program serves wherever it stands in the list.
bool add_side(const Splat& splat, std::span<const Splat::Layer> layers, Pass& pass) {
  const auto layer = std::ranges::find_if(layers, &Splat::Layer::is_seen_from_side);
  if (layer == layers.end()) return false;
  const auto index = static_cast<int>(layer - layers.begin());
  pass.samplers.push_back({"u_side", &layer->texture});
  pass.parameters[side_slot + index / 4][index % 4] = 1;
  pass.parameters[look_slot].x = layer->scale * splat.uv_per_unit;
  return true;
}

// A driver need have no more than 16 textures, which leaves four for heights.
bool add_heights(std::span<const Splat::Layer> layers, Pass& pass) {
  if (layers.size() < 2 || layers.size() > 4 ||
      std::ranges::all_of(layers, [](const auto& layer) { return !layer.heights; }))
    return false;
  for (int i = 0; i < std::ssize(layers); ++i) {
    pass.samplers.push_back({fmt::format("u_heights{}", i), &layers[i].heights});
    pass.parameters[height_scale_slot][i] = layers[i].height_scale;
    pass.parameters[height_offset_slot][i] = layers[i].height_offset;
  }
  return true;
}

}  // namespace

Pass splat_pass(const Material& material, const Splat& splat, const Variant& variant) {
  Pass pass;
  pass.state.sides = variant.depth_only ? Sides::both : material.sides;
  if (variant.depth_only) {
    pass.source = variant.defines() + "#include \"flat.glsl\"\n";
    return pass;
  }
  const std::span layers =
      std::span(splat.layers).first(std::min(splat.layers.size(), splat.more_weights ? Splat::max_layers : 4));
  const bool atlas = splat.weights && splat.weights->is_atlas();
  pass.parameters.assign(splat_slots, Vec4(0));
  pass.parameters[sheet_slot] = {atlas ? splat.weights->columns : 1, atlas ? splat.weights->rows : 1, 0, 0};
  pass.parameters[look_slot] = {0, splat.gloss, splat.shininess, 255 / Splat::neutral};
  pass.samplers = {{"u_weights", &splat.weights}, {"u_more_weights", &splat.more_weights}};
  for (size_t i = 0; i < layers.size(); ++i) add_layer(layers[i], i, pass);
  const bool has_side = add_side(splat, layers, pass);
  const bool has_heights = add_heights(layers, pass);
  pass.source = fmt::format("{}{}{}{}#define LAYERS {}\n#include \"splat.glsl\"\n", variant.defines(),
                            define_if(atlas, "WEIGHTS_ATLAS"), define_if(has_side, "SIDE"),
                            define_if(has_heights, "HEIGHTS"), std::max<size_t>(layers.size(), 1));
  return pass;
}

}  // namespace orogen
