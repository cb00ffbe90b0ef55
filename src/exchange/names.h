// Names from a game's files are anyone's text; these are safe in any file, and as a file's name.
#pragma once

#include <fmt/format.h>

#include <set>
#include <string>

#include "core/text.h"

namespace orogen {

class UniqueNames {
 public:
  // Letters, digits, - and _ only, and unlike any earlier name even where case is ignored.
  std::string take(std::string_view wanted) {
    constexpr size_t longest = 60;
    std::string base(wanted.empty() ? "unnamed" : wanted.substr(wanted.size() - std::min(wanted.size(), longest)));
    for (char& c : base) {
      if (!((to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '-')) c = '_';
    }
    std::string name = base;
    for (int copy = 2; !taken_.insert(to_lower(name)).second; ++copy) name = fmt::format("{}_{}", base, copy);
    return name;
  }

 private:
  std::set<std::string> taken_;
};

}  // namespace orogen
