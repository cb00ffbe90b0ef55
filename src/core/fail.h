// Throwing and warning with formatted messages.
#pragma once

#include <fmt/format.h>

#include "orogen/error.h"
#include "orogen/report.h"

namespace orogen {

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warn(Report& report, std::string_view code, fmt::format_string<Args...> format, Args&&... args) {
  report.warn(code, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace orogen
