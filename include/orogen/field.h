// A number at every point of a map: what an edit sets a layer to, and the weight that says where.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "orogen/options.h"

namespace orogen {

struct FieldRecipe;

// A recipe, which is worked out on the map that it is used with. Immutable, cheap to copy and safe on any thread.
// Positions are in the game's own axes and units; heights, radii and fades are in cells. NaN changes nothing.
class Field {
 public:
  // The same everywhere.
  Field(double value);
  // It may name z, slope, depth, level, wx and wy. A mistake in it is thrown when it is used.
  static Field formula(std::string text, uint64_t seed = 0);
  // 1 along the points and 0 past the radius. The fade is half the radius, unless it is given.
  static Field brush(std::vector<std::array<double, 2>> path, double radius, std::optional<double> fade = {});
  // 1 in the rectangle, edges included.
  static Field rectangle(const Area& area, double fade = 0);
  // One value for each vertex of a window of the map's grid, southern row first; bilinear between them, NaN outside.
  static Field samples(const GridWindow& window, std::vector<double> values);
  // Fills `values` for the points (x[i], y[i]). It is called on several threads at once.
  using Function = std::function<void(std::span<const double> x, std::span<const double> y, std::span<double> values)>;
  static Field function(Function fill);

  friend Field operator+(const Field& a, const Field& b);
  // As a weight, a product costs only the ground that its narrowest brush or rectangle covers.
  friend Field operator*(const Field& a, const Field& b);

 private:
  friend struct FieldRecipe;
  explicit Field(std::shared_ptr<const FieldRecipe> recipe) : recipe_(std::move(recipe)) {}
  std::shared_ptr<const FieldRecipe> recipe_;
};

}  // namespace orogen
