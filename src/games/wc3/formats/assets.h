// Finds the game's files for one map: its imports first, then its tileset's archive, then the base data.
#pragma once

#include "core/once.h"
#include "games/wc3/formats/slk.h"
#include "scene/texture.h"
#include "vfs/vfs.h"

namespace orogen::wc3 {

// Mounts a Warcraft III folder's archives in patch order, and its loose files over them. False for any other folder.
bool mount_install(const Path& folder, Vfs& data, Report& report);

// Safe on any thread. A file that is there but broken gives one warning, and counts as missing.
class Assets {
 public:
  // `imports` may be null.
  Assets(const ArchiveRef& imports, char tileset, const Vfs& data, Report& report);

  // Whether the base data is the game's, so that a missing file is worth a warning.
  [[nodiscard]] bool has_game() const { return has_game_; }

  [[nodiscard]] bool contains(const GamePath& path) const;
  // Throws for a damaged member.
  [[nodiscard]] std::optional<File> find(const GamePath& path) const;
  // The extension is ignored: each known one is tried in one place before the next place.
  [[nodiscard]] std::optional<File> find_image(const GamePath& path) const;
  // Only what the map or its tileset's archive holds.
  [[nodiscard]] bool overrides_image(const GamePath& path) const;

  // Empty if missing. With the game at hand that is a warning too, naming the `user` of the image.
  [[nodiscard]] std::optional<Texture> texture(const GamePath& path, std::string_view user, Report& report) const;
  // Null if missing. Each table is read once.
  [[nodiscard]] const Slk* table(const GamePath& path, Report& report) const;

 private:
  struct Location {
    ArchiveRef archive;
    std::string prefix;
  };
  void add_tileset_archives(char tileset, const Vfs& data, Report& report);
  [[nodiscard]] static std::optional<File> first_of(std::span<const Location> locations,
                                                    std::span<const GamePath> paths);

  std::vector<Location> locations_;  // Strongest first.
  size_t override_count_ = 0;        // How many of them come before the base data.
  bool has_game_ = false;
  mutable Once<GamePath, std::optional<Slk>> tables_;
};

}  // namespace orogen::wc3
