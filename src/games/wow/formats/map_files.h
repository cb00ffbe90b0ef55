// Finds the files of one map: beside its WDT, in the game data, or a tile alone.
#pragma once

#include <map>
#include <set>
#include <shared_mutex>

#include "core/scratch_file.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"

namespace orogen::wow {

// The last three are low-detail copies, which only later clients read.
inline constexpr std::array<const char*, 6> tile_endings{".adt",      "_tex0.adt", "_obj0.adt",
                                                         "_tex1.adt", "_obj1.adt", "_lod.adt"};

// A file is known by its ending, which is what follows the map's name: ".wdt" or "_32_48_tex0.adt". For a tile
// that is opened alone, the name includes its numbers. What is read stays the same when the files are saved over.
class MapFiles {
 public:
  // By ending: what a file holds instead, or nothing for one that is gone.
  using Replacements = std::map<std::string, std::optional<ScratchFile::Piece>>;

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

  // For all versions of the map to keep bytes in.
  [[nodiscard]] ScratchFile& scratch() const { return disk_->scratch; }
  // The same map with other files, and the tiles that its WDT then lists.
  [[nodiscard]] MapFiles with(const Replacements& replacements) const;
  // The endings under which the disk may hold something else than is read here, or hold a file that is absent here.
  [[nodiscard]] std::set<std::string> out_of_step() const;
  // `commit` replaces or removes these files on disk. What they held is first put aside.
  void overwrite(const std::set<std::string>& endings, const std::function<void()>& commit) const;

 private:
  // What all versions of a map share.
  struct Disk {
    ScratchFile scratch;
    std::shared_mutex mutex;
    Replacements as_opened;  // The files that were saved over.
  };

  [[nodiscard]] std::optional<File> read_from_disk(const std::string& ending) const;
  MapFiles(std::string name, Vfs data) : name_(std::move(name)), data_(std::move(data)) {}
  MapFiles(const Path& path, const Vfs& data, bool lone, Report& report);
  [[nodiscard]] GamePath game_path(const std::string& ending) const;
  [[nodiscard]] bool exists(const std::string& ending) const;
  void find_tiles();

  std::shared_ptr<Disk> disk_ = std::make_shared<Disk>();
  Replacements replaced_;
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

// The files beside the WDT of tiles that it does not list, and that the game therefore never loads.
std::map<TileId, std::string> unlisted_tiles(const MapFiles& files);
bool has_distant_copies(const MapFiles& files);
// "3 listed tiles are absent: a_1_2.adt, ...", or nothing.
std::string describe_absent_tiles(const MapFiles& files);

}  // namespace orogen::wow
