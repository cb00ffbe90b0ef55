#include "editor/log.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace orogen::editor {

void Log::add(Tone tone, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  arrived_.push_back({tone, printable(reworded(trim(text))), std::chrono::steady_clock::now()});
}

void Log::warn(const Warning& warning) {
  const std::string text = printable(reworded(trim(warning.message)));
  const std::scoped_lock lock(mutex_);
  arrived_.push_back({Tone::warning, text, std::chrono::steady_clock::now(), {warning.code, {text}}});
}

bool Log::joins_its_kind(const LogLine& line) {
  constexpr auto together = std::chrono::seconds(20);
  if (line.warnings.code.empty()) return false;
  const auto earlier = std::find_if(lines_.rbegin(), lines_.rend(),
                                    [&](const LogLine& old) { return old.warnings.code == line.warnings.code; });
  if (earlier == lines_.rend() || line.time - earlier->time > together) return false;
  if (std::ranges::count(earlier->warnings.messages, line.text) == 0) earlier->warnings.messages.push_back(line.text);
  earlier->text = earlier->warnings.messages.size() == 1
                      ? line.text
                      : fmt::format("{} ({} of this kind)", line.text, earlier->warnings.messages.size());
  earlier->time = line.time;
  earlier->is_read = false;
  return true;
}

bool Log::collect() {
  constexpr size_t most_lines = 1000;
  const std::scoped_lock lock(mutex_);
  const bool any = !arrived_.empty();
  for (; !arrived_.empty(); arrived_.pop_front()) {
    if (joins_its_kind(arrived_.front())) continue;
    lines_.push_back(std::move(arrived_.front()));
    ++total_;
  }
  while (lines_.size() > most_lines) lines_.pop_front();
  return any;
}

Notices Log::notices(std::chrono::steady_clock::time_point now, bool with_all_warnings) const {
  constexpr size_t most_lines = 4;
  constexpr int most_warnings = 2;  // A map with no art has dozens, which would hide it.
  Notices notices;
  int warnings = 0;
  for (auto line = lines_.rbegin(); line != lines_.rend() && notices.lines.size() < most_lines; ++line) {
    const auto lifetime = std::chrono::seconds(line->tone == Tone::error ? 12 : 6);
    if (line->is_read || line->tone < Tone::notice || now - line->time > lifetime) continue;
    if (line->tone == Tone::warning && !with_all_warnings && ++warnings > most_warnings) {
      notices.omits_warnings = true;
      continue;
    }
    notices.lines.push_back(&*line);
  }
  std::ranges::reverse(notices.lines);
  return notices;
}

void Log::mark_read() {
  for (LogLine& line : lines_) line.is_read = true;
}

}  // namespace orogen::editor
