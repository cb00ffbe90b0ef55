#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "art/art.h"
#include "games/mb/codes.h"
#include "games/mb/scene/build.h"
#include "kit/clear_water.h"

namespace orogen::mb {
namespace {

constexpr float deepest = 5;
constexpr float bed_slope = 0.42F;  // At the shore.

float depth_at(float shore_distance) { return deepest * shore_distance / (shore_distance + deepest / bed_slope); }

class WaterShaper {
 public:
  explicit WaterShaper(const Ground& ground)
      : ground_(ground), mesh_(ground.mesh()), distances_(mesh_.vertices.size(), 1e4F) {
    for (const Triangle& triangle : ground.triangles()) {
      for (int i = 0; i < 3 && !is_wet(triangle.code); ++i) {
        distances_[triangle.corners[i]] = 0;
        land_edges_.insert(edge_key(triangle.corners[i], triangle.corners[(i + 1) % 3]));
      }
    }
    spread_distances();
  }

  Waters shape() {
    for (const bool sea : {true, false}) {
      for (const Triangle& triangle : ground_.triangles()) {
        if (is_wet(triangle.code) && is_sea(triangle.code) == sea) add_triangle(upward(mesh_, triangle));
      }
      if (sea) waters_.sea_indices = static_cast<uint32_t>(waters_.surface.indices.size());
    }
    trace_rim();
    return std::move(waters_);
  }

 private:
  [[nodiscard]] float length_of(uint32_t a, uint32_t b) const {
    return static_cast<float>(glm::distance(mesh_.vertices[a], mesh_.vertices[b]));
  }

  void trace_rim() {
    std::unordered_map<uint64_t, int> uses;
    for (const auto& [corners, code] : ground_.triangles()) {
      for (int i = 0; i < 3; ++i) ++uses[edge_key(corners[i], corners[(i + 1) % 3])];
    }
    const auto point = [&](uint32_t vertex) {
      const float depth = depth_at(distances_[vertex]);
      return RimPoint{Vec3(mesh_.vertices[vertex]) - Vec3(0, 0, depth), depth};
    };
    for (const Triangle& triangle : ground_.triangles()) {
      const std::array<uint32_t, 3> corners = upward(mesh_, triangle);
      for (int i = 0; i < 3; ++i) {
        if (uses[edge_key(corners[i], corners[(i + 1) % 3])] == 1)
          waters_.rim.push_back({point(corners[i]), point(corners[(i + 1) % 3])});
      }
    }
  }

  // From the shore, along the water's edges.
  void spread_distances() {
    std::vector<std::vector<uint32_t>> neighbours(mesh_.vertices.size());
    for (const auto& [corners, code] : ground_.triangles()) {
      for (int i = 0; i < 3 && is_wet(code); ++i) {
        neighbours[corners[i]].insert(neighbours[corners[i]].end(), {corners[(i + 1) % 3], corners[(i + 2) % 3]});
      }
    }
    using Reached = std::pair<float, uint32_t>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
    for (uint32_t i = 0; i < neighbours.size(); ++i) {
      if (distances_[i] == 0 && !neighbours[i].empty()) front.emplace(0, i);
    }
    while (!front.empty()) {
      const auto [distance, from] = front.top();
      front.pop();
      if (distance > distances_[from]) continue;
      for (const uint32_t to : neighbours[from]) {
        if (distance + length_of(from, to) >= distances_[to]) continue;
        distances_[to] = distance + length_of(from, to);
        front.emplace(distances_[to], to);
      }
    }
  }

  uint32_t add_vertex(const DVec3& position, float shore_distance) {
    waters_.surface.positions.emplace_back(position);
    waters_.surface.depths.push_back(depth_at(shore_distance));
    return static_cast<uint32_t>(waters_.surface.positions.size() - 1);
  }

  // A vertex of the mesh if a == b, else the middle of that edge.
  uint32_t shared_vertex(uint32_t a, uint32_t b) {
    const auto [entry, added] = vertices_.try_emplace(edge_key(a, b));
    if (added)
      entry->second = add_vertex((mesh_.vertices[a] + mesh_.vertices[b]) / 2.0, distances_[a] + length_of(a, b) / 2);
    return entry->second;
  }

  // A narrow river has no vertex off its banks, so an edge that crosses it gets one in midstream.
  void add_triangle(const std::array<uint32_t, 3>& corners) {
    std::vector<uint32_t> outline;
    float clearance = 0;
    size_t midstream = 0;
    for (int i = 0; i < 3; ++i) {
      const uint32_t a = corners[i];
      const uint32_t b = corners[(i + 1) % 3];
      outline.push_back(shared_vertex(a, a));
      clearance += distances_[a];
      if (distances_[a] + distances_[b] > 0 || land_edges_.contains(edge_key(a, b))) continue;
      midstream = outline.size();
      outline.push_back(shared_vertex(a, b));
    }
    std::ranges::rotate(outline, outline.begin() + static_cast<ptrdiff_t>(midstream));
    if (clearance == 0 && midstream == 0) {  // A pool of one face.
      outline.insert(outline.begin(), add_vertex(mesh_.middle(corners), length_of(corners[0], corners[1]) / 3));
      outline.push_back(outline[1]);
    }
    for (size_t i = 2; i < outline.size(); ++i) {
      waters_.surface.indices.insert(waters_.surface.indices.end(), {outline[0], outline[i - 1], outline[i]});
    }
  }

  const Ground& ground_;
  const WorldMesh& mesh_;
  std::vector<float> distances_;
  std::unordered_set<uint64_t> land_edges_;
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

Waters shape_waters(const Ground& ground) { return WaterShaper(ground).shape(); }

OpenSea open_sea() {
  const auto color = [](float depth) {
    return to_rgba({glm::mix(Vec3(1), Vec3(0.62F, 0.72F, 0.84F), saturate(depth / deepest)),
                    0.72F + 0.28F * smoothstep(0, 0.9F, depth)});
  };
  return {water_material(LiquidKind::ocean), [](Vec2 at) { return at; }, color};
}

ModelRef build_water(Waters waters, const OpenSea& sea) {
  Mesh& mesh = waters.surface;
  if (mesh.indices.empty()) return nullptr;
  std::ranges::transform(mesh.depths, std::back_inserter(mesh.colors), sea.color);
  const auto count = static_cast<uint32_t>(mesh.indices.size());
  return make_model("water", std::move(mesh),
                    {{sea.material, {0, waters.sea_indices}},
                     {water_material(LiquidKind::water), {waters.sea_indices, count - waters.sea_indices}}});
}

}  // namespace orogen::mb
