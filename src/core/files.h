// Reading files, and writing them so that they appear whole or not at all. Errors name the file and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"

namespace orogen {

using Path = std::filesystem::path;

inline constexpr uint64_t max_member_size = uint64_t{1} << 30;  // Bytes of one archive member.

Bytes read_file(const Path& path);
// At most the first `size` bytes.
Bytes read_file_head(const Path& path, size_t size);
// As UTF-8; see decode_text.
std::string read_text_file(const Path& path);

// In lower case, with the dot.
std::string extension_of(const Path& path);
// The entry of `folder` with this name in any case.
std::optional<Path> find_ignoring_case(const Path& folder, std::string_view name);
bool same_file(const Path& a, const Path& b);
Path executable_path();

// A file written piece by piece, which takes its place at commit(). Until then the old file, if any, is untouched, and
// a process that is killed leaves nothing behind. Missing folders are created.
class OutputFile {
 public:
  explicit OutputFile(Path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(ByteView bytes);
  void write_at(uint64_t offset, ByteView bytes);
  // Open for reading and writing, for a library that does its own seeking.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  void commit();

 private:
  Path path_;
  Path temporary_;
  int descriptor_ = -1;
  uint64_t size_ = 0;
};

void write_file(const Path& path, ByteView bytes);
inline void write_file(const Path& path, std::string_view text) { write_file(path, as_bytes(text)); }

// Several files of one folder that change together. They gather in a hidden folder, which is removed on failure.
class OutputFolder {
 public:
  // A folder that belongs to one map is swapped with its new version in a single step, keeping its other files. In a
  // shared folder the files are moved in one by one, and moved back if one fails.
  enum class Use { own, shared };

  OutputFolder(const Path& folder, Use use);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Where to write the file that is to become folder/name. Safe on any thread.
  [[nodiscard]] Path stage(const Path& name) const;
  void write(const Path& name, ByteView bytes) const;
  void commit();

 private:
  bool swap_folders();
  void move_files();

  Path folder_;
  Path staging_;
  bool swaps_ = false;
};

}  // namespace orogen
