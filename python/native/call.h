// One call from Python into the library. The GIL is released for the work, and Ctrl-C, progress, warnings and errors
// cross between the two.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <thread>

#include "object.h"
#include "orogen/error.h"
#include "orogen/report.h"

namespace orogen::python {

// The functions of orogen/_report.py that calls speak to. They are kept for good.
struct Hooks {
  PyObject* make_error = nullptr;      // (code, message) -> an exception
  PyObject* warn = nullptr;            // (code, message)
  PyObject* current_report = nullptr;  // () -> Report or None
};
void set_hooks(Hooks hooks);

// For the interpreter's exit, which must not pull the library from under a daemon thread. Stops the calls of other
// threads, and returns how many are still running.
int stop_other_calls();
// For the child of a fork, which has no other threads.
void forget_other_calls();

// An argument of the wrong type, where Error(bad_argument) is one of the wrong value.
struct WrongType : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// In a catch block: gives Python the exception, and returns the null that says so.
PyObject* raise_in_python();

class Call {
 public:
  Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  // Runs `work` without the GIL, and then gives Python its warnings.
  void run(const std::function<void()>& work);
  // From any thread of the work: runs `python` with the GIL. Its exception cancels the work, and run() raises it.
  void call_back(const std::function<void()>& python);
  // Whether this thread is inside call_back(), of any call.
  static bool is_called_back();

  Report report;

 private:
  using Clock = std::chrono::steady_clock;

  void hear(std::string_view task, double done);
  void tell_python();

  std::thread::id caller_ = std::this_thread::get_id();
  Object listener_;  // A Report of Python's, or None.
  std::string task_;
  double done_ = 0;
  bool has_news_ = false;
  Clock::time_point next_word_;
  std::array<PyObject*, 3> raised_{};  // A callback's exception: type, value and traceback. Guarded by the GIL.
};

}  // namespace orogen::python
