// What an installed Field holds.
#pragma once

#include "map/map.h"
#include "orogen/field.h"

namespace orogen {

struct FieldRecipe {
  std::function<FieldRef(const Map& map, Report& report)> make;

  static Field field_of(decltype(make) make) {
    return Field(std::make_shared<FieldRecipe>(FieldRecipe{std::move(make)}));
  }
  static FieldRef on(const Field& field, const Map& map, Report& report) { return field.recipe_->make(map, report); }
};

}  // namespace orogen
