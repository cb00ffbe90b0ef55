// Where this system's users usually have their programs and documents. None of the folders need exist.
#pragma once

#include <filesystem>
#include <vector>

namespace orogen::platform {

struct Places {
  std::vector<std::filesystem::path> shelves;     // Each holds the folders of programs, as Program Files does.
  std::vector<std::filesystem::path> registered;  // Folders of games whose installers told the system of them.
  std::vector<std::filesystem::path> steam;       // Steam's own, which list its libraries.
  std::filesystem::path documents;
};

Places usual_places();

}  // namespace orogen::platform
