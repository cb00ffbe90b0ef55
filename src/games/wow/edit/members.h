// A map's files with its edits in them, all named "*" and their ending, so that two maps can be compared.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

ArchiveRef members_of(const Continent& continent);

}  // namespace orogen::wow
