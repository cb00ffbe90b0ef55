#include "vfs/storm.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <mutex>
#include <system_error>
#include <utility>

#include "core/bytes.h"

namespace orogen::storm {

namespace {

// False if `fill` fails, crashes or hangs.
bool fill_in_another_process(std::span<uint8_t> out, const std::function<bool(uint8_t*)>& fill) {
  constexpr unsigned patience = 2;  // Seconds.
  void* const pages = mmap(nullptr, out.size() + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  auto* const shared = static_cast<uint8_t*>(pages);  // The verdict, then the bytes.
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGALRM})
      std::ignore = std::signal(number, [](int) { _exit(1); });
    alarm(patience);
    shared[0] = fill(shared + 1) ? 1 : 0;
    _exit(0);
  }
  while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  const bool filled = shared[0] == 1;
  std::copy_n(shared + 1, out.size(), out.begin());
  munmap(pages, out.size() + 1);
  return filled;
}

}  // namespace

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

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
  return is_huffman ? fill_in_another_process(out, fill) : fill(out.data());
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
