#include "editor/keeper.h"

#include <chrono>

#include "api/access.h"
#include "core/text.h"
#include "platform/process.h"

namespace orogen::editor {
namespace {

// They sort by time.
std::string unique_name() {
  static std::atomic<int> count = 0;
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return fmt::format("{}-{}-{}", std::chrono::duration_cast<std::chrono::seconds>(now).count(), platform::process_id(),
                     ++count);
}

Path absolute_if_there(const Path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable) ? normal_path(fs::absolute(path)) : path;
}

// The steps so far that change no ground, but later steps.
std::string state_steps(const History& history) {
  std::string seed;
  for (size_t index = 0; index < history.position(); ++index) {
    for (const std::string_view line : split_lines(history.entry(index))) {
      if (equals_ignoring_case(line.substr(0, 5), "seed ")) seed = std::string(line) + "\n";
    }
  }
  return history.symmetry() == "none" ? seed : fmt::format("{}symmetry {}", seed, history.symmetry());
}

}  // namespace

TemporaryFolder::TemporaryFolder() : path(fs::temp_directory_path() / ("orogen-" + unique_name())) {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code in_use;
  fs::remove_all(path, in_use);
}

OnDisk OnDisk::of(const Path& path, std::span<const Path> files) {
  return {absolute_if_there(path), {files.begin(), files.end()}, stamp_of(files)};
}

bool OnDisk::has_changed() const { return stamp_of(files) != stamp; }

Keeper::Keeper(Path folder) : folder_(std::move(folder)), journal_(folder_ / (unique_name() + ".journal")) {}

Path Keeper::new_folder(std::string_view purpose) const {
  return folder_ / fmt::format("{}-{}", purpose, unique_name());
}

void Keeper::opened(const History& history, const OnDisk& source, const Path& file, uint64_t seed) {
  JournalHead head{.map = source.path, .stamp = source.stamp, .file = absolute_if_there(file), .seed = seed};
  if (const auto& options = WorldAccess::open(history.world()).options) {
    head.member = options->map;
    for (const Path& data : options->data) head.data.push_back(absolute_if_there(data));
  }
  opened_ = {std::move(head), history};
  saved_.reset();
  sources_.push_back(source.path);
}

void Keeper::saved(const History& history, const OnDisk& written, const Path& backup) {
  JournalHead& first = opened_->head;
  first.file = written.path;
  // Undo may lead back past this save, to where only the old file can be built on.
  if (!backup.empty() && first.map == written.path) {
    first.map = absolute_if_there(backup);
    first.stamp.clear();
  }
  JournalHead head = first;
  head.map = written.path;
  head.stamp = written.stamp;
  head.state = state_steps(history);
  saved_ = {std::move(head), history};
}

void Keeper::record(const History* unsaved) {
  if (unsaved == nullptr || !opened_) {
    journal_.clear();
    return;
  }
  const bool follows_save = saved_ && shared_entries(saved_->history, *unsaved) == saved_->history.position();
  const Footing& footing = follows_save ? *saved_ : *opened_;
  journal_.record(footing.head, *unsaved, footing.history.position());
}

std::optional<Path> Keeper::own_folder_of(const Path& map) const {
  const Path inside = map.lexically_relative(absolute_if_there(folder_));
  if (inside.empty() || !inside.begin()->string().starts_with("new-")) return std::nullopt;
  return folder_ / *inside.begin();
}

std::optional<Path> Keeper::new_map_folder() const { return opened_ ? own_folder_of(opened_->head.map) : std::nullopt; }

void Keeper::remove_if_own(const Path& map) const {
  std::error_code in_use;
  if (const std::optional<Path> own = own_folder_of(map)) fs::remove_all(*own, in_use);
}

void Keeper::discard(const JournalContents& journal) const {
  std::error_code already_gone;
  fs::remove(journal.path, already_gone);
  remove_if_own(journal.head.map);
}

void Keeper::close() {
  journal_.clear();
  for (const Path& source : std::exchange(sources_, {})) remove_if_own(source);
  opened_.reset();
}

}  // namespace orogen::editor
