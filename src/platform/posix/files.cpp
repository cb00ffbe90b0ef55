#include "platform/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "platform/posix/calls.h"
#include "platform/sharing.h"

namespace orogen::platform {
namespace {

constexpr intptr_t no_handle = -1;

std::error_code access_refusal(const std::filesystem::path& path, int mode) {
  return {access(path.c_str(), mode) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace

File File::open_to_read(const std::filesystem::path& path) {
  return File(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
}

File::File(File&& other) noexcept : handle_(std::exchange(other.handle_, no_handle)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  return *this;
}

File::~File() {
  if (handle_ != no_handle) close(static_cast<int>(handle_));
}

bool File::is_plain() const { return S_ISREG(status_of(handle_).st_mode); }

uint64_t File::size() const { return status_of(handle_).st_size; }

size_t File::read_at(uint64_t offset, std::span<uint8_t> out) const {
  size_t done = 0;
  while (done < out.size()) {
    const ssize_t count =
        pread(static_cast<int>(handle_), &out[done], out.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (checked(count) == 0) break;
    done += count;
  }
  return done;
}

void File::write_at(uint64_t offset, std::span<const uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(static_cast<int>(handle_), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    bytes = bytes.subspan(checked(count));
    offset += count;
  }
}

void File::sync() const { checked(fsync(static_cast<int>(handle_))); }

std::error_code listing_refusal(const std::filesystem::path& folder) { return access_refusal(folder, R_OK | X_OK); }

std::error_code writing_refusal(const std::filesystem::path& path) { return access_refusal(path, W_OK); }

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp{{status.st_dev, status.st_ino},
                   static_cast<uint64_t>(status.st_size),
                   status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

Claim::~Claim() {
  if (handle_ != no_handle) close(static_cast<int>(handle_));
}

}  // namespace orogen::platform
