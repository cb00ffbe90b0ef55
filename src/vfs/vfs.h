// A stack of archives in which the last one mounted wins. Copies are cheap and independent.
#pragma once

#include <algorithm>

#include "vfs/archive.h"

namespace orogen {

struct File {
  Bytes bytes;
  std::string name;  // "archive/path", for messages.
};

class Vfs {
 public:
  void mount(ArchiveRef archive) { archives_.insert(archives_.begin(), std::move(archive)); }
  void mount(const Vfs& more) { archives_.insert(archives_.begin(), more.archives_.begin(), more.archives_.end()); }

  // Strongest first.
  [[nodiscard]] const std::vector<ArchiveRef>& archives() const { return archives_; }

  // The archive that wins `path`, or null.
  [[nodiscard]] const Archive* holder(const GamePath& path) const {
    const auto found =
        std::ranges::find_if(archives_, [&](const ArchiveRef& archive) { return archive->contains(path); });
    return found == archives_.end() ? nullptr : found->get();
  }

  [[nodiscard]] std::optional<File> find(const GamePath& path) const {
    for (const ArchiveRef& archive : archives_) {
      if (auto bytes = archive->read(path)) return File{std::move(*bytes), archive->name() + "/" + path.text()};
    }
    return std::nullopt;
  }

 private:
  std::vector<ArchiveRef> archives_;
};

}  // namespace orogen
