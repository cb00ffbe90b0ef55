#include "orogen/report.h"

#include <array>

#include "core/fail.h"
#include "orogen/results.h"

namespace orogen {

std::string_view to_string(ErrorCode code) {
  static constexpr std::array names{"bad_argument",  "bad_formula", "bad_file", "not_found", "unsupported",
                                    "protected_map", "limit",       "io",       "graphics",  "cancelled"};
  return names.at(static_cast<size_t>(code));
}

std::string_view to_string(Severity severity) {
  static constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<size_t>(severity));
}

std::string_view to_string(LiquidKind kind) {
  static constexpr std::array names{"none", "water", "ocean", "lava", "slime"};
  return names.at(static_cast<size_t>(kind));
}

void Report::warn(std::string_view code, std::string message) {
  const std::lock_guard calling(calling_);
  const Warning warning{std::string(code), std::move(message)};
  {
    const std::lock_guard lock(mutex_);
    if (!seen_.insert(warning.message).second) return;
    warnings_.push_back(warning);
  }
  if (on_warning) on_warning(warning);
}

void Report::clear() {
  const std::lock_guard lock(mutex_);
  warnings_.clear();
  seen_.clear();
  cancelled_ = false;
}

std::vector<Warning> Report::warnings() const {
  const std::lock_guard lock(mutex_);
  return warnings_;
}

void Report::progress(std::string_view task, double done) {
  if (cancelled_) fail(ErrorCode::cancelled, "{} was cancelled", task);
  if (!on_progress) return;
  const std::lock_guard calling(calling_);
  on_progress(task, done);
}

}  // namespace orogen
