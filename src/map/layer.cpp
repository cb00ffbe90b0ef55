#include "map/layer.h"

#include <map>
#include <mutex>

namespace orogen {

std::string_view to_string(Layer layer) {
  constexpr std::array<std::string_view, 14> names{"height", "surface",   "liquid",   "hole",     "tint",
                                                   "area",   "blight",    "relief",   "cliff",    "cliff_kind",
                                                   "ramp",   "variation", "boundary", "undecided"};
  return names.at(static_cast<size_t>(layer));
}

std::string_view to_string(ObjectKind kind) {
  constexpr std::array<std::string_view, 6> names{"doodad", "building", "unit", "start", "party", "entity"};
  return names.at(static_cast<size_t>(kind));
}

const Surface* interned(const Surface& surface) {
  static std::mutex mutex;
  static std::map<std::pair<SurfaceClass, std::string>, Surface> all;
  const std::scoped_lock lock(mutex);
  return &all.try_emplace({surface.kind, surface.name}, surface).first->second;
}

void SurfaceMix::add(const Surface* surface, float share) {
  if (!(share > 0)) return;
  for (size_t i = 0; i < capacity; ++i) {
    if (surfaces[i] != nullptr && surfaces[i] != surface) continue;
    surfaces[i] = surface;
    shares[i] += share;
    return;
  }
  const size_t weakest = std::ranges::min_element(shares) - shares.begin();
  if (share <= shares[weakest]) return;
  surfaces[weakest] = surface;
  shares[weakest] = share;
}

float SurfaceMix::share_of(const Surface* surface) const {
  const size_t place = std::ranges::find(surfaces, surface) - surfaces.begin();
  return place < capacity ? shares[place] : 0;
}

const Surface* SurfaceMix::strongest() const { return surfaces[std::ranges::max_element(shares) - shares.begin()]; }

bool differ(double a, double b, double precision) {
  return has_value(a) != has_value(b) || std::abs(a - b) > precision;
}

bool differ(const Tint& a, const Tint& b, double precision) {
  return differ(a.x, b.x, precision) || differ(a.y, b.y, precision) || differ(a.z, b.z, precision);
}

bool differ(const SurfaceMix& a, const SurfaceMix& b, double precision) {
  const auto differs_in = [&](const Surface* surface) {
    return surface != nullptr && std::abs(a.share_of(surface) - b.share_of(surface)) > precision;
  };
  return std::ranges::any_of(a.surfaces, differs_in) || std::ranges::any_of(b.surfaces, differs_in);
}

bool differ(const LiquidFill& a, const LiquidFill& b, double precision) {
  return a.known != b.known || a.kind != b.kind || a.variety != b.variety || differ(a.level, b.level, precision);
}

}  // namespace orogen
