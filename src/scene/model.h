// Triangles with materials, ready to cull and draw.
#pragma once

#include "scene/material.h"

namespace orogen {

// Each attribute is empty or has one entry for each position.
struct Mesh {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;               // Default: up.
  std::vector<std::vector<Vec2>> uv_sets;  // v = 0 is an image's top row.
  std::vector<Rgba> colors;                // Default: neutral.
  std::vector<Vec4> pivots;                // For billboards; see Deform.
  std::vector<float> depths;               // For liquids: how far below the vertex the ground lies, if known.
  std::vector<uint32_t> indices;           // Triangles.
};

struct IndexRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

// The unit of culling. Visible parts of one model that share a material are drawn in one call.
struct Part {
  MaterialRef material;
  IndexRange indices;
  IndexRange coarse;          // A cheaper version with the same outline, or empty; see DetailPolicy.
  int visibility_group = -1;  // See Visibility; -1 is always a candidate.
  Box bounds;                 // Filled in by make_model.
};

// A node of a quadtree, stored depth first. It covers part_order[first, first + count).
struct CullNode {
  Box bounds;
  uint32_t first = 0;
  uint32_t count = 0;
  uint32_t next = 0;  // The first node that is not a descendant; a leaf's own index plus one.
};

struct Model {
  std::string name;
  Mesh mesh;
  std::vector<Part> parts;
  Box bounds;
  std::vector<CullNode> tree;
  std::vector<uint32_t> part_order;
  // A cheaper model that a prop shows from farther than distant_heights times its own height.
  std::shared_ptr<const Model> distant;
  static constexpr float distant_heights = 30;
  // A tree or a bush. Where such props are only a few pixels tall, fewer and wider ones are drawn.
  bool is_one_of_many = false;
};
using ModelRef = std::shared_ptr<const Model>;

// Drops empty parts, works out bounds (with room for deforms) and builds the quadtree. Indices must be in range.
ModelRef make_model(std::string name, Mesh mesh, std::vector<Part> parts, ModelRef distant = nullptr,
                    bool is_one_of_many = false);

// Area-weighted vertex normals from the triangles.
void compute_normals(Mesh& mesh);

}  // namespace orogen
