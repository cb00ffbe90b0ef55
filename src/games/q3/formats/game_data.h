// A game's folder as the engine stacks it, and the maps in it.
#pragma once

#include "vfs/vfs.h"

namespace orogen::q3 {

// By their names: .pk3 and Dæmon's .dpk; .pk3dir and .dpkdir.
bool is_packed_archive(const Path& path);
bool is_unpacked_archive(const Path& path);

// Mounts the PK3 files and .pk3dir folders of a game folder, or of the base folder inside an install, and then its
// loose files. False, with nothing mounted, when it has no such archives.
bool mount_game_folder(const Path& folder, Vfs& data, Report& report);
// Whether that would find any.
bool is_game_folder(const Path& folder);

// Of every maps/*.bsp, sorted.
std::vector<std::string> map_names(const Vfs& data);
// "oa_dm4" for "maps/oa_dm4.bsp", and the reverse for either form.
std::string map_name(const GamePath& path);
GamePath map_path(std::string_view name);
// A map in a subfolder, such as mp/ffa1, answers to its last name too if no other does.
std::optional<GamePath> find_map(const Vfs& data, std::string_view name);
// The map called `wanted`, or the only one if that is empty. Otherwise the error lists the maps of `source`.
GamePath choose_map(const Vfs& data, std::string_view wanted, std::string_view source);

// Under any of the endings that the engines try.
std::optional<GamePath> find_sound(const Vfs& data, const GamePath& name);

}  // namespace orogen::q3
