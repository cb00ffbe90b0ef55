// Opening, recovering, saving and exporting.
#include "api/access.h"
#include "core/edit_lock.h"
#include "core/output.h"
#include "editor/arrivals.h"
#include "editor/workbench.h"
#include "exchange/elevation.h"
#include "world/data.h"

namespace orogen::editor {
namespace {

std::vector<Path> files_of_map(const Path& path) {
  try {
    Report unheard;
    return open_map(path, {}, unheard).map->files();
  } catch (const Error&) {
    return fs::is_regular_file(path) ? std::vector{path} : std::vector<Path>();
  }
}

// Copies the map at `path` to a file beside it, or to a folder if it has many. Returns that, or nothing if it has none.
Path back_up(const Path& path) {
  const std::vector<Path> files = files_of_map(path);
  if (files.empty()) return {};
  const bool is_folder = fs::is_directory(path);
  Path backup = unused_name(is_folder && files.size() > 1 ? fs::canonical(path) : files[0], ".bak");
  if (files.size() == 1) {
    write_file(backup, read_file(files[0]));
    return backup;
  }
  OutputFolder folder(backup, OutputFolder::Use::own);
  for (const Path& file : files) folder.write(file.filename(), read_file(file));
  folder.commit();
  return backup;
}

// Work is worth more than its textures.
std::vector<Path> data_still_there(std::vector<Path> data, Report& report) {
  std::erase_if(data, [&](const Path& path) {
    try {
      std::ignore = mount_data({.data = {path}}, report);
      return false;
    } catch (const Error& error) {
      warn(report, "data_missing", "{}; the map is recovered without that game data", error.what());
      return true;
    }
  });
  return data;
}

// As far as they go. What is left over is written as a script beside the journal.
void replay(const JournalContents& journal, History& history, Report& report) {
  history.run(journal.head.state, report);
  for (auto entry = journal.entries.begin(); entry != journal.entries.end(); ++entry) {
    try {
      Report unheard;
      history.run(*entry, unheard);
    } catch (const Error& error) {
      const Path rest = Path(journal.path).replace_extension(".txt");
      write_file(rest, fmt::format("{}\n", fmt::join(entry, journal.entries.end(), "\n")));
      warn(report, "journal_cut", "a step no longer runs ({}); it and those after it are kept in {}", error.what(),
           rest.string());
      return;
    }
    report.progress("Recovering",
                    static_cast<double>(entry - journal.entries.begin()) / static_cast<double>(journal.entries.size()));
  }
}

}  // namespace

std::optional<OnDisk> Workbench::on_disk() const {
  return has_map() && !is_unsaved() && !file_.empty() ? std::optional(on_disk_) : std::nullopt;
}

void Workbench::note_opened(const OnDisk& source, const Path& file, uint64_t seed) {
  History as_opened = *current().history;
  as_opened.go_to(0);
  saved_map_ = file.empty() ? nullptr : WorldAccess::open(as_opened.world()).map;
  file_ = file;
  on_disk_ = source;
  keeper_.opened(as_opened, source, file, seed);
}

Workbench::Finish Workbench::prepare_opened(History history, const Path& file, uint64_t seed, const Finish& then,
                                            Report& report) {
  const OnDisk source = OnDisk::of(WorldAccess::open(history.world()).path, history.world().files());
  const auto note = [=, this] {
    note_opened(source, file, seed);
    if (then) then();
  };
  return prepare({std::move(history)}, Step::first, note, report);
}

void Workbench::note_mounted(const Path& path, bool tells) {
  std::erase(options_.data, path);
  options_.data.push_back(path);
  if (tells) log_.add(Tone::notice, fmt::format("Mounted {}; `map NAME` opens a map in it", path.string()));
}

void Workbench::mount(const Path& path, const Finish& instead) {
  jobs.add(Jobs::Kind::writes, "Mounting " + path.filename().string(), [=, this](Report& report) {
    mount_data({.data = {path}}, report);
    return [=, this] {
      note_mounted(path, !instead);
      instead ? instead() : reload();
    };
  });
}

void Workbench::unmount_holder_of(const Path& file) {
  // As a job, since the one that is running may be reading the list.
  jobs.add(Jobs::Kind::writes, "Unmounting", [=, this](Report&) {
    return [=, this] {
      const auto holds = [&](const Path& data) { return std::ranges::mismatch(data, file).in1 == data.end(); };
      const bool was_data = std::erase_if(options_.data, holds) > 0;
      log_.add(Tone::warning, fmt::format("{} has been changed or moved since it was picked, so pick it again{}",
                                          file.string(), was_data ? ". Until then it is no game data" : ""));
    };
  });
}

void Workbench::reload() {
  if (!has_map() || is_unsaved()) return;
  jobs.add(Jobs::Kind::shows, "Opening " + file_.filename().string(),
           [this, file = file_, options = options_](Report& report) {
             const History history(World::open(file, options, report));
             const OnDisk source = OnDisk::of(file, history.world().files());
             return prepare({history}, Step::next, [=, this] { note_opened(source, file, 0); }, report);
           });
}

void Workbench::open(const Path& path, std::vector<Script> scripts, uint64_t seed) {
  wanted_ = current().recipe;
  jobs.add(Jobs::Kind::shows, "Opening " + path.filename().string(),
           [=, this, scripts = std::move(scripts), options = options_](Report& report) -> Finish {
             const std::string name = (fs::exists(path) ? fs::absolute(path) : path).string();
             const auto note = [=, this] { remember(preferences_.recent_files, name); };
             if (is_elevation_file(path)) {
               if (!scripts.empty())
                 fail(ErrorCode::unsupported, "{}: steps need a map, and these are heights", path.string());
               return prepare({{}, {.heights_file = path}}, Step::first, note, report);
             }
             std::optional<History> history;
             try {
               history.emplace(World::open(path, options, report), seed);
             } catch (const Error& error) {
               const std::string extension = extension_of(path);
               if (!fs::is_directory(path) && extension != ".pk3" && extension != ".mpq") throw;
               log_.add(Tone::plain, error.what());
               return [=, this] { mount(path); };
             }
             history->run(scripts, report);
             return prepare_opened(std::move(*history), path, seed, note, report);
           });
}

void Workbench::recover(const JournalContents& journal) {
  jobs.add(Jobs::Kind::shows, "Recovering", [=, this](Report& report) {
    const JournalHead& head = journal.head;
    const std::vector<Path> data = data_still_there(head.data, report);
    History history(World::open(head.map, {.data = data, .map = head.member}, report), head.seed);
    if (!head.stamp.empty() && head.stamp != stamp_of(history.world().files()))
      warn(report, "map_changed", "{} has changed since, so the steps ran on it as it is now", head.map.string());
    replay(journal, history, report);
    const auto take_over = [=, this] {
      options_.data = data;
      // Steps that ran on a backup are saved over the map that it stands beside.
      if (journal.head.map != journal.head.file) saved_map_ = nullptr;
      journal_failed_ = false;
      keep_journal();
      std::error_code already_gone;
      if (!journal_failed_) fs::remove(journal.path, already_gone);
    };
    return prepare_opened(std::move(history), head.file, head.seed, take_over, report);
  });
}

void Workbench::drop(const Path& path) {
  const PlaneRecipe plane = current().recipe;
  if (has_map() || plane.formula.empty() || extension_of(path) != ".w3e") {
    open(path);
    return;
  }
  build(
      "Patching " + path.filename().string(), Step::preview,
      [path, plane, options = options_](Report& report) {
        return with_heights({History(World::open(path, options, report))}, plane, report);
      },
      [this] { patching_ = true; });
}

void Workbench::take(const Path& folder, bool is_data, std::function<void(const Path& map)> then) {
  jobs.add(Jobs::Kind::writes, "Reading the files", [=, this, then = std::move(then)](Report& report) -> Finish {
    const Arrivals arrivals = is_data ? as_game_data(folder) : sort_arrivals(folder, report);
    mount_data({.data = arrivals.data}, report);
    return [=, this] {
      for (const Path& data : arrivals.data) note_mounted(data, true);
      arrivals.map.empty() ? reload() : then(arrivals.map);
    };
  });
}

void Workbench::confirm_patch(bool saves, const Path& folder) {
  if (!std::exchange(patching_, false)) return;
  if (!saves) {
    undo();
    return;
  }
  const Version patched = *preview_;
  const Path path = patched.open().path;
  adopt(patched, Step::first);
  note_opened(OnDisk::of(path, patched.history->world().files()), path, 0);
  save(folder.empty() ? path : folder / path.filename());
}

void Workbench::wrote(const Path& path) {
  remember(preferences_.recent_files, fs::absolute(path).string());
  log_.add(Tone::notice, "Wrote " + path.string());
}

void Workbench::save(const Path& path, Finish then) {
  apply_preview();
  if (has_map()) write(path, true, std::move(then));
}

void Workbench::confirm_overwrite(bool overwrites) {
  const Finish held = std::exchange(held_save_, nullptr);
  if (held && overwrites) held();
}

void Workbench::write(const Path& path, bool asks, Finish then) {
  jobs.add(Jobs::Kind::writes, "Saving " + path.filename().string(),
           [=, this, then = std::move(then)](Report& report) -> Finish {
             const Version version = versions_[at_];  // With the edits that were queued before.
             if (!version.history) return [] {};
             const bool is_foreign = same_file(path, on_disk_.path) && on_disk_.has_changed();
             if (is_foreign && asks) return [=, this] { held_save_ = [=, this] { write(path, false, then); }; };
             Path backup;
             try {
               if (fs::exists(path) && (is_foreign || !backed_up_.contains(path))) backup = back_up(path);
               // The user has agreed to replace the other program's work, which saving would else refuse.
               if (!asks && version.open().stamps) version.open().stamps->renew();
               version.history->world().save(path, report);
             } catch (const Error& error) {
               if (error.code() == ErrorCode::cancelled) throw;
               fail(error.code(), "Not saved, but your work is still here. {}", error.what());
             }
             const OnDisk written = OnDisk::of(path, files_of_map(path));
             return [=, this] {
               backed_up_.insert(path);
               file_ = path;
               on_disk_ = written;
               saved_map_ = version.open().map;
               keeper_.saved(*version.history, written, backup);
               wrote(path);
               if (!backup.empty()) log_.add(Tone::notice, "The old map is kept as " + backup.string());
               if (then) then();
             };
           });
}

void Workbench::export_to(const Path& path, const std::string& tileset, Finish then) {
  apply_preview();
  jobs.add(Jobs::Kind::writes, "Writing " + path.filename().string(),
           [=, this, then = std::move(then)](Report& report) -> Finish {
             Version version = versions_[at_];
             version.recipe.tileset = tileset;
             ShapeOptions shape{.seed = version.recipe.seed, .tileset = tileset};
             // A patch's file has the name that the client asks for, and so cannot give the map its own.
             if (extension_of(path) == ".mpq") {
               shape.name = file_.empty() ? "Untitled" : file_.stem().string();
               shape.data = options_.data;
             }
             if (version.history) {
               version.history->world().convert(path, shape, report);
             } else {
               write_land(version.recipe, path, report, shape);
             }
             return [=, this] {
               if (!version.history) saved_serial_ = version.serial;  // A map's own file still lacks the edit.
               wrote(path);
               if (then) then();
             };
           });
}

}  // namespace orogen::editor
