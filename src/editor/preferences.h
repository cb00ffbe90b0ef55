// What the viewer remembers between runs; docs/viewer.md gives the file's format.
#pragma once

#include "core/files.h"
#include "view/variables.h"

namespace orogen::editor {

// orogen/settings.json in the user's configuration folder; empty if there is none.
Path usual_preferences_path();

class Preferences {
 public:
  static constexpr int version = 1;

  // A damaged file is renamed, and one from a later version is read but never written.
  Preferences(Path path, Report& report);
  // From a file's contents; they are never saved. Throws Error(bad_file).
  explicit Preferences(const Value& stored) { read(stored); }

  void apply(Settings& settings, Report& report) const;
  // Keeps the variables that differ between the two, so that what --set gave is not kept.
  void note_changes(const Settings& before, const Settings& after);
  // A failure is a warning.
  void save(Report& report) const;

  std::vector<std::string> recent_files;  // Newest first, as are the others.
  std::vector<std::string> formulas;
  std::vector<std::string> commands;

 private:
  void read(const Value& root);

  Path path_;
  Value stored_ = Value::object();  // With the keys that this version does not know.
  std::map<std::string, Value> variables_;
};

// Puts `entry` first in a history.
void remember(std::vector<std::string>& history, const std::string& entry);
// `path` with an ending such as ".bak", numbered if that is taken.
Path unused_name(const Path& path, std::string_view ending);

}  // namespace orogen::editor
