// What the window has to say: the console's text, and notices that show for a while over the picture.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "core/warning_kinds.h"

namespace orogen::editor {

enum class Tone { plain, typed, notice, warning, error };

struct LogLine {
  Tone tone = Tone::plain;
  std::string text;
  std::chrono::steady_clock::time_point time;
  WarningKind warnings;  // That the line stands for.
  bool is_read = false;
};

struct Notices {
  std::vector<const LogLine*> lines;  // The oldest first.
  bool omits_warnings = false;
};

// `add` and `warn` are safe on any thread; the rest belongs to the window's.
class Log {
 public:
  void add(Tone tone, std::string_view text);
  // Warnings of one kind that come together share a line, which gives the latest.
  void warn(const Warning& warning);

  // Takes in what was added, and says whether there was any.
  bool collect();
  [[nodiscard]] const std::deque<LogLine>& lines() const { return lines_; }
  [[nodiscard]] size_t total() const { return total_; }

  // The few recent lines that show over the picture. They hold until the next `collect`.
  [[nodiscard]] Notices notices(std::chrono::steady_clock::time_point now, bool with_all_warnings) const;
  // What the console has shown is no notice any more.
  void mark_read();

  // What is shown for a text with paths in it. It is set before any other thread runs.
  std::function<std::string(std::string_view)> reworded = [](std::string_view text) { return std::string(text); };

 private:
  bool joins_its_kind(const LogLine& line);

  std::mutex mutex_;
  std::deque<LogLine> arrived_;
  std::deque<LogLine> lines_;
  size_t total_ = 0;
};

}  // namespace orogen::editor
