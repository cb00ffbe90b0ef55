#include "core/output.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/system.h"
#include "core/text.h"

namespace orogen {
namespace {

constexpr std::string_view staging_prefix = ".orogen-";

Path temporary_in(const Path& folder) {
  static std::atomic<unsigned> counter = 0;
  return folder / fmt::format("{}{}-{}", staging_prefix, getpid(), counter++);
}

// Follows links, so that saving through one changes the file that it points to.
Path resolved(const Path& path) {
  std::error_code error;
  const Path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), error);
  if (error) fail_system(path, "write", error.value());
  return real.has_filename() ? real : real.parent_path();
}

void make_folders(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_system(folder, "create the folder", error.value());
}

// What a killed process had gathered. A folder that holds displaced files is kept: they may be the only copy.
void remove_abandoned_staging(const Path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(staging_prefix) || fs::exists(entry.path() / ".displaced", ignored)) continue;
    const auto process = parse_integer(split(std::string_view(name).substr(staging_prefix.size()), '-')[0]);
    if (process && *process > 0 && kill(static_cast<pid_t>(*process), 0) != 0 && errno == ESRCH) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

// Gives `to` everything of `from` that it lacks.
void link_missing(const Path& from, const Path& to) {
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const Path twin = to / entry.path().filename();
    if (entry.is_directory() && !entry.is_symlink()) {
      fs::create_directory(twin, entry.path());
      link_missing(entry.path(), twin);
    } else if (!fs::exists(fs::symlink_status(twin)) && link(entry.path().c_str(), twin.c_str()) != 0) {
      fs::copy(entry.path(), twin, fs::copy_options::copy_symlinks);
    }
  }
}

bool holds_working_folder(const Path& folder) {
  std::error_code ignored;
  return (fs::current_path(ignored) / "").string().starts_with((folder / "").string());
}

}  // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    fail(ErrorCode::io, "{}: cannot write: it exists and is not a plain file", path_.string());
  }
  const Path folder = resolved(path_).parent_path();
  make_folders(folder);
  temporary_ = temporary_in(folder);
  descriptor_ = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor_ < 0) descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_system(path_, "write");
}

OutputFile::~OutputFile() {
  close(descriptor_);
  unlink(temporary_.c_str());
}

void OutputFile::write(ByteView bytes) { write_at(size_, bytes); }

void OutputFile::write_at(uint64_t offset, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_system(path_, "write");
    bytes = bytes.subspan(count);
    offset += count;
  }
  size_ = std::max(size_, offset);
}

void OutputFile::commit() {
  const Path target = resolved(path_);
  struct stat old{};
  if (stat(target.c_str(), &old) == 0) {
    // Only a file that replaces another needs to be on the disk first.
    fchmod(descriptor_, old.st_mode & 0777);
    if (fsync(descriptor_) != 0) fail_system(path_, "write");
  }
  const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
  if (!fs::exists(temporary_) &&
      linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail_system(path_, "write");
  }
  if (rename(temporary_.c_str(), target.c_str()) != 0) fail_system(path_, "write");
}

void write_file(const Path& path, ByteView bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

OutputFolder::OutputFolder(const Path& folder, Use use) : folder_(resolved(folder)) {
  const bool exists = fs::exists(folder_);
  if (exists && !fs::is_directory(folder_)) fail_system(folder, "write", ENOTDIR);
  if (exists && access(folder_.c_str(), W_OK) != 0) fail_system(folder, "write");
  swaps_ = !exists ||
           (use == Use::own && !holds_working_folder(folder_) && access(folder_.parent_path().c_str(), W_OK) == 0);
  const Path parent = swaps_ ? folder_.parent_path() : folder_;
  remove_abandoned_staging(parent);
  staging_ = temporary_in(parent);
  make_folders(staging_);
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
}

Path OutputFolder::stage(const Path& name) const {
  const Path normal = name.lexically_normal();
  if (normal.empty() || normal.is_absolute() || *normal.begin() == "..") {
    fail(ErrorCode::bad_file, "{}: the name {} leads outside the folder", folder_.string(), name.string());
  }
  make_folders((staging_ / normal).parent_path());
  return staging_ / normal;
}

void OutputFolder::write(const Path& name, ByteView bytes) const {
  const Path staged = stage(name);
  try {
    write_file(staged, bytes);
  } catch (const Error& error) {
    // The user knows the file by its final name.
    fail(error.code(), "{}{}", (folder_ / name).string(),
         std::string_view(error.what()).substr(staged.string().size()));
  }
}

void OutputFolder::commit() {
  try {
    if (fs::exists(folder_)) {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staging_)) {
        const Path name = folder_ / entry.path().lexically_relative(staging_);
        if (!fs::exists(name)) continue;
        if (fs::is_directory(name) && !entry.is_directory()) fail_system(name, "write", EISDIR);
        swaps_ = swaps_ && !fs::is_symlink(name);  // The file that it leads to is what must change.
        if (!entry.is_directory()) fs::permissions(entry.path(), fs::status(name).permissions());
        if (fsync(Descriptor(open(entry.path().c_str(), O_RDONLY | O_CLOEXEC)).number) != 0) fail_system(name, "write");
      }
    }
    if (!swaps_ || !swap_folders()) move_files();
  } catch (const fs::filesystem_error& error) {
    fail_system(folder_, "write", error.code().value());
  }
}

bool OutputFolder::swap_folders() {
  if (!fs::exists(folder_)) {
    fs::rename(staging_, folder_);
    return true;
  }
  link_missing(folder_, staging_);
  fs::permissions(staging_, fs::status(folder_).permissions());
  return renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) == 0;
}

void OutputFolder::move_files() {
  std::vector<Path> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(staging_)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(staging_));
  }
  // Every old file gets a second name first, so that neither a failure nor a kill can lose one.
  const Path displaced = staging_ / ".displaced";
  for (const Path& name : names) {
    fs::create_directories((folder_ / name).parent_path());
    if (!fs::exists(folder_ / name)) continue;
    fs::create_directories((displaced / name).parent_path());
    if (link(resolved(folder_ / name).c_str(), (displaced / name).c_str()) != 0)
      fs::copy_file(folder_ / name, displaced / name);
  }
  size_t moved = 0;
  try {
    for (; moved < names.size(); ++moved) fs::rename(staging_ / names[moved], resolved(folder_ / names[moved]));
  } catch (const fs::filesystem_error&) {
    for (const Path& name : std::span(names).first(moved)) {
      std::error_code had_none;
      fs::rename(displaced / name, resolved(folder_ / name), had_none);
      if (had_none == std::errc::no_such_file_or_directory) fs::remove(folder_ / name, had_none);
    }
    throw;
  }
}

}  // namespace orogen
