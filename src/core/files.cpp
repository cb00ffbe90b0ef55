#include "core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/resident.h"
#include "core/system.h"
#include "core/text.h"

namespace orogen {
namespace {

constexpr uint64_t max_file_size = 2 * max_member_size;

}  // namespace

Bytes read_file_head(const Path& path, size_t size) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file.number < 0 || fstat(file.number, &status) != 0) fail_system(path, "read");
  if (!S_ISREG(status.st_mode)) fail(ErrorCode::io, "{}: cannot read: it is not a plain file", path.string());
  size = std::min<uint64_t>(size, status.st_size);
  if (size > max_file_size) fail(ErrorCode::limit, "{}: larger than the limit of 2 GiB for one file", path.string());
  Bytes bytes;
  reserve_resident(bytes, size);
  bytes.resize(size);
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(file.number, bytes.data() + done, size - done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) fail_system(path, "read", count == 0 ? EIO : errno);
    done += count;
  }
  return bytes;
}

Bytes read_file(const Path& path) { return read_file_head(path, SIZE_MAX); }
std::string read_text_file(const Path& path) { return decode_text(read_file(path)); }
std::string extension_of(const Path& path) { return to_lower(path.extension().string()); }

std::optional<Path> find_ignoring_case(const Path& folder, std::string_view name) {
  std::error_code ignored;
  if (fs::exists(folder / name, ignored)) return folder / name;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (equals_ignoring_case(entry.path().filename().string(), name)) return folder / entry.path().filename();
  }
  return std::nullopt;
}

void check_readable_folder(const Path& folder) {
  if (access(folder.c_str(), R_OK | X_OK) != 0) fail_system(folder, "read");
}

bool same_file(const Path& a, const Path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

Path executable_path() { return fs::read_symlink("/proc/self/exe"); }

}  // namespace orogen
