// Turns a material of many stages into one of a single texture.
#pragma once

#include <mutex>

#include "exchange/mesh_file.h"
#include "exchange/shading.h"

namespace orogen {

EncodedImageRef encoded_image(const Image& image, std::string name, bool with_alpha, bool repeats);

// The stage whose coordinates and vertex colours the flat material takes.
const Stage& leading_stage(const Stages& stages);

// Shares materials and images between all who ask. Safe on any thread.
class Flattener {
 public:
  // For a material with at least one stage.
  FlatMaterialRef flatten(const MaterialRef& material);
  // Null for null.
  EncodedImageRef lightmap(const TextureRef& texture);

 private:
  struct Coat {
    MaterialRef source;  // Keeps the key's textures alive.
    FlatMaterial flat;
    std::map<TextureRef, FlatMaterialRef> by_lightmap;
  };

  std::recursive_mutex mutex_;
  std::map<std::pair<std::string, std::vector<const Texture*>>, Coat> coats_;
  std::map<TextureRef, EncodedImageRef> lightmaps_;
};

}  // namespace orogen
