#include "core/output.h"

#include <atomic>
#include <utility>

#include "core/edit_lock.h"
#include "core/file_names.h"
#include "core/run_guards.h"
#include "core/system.h"
#include "core/text.h"
#include "platform/process.h"

namespace orogen {
namespace {

constexpr std::string_view staging_prefix = ".orogen-";
constexpr std::string_view displaced_folder = ".displaced";  // In the staging folder: the files that were replaced.

Path temporary_in(const Path& folder) {
  static std::atomic<unsigned> counter = 0;
  return folder / fmt::format("{}{}-{}", staging_prefix, platform::process_id(), counter++);
}

// Follows links, so that saving through one changes the file that it points to.
Path resolved(const Path& path) {
  const Path real =
      doing_to(path, "write", [&] { return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path)); });
  return real.has_filename() ? real : real.parent_path();
}

void make_folders(const Path& folder) {
  doing_to(folder, "create the folder", [&] { fs::create_directories(folder); });
}

// Set while a folder's files are moved in or back, which must not stop halfway.
thread_local bool is_moving_files = false;

void check_replaceable(const Path& path) {
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  if (is_moving_files || !fs::is_regular_file(status)) return;
  InputGuard::check_output(path);
  const std::error_code refusal = platform::writing_refusal(path);
  if (refusal == std::errc::device_or_resource_busy) fail_system(path, "write", refusal);
  // The mode is looked at too, since root may write anything.
  if ((status.permissions() & writable) == fs::perms::none || refusal == std::errc::permission_denied)
    fail(ErrorCode::io, "{}: cannot write: the file is read-only", path.string());
}

// A name for the file's next version, beside the one that it is to replace.
Path temporary_for(const Path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    fail(ErrorCode::io, "{}: cannot write: it exists and is not a plain file", path.string());
  check_replaceable(path);
  const Path folder = resolved(path).parent_path();
  make_folders(folder);
  return temporary_in(folder);
}

// What a killed process had gathered. A folder that holds displaced files is kept: they may be the only copy.
void remove_abandoned_staging(const Path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(staging_prefix) || fs::exists(entry.path() / displaced_folder, ignored)) continue;
    const auto process = parse_integer(split(std::string_view(name).substr(staging_prefix.size()), '-')[0]);
    if (process && platform::process_is_gone(*process)) fs::remove_all(entry.path(), ignored);
  }
}

// A second name if the file system allows, else a copy. A symbolic link stays one.
void link_or_copy(const Path& from, const Path& to) {
  std::error_code refused;
  fs::create_hard_link(from, to, refused);
  if (!refused) return;
  fs::copy(from, to, fs::copy_options::copy_symlinks);
  if (!fs::is_symlink(from)) platform::copy_ownership(from, to);
}

// Gives `to` everything of `from` that it lacks.
void link_missing(const Path& from, const Path& to) {
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const Path twin = to / entry.path().filename();
    if (entry.is_directory() && !entry.is_symlink()) {
      fs::create_directory(twin, entry.path());
      link_missing(entry.path(), twin);
      platform::copy_ownership(entry.path(), twin);
    } else if (!fs::exists(fs::symlink_status(twin))) {
      link_or_copy(entry.path(), twin);
    }
  }
}

// In one step, also where a link leads to another file system.
void replace_file(const Path& from, const Path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (!error) return;
  if (error != std::errc::cross_device_link) throw std::system_error(error);
  is_moving_files = true;
  const std::unique_ptr<bool, void (*)(bool*)> until_done(&is_moving_files, [](bool* flag) { *flag = false; });
  write_file(to, read_file(from));
}

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder));
  }
  return names;
}

// The old folder is deleted after a swap, so nothing may be mounted in it, and no one may be standing in it.
bool can_be_swapped(const Path& folder) {
  if (platform::is_windows) return false;  // It has no call that swaps.
  std::error_code error;
  const bool holds_working_folder = (fs::current_path(error) / "").string().starts_with((folder / "").string());
  if (holds_working_folder || platform::is_mount_point(folder) || platform::writing_refusal(folder.parent_path()))
    return false;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->is_symlink() && entry->is_directory() && platform::is_mount_point(entry->path())) return false;
  }
  return !error;
}

}  // namespace

OutputFile::OutputFile(Path path)
    : path_(std::move(path)),
      temporary_(temporary_for(path_)),
      file_(doing_to(path_, "write", [&] { return platform::File::create_hidden(temporary_); })) {
  InterruptionGuard::begin_output();
}

OutputFile::~OutputFile() {
  std::error_code never_named;
  fs::remove(temporary_, never_named);
  InterruptionGuard::end_output();
}

void OutputFile::write(ByteView bytes) { write_at(size_, bytes); }

void OutputFile::write_at(uint64_t offset, ByteView bytes) {
  doing_to(path_, "write", [&] { file_.write_at(offset, bytes); });
  size_ = std::max(size_, offset + bytes.size());
}

Bytes OutputFile::read_at(uint64_t offset, size_t count) const {
  Bytes bytes(count);
  if (doing_to(path_, "read back", [&] { return file_.read_at(offset, bytes); }) < count)
    fail_system(path_, "read back", std::errc::io_error);
  return bytes;
}

void OutputFile::commit() {
  if (!is_moving_files) InterruptionGuard::check(path_);
  check_replaceable(path_);
  const Path target = resolved(path_);
  doing_to(path_, "write", [&] {
    if (fs::exists(target)) file_.sync();  // Only a file that replaces another needs to be on the disk first.
    // It is closed at once, since Windows renames no folder in which a file is open.
    platform::File(std::move(file_)).name_as(temporary_, target);
    fs::rename(temporary_, target);
  });
  InputGuard::note_output(target);
}

void write_file(const Path& path, ByteView bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

OutputFolder::OutputFolder(const Path& folder, Use use) : folder_(resolved(folder)) {
  const bool exists = fs::exists(folder_);
  if (exists && !fs::is_directory(folder_)) fail_system(folder, "write", std::errc::not_a_directory);
  if (const std::error_code refusal = platform::writing_refusal(folder_); exists && refusal)
    fail_system(folder, "write", refusal);
  swaps_ = !exists || (use == Use::own && can_be_swapped(folder_));
  const Path parent = swaps_ ? folder_.parent_path() : folder_;
  remove_abandoned_staging(parent);
  staging_ = temporary_in(parent);
  InterruptionGuard::begin_output();
  try {
    make_folders(staging_);
  } catch (...) {
    InterruptionGuard::end_output();
    throw;
  }
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
  InterruptionGuard::end_output();
}

Path OutputFolder::checked_name(const Path& name) const {
  if (const auto fault = fault_of_name(name.string(), own_name_rules))
    fail(ErrorCode::bad_file, "{}: the name {} {}", folder_.string(), name.string(), *fault);
  return name.lexically_normal();
}

Path OutputFolder::stage(const Path& name) const {
  InterruptionGuard::check(folder_);
  Path staged = staging_ / checked_name(name);
  check_replaceable(folder_ / name);
  make_folders(staged.parent_path());
  return staged;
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

void OutputFolder::remove(const Path& name) const {
  const std::scoped_lock lock(mutex_);
  removed_.push_back(checked_name(name));
}

void OutputFolder::commit() {
  Report unseen;
  unseen.on_progress = [&](std::string_view, double) { InterruptionGuard::check(folder_); };
  const EditLock lock(folder_, unseen);
  InterruptionGuard::check(folder_);
  doing_to(folder_, "write", [&] {
    // Listed now, since a swap that fails leaves the folder's other files among them.
    const std::vector<Path> names = files_below(staging_);
    std::erase_if(removed_, [&](const Path& name) {
      return fs::exists(staging_ / name) || !fs::exists(fs::symlink_status(folder_ / name));
    });
    for (const Path& name : removed_) check_replaceable(folder_ / name);
    prepare_to_replace(names);
    if (!swaps_ || !swap_folders()) move_files(names);
  });
}

void OutputFolder::prepare_to_replace(std::span<const Path> names) {
  for (const Path& name : names) {
    const Path old = folder_ / name;
    // Behind a link, it is the file that it leads to that must change.
    swaps_ = swaps_ && resolved(old) == old;
    if (!fs::exists(old)) continue;
    if (fs::is_directory(old)) fail_system(old, "write", std::errc::is_a_directory);
    check_replaceable(old);
    doing_to(old, "write", [&] {
      platform::File::open_to_read(staging_ / name).sync();
      platform::copy_ownership(old, staging_ / name);
    });
  }
}

bool OutputFolder::swap_folders() {
  if (!fs::exists(folder_)) {
    fs::rename(staging_, folder_);
    return true;
  }
  link_missing(folder_, staging_);
  for (const Path& name : removed_) fs::remove(staging_ / name);
  platform::copy_ownership(folder_, staging_);
  return platform::exchange(staging_, folder_);
}

void OutputFolder::move_files(std::span<const Path> names) {
  // Every old file gets a second name first, so that neither a failure nor a kill can lose one.
  const Path displaced = staging_ / displaced_folder;
  std::vector<Path> touched(names.begin(), names.end());
  touched.insert(touched.end(), removed_.begin(), removed_.end());
  for (const Path& name : touched) {
    fs::create_directories((folder_ / name).parent_path());
    if (!fs::exists(folder_ / name)) continue;
    fs::create_directories((displaced / name).parent_path());
    link_or_copy(resolved(folder_ / name), displaced / name);
  }
  size_t done = 0;
  try {
    for (; done < names.size(); ++done) replace_file(staging_ / names[done], resolved(folder_ / names[done]));
    for (; done < touched.size(); ++done) fs::remove(folder_ / touched[done]);
  } catch (const std::exception&) {
    // Should this fail too, the staging folder stays, with the only copy of the old files.
    Path staging = std::exchange(staging_, {});
    for (const Path& name : std::span(touched).first(done)) {
      if (fs::exists(displaced / name)) {
        replace_file(displaced / name, resolved(folder_ / name));
      } else {
        fs::remove(folder_ / name);
      }
    }
    staging_ = std::move(staging);
    throw;
  }
}

}  // namespace orogen
