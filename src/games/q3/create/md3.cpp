#include "games/q3/create/md3.h"

namespace orogen::q3 {
namespace {

template <class T>
void put_md3(Bytes& bytes, std::initializer_list<T> values) {
  const auto* first = reinterpret_cast<const uint8_t*>(values.begin());
  bytes.insert(bytes.end(), first, first + values.size() * sizeof(T));
}

void put_md3_name(Bytes& bytes, std::string_view name, size_t size) {
  for (size_t i = 0; i < size; ++i) bytes.push_back(i < name.size() ? name[i] : 0);
}

// The angle from straight up in the low byte, and the heading in the high one.
int16_t md3_normal(const Vec3& normal) {
  const auto turns = [](float angle) { return std::lround(angle / (2 * pi) * 255) & 255; };
  return static_cast<int16_t>(turns(std::atan2(normal.y, normal.x)) << 8 |
                              turns(std::acos(std::clamp(normal.z, -1.0F, 1.0F))));
}

}  // namespace

Bytes write_md3(const Mesh& mesh, float scale, std::string_view shader) {
  constexpr int32_t header_size = 108;  // Of the file, and of a surface.
  constexpr int32_t surface_at = header_size + 56;
  constexpr int32_t triangles_at = header_size + 68;
  const auto vertices = static_cast<int32_t>(mesh.positions.size());
  const auto triangles = static_cast<int32_t>(mesh.indices.size() / 3);
  const int32_t uvs_at = triangles_at + 12 * triangles;
  const int32_t points_at = uvs_at + 8 * vertices;
  const int32_t surface_size = points_at + 8 * vertices;
  Box box;
  for (const Vec3& position : mesh.positions) box.add(position * scale);

  Bytes bytes;
  put_md3_name(bytes, "IDP3", 4);
  put_md3<int32_t>(bytes, {15});
  put_md3_name(bytes, "prop", 64);
  put_md3<int32_t>(bytes, {0, 1, 0, 1, 0, header_size, surface_at, surface_at, surface_at + surface_size});
  put_md3<float>(bytes, {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z, 0, 0, 0,
                         glm::length(glm::max(-box.min, box.max))});
  put_md3_name(bytes, "still", 16);
  put_md3_name(bytes, "IDP3", 4);
  put_md3_name(bytes, "prop", 64);
  put_md3<int32_t>(bytes, {0, 1, 1, vertices, triangles, triangles_at, header_size, uvs_at, points_at, surface_size});
  put_md3_name(bytes, shader, 68);
  // The game's fronts run clockwise.
  for (size_t i = 0; i < mesh.indices.size(); i += 3)
    put_md3<uint32_t>(bytes, {mesh.indices[i], mesh.indices[i + 2], mesh.indices[i + 1]});
  for (const Vec2& uv : mesh.uv_sets[0]) put_md3<float>(bytes, {uv.x, uv.y});
  for (int32_t i = 0; i < vertices; ++i) {
    const auto stored = [&](int axis) {
      return static_cast<int16_t>(std::lround(mesh.positions[i][axis] * scale * 64));
    };
    put_md3<int16_t>(bytes, {stored(0), stored(1), stored(2), md3_normal(mesh.normals[i])});
  }
  return bytes;
}

}  // namespace orogen::q3
