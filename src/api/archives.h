// What `orogen archive` does.
#pragma once

#include "core/files.h"
#include "orogen/options.h"
#include "orogen/value.h"

namespace orogen {

// {archive, members: [{name, size}]}
Value list_archive(const Path& archive);
// {path, winner, losers}. Throws Error(not_found).
Value find_in_data(std::string_view path, const OpenOptions& options, Report& report);

}  // namespace orogen
