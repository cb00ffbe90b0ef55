// Keeps two writers of one map from losing each other's work.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/files.h"
#include "platform/sharing.h"

namespace orogen {

// Waits until no other process holds the same file or folder. Within one process, locks share it.
class EditLock {
 public:
  EditLock(const Path& path, Report& report);
  // An archive is locked itself. Any other file may be one of many, so its folder is locked.
  static EditLock on_map(const Path& map, Report& report);

 private:
  std::shared_ptr<const platform::Claim> claim_;
};

// What some files were like when they were read. Safe on any thread.
class FileStamps {
 public:
  // One that is known already, or is no plain file, is passed over.
  void add(const Path& file);
  // The first that has since been changed or replaced.
  [[nodiscard]] std::optional<Path> changed() const;
  // After a change of our own.
  void renew();

 private:
  mutable std::mutex mutex_;
  std::map<Path, std::optional<platform::FileStamp>> stamps_;
};

}  // namespace orogen
