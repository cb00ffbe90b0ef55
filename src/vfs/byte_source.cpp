#include "vfs/byte_source.h"

#include <list>
#include <mutex>

#include "core/system.h"
#include "platform/files.h"
#include "platform/sharing.h"

namespace orogen {

// The files that were read last stay open. Any other is opened again when it is wanted.
class PooledFile {
 public:
  using Handle = std::shared_ptr<const platform::File>;

  explicit PooledFile(const Path& path) : path_(fs::absolute(path)) {}
  PooledFile(const PooledFile&) = delete;
  PooledFile& operator=(const PooledFile&) = delete;
  ~PooledFile() {
    const std::scoped_lock lock(pool().mutex);
    if (handle_) pool().open.erase(place_);
  }

  Handle handle() {
    constexpr size_t most_open = 200;  // A process may often have only 1,024, and on some systems 256.
    std::list<PooledFile*>& open = pool().open;
    const std::scoped_lock lock(pool().mutex);
    if (handle_) {
      open.splice(open.begin(), open, place_);
      return handle_;
    }
    Handle fresh = std::make_shared<const platform::File>(platform::File::open_to_read(path_));
    const std::optional<platform::FileStamp> stamp = platform::stamp_of(path_);
    if (stamp_ && stamp != stamp_) fail(ErrorCode::io, "{}: cannot read: it changed while in use", path_.string());
    stamp_ = stamp;
    place_ = open.insert(open.begin(), this);
    handle_ = std::move(fresh);
    for (; open.size() > most_open; open.pop_back()) open.back()->handle_.reset();
    return handle_;
  }

 private:
  struct Pool {
    std::mutex mutex;
    std::list<PooledFile*> open;  // The longest unused is last.
  };
  // It is never destroyed, since a caller's static objects may hold files.
  static Pool& pool() {
    static auto* const shared = new Pool;
    return *shared;
  }

  Path path_;
  std::optional<platform::FileStamp> stamp_;
  Handle handle_;
  std::list<PooledFile*>::iterator place_;
};

ByteSource::ByteSource(const Path& path) : name_(path.string()) {
  read_file_head(path, 1);  // For the usual message about what is missing, unreadable or no file.
  doing_to(path, "read", [&] {
    file_ = std::make_shared<PooledFile>(path);
    size_ = file_->handle()->size();
  });
}

ByteSource::ByteSource(Bytes bytes, std::string name)
    : name_(std::move(name)), memory_(std::move(bytes)), size_(memory_.size()) {}

size_t ByteSource::read_into(uint64_t offset, std::span<uint8_t> out) const {
  if (offset >= size_) return 0;
  out = out.first(std::min<uint64_t>(out.size(), size_ - offset));
  if (file_) return doing_to(name_, "read", [&] { return file_->handle()->read_at(offset, out); });
  std::copy_n(&memory_[offset], out.size(), out.begin());
  return out.size();
}

Bytes ByteSource::read(uint64_t offset, uint64_t count) const {
  Bytes bytes(std::min(count, size_ - std::min(offset, size_)));
  bytes.resize(read_into(offset, bytes));
  return bytes;
}

}  // namespace orogen
