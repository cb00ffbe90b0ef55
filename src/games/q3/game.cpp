#include "games/q3/game.h"

#include "core/text.h"
#include "games/q3/create/create.h"
#include "games/q3/formats/game_data.h"
#include "games/q3/gather.h"
#include "games/q3/map.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

Vfs files_of_folder(const Path& folder, Report& report) {
  Vfs files;
  if (!mount_game_folder(folder, files, report)) files.mount(open_folder(folder));
  return files;
}

Match recognise_map(const Path& path, ByteView head) {
  if (fs::is_directory(path)) {
    Vfs loose;
    loose.mount(open_folder(path));
    if (!map_names(loose).empty()) return Match::by_content;
    return is_game_folder(path) || is_unpacked_archive(path) ? Match::by_name : Match::no;
  }
  if (is_bsp(head) || is_zip(head)) return Match::by_content;
  return extension_of(path) == ".bsp" || is_packed_archive(path) ? Match::by_name : Match::no;
}

// The map's own files win, unless they are mounted already and so have their place in the game's order.
Vfs with_own_files(Vfs data, const Vfs& own) {
  const Vfs mounted = data;
  for (auto archive = own.archives().rbegin(); archive != own.archives().rend(); ++archive) {
    const auto same = [&](const ArchiveRef& other) { return same_file(other->name(), (*archive)->name()); };
    if (std::ranges::none_of(mounted.archives(), same)) data.mount(*archive);
  }
  return data;
}

// The folder called maps that holds the file, itself or in a subfolder such as mp.
std::optional<Path> maps_folder_of(const Path& file) {
  constexpr int deepest = 3;
  Path folder = file.parent_path();
  for (int depth = 0; depth <= deepest; ++depth, folder = folder.parent_path()) {
    if (equals_ignoring_case(folder.filename().string(), "maps")) return folder;
  }
  return std::nullopt;
}

// It finds its textures in the folder above maps, and its entity file beside it.
MapRef open_loose_bsp(const Path& path, const Vfs& data, const OpenOptions& options, Report& report) {
  const Path whole = normal_path(fs::absolute(path));
  const std::optional<Path> maps = maps_folder_of(whole);
  const std::string name =
      to_lower((maps ? whole.lexically_relative(*maps) : whole.filename()).replace_extension().generic_string());
  Vfs files = with_own_files(data, maps ? files_of_folder(maps->parent_path(), report) : Vfs());
  if (const auto entities = maps ? std::nullopt : find_ignoring_case(whole.parent_path(), name + ".ent"))
    files.mount(memory_archive(whole.parent_path().string(), {{"maps/" + name + ".ent", read_file(*entities)}}));
  const File file{read_file(path), path.string()};
  return make_map(load_level(name, file, std::move(files), options.dialect, report), {path}, options.cell_size);
}

MapRef open_map(const Path& path, const Vfs& data, const OpenOptions& options, Report& report) {
  Vfs own;
  Vfs beneath = data;
  MapSource source;
  if (fs::is_directory(path)) {
    own = files_of_folder(path, report);
  } else if (const Bytes head = read_file_head(path, 4); is_zip(head) || (!is_bsp(head) && is_packed_archive(path))) {
    own.mount(open_zip(path));
    source.file = path;
    // An archive that lies in the game's own folder needs no --data.
    const Path folder = fs::absolute(path).parent_path();
    if (data.archives().empty() && find_ignoring_case(folder, "pak0.pk3")) mount_game_folder(folder, beneath, report);
  } else {
    return open_loose_bsp(path, data, options, report);
  }
  if (own.archives().size() == 1) source.container = own.archives()[0];
  const GamePath map = choose_map(own, options.map, path.string());
  return make_map(load_level(map_name(map), *own.find(map), with_own_files(beneath, own), options.dialect, report),
                  std::move(source), options.cell_size);
}

MapRef open_map_named(std::string_view name, const Vfs& data, const OpenOptions& options, Report& report) {
  const std::optional<GamePath> path = find_map(data, name);
  if (!path) return nullptr;
  return make_map(load_level(map_name(*path), data.find(*path).value(), data, options.dialect, report), {},
                  options.cell_size);
}

std::vector<NewMember> gather(const Vfs& work, const Vfs& base, const OpenOptions& options, Report& report) {
  return gather_map_files(options.map, work, base, options.dialect, report);
}

}  // namespace

const Game& game() {
  static const Game row{.name = "q3",
                        .title = "Quake 3",
                        .extensions = {".pk3", ".map"},
                        .recognise = recognise_map,
                        .open = open_map,
                        .open_named = open_map_named,
                        .mount = mount_game_folder,
                        .limits = arena_limits,
                        .create = create_arena,
                        .map_names = map_names,
                        .gather = gather,
                        .new_frame = arena_frame,
                        .new_object_types = arena_object_types};
  return row;
}

}  // namespace orogen::q3
