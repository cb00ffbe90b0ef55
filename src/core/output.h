// Writing files so that they appear whole or not at all. Errors name the file and the cause.
#pragma once

#include <mutex>

#include "core/files.h"
#include "platform/files.h"

namespace orogen {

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
  [[nodiscard]] uint64_t size() const { return size_; }
  // What was written there.
  [[nodiscard]] Bytes read_at(uint64_t offset, size_t count) const;
  // Nothing more can be done with it afterwards.
  void commit();

 private:
  Path path_;
  Path temporary_;
  platform::File file_;
  uint64_t size_ = 0;
};

void write_file(const Path& path, ByteView bytes);
inline void write_file(const Path& path, std::string_view text) { write_file(path, as_bytes(text)); }

// Several files of one folder that change together. They gather in a hidden folder, which is removed on failure.
class OutputFolder {
 public:
  // A folder that belongs to one map is swapped with its new version in a single step, keeping its other files. In a
  // shared folder, or where the file system cannot swap, the files are moved in one by one, and moved back if one
  // fails.
  enum class Use { own, shared };

  OutputFolder(const Path& folder, Use use);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Where to write the file that is to become folder/name. Safe on any thread.
  [[nodiscard]] Path stage(const Path& name) const;
  void write(const Path& name, ByteView bytes) const;
  // folder/name is gone after commit(), if it was there. Safe on any thread.
  void remove(const Path& name) const;
  void commit();

 private:
  [[nodiscard]] Path checked_name(const Path& name) const;
  void prepare_to_replace(std::span<const Path> names);
  bool swap_folders();
  void move_files(std::span<const Path> names);

  Path folder_;
  Path staging_;
  bool swaps_ = false;
  mutable std::mutex mutex_;
  mutable std::vector<Path> removed_;
};

}  // namespace orogen
