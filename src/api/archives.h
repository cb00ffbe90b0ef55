// What `orogen archive` does.
#pragma once

#include "core/files.h"
#include "orogen/options.h"
#include "orogen/value.h"

namespace orogen {

// {archive, members: [{name, size}]}
Value list_archive(const Path& archive);
// Packs a folder's files, less hidden ones, over the members of `base` if given. With `options.map`, only those that
// this Quake map needs and `options.data` lacks. Returns {output, members: [{name, size}]} of what was packed.
Value pack_archive(const Path& folder, const std::optional<Path>& base, const Path& out, const OpenOptions& options,
                   Report& report);
// {path, winner, losers}. The path may lead through a nested archive. Throws Error(not_found).
Value find_in_data(std::string_view path, const OpenOptions& options, Report& report);

}  // namespace orogen
