// Names, and what is found under them. filesystem_changes.cpp has the functions that change something.
#include "platform/windows/filesystem.h"

#include <algorithm>

#include "platform/sharing.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

namespace orogen::fs {
namespace {

using platform::error_of;
using platform::last_error;

// Undoes system_path(), so that users see the names they know.
path without_prefix(const std::wstring& name) {
  if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
  return name.starts_with(LR"(\\?\)") && name.find(L':') == 5 ? name.substr(4) : name;
}

template <class Fill>
path filled_path(const Fill& fill, const path& subject, OnFailure failure) {
  const std::wstring name = platform::filled_text(fill);
  failure.check(error_of(name.empty() ? FALSE : TRUE), subject);
  return without_prefix(name);
}

// Other reparse points, such as OneDrive's, are the files themselves.
file_type type_of(DWORD attributes, DWORD reparse_tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparse_tag) != 0)
    return file_type::symlink;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? file_type::directory : file_type::regular;
}

bool says_absent(std::error_code error) {
  constexpr std::array no_such_name{ERROR_INVALID_NAME, ERROR_BAD_PATHNAME, ERROR_FILENAME_EXCED_RANGE,
                                    ERROR_NOT_READY};
  return error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory ||
         std::ranges::count(no_such_name, error.value()) > 0;
}

file_status look_at(const path& name, DWORD open_flags, OnFailure failure) {
  const path whole = platform::system_path(name);
  if (whole.empty()) return file_status(file_type::not_found);
  if (whole.native().starts_with(LR"(\\.\)")) return file_status(file_type::character);  // Such as CON and NUL.
  FILE_ATTRIBUTE_TAG_INFO found{GetFileAttributesW(whole.c_str()), 0};
  std::error_code error = error_of(found.FileAttributes != INVALID_FILE_ATTRIBUTES ? TRUE : FALSE);
  if (!error && (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const platform::Handle file = platform::open_existing(name, FILE_READ_ATTRIBUTES, open_flags);
    error =
        error_of(file ? GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &found, sizeof found) : FALSE);
  }
  if (error && says_absent(error)) return file_status(file_type::not_found);
  if (!failure.check(error, name)) return file_status();
  const bool is_read_only = (found.FileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
  return file_status(type_of(found.FileAttributes, found.ReparseTag), is_read_only ? perms::owner_read : perms::all);
}

platform::FileStamp stamp_or_failure(const path& name, OnFailure failure) {
  const std::optional<platform::FileStamp> stamp = platform::stamp_of(name);
  if (!stamp) failure.check(last_error(), name);
  return stamp.value_or(platform::FileStamp{.size = UINT64_MAX});
}

}  // namespace

bool OnFailure::check(std::error_code cause, const path& subject) const {
  if (!cause) return true;
  if (code_ == nullptr) throw filesystem_error("cannot use", subject, cause);
  *code_ = cause;
  return false;
}

path current_path(OnFailure failure) {
  return filled_path([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); }, ".", failure);
}

path temp_directory_path(OnFailure failure) {
  return filled_path([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); }, "%TEMP%", failure);
}

path absolute(const path& name, OnFailure failure) {
  if (name.empty() && !failure.check(platform::windows_error(ERROR_PATH_NOT_FOUND), name)) return {};
  return filled_path([&](wchar_t* text, DWORD size) { return GetFullPathNameW(name.c_str(), size, text, nullptr); },
                     name, failure);
}

path canonical(const path& name, OnFailure failure) {
  const platform::Handle file = platform::open_existing(name, 0);
  if (!file && !failure.check(last_error(), name)) return {};
  const std::wstring real = platform::filled_text(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
  // RAM disks and some shared folders cannot say, and have no links.
  return without_prefix(real.empty() ? platform::system_path(name).native() : real);
}

path weakly_canonical(const path& name, OnFailure failure) {
  path whole = fs::absolute(name, failure);
  std::error_code absent;
  path real = fs::canonical(whole, absent);
  if (!absent) return real;
  if (!whole.has_relative_path()) return whole;
  return fs::weakly_canonical(whole.parent_path(), failure) / whole.filename();
}

file_status status(const path& name, OnFailure failure) { return look_at(name, 0, failure); }

file_status symlink_status(const path& name, OnFailure failure) {
  return look_at(name, FILE_FLAG_OPEN_REPARSE_POINT, failure);
}

uintmax_t file_size(const path& name, OnFailure failure) { return stamp_or_failure(name, failure).size; }

file_time_type last_write_time(const path& name, OnFailure failure) {
  const std::chrono::nanoseconds since_1970(stamp_or_failure(name, failure).changed);
  return std::chrono::file_clock::from_sys(std::chrono::sys_time<std::chrono::nanoseconds>(since_1970));
}

bool equivalent(const path& a, const path& b, OnFailure failure) {
  const platform::FileStamp first = stamp_or_failure(a, failure);
  return first.size != UINT64_MAX && first.identity == stamp_or_failure(b, failure).identity;
}

FolderWalk::FolderWalk(const path& folder, bool descends, directory_options options, OnFailure failure)
    : pending_(std::make_shared<std::vector<directory_entry>>()), descends_(descends), options_(options) {
  enter(folder, failure);
}

void FolderWalk::increment(OnFailure failure) {
  const directory_entry done = std::move(pending_->back());
  pending_->pop_back();
  if (descends_ && !done.is_symlink() && done.is_directory()) enter(done.path(), failure);
}

void FolderWalk::enter(const path& folder, OnFailure failure) {
  const path pattern = folder.empty() ? folder : platform::system_path(folder) / "*";
  WIN32_FIND_DATAW found{};
  HANDLE first = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
  std::error_code error = last_error();
  if (first != INVALID_HANDLE_VALUE) {
    const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
    const auto before = std::ssize(*pending_);
    do {
      const std::wstring_view name = found.cFileName;
      if (name == L"." || name == L"..") continue;
      pending_->emplace_back(folder / name, type_of(found.dwFileAttributes, found.dwReserved0),
                             platform::joined(found.nFileSizeHigh, found.nFileSizeLow));
    } while (FindNextFileW(search.get(), &found) != FALSE);
    error = last_error();
    std::reverse(pending_->begin() + before, pending_->end());
  }
  // The root of an empty drive has not even "." to be found.
  const bool is_listed = error.value() == ERROR_NO_MORE_FILES ||
                         (error.value() == ERROR_FILE_NOT_FOUND && fs::is_directory(folder, failure));
  const bool is_skipped =
      error == std::errc::permission_denied && options_ == directory_options::skip_permission_denied;
  if (!is_listed && !is_skipped && !failure.check(error, folder)) pending_->clear();
}

}  // namespace orogen::fs
