// war3map.w3r and war3map.w3c: the regions and cameras that the World Editor keeps, and writes into the script.
#pragma once

#include "core/bytes.h"
#include "field/motion.h"

namespace orogen::wc3 {

// Each gives the same file with its places moved, in world units. Throws Error(bad_file).
Bytes moved_regions(ByteView bytes, std::string_view name, const Motion& motion);
Bytes moved_cameras(ByteView bytes, std::string_view name, const Motion& motion);

}  // namespace orogen::wc3
