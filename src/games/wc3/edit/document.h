// A map's files as they were opened, and the same files once its ground has moved.
#pragma once

#include "games/wc3/formats/doo.h"
#include "games/wc3/formats/w3i.h"
#include "games/wc3/ground.h"

namespace orogen::wc3 {

namespace member {
inline constexpr std::string_view terrain = "war3map.w3e";
inline constexpr std::string_view info = "war3map.w3i";
inline constexpr std::string_view doodads = "war3map.doo";
inline constexpr std::string_view units = "war3mapUnits.doo";
inline constexpr std::string_view pathing = "war3map.wpm";
inline constexpr std::string_view shadows = "war3map.shd";
inline constexpr std::string_view minimap = "war3mapMap.blp";
}  // namespace member

enum class Form {
  archive,
  folder,
  terrain_file,
  nested,  // Inside a campaign or the game's data; it cannot be saved.
};

// Shared by every edit of the map.
struct Document {
  Form form = Form::archive;
  Path path;
  ArchiveRef archive;  // Null for a terrain file.
  // The members that an edit may change, as they were. Saving in place replaces those in `archive`.
  std::map<std::string_view, File> originals;
  std::shared_ptr<const Assets> assets;
  std::shared_ptr<const Ground> ground;
  std::string title;
  std::optional<W3i> info;
  Placements doodads;
  Placements units;
  std::map<std::string_view, std::string> damage;  // Why a member could not be read.
};
using DocumentRef = std::shared_ptr<const Document>;

// A side file that cannot be read is a warning. `archive` is null for a terrain file.
DocumentRef open_document(Form form, const Path& path, const ArchiveRef& archive, const Vfs& data, Report& report);

// Where a doodad or unit of the document stands on `ground`: as far above it as it was above the original.
Vec3 position_on(const Ground& ground, const Document& document, const Placement& placement);

// One of the document's originals, brought up to date with `ground`.
Bytes refreshed_member(const Document& document, const Ground& ground, std::string_view name, Report& report);

void save_document(const Document& document, const Ground& ground, const Path& path, Report& report);

}  // namespace orogen::wc3
