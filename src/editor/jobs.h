// Slow work, done one job at a time off the window's thread.
#pragma once

#include <deque>
#include <future>

#include "editor/log.h"
#include "orogen/report.h"

namespace orogen::editor {

class Jobs {
 public:
  // The work returns what is then to be done on the window's thread. If it throws, the log says why.
  using Work = std::function<std::function<void()>(Report&)>;
  // A later job that only shows something cancels an earlier one; one that edits or writes is always finished.
  enum class Kind { shows, edits, writes };

  explicit Jobs(Log& log) : log_(log) {}
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  void add(Kind kind, std::string title, Work work);
  void cancel();
  // Finishes a job that is done and starts the next. Says whether one finished.
  bool poll(std::chrono::milliseconds patience = {});

  [[nodiscard]] bool busy() const { return !queue_.empty(); }
  [[nodiscard]] bool has(Kind kind) const;
  // These need a job.
  [[nodiscard]] const std::string& title() const { return queue_.front()->title; }
  [[nodiscard]] float progress() const { return queue_.front()->progress; }
  [[nodiscard]] bool is_slow() const;

  std::function<void()> before_each;  // On the window's thread, while no job runs.

 private:
  struct Job {
    Kind kind = Kind::shows;
    std::string title;
    Work work;
    Report report;
    std::atomic<float> progress = 0;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    std::future<std::function<void()>> result;
  };
  void start_next();

  Log& log_;
  std::deque<std::unique_ptr<Job>> queue_;
  bool finishing_ = false;  // The next job must not start while the last one's end changes what it reads.
};

}  // namespace orogen::editor
