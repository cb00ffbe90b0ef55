// Every change to the ground is layer = mix(layer, value, weight).
#pragma once

#include "map/layer.h"

namespace orogen {

struct Edit {
  Layer layer = Layer::height;
  LayerField value;  // Of the layer's type. Where it has no value, nothing changes.
  FieldRef weight;   // From 0 to 1.
};

// The sites of a batch that an edit reaches, with what it wants there.
template <class T>
struct Reached {
  std::vector<uint32_t> indices;  // In the batch.
  std::vector<double> weights;
  std::vector<T> values;

  [[nodiscard]] size_t size() const { return indices.size(); }
};

enum class Mixing {
  gradual,  // Numbers and blend maps: any weight counts, and the game stores mixed(old, value, weight).
  at_half,  // All else: the game stores the value where the weight is at least a half.
};

// The one way for a game to ask an edit about its sites. The value is worked out only where the weight counts.
template <class T>
Reached<T> reached_by(const Edit& edit, const Points& sites, Mixing mixing) {
  Reached<T> reached;
  reached.weights = edit.weight->values(sites);
  reached.indices.resize(sites.size());
  const double least = mixing == Mixing::at_half ? half_weight : std::numeric_limits<double>::min();
  size_t count = 0;
  for (uint32_t i = 0; i < sites.size(); ++i) {
    reached.indices[count] = i;
    count += reached.weights[i] >= least ? 1 : 0;
  }
  reached.indices.resize(count);

  const FieldOf<T>& value = *std::get<FieldRefOf<T>>(edit.value);
  reached.values =
      count == sites.size() ? value.values(sites) : value.values(PointList::chosen(sites, reached.indices));
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    if (!has_value(reached.values[i])) continue;
    reached.weights[kept] = reached.weights[reached.indices[i]];
    reached.values[kept] = reached.values[i];
    reached.indices[kept++] = reached.indices[i];
  }
  reached.indices.resize(kept);
  reached.weights.resize(kept);
  reached.values.resize(kept);
  return reached;
}

}  // namespace orogen
