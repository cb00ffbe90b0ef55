#include "viewer/web/tab.h"

#include <random>

#include "editor/arrivals.h"
#include "platform/process.h"
#include "viewer/web/canvas.h"

namespace orogen::viewer {
namespace {

using namespace std::chrono_literals;

// Each pick and each download has a folder there, named by this many figures.
constexpr std::string_view files_root = "/files/";
constexpr size_t folder_name_length = 16;
constexpr size_t most_recent_files = 12;  // The browser stores each one.

// Those folders mean nothing to the user.
std::string without_folders(std::string_view message) {
  std::string text(message);
  for (size_t at = text.find(files_root); at != std::string::npos; at = text.find(files_root, at)) {
    const size_t end = std::min(at + files_root.size() + folder_name_length, text.size());
    const bool has_name = text.compare(end, 1, "/") == 0;
    text.replace(at, end - at + (has_name ? 1 : 0), has_name ? "" : "the chosen files");
  }
  return text;
}

Value texts_of(std::span<const Path> paths) {
  Value texts = Value::array();
  for (const Path& path : paths) texts.push(path.string());
  return texts;
}

Launch launch_of(const Value& start) {
  Launch launch{.opens_work = false};
  for (const Value& path : start["wayBack"]["data"].items()) launch.open.data.emplace_back(path.text());
  launch.echo = [](const LogLine& line) {
    canvas().send("said", Value::object({{"text", line.text}, {"isError", line.tone == Tone::error}}));
  };
  return launch;
}

}  // namespace

Tab::Tab(const Value& start) : viewer_(launch_of(start)) {
  desk_.log.reworded = without_folders;
  desk_.page = Page{[](bool are_data) { canvas().send("askForFiles", Value::object({{"areData", are_data}})); },
                    [this] { attempt([this] { copy_link(); }); }};
  std::vector<std::string>& recent = desk_.preferences.recent_files;
  std::erase_if(recent, [](const std::string& file) { return !fs::exists(file); });
  recent.resize(std::min(recent.size(), most_recent_files));
  open_next_outbox();
  attempt([&] { open_first_work(start); });
  if (desk_.workbench.jobs.busy()) return;
  desk_.workbench.start_plane();
  desk_.shows_start = true;
}

void Tab::open_first_work(const Value& start) {
  const Value& way_back = start["wayBack"];
  const auto own = std::ranges::find(desk_.recoverable, platform::process_id(), &JournalContents::process);
  if (own != desk_.recoverable.end()) {
    desk_.workbench.recover(*own);
  } else if (!way_back["file"].is_null()) {
    desk_.workbench.open(way_back["file"].text());
  } else if (const Value& link = way_back.is_null() ? start["link"] : way_back["link"]; !link.is_null()) {
    desk_.workbench.follow(read_link(link));
  }
  // They were offered when the page was opened.
  if (!way_back.is_null()) desk_.recoverable.clear();
}

void Tab::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::bad_alloc&) {
    desk_.log.add(Tone::error, "There is not enough memory for that. Your work is as it was.");
  } catch (const std::exception& error) {
    desk_.log.add(Tone::error, error.what());
  }
}

void Tab::receive(const Value& message) {
  const std::string& type = message["type"].text();
  if (type == "picked") {
    desk_.workbench.take(message["folder"].text(), message["areData"].boolean(),
                         [this](const Path& map) { desk_.drop(map); });
  } else if (type == "unreadable") {
    desk_.workbench.unmount_holder_of(message["file"].text());
  } else if (type == "link") {
    follow(message["fields"]);
  } else if (type == "notice") {
    desk_.log.add(message["isError"].boolean() ? Tone::error : Tone::notice, message["text"].text());
  } else {
    canvas().receive(message);
  }
}

void Tab::follow(const Value& fields) {
  desk_.guard([this, link = read_link(fields)] {
    desk_.shows_start = false;
    desk_.workbench.follow(link);
  });
}

void Tab::copy_link() { canvas().send("link", Value::object({{"fields", link_fields(desk_.workbench.link())}})); }

// A saved map stays where it was written, for its journal to build on. So nothing is ever written over.
void Tab::open_next_outbox() {
  std::random_device random;
  outbox_ = fmt::format("{}{:08x}{:08x}", files_root, random(), random());
  fs::create_directories(outbox_);
  fs::current_path(outbox_);
}

void Tab::deliver_outbox() {
  Workbench& work = desk_.workbench;
  if (work.jobs.has(Jobs::Kind::writes) || fs::is_empty(outbox_)) return;
  const Path folder = outbox_;
  const std::vector<Path> files = files_below(folder);
  open_next_outbox();
  if (files.empty()) return;
  const std::vector<std::string>& recent = desk_.preferences.recent_files;
  const bool is_recent = !recent.empty() && recent[0].starts_with(folder.string());
  const Path zip = fs::temp_directory_path() / (is_recent ? Path(recent[0]) : files[0]).stem().concat(".zip");
  // An export is not kept, and so cannot be opened again from here.
  const bool is_map = work.file().string().starts_with(folder.string());
  if (is_recent && !is_map) desk_.preferences.recent_files.erase(recent.begin());
  work.jobs.add(Jobs::Kind::writes, "Packing the download", [=](Report&) {
    return [=, file = as_one_file(folder, zip)] {
      const std::vector<Path> spent = is_map ? std::vector{zip} : std::vector{zip, folder};
      canvas().send("download", Value::object({{"file", file.string()}, {"spent", texts_of(spent)}}));
    };
  });
}

// So that it is there after a reload, for its journal and for the list of recent files.
void Tab::keep_open_map() {
  const Workbench& work = desk_.workbench;
  const std::string file = work.file().string();
  if (std::exchange(kept_file_, work.file()) == work.file() || !file.starts_with(files_root)) return;
  const std::string folder = file.substr(0, files_root.size() + folder_name_length);
  canvas().send("keep", Value::object({{"folder", folder}, {"files", texts_of(work.files_on_disk())}}));
}

Value Tab::way_back() const {
  const Workbench& work = desk_.workbench;
  const PlaneRecipe& recipe = work.current().recipe;
  Value way = Value::object({{"data", texts_of(desk_.console.options.data)}});
  if (const Path& file = work.has_map() ? work.file() : recipe.heights_file; !file.empty()) {
    way.set("file", file.string());
  } else if (!work.has_map() && !desk_.shows_start) {
    way.set("link", link_fields(work.link()));
  }
  return way;
}

void Tab::tell_state() {
  const Workbench& work = desk_.workbench;
  const Value state = Value::object({{"title", canvas().title},
                                     {"isUnsaved", work.is_unsaved()},
                                     {"isSettled", viewer_.is_settled()},
                                     {"work", work.works()},
                                     {"version", work.current().serial}});
  if (std::exchange(told_state_, state) == state) return;
  canvas().send("state", state);
  if (!desk_.has_scene) return;
  if (const Value way = way_back(); std::exchange(way_back_, way) != way) canvas().send("wayBack", way);
}

std::chrono::milliseconds Tab::step(const Value::Array& messages) {
  for (const Value& message : messages) attempt([&] { receive(message); });
  // What throws here has left a frame half drawn, and the page starts a new worker.
  viewer_.step(1h);
  desk_.console.quitting = false;
  attempt([this] { deliver_outbox(); });
  keep_open_map();
  attempt([this] { tell_state(); });
  return viewer_.idle_time(1h);
}

}  // namespace orogen::viewer
