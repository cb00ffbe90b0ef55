// What is needed to share files with other processes and other users.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace orogen::platform {

// Tells one file from another, and one version of it from the next.
struct FileStamp {
  std::pair<uint64_t, uint64_t> identity;  // The same under all of the file's names.
  uint64_t size = 0;
  int64_t changed = 0;  // Nanoseconds.

  bool operator==(const FileStamp&) const = default;
};
// Links are followed. Empty if there is no such file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

// Gives `to` the owner, group, mode and access list of `from`, as far as this process and the file system allow.
void copy_ownership(const std::filesystem::path& from, const std::filesystem::path& to);

// A claim on a file or folder, which only those who ask for one notice. It leaves nothing on disk, and ends with this
// object or its process.
class Claim {
 public:
  // Empty while another has it. Where nothing can be claimed, as on some network file systems, it claims nothing.
  static std::optional<Claim> try_on(const std::filesystem::path& path);

  Claim(Claim&& other) noexcept : handle_(std::exchange(other.handle_, no_handle)) {}
  Claim& operator=(Claim&&) = delete;
  ~Claim();

 private:
  static constexpr intptr_t no_handle = -1;
  explicit Claim(intptr_t handle) : handle_(handle) {}
  intptr_t handle_;
};

// From now on Ctrl-C, and other requests to end, call `can_wait`, which may touch only atomics. If that is false, the
// process ends at once. If not, it must soon call end_if_interrupted().
void on_interruption(bool (*can_wait)());
// Ends the process as that request would have.
void end_if_interrupted();

}  // namespace orogen::platform
