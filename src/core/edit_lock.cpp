#include "core/edit_lock.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

namespace orogen {
namespace {

std::shared_ptr<const platform::Claim> shared_claim(const Path& path) {
  static std::mutex mutex;
  static std::map<Path, std::weak_ptr<const platform::Claim>> held;
  const std::scoped_lock lock(mutex);
  std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
  if (auto own = held[path].lock()) return own;
  std::optional<platform::Claim> claim = platform::Claim::try_on(path);
  if (!claim) return nullptr;
  auto own = std::make_shared<const platform::Claim>(std::move(*claim));
  held[path] = own;
  return own;
}

Path real_path(const Path& path) {
  std::error_code unreachable;
  const Path real = fs::weakly_canonical(fs::absolute(path, unreachable), unreachable);
  return real.has_filename() ? real : real.parent_path();
}

}  // namespace

EditLock::EditLock(const Path& path, Report& report) {
  const Path real = real_path(path);
  for (claim_ = shared_claim(real); !claim_; claim_ = shared_claim(real)) {
    report.progress(fmt::format("Waiting for another writer of {}", path.string()), 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

EditLock EditLock::on_map(const Path& map, Report& report) {
  constexpr std::array archives{".w3x", ".w3m", ".w3n", ".mpq", ".pk3", ".dpk", ".zip"};
  std::error_code absent;
  const bool is_whole = fs::is_directory(map, absent) || std::ranges::count(archives, extension_of(map)) > 0;
  return {is_whole ? map : real_path(map).parent_path(), report};
}

void FileStamps::add(const Path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return;
  const std::scoped_lock lock(mutex_);
  stamps_.emplace(fs::absolute(file, absent), platform::stamp_of(file));
}

std::optional<Path> FileStamps::changed() const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [file, stamp] : stamps_) {
    // One that is gone holds no one's work.
    if (const auto now = platform::stamp_of(file); now && now != stamp) return file;
  }
  return std::nullopt;
}

void FileStamps::renew() {
  const std::scoped_lock lock(mutex_);
  for (auto& [file, stamp] : stamps_) stamp = platform::stamp_of(file);
}

}  // namespace orogen
