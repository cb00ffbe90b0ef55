#include "vfs/byte_source.h"

#include "core/system.h"
#include "platform/files.h"

namespace orogen {

ByteSource::ByteSource(const Path& path) : name_(path.string()) {
  read_file_head(path, 1);  // For the usual message about what is missing, unreadable or no file.
  doing_to(path, "read", [&] {
    file_ = std::make_shared<const platform::File>(platform::File::open_to_read(path));
    size_ = file_->size();
  });
}

ByteSource::ByteSource(Bytes bytes, std::string name)
    : name_(std::move(name)), memory_(std::move(bytes)), size_(memory_.size()) {}

Bytes ByteSource::read(uint64_t offset, uint64_t count) const {
  if (offset >= size_) return {};
  count = std::min(count, size_ - offset);
  if (!file_) return to_bytes(as_text(memory_).substr(offset, count));
  Bytes bytes(count);
  bytes.resize(doing_to(name_, "read", [&] { return file_->read_at(offset, bytes); }));
  return bytes;
}

}  // namespace orogen
