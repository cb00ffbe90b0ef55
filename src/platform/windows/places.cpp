#include "platform/places.h"

#include <array>

#include "platform/windows/win32.h"
// After <windows.h>.
#include <shlobj.h>

namespace orogen::platform {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name);
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owned(name, CoTaskMemFree);
  return SUCCEEDED(result) ? name : L"";
}

// The value under Software\KEY, for this user and for the machine. These programs are all of 32 bits.
void add_registered(const std::wstring& key, const wchar_t* value, std::vector<std::filesystem::path>& folders) {
  for (const auto& [root, software] :
       {std::pair(HKEY_CURRENT_USER, LR"(Software\)"), std::pair(HKEY_LOCAL_MACHINE, LR"(Software\WOW6432Node\)")}) {
    std::array<wchar_t, 2048> text{};
    DWORD size = sizeof text;
    if (RegGetValueW(root, (software + key).c_str(), value, RRF_RT_REG_SZ, nullptr, text.data(), &size) ==
        ERROR_SUCCESS)
      folders.push_back(std::filesystem::path(text.data()).make_preferred());
  }
}

}  // namespace

Places usual_places() {
  Places places{.shelves = {known_folder(FOLDERID_ProgramFiles), known_folder(FOLDERID_ProgramFilesX86)},
                .documents = known_folder(FOLDERID_Documents)};
  places.steam.push_back(places.shelves.back() / "Steam");
  places.shelves.push_back(places.shelves.back() / R"(GOG Galaxy\Games)");
  // A network drive or an empty card reader could keep the user waiting.
  for (std::wstring drive = LR"(C:\)"; drive[0] <= L'Z'; ++drive[0]) {
    if (GetDriveTypeW(drive.c_str()) != DRIVE_FIXED) continue;
    for (const wchar_t* shelf : {L"", L"Games", L"GOG Games", L"Program Files", L"Program Files (x86)"})
      places.shelves.emplace_back(drive + shelf);
  }
  add_registered(LR"(Valve\Steam)", L"SteamPath", places.steam);
  add_registered(LR"(Valve\Steam)", L"InstallPath", places.steam);
  add_registered(LR"(Blizzard Entertainment\Warcraft III)", L"InstallPath", places.registered);
  add_registered(LR"(Blizzard Entertainment\World of Warcraft)", L"InstallPath", places.registered);
  return places;
}

}  // namespace orogen::platform
