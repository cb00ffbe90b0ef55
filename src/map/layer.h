// The values that layers have. Most are numbers; surfaces, liquids and tints have types of their own.
#pragma once

#include <array>
#include <variant>

#include "field/field.h"
#include "orogen/layers.h"

namespace orogen {

// Equal surfaces have one address, which stays valid for good. Safe on any thread, but it takes a lock: keep the
// result.
const Surface* interned(const Surface& surface);

// What covers the ground at a point. A game without blend maps has one surface there.
struct SurfaceMix {
  static constexpr size_t capacity = 4;

  SurfaceMix() = default;  // No value.
  explicit SurfaceMix(const Surface* only) : surfaces{only}, shares{1} {}

  // When all places are taken, the weakest share is dropped.
  void add(const Surface* surface, float share);
  [[nodiscard]] float share_of(const Surface* surface) const;
  // Null if it has no value.
  [[nodiscard]] const Surface* strongest() const;

  std::array<const Surface*, capacity> surfaces{};  // Interned; null from the first unused place on.
  std::array<float, capacity> shares{};             // They add up to 1.
};

// What stands at a point. It may lie below the ground, which is how a shore reaches between two sites.
struct LiquidFill {
  static LiquidFill dry() { return {.known = true}; }
  static LiquidFill of(LiquidKind kind, double level) { return {true, kind, level}; }

  bool known = false;  // If not, it has no value.
  LiquidKind kind = LiquidKind::none;
  double level = no_number;  // In cells. A game may keep one for dry ground too; NaN then leaves that as it is.
  uint32_t variety = 0;      // The game's own number for this sort of liquid; 0 is its usual one of the kind.
};

// Red, green and blue from 0 to 255. NaN stands for no value.
using Tint = DVec3;

using LayerField = std::variant<FieldRef, FieldRefOf<SurfaceMix>, FieldRefOf<LiquidFill>, FieldRefOf<Tint>>;

// How a game holds a layer. The places where it stores a value are the layer's sites: corners, texels or faces.
struct LayerInfo {
  Layer layer = Layer::height;
  double spacing = 1;    // Cells from one site to the next; the usual distance if it varies.
  double precision = 0;  // A smaller difference is below what the format stores: of a number, a level or a share.
  // Of the liquid: how many cells past the waterline its sites must be filled, for the sheet to reach the shore.
  double shore = 0;
};

// Where a value that cannot be mixed changes.
inline constexpr double half_weight = 0.5;

// The value that a layer of this type has off the map.
template <class T>
T no_value() {
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Tint>) return T(no_number);
  return T();
}

inline bool has_value(double number) { return !std::isnan(number); }
inline bool has_value(const Tint& tint) { return !std::isnan(tint.x); }
inline bool has_value(const SurfaceMix& mix) { return mix.surfaces[0] != nullptr; }
inline bool has_value(const LiquidFill& fill) { return fill.known; }

// A weight of 0 gives exactly `old`, and 1 exactly `value`.
inline double mixed(double old, double value, double weight) { return std::lerp(old, value, weight); }
inline Tint mixed(const Tint& old, const Tint& value, double weight) {
  return {mixed(old.x, value.x, weight), mixed(old.y, value.y, weight), mixed(old.z, value.z, weight)};
}

// Whether they differ by more than `precision`, or only one has a value.
bool differ(double a, double b, double precision);
bool differ(const Tint& a, const Tint& b, double precision);
bool differ(const SurfaceMix& a, const SurfaceMix& b, double precision);
bool differ(const LiquidFill& a, const LiquidFill& b, double precision);

}  // namespace orogen
