#include "vfs/byte_source.h"

#include <fcntl.h>

#include "core/system.h"

namespace orogen {

ByteSource::ByteSource(const Path& path) : name_(path.string()) {
  read_file_head(path, 1);  // For the usual message about what is missing, unreadable or no file.
  file_ = std::make_shared<const Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const off_t end = lseek(file_->number, 0, SEEK_END);
  if (end < 0) fail_system(path, "read");
  size_ = end;
}

ByteSource::ByteSource(Bytes bytes, std::string name)
    : name_(std::move(name)), memory_(std::move(bytes)), size_(memory_.size()) {}

Bytes ByteSource::read(uint64_t offset, uint64_t count) const {
  if (offset >= size_) return {};
  count = std::min(count, size_ - offset);
  if (!file_) return to_bytes(as_text(memory_).substr(offset, count));
  Bytes bytes(count);
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(file_->number, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got < 0 && errno != EINTR) fail_system(name_, "read");
    if (got == 0) bytes.resize(done);
    done += std::max<ssize_t>(got, 0);
  }
  return bytes;
}

}  // namespace orogen
