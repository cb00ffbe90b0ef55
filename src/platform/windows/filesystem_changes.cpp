// Making, renaming and removing files and folders.
#include <atomic>
#include <cstring>

#include "platform/system.h"
#include "platform/windows/filesystem.h"
#include "platform/windows/win32.h"

namespace orogen::fs {
namespace {

using platform::system_path;

std::error_code move_file(const path& from, const path& to, DWORD flags) {
  const path source = system_path(from);
  const path target = system_path(to);
  return platform::error_of(MoveFileExW(source.c_str(), target.c_str(), flags));
}

// In one step. It needs NTFS and Windows 10.
bool replace_open_file(const path& from, const path& to) {
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx.
  constexpr DWORD replace_as_posix_does = 0x1 | 0x2;
  const std::wstring name = system_path(to).native();
  std::vector<FILE_RENAME_INFO> request(2 + name.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
  std::memcpy(request.data(), &replace_as_posix_does, sizeof(DWORD));
  request[0].FileNameLength = name.size() * sizeof(wchar_t);
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              request[0].FileNameLength);
  const platform::Handle file = platform::open_existing(from, DELETE, FILE_FLAG_OPEN_REPARSE_POINT);
  return file && SetFileInformationByHandle(file.get(), rename_with_flags, request.data(),
                                            request.size() * sizeof(FILE_RENAME_INFO)) != FALSE;
}

// In two steps, between which the old file lies whole beside its place. It goes when its last holder closes it.
std::error_code displace_open_file(const path& from, const path& to) {
  static std::atomic<unsigned> counter = 0;
  const path aside = to.parent_path() / (".replaced-" + std::to_string(GetCurrentProcessId()) + "-" +
                                         std::to_string(counter++) + to.extension().string());
  if (const std::error_code error = move_file(to, aside, 0)) return error;
  if (const std::error_code error = move_file(from, to, 0)) {
    const std::error_code failed_return = move_file(aside, to, 0);
    return failed_return ? failed_return : error;
  }
  SetFileAttributesW(system_path(aside).c_str(), FILE_ATTRIBUTE_HIDDEN);
  DeleteFileW(system_path(aside).c_str());
  return {};
}

std::error_code try_to_rename(const path& from, const path& to) {
  const std::error_code error = move_file(from, to, MOVEFILE_REPLACE_EXISTING);
  if (error != std::errc::permission_denied && error != std::errc::device_or_resource_busy) return error;
  std::error_code unknown;
  if (fs::is_regular_file(to, unknown))
    return replace_open_file(from, to) ? std::error_code() : displace_open_file(from, to);
  // Windows has no other word for a folder in which a file is open.
  const bool holds_open_file = fs::is_directory(from, unknown) && !fs::exists(to, unknown);
  return holds_open_file ? platform::windows_error(ERROR_SHARING_VIOLATION) : error;
}

void make_folder(const path& name) {
  const path whole = system_path(name);
  const std::error_code error = platform::error_of(CreateDirectoryW(whole.c_str(), nullptr));
  if (error && !fs::is_directory(name)) OnFailure().check(error, name);
}

}  // namespace

// A new folder takes its rights from its parent.
void create_directory(const path& name, const path& /*like*/) { make_folder(name); }

void create_directories(const path& name) {
  if (fs::is_directory(name)) return;
  const path whole = fs::absolute(name);
  if (whole.has_relative_path()) fs::create_directories(whole.parent_path());
  make_folder(whole);
}

void create_hard_link(const path& from, const path& to, OnFailure failure) {
  const path source = system_path(from);
  const path target = system_path(to);
  failure.check(platform::error_of(CreateHardLinkW(target.c_str(), source.c_str(), nullptr)), from);
}

void copy(const path& from, const path& to, copy_options options) {
  const DWORD flags = COPY_FILE_FAIL_IF_EXISTS | (options == copy_options::copy_symlinks ? COPY_FILE_COPY_SYMLINK : 0);
  const path source = system_path(from);
  const path target = system_path(to);
  OnFailure().check(platform::error_of(CopyFileExW(source.c_str(), target.c_str(), nullptr, nullptr, nullptr, flags)),
                    from);
}

void rename(const path& from, const path& to, OnFailure failure) {
  failure.check(platform::with_patience([&] { return try_to_rename(from, to); }), to);
}

void remove(const path& name, OnFailure failure) {
  const path whole = system_path(name);
  const DWORD attributes = GetFileAttributesW(whole.c_str());
  const bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  const std::error_code error = platform::with_patience(
      [&] { return platform::error_of(is_folder ? RemoveDirectoryW(whole.c_str()) : DeleteFileW(whole.c_str())); });
  if (error != std::errc::no_such_file_or_directory) failure.check(error, name);
}

void remove_all(const path& name, OnFailure failure) {
  const file_status found = fs::symlink_status(name, failure);
  if (found.type() == file_type::directory) {
    for (const directory_entry& entry : directory_iterator(name, failure)) fs::remove_all(entry.path(), failure);
  }
  if (fs::exists(found)) fs::remove(name, failure);
}

}  // namespace orogen::fs
