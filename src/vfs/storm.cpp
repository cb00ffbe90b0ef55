#include "vfs/storm.h"

#include <mutex>
#include <system_error>
#include <utility>

#include "core/bytes.h"
#include "platform/process.h"

namespace orogen::storm {

ArchiveHandle open_archive(const std::string& path, std::string_view name) {
  static std::mutex mutex;  // The first opening fills StormLib's global tables.
  const std::lock_guard lock(mutex);
  HANDLE archive = nullptr;
  // The prefix keeps a path that starts like one of StormLib's stream options from being read as one.
  const std::string plain = "flat-file:" + path;
  if (SFileOpenArchive(plain.c_str(), 0, 0, &archive)) return ArchiveHandle(archive);
  const std::string cause = last_error();
  // Warcraft III ignores the header's version, and protected maps put junk there.
  if (SFileOpenArchive(plain.c_str(), 0, MPQ_OPEN_FORCE_MPQ_V1, &archive)) return ArchiveHandle(archive);
  fail(ErrorCode::bad_file, "{}: cannot be opened as an MPQ archive: {}", name, cause);
}

MemberHandle open_member(HANDLE archive, const std::string& name) {
  HANDLE member = nullptr;
  return MemberHandle(SFileOpenFileEx(archive, name.c_str(), SFILE_OPEN_FROM_MPQ, &member) ? member : nullptr);
}

bool unpack(ByteView packed, bool names_method, std::span<uint8_t> out) {
  Bytes input(packed.begin(), packed.end());
  const auto fill = [&](uint8_t* target) {
    auto size = static_cast<int>(out.size());
    const auto method = names_method ? SCompDecompress : SCompExplode;
    return method(target, &size, input.data(), static_cast<int>(input.size())) != 0 && std::cmp_equal(size, out.size());
  };
  // The Huffman decoder, which only sounds need, writes out of bounds on damaged input.
  const bool is_huffman = names_method && (packed[0] & MPQ_COMPRESSION_HUFFMANN) != 0;
  return is_huffman ? platform::fill_in_another_process(out, fill) : fill(out.data());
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
