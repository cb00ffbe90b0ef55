// Bytes that are kept on disk, so that memory stays flat. The file has no name, and is gone with this object.
#pragma once

#include <atomic>
#include <mutex>

#include "core/files.h"
#include "platform/files.h"

namespace orogen {

// Safe on any thread. Nothing is made until the first append. It lies in the system's folder for temporary files.
class ScratchFile {
 public:
  struct Piece {
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  // Both throw Error(io).
  Piece append(ByteView bytes);
  [[nodiscard]] Bytes read(Piece piece) const;

 private:
  std::mutex mutex_;
  Path folder_;
  std::optional<platform::File> file_;
  std::atomic<uint64_t> size_ = 0;
};

}  // namespace orogen
