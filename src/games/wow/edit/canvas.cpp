#include "games/wow/edit/canvas.h"

#include <numeric>

namespace orogen::wow {
namespace {

constexpr float least_share = 0.5F;   // Of 255: what rounds to nothing.
constexpr float faint_share = 16;     // What nobody misses.
constexpr float leading_share = 128;  // What shows more than all else.

}  // namespace

Canvas::Canvas(const Paint& paint)
    : old_(paint), layers_(paint.layers), shares_(paint.layers.size()), old_layers_(paint.layers.size()) {
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    for (int texel = 0; texel < alpha_texels; ++texel)
      shares_[layer][texel] = static_cast<float>(paint.share(layer, texel));
  }
}

size_t Canvas::add_layer(const PaintLayer& layer) {
  layers_.push_back(layer);
  shares_.emplace_back();
  return layers_.size() - 1;
}

void Canvas::fade(int texel, float factor) {
  for (Shares& shares : shares_) shares[texel] *= factor;
  touched_[texel] = true;
}

// The one that covers least. A new layer that leads anywhere is what the mapper asked to see, so it goes last.
size_t Canvas::least_missed_layer() const {
  std::vector<std::pair<bool, float>> worth;
  worth.reserve(layers_.size());
  for (size_t layer = 0; layer < layers_.size(); ++layer) {
    const Shares& shares = shares_[layer];
    worth.emplace_back(layer >= old_layers_ && std::ranges::max(shares) >= leading_share,
                       std::accumulate(shares.begin(), shares.end(), 0.0F));
  }
  return std::ranges::min_element(worth) - worth.begin();
}

void Canvas::erase(size_t layer) {
  layers_.erase(layers_.begin() + static_cast<ptrdiff_t>(layer));
  shares_.erase(shares_.begin() + static_cast<ptrdiff_t>(layer));
  if (layer < old_layers_) --old_layers_;
}

// Its share goes to an old layer of its class, or else to those that show beside it.
void Canvas::dissolve(size_t layer) {
  const Shares lost = shares_[layer];
  const SurfaceClass kind = layers_[layer].surface->kind;
  erase(layer);
  const auto is_kin = [&](const PaintLayer& other) { return other.surface->kind == kind; };
  const size_t kin = std::ranges::find_if(layers_, is_kin) - layers_.begin();
  const auto total = [](const Shares& shares) { return std::accumulate(shares.begin(), shares.end(), 0.0F); };
  const size_t widest = std::ranges::max_element(shares_, {}, total) - shares_.begin();
  for (int texel = 0; texel < alpha_texels; ++texel) {
    if (lost[texel] == 0) continue;
    touched_[texel] = true;
    const float rest = 255 - lost[texel];
    if (kin < layers_.size()) {
      shares_[kin][texel] += lost[texel];
    } else if (rest >= leading_share) {
      fade(texel, 255 / rest);
    } else {
      // What little is left is not blown up, or its grain would show.
      fade(texel, 255 / leading_share);
      shares_[widest][texel] += 255 - rest * (255 / leading_share);
    }
  }
}

std::vector<AlphaMap> Canvas::rounded_weights() const {
  std::vector<AlphaMap> weights(layers_.size() - 1);
  for (int texel = 0; texel < alpha_texels; ++texel) {
    // Rounding the running sum keeps the total within 255.
    float sum = 0;
    int given = 0;
    for (size_t layer = 1; layer < layers_.size(); ++layer) {
      sum += shares_[layer][texel];
      const int due = std::min(static_cast<int>(std::lrint(sum)), touched_[texel] ? 255 : INT_MAX);
      weights[layer - 1][texel] = static_cast<uint8_t>(due - given);
      given = due;
    }
  }
  return weights;
}

Canvas::Result Canvas::finish() {
  for (size_t layer = layers_.size(); layer-- > 0 && layers_.size() > 1;) {
    if (std::ranges::max(shares_[layer]) < least_share) erase(layer);
  }
  Result result;
  while (layers_.size() > std::max(game_layers, old_.layers.size())) {
    const size_t layer = least_missed_layer();
    result.was_crowded = result.was_crowded || std::ranges::max(shares_[layer]) > faint_share;
    dissolve(layer);
  }
  Paint& paint = result.paint = {layers_, rounded_weights(), old_.opacities, old_.whole};
  if (paint.opacities) {
    weights_to_opacities(paint.weights);
    if (!paint.whole) std::ranges::for_each(paint.weights, repeat_last_texels);
    opacities_to_weights(paint.weights);
  }
  paint.drop_unseen_layers();
  return result;
}

}  // namespace orogen::wow
