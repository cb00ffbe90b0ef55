// Materials as JSON-like trees, for people who need to know why a surface looks as it does.
#pragma once

#include "core/text.h"
#include "orogen/value.h"
#include "scene/model.h"

namespace orogen {

// With `seconds`, each stage also gives the frame shown and its coordinate transform at that time.
Value describe(const Material& material, std::optional<double> seconds = std::nullopt);

template <int N>
Value describe(const glm::vec<N, float>& vector) {
  Value result = Value::array();
  for (int i = 0; i < N; ++i) result.push(shortest_decimal(vector[i]));
  return result;
}

}  // namespace orogen
