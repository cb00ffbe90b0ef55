#include "platform/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "platform/sharing.h"

namespace orogen::platform {
namespace {

constexpr intptr_t no_handle = -1;

template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

struct stat status_of(intptr_t handle) {
  struct stat status{};
  checked(fstat(static_cast<int>(handle), &status));
  return status;
}

std::error_code access_refusal(const std::filesystem::path& path, int mode) {
  return {access(path.c_str(), mode) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace

File File::open_to_read(const std::filesystem::path& path) {
  return File(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
}

File File::create_hidden(const std::filesystem::path& name) {
  const int unnamed = open(name.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  return File(unnamed >= 0 ? unnamed : checked(open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666)));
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

void File::name_as(const std::filesystem::path& name, const std::filesystem::path& replaced) const {
  const std::string unnamed = "/proc/self/fd/" + std::to_string(handle_);
  copy_ownership(replaced, unnamed);
  if (status_of(handle_).st_nlink > 0) return;
  checked(linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
}

std::error_code listing_refusal(const std::filesystem::path& folder) { return access_refusal(folder, R_OK | X_OK); }

std::error_code writing_refusal(const std::filesystem::path& path) { return access_refusal(path, W_OK); }

bool is_mount_point(const std::filesystem::path& folder) {
  struct statx own{};
  struct statx parent{};
  if (statx(AT_FDCWD, folder.c_str(), 0, 0, &own) != 0) return false;
  // Only Linux 5.8 and later say so outright, which a bind mount needs.
  if ((own.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) return true;
  if (statx(AT_FDCWD, (folder / "..").c_str(), 0, 0, &parent) != 0) return false;
  return own.stx_dev_major != parent.stx_dev_major || own.stx_dev_minor != parent.stx_dev_minor;
}

bool exchange(const std::filesystem::path& a, const std::filesystem::path& b) {
  return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

}  // namespace orogen::platform
