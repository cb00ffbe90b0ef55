// The operating system's refusals, as errors that name file, action and cause.
#pragma once

#include <system_error>

#include "core/files.h"

namespace orogen {

// `action` is a verb, such as "read".
[[noreturn]] inline void fail_system(const Path& path, std::string_view action, std::error_code cause) {
  const bool is_missing = cause == std::errc::no_such_file_or_directory && action == "read";
  fail(is_missing ? ErrorCode::not_found : ErrorCode::io, "{}: cannot {}: {}", path.string(), action, cause.message());
}

[[noreturn]] inline void fail_system(const Path& path, std::string_view action, std::errc cause) {
  fail_system(path, action, std::make_error_code(cause));
}

// Runs `work`, which may throw std::system_error.
template <class Work>
auto doing_to(const Path& path, std::string_view action, const Work& work) {
  try {
    return work();
  } catch (const std::system_error& error) {
    fail_system(path, action, error.code());
  }
}

}  // namespace orogen
