#include "editor/installed_games.h"

#include "core/text.h"
#include "core/typed_text.h"
#include "world/data.h"
#include "world/games.h"

namespace orogen::editor {
namespace {

struct KnownInstall {
  std::string_view title;
  std::string_view game;
  std::string_view sign;  // A file or folder in it.
  bool is_data = true;
  std::string_view maps;            // A folder in it.
  std::string_view documents_maps;  // One in the user's documents.
};

// The first row that fits a folder counts.
constexpr std::array<KnownInstall, 10> known_installs{{
    {"Warcraft III", "wc3", "war3.mpq", true, "Maps", "Warcraft III/Maps"},
    {"Warcraft III", "wc3", "Warcraft III Launcher.exe", false, "Maps", "Warcraft III/Maps"},  // Its data is in CASC.
    {"World of Warcraft", "wow", "Data/common.MPQ"},
    {"World of Warcraft", "wow", "Data/terrain.MPQ"},
    {"Mount&Blade", "mb", "Modules/Native/map.txt", false, "Modules"},
    {"Quake III Arena", "q3", "baseq3/pak0.pk3"},
    {"Quake Live", "q3", "baseq3/pak00.pk3"},
    {"OpenArena", "q3", "baseoa/pak0.pk3"},
    {"Warsow", "q3", "basewsw"},
    {"Warfork", "q3", "basewf"},
}};

std::optional<Path> find_below(const Path& folder, std::string_view way) {
  std::optional<Path> found = folder;
  for (const std::string_view name : split(way, '/')) {
    if (found) found = find_ignoring_case(*found, name);
  }
  return found;
}

// Each line of Steam's list is a key and a value in quotes. A library's key is "path", and before 2021 was a number.
std::vector<Path> steam_libraries(const Path& steam) {
  std::vector<Path> libraries{steam};
  std::string list;
  try {
    list = read_text_file(steam / "steamapps" / "libraryfolders.vdf");
  } catch (const Error&) {
    return libraries;
  }
  for (const std::string_view line : split_lines(list)) {
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() != 5 || (parts[1] != "path" && !parse_integer(parts[1])) || parse_integer(parts[3])) continue;
    std::string name;
    for (size_t at = 0; at < parts[3].size(); at += parts[3][at] == '\\' ? 2 : 1) name += parts[3][at];
    libraries.emplace_back(as_utf8(name));
  }
  return libraries;
}

std::vector<Path> folders_in(const Path& shelf) {
  std::vector<Path> folders;
  std::error_code unreadable;
  for (fs::directory_iterator entry(shelf, unreadable), end; entry != end; entry.increment(unreadable)) {
    if (entry->is_directory(unreadable)) folders.push_back(entry->path());
  }
  std::ranges::sort(folders);
  return folders;
}

std::vector<Path> likely_folders(const platform::Places& places) {
  std::vector<Path> shelves = places.shelves;
  for (const Path& steam : places.steam) {
    for (const Path& library : steam_libraries(steam)) shelves.push_back(library / "steamapps" / "common");
  }
  std::vector<Path> folders = places.registered;
  for (auto shelf = shelves.begin(); shelf != shelves.end(); ++shelf) {
    if (std::find(shelves.begin(), shelf, *shelf) == shelf)
      std::ranges::copy(folders_in(*shelf), std::back_inserter(folders));
  }
  return folders;
}

InstalledGame install_at(const Path& folder, const KnownInstall& known, const Path& documents) {
  InstalledGame install{known.title, known.game, folder, known.is_data};
  for (const auto& [root, way] : {std::pair(documents, known.documents_maps), std::pair(folder, known.maps)}) {
    if (const auto maps = way.empty() ? std::nullopt : find_below(root, way)) install.map_folders.push_back(*maps);
  }
  return install;
}

// By name alone, since a player may have thousands.
bool is_map_file(const Path& file, std::string_view game) {
  if (game == "mb") return equals_ignoring_case(file.filename().string(), "map.txt");
  const Game* writer = game_writing(file);
  return writer != nullptr && writer->name == game;
}

}  // namespace

std::vector<InstalledGame> installed_games(const platform::Places& places, Report& report) {
  std::vector<InstalledGame> found;
  for (const Path& folder : likely_folders(places)) {
    report.progress("Looking for games", 0);
    const auto fits = [&](const KnownInstall& row) { return find_below(folder, row.sign).has_value(); };
    const auto is_same = [&](const InstalledGame& earlier) { return same_file(earlier.folder, folder); };
    const auto known = std::ranges::find_if(known_installs, fits);
    if (known != known_installs.end() && std::ranges::none_of(found, is_same))
      found.push_back(install_at(folder, *known, places.documents));
  }
  std::ranges::stable_sort(found, {}, &InstalledGame::title);
  return found;
}

std::vector<Path> maps_of(const InstalledGame& install, Report& report) {
  std::vector<Path> maps;
  for (const Path& folder : install.map_folders) {
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, unreadable), end;
         entry != end; entry.increment(unreadable)) {
      report.progress("Listing", 0);
      if (is_map_file(entry->path(), install.game)) maps.push_back(entry->path());
    }
  }
  std::ranges::sort(maps, {}, [](const Path& map) { return to_lower(map.string()); });
  const Game& game = **std::ranges::find(games(), install.game, &Game::name);
  if (install.is_data && game.map_names != nullptr) {
    for (const std::string& name : game.map_names(mount_data({.data = {install.folder}}, report)))
      maps.emplace_back(as_utf8(name));
  }
  return maps;
}

}  // namespace orogen::editor
