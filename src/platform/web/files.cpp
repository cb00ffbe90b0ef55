// A page's files are in its own memory, where no other process or user reaches them.
#include "platform/files.h"

#include <fcntl.h>

#include "platform/posix/calls.h"
#include "platform/sharing.h"

namespace orogen::platform {

File File::create_hidden(const std::filesystem::path& name) {
  return File(checked(open(name.c_str(), O_CREAT | O_EXCL | O_RDWR, 0666)));
}

void File::name_as(const std::filesystem::path& /*name*/, const std::filesystem::path& /*replaced*/) const {}

bool is_mount_point(const std::filesystem::path& /*folder*/) { return false; }

bool exchange(const std::filesystem::path& /*a*/, const std::filesystem::path& /*b*/) { return false; }

void copy_ownership(const std::filesystem::path& /*from*/, const std::filesystem::path& /*to*/) {}

std::optional<Claim> Claim::try_on(const std::filesystem::path& /*path*/) { return Claim(no_handle); }

}  // namespace orogen::platform
