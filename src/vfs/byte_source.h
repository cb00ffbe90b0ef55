// A file or a block of memory, read at any offset from any thread.
#pragma once

#include <memory>

#include "core/files.h"

namespace orogen {

namespace platform {
class File;
}

class ByteSource {
 public:
  explicit ByteSource(const Path& path);
  ByteSource(Bytes bytes, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] uint64_t size() const { return size_; }
  // Fewer bytes where the source ends sooner.
  [[nodiscard]] Bytes read(uint64_t offset, uint64_t count) const;

 private:
  std::string name_;
  Bytes memory_;
  std::shared_ptr<const platform::File> file_;
  uint64_t size_ = 0;
};

}  // namespace orogen
