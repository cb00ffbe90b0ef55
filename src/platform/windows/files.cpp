#include "platform/files.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "platform/sharing.h"
#include "platform/system.h"
#include "platform/windows/win32.h"
// After <windows.h>.
#include <winternl.h>

// ReadFile and WriteFile take an offset only with a notice of completion, which under Wine costs more than a small
// transfer does. These are what they call. MinGW does not declare them.
using Transfer = NTSTATUS NTAPI(HANDLE file, HANDLE event, void* routine, void* context, IO_STATUS_BLOCK* result,
                                void* bytes, ULONG count, LARGE_INTEGER* offset, ULONG* key);
extern "C" Transfer NtReadFile, NtWriteFile;  // NOLINT(readability-identifier-naming)

namespace orogen::platform {
namespace {

constexpr intptr_t no_handle = -1;
constexpr size_t largest_transfer = size_t{1} << 26;  // Bytes. Network drives refuse much more.

HANDLE native(intptr_t handle) { return std::bit_cast<HANDLE>(handle); }

void check(BOOL has_worked) {
  if (has_worked == FALSE) throw std::system_error(last_error());
}

// Returns how many of the bytes were moved; 0 at the file's end.
size_t transfer_at(Transfer& transfer, HANDLE file, uint64_t offset, std::span<uint8_t> bytes) {
  IO_STATUS_BLOCK result{};
  LARGE_INTEGER position{.QuadPart = static_cast<LONGLONG>(offset)};
  const size_t count = std::min(bytes.size(), largest_transfer);
  const NTSTATUS status = transfer(file, nullptr, nullptr, nullptr, &result, bytes.data(), count, &position, nullptr);
  if (NT_SUCCESS(status)) return result.Information;
  const DWORD error = RtlNtStatusToDosError(status);
  if (error != ERROR_HANDLE_EOF) throw std::system_error(windows_error(error));
  return 0;
}

// It then goes with its last handle, even if the process is killed.
BOOL mark_for_deletion(HANDLE file, bool is_marked) {
  FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(is_marked)};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

std::error_code access_refusal(const std::filesystem::path& path, DWORD access) {
  return open_existing(path, access) ? std::error_code() : last_error();
}

}  // namespace

File File::open_to_read(const std::filesystem::path& path) {
  Handle handle = open_existing(path, GENERIC_READ);
  if (!handle) throw std::system_error(last_error());
  return File(std::bit_cast<intptr_t>(handle.release()));
}

File File::create_hidden(const std::filesystem::path& name) {
  const std::filesystem::path whole = system_path(name);
  HANDLE handle = CreateFileW(whole.c_str(), GENERIC_READ | GENERIC_WRITE | DELETE, share_all, nullptr, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) throw std::system_error(last_error());
  mark_for_deletion(handle, true);
  return File(std::bit_cast<intptr_t>(handle));
}

File::File(File&& other) noexcept : handle_(std::exchange(other.handle_, no_handle)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  return *this;
}

File::~File() {
  if (handle_ != no_handle) CloseHandle(native(handle_));
}

bool File::is_plain() const {
  FILE_STANDARD_INFO about{};
  return GetFileType(native(handle_)) == FILE_TYPE_DISK &&
         GetFileInformationByHandleEx(native(handle_), FileStandardInfo, &about, sizeof about) != FALSE &&
         about.Directory == FALSE;
}

uint64_t File::size() const {
  LARGE_INTEGER size{};
  check(GetFileSizeEx(native(handle_), &size));
  return size.QuadPart;
}

size_t File::read_at(uint64_t offset, std::span<uint8_t> out) const {
  size_t done = 0;
  while (done < out.size()) {
    const size_t count = transfer_at(NtReadFile, native(handle_), offset + done, out.subspan(done));
    if (count == 0) break;
    done += count;
  }
  return done;
}

void File::write_at(uint64_t offset, std::span<const uint8_t> bytes) const {
  while (!bytes.empty()) {
    const std::span only_read(const_cast<uint8_t*>(bytes.data()), bytes.size());
    const size_t count = transfer_at(NtWriteFile, native(handle_), offset, only_read);
    if (count == 0) throw std::system_error(windows_error(ERROR_WRITE_FAULT));
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::sync() const {
  if (FlushFileBuffers(native(handle_)) != FALSE) return;
  if (GetLastError() != ERROR_ACCESS_DENIED) throw std::system_error(last_error());
  // It was opened to be read, and only a writer may ask.
  HANDLE writer = ReOpenFile(native(handle_), GENERIC_WRITE, share_all, 0);
  if (writer == INVALID_HANDLE_VALUE) throw std::system_error(last_error());
  const Handle until_done(writer);
  check(FlushFileBuffers(writer));
}

void File::name_as(const std::filesystem::path& name, const std::filesystem::path& replaced) const {
  check(mark_for_deletion(native(handle_), false));
  copy_ownership(replaced, name);
}

std::error_code listing_refusal(const std::filesystem::path& folder) {
  return access_refusal(folder, FILE_LIST_DIRECTORY);
}

std::error_code writing_refusal(const std::filesystem::path& path) {
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) return access_refusal(path, FILE_ADD_FILE);
  return with_patience([&] { return access_refusal(path, FILE_WRITE_DATA | DELETE); });
}

bool is_mount_point(const std::filesystem::path& folder) {
  return !folder.has_relative_path() || fs::is_symlink(folder);
}

bool exchange(const std::filesystem::path& /*a*/, const std::filesystem::path& /*b*/) { return false; }

}  // namespace orogen::platform
