// Writes a version of a map, in the form that was opened.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

// Whether the version itself holds or works out that member, rather than keeping it as it was opened.
bool is_worked_out(const GamePath& name);
std::vector<std::string_view> worked_out_names();

// A member as saving would write it, or nothing if the version has none. A follower that cannot be read stays as it is,
// with a warning.
std::optional<Bytes> member_of(const Version& version, std::string_view name, Report& report);

void save_version(const Version& version, const Path& path, Report& report);

}  // namespace orogen::wc3
