// A new world as the fields of an address's fragment; docs/browser.md lists them. Links come from strangers.
#pragma once

#include "editor/recipe.h"
#include "orogen/value.h"

namespace orogen::editor {

struct Link {
  static constexpr int version = 1;
  static constexpr size_t max_bytes = size_t{256} << 10;  // Escaped, that still fits a browser's address of 2 MiB.

  PlaneRecipe recipe;
  bool is_plane = false;  // It opens as a formula, and not as a map.
  std::string edits;      // Steps on the map that the recipe makes.
};

// An object of texts. Throws Error(unsupported) or Error(limit) for what no link can hold.
Value link_fields(const Link& link);
// It reads no file and runs no step. Every mistake is an Error that names its field.
Link read_link(const Value& fields);

}  // namespace orogen::editor
