#include "platform/system.h"

namespace orogen::platform {

std::filesystem::path system_path(const std::filesystem::path& path) { return path; }

}  // namespace orogen::platform
