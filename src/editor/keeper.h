// Keeps a map safe: knows what is on disk, journals what is not, and holds new maps that have no file yet.
#pragma once

#include "editor/journal.h"

namespace orogen::editor {

// A folder that goes with its last owner.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path path;
};

// A map's files as this program last read or wrote them.
struct OnDisk {
  static OnDisk of(const Path& path, std::span<const Path> files);
  [[nodiscard]] bool has_changed() const;

  Path path;  // Absolute, unless it is a name in the game data.
  std::vector<Path> files;
  std::string stamp;
};

class Keeper {
 public:
  // `folder` is made when it is first needed.
  explicit Keeper(Path folder);

  [[nodiscard]] const Path& folder() const { return folder_; }
  // A path in it that nothing has yet. Safe on any thread.
  [[nodiscard]] Path new_folder(std::string_view purpose) const;
  // The one of those that the open map's history starts from, if it is a new map.
  [[nodiscard]] std::optional<Path> new_map_folder() const;

  // `history` is at the position that the files hold. `file` is empty for a new map.
  void opened(const History& history, const OnDisk& source, const Path& file, uint64_t seed);
  // `backup` has what was there before, if anything.
  void saved(const History& history, const OnDisk& written, const Path& backup);
  // Brings the journal up to date. Null is no unsaved work. Throws Error(io).
  void record(const History* unsaved);
  // Removes a journal that is not wanted, with the new map that it belongs to.
  void discard(const JournalContents& journal) const;
  // The user has left, and agreed to lose whatever is unsaved.
  void close();

 private:
  // A point of the history that some file holds.
  struct Footing {
    JournalHead head;
    History history;
  };
  [[nodiscard]] std::optional<Path> own_folder_of(const Path& map) const;
  void remove_if_own(const Path& map) const;

  Path folder_;
  Journal journal_;
  std::optional<Footing> opened_;
  std::optional<Footing> saved_;
  std::vector<Path> sources_;  // Of every map that was opened; a copied region may still read them.
};

}  // namespace orogen::editor
