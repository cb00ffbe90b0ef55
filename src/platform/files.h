// What the standard library cannot do with files. Each system has a folder here that implements it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>

namespace orogen::platform {

// Failure throws std::system_error; the caller knows which name to give in the message.
class File {
 public:
  // It never waits, as opening a pipe would.
  static File open_to_read(const std::filesystem::path& path);
  // For reading and writing. Where the file system allows, it has no name until name_as(), and so vanishes with a
  // process that is killed; elsewhere it is made at `name`. Either way it lies in that name's folder.
  static File create_hidden(const std::filesystem::path& name);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] bool is_plain() const;
  [[nodiscard]] uint64_t size() const;
  // These two are safe on any thread. Fewer bytes are read only where the file ends.
  size_t read_at(uint64_t offset, std::span<uint8_t> out) const;
  void write_at(uint64_t offset, std::span<const uint8_t> bytes) const;
  // Returns when it is on the disk.
  void sync() const;
  // Gives a hidden file the name that it was created with, and the owner and rights of `replaced`, if that exists.
  void name_as(const std::filesystem::path& name, const std::filesystem::path& replaced) const;

 private:
  explicit File(intptr_t handle) : handle_(handle) {}
  intptr_t handle_;
};

// Why this process may not list a folder, or no error.
std::error_code listing_refusal(const std::filesystem::path& folder);
// Why it may not make files in a folder or replace a file. One that another program holds is device_or_resource_busy.
std::error_code writing_refusal(const std::filesystem::path& path);

// Whether another file system, or another part of this one, is mounted there. Such a folder cannot be renamed.
bool is_mount_point(const std::filesystem::path& folder);
// Swaps two names in one step. False where that fails, as it does on many network file systems.
bool exchange(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace orogen::platform
