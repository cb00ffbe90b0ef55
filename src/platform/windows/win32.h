// What the files of this folder share: Windows' header, its errors, its handles and its wide text.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace orogen::platform {

// It compares equal to the nearest std::errc. A file that another program holds is device_or_resource_busy.
std::error_code windows_error(DWORD code);
inline std::error_code last_error() { return windows_error(GetLastError()); }
// For a call that returns false when it fails.
inline std::error_code error_of(BOOL has_worked) { return has_worked != FALSE ? std::error_code() : last_error(); }

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Others may still read, write, rename and delete what Orogen holds.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
// A file or a folder. Empty if that fails, with the cause in last_error().
Handle open_existing(const std::filesystem::path& path, DWORD access, DWORD flags = 0);

// Virus scanners and the indexer hold a new file for a moment, so `attempt` is repeated while it is refused.
template <class Attempt>
std::error_code with_patience(const Attempt& attempt) {
  std::error_code error = attempt();
  for (DWORD milliseconds = 2; milliseconds <= 512 && error == std::errc::device_or_resource_busy; milliseconds *= 2) {
    Sleep(milliseconds);
    error = attempt();
  }
  return error;
}

constexpr uint64_t joined(DWORD high, DWORD low) { return uint64_t{high} << 32 | low; }
// Since 1970.
int64_t nanoseconds_of(FILETIME time);

// What is not valid becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string to_utf8(std::wstring_view text);

// The text of a call that fills a buffer and returns its length, or else a larger size. Empty if the call fails.
template <class Fill>
std::wstring filled_text(const Fill& fill) {
  std::wstring text(MAX_PATH, 0);
  DWORD length = 0;
  while ((length = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size()) text.resize(2 * size_t{length});
  text.resize(length);
  return text;
}

}  // namespace orogen::platform
