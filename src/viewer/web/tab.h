// The viewer in a browser's tab: files come from the page and leave as downloads.
#pragma once

#include "viewer/viewer.h"

namespace orogen::viewer {

class Tab {
 public:
  // From the page's `Start`.
  explicit Tab(const Value& start);

  // Takes the page's messages, makes one step of the viewer, and leaves its answers with the canvas. Returns how long
  // the next step may wait.
  std::chrono::milliseconds step(const Value::Array& messages);

 private:
  void open_first_work(const Value& start);
  void receive(const Value& message);
  void follow(const Value& fields);
  void copy_link();
  void open_next_outbox();
  void deliver_outbox();
  void keep_open_map();
  void tell_state();
  // What brings the work back in a new worker, where no journal does.
  [[nodiscard]] Value way_back() const;
  // What fails is told, and the work goes on.
  void attempt(const std::function<void()>& action);

  Viewer viewer_;
  Desk& desk_ = viewer_.desk;
  Path outbox_;  // The working folder.
  Path kept_file_;
  Value told_state_;
  Value way_back_;
};

}  // namespace orogen::viewer
