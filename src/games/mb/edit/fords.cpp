#include "games/mb/edit/fords.h"

#include <queue>

#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

// In strides.
constexpr double longest_ford = 10;
constexpr double longest_detour = 32;
constexpr double least_shore_area = 8;  // A smaller scrap of land is not worth a ford.

class FordFinder {
 public:
  FordFinder(Ground& ground, double stride) : ground_(ground), stride_(stride), faces_(ground.triangle_count()) {
    const std::vector<Triangle> triangles = ground.triangles();
    const std::vector<int> regions = connected_groups(triangles, [](int32_t code) { return !blocks_parties(code); });
    std::vector<double> areas(faces_.size());
    std::vector<std::pair<uint64_t, uint32_t>> edges;
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      faces_[i].middle = ground.middle(i);
      faces_[i].code = triangles[i].code;
      if (regions[i] >= 0) areas[regions[i]] += std::abs(ground.area(i));
      for (int k = 0; k < 3; ++k)
        edges.emplace_back(edge_key(triangles[i].corners[k], triangles[i].corners[(k + 1) % 3]), i);
    }
    std::ranges::sort(edges);
    for (size_t i = 1; i < edges.size(); ++i) {
      if (edges[i].first != edges[i - 1].first) continue;
      faces_[edges[i].second].neighbours.push_back(edges[i - 1].second);
      faces_[edges[i - 1].second].neighbours.push_back(edges[i].second);
    }
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      if (regions[i] >= 0 && areas[regions[i]] >= least_shore_area * stride * stride) faces_[i].reach_from(i, i, 0);
    }
  }

  void lay(const std::function<bool(DVec2)>& may_cross) {
    wade_from_banks();
    for (const auto& [length, near, far] : meetings()) {
      const uint32_t wet = faces_[near].code == river ? near : far;
      if (faces_[wet].code != river || !may_cross(faces_[wet].middle)) continue;
      if (is_short_walk(faces_[near].bank, faces_[far].bank)) continue;
      pave_to_bank(near);
      pave_to_bank(far);
    }
  }

 private:
  struct Node {
    void reach_from(uint32_t from_bank, uint32_t from_face, double distance) {
      bank = from_bank;
      previous = from_face;
      waded = distance;
    }

    DVec2 middle{0};
    int32_t code = 0;
    Numbers neighbours;
    uint32_t bank = 0;      // The nearest land.
    uint32_t previous = 0;  // The next face on the way there.
    double waded = INFINITY;
    double walked = 0;  // In the search of this number.
    size_t search = 0;
  };
  using Entry = std::pair<double, uint32_t>;
  using Frontier = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  [[nodiscard]] double between(uint32_t a, uint32_t b) const {
    return glm::distance(faces_[a].middle, faces_[b].middle);
  }

  void wade_from_banks() {
    Frontier frontier;
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      if (faces_[i].waded == 0) frontier.emplace(0, i);
    }
    while (!frontier.empty()) {
      const auto [waded, face] = frontier.top();
      frontier.pop();
      for (const uint32_t next : faces_[face].neighbours) {
        const double distance = waded + between(face, next);
        if (faces_[next].code != river || distance >= faces_[next].waded) continue;
        faces_[next].reach_from(faces_[face].bank, face, distance);
        frontier.emplace(distance, next);
      }
    }
  }

  // Pairs of faces where the ways from two banks meet, the shortest crossing first.
  [[nodiscard]] std::vector<std::tuple<double, uint32_t, uint32_t>> meetings() const {
    std::vector<std::tuple<double, uint32_t, uint32_t>> found;
    for (uint32_t face = 0; face < faces_.size(); ++face) {
      if (faces_[face].code != river) continue;
      for (const uint32_t next : faces_[face].neighbours) {
        const double length = faces_[face].waded + between(face, next) + faces_[next].waded;
        if (length <= longest_ford * stride_ && faces_[face].bank != faces_[next].bank)
          found.emplace_back(length, face, next);
      }
    }
    std::ranges::sort(found);
    return found;
  }

  // By A*.
  bool is_short_walk(uint32_t from, uint32_t to) {
    Frontier frontier;
    const auto visit = [&](uint32_t face, double walked) {
      Node& node = faces_[face];
      const double estimate = walked + between(face, to);
      if (estimate > longest_detour * stride_ || (node.search == searches_ && node.walked <= walked)) return;
      node.search = searches_;
      node.walked = walked;
      frontier.emplace(estimate, face);
    };
    ++searches_;
    visit(from, 0);
    while (!frontier.empty()) {
      const uint32_t face = frontier.top().second;
      frontier.pop();
      if (face == to) return true;
      for (const uint32_t next : faces_[face].neighbours) {
        if (!blocks_parties(faces_[next].code)) visit(next, faces_[face].walked + between(face, next));
      }
    }
    return false;
  }

  // With the faces beside the way, since a single chain of them is a thread.
  void pave_to_bank(uint32_t face) {
    const auto pave = [&](uint32_t one) {
      if (faces_[one].code != river) return;
      faces_[one].code = bridge;
      ground_.set_code(one, bridge);
    };
    for (; face != faces_[face].bank; face = faces_[face].previous) {
      pave(face);
      std::ranges::for_each(faces_[face].neighbours, pave);
    }
  }

  Ground& ground_;
  double stride_;
  std::vector<Node> faces_;
  size_t searches_ = 0;
};

}  // namespace

void lay_fords(Ground& ground, double stride, const std::function<bool(DVec2)>& may_cross) {
  FordFinder(ground, stride).lay(may_cross);
}

}  // namespace orogen::mb
