#include "platform/sharing.h"

#include <atomic>
#include <bit>
#include <vector>

#include "platform/system.h"
#include "platform/windows/win32.h"

namespace orogen::platform {
namespace {

std::atomic<bool (*)()> interruption_can_wait = nullptr;
std::atomic<bool> is_interruption_waiting = false;

// Windows calls it on a thread of its own, and ends the process if it returns false.
BOOL WINAPI handle_interruption(DWORD event) {
  is_interruption_waiting = true;
  if (!interruption_can_wait.load()()) return FALSE;
  // When the console is closed, returning ends the process too. Windows waits five seconds for it.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

// The same in every spelling, and in every program that holds Orogen.
uint64_t digest_of(std::wstring name) {
  CharUpperBuffW(name.data(), name.size());
  uint64_t digest = 0xcbf29ce484222325;  // FNV-1a.
  for (const wchar_t letter : name) digest = (digest ^ letter) * 0x100000001b3;
  return digest;
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
  const Handle file = open_existing(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION about{};
  if (!file || GetFileInformationByHandle(file.get(), &about) == FALSE) return std::nullopt;
  uint64_t number = joined(about.nFileIndexHigh, about.nFileIndexLow);
  // Some shared folders give every file the same number.
  if (number == 0 || number == UINT64_MAX) number = digest_of(system_path(path).native());
  return FileStamp{{about.dwVolumeSerialNumber, number},
                   joined(about.nFileSizeHigh, about.nFileSizeLow),
                   nanoseconds_of(about.ftLastWriteTime)};
}

// Only an administrator may give a file away, so this is the access list alone.
void copy_ownership(const std::filesystem::path& from, const std::filesystem::path& to) {
  const std::filesystem::path source = system_path(from);
  DWORD size = 0;
  GetFileSecurityW(source.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<uint8_t> rights(size);
  if (size > 0 && GetFileSecurityW(source.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size, &size) != FALSE)
    SetFileSecurityW(system_path(to).c_str(), DACL_SECURITY_INFORMATION, rights.data());
}

// A lock on the file itself would keep the game out too. The claim is an event named after the path, which exists for
// as long as its maker holds it. Other machines do not see it.
std::optional<Claim> Claim::try_on(const std::filesystem::path& path) {
  const std::wstring name = LR"(Global\orogen-)" + std::to_wstring(digest_of(path.native()));
  SetLastError(ERROR_SUCCESS);
  Handle event(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
  if (GetLastError() == ERROR_ALREADY_EXISTS) return std::nullopt;
  return Claim(event ? std::bit_cast<intptr_t>(event.release()) : no_handle);
}

Claim::~Claim() {
  if (handle_ != no_handle) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

void on_interruption(bool (*can_wait)()) {
  if (interruption_can_wait.exchange(can_wait) == nullptr) SetConsoleCtrlHandler(handle_interruption, TRUE);
}

void end_if_interrupted() {
  if (is_interruption_waiting) TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace orogen::platform
