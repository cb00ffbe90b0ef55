#include "platform/sharing.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <tuple>

namespace orogen::platform {
namespace {

std::atomic<bool (*)()> interruption_can_wait = nullptr;
std::atomic<int> waiting_signal = 0;

void end_by(int signal) {
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
}

void handle_interruption(int signal) {
  waiting_signal = signal;
  if (!interruption_can_wait.load()()) end_by(signal);
}

}  // namespace

void copy_ownership(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat status{};
  if (stat(from.c_str(), &status) != 0) return;
  // Only root may give a file away, but anyone may give it to a group of their own.
  if (chown(to.c_str(), status.st_uid, status.st_gid) != 0)
    std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
  chmod(to.c_str(), status.st_mode & (S_ISDIR(status.st_mode) ? 07777 : 0777));
  std::array<char, 4096> list{};
  for (const char* name : {"system.posix_acl_access", "system.posix_acl_default"}) {
    if (const ssize_t size = getxattr(from.c_str(), name, list.data(), list.size()); size > 0)
      setxattr(to.c_str(), name, list.data(), size, 0);
  }
}

std::optional<Claim> Claim::try_on(const std::filesystem::path& path) {
  const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  Claim claim(handle);
  if (handle < 0) return claim;
  if (flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  // The last holder may have put another file in its place.
  struct stat held{};
  struct stat named{};
  const bool is_replaced = fstat(handle, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino != named.st_ino;
  if (is_replaced) return std::nullopt;
  return claim;
}

void on_interruption(bool (*can_wait)()) {
  interruption_can_wait = can_wait;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, handle_interruption) == SIG_IGN) std::ignore = std::signal(signal, SIG_IGN);
  }
}

void end_if_interrupted() {
  if (waiting_signal != 0) end_by(waiting_signal);
}

}  // namespace orogen::platform
