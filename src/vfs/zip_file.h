// The directory of a zip file and its members as they are stored, through libzip. Safe on any thread.
#pragma once

#include <mutex>

#include "vfs/archive.h"
#include "vfs/byte_source.h"

struct zip;

namespace orogen {

inline constexpr uint16_t zip_stored = 0;
inline constexpr uint16_t zip_deflated = 8;

struct ZipMember {
  std::string name;
  uint64_t size = 0;
  uint64_t packed_size = 0;
  uint32_t crc = 0;
  uint16_t method = zip_stored;
  bool encrypted = false;
  bool is_link = false;  // Its bytes are the name of another member.
};

class ZipFile {
 public:
  explicit ZipFile(ByteSource source);

  [[nodiscard]] const std::string& name() const { return name_; }
  // In the order of the directory, folders included.
  [[nodiscard]] const std::vector<ZipMember>& members() const { return members_; }
  [[nodiscard]] Bytes read_packed(size_t index) const;
  [[nodiscard]] Bytes read(size_t index) const;

 private:
  struct Discard {
    void operator()(zip* handle) const;
  };

  void read_directory();
  void check_readable(const ZipMember& member) const;
  [[nodiscard]] Bytes read_stream(size_t index, uint64_t size, uint32_t flags) const;

  ByteSource source_;
  std::string name_;
  std::unique_ptr<zip, Discard> handle_;
  std::vector<ZipMember> members_;
  mutable std::mutex mutex_;
};

}  // namespace orogen
