// What the window has to say: the console's text, and notices that show for a while over the picture.
#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <string>

#include "core/text.h"

namespace orogen::viewer {

enum class Tone { plain, typed, notice, warning, error };

struct LogLine {
  Tone tone = Tone::plain;
  std::string text;
  std::chrono::steady_clock::time_point time;
};

// `add` is safe on any thread; the rest belongs to the window's.
class Log {
 public:
  void add(Tone tone, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    arrived_.push_back({tone, printable(trim(text)), std::chrono::steady_clock::now()});
  }

  // Takes in what was added, and says whether there was any.
  bool collect() {
    constexpr size_t most_lines = 1000;
    const std::scoped_lock lock(mutex_);
    const bool any = !arrived_.empty();
    for (; !arrived_.empty(); arrived_.pop_front(), ++total_) lines_.push_back(std::move(arrived_.front()));
    while (lines_.size() > most_lines) lines_.pop_front();
    return any;
  }
  [[nodiscard]] const std::deque<LogLine>& lines() const { return lines_; }
  [[nodiscard]] size_t total() const { return total_; }

 private:
  std::mutex mutex_;
  std::deque<LogLine> arrived_;
  std::deque<LogLine> lines_;
  size_t total_ = 0;
};

}  // namespace orogen::viewer
