#include "kit/findings.h"

#include <fmt/format.h>

#include <map>

namespace orogen {

std::vector<Finding> first_of_each_code(std::vector<Finding> findings, size_t most) {
  std::map<std::string, size_t> totals;
  for (const Finding& finding : findings) ++totals[finding.code];
  std::map<std::string, size_t> counts;
  std::vector<Finding> kept;
  for (Finding& finding : findings) {
    const size_t count = ++counts[finding.code];
    const size_t more = totals[finding.code] - count;
    if (count == most && more > 0) finding.message += fmt::format(" (and {} more like it)", more);
    if (count <= most) kept.push_back(std::move(finding));
  }
  return kept;
}

}  // namespace orogen
