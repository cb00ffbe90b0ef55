// What reading and writing share of the operating system's calls.
#pragma once

#include <unistd.h>

#include <cerrno>

#include "core/files.h"

namespace orogen {

namespace fs = std::filesystem;

[[noreturn]] inline void fail_system(const Path& path, std::string_view action, int number = errno) {
  fail(number == ENOENT && action == "read" ? ErrorCode::not_found : ErrorCode::io, "{}: cannot {}: {}", path.string(),
       action, std::generic_category().message(number));
}

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
  int number;
};

}  // namespace orogen
