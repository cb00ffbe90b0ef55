#include "core/files.h"

#include "core/run_guards.h"
#include "core/system.h"
#include "core/text.h"
#include "platform/files.h"
#include "platform/process.h"

namespace orogen {
namespace {

constexpr uint64_t max_file_size = 2 * max_member_size;

// What a clone that was made without Git LFS has in place of each large file.
void refuse_lfs_pointer(const platform::File& file, const Path& path) {
  constexpr std::string_view start = "version https://git-lfs.github.com/spec/";
  constexpr uint64_t longest_pointer = 1024;
  if (file.size() > longest_pointer) return;
  Bytes head(start.size());
  file.read_at(0, head);
  if (as_text(head) != start) return;
  fail(ErrorCode::bad_file, "{}: this is a Git LFS pointer, and not the file itself; `git lfs pull` fetches that",
       path.string());
}

}  // namespace

Bytes read_file_head(const Path& path, size_t size) {
  return doing_to(path, "read", [&] {
    const auto file = platform::File::open_to_read(path);
    if (!file.is_plain()) fail(ErrorCode::io, "{}: cannot read: it is not a plain file", path.string());
    refuse_lfs_pointer(file, path);
    const uint64_t wanted = std::min<uint64_t>(size, file.size());
    if (wanted > max_file_size)
      fail(ErrorCode::limit, "{}: larger than the limit of 2 GiB for one file", path.string());
    Bytes bytes(wanted);
    if (file.read_at(0, bytes) < wanted) fail_system(path, "read", std::errc::io_error);
    return bytes;
  });
}

Bytes read_file(const Path& path) {
  InputGuard::note_input(path);
  return read_file_head(path, SIZE_MAX);
}

std::string read_text_file(const Path& path) { return decode_text(read_file(path)); }

Path normal_path(const Path& path) {
  const bool is_on_network = platform::is_windows && path.string().find_first_not_of("/\\") == 2;
  return is_on_network ? Path("\\") += path.lexically_normal() : path.lexically_normal();
}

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
  if (const std::error_code refusal = platform::listing_refusal(folder)) fail_system(folder, "read", refusal);
}

bool same_file(const Path& a, const Path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

Path executable_path() { return platform::executable_path(); }

}  // namespace orogen
