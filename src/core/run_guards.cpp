#include "core/run_guards.h"

#include <atomic>
#include <map>
#include <mutex>

#include "platform/sharing.h"

namespace orogen {
namespace {

enum class FileUse { input, output };

std::atomic<bool> guards_inputs = false;
std::atomic<int> saves_in_place = 0;
std::mutex file_uses_mutex;
std::map<std::pair<uint64_t, uint64_t>, FileUse> file_uses;  // By identity.

std::atomic<Report*> interruptible_work = nullptr;
std::atomic<bool> is_interrupted = false;
std::atomic<int> half_made_outputs = 0;

std::optional<platform::FileStamp> guarded_stamp(const Path& file) {
  return guards_inputs ? platform::stamp_of(file) : std::nullopt;
}

bool cancel_and_say_if_busy() {
  is_interrupted = true;
  if (Report* report = interruptible_work) report->cancel();
  return half_made_outputs > 0;
}

}  // namespace

InputGuard::InputGuard() { guards_inputs = true; }

InputGuard::~InputGuard() {
  const std::scoped_lock lock(file_uses_mutex);
  guards_inputs = false;
  file_uses.clear();
}

void InputGuard::note_input(const Path& file) {
  const auto stamp = guarded_stamp(file);
  const std::scoped_lock lock(file_uses_mutex);
  if (stamp) file_uses.try_emplace(stamp->identity, FileUse::input);
}

void InputGuard::note_output(const Path& file) {
  const auto stamp = guarded_stamp(file);
  const std::scoped_lock lock(file_uses_mutex);
  if (stamp) file_uses[stamp->identity] = FileUse::output;
}

void InputGuard::check_output(const Path& file) {
  const auto stamp = guarded_stamp(file);
  if (!stamp || saves_in_place > 0) return;
  const std::scoped_lock lock(file_uses_mutex);
  if (const auto use = file_uses.find(stamp->identity); use != file_uses.end() && use->second == FileUse::input)
    fail(ErrorCode::bad_argument, "{}: the output is the input: this command read it; give another name",
         file.string());
}

InPlace::InPlace() { ++saves_in_place; }
InPlace::~InPlace() { --saves_in_place; }

InterruptionGuard::InterruptionGuard(Report& report) {
  interruptible_work = &report;
  platform::on_interruption(cancel_and_say_if_busy);
}

InterruptionGuard::~InterruptionGuard() {
  interruptible_work = nullptr;
  platform::end_if_interrupted();
}

void InterruptionGuard::begin_output() { ++half_made_outputs; }
void InterruptionGuard::end_output() { --half_made_outputs; }

void InterruptionGuard::check(const Path& output) {
  if (is_interrupted)
    fail(ErrorCode::cancelled, "{}: writing was interrupted, and nothing is changed", output.string());
}

}  // namespace orogen
