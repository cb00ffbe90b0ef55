// What a program that runs one command promises about its files. Without these objects, the functions do nothing.
#pragma once

#include "core/files.h"

namespace orogen {

// While it lives, no output replaces a file that was read.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();

  // read_file() does this itself.
  static void note_input(const Path& file);
  // What this process wrote, it may replace.
  static void note_output(const Path& file);
  // Throws Error(bad_argument) for an input.
  static void check_output(const Path& file);
};

// While it lives, outputs may replace inputs: a map is being saved over itself.
class InPlace {
 public:
  InPlace();
  InPlace(const InPlace&) = delete;
  InPlace& operator=(const InPlace&) = delete;
  ~InPlace();
};

// While it lives, Ctrl-C ends the process at once only if no output is half made. Otherwise the work is cancelled,
// which clears its files away, and the process ends with this object.
class InterruptionGuard {
 public:
  explicit InterruptionGuard(Report& report);
  InterruptionGuard(const InterruptionGuard&) = delete;
  InterruptionGuard& operator=(const InterruptionGuard&) = delete;
  ~InterruptionGuard();

  static void begin_output();
  static void end_output();
  // Throws Error(cancelled) after Ctrl-C.
  static void check(const Path& output);
};

}  // namespace orogen
