// Unsaved steps on disk, so that work survives a crash. docs/viewer.md gives the file's format.
#pragma once

#include "core/files.h"
#include "orogen/steps.h"

namespace orogen::editor {

// Differs once one of the files has been written, moved or removed.
std::string stamp_of(std::span<const Path> files);

// The map that a journal's steps run on.
struct JournalHead {
  Path map;
  std::string stamp;  // Of its files; empty if unknown.
  Path file;          // Where it is saved; empty for a new map.
  std::string member;
  std::vector<Path> data;
  uint64_t seed = 0;
  std::string state;  // Steps that set the seed and the symmetry as they were.

  bool operator==(const JournalHead&) const = default;
};

struct JournalContents {
  JournalHead head;
  int64_t process = 0;  // That wrote it.
  std::vector<std::string> entries;
  Path path;
};

// A last line that was cut short is left out. Throws Error(bad_file), or Error(unsupported) for a later version.
JournalContents parse_journal(std::string_view text, const Path& path);
// Those in the folder that no other running program keeps, the newest first. One that cannot be read is a warning.
std::vector<JournalContents> abandoned_journals(const Path& folder, Report& report);

class Journal {
 public:
  static constexpr int version = 1;

  explicit Journal(Path path) : path_(std::move(path)) {}

  // Holds the history's entries from `first` up to its position. It writes only what differs from the last time.
  void record(const JournalHead& head, const History& history, size_t first);
  void clear();

 private:
  Path path_;
  JournalHead head_;
  size_t first_ = 0;
  std::optional<History> recorded_;
};

// How many entries two histories of one map have in common, up to their positions.
size_t shared_entries(const History& a, const History& b);

}  // namespace orogen::editor
