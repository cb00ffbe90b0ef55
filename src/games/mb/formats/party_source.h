// module_parties.py, from which a module's build makes parties.txt. It is read as text, and never run.
#pragma once

#include "games/mb/formats/module.h"
#include "orogen/report.h"

namespace orogen::mb {

// With the places and bearings that differ between `before` and `after` written anew, and every other byte kept. A
// party whose place is not there as two plain numbers is named in a warning.
std::string patch_party_source(std::string_view source, std::string_view name, std::span<const Party> before,
                               std::span<const Party> after, Report& report);

}  // namespace orogen::mb
