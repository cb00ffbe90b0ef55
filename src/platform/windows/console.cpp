#include "platform/console.h"

#include <cerrno>

#include "platform/windows/win32.h"
// After <windows.h>.
#include <shellapi.h>

namespace orogen::platform {

// main() gets them in the system's code page, and with any * taken for a pattern of file names.
std::vector<std::string> program_arguments(int /*count*/, char** /*words*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(to_utf8(words.get()[index]));
  return arguments;
}

// Windows has no empty ones.
std::optional<std::string> environment_variable(const std::string& name) {
  const std::wstring key = to_wide(name);
  const std::wstring value =
      filled_text([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(key.c_str(), text, size); });
  return value.empty() ? std::nullopt : std::optional(to_utf8(value));
}

// A console takes wide text, whatever its code page. A file or a pipe takes the bytes, with no \r added.
bool print_to(std::FILE* stream, std::string_view text) {
  HANDLE target = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  if (text.empty() || target == nullptr) return true;  // A window that was started by a click has no output.
  DWORD count = 0;
  if (DWORD mode = 0; GetConsoleMode(target, &mode) != FALSE) {
    const std::wstring wide = to_wide(text);
    return WriteConsoleW(target, wide.data(), wide.size(), &count, nullptr) != FALSE;
  }
  if (WriteFile(target, text.data(), text.size(), &count, nullptr) != FALSE && count == text.size()) return true;
  errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EPIPE;
  return false;
}

}  // namespace orogen::platform
