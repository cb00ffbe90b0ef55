// Finds the files of one map: beside its WDT, in the game data, or a tile alone.
#pragma once

#include <map>

#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"

namespace orogen::wow {

// A file is known by its ending, which is what follows the map's name: ".wdt" or "_32_48_tex0.adt". For a tile
// that is opened alone, the name includes its numbers.
class MapFiles {
 public:
  static MapFiles of_wdt(const Path& path, const Vfs& data, Report& report);
  static MapFiles of_tile(const Path& path, const Vfs& data, Report& report);
  static std::optional<MapFiles> named(std::string_view name, const Vfs& data);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_lone_tile() const { return lone_; }
  // The file that was opened; empty for a map in the game data.
  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] bool came_from(const Path& path) const;
  // The game data, with the folder above World over it.
  [[nodiscard]] const Vfs& data() const { return data_; }
  [[nodiscard]] const Wdt& wdt() const { return wdt_; }
  [[nodiscard]] std::optional<bool> deep_alpha() const { return deep_alpha_; }

  // The listed tiles that have a file, sorted, and those that have none.
  [[nodiscard]] const std::vector<TileId>& tiles() const { return tiles_; }
  [[nodiscard]] std::vector<TileId> absent_tiles() const;
  [[nodiscard]] bool has(TileId tile) const { return stems_.contains(tile); }
  // The ending of a tile's files without the extension: "_32_48".
  [[nodiscard]] std::string stem(TileId tile) const;
  [[nodiscard]] std::string file_name(TileId tile) const { return name_ + stem(tile) + ".adt"; }

  [[nodiscard]] std::optional<File> read(const std::string& ending) const;
  [[nodiscard]] TileFiles read(TileId tile, Detail detail = Detail::all) const;
  // A damaged WDL is a warning.
  [[nodiscard]] std::optional<Wdl> read_wdl(Report& report) const;
  // Of every file of the map, with those that only the game reads.
  [[nodiscard]] std::vector<std::string> endings() const;
  // The files on disk that hold those, the main one first.
  [[nodiscard]] std::vector<Path> paths() const;
  // The loose file with this ending, or else what it would be called.
  [[nodiscard]] std::string spelling(const std::string& ending) const;

 private:
  MapFiles(std::string name, Vfs data) : name_(std::move(name)), data_(std::move(data)) {}
  MapFiles(const Path& path, const Vfs& data, bool lone, Report& report);
  [[nodiscard]] GamePath game_path(const std::string& ending) const;
  [[nodiscard]] bool exists(const std::string& ending) const;
  void find_tiles();

  std::string name_;
  Vfs data_;
  Path path_;                          // Empty for a map in the game data.
  std::map<std::string, Path> loose_;  // By ending, in lower case.
  bool lone_ = false;
  bool only_loose_ = false;  // The game data has nothing to add to the files beside the one that was opened.
  Wdt wdt_;
  std::optional<bool> deep_alpha_;
  std::vector<TileId> tiles_;
  std::map<TileId, std::string> stems_;
};

// "3 listed tiles are absent: a_1_2.adt, ...", or nothing.
std::string describe_absent_tiles(const MapFiles& files);

}  // namespace orogen::wow
