#include "platform/windows/win32.h"

#include <array>

#include "platform/system.h"

namespace orogen::platform {
namespace {

class WindowsErrors final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "windows"; }

  [[nodiscard]] std::error_condition default_error_condition(int code) const noexcept override {
    switch (code) {
      case ERROR_SHARING_VIOLATION:
      case ERROR_LOCK_VIOLATION:
      case ERROR_USER_MAPPED_FILE: return std::errc::device_or_resource_busy;
      case ERROR_FILE_NOT_FOUND:
      case ERROR_PATH_NOT_FOUND:
      case ERROR_INVALID_DRIVE:
      case ERROR_BAD_NETPATH:
      case ERROR_BAD_NET_NAME:
      case ERROR_DELETE_PENDING: return std::errc::no_such_file_or_directory;
      case ERROR_ACCESS_DENIED: return std::errc::permission_denied;
      case ERROR_DIRECTORY: return std::errc::not_a_directory;
      case ERROR_NOT_SAME_DEVICE: return std::errc::cross_device_link;
      default: return {code, *this};
    }
  }

  // In the user's language, but for the one that Orogen's users meet most.
  [[nodiscard]] std::string message(int code) const override {
    if (default_error_condition(code) == std::errc::device_or_resource_busy)
      return "another program, such as the game or its editor, holds it open; close it there and try again";
    constexpr DWORD one_line =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    std::array<wchar_t, 512> buffer{};
    const DWORD length = FormatMessageW(one_line, nullptr, code, 0, buffer.data(), buffer.size(), nullptr);
    const std::string text = to_utf8({buffer.data(), length});
    return text.empty() ? "Windows error " + std::to_string(code) : text.substr(0, text.find_last_not_of(" .\r\n") + 1);
  }
};

}  // namespace

std::error_code windows_error(DWORD code) {
  static const WindowsErrors category;
  return {static_cast<int>(code), category};
}

// The prefix lifts the limit of 260 characters whatever the registry says, but only for a whole and tidy path.
std::filesystem::path system_path(const std::filesystem::path& path) {
  std::error_code is_empty;
  std::wstring whole = fs::absolute(path, is_empty).native();
  if (is_empty || whole.starts_with(LR"(\\.\)")) return whole;
  while (whole.ends_with(L'\\') && !whole.ends_with(L":\\")) whole.pop_back();
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

Handle open_existing(const std::filesystem::path& path, DWORD access, DWORD flags) {
  const std::filesystem::path name = system_path(path);
  HANDLE handle =
      CreateFileW(name.c_str(), access, share_all, nullptr, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

int64_t nanoseconds_of(FILETIME time) {
  constexpr uint64_t ticks_until_1970 = 116'444'736'000'000'000;  // Of 100 ns, from 1601.
  return static_cast<int64_t>((joined(time.dwHighDateTime, time.dwLowDateTime) - ticks_until_1970) * 100);
}

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), wide.data(), wide.size()));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), 0);
  narrow.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), narrow.data(), narrow.size(), nullptr, nullptr));
  return narrow;
}

}  // namespace orogen::platform
