// The game's models as scene models, each read once.
#pragma once

#include "core/once.h"
#include "games/wc3/formats/assets.h"
#include "games/wc3/formats/mdx.h"
#include "scene/model.h"

namespace orogen::wc3 {

// What fills a model's replaceable textures.
struct Replacements {
  TextureRef cliff;
  std::string skin;  // A tree's.

  auto operator<=>(const Replacements&) const = default;
};

// Safe on any thread.
class ModelLibrary {
 public:
  explicit ModelLibrary(const Assets& assets) : assets_(assets) {}

  [[nodiscard]] bool has(const std::string& path) const;
  // The path's extension is ignored. Null if it is missing, or broken, which is a warning.
  ModelRef model(const std::string& path, const Replacements& replacements, Report& report) const;
  ModelRef convert(const Mdx& mdx, const std::string& name, const Replacements& replacements, Report& report) const;

 private:
  // Models with equal layers share one material, so that all the pieces of a cliff are drawn in one call.
  using LayerKey = std::tuple<TextureRef, Mdx::Filter, uint32_t, uint32_t, float>;

  TextureRef texture(const Mdx::Texture& texture, const Replacements& replacements, Report& report) const;
  MaterialRef material(const std::vector<LayerKey>& layers) const;

  const Assets& assets_;
  mutable Once<std::pair<GamePath, Replacements>, ModelRef> models_;
  mutable Once<std::pair<GamePath, uint32_t>, TextureRef> textures_;
  mutable Once<std::vector<LayerKey>, MaterialRef> materials_;
};

}  // namespace orogen::wc3
