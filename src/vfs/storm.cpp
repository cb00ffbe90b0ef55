#include "vfs/storm.h"

#include <fstream>
#include <mutex>
#include <system_error>

#include "core/bytes.h"
#include "core/text.h"

namespace orogen::storm {

namespace {

// StormLib trusts the header: it divides by the sector size, and fills a table of any length that is claimed.
void check_header(const std::string& path, std::string_view name) {
  constexpr uint64_t table_entry = 16;  // Bytes.
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const auto size = static_cast<uint64_t>(std::max<std::streamoff>(file.tellg(), 0));
  std::array<char, 32> bytes{};
  for (uint64_t start = 0; file.seekg(static_cast<std::streamoff>(start)).read(bytes.data(), bytes.size());
       start += 512) {
    Reader header(as_bytes({bytes.data(), bytes.size()}), name);
    if (header.tag() != "MPQ\x1a" || header.u32() < bytes.size()) continue;
    header.seek(14);
    const unsigned sector_shift = header.u16() % 32;
    // Protectors leave decoys, whose tables lie past the end. Offsets wrap at 4 GiB, as they do in the games.
    const auto hashes = static_cast<uint32_t>(start + header.u32());
    const auto blocks = static_cast<uint32_t>(start + header.u32());
    if (std::max(hashes, blocks) > size) continue;
    const uint64_t entries = header.u32() & 0x0FFFFFFFU;
    if (sector_shift > 22)
      fail(ErrorCode::bad_file, "{} at {:#x}: the MPQ header claims sectors of 2^{} bytes", name, start,
           sector_shift + 9);
    // They also cut the table short, so one may be longer than its file.
    if (entries > std::max<uint64_t>(size / table_entry, HASH_TABLE_SIZE_MAX))
      fail(ErrorCode::bad_file, "{} at {:#x}: the MPQ header claims {} names in {} bytes", name, start, entries, size);
    return;
  }
}

}  // namespace

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

ArchiveHandle open_archive(const std::string& path, std::string_view name, DWORD flags) {
  check_header(path, name);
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

ArchiveEntry::Kind kind_of_member(const GamePath& name) {
  using Kind = ArchiveEntry::Kind;
  if (name == "(listfile)" || name == "(attributes)" || name == "(signature)") return Kind::bookkeeping;
  const std::string_view text = name.text();
  return text.starts_with("file") && text.find('.') == 12 && parse_integer(text.substr(4, 8)) ? Kind::unnamed
                                                                                              : Kind::named;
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
