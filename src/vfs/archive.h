// Anything that turns a game path into bytes: a folder, an MPQ or a PK3.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.h"
#include "vfs/game_path.h"

namespace orogen {

inline constexpr int max_archive_depth = 4;

struct ArchiveEntry {
  enum class Kind : uint8_t {
    named,
    unnamed,      // The archive does not know its name, and made one up.
    bookkeeping,  // The archive's own list or checksums.
  };
  std::string name;  // As stored.
  uint64_t size = 0;
  Kind kind = Kind::named;
};

// A member to add to an archive.
struct NewMember {
  std::string name;  // With either slash; its case is kept.
  Bytes bytes;
};

// Every method is safe on any thread.
class Archive {
 public:
  virtual ~Archive() = default;

  // For messages: the file's path, or "outer.mpq/inner.mpq".
  [[nodiscard]] virtual const std::string& name() const = 0;
  [[nodiscard]] virtual bool contains(const GamePath& path) const = 0;
  // Empty when there is no such member. Throws when it is damaged or past max_member_size.
  [[nodiscard]] virtual std::optional<Bytes> read(const GamePath& path) const = 0;
  // The members under `folder` (all, if empty) in the archive's own order. Best effort: an MPQ may hold no names.
  [[nodiscard]] virtual std::vector<ArchiveEntry> list(const GamePath& folder) const = 0;
  // The file on disk that holds a member: the archive's own, or a loose one. Empty for one in memory.
  [[nodiscard]] virtual std::optional<Path> file_holding(const GamePath& path) const;
};
using ArchiveRef = std::shared_ptr<const Archive>;

// Loose files, found in any case. Each subfolder is indexed when it is first looked into.
ArchiveRef open_folder(const Path& folder);

ArchiveRef memory_archive(std::string name, std::map<GamePath, Bytes> members);

// Whether `path` lies under `folder`; everything lies under the empty path.
bool is_under(const GamePath& path, const GamePath& folder);

}  // namespace orogen
