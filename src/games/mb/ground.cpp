#include "games/mb/ground.h"

namespace orogen::mb {
namespace {

constexpr double edge_slack = 1e-6;  // The file's own precision.

}  // namespace

Ground::Ground(const WorldMesh& mesh) : mesh_(mesh), triangles_(mesh.triangles()) {
  std::vector<Footprint> footprints(triangles_.size());
  for (size_t i = 0; i < triangles_.size(); ++i) {
    for (const uint32_t corner : triangles_[i].corners) footprints[i].add(mesh.vertices[corner], edge_slack);
  }
  index_ = FootprintIndex(footprints);
}

std::optional<GroundHit> Ground::at(DVec2 point, double ceiling) const {
  std::optional<GroundHit> best;
  index_.for_each_at(point, [&](uint32_t number) {
    const auto [a, b, c] = triangles_[number].corners;
    const auto hit = hit_from_above({mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]}, point, edge_slack);
    if (!hit || hit->height > ceiling) return;
    // On an edge the earlier face wins, so that the answer does not hang on rounding.
    const bool level = best && std::abs(hit->height - best->height) < 10 * edge_slack;
    if (!best || (level ? number < best->triangle : hit->height > best->height))
      best = {number, triangles_[number].code, hit->height};
  });
  return best;
}

}  // namespace orogen::mb
