// One version of a map: what steps change, and the members that follow it when it is saved.
#pragma once

#include "core/once.h"
#include "games/wc3/formats/doo.h"
#include "games/wc3/formats/doodad_types.h"
#include "games/wc3/ground.h"
#include "kit/object_table.h"

namespace orogen::wc3 {

namespace member {
inline constexpr std::string_view terrain = "war3map.w3e";
inline constexpr std::string_view info = "war3map.w3i";
inline constexpr std::string_view doodads = "war3map.doo";
inline constexpr std::string_view units = "war3mapUnits.doo";
inline constexpr std::string_view pathing = "war3map.wpm";
inline constexpr std::string_view shadows = "war3map.shd";
inline constexpr std::string_view minimap = "war3mapMap.blp";
inline constexpr std::string_view icons = "war3map.mmp";
inline constexpr std::string_view regions = "war3map.w3r";
inline constexpr std::string_view cameras = "war3map.w3c";
inline constexpr std::array<std::string_view, 4> scripts{"war3map.j", "scripts/war3map.j", "war3map.lua",
                                                         "scripts/war3map.lua"};
}  // namespace member

enum class Form {
  archive,
  folder,
  terrain_file,
  nested,  // Inside a campaign or the game's data; it cannot be saved.
  draft,   // A new map, which has no files yet.
};

// A special doodad, with the cells that it covers.
struct Cave : SpecialDoodad {
  glm::ivec2 footprint{0};

  [[nodiscard]] Extent extent() const { return {DVec2(cell), DVec2(cell) + DVec2(footprint)}; }
};

// The world that a map describes. A copy is cheap.
struct Contents {
  Ground ground;
  ObjectTable objects{8 * cell_size};                                                      // As objects.h stores them.
  std::shared_ptr<const std::vector<Cave>> caves = std::make_shared<std::vector<Cave>>();  // Those among the objects.
  std::shared_ptr<const W3i> info;                                                         // May be null.

  [[nodiscard]] int most_players() const { return info ? info->most_players() : W3i().most_players(); }
};

// A member that repeats something of the contents, or is worked out from them. No step touches its bytes: saving
// changes them by the difference between `true_of` and the contents that are saved, so a step and its reverse leave no
// trace.
struct Follower {
  std::shared_ptr<const File> file;
  std::shared_ptr<const Contents> true_of;
  Motion motion;  // Of the whole map since then, in world units.
  Extent kept;    // Where the ground of then now lies, less what was cut off.
};

// Few steps change these.
struct Members {
  std::map<std::string_view, Follower> followers;
  std::map<GamePath, NewMember> taken;  // Other members, which a merge brought or changed.
  std::set<GamePath> dropped;
  DooLayout doodad_layout;
  DooLayout unit_layout;
  std::string title;
};

// What every version of a map shares.
struct Document {
  // The objects of one type that the map had when it was opened.
  struct Kin {
    size_t count = 0;
    std::map<int, const Object*> by_variation;  // The first of each.
  };
  using Census = std::map<std::string, Kin, std::less<>>;

  [[nodiscard]] const DoodadTypes& types(Report& report) const;
  [[nodiscard]] const Census& census() const;
  // A member as it was when the map was opened, or nothing.
  [[nodiscard]] std::optional<Bytes> original(const GamePath& name) const;

  Form form = Form::archive;
  Path path;
  ArchiveRef archive;  // Null for a terrain file or a draft.
  Vfs data;
  std::shared_ptr<const Contents> opened;
  std::map<std::string_view, std::string> damage;  // Why a member could not be read.

  // Members that a save over the opened file has replaced, added or removed, and that no follower keeps.
  mutable std::map<GamePath, std::optional<Bytes>> overwritten;
  mutable std::mutex overwriting;  // Guards that, and the file while it is saved.

 private:
  mutable Once<int, std::shared_ptr<const DoodadTypes>> types_;
  mutable Once<int, Census> census_;
};

// What is still open about a corner of a draft.
namespace plan_bit {
inline constexpr uint8_t undecided = 1;  // No step has painted it.
inline constexpr uint8_t wooded = 2;     // It was painted as forest by class, so it gets the default trees.
}  // namespace plan_bit

struct Version : Contents {
  std::shared_ptr<const Document> document;
  std::shared_ptr<const Members> members;
  std::array<uint32_t, 2> next_serials{};  // Of a doodad and of a unit.
  // The next three are of a draft.
  BlockGrid<uint8_t, 8> plan{0};
  std::vector<Motion> symmetry;  // The copies on which what is decided last must be the same; it may be empty.
  bool is_laid_out = false;      // By `melee`, so that nothing is left to decide.

  [[nodiscard]] bool is_draft() const { return document->form == Form::draft; }
  // Null if the map lacks that member.
  [[nodiscard]] const Follower* follower(std::string_view name) const {
    const auto found = members->followers.find(name);
    return found == members->followers.end() ? nullptr : &found->second;
  }
};

// A side file that cannot be read is a warning. `archive` is null for a terrain file.
Version open_version(Form form, const Path& path, const ArchiveRef& archive, const Vfs& data, Report& report);
// One that has no files and no objects.
Version draft_version(const W3e& terrain, W3i info, Report& report);

}  // namespace orogen::wc3
