// A file for a target whose parser or writer takes a path. It is removed again.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include "core/files.h"

namespace orogen::fuzz {

struct ScratchFile {
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  Path path = std::filesystem::temp_directory_path() / fmt::format("orogen-fuzz-{}", getpid());
};

}  // namespace orogen::fuzz
