#include "platform/places.h"

#include "platform/console.h"

namespace orogen::platform {

Places usual_places() {
  const std::filesystem::path home = environment_variable("HOME").value_or("/");
  const std::filesystem::path wine = home / ".wine/drive_c";
  return {.shelves = {home / "Games", "/usr/share/games", wine / "Program Files", wine / "Program Files (x86)"},
          .steam = {home / ".steam/steam", home / ".local/share/Steam"},
          .documents = home / "Documents"};
}

}  // namespace orogen::platform
