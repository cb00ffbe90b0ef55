// Reading MPQ archives through StormLib.
#include "vfs/mpq.h"

#include <sys/mman.h>
#include <unistd.h>

#include <mutex>
#include <set>
#include <utility>

#include "core/text.h"
#include "vfs/storm.h"

namespace orogen {
namespace {

constexpr DWORD mpq_read_flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;

// An MPQ stores only hashes of names. These are tried, so that an archive without a list still shows its usual members.
constexpr std::string_view usual_mpq_members =
    "(listfile) (attributes) (signature) war3map.w3e war3map.w3i war3map.doo war3mapUnits.doo war3map.wpm war3map.shd "
    "war3map.j scripts\\war3map.j war3map.lua war3map.wts war3map.wtg war3map.wct war3map.w3r war3map.w3c war3map.w3s "
    "war3map.mmp war3map.imp war3map.w3u war3map.w3t war3map.w3a war3map.w3b war3map.w3d war3map.w3h war3map.w3q "
    "war3mapMap.blp war3mapPreview.tga war3mapMisc.txt war3mapSkin.txt war3mapExtra.txt";

class MpqArchive final : public Archive {
 public:
  MpqArchive(const std::string& path, std::string name)
      : name_(std::move(name)), handle_(storm::open_archive(path, name_, mpq_read_flags)) {}

  [[nodiscard]] const std::string& name() const override { return name_; }

  [[nodiscard]] bool contains(const GamePath& path) const override {
    const std::lock_guard lock(mutex_);
    return stored_name(path).has_value();
  }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    const std::lock_guard lock(mutex_);
    const std::optional<std::string> stored = stored_name(path);
    if (!stored) return std::nullopt;
    const storm::MemberHandle member = storm::open_member(handle_.get(), *stored);
    if (!member) fail_to_read(path);
    const DWORD size = SFileGetFileSize(member.get(), nullptr);
    if (size > max_member_size) {
      fail(ErrorCode::limit, "{}/{}: {} bytes is past the limit of 1 GiB for an archive member", name_, path.text(),
           size);
    }
    // The buffer grows as data arrives, since a damaged table can claim any size.
    constexpr size_t step = size_t{16} << 20;
    Bytes bytes;
    while (bytes.size() < size) {
      const size_t done = bytes.size();
      const auto wanted = static_cast<DWORD>(std::min<size_t>(step, size - done));
      bytes.resize(done + wanted);
      DWORD got = 0;
      if (!SFileReadFile(member.get(), &bytes[done], wanted, &got, nullptr) || got != wanted) fail_to_read(path);
    }
    return bytes;
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    const std::lock_guard lock(mutex_);
    if (!listing_) listing_ = read_listing();
    std::vector<ArchiveEntry> entries;
    for (const ArchiveEntry& entry : *listing_) {
      if (is_under(entry.name, folder)) entries.push_back(entry);
    }
    return entries;
  }

 private:
  [[nodiscard]] std::optional<std::string> stored_name(const GamePath& path) const {
    if (path.text().empty()) return std::nullopt;
    std::string name = path.with_backslashes();
    if (SFileHasFile(handle_.get(), name.c_str())) return name;
    // Some tools store forward slashes, which hash differently.
    if (name != path.text() && SFileHasFile(handle_.get(), path.text().c_str())) return path.text();
    return localised_name(name);
  }

  // A member that exists in some languages only is read by its number, as StormLib's language is process-wide.
  [[nodiscard]] std::optional<std::string> localised_name(const std::string& name) const {
    DWORD languages = 0;
    SFileEnumLocales(handle_.get(), name.c_str(), nullptr, &languages, 0);
    if (languages == 0) return std::nullopt;
    SFileAddListFile(handle_.get(), nullptr);
    SFILE_FIND_DATA found;
    HANDLE search = SFileFindFirstFile(handle_.get(), name.c_str(), &found, nullptr);
    if (search == nullptr) return std::nullopt;
    SFileFindClose(search);
    return fmt::format("File{:08}.xxx", found.dwBlockIndex);
  }

  [[nodiscard]] std::vector<ArchiveEntry> read_listing() const {
    HANDLE archive = handle_.get();
    SFileAddListFile(archive, nullptr);
    for (const std::string_view name : split(usual_mpq_members, ' ')) storm::open_member(archive, std::string(name));
    std::map<GamePath, std::string> spellings = listed_spellings();
    std::vector<ArchiveEntry> entries;
    SFILE_FIND_DATA found;
    HANDLE search = SFileFindFirstFile(archive, "*", &found, nullptr);
    if (search == nullptr) return entries;
    std::set<GamePath> seen;  // A name comes once for each language.
    do {
      if ((found.dwFileFlags & MPQ_FILE_DELETE_MARKER) != 0 || !seen.insert(found.cFileName).second) continue;
      const auto spelling = spellings.find(found.cFileName);
      entries.push_back({spelling == spellings.end() ? found.cFileName : spelling->second, found.dwFileSize,
                         storm::kind_of_member(found.cFileName)});
    } while (SFileFindNextFile(search, &found));
    SFileFindClose(search);
    return entries;
  }

  // StormLib keeps the first spelling of a name that it meets, which is in lower case if the member was read earlier.
  [[nodiscard]] std::map<GamePath, std::string> listed_spellings() const {
    std::map<GamePath, std::string> spellings;
    for (const std::string_view name : split(usual_mpq_members, ' ')) spellings[name] = name;
    try {
      const Bytes names = read("(listfile)").value_or(Bytes());
      for (const std::string_view name : split_lines(as_text(names))) spellings[name] = name;
    } catch (const Error&) {
      return spellings;  // Protected maps damage the list on purpose.
    }
    return spellings;
  }

  [[noreturn]] void fail_to_read(const GamePath& path) const {
    fail(ErrorCode::bad_file, "{}/{}: cannot be read: {}", name_, path.text(), storm::last_error());
  }

  std::string name_;
  storm::ArchiveHandle handle_;
  mutable std::recursive_mutex mutex_;  // A StormLib handle has one file position.
  mutable std::optional<std::vector<ArchiveEntry>> listing_;
};

// A file that exists only in memory, and only while something holds it open.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("archive", MFD_CLOEXEC)) {}
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] bool write(ByteView bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      if (count < 0) return false;
      bytes = bytes.subspan(count);
    }
    return descriptor_ >= 0;
  }
  [[nodiscard]] std::string path() const { return storm::path_of_descriptor(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

bool is_mpq(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  for (const size_t reach : {size_t{4096}, size_t{1} << 20}) {
    const Bytes head = read_file_head(path, reach);
    for (size_t offset = 0; offset < head.size(); offset += 512) {
      const std::string_view tag = as_text(head).substr(offset, 4);
      if (tag == "MPQ\x1a" || tag == "MPQ\x1b") return true;
    }
  }
  return false;
}

ArchiveRef open_mpq(const Path& path) {
  read_file_head(path, 1);  // For the usual message about a file that is missing or unreadable.
  return std::make_shared<MpqArchive>(path.string(), path.string());
}

ArchiveRef open_mpq(Bytes bytes, std::string name) {
  const MemoryFile file;
  if (!file.write(std::exchange(bytes, {}))) fail(ErrorCode::io, "{}: no memory to hold the nested archive", name);
  return std::make_shared<MpqArchive>(file.path(), std::move(name));
}

void mount_mpq_or_folder(const Path& path, Vfs& data, Report& report) {
  try {
    data.mount(std::filesystem::is_directory(path) ? open_folder(path) : open_mpq(path));
  } catch (const Error& error) {
    warn(report, "bad_archive", "{}; it is left out", error.what());
  }
}

}  // namespace orogen
