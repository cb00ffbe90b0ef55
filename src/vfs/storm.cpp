#include "vfs/storm.h"

#include <mutex>
#include <system_error>

#include "core/fail.h"

namespace orogen::storm {

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

ArchiveHandle open_archive(const std::string& path, std::string_view name, DWORD flags) {
  static std::mutex mutex;  // The first opening fills StormLib's global tables.
  const std::lock_guard lock(mutex);
  HANDLE archive = nullptr;
  // The prefix keeps a path that starts like one of StormLib's stream options from being read as one.
  const std::string plain = "flat-file:" + path;
  if (SFileOpenArchive(plain.c_str(), 0, flags, &archive)) return ArchiveHandle(archive);
  const std::string cause = last_error();
  // Warcraft III ignores the header's version, and protected maps put junk there.
  if (SFileOpenArchive(plain.c_str(), 0, flags | MPQ_OPEN_FORCE_MPQ_V1, &archive)) return ArchiveHandle(archive);
  fail(ErrorCode::bad_file, "{}: cannot be opened as an MPQ archive: {}", name, cause);
}

MemberHandle open_member(HANDLE archive, const std::string& name) {
  HANDLE member = nullptr;
  return MemberHandle(SFileOpenFileEx(archive, name.c_str(), SFILE_OPEN_FROM_MPQ, &member) ? member : nullptr);
}

std::string last_error() {
  switch (const DWORD code = GetLastError()) {
    case ERROR_BAD_FORMAT: return "it is cut short, or its header is missing or damaged";
    case ERROR_HANDLE_EOF: return "it is cut short";
    case ERROR_UNKNOWN_FILE_KEY: return "it is encrypted, and its name is unknown";
    case ERROR_UNKNOWN_FILE_NAMES: return "the names of some members are unknown";
    default:
      if (code == ERROR_SUCCESS || code >= ERROR_BAD_FORMAT) return "its data is damaged or cut short";
      return std::generic_category().message(static_cast<int>(code));
  }
}

}  // namespace orogen::storm
