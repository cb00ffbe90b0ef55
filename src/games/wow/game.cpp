#include "games/wow/game.h"

#include "core/text.h"
#include "games/wow/create/create.h"
#include "games/wow/edit/models.h"
#include "games/wow/formats/client.h"
#include "games/wow/formats/map_tables.h"
#include "games/wow/formats/sections.h"
#include "games/wow/map.h"
#include "games/wow/patch/patch.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

// The WDT of a map's folder: the one named like it, or the only one.
std::optional<Path> wdt_in(const Path& folder) {
  const std::string name = normal_path(fs::absolute(folder) / "").parent_path().filename().string();
  if (std::optional<Path> named = find_ignoring_case(folder, name + ".wdt")) return named;
  std::vector<Path> found;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (extension_of(entry.path()) == ".wdt") found.push_back(entry.path());
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

constexpr size_t second_section = 12;  // After MVER.

Match recognise(const Path& path, ByteView head) {
  if (fs::is_directory(path)) return wdt_in(path) ? Match::by_content : Match::no;
  const Reader file(head, {});
  if (has_tag(file, 0, "MVER") && (has_tag(file, second_section, "MPHD") || has_tag(file, second_section, "MHDR")))
    return Match::by_content;
  const std::string extension = extension_of(path);
  return extension == ".wdt" || extension == ".adt" || extension == ".wdl" ? Match::by_name : Match::no;
}

MapRef map_of(MapFiles files, Report& report) {
  if (const std::string absent = describe_absent_tiles(files); !absent.empty()) report.warn("missing_tile", absent);
  if (const auto unlisted = unlisted_tiles(files); !unlisted.empty()) {
    warn(report, "unlisted_tile", "{} does not list {}{}, so that is left out, as in the game", files.spelling(".wdt"),
         unlisted.begin()->second, unlisted.size() > 1 ? fmt::format(" and {} more tiles", unlisted.size() - 1) : "");
  }
  if (files.wdt().tiles.empty()) {
    const bool building = (files.wdt().flags & Wdt::flag_single_building) != 0;
    warn(report, "no_terrain", "{} lists no tiles{}", files.spelling(".wdt"),
         building ? ": the map is one building, which is not drawn" : "");
  }
  return make_map(Continent(std::move(files)));
}

MapRef open(const Path& given, const Vfs& data, const OpenOptions& /*options*/, Report& report) {
  const Path path = fs::is_directory(given) ? wdt_in(given).value_or(given) : given;
  if (extension_of(path) == ".wdl") {
    fail(ErrorCode::unsupported, "{}: a WDL holds only a map's horizon; open {}.wdt", path.string(),
         path.stem().string());
  }
  const Bytes head = read_file_head(path, 64);
  const Reader file(head, {});
  const bool whole =
      has_tag(file, second_section, "MPHD") || (extension_of(path) == ".wdt" && !has_tag(file, second_section, "MHDR"));
  return map_of(whole ? MapFiles::of_wdt(path, data, report) : MapFiles::of_tile(path, data, report), report);
}

MapRef open_named(std::string_view name, const Vfs& data, const OpenOptions& /*options*/, Report& report) {
  std::optional<MapFiles> files = MapFiles::named(name, data);
  if (const auto folder = files ? std::nullopt : folder_of_map(data, name)) files = MapFiles::named(*folder, data);
  return files ? map_of(std::move(*files), report) : nullptr;
}

Value patch_of(const Map& land, const Path& path, const ShapeOptions& given, const Vfs& data, Report& report) {
  const Continent* own = continent_in(land);
  ShapeOptions options = given;
  if (own != nullptr && options.name.empty()) options.name = own->files().name();
  const auto make = [&] { return own != nullptr ? *own : new_continent(land, options, data, report); };
  return write_patch(make, path, options, data, report);
}

std::vector<ObjectType> new_object_types(std::string_view name, const ShapeOptions& /*options*/) {
  return types_named(name, Survey());
}

}  // namespace

const Game& game() {
  static const Game row{.name = "wow",
                        .title = "World of Warcraft",
                        .extensions = {".wdt", ".mpq"},
                        .recognise = recognise,
                        .open = open,
                        .open_named = open_named,
                        .mount = mount_client,
                        .limits = limits,
                        .surface_class = surface_class,
                        .create = create,
                        .map_names = names_of_maps,
                        .has_fixed_cell = true,
                        .new_frame = new_frame,
                        .new_layers = {Layer::hole, Layer::tint, Layer::area},
                        .new_maps_resize = true,
                        .new_object_types = new_object_types,
                        .write_patch = patch_of};
  return row;
}

}  // namespace orogen::wow
