#include "render/splat_pass.h"

#include <fmt/format.h>

namespace orogen {

Pass splat_pass(const Material& material, const Splat& splat, const Variant& variant) {
  Pass pass;
  pass.state.sides = variant.depth_only ? Sides::both : material.sides;
  if (variant.depth_only) {
    pass.source = variant.defines() + "#include \"flat.glsl\"\n";
    return pass;
  }
  const size_t layers = std::min(splat.layers.size(), splat.more_weights ? Splat::max_layers : 4);
  const bool atlas = splat.weights && splat.weights->is_atlas();
  pass.source = fmt::format("{}{}#define LAYERS {}\n#include \"splat.glsl\"\n", variant.defines(),
                            define_if(atlas, "WEIGHTS_ATLAS"), std::max<size_t>(layers, 1));
  pass.parameters = {
      Vec4(1), Vec4(1),
      Vec4(atlas ? splat.weights->columns : 1, atlas ? splat.weights->rows : 1, splat.shininess, 255 / Splat::neutral)};
  pass.samplers = {{"u_weights", &splat.weights}, {"u_more_weights", &splat.more_weights}};
  for (size_t i = 0; i < layers; ++i) {
    pass.samplers.push_back({fmt::format("u_layer{}", i), &splat.layers[i].texture});
    pass.parameters[i / 4][static_cast<int>(i % 4)] = splat.layers[i].scale;
  }
  return pass;
}

}  // namespace orogen
