// A compiled map. The plain records of IBSP are widened on reading to those of FBSP and RBSP.
#pragma once

#include <array>
#include <span>

#include "core/bytes.h"
#include "core/math.h"

namespace orogen::q3 {

inline constexpr uint32_t contents_solid = 1;
inline constexpr uint32_t contents_lava = 8;
inline constexpr uint32_t contents_slime = 0x10;
inline constexpr uint32_t contents_water = 0x20;
inline constexpr uint32_t contents_fog = 0x40;
inline constexpr uint32_t contents_player_clip = 0x10000;
inline constexpr uint32_t contents_translucent = 0x20000000;

inline constexpr uint32_t surface_sky = 4;
inline constexpr uint32_t surface_no_impact = 0x10;
inline constexpr uint32_t surface_no_draw = 0x80;
inline constexpr uint32_t surface_no_lightmap = 0x400;
inline constexpr uint32_t surface_nonsolid = 0x4000;

inline constexpr int style_slots = 4;
inline constexpr uint8_t unused_style = 255;
inline constexpr int lit_by_vertex = -3;  // In place of a lightmap's number.

using Styles = std::array<uint8_t, style_slots>;
using Rgb = glm::u8vec3;

struct Span {
  int32_t first = 0;
  int32_t count = 0;

  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
    return count == 0 ? std::span<const T>() : std::span(items).subspan(first, count);
  }
};

struct BspShader {
  std::array<char, 64> name{};
  uint32_t surface_flags = 0;
  uint32_t contents = 0;
};

struct Plane {
  Vec3 normal{0};
  float distance = 0;

  [[nodiscard]] float height_of(const Vec3& point) const { return glm::dot(normal, point) - distance; }
};

struct Node {
  int32_t plane = 0;
  std::array<int32_t, 2> children{};  // Front and back. A negative child c is leaf -c-1.
  glm::ivec3 min{0};
  glm::ivec3 max{0};
};

struct Leaf {
  int32_t cluster = -1;
  int32_t area = -1;
  glm::ivec3 min{0};
  glm::ivec3 max{0};
  Span surfaces;  // Of leaf_surfaces.
  Span brushes;   // Of leaf_brushes.
};

struct BspModel {
  Box bounds;
  Span surfaces;
  Span brushes;
};

// The first six sides are its bounds: -x, +x, -y, +y, -z, +z.
struct Brush {
  Span sides;
  int32_t shader = 0;
};

struct BrushSide {
  int32_t plane = 0;
  int32_t shader = 0;
};

struct Vertex {
  Vec3 position{0};
  Vec2 uv{0};
  std::array<Vec2, style_slots> lightmap_uv{};
  Vec3 normal{0, 0, 1};
  std::array<Rgba, style_slots> colors{};
};

struct BspFog {
  std::array<char, 64> shader{};
  int32_t brush = 0;
  int32_t visible_side = -1;
};

enum class SurfaceType : int32_t { planar = 1, patch = 2, triangles = 3, flare = 4, foliage = 5 };

struct BspSurface {
  int32_t shader = 0;
  int32_t fog = -1;
  SurfaceType type = SurfaceType::planar;
  Span vertices;
  Span indices;  // Triangles run clockwise, and count from the surface's first vertex.
  Styles lightmap_styles{0, unused_style, unused_style, unused_style};
  Styles vertex_styles{0, unused_style, unused_style, unused_style};
  std::array<int32_t, style_slots> lightmaps{lit_by_vertex, lit_by_vertex, lit_by_vertex, lit_by_vertex};
  Vec3 normal{0};  // Of a planar surface; zero where the compiler merged faces that are not flat.
  int32_t patch_width = 0;
  int32_t patch_height = 0;

  [[nodiscard]] bool has_triangles() const {
    return type >= SurfaceType::planar && type <= SurfaceType::foliage && type != SurfaceType::flare;
  }
};

struct GridLight {
  Rgb ambient{0};
  Rgb directed{0};
  uint8_t zenith = 0;  // In 1/256 turns, as is the azimuth.
  uint8_t azimuth = 0;
};

// Every index in it has been checked, and its nodes form a tree.
struct Bsp {
  std::string magic = "IBSP";
  int version = 46;
  std::string entities;
  std::vector<BspShader> shaders;
  std::vector<Plane> planes;
  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<int32_t> leaf_surfaces;
  std::vector<int32_t> leaf_brushes;
  std::vector<BspModel> models;  // The first is the world.
  std::vector<Brush> brushes;
  std::vector<BrushSide> brush_sides;
  std::vector<Vertex> vertices;
  std::vector<int32_t> indices;
  std::vector<BspFog> fogs;
  std::vector<BspSurface> surfaces;
  std::vector<Rgb> lightmaps;  // Whole pages.
  std::vector<GridLight> light_grid;
  int32_t cluster_count = 0;  // 0 with no visibility data.
  int32_t cluster_row_size = 0;
  Bytes visibility;

  [[nodiscard]] int page_side() const { return magic == "FBSP" ? 512 : 128; }
  [[nodiscard]] size_t page_count() const {
    return lightmaps.size() / (static_cast<size_t>(page_side()) * page_side());
  }
};

std::string_view name_in(const std::array<char, 64>& field);
std::array<char, 64> name_field(std::string_view name);

bool is_bsp(ByteView head);
Bsp read_bsp(ByteView bytes, std::string_view name);
Bytes write_bsp(const Bsp& bsp);

}  // namespace orogen::q3
