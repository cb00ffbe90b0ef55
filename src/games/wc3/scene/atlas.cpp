#include "games/wc3/scene/atlas.h"

namespace orogen::wc3 {
namespace {

constexpr int block_side = 4;  // Pieces.

}  // namespace

TextureRef make_tile_atlas(Texture texture) {
  const Image& image = texture.image;
  texture.columns = image.width > image.height ? 2 * block_side : block_side;
  texture.rows = block_side;
  if (image.width % texture.columns != 0 || image.height % texture.rows != 0) {
    texture.image = resized(image, (image.width / texture.columns + 1) * texture.columns,
                            (image.height / texture.rows + 1) * texture.rows);
  }
  return make_texture(std::move(texture));
}

glm::ivec2 atlas_piece(const Texture& atlas, int mask, int variation) {
  int index = mask;
  if (mask == full_mask && atlas.columns == block_side) {
    index = variation == 0 ? 0 : 15;
  } else if (mask == full_mask && variation < 16) {
    return {block_side + variation % block_side, variation / block_side};
  } else if (mask == full_mask) {
    index = variation == 16 ? 15 : 0;
  }
  return {index % block_side, index / block_side};
}

}  // namespace orogen::wc3
