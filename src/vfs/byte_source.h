// A file or a block of memory, read at any offset from any thread. Any number may exist, though few files stay open.
#pragma once

#include <memory>

#include "core/files.h"

namespace orogen {

class PooledFile;

class ByteSource {
 public:
  explicit ByteSource(const Path& path);
  ByteSource(Bytes bytes, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] uint64_t size() const { return size_; }
  // Fewer bytes where the source ends sooner.
  [[nodiscard]] Bytes read(uint64_t offset, uint64_t count) const;
  size_t read_into(uint64_t offset, std::span<uint8_t> out) const;

 private:
  std::string name_;
  Bytes memory_;
  std::shared_ptr<PooledFile> file_;
  uint64_t size_ = 0;
};

}  // namespace orogen
