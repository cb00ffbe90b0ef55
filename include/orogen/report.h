// What an operation has to say besides its result: warnings and progress. It also carries a request to cancel.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace orogen {

struct Warning {
  std::string code;  // Stable, such as "missing_texture".
  std::string message;
};

// Safe to use from several threads. Set the callbacks before work starts; they are called one at a time.
class Report {
 public:
  // A message that was already given is dropped.
  void warn(std::string_view code, std::string message);
  [[nodiscard]] std::vector<Warning> warnings() const;
  // Forgets the warnings and a cancel(), for the next piece of work.
  void clear();

  // `done` runs from 0 to 1. Throws Error(cancelled) after cancel(), which is how long work stops.
  void progress(std::string_view task, double done);
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }

  std::function<void(const Warning&)> on_warning;
  std::function<void(std::string_view task, double done)> on_progress;

 private:
  mutable std::mutex mutex_;
  std::recursive_mutex calling_;  // Held around a callback, which may itself use the report.
  std::vector<Warning> warnings_;
  std::set<std::string> seen_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace orogen
