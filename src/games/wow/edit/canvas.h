// A chunk's blend maps while they are painted on: any number of layers, with exact shares.
#pragma once

#include "games/wow/formats/paint.h"

namespace orogen::wow {

class Canvas {
 public:
  // `paint` has at least one layer, and must outlive the canvas.
  explicit Canvas(const Paint& paint);

  [[nodiscard]] const std::vector<PaintLayer>& layers() const { return layers_; }
  // Returns the index of the new layer.
  size_t add_layer(const PaintLayer& layer);

  // Of a texel: scales all shares, and adds to one. Shares run from 0 to 1.
  void fade(int texel, float factor);
  void add(int texel, size_t layer, float share) { shares_[layer][texel] += share * 255; }

  struct Result {
    Paint paint;
    bool was_crowded = false;  // A layer that showed had to go.
  };
  // With no more layers than the chunk can hold, and with weights that its form stores exactly.
  Result finish();

 private:
  using Shares = std::array<float, alpha_texels>;  // From 0 to 255.

  [[nodiscard]] size_t least_missed_layer() const;
  void dissolve(size_t layer);
  void erase(size_t layer);
  [[nodiscard]] std::vector<AlphaMap> rounded_weights() const;

  const Paint& old_;
  std::vector<PaintLayer> layers_;
  std::vector<Shares> shares_;
  size_t old_layers_;  // Those from here on are new.
  std::array<bool, alpha_texels> touched_{};
};

}  // namespace orogen::wow
