#include "platform/process.h"

#include <io.h>

#include <algorithm>
#include <bit>

#include "platform/windows/win32.h"

namespace orogen::platform {
namespace {

// As CommandLineToArgvW reads it back: backslashes count double only before a quotation mark.
std::wstring as_one_word(std::wstring_view word) {
  std::wstring text = L"\"";
  size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

}  // namespace

int64_t process_id() { return GetCurrentProcessId(); }

int usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return std::max(std::popcount(allowed), 1);
}

bool process_is_gone(int64_t id) {
  if (id <= 0) return false;
  const Handle process(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0 : GetLastError() == ERROR_INVALID_PARAMETER;
}

std::filesystem::path executable_path() {
  return filled_text([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

// A console is one only once it understands the codes that clear a line.
bool is_terminal(std::FILE* stream) {
  auto* const console = std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != FALSE &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

bool has_library(const char* name) { return LoadLibraryW(to_wide(name).c_str()) != nullptr; }

// Windows cannot replace a process, so this one waits for the other and ends as it did.
// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux changes them.
std::error_code become_program(const std::filesystem::path& program, std::vector<std::string> arguments) {
  const std::wstring file = program.native() + L".exe";
  std::wstring line = as_one_word(file);
  for (std::string& argument : arguments) line += L' ' + as_one_word(to_wide(argument));
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION other{};
  if (CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &other) == FALSE)
    return last_error();
  WaitForSingleObject(other.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(other.hProcess, &status);
  ExitProcess(status);
}

bool can_fill_in_another_process() { return false; }

bool fill_in_another_process(std::span<uint8_t> /*out*/, const std::function<bool(uint8_t*)>& /*fill*/) {
  return false;
}

// Windows has no such limit.
void survive_file_size_limit() {}

// Large pages need a privilege there.
void prefer_large_pages() {}

}  // namespace orogen::platform
