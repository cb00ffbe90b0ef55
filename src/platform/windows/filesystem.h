// The part of <filesystem> that Orogen uses, with the same names and meanings, made of Windows' own calls.
// MinGW's stops at 260 characters, takes \\server\share for a folder of this drive, and knows no links.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

namespace orogen::fs {

using std::filesystem::copy_options;
using std::filesystem::directory_options;
using std::filesystem::file_status;
using std::filesystem::file_time_type;
using std::filesystem::file_type;
using std::filesystem::filesystem_error;
using std::filesystem::path;
using std::filesystem::perms;

// The last argument of most functions: the error_code that takes a failure. Without one, a failure is thrown.
class OnFailure {
 public:
  OnFailure() = default;
  OnFailure(std::error_code& code) : code_(&code) { code.clear(); }

  // Says whether `cause` is no error.
  bool check(std::error_code cause, const path& subject) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::error_code* code_ = nullptr;
};

path current_path(OnFailure failure = {});
path temp_directory_path(OnFailure failure = {});
path absolute(const path& name, OnFailure failure = {});
path canonical(const path& name, OnFailure failure = {});
path weakly_canonical(const path& name, OnFailure failure = {});

// A junction counts as a symbolic link.
file_status status(const path& name, OnFailure failure = {});
file_status symlink_status(const path& name, OnFailure failure = {});
uintmax_t file_size(const path& name, OnFailure failure = {});
file_time_type last_write_time(const path& name, OnFailure failure = {});
bool equivalent(const path& a, const path& b, OnFailure failure = {});

inline bool exists(const file_status& found) { return std::filesystem::exists(found); }
inline bool is_regular_file(const file_status& found) { return found.type() == file_type::regular; }
inline bool exists(const path& name, OnFailure failure = {}) { return fs::exists(fs::status(name, failure)); }
inline bool is_regular_file(const path& name, OnFailure failure = {}) {
  return fs::status(name, failure).type() == file_type::regular;
}
inline bool is_directory(const path& name, OnFailure failure = {}) {
  return fs::status(name, failure).type() == file_type::directory;
}
inline bool is_symlink(const path& name) { return fs::symlink_status(name).type() == file_type::symlink; }

void create_directory(const path& name, const path& like);
void create_directories(const path& name);
void create_hard_link(const path& from, const path& to, OnFailure failure = {});
// Of one file.
void copy(const path& from, const path& to, copy_options options);
// It also replaces a file that is open, if all who hold it allow that, as Orogen does.
void rename(const path& from, const path& to, OnFailure failure = {});
void remove(const path& name, OnFailure failure = {});
void remove_all(const path& name, OnFailure failure = {});

class directory_entry {  // NOLINT(readability-identifier-naming): the standard's name.
 public:
  directory_entry(fs::path name, file_type type, uintmax_t size) : path_(std::move(name)), type_(type), size_(size) {}

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool is_symlink() const { return type_ == file_type::symlink; }
  [[nodiscard]] bool is_directory(OnFailure failure = {}) const { return type(failure) == file_type::directory; }
  [[nodiscard]] bool is_regular_file(OnFailure failure = {}) const { return type(failure) == file_type::regular; }
  [[nodiscard]] uintmax_t file_size(OnFailure failure = {}) const {
    return is_symlink() ? fs::file_size(path_, failure) : size_;
  }

 private:
  [[nodiscard]] file_type type(OnFailure failure) const {
    return is_symlink() ? fs::status(path_, failure).type() : type_;
  }

  fs::path path_;
  file_type type_;
  uintmax_t size_;
};

// It is its own range.
class FolderWalk {
 public:
  FolderWalk() = default;

  const directory_entry& operator*() const { return pending_->back(); }
  const directory_entry* operator->() const { return &pending_->back(); }
  void increment(OnFailure failure);
  void operator++() { increment({}); }
  // Only for comparing with the end.
  bool operator==(const FolderWalk& other) const { return is_over() == other.is_over(); }
  [[nodiscard]] FolderWalk begin() const { return *this; }
  [[nodiscard]] FolderWalk end() const { return {}; }

 protected:
  FolderWalk(const path& folder, bool descends, directory_options options, OnFailure failure);

 private:
  [[nodiscard]] bool is_over() const { return !pending_ || pending_->empty(); }
  void enter(const path& folder, OnFailure failure);

  std::shared_ptr<std::vector<directory_entry>> pending_;  // The current one is last.
  bool descends_ = false;
  directory_options options_ = directory_options::none;
};

struct directory_iterator : FolderWalk {  // NOLINT(readability-identifier-naming): the standard's name.
  directory_iterator() = default;
  explicit directory_iterator(const path& folder, OnFailure failure = {}) : FolderWalk(folder, false, {}, failure) {}
};

struct recursive_directory_iterator : FolderWalk {  // NOLINT(readability-identifier-naming): the standard's name.
  recursive_directory_iterator() = default;
  explicit recursive_directory_iterator(const path& folder, OnFailure failure = {})
      : FolderWalk(folder, true, {}, failure) {}
  recursive_directory_iterator(const path& folder, directory_options options, OnFailure failure)
      : FolderWalk(folder, true, options, failure) {}
};

}  // namespace orogen::fs
