#include "editor/preferences.h"

#include "core/output.h"
#include "core/text.h"
#include "platform/console.h"

namespace orogen::editor {

Path usual_preferences_path() {
  const char* usual = platform::is_windows ? "APPDATA" : "XDG_CONFIG_HOME";
  for (const auto& [variable, folder] : {std::pair(usual, ""), {"APPDATA", ""}, {"HOME", ".config"}}) {
    const std::string root = platform::environment_variable(variable).value_or("");
    if (!root.empty()) return Path(root) / folder / "orogen" / "settings.json";
  }
  return {};
}

void remember(std::vector<std::string>& history, const std::string& entry) {
  constexpr size_t longest = 50;
  std::string kept = entry;  // It may be an item of the history itself.
  std::erase(history, kept);
  history.insert(history.begin(), std::move(kept));
  history.resize(std::min(history.size(), longest));
}

Path unused_name(const Path& path, std::string_view ending) {
  Path name = Path(path) += ending;
  for (int number = 2; fs::exists(name); ++number) name = Path(path) += fmt::format("{}{}", ending, number);
  return name;
}

Preferences::Preferences(Path path, Report& report) : path_(std::move(path)) {
  std::error_code error;
  if (!fs::exists(path_, error)) return;
  try {
    read(Value::from_json(read_text_file(path_), path_.string()));
  } catch (const Error& damage) {
    const Path aside = unused_name(path_, ".damaged");
    fs::rename(path_, aside, error);
    warn(report, "settings_damaged", "{}; the defaults apply, and the file is kept as {}", damage.what(),
         (error ? path_ : aside).string());
    if (error) path_.clear();
    return;
  }
  if (stored_["version"].number() > version) {
    warn(report, "settings_later", "{} is from a later Orogen, so changes are not saved to it", path_.string());
    path_.clear();
  }
}

void Preferences::read(const Value& root) {
  if (root["version"].number() < 1) fail(ErrorCode::bad_file, "{}: it has no \"version\"", path_.string());
  if (!root["variables"].is_null() && !std::holds_alternative<Value::Object>(root["variables"].data()))
    fail(ErrorCode::bad_file, "{}: \"variables\" is not an object", path_.string());
  stored_ = root;
  for (const auto& [name, value] : root["variables"].members()) variables_[to_lower(name)] = value;
  for (const auto& [key, list] :
       {std::pair("recent_files", &recent_files), {"formulas", &formulas}, {"commands", &commands}}) {
    for (const Value& item : root[key].items()) list->push_back(item.text());
  }
}

void Preferences::apply(Settings& settings, Report& report) const {
  for (const auto& [name, value] : variables_) {
    try {
      const bool text = std::holds_alternative<std::string>(value.data());
      apply_setting(settings, fmt::format("{}={}", name, text ? value.text() : value.to_json()), report);
    } catch (const Error& error) {
      warn(report, "settings_skipped", "the saved settings: {}", error.what());
    }
  }
}

void Preferences::note_changes(const Settings& before, const Settings& after) {
  for (const Variable& variable : variables()) {
    const Value value = variable.value(after);
    if (value == variable.value(before)) continue;
    variables_[std::string(variable.name)] = value;
    if (value == variable.default_value()) variables_.erase(std::string(variable.name));
  }
}

void Preferences::save(Report& report) const {
  if (path_.empty()) return;
  Value kept = Value::object();
  for (const auto& [name, value] : variables_) kept.set(name, value);
  Value root = stored_;
  root.set("version", version).set("variables", kept).set("recent_files", Value::array_of(recent_files));
  root.set("formulas", Value::array_of(formulas)).set("commands", Value::array_of(commands));
  try {
    write_file(path_, root.to_json(true) + "\n");
  } catch (const Error& error) {
    warn(report, "settings_unsaved", "{}", error.what());
  }
}

}  // namespace orogen::editor
