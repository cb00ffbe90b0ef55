// A doodad or a building in its rest pose, in its own axes.
#pragma once

#include "core/bytes.h"
#include "scene/model.h"

namespace orogen::wow {

// How a batch of triangles looks.
struct Coating {
  // Numbered as in an M2.
  enum class Blending : uint8_t { opaque, cut_out, alpha, add, add_by_alpha, multiply, multiply_twice };
  enum class Light : uint8_t { sun, sun_and_vertex, vertex, none };

  std::string texture;  // Empty where a creature would supply it.
  Blending blending = Blending::opaque;
  Light light = Light::sun;
  bool two_sided = false;
  bool clamps_u = false;
  bool clamps_v = false;
  bool is_sphere_mapped = false;
  int layer = 0;
  Vec4 color{1};

  [[nodiscard]] bool is_solid() const { return blending <= Blending::cut_out; }
  bool operator==(const Coating&) const = default;
};

struct Shape {
  struct Batch {
    Coating coating;
    IndexRange indices;
    Box bounds;
  };
  // A doodad that a building brings along.
  struct Furnishing {
    std::string model;
    Mat4 transform{1};
  };
  struct Pool {
    LiquidKind kind = LiquidKind::water;
    uint16_t variety = 0;       // Its row of LiquidType.dbc, or 0.
    std::vector<Vec3> corners;  // Four for each cell, anticlockwise.
  };

  Mesh mesh;  // Only the vertices that batches draw.
  Box bounds;
  std::vector<Batch> batches;
  std::vector<Furnishing> furnishings;
  std::vector<IndexRange> furnishing_sets;  // Within `furnishings`. Set 0 is always shown.
  std::vector<Pool> pools;
  std::string fault;  // Why a part of it is left out, if one is.
};
using ShapeRef = std::shared_ptr<const Shape>;

// Copies batches from the vertices of one file into a shape. Errors name that file.
class BatchCopier {
 public:
  // `source` has positions, normals and one set of coordinates, and may have colours.
  BatchCopier(const Mesh& source, const Reader& file, Shape& shape);

  // The range is one of the source's indices.
  void copy(size_t first, size_t count, Coating coating);

 private:
  uint32_t copy_of(uint32_t vertex);

  const Mesh& source_;
  Reader file_;
  Shape& shape_;
  std::vector<uint32_t> copies_;
};

// Whether no model of the game could reach this far, or it is no number.
bool is_absurd(const Vec3& position);

}  // namespace orogen::wow
