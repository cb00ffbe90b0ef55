#include "core/warning_kinds.h"

#include <fmt/format.h>

#include <algorithm>

namespace orogen {

std::string WarningKind::line(std::string_view where_else) const {
  constexpr size_t most_given = 3;
  if (messages.size() == 1) return messages[0];
  if (messages.size() <= most_given)
    return fmt::format("{} ({} of this kind)", fmt::join(messages, " | "), messages.size());
  return fmt::format("{} ({} of this kind; {})", messages[0], messages.size(), where_else);
}

std::vector<WarningKind> warnings_by_kind(std::span<const Warning> warnings) {
  std::vector<WarningKind> kinds;
  for (const Warning& warning : warnings) {
    auto kind = std::ranges::find(kinds, warning.code, &WarningKind::code);
    if (kind == kinds.end()) kind = kinds.insert(kind, {warning.code});
    kind->messages.push_back(warning.message);
  }
  return kinds;
}

}  // namespace orogen
