// MPQ and PK3 archives. A path may lead on through nested ones: "war3.mpq/A.mpq".
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "orogen/options.h"
#include "orogen/report.h"
#include "orogen/value.h"

namespace orogen {

// {archive, members: [{name, size}]}
Value list_archive(const std::filesystem::path& archive);
// Throws Error(not_found).
std::vector<uint8_t> read_member(const std::filesystem::path& archive, std::string_view member);
// Packs a folder's files, less hidden ones, over the members of `base` if given. With `options.map`, only those that
// this Quake map needs and `options.data` lacks. Returns {output, members: [{name, size}]} of what was packed.
Value pack_archive(const std::filesystem::path& folder, const std::optional<std::filesystem::path>& base,
                   const std::filesystem::path& out, const OpenOptions& options, Report& report);
// Which archives of `options.data` hold a path: {path, winner, losers}. Throws Error(not_found).
Value find_in_data(std::string_view path, const OpenOptions& options, Report& report);

}  // namespace orogen
