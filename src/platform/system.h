// Which system this is, and `fs`, through which all other modules look at folders.
#pragma once

#include <filesystem>

#ifdef _WIN32
#include "platform/windows/filesystem.h"
#else
namespace orogen {
namespace fs = std::filesystem;
}
#endif

namespace orogen::platform {

inline constexpr bool is_windows = std::filesystem::path::preferred_separator == '\\';

// The spelling by which the system's own calls, and so the standard streams, open a path of any length.
std::filesystem::path system_path(const std::filesystem::path& path);

}  // namespace orogen::platform
