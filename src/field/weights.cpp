#include "field/weights.h"

namespace orogen {
namespace {

// Cells. Coordinates are typed with a few decimals, and an edge that is meant to lie on a vertex must include it.
constexpr double typing_slack = 1e-4;

struct Segment {
  DVec2 from;
  DVec2 to;

  [[nodiscard]] double squared_distance(DVec2 point) const {
    const DVec2 along = to - from;
    const double length = glm::dot(along, along);
    const double share = length > 0 ? std::clamp(glm::dot(point - from, along) / length, 0.0, 1.0) : 0;
    const DVec2 away = point - (from + along * share);
    return glm::dot(away, away);
  }
};

class Brush final : public FieldOf<double> {
 public:
  Brush(std::vector<DVec2> path, double radius, double fade, DVec2 stretch)
      : radius_(radius), fade_(std::min(fade, radius)), stretch_(stretch) {
    if (path.size() == 1) path.push_back(path[0]);
    for (size_t i = 0; i + 1 < path.size(); ++i) add_line(path[i], path[i + 1]);
  }

  [[nodiscard]] Extents support() const override { return reaches_; }

  void sample(const Points& points, std::span<double> out) const override {
    std::ranges::fill(out, std::numeric_limits<double>::infinity());
    const Extent hull = points.hull();
    for (size_t piece = 0; piece < segments_.size(); ++piece) {
      if (!reaches_[piece].overlaps(hull)) continue;
      for (size_t i = 0; i < out.size(); ++i)
        out[i] = std::min(out[i], segments_[piece].squared_distance(points[i] * stretch_));
    }
    for (double& value : out) value = faded(radius_ - std::sqrt(value), fade_);
  }

 private:
  // In short pieces, so that a diagonal stroke does not cost the square that it crosses.
  void add_line(DVec2 from, DVec2 to) {
    constexpr int most_pieces = 1024;
    const double longest = std::max(2 * radius_, 16.0);
    const int pieces = floor_within(std::ceil(glm::distance(from, to) / longest), 1, most_pieces);
    for (int piece = 0; piece < pieces; ++piece) {
      const DVec2 start = from + (to - from) * (static_cast<double>(piece) / pieces);
      const DVec2 end = from + (to - from) * (static_cast<double>(piece + 1) / pieces);
      segments_.push_back({start * stretch_, end * stretch_});
      const DVec2 reach = radius_ / stretch_ + typing_slack;
      reaches_.push_back({glm::min(start, end) - reach, glm::max(start, end) + reach});
    }
  }

  double radius_;
  double fade_;
  DVec2 stretch_;
  std::vector<Segment> segments_;
  Extents reaches_;  // One for each segment.
};

double clamped_weight(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

bool reaches(const Extents& support, const Extent& hull) {
  return std::ranges::any_of(support, [&](const Extent& extent) { return extent.overlaps(hull); });
}

Extents common_support(std::span<const FieldRef> factors) {
  Extents common{Extent::everywhere()};
  for (const FieldRef& factor : factors) {
    Extents own = factor->support();
    // Cutting the finer list to the hull of the other is enough, and keeps the list short.
    if (own.size() > common.size()) common.swap(own);
    const Extent hull = hull_of(own);
    for (Extent& extent : common) extent = extent.within(hull);
  }
  std::erase_if(common, [](const Extent& extent) { return extent.empty(); });
  return common;
}

}  // namespace

double faded(double distance_inside, double fade) {
  if (!(fade > 0)) return distance_inside >= -typing_slack ? 1 : 0;
  const double share = std::clamp(distance_inside / fade, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

FieldRef brush_weight(std::vector<DVec2> path, double radius, double fade, DVec2 stretch) {
  return std::make_shared<Brush>(std::move(path), radius, fade, stretch);
}

FieldRef rectangle_weight(const Extent& rectangle, double fade, DVec2 stretch) {
  const auto weight = [=](DVec2 point) {
    const DVec2 inside = glm::min(point - rectangle.low, rectangle.high - point) * stretch;
    return faded(inside.x, fade) * faded(inside.y, fade);
  };
  return field_by_point(weight, {rectangle.grown(typing_slack)});
}

FieldRef product_weight(std::vector<FieldRef> factors) {
  if (factors.empty()) return constant_field(1.0);
  Extents support = common_support(factors);
  const auto fill = [factors = std::move(factors)](const Points& points, std::span<double> out) {
    factors[0]->sample(points, out);
    for (double& value : out) value = clamped_weight(value);
    for (const FieldRef& factor : std::span(factors).subspan(1)) {
      std::vector<uint32_t> alive;
      for (uint32_t i = 0; i < out.size(); ++i) {
        if (out[i] > 0) alive.push_back(i);
      }
      const std::vector<double> values =
          alive.size() == out.size() ? factor->values(points) : factor->values(PointList::chosen(points, alive));
      for (size_t i = 0; i < alive.size(); ++i) out[alive[i]] *= clamped_weight(values[i]);
    }
  };
  return make_field<double>(fill, std::move(support));
}

FieldRef repeated_weight(const FieldRef& weight, std::span<const Motion> copies) {
  if (copies.size() == 1) return moved_field(weight, copies[0]);
  std::vector<std::pair<FieldRef, Extents>> twins;
  Extents support;
  for (const Motion& copy : copies) {
    const FieldRef twin = moved_field(weight, copy);
    const Extents& own = twins.emplace_back(twin, twin->support()).second;
    support.insert(support.end(), own.begin(), own.end());
  }
  const auto fill = [twins = std::move(twins)](const Points& points, std::span<double> out) {
    std::ranges::fill(out, 0);
    const Extent hull = points.hull();
    for (const auto& [twin, twin_support] : twins) {
      if (!reaches(twin_support, hull)) continue;
      const std::vector<double> values = twin->values(points);
      for (size_t i = 0; i < out.size(); ++i) out[i] = std::max(out[i], values[i]);
    }
  };
  return make_field<double>(fill, std::move(support));
}

FieldRef repeated_value(const FieldRef& value, const FieldRef& weight, std::span<const Motion> copies) {
  if (copies.size() == 1 && copies[0] == Motion()) return value;
  std::vector<Motion> ways_back(copies.size());
  std::ranges::transform(copies, ways_back.begin(), &Motion::inverse);
  return make_field<double>([=](const Points& points, std::span<double> out) {
    std::vector<double> total_weights(out.size());
    std::ranges::fill(out, no_number);
    for (const Motion& back : ways_back) {
      PointList originals = moved_points(points, back);
      const std::vector<double> weights = weight->values(back == Motion() ? points : Points(originals));
      std::vector<uint32_t> reached;
      for (uint32_t i = 0; i < out.size(); ++i) {
        if (weights[i] > 0) reached.push_back(i);
      }
      originals.z.assign(points.z.begin(), points.z.end());
      const std::vector<double> values = value->values(PointList::chosen(originals, reached));
      for (size_t k = 0; k < reached.size(); ++k) {
        if (std::isnan(values[k])) continue;
        // A running mean, which is exact where the copies agree.
        const uint32_t i = reached[k];
        const bool is_first = total_weights[i] == 0;
        total_weights[i] += weights[i];
        out[i] = is_first ? values[k] : out[i] + (values[k] - out[i]) * (weights[i] / total_weights[i]);
      }
    }
  });
}

PointList moved_points(const Points& points, const Motion& motion) {
  PointList list;
  list.x.reserve(points.size());
  list.y.reserve(points.size());
  for (size_t i = 0; i < points.size(); ++i) list.add(motion(points[i]));
  return list;
}

}  // namespace orogen
