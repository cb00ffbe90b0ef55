#include "games/q3/scene/patches.h"

#include <unordered_set>

namespace orogen::q3 {
namespace {

constexpr double patch_tolerance = 1;  // Units between a curve and its chord.
constexpr double straight_tolerance = 0.1;
constexpr double smallest_step = 1.0 / 64;
constexpr size_t most_patch_vertices = 4'000'000;  // Of a whole map.

using Curve = std::array<DVec3, 3>;

// Axis 0 runs along the rows. A parameter counts 3x3 blocks, and all of them are exact binary fractions.
struct Patch {
  size_t surface;
  std::span<const Vertex> points;
  glm::ivec2 size;
  std::array<std::vector<double>, 2> steps;
  bool other_diagonal = false;

  [[nodiscard]] int blocks(int axis) const { return size[axis] / 2; }

  template <class Visit>
  void for_each_weight(DVec2 at, const Visit& visit) const {
    const glm::ivec2 block = glm::min(glm::ivec2(at), size / 2 - 1);
    const DVec2 t = at - DVec2(block);
    const std::array<DVec2, 3> weights{(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t};
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) {
        visit(points[(2 * block.y + row) * size.x + 2 * block.x + column], weights[column].x * weights[row].y);
      }
    }
  }

  [[nodiscard]] DVec3 position(int axis, double along, double across) const {
    DVec3 sum(0);
    for_each_weight(axis == 0 ? DVec2(along, across) : DVec2(across, along),
                    [&](const Vertex& point, double weight) { sum += DVec3(point.position) * weight; });
    return sum;
  }

  [[nodiscard]] Vertex vertex(DVec2 at) const {
    Vertex result{.position = Vec3(position(0, at.x, at.y))};
    Vec4 color(0);
    for_each_weight(at, [&](const Vertex& point, double exact_weight) {
      const auto weight = static_cast<float>(exact_weight);
      result.uv += point.uv * weight;
      for (int slot = 0; slot < style_slots; ++slot) result.lightmap_uv[slot] += point.lightmap_uv[slot] * weight;
      color += Vec4(point.colors[0]) * weight;
    });
    result.colors[0] = Rgba(color + 0.01F);
    return result;
  }
};

double sag(const Curve& curve) {
  const DVec3 middle = (curve[0] + 2.0 * curve[1] + curve[2]) / 4.0 - curve[0];
  const DVec3 chord = curve[2] - curve[0];
  const double length = glm::dot(chord, chord);
  return glm::length(length > 0 ? middle - chord * (glm::dot(middle, chord) / length) : middle);
}

// Adds the parameters inside a stretch that these parallel curves share, and its end.
void subdivide(const std::vector<Curve>& curves, double from, double to, double finest, std::vector<double>& steps) {
  double error = 0;
  for (const Curve& curve : curves) error = std::max(error, sag(curve));
  const double middle = (from + to) / 2;
  if (error <= patch_tolerance || middle - from <= finest) {
    if (error >= straight_tolerance) steps.push_back(middle);
    steps.push_back(to);
    return;
  }
  std::vector<Curve> first;
  std::vector<Curve> second;
  for (const auto& [a, b, c] : curves) {
    const DVec3 peak = (a + 2.0 * b + c) / 4.0;
    first.push_back({a, (a + b) / 2.0, peak});
    second.push_back({peak, (b + c) / 2.0, c});
  }
  subdivide(first, from, middle, finest, steps);
  subdivide(second, middle, to, finest, steps);
}

void choose_steps(Patch& patch, int longest_side) {
  for (int axis = 0; axis < 2; ++axis) {
    const glm::ivec2 stride = axis == 0 ? glm::ivec2(1, patch.size.x) : glm::ivec2(patch.size.x, 1);
    const double finest = std::max(smallest_step, static_cast<double>(patch.blocks(axis)) / longest_side);
    patch.steps[axis] = {0};
    for (int block = 0; block < patch.blocks(axis); ++block) {
      std::vector<Curve> curves(patch.size[1 - axis]);
      for (int line = 0; line < std::ssize(curves); ++line) {
        for (int i = 0; i < 3; ++i)
          curves[line][i] = patch.points[(2 * block + i) * stride.x + line * stride.y].position;
      }
      subdivide(curves, block, block + 1, finest, patch.steps[axis]);
    }
  }
  // The engine turns a tall grid on its side, which cuts each cell the other way.
  patch.other_diagonal = patch.steps[1].size() > patch.steps[0].size();
}

uint64_t point_key(const DVec3& point) {
  const glm::i64vec3 eighths(glm::round(point * 8.0));
  return (static_cast<uint64_t>(eighths.x) * 0x200003 + eighths.y) * 0x200029 + eighths.z;
}

// Wherever a neighbour has a vertex halfway along a piece of a patch's edge, the patch gets that vertex too.
bool stitch(std::vector<Patch>& patches) {
  std::unordered_set<uint64_t> edge_points;
  for (const Patch& patch : patches) {
    for (int axis = 0; axis < 2; ++axis) {
      for (const double step : patch.steps[axis]) {
        for (const int edge : {0, patch.blocks(1 - axis)})
          edge_points.insert(point_key(patch.position(axis, step, edge)));
      }
    }
  }
  bool changed = false;
  for (Patch& patch : patches) {
    for (int axis = 0; axis < 2; ++axis) {
      std::vector<double>& steps = patch.steps[axis];
      for (size_t i = steps.size() - 1; i > 0; --i) {
        const double middle = (steps[i - 1] + steps[i]) / 2;
        const auto wanted_on = [&](int edge) {
          const uint64_t key = point_key(patch.position(axis, middle, edge));
          return edge_points.contains(key) && key != point_key(patch.position(axis, steps[i - 1], edge)) &&
                 key != point_key(patch.position(axis, steps[i], edge));
        };
        if (steps[i] - middle < smallest_step || !(wanted_on(0) || wanted_on(patch.blocks(1 - axis)))) continue;
        steps.insert(steps.begin() + static_cast<ptrdiff_t>(i), middle);
        changed = true;
      }
    }
  }
  return changed;
}

// From the eight neighbours of each vertex, reaching past those that coincide with it and around a closed patch.
void rebuild_normals(std::vector<Vertex>& grid, glm::ivec2 size) {
  const auto position = [&](glm::ivec2 at) { return grid[at.y * size.x + at.x].position; };
  glm::bvec2 closed(true);
  for (int y = 0; y < size.y; ++y)
    closed.x = closed.x && glm::distance(position({0, y}), position({size.x - 1, y})) <= 1;
  for (int x = 0; x < size.x; ++x)
    closed.y = closed.y && glm::distance(position({x, 0}), position({x, size.y - 1})) <= 1;
  const auto towards = [&](glm::ivec2 from, glm::ivec2 step) {
    for (int reach = 1; reach <= 3; ++reach) {
      glm::ivec2 at = from + step * reach;
      for (int axis = 0; axis < 2; ++axis) {
        if (closed[axis]) at[axis] += at[axis] < 0 ? size[axis] - 1 : at[axis] >= size[axis] ? 1 - size[axis] : 0;
        if (at[axis] < 0 || at[axis] >= size[axis]) return Vec3(0);
      }
      if (position(at) != position(from)) return normalize_or(position(at) - position(from), Vec3(0));
    }
    return Vec3(0);
  };
  static const std::array<glm::ivec2, 8> ring{{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
  for (int i = 0; i < size.x * size.y; ++i) {
    std::array<Vec3, 8> around{};
    for (size_t k = 0; k < 8; ++k) around[k] = towards({i % size.x, i / size.x}, ring[k]);
    Vec3 sum(0);
    for (size_t k = 0; k < 8; ++k) sum += normalize_or(glm::cross(around[(k + 1) % 8], around[k]), Vec3(0));
    grid[i].normal = normalize_or(sum, Vec3(0));
  }
}

Triangles triangulate_patch(const Patch& patch) {
  Triangles result;
  const glm::ivec2 size(patch.steps[0].size(), patch.steps[1].size());
  for (const double v : patch.steps[1]) {
    for (const double u : patch.steps[0]) result.vertices.push_back(patch.vertex({u, v}));
  }
  rebuild_normals(result.vertices, size);
  for (int row = 0; row + 1 < size.y; ++row) {
    for (int here = row * size.x; here + 1 < (row + 1) * size.x; ++here) {
      const int below = here + size.x;
      if (patch.other_diagonal) {
        result.indices.insert(result.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
      } else {
        result.indices.insert(result.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
      }
    }
  }
  return result;
}

}  // namespace

std::map<size_t, Triangles> tessellate_patches(const Bsp& bsp, const std::vector<Vertex>& control_points) {
  std::vector<Patch> patches;
  for (size_t i = 0; i < bsp.surfaces.size(); ++i) {
    const BspSurface& surface = bsp.surfaces[i];
    if (surface.type == SurfaceType::patch)
      patches.push_back({i, surface.vertices.of(control_points), {surface.patch_width, surface.patch_height}});
  }
  const auto vertex_count = [&] {
    size_t count = 0;
    for (const Patch& patch : patches) count += patch.steps[0].size() * patch.steps[1].size();
    return count;
  };
  for (int longest_side = 128; longest_side == 128 || (longest_side > 1 && vertex_count() > most_patch_vertices);
       longest_side /= 4) {
    for (Patch& patch : patches) choose_steps(patch, longest_side);
  }
  constexpr int most_rounds = 64;
  for (int round = 0; round < most_rounds && vertex_count() < most_patch_vertices && stitch(patches);) ++round;
  std::map<size_t, Triangles> result;
  for (const Patch& patch : patches) result[patch.surface] = triangulate_patch(patch);
  return result;
}

}  // namespace orogen::q3
