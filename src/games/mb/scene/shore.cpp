#include "games/mb/scene/shore.h"

#include <numeric>
#include <queue>
#include <unordered_set>

#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

constexpr float no_shore = 1e4F;

// Distances is a vector, or a version that is being changed.
float& distance_of(std::vector<float>& distances, uint32_t vertex) { return distances[vertex]; }
float& distance_of(ShoreDistances& distances, uint32_t vertex) { return distances.edit(vertex); }

class WaterWalker {
 public:
  explicit WaterWalker(const Ground& ground) : ground_(ground) {}

  // Calls visit(neighbour, length) for the edges of the wet faces at a vertex. Returns whether a dry face has it too.
  template <class Visit>
  bool walk_from(uint32_t vertex, const Visit& visit) {
    bool on_land = false;
    ground_.triangles_around(vertex, fan_);
    for (const uint32_t triangle : fan_) {
      on_land = on_land || !is_wet(ground_.code(triangle));
      if (!is_wet(ground_.code(triangle))) continue;
      for (const uint32_t next : ground_.corners(triangle)) {
        if (next != vertex) visit(next, static_cast<float>(glm::distance(ground_.place(vertex), ground_.place(next))));
      }
    }
    return on_land;
  }

  // Works out the distances of these vertices, and lowers any others to which they open a shorter way.
  template <class Distances>
  void settle(const Numbers& unknown, Distances& distances) {
    using Step = std::pair<float, uint32_t>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> front;
    for (const uint32_t vertex : unknown) distance_of(distances, vertex) = no_shore;
    for (const uint32_t vertex : unknown) {
      float nearest = no_shore;
      bool is_in_water = false;
      const bool on_land = walk_from(vertex, [&](uint32_t next, float length) {
        nearest = std::min(nearest, distances[next] + length);
        is_in_water = true;
      });
      distance_of(distances, vertex) = on_land ? 0 : nearest;
      if (is_in_water && distances[vertex] < no_shore) front.emplace(distances[vertex], vertex);
    }
    while (!front.empty()) {
      const Step step = front.top();
      front.pop();
      if (step.first > distances[step.second]) continue;
      walk_from(step.second, [&](uint32_t next, float length) {
        if (step.first + length >= distances[next]) return;
        distance_of(distances, next) = step.first + length;
        front.emplace(step.first + length, next);
      });
    }
  }

 private:
  const Ground& ground_;
  Numbers fan_;
};

}  // namespace

ShoreDistances shore_distances(const Ground& ground) {
  std::vector<float> distances(ground.vertex_count());
  Numbers all(ground.vertex_count());
  std::iota(all.begin(), all.end(), 0);
  WaterWalker(ground).settle(all, distances);
  return ShoreDistances(std::move(distances));
}

ShoreDistances shore_distances(const Ground& ground, ShoreDistances older, const Numbers& disturbed) {
  while (older.size() < ground.vertex_count()) older.add(no_shore);
  Numbers unknown = disturbed;
  std::erase_if(unknown, [&](uint32_t vertex) { return vertex >= ground.vertex_count(); });
  // Whatever had its way to the shore through one of them must look again.
  WaterWalker walker(ground);
  std::unordered_set<uint32_t> listed(unknown.begin(), unknown.end());
  for (size_t i = 0; i < unknown.size(); ++i) {
    const float distance = older[unknown[i]];
    walker.walk_from(unknown[i], [&](uint32_t next, float length) {
      if (older[next] == distance + length && listed.insert(next).second) unknown.push_back(next);
    });
  }
  walker.settle(unknown, older);
  return older;
}

}  // namespace orogen::mb
