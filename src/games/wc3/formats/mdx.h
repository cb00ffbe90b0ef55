// MDX models from version 800 on, as they stand still at the start of their Stand sequence.
#pragma once

#include "core/bytes.h"
#include "core/math.h"

namespace orogen::wc3 {

struct Mdx {
  struct Texture {
    uint32_t replaceable_id = 0;  // 0 uses the path.
    std::string path;
    uint32_t wrap = 0;  // 1 repeats across, and 2 down.
  };

  enum class Filter : uint32_t { opaque, alpha_key, blend, add, add_by_alpha, multiply, multiply_twice };

  struct Layer {
    static constexpr uint32_t unlit = 1;
    static constexpr uint32_t two_sided = 16;
    Filter filter = Filter::opaque;
    uint32_t shading = 0;
    uint32_t texture = 0;
    uint32_t coord_id = 0;
    float alpha = 1;
  };

  struct Material {
    int priority = 0;
    std::vector<Layer> layers;  // Of a physically based material, only the diffuse one.
  };

  struct Geoset {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::vector<Vec2>> uv_sets;
    std::vector<uint16_t> indices;  // Triangles, all in range.
    uint32_t material = 0;
    int lod = 0;
    float alpha = 1;  // 0 hides a part that shows only in other sequences, such as a tree's stump.
  };

  int version = 800;
  std::vector<Texture> textures;
  std::vector<Material> materials;
  std::vector<Geoset> geosets;
};

Mdx read_mdx(ByteView bytes, std::string_view name);

}  // namespace orogen::wc3
