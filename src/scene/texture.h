// An image and how it is sampled. Renderers key their copies on the pointer, so share a texture rather than copy it.
#pragma once

#include <memory>
#include <string>

#include "image/image.h"

namespace orogen {

enum class Wrap : uint8_t { repeat, clamp };

struct Texture {
  std::string name;    // The game's path, or "built-in/...".
  std::string source;  // The archive that it came from, for reports.
  Image image;         // The top level; mip levels are box averages made on upload.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool mipmaps = true;
  // More than one cell makes an atlas. Each cell is filtered alone and clamped, so nothing bleeds at any mip level.
  // Coordinates are the whole image's, and those of one triangle must lie strictly inside one cell: see atlas_uv.
  int columns = 1;
  int rows = 1;
  // Six square faces from top to bottom, in OpenGL's order (+X, -X, +Y, -Y, +Z, -Z) and orientation, in world axes.
  bool cube = false;
  bool blends_mipmaps = true;  // If not, the nearest level alone is sampled, for half the work.
  bool holds_light = false;    // A lightmap, which an export keeps apart from the surface's own colour.

  [[nodiscard]] bool is_atlas() const { return columns * rows > 1; }
};
using TextureRef = std::shared_ptr<const Texture>;

inline TextureRef make_texture(Texture texture) { return std::make_shared<const Texture>(std::move(texture)); }

// The coordinates of `local` (0..1, from the top left) in one cell of an atlas.
inline Vec2 atlas_uv(const Texture& atlas, int column, int row, Vec2 local) {
  constexpr float inset = 1.0F / 8192;
  return (Vec2(column, row) + glm::clamp(local, inset, 1 - inset)) / Vec2(atlas.columns, atlas.rows);
}

}  // namespace orogen
