#include <unordered_map>

#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"
#include "kit/clear_water.h"

namespace orogen::mb {
namespace {

constexpr float deepest = 5;
constexpr float bed_slope = 0.42F;  // At the shore.

class WaterShaper {
 public:
  WaterShaper(const Ground& ground, const ShoreDistances& distances) : ground_(ground), distances_(distances) {}

  Waters shape(const TileFaces& faces) {
    const auto index_count = [&] { return static_cast<uint32_t>(waters_.surface.indices.size()); };
    add_triangles(faces.own, is_sea);
    waters_.sea_indices = index_count();
    add_triangles(faces.own, [](int32_t code) { return is_wet(code) && !is_sea(code); });
    waters_.own_indices = index_count();
    waters_.own_vertices = static_cast<uint32_t>(waters_.surface.positions.size());
    add_triangles(faces.around, is_wet);
    return std::move(waters_);
  }

 private:
  [[nodiscard]] float length_of(uint32_t a, uint32_t b) const {
    return static_cast<float>(glm::distance(ground_.vertex(a), ground_.vertex(b)));
  }

  [[nodiscard]] bool is_bank(uint32_t a, uint32_t b) const {
    return std::ranges::any_of(ground_.triangles_along(a, b),
                               [&](uint32_t triangle) { return !is_wet(ground_.code(triangle)); });
  }

  void add_triangles(const Numbers& triangles, bool (*belongs)(int32_t code)) {
    for (const uint32_t triangle : triangles) {
      if (belongs(ground_.code(triangle))) add_triangle(triangle);
    }
  }

  uint32_t add_vertex(const DVec3& position, float shore_distance) {
    waters_.surface.positions.emplace_back(position);
    waters_.surface.depths.push_back(depth_at(shore_distance));
    return static_cast<uint32_t>(waters_.surface.positions.size() - 1);
  }

  // Halfway to the middle of its two neighbours along the bank. Where a river meets the sea or the outline, it stays.
  [[nodiscard]] Vec2 bank_shift(uint32_t vertex) {
    if (distances_[vertex] > 0) return Vec2(0);
    ground_.triangles_around(vertex, fan_);
    if (std::ranges::any_of(fan_, [&](uint32_t triangle) { return is_sea(ground_.code(triangle)); })) return Vec2(0);
    DVec2 sum(0);
    int neighbours = 0;
    for (const uint32_t triangle : fan_) {
      for (const uint32_t next : ground_.corners(triangle)) {
        if (is_outline(ground_, vertex, next)) return Vec2(0);
        if (next == vertex || !is_wet(ground_.code(triangle)) || !is_bank(vertex, next)) continue;
        sum += ground_.place(next) - ground_.place(vertex);
        ++neighbours;
      }
    }
    return neighbours == 2 ? Vec2(sum / 4.0) : Vec2(0);
  }

  DVec3 shown(uint32_t vertex) {
    const auto [entry, added] = waters_.bank_shifts.try_emplace(vertex);
    if (added) entry->second = bank_shift(vertex);
    return ground_.vertex(vertex) + DVec3(entry->second, 0);
  }

  // A vertex of the mesh if a == b, else the middle of that edge.
  uint32_t shared_vertex(uint32_t a, uint32_t b) {
    const auto [entry, added] = vertices_.try_emplace(edge_key(a, b));
    if (added) entry->second = add_vertex((shown(a) + shown(b)) / 2.0, distances_[a] + length_of(a, b) / 2);
    return entry->second;
  }

  // A narrow river has no vertex off its banks, so an edge that crosses it gets one in midstream.
  void add_triangle(uint32_t triangle) {
    const Corners corners = upward(ground_, triangle);
    Numbers& outline = outline_;
    outline.clear();
    float clearance = 0;
    size_t midstream = 0;
    for (int i = 0; i < 3; ++i) {
      const uint32_t a = corners[i];
      const uint32_t b = corners[(i + 1) % 3];
      outline.push_back(shared_vertex(a, a));
      clearance += distances_[a];
      if (distances_[a] + distances_[b] > 0 || is_bank(a, b)) continue;
      midstream = outline.size();
      outline.push_back(shared_vertex(a, b));
    }
    std::ranges::rotate(outline, outline.begin() + static_cast<ptrdiff_t>(midstream));
    if (clearance == 0 && midstream == 0) {  // A pool of one face.
      outline.insert(outline.begin(), add_vertex(ground_.middle(triangle), length_of(corners[0], corners[1]) / 3));
      outline.push_back(outline[1]);
    }
    for (size_t i = 2; i < outline.size(); ++i) {
      waters_.surface.indices.insert(waters_.surface.indices.end(), {outline[0], outline[i - 1], outline[i]});
    }
  }

  const Ground& ground_;
  const ShoreDistances& distances_;
  Numbers outline_;  // Of the triangle at hand; kept for its memory.
  Numbers fan_;
  std::unordered_map<uint64_t, uint32_t> vertices_;
  Waters waters_;
};

MaterialRef water_material(LiquidKind kind) {
  constexpr float units_per_repeat = 14;
  Stage stage;
  stage.frames = art::liquid_frames(kind, 30);
  stage.frames_per_second = 12;
  stage.coords = {CoordSource::Kind::planar, 0, {1 / units_per_repeat, 0, 0}, {0, 1 / units_per_repeat, 0}};
  make_clear_water(stage, 0.6F);
  const bool sea = kind == LiquidKind::ocean;
  return std::make_shared<const Material>(
      Material{.name = sea ? "water" : "river",
               .shading = Stages{{stage}},
               .sort = sort_blended,
               .sides = Sides::both,
               .liquid = Liquid{kind, false, sea ? Vec3(0.05F, 0.22F, 0.36F) : Vec3(0.08F, 0.30F, 0.42F)}});
}

}  // namespace

float depth_at(float shore_distance) { return deepest * shore_distance / (shore_distance + deepest / bed_slope); }

Waters shape_waters(const Ground& ground, const ShoreDistances& shore, const TileFaces& faces) {
  return WaterShaper(ground, shore).shape(faces);
}

std::vector<RimEdge> trace_rim(const Ground& ground, const ShoreDistances& shore, const Numbers& triangles) {
  const auto point = [&](uint32_t vertex) {
    const float depth = depth_at(shore[vertex]);
    return RimPoint{Vec3(ground.vertex(vertex)) - Vec3(0, 0, depth), depth};
  };
  std::vector<RimEdge> rim;
  for (const uint32_t triangle : triangles) {
    const Corners corners = upward(ground, triangle);
    for (int i = 0; i < 3; ++i) {
      const uint32_t next = corners[(i + 1) % 3];
      if (is_outline(ground, corners[i], next)) rim.push_back({point(corners[i]), point(next)});
    }
  }
  return rim;
}

const OpenSea& open_sea() {
  const auto color = [](float depth) {
    return to_rgba({glm::mix(Vec3(1), Vec3(0.62F, 0.72F, 0.84F), saturate(depth / deepest)),
                    0.72F + 0.28F * smoothstep(0, 0.9F, depth)});
  };
  static const OpenSea sea{water_material(LiquidKind::ocean), [](Vec2 at) { return at; }, color};
  return sea;
}

ModelRef build_water(Waters waters) {
  if (waters.own_indices == 0) return nullptr;
  Mesh& mesh = waters.surface;
  mesh.positions.resize(waters.own_vertices);
  mesh.depths.resize(waters.own_vertices);
  mesh.indices.resize(waters.own_indices);
  std::ranges::transform(mesh.depths, std::back_inserter(mesh.colors), open_sea().color);
  static const MaterialRef river_material = water_material(LiquidKind::water);
  return make_model("water", std::move(mesh),
                    {{open_sea().material, {0, waters.sea_indices}},
                     {river_material, {waters.sea_indices, waters.own_indices - waters.sea_indices}}});
}

}  // namespace orogen::mb
