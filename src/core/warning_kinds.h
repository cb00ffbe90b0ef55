// Warnings of one kind as one line, since a map can have hundreds.
#pragma once

#include <span>

#include "orogen/report.h"

namespace orogen {

struct WarningKind {
  std::string code;
  std::vector<std::string> messages;

  // A few are all given; of more, the first, with their count and `where_else` to find the rest.
  [[nodiscard]] std::string line(std::string_view where_else) const;
};

// In the order of the first of each.
std::vector<WarningKind> warnings_by_kind(std::span<const Warning> warnings);

}  // namespace orogen
