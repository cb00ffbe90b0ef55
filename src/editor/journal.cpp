#include "editor/journal.h"

#include <fstream>

#include "core/fail.h"
#include "core/output.h"
#include "core/text.h"
#include "platform/process.h"

namespace orogen::editor {
namespace {

std::string head_line(const JournalHead& head) {
  Value data = Value::array();
  for (const Path& path : head.data) data.push(path.string());
  const Value line = Value::object({{"journal", Journal::version},
                                    {"process", platform::process_id()},
                                    {"map", head.map.string()},
                                    {"stamp", head.stamp},
                                    {"file", head.file.string()},
                                    {"member", head.member},
                                    {"data", data},
                                    {"seed", head.seed},
                                    {"state", head.state}});
  return line.to_json() + "\n";
}

JournalContents read_head(const Value& line, const Path& path) {
  if (line["journal"].integer() > Journal::version)
    fail(ErrorCode::unsupported, "{}: this journal is from a later Orogen", path.string());
  if (line["journal"].integer() < 1 || line["map"].text().empty())
    fail(ErrorCode::bad_file, "{}, line 1: this is no journal", path.string());
  JournalHead head{line["map"].text(), line["stamp"].text(), line["file"].text(), line["member"].text()};
  for (const Value& item : line["data"].items()) head.data.emplace_back(item.text());
  head.seed = line["seed"].integer();
  head.state = line["state"].text();
  return {std::move(head), line["process"].integer(), {}, path};
}

}  // namespace

std::string stamp_of(std::span<const Path> files) {
  uint64_t sum = 0;
  for (const Path& file : files) {
    std::error_code missing;
    const auto size = static_cast<uint64_t>(fs::file_size(file, missing));
    const auto time = static_cast<uint64_t>(fs::last_write_time(file, missing).time_since_epoch().count());
    sum = (sum * 1'000'003 + size) * 1'000'003 + time;
  }
  return fmt::format("{}-{:x}", files.size(), sum);
}

JournalContents parse_journal(std::string_view text, const Path& path) {
  const std::vector<std::string_view> lines = split_lines(text.substr(0, text.rfind('\n') + 1));
  if (lines.empty()) fail(ErrorCode::bad_file, "{}: the journal is empty", path.string());
  JournalContents contents = read_head(Value::from_json(lines[0], path.string()), path);
  for (size_t index = 1; index < lines.size(); ++index) {
    if (trim(lines[index]).empty()) continue;
    const std::string place = fmt::format("{}, line {}", path.string(), index + 1);
    const Value line = Value::from_json(lines[index], place);
    const int64_t kept = line["keep"].integer();
    if (kept < 0 || kept > std::ssize(contents.entries))
      fail(ErrorCode::bad_file, "{}: it keeps {} of {} entries", place, kept, contents.entries.size());
    contents.entries.resize(kept);
    for (const Value& entry : line["add"].items()) contents.entries.push_back(entry.text());
  }
  return contents;
}

std::vector<JournalContents> abandoned_journals(const Path& folder, Report& report) {
  std::vector<JournalContents> found;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    if (entry->path().extension() != ".journal") continue;
    try {
      JournalContents contents = parse_journal(read_text_file(entry->path()), entry->path());
      if (contents.process == platform::process_id() || platform::process_is_gone(contents.process))
        found.push_back(std::move(contents));
    } catch (const Error& error) {
      warn(report, "journal_unreadable", "{}; it is left as it is", error.what());
    }
  }
  std::ranges::sort(found, std::greater(), &JournalContents::path);  // A name begins with its time.
  return found;
}

size_t shared_entries(const History& a, const History& b) {
  // Copies of a history share their entries, so the address tells.
  size_t count = std::min(a.position(), b.position());
  while (count > 0 && &a.entry(count - 1) != &b.entry(count - 1)) --count;
  return count;
}

void Journal::record(const JournalHead& head, const History& history, size_t first) {
  const bool goes_on = recorded_ && head == head_ && first == first_;
  const size_t kept = goes_on ? std::max(shared_entries(*recorded_, history), first) : first;
  if (goes_on && kept == recorded_->position() && kept == history.position()) return;
  Value added = Value::array();
  for (size_t index = kept; index < history.position(); ++index) added.push(history.entry(index));
  const std::string line = Value::object({{"keep", kept - first}, {"add", added}}).to_json() + "\n";

  recorded_.reset();  // After a failure, the next time starts afresh.
  if (goes_on) {
    std::ofstream file(platform::system_path(path_), std::ios::binary | std::ios::app);
    if (!(file << line << std::flush)) fail(ErrorCode::io, "{}: cannot write", path_.string());
  } else {
    write_file(path_, head_line(head) + line);
  }
  head_ = head;
  first_ = first;
  recorded_ = history;
}

void Journal::clear() {
  recorded_.reset();
  std::error_code already_gone;
  fs::remove(path_, already_gone);
}

}  // namespace orogen::editor
