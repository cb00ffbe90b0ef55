#include "games/wow/formats/paint.h"

namespace orogen::wow {

const Surface* untextured() {
  static const Surface* const surface = interned({SurfaceClass::grass, "untextured"});
  return surface;
}

int Paint::share(size_t layer, int texel) const {
  if (layer > 0) return weights[layer - 1][texel];
  int rest = 255;
  for (const AlphaMap& map : weights) rest -= map[texel];
  return std::max(rest, 0);
}

SurfaceMix Paint::mix_at_texel(int texel) const {
  if (layers.empty()) return SurfaceMix(untextured());
  SurfaceMix mix;
  for (size_t i = 0; i < layers.size(); ++i) mix.add(layers[i].surface, static_cast<float>(share(i, texel)) / 255);
  return mix;
}

SurfaceMix Paint::mix_at(Cells at) const {
  if (weights.empty()) return mix_at_texel(0);
  const DVec2 place = on_lattice(at * (double{texel_steps} / chunk_cells));
  const glm::ivec2 first(floor_within(place.x, 0, texel_steps - 1), floor_within(place.y, 0, texel_steps - 1));
  const Vec2 past = glm::clamp(place - DVec2(first), 0.0, 1.0);
  const int texel = first.y * alpha_side + first.x;
  SurfaceMix mix;
  for (size_t i = 0; i < layers.size(); ++i) {
    const auto along_row = [&](int west) {
      return glm::mix(static_cast<float>(share(i, west)), static_cast<float>(share(i, west + 1)), past.x);
    };
    mix.add(layers[i].surface, glm::mix(along_row(texel), along_row(texel + alpha_side), past.y) / 255);
  }
  return mix;
}

size_t Paint::strongest_layer(Cells at) const {
  const auto nearest = [](double cells) {
    return floor_within(cells * texel_steps / chunk_cells + 0.5, 0, texel_steps);
  };
  const int texel = nearest(at.y) * alpha_side + nearest(at.x);
  int best = share(0, texel);
  size_t strongest = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i][texel] <= best) continue;
    best = weights[i][texel];
    strongest = i + 1;
  }
  return strongest;
}

std::string_view Paint::texture_at(Cells at) const {
  const Surface* surface = layers.empty() ? untextured() : layers[strongest_layer(at)].surface;
  return surface == untextured() ? std::string_view() : surface->name;
}

LayerMap Paint::strongest_layers() const {
  LayerMap map{};
  for (int row = 0; row < chunk_cells && !weights.empty(); ++row) {
    for (int column = 0; column < chunk_cells; ++column)
      map[row] |= std::min(strongest_layer({column + 0.5, row + 0.5}), game_layers - 1) << 2 * column;
  }
  return map;
}

void Paint::drop_unseen_layers() {
  for (size_t layer = layers.size(); layer-- > 0 && layers.size() > 1;) {
    int texel = 0;
    while (texel < alpha_texels && share(layer, texel) == 0) ++texel;
    if (texel < alpha_texels) continue;
    layers.erase(layers.begin() + static_cast<ptrdiff_t>(layer));
    // Without the first layer, the second takes what the others leave, and needs no map.
    weights.erase(weights.begin() + static_cast<ptrdiff_t>(std::max<size_t>(layer, 1) - 1));
  }
}

}  // namespace orogen::wow
