// Small Quake maps and game folders, made in memory.
#pragma once

#include "games/q3/level.h"
#include "image/tga.h"

namespace orogen::test {

// An image of one colour.
inline Bytes plain_tga(Rgba color, int side = 4) { return encode_tga(Image(side, side, color), true); }

inline Vfs game_files(std::map<GamePath, Bytes> files) {
  Vfs data;
  data.mount(memory_archive("pak0.pk3", std::move(files)));
  return data;
}

// One open leaf that holds everything, with one lightmap page.
class SampleLevel {
 public:
  explicit SampleLevel(std::string magic = "IBSP") {
    bsp.version = magic == "IBSP" ? 46 : 1;
    bsp.magic = std::move(magic);
    bsp.entities = "{\n\"classname\" \"worldspawn\"\n}\n";
    bsp.planes = {{{0, 0, 1}, -1024}};
    bsp.nodes = {{0, {-1, -2}}};
    bsp.leaves = {{0, 0}, {}};
    bsp.models = {{{Vec3(-256), Vec3(256)}}};
    add_page({32, 32, 32});
  }

  void add_page(q3::Rgb light) {
    bsp.lightmaps.insert(bsp.lightmaps.end(), static_cast<size_t>(bsp.page_side()) * bsp.page_side(), light);
  }

  int32_t shader(std::string_view name, uint32_t contents = q3::contents_solid, uint32_t flags = 0) {
    bsp.shaders.push_back({q3::name_field(name), flags, contents});
    return static_cast<int32_t>(bsp.shaders.size()) - 1;
  }

  // Seen from its front, it runs `right` and `down` from its top left corner, and shows its texture once.
  q3::BspSurface& add_quad(int32_t shader, const Vec3& corner, const Vec3& right, const Vec3& down) {
    const Vec3 normal = glm::normalize(glm::cross(down, right));
    q3::BspSurface surface{shader, -1, q3::SurfaceType::planar, {count(bsp.vertices), 4}, {count(bsp.indices), 6}};
    surface.lightmaps[0] = 0;
    surface.normal = normal;
    for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
      bsp.vertices.push_back({corner + right * uv.x + down * uv.y, uv, {uv, uv}, normal, {Rgba(16, 32, 48, 64)}});
    }
    bsp.indices.insert(bsp.indices.end(), {3, 0, 2, 2, 0, 1});
    return add(surface);
  }
  q3::BspSurface& add_floor(int32_t shader, float height, float reach = 128) {
    return add_quad(shader, {-reach, reach, height}, {2 * reach, 0, 0}, {0, -2 * reach, 0});
  }

  q3::BspSurface& add_patch(int32_t shader, int width, const std::vector<Vec3>& points) {
    const q3::BspSurface surface{.shader = shader,
                                 .type = q3::SurfaceType::patch,
                                 .vertices = {count(bsp.vertices), count(points)},
                                 .patch_width = width,
                                 .patch_height = count(points) / width};
    for (const Vec3& point : points) bsp.vertices.push_back({point});
    return add(surface);
  }

  int32_t add_brush(int32_t shader, const Box& box) {
    bsp.brushes.push_back({{count(bsp.brush_sides), 6}, shader});
    for (int side = 0; side < 6; ++side) {
      Vec3 normal(0);
      normal[side / 2] = side % 2 == 0 ? -1 : 1;
      bsp.brush_sides.push_back({count(bsp.planes), shader});
      bsp.planes.push_back({normal, glm::dot(normal, side % 2 == 0 ? box.min : box.max)});
    }
    bsp.leaf_brushes.push_back(count(bsp.brushes) - 1);
    bsp.leaves[0].brushes.count = bsp.models[0].brushes.count = count(bsp.brushes);
    return count(bsp.brushes) - 1;
  }

  void add_entity(const q3::Entity& entity) { bsp.entities += q3::write_entities({&entity, 1}); }

  [[nodiscard]] q3::LevelRef load(std::map<GamePath, Bytes> files, Report& report) const {
    return q3::load_level("sample", {q3::write_bsp(bsp), "sample.bsp"}, game_files(std::move(files)),
                          ShaderDialect::guess, report);
  }

  q3::Bsp bsp;

 private:
  template <class T>
  static int32_t count(const std::vector<T>& items) {
    return static_cast<int32_t>(items.size());
  }

  q3::BspSurface& add(const q3::BspSurface& surface) {
    bsp.leaf_surfaces.push_back(count(bsp.surfaces));
    bsp.leaves[0].surfaces.count = bsp.models[0].surfaces.count = count(bsp.surfaces) + 1;
    return bsp.surfaces.emplace_back(surface);
  }
};

}  // namespace orogen::test
