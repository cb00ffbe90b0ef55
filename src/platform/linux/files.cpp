#include "platform/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "platform/posix/calls.h"
#include "platform/sharing.h"

namespace orogen::platform {

File File::create_hidden(const std::filesystem::path& name) {
  const int unnamed = open(name.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  return File(unnamed >= 0 ? unnamed : checked(open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666)));
}

void File::name_as(const std::filesystem::path& name, const std::filesystem::path& replaced) const {
  const std::string unnamed = "/proc/self/fd/" + std::to_string(handle_);
  copy_ownership(replaced, unnamed);
  if (status_of(handle_).st_nlink > 0) return;
  checked(linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
}

bool is_mount_point(const std::filesystem::path& folder) {
  struct statx own{};
  struct statx parent{};
  if (statx(AT_FDCWD, folder.c_str(), 0, 0, &own) != 0) return false;
  // Only Linux 5.8 and later say so outright, which a bind mount needs.
  if ((own.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) return true;
  if (statx(AT_FDCWD, (folder / "..").c_str(), 0, 0, &parent) != 0) return false;
  return own.stx_dev_major != parent.stx_dev_major || own.stx_dev_minor != parent.stx_dev_minor;
}

bool exchange(const std::filesystem::path& a, const std::filesystem::path& b) {
  return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

}  // namespace orogen::platform
