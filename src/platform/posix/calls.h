// System calls whose failure is an exception.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace orogen::platform {

template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

inline struct stat status_of(intptr_t handle) {
  struct stat status{};
  checked(fstat(static_cast<int>(handle), &status));
  return status;
}

}  // namespace orogen::platform
